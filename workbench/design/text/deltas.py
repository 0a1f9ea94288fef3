"""JSON data as its difference from other data, so that storing an edit takes about the room of the edit."""

from difflib import SequenceMatcher
from typing import Any


def delta(old: Any, new: Any) -> dict[str, Any]:
    """`is` holds a whole value, `keys` the changed parts of a group, `rows` the changed runs of a list."""
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        return {"keys": {key: delta(old[key], new[key]) for key in new if repr(old[key]) != repr(new[key])}}
    if isinstance(old, list) and isinstance(new, list):
        runs = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new))).get_opcodes()
        return {"rows": [[start, end, new[a:b]] for kind, start, end, a, b in runs if kind != "equal"]}
    return {"is": new}


def applied(old: Any, change: dict[str, Any]) -> Any:
    if "keys" in change:
        return {**old, **{key: applied(old[key], part) for key, part in change["keys"].items()}}
    if "rows" in change:
        rows = list(old)
        for start, end, new in reversed(change["rows"]):
            rows[start:end] = new
        return rows
    return change["is"]
