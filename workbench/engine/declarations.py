"""Settings, tables and difficulties as a game's class declares them, turned into a settings model."""

import dataclasses
import inspect
from collections.abc import Iterable, Mapping
from functools import cache, partial
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_args, get_origin, get_type_hints

from pydantic import BaseModel, BeforeValidator, Field, create_model

from workbench.engine import settings as fields
from workbench.engine.editing.edits import InvalidSettings, validated
from workbench.engine.editing.rosters import Roster
from workbench.engine.editing.sheets import Column, Record, Sheet
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.goals import GameSettings, Goals, with_groups_renamed
from workbench.engine.settings import Settings, number, yardstick
from workbench.engine.words import humanised

MOST_ROWS = 5000


class Declaration(NamedTuple):
    default: Any
    description: str
    low: float | None = None
    high: float | None = None
    is_table: bool = False


def setting(default: Any, low: float | None = None, high: float | None = None, description: str = "") -> Any:
    """A value that designers tune. A number needs `low` and `high`; a `bool` or a `Literal` does not."""
    return Declaration(default, description, low, high)


def table(rows: Iterable[Any], description: str = "") -> Any:
    """Pieces that designers edit as a table, on an attribute annotated `tuple[Piece, ...]`."""
    return Declaration(tuple(rows), description, is_table=True)


def _with_default(field: Any, default: object) -> Any:
    return Annotated[field[0], field[1]], Field(default=default, validate_default=True)


class PlannerSkill(Settings):
    budget: Annotated[
        int, number("Budget", "The games that it imagines before each move.", 1, 100_000, slider=(1, 1000))
    ] = 100
    slip_percent: Annotated[int, number("Slips (%)", "The moves that it makes at random.", 0, 100)] = 0


class StockBots(Settings):
    planner: Annotated[PlannerSkill, fields.setting("Planner", "The bot that thinks ahead.")] = PlannerSkill()


class DeclaredSettings(GameSettings):
    """Every field has a default in the game's file, so only what differs from that is stored."""

    follows_defaults: ClassVar[bool] = True

    goals: Goals = ()
    bots: Annotated[StockBots, yardstick("Bots", "How well the bots play.")] = StockBots()


@cache
def declarations_of(game: type) -> dict[str, Declaration]:
    found = {name: value for each in game.__mro__[::-1] for name, value in vars(each).items()}
    return {name: value for name, value in found.items() if isinstance(value, Declaration)}


@cache
def _kinds(game: type) -> dict[str, Any]:
    """By name, each declaration's annotation, or else the type of its default."""
    hints: dict[str, Any] = {}
    for each in game.__mro__[::-1]:
        if any(isinstance(value, Declaration) for value in vars(each).values()):
            hints |= inspect.get_annotations(each, eval_str=True)
    return {
        name: _row_kind(name, each.default, hints.get(name))
        if each.is_table
        else hints.get(name, type(each.default))
        for name, each in declarations_of(game).items()
    }


def is_free_text(game: type, name: str) -> bool:
    return _kinds(game)[name] is str


def _row_kind(name: str, rows: tuple[Any, ...], hint: Any) -> type:
    if not rows:
        raise InputError(f"The table {quoted(name)} needs a row.")
    kind = next(iter(get_args(hint)), type(rows[0]))
    is_record = hasattr(kind, "_fields") or dataclasses.is_dataclass(kind) or hasattr(kind, "model_fields")
    if not (is_record and get_type_hints(kind) and all(isinstance(row, kind) for row in rows)):
        rule = "one NamedTuple or frozen dataclass, whose fields have types"
        raise InputError(f"Every row of the table {quoted(name)} must be made with {rule}.")
    return kind


@cache
def settings_type_of(game: Any) -> type[DeclaredSettings]:
    """A setting that any difficulty names belongs to each of them, and the others are shared."""
    declared = declarations_of(game)
    levels = game.difficulties
    if not isinstance(levels, Mapping) or not all(
        isinstance(name, str) and isinstance(values, Mapping) for name, values in levels.items()
    ):
        raise InputError('Write its difficulties as names with settings: {"easy": {"turns": 9}, "hard": {}}.')
    own = dict.fromkeys(name for values in game.difficulties.values() for name in values)
    for name in own:
        if name not in declared:
            raise InputError(f"In its difficulties: {unknown_name('setting', name, declared)}")
        if declared[name].is_table:
            raise InputError(f"The table {quoted(name)} is shared, so a difficulty cannot replace it.")
    typed: dict[str, Any] = {name: _field(name, _kinds(game)[name], each) for name, each in declared.items()}
    model = {
        name: _with_default(typed[name], plain(each.default))
        for name, each in declared.items()
        if name not in own
    }
    if game.difficulties:
        level = create_model("Difficulty", __base__=Settings, **{name: typed[name] for name in own})
        usual = {name: declared[name].default for name in own}
        levels = {name: {**usual, **values} for name, values in game.difficulties.items()}
        filled_in = partial(_filled_in, levels, usual)
        roster = Annotated[
            dict[str, level], Roster("difficulty", in_goals=with_groups_renamed), BeforeValidator(filled_in)
        ]
        described = fields.setting("Difficulties", "Named sets of settings.")
        model["difficulties"] = _with_default((roster, described), levels)
    try:
        first = validated(create_model(game.__name__, __base__=DeclaredSettings, **model), {})
    except InvalidSettings as error:
        raise InputError(f"A default does not fit its declaration. {error}") from None
    # With validated defaults, an unchanged value is seen to be one.
    model = {name: (kind, getattr(first, name)) for name, (kind, _) in model.items()}
    return create_model(game.__name__, __base__=DeclaredSettings, **model)


def _filled_in(levels: Mapping[str, Any], usual: Mapping[str, Any], given: Any) -> Any:
    """What a stored difficulty leaves out is as in the game's file."""
    if not isinstance(given, dict):
        return given
    return {
        name: {**levels.get(name, usual), **it} if isinstance(it, dict) else it for name, it in given.items()
    }


def _field(name: str, kind: Any, declared: Declaration) -> tuple[Any, Any]:
    title, words = humanised(name), declared.description
    if name.startswith("_") or hasattr(DeclaredSettings, name):
        raise InputError(f"The workbench uses the name {quoted(name)}. Rename that setting.")
    if not isinstance(words, str):
        raise InputError(f"The description of {quoted(name)} must be text.")
    words += "." * (words[-1:].isalnum())
    if declared.is_table:
        rows = Annotated[tuple[_row_model(kind), ...], Field(min_length=1, max_length=MOST_ROWS)]  # type: ignore[misc, valid-type]
        return rows, fields.content(title, words)
    if kind not in (int, float):
        if kind not in (bool, str) and get_origin(kind) is not Literal:
            kinds = "an int, a float, a bool, a str or a Literal of choices"
            raise InputError(
                f"The setting {quoted(name)} must be {kinds}. For a list of things, use wb.table."
            )
        if declared.low is not None:
            raise InputError(f'The setting {quoted(name)} has no range. Give its words as description="…".')
        return kind, fields.setting(title, words)
    if not (isinstance(declared.low, int | float) and isinstance(declared.high, int | float)):
        raise InputError(f"The setting {quoted(name)} needs its lowest and highest value, after its default.")
    if declared.low > declared.high:
        raise InputError(f"The setting {quoted(name)} must give its lowest value before its highest.")
    return kind, number(title, words, declared.low, declared.high)


@cache
def _row_model(piece: Any) -> type[Settings]:
    hints = get_type_hints(piece)
    columns: dict[str, Any] = {
        name: (hints[name], ... if each.default is each.empty else each.default)
        for name, each in inspect.signature(piece).parameters.items()
    }
    return create_model(piece.__name__, __base__=Settings, **columns)


@cache
def sheets_of(game: type) -> tuple[Sheet[Any], ...]:
    return tuple(
        _DeclaredSheet(name, _kinds(game)[name], declared)
        for name, declared in declarations_of(game).items()
        if declared.is_table
    )


class _DeclaredSheet(Sheet[Any]):
    def __init__(self, name: str, piece: type, declared: Declaration) -> None:
        model, rows, self.description = _row_model(piece), plain(declared.default), declared.description
        hints = get_type_hints(piece, include_extras=True)
        self.name, self.path, self.title, self.model = name, name, humanised(name), model
        # A column may be left empty if the game's own file leaves it so.
        self._empty = {key: value for row in rows for key, value in row.items() if value in (None, "", [])}
        required = {key for key, field in model.model_fields.items() if field.is_required()} - {*self._empty}
        self.columns = tuple(
            Column(key, _column_words(hints[key]), key in required, kind=_column_kind(field.annotation))
            for key, field in model.model_fields.items()
        )

    def fields(self, settings: Any, record: Record) -> dict[str, Any]:
        return self._empty | super().fields(settings, record)


def _column_words(hint: Any) -> str:
    """The designer's own, as in `Annotated[int, "Its price"]`, or else what a cell may hold."""
    kind, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if get_origin(kind) is Literal:
        notes.append(f"One of {', '.join(map(str, get_args(kind)))}.")
    usual = {int: "A whole number.", float: "A number.", bool: "Yes or no.", tuple: "A list, with commas."}
    notes.append(usual.get(get_origin(kind) or kind, "Text."))
    return next(note for note in notes if isinstance(note, str))


def _column_kind(annotation: object) -> Any:
    if annotation in (int, float):
        return "number"
    return "list" if get_origin(annotation) is tuple else "text"


def values_of(game: type, settings: Any, difficulty: str | None) -> dict[str, Any]:
    """What the game reads as `self.NAME`. With no difficulty named, it reads the first."""
    if not (declared := declarations_of(game)):
        return {}
    values = dict(settings)
    if levels := values.get("difficulties"):
        values |= dict(levels[difficulty or next(iter(levels))])
    return {
        name: tuple(_kinds(game)[name](**dict(row)) for row in values[name])
        if each.is_table
        else values[name]
        for name, each in declared.items()
    }


def plain(value: Any) -> Any:
    """Records as dicts, at any depth. JSON would take a `NamedTuple` for a list, and a set has no order."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    elif dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif isinstance(value, BaseModel):
        value = dict(value)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=lambda it: (0, it) if isinstance(it, int) else (1, str(it)))
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value
