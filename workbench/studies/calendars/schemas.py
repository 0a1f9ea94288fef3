"""JSON Schemas from the short descriptions in `content/shipping`."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.paths import SHIPPING

_PLAIN = ("string", "integer", "number", "boolean", "object")

Records = Mapping[str, Mapping[str, list[str]]]


@cache
def _records(game: str) -> Records:
    """The game's own keys follow those that every game has."""
    shared, own = (
        read_yaml(path.read_text(encoding="utf-8"), str(path)).data
        for path in (SHIPPING / "shared.yaml", SHIPPING / f"{game}.yaml")
    )
    return {name: shared.get(name, {}) | own.get(name, {}) for name in shared | own}


def schema_of(game: str, record: str) -> dict[str, Any]:
    used: dict[str, Any] = {}

    def described(name: str) -> dict[str, Any]:
        keys = {
            key: {"description": words, **typed(kind)} for key, (kind, words) in _records(game)[name].items()
        }
        return {
            "title": name,
            "type": "object",
            "properties": keys,
            "required": list(keys),
            "additionalProperties": False,
        }

    def typed(kind: str) -> dict[str, Any]:
        if kind.endswith(" or null"):
            return {"anyOf": [typed(kind.removesuffix(" or null")), {"type": "null"}]}
        if kind.startswith("list of "):
            return {"type": "array", "items": typed(kind.removeprefix("list of "))}
        if kind.startswith("map of "):
            return {"type": "object", "additionalProperties": typed(kind.removeprefix("map of "))}
        if "|" in kind:
            return {"type": "string", "enum": kind.split("|")}
        if kind in _PLAIN:
            return {"type": kind}
        used[kind] = described(kind)
        return {"$ref": f"#/$defs/{kind}"}

    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **described(record), "$defs": used}
