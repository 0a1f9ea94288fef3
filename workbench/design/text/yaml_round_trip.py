"""Changing the values in a YAML text through ruamel.yaml's round trip, which keeps its style."""

import io
import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from workbench.design.text import yaml_writing
from workbench.design.text.text_files import plain
from workbench.design.text.yaml_comments import identity, with_comments_of, without_comments
from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.errors import InputError

_NEVER_FOLD = 100_000
_UNDER_A_NAME = re.compile(r"^( *)[^\s#-][^#\n]*:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*\1( *)([^\s#])", re.M)


def updated(text: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    """`text`, which means `old`, changed to mean `new`. What is in neither of them stays."""
    yaml, bare = _styled_like(text), without_comments(text)
    try:
        root = yaml.load(bare)
        unchanged, changed = (_dumped(yaml, node) for node in (root, _changed(root, old, new)))
    except (YAMLError, ValueError) as error:  # it types what our reader leaves as text, such as 2020-13-45
        raise InputError(f"The file cannot be changed in place: {error}") from None
    if unchanged != bare:
        with suppress(InputError):
            closer = _with_old_lines(bare, unchanged, changed)
            changed = closer if read_yaml(closer, "").data == read_yaml(changed, "").data else changed
    return with_comments_of(text, changed)


def _dumped(yaml: YAML, node: Any) -> str:
    written = io.StringIO()
    yaml.dump(node, written)
    # Such signs as a no-break space came from escapes, and our reader would tidy them away.
    return "".join(
        sign if plain(sign) == sign else yaml_writing.in_quotes(sign)[1:-1] for sign in written.getvalue()
    )


def _with_old_lines(text: str, unchanged: str, changed: str) -> str:
    """The round trip tidies spacing, and joins lists in brackets. This undoes that where nothing changed."""
    original, tidy, lines = (each.split("\n") for each in (text, unchanged, changed))
    same = SequenceMatcher(None, tidy, lines).get_matching_blocks()
    now_at = {start + step: moved + step for start, moved, size in same for step in range(size)}
    for _, start, end, first, last in reversed(SequenceMatcher(None, tidy, original).get_opcodes()):
        if end - start == last - first:
            for number in now_at.keys() & range(start, end):
                lines[now_at[number]] = original[first + number - start]
        elif start < end and all(number in now_at for number in range(start, end)):
            lines[now_at[start] : now_at[end - 1] + 1] = original[first:last]
    return "\n".join(lines)


def _styled_like(text: str) -> YAML:
    indents = {sign == "-": len(indent) for _, indent, sign in reversed(_UNDER_A_NAME.findall(text))}
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, _NEVER_FOLD
    yaml.indent(
        mapping=indents.get(False) or 2, sequence=indents.get(True, 2) + 2, offset=indents.get(True, 2)
    )
    return yaml


def _changed(node: Any, old: Any, new: Any) -> Any:
    if repr(old) == repr(new):
        return node
    if new and isinstance(node, CommentedMap) and isinstance(old, dict) and isinstance(new, dict):
        return _changed_group(node, old, new)
    if new and isinstance(node, CommentedSeq) and isinstance(old, list) and isinstance(new, list):
        return _changed_list(node, old, new) if len(node) == len(old) > 0 else _fresh(new)
    if isinstance(node, DoubleQuotedScalarString) and isinstance(new, str):
        return DoubleQuotedScalarString(new)
    return _fresh(new)


def _changed_group(node: CommentedMap, old: dict[str, Any], new: dict[str, Any]) -> CommentedMap:
    """A new one, since an alias may share the old."""
    written = {str(key): key for key in node}
    names = [name for name in written if name in new or name not in old]
    if [name for name in old if name in new] != [name for name in new if name in old]:
        names = [name for name in names if name not in new] + [name for name in new if name in written]
    place = int(names[:1] == ["version"])
    for name in new:
        if name not in written and (name not in old or repr(old[name]) != repr(new[name])):
            names.insert(place, name)
        place = names.index(name) + 1 if name in names else place
    group = _laid_out_like(node, CommentedMap())
    for name in names:
        if name not in written:
            group.update(_fresh({name: new[name]}))
        else:
            key = written[name]
            group[key] = _changed(node[key], old.get(name), new[name]) if name in new else node[key]
    return group


def _changed_list(node: CommentedSeq, old: list[Any], new: list[Any]) -> CommentedSeq:
    unclaimed: dict[str, list[int]] = {}
    for place, row in enumerate(old):
        unclaimed.setdefault(identity(row), []).append(place)
    rows = _laid_out_like(node, CommentedSeq())
    wanted = set(map(identity, new))
    for position, row in enumerate(new):
        if places := unclaimed.get(identity(row)):
            place = places.pop(0)
            rows.append(_changed(node[place], old[place], row))
        elif len(old) == len(new) and identity(old[position]) not in wanted:  # perhaps with a new id
            rows.append(_changed(node[position], old[position], row))
        elif isinstance(node[-1], CommentedMap) and node[-1].fa.flow_style():
            rows.append(_loaded(yaml_writing.flow(row)))
        else:
            rows.append(_fresh([row], in_block=True)[0])
    return rows


def _laid_out_like(node: Any, empty: Any) -> Any:
    if node.fa.flow_style():
        empty.fa.set_flow_style()
    return empty


def _fresh(value: Any, in_block: bool = False) -> Any:
    """In the style of our own writer, whose quotes keep `007` and `no` text for any reader."""
    return _loaded(yaml_writing.block(value)) if in_block else _loaded(yaml_writing.entry("a", value))["a"]


def _loaded(text: str) -> Any:
    return _styled_like("").load(text)
