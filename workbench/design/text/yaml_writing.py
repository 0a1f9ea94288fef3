"""Plain data as YAML that reads back the same here, and in any other YAML reader."""

import json
import re
from collections.abc import Mapping
from typing import Any

from workbench.design.text.text_files import plain

_WIDTH = 110
_SAFE_IN_BRACKETS = re.compile(r"[^\W\d][\w .'’()/+-]*(?<! )|\d+ [^\W\d][\w .'’()/+-]*(?<! )")
_SAFE_ON_A_LINE = re.compile(r"([^\W\d]|\d+ [^\W\d])(?!.*(: | #)).*(?<![ :])")
_OTHER_TYPES = frozenset(("null", "true", "false", "yes", "no", "on", "off", "y", "n"))


def scalar(value: object, *, in_brackets: bool = False) -> str:
    if not isinstance(value, str):
        whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
        written = json.dumps(int(value) if whole else value)  # type: ignore[call-overload]
        return re.sub(r"^(-?\d)e", r"\1.0e", written)  # YAML 1.1 takes 1e-05 for text
    safe = _SAFE_IN_BRACKETS if in_brackets else _SAFE_ON_A_LINE
    if _is_plain(value) and safe.fullmatch(value) and value.lower() not in _OTHER_TYPES and value.strip("_"):
        return value
    return in_quotes(value)


def in_quotes(text: str) -> str:
    written = json.dumps(text, ensure_ascii=False)
    if _is_plain(written):
        return written
    # Escaped, or the reader would tidy these characters away.
    return "".join(letter if " " <= letter <= "~" else _escape(ord(letter)) for letter in written)


def _is_plain(text: str) -> bool:
    return text.isprintable() and plain(text) == text


def _escape(code: int) -> str:
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def key(name: object) -> str:
    return str(name) if re.fullmatch("[1-9][0-9]*", str(name)) else scalar(str(name), in_brackets=True)


def flow(value: Any) -> str:
    """On one line, in brackets."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key(name)}: {flow(item)}" for name, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(flow, value))}]"
    return scalar(value, in_brackets=True)


def entry(name: object, value: Any, indent: int = 0) -> str:
    """`name: value` as whole lines."""
    head = f"{' ' * indent}{key(name)}:"
    short = inline(value, len(head))
    return f"{head} {short}\n" if short is not None else f"{head}\n{block(value, indent + 2)}"


def item(value: Any, indent: int = 0) -> str:
    """`- value` as whole lines."""
    short = None if isinstance(value, Mapping) and value else inline(value, indent + 1)
    body = f"{short}\n" if short is not None else block(value, indent + 2).lstrip(" ")
    return f"{' ' * indent}- {body}"


def block(value: Any, indent: int = 0) -> str:
    if isinstance(value, Mapping):
        return "".join(entry(name, inner, indent) for name, inner in value.items())
    return "".join(item(inner, indent) for inner in value)


def inline(value: Any, column: int = 0) -> str | None:
    """`value` for the rest of a line, or None if it reads better on lines of its own."""
    if not isinstance(value, Mapping | list):
        return scalar(value)
    members = value.values() if isinstance(value, Mapping) else value
    if any(isinstance(member, Mapping | list) for member in members):
        return None
    text = flow(value)
    return text if not value or column + len(text) < _WIDTH else None
