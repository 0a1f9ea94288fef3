"""Named entries that a designer may duplicate, rename, remove and give values of their own."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, Field, GetCoreSchemaHandler, TypeAdapter, ValidationError
from pydantic_core import CoreSchema, InitErrorDetails, core_schema

from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.settings import Settings, opened, with_value
from workbench.engine.words import first_few

COPY_OF, RENAME, REMOVE = OPERATIONS = ("copy_of", "rename", "remove")
"""Each is the last step of a path, as in `difficulties.brutal.copy_of=expert`."""
LONGEST_NAME = 30

_YES = ("yes", "true")
_MOST_USES_NAMED = 3

S = TypeVar("S", bound=Settings)
Reached = tuple[tuple[Any, ...], tuple[str, ...], Any]
"""A value's place, its path as `--set` takes it, and itself."""

SHARED = "shared"
"""Written in place of a value, it drops the override."""


@dataclass(frozen=True)
class Roster:
    """Goes in the `Annotated` of a dict at the top of a game's settings, and checks its names."""

    noun: str
    used_by: tuple[str, ...] = ()
    """Paths whose values name an entry, as `reached` takes them."""
    overrides: tuple[str, ...] = ()
    """The shared groups of which each entry may hold values of its own, under the same name."""
    usual: tuple[str, ...] = ()
    """The first release's names, which it put in this order whatever a file's was."""
    reserved: tuple[str, ...] = ()
    most: int = 12
    linted: tuple[str, ...] = ()
    """Like `used_by`, but a value that names nothing is left for the game's lint to report."""
    in_goals: Callable[[str, Mapping[str, str]], str] | None = None
    """Rewords a goal, given each entry's new name by its old one."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self.checked, handler(source))

    def checked(self, entries: dict[str, Any]) -> dict[str, Any]:
        if not 1 <= len(entries) <= self.most:
            raise InputError(f"There is room for 1 to {self.most}, so not for {len(entries)}.")
        for place, name in enumerate(entries):
            self.check_name(name, list(entries)[:place])
        return {name: entries[name] for name in self.usual} if set(entries) == set(self.usual) else entries

    def check_name(self, name: str, others: Sequence[str]) -> None:
        well_formed = name[:1].isalnum() and name == name.strip() and name.isprintable()
        if not well_formed or len(name) > LONGEST_NAME or set(name) & set(".="):
            raise InputError(
                f"{quoted(name)} cannot name a {self.noun}. Start with a letter or digit, use at most "
                f'{LONGEST_NAME} characters, and leave out "." and "=", which paths need.'
            )
        if folded(name) in map(folded, others):
            raise InputError(f"There is already a {self.noun} called {quoted(name)}. Choose another name.")
        if folded(name) in map(folded, (*self.reserved, *_YES)):
            raise InputError(f"{quoted(name)} already has a meaning here. Choose another name.")

    def reference(self, names: Sequence[str], name: str) -> object:
        """What the paths of `used_by` hold to mean this entry."""
        return name

    def with_copy(self, entries: Mapping[str, Any], source: str, name: str) -> dict[str, Any]:
        pairs = list(entries.items())
        pairs.insert(list(entries).index(source) + 1, (name, entries[source]))
        return dict(pairs)

    def without(self, entries: Mapping[str, Any], name: str) -> dict[str, Any]:
        return {key: entry for key, entry in entries.items() if key != name}

    def apply(
        self, root: dict[str, Any], field: str, name: str, operation: str, value: object, prefix: str
    ) -> None:
        """Does one of `OPERATIONS` to opened settings, and keeps every reference true."""
        entries, other = dict(root[field]), unicodedata.normalize("NFC", str(value)).strip()
        names = list(entries)
        if (subject := other if operation == COPY_OF else name) not in entries:
            raise unknown_name(self.noun, subject, names)
        heirs = dict(zip(names, names, strict=True))
        if operation == COPY_OF:
            self.check_name(name, names)
            root[field] = self.with_copy(entries, other, name)
            order = list(root[field])
        elif operation == RENAME:
            self.check_name(other, [key for key in names if key != name])
            heirs[name] = other
            order = list(heirs.values())
            root[field] = dict(zip(order, entries.values(), strict=True))
            if self.in_goals:
                root["goals"] = [self.in_goals(goal, heirs) for goal in root["goals"]]
        else:
            order = [key for key in names if key != name]
            heirs[name] = self._heir(root, names, name, other, prefix)
            root[field] = self.without(entries, name)
        if self.noun == "difficulty" and root.get("foils"):
            root["foils"] = _with_their_groups(root["foils"], name, operation, other)
        moves = {self.reference(names, old): self.reference(order, new) for old, new in heirs.items()}
        for place, _, used in self._uses(root):
            if isinstance(used, str | int) and moves.get(used, used) != used:
                root.update(with_value(root, place, moves[used]))

    def _uses(self, root: object) -> list[Reached]:
        return [use for path in (*self.used_by, *self.linted) for use in reached(root, path.split("."))]

    def _heir(self, root: Mapping[str, Any], names: Sequence[str], name: str, asked: str, prefix: str) -> str:
        """The entry that takes over what used a removed one."""
        others = [key for key in names if key != name]
        if not others:
            raise InputError(f"{quoted(name)} is the only {self.noun}. Duplicate or rename it instead.")
        if asked in others:
            return asked
        if asked.casefold() not in _YES:
            raise InputError(
                f'Write "yes", or what takes its place. {unknown_name(self.noun, asked, others)}'
            )
        if uses := [path for _, path, value in self._uses(root) if value == self.reference(names, name)]:
            named = first_few([".".join(filter(None, (prefix, *path))) for path in uses], _MOST_USES_NAMED)
            raise InputError(
                f"{quoted(name)} is still used by {named}. Change that first, "
                f"or name the {self.noun} that takes its place, such as {quoted(others[-1])}."
            )
        return others[0]


def _with_their_groups(foils: Sequence[Any], name: str, operation: str, other: str) -> list[Any]:
    """Rules to foil are copied, renamed and removed with their difficulty."""
    listed = list(map(opened, foils))
    if operation == COPY_OF:
        return [*listed, *({**foil, "group": name} for foil in listed if foil["group"] == other)]
    kept = (foil for foil in listed if operation == RENAME or foil["group"] != name)
    return [{**foil, "group": other} if foil["group"] == name else foil for foil in kept]


@cache
def rosters(model: type[BaseModel]) -> dict[str, Roster]:
    """By the field that holds the entries."""
    fields = model.model_fields.items()
    return {name: mark for name, field in fields for mark in field.metadata if isinstance(mark, Roster)}


def check_rosters(settings: BaseModel) -> None:
    """For a game's root validator: every reference must name an entry."""
    faults: list[InitErrorDetails] = []
    for field, roster in rosters(type(settings)).items():
        names = list(getattr(settings, field))
        known = [roster.reference(names, name) for name in names]
        for pattern in roster.used_by:
            for place, _, value in reached(settings, pattern.split(".")):
                if value is not None and value not in known:
                    error = unknown_name(roster.noun, str(value), map(str, known))
                    faults.append(
                        {"type": "value_error", "loc": place, "input": value, "ctx": {"error": error}}
                    )
    if faults:
        # In this form each fault keeps its place, and so gets its file and line.
        raise ValidationError.from_exception_data(type(settings).__name__, faults)


def folded(name: str) -> str:
    """Pages show "very_hard" and "Very hard" alike."""
    return unicodedata.normalize("NFKC", name).casefold().replace("_", " ")


def reached(node: object, steps: Sequence[str]) -> Iterator[Reached]:
    """Each value that the steps reach. `*` stands for every item."""
    if not steps:
        yield (), (), node
    elif isinstance(branch := opened(node), list | dict):
        for key, item in enumerate(branch) if isinstance(branch, list) else branch.items():
            for place, shown, value in reached(item, steps[1:]) if steps[0] in ("*", key) else ():
                label = getattr(item, "id", None) if isinstance(key, int) else None
                yield (key, *place), (str(label or key), *shown), value


def overrides(title: str) -> Any:
    """A field annotated `Annotated[dict[str, Any], overriding(Group)]`, and named like the shared group."""
    return Field(default={}, title=title, json_schema_extra={"overrides": True})


def overriding(group: type[Settings]) -> AfterValidator:
    """Holds each value to its setting's own type and bounds, and puts them in the group's order."""

    def checked(given: dict[str, Any]) -> dict[str, Any]:
        for name in given.keys() - group.model_fields.keys():
            raise unknown_name("setting", name, group.model_fields)
        own: dict[str, Any] = {}
        for name in (name for name in group.model_fields if given.get(name) not in (None, "", SHARED)):
            own |= _adapter(group, name).validate_python({name: given[name]})
        return own

    return AfterValidator(checked)


@cache
def _adapter(group: type[Settings], name: str) -> TypeAdapter[dict[str, Any]]:
    """For a dict, so that a fault's place ends in the setting's name."""
    field: Any = group.model_fields[name]
    value: Any = Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
    return TypeAdapter(dict[str, value], config={"allow_inf_nan": False})


@lru_cache(maxsize=128)
def as_for(settings: S, field: str, name: str) -> S:
    """The settings as one entry plays by them: each shared group with that entry's own values."""
    entry, groups = getattr(settings, field)[name], {}
    for group in rosters(type(settings))[field].overrides:
        if own := getattr(entry, group):
            shared = getattr(settings, group)
            groups[group] = type(shared).model_validate({**dict(shared), **own})
    return settings.model_copy(update=groups) if groups else settings
