"""Links: a page's whole state as a query. Values are parsed here, never guessed at, so `007` stays a seed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from urllib.parse import urlencode

from workbench.engine.errors import InputError, check_version
from workbench.engine.runs import split_moves
from workbench.ui.kit.surface import whole_number

LINK_VERSION = 2
LONGEST_QUERY_WRITTEN = 1800
LONGEST_QUERY_READ = 8000

_TUNE = "tune."
_RENAMED = {"played_design": "played", "tune_seed": "tune.seed", "moves_id": "log", "played_run": "run"}


@dataclass(frozen=True)
class Link:
    tab: str = ""
    section: str = ""
    design: str = ""
    """The id of a stored design. An address that a person typed may have none, and opens their own."""
    base: str = ""
    """The id of the folder's design that it started from."""
    work: str = ""
    """The id of a working design. It means something only in the browser that owns that."""
    from_first_release: bool = False
    """That release's address bar named no design until it was edited."""
    assignments: Sequence[str] = ()
    played_design: str = ""
    """The design under which the puzzle was dealt, if that is another."""
    puzzle: str = ""
    """The id of the stored puzzle. Links of version 1 have none, and deal it from the seed."""
    seed: str = ""
    number: int = 1
    options: Mapping[str, str] = field(default_factory=dict)
    moves: Sequence[str] = ()
    moves_id: str = ""
    reached: str = ""
    """For a designer's own game: a digest of the deal and the moves, a dash, and one of where they led."""
    played_run: str = ""
    """The id of a playtester's run, whose moves to take."""
    tested: str = ""
    """A playtest's puzzle, as PLAYTEST.ARM.NUMBER. It is opened as it was stored, and not dealt."""
    at: str = ""
    """How many of the moves to make. The rest wait for Redo."""
    playtest: str = ""
    """The id of the playtest to fit a bot to."""
    replay: bool = False
    tune_seed: str = ""
    tune_options: Mapping[str, str] = field(default_factory=dict)
    samples: int | None = None

    def query(self) -> str:
        pairs: list[tuple[str, object]] = [("v", LINK_VERSION)]
        pairs += [(name, getattr(self, attribute)) for attribute, name in _TEXTS.items()]
        pairs += [("n", self.number if self.number > 1 else ""), *self.options.items()]
        pairs += [(_TUNE + name, value) for name, value in self.tune_options.items()]
        pairs += [("samples", self.samples), *(("set", assignment) for assignment in self.assignments)]
        pairs += [("moves", ";".join(self.moves)), ("replay", int(self.replay))]
        return "?" + urlencode([pair for pair in pairs if pair[1]])


# The name in the query of each plain text field.
_TEXTS = {each.name: _RENAMED.get(each.name, each.name) for each in fields(Link) if each.type is str}


def read_link(arguments: Mapping[str, Sequence[str]], option_names: Sequence[str]) -> Link:
    """Names that mean nothing here are passed over, since chat and mail programs add their own."""
    length = sum(len(name) + len(value) for name, values in arguments.items() for value in values)
    if length > LONGEST_QUERY_READ:
        raise InputError(f"The link is longer than the limit of {LONGEST_QUERY_READ:,} characters.")
    last = {name: values[-1] for name, values in arguments.items() if values and values[-1]}
    check_version(last.get("v"), LINK_VERSION, "The link")
    return Link(
        **{attribute: last.get(name, "") for attribute, name in _TEXTS.items()},
        from_first_release=last.get("v") == "1" and last.keys().isdisjoint(("design", "work")),
        assignments=tuple(arguments.get("set", ())),
        number=whole_number(last.get("n", "1"), "The link's puzzle number"),
        options={name: last[name] for name in option_names if name in last},
        moves=tuple(split_moves(last.get("moves", ""))),
        replay=last.get("replay") == "1",
        tune_options={name: last[_TUNE + name] for name in option_names if _TUNE + name in last},
        samples=whole_number(last["samples"], "The link's sample size") if "samples" in last else None,
    )
