"""How one puzzle is named: a seed, a number in that seed's series, and the options asked for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from workbench.engine.errors import InputError, unknown_name
from workbench.engine.words import humanised

LONGEST_SEED = 100
HIGHEST_NUMBER = 1_000_000


@dataclass(frozen=True, slots=True)
class Option:
    """Something chosen before a deal, such as the difficulty. `choices` maps each value to its label."""

    name: str
    label: str
    choices: Mapping[str, str]
    default: str
    in_studies: bool = True
    """False if it only makes sense for one puzzle in play, such as a riddle to start from."""
    in_calendars: bool = False
    """True if a calendar may set it all the same, such as a clock."""

    @property
    def is_for_one_puzzle(self) -> bool:
        return not (self.in_studies or self.in_calendars)


def roster_option(name: str, entries: Collection[str], usual: str) -> Option:
    """If a designer has renamed or removed the `usual` entry, the middle one is the default."""
    default = usual if usual in entries else list(entries)[len(entries) // 2]
    return Option(name, humanised(name), {entry: humanised(entry) for entry in entries}, default)


@dataclass(frozen=True, slots=True)
class Deal:
    """With a design, this gives the same puzzle anywhere. Number 1 is the first of the series."""

    seed: str
    number: int = 1
    options: Mapping[str, str] = field(default_factory=dict)
    candidate: int = field(default=0, repr=False, kw_only=True)
    """Which of several draws with the same recipe. Only `Game.chosen` sets it."""
    why: str = field(default="", repr=False, compare=False, kw_only=True)
    """In a list behind a figure, this puzzle's own part in it, such as "lost". It changes no puzzle."""

    def __post_init__(self) -> None:
        if not 0 < len(self.seed) <= LONGEST_SEED:
            raise InputError(f"A seed has 1 to {LONGEST_SEED} characters, and this has {len(self.seed)}.")
        if not 1 <= self.number <= HIGHEST_NUMBER:
            raise InputError(f"A puzzle's number is from 1 to {HIGHEST_NUMBER:,}, not {self.number}.")

    def __hash__(self) -> int:
        return hash((self.seed, self.number, frozenset(self.options.items()), self.candidate))

    @property
    def redraw(self) -> tuple[str, ...]:
        """Further names for a generator's stream. The first candidate has none."""
        return (f"candidate {self.candidate}",) if self.candidate else ()


def chosen_options(known: Sequence[Option], asked: Mapping[str, object]) -> dict[str, str]:
    """A checked value for every option. What is not asked for, or is None, takes its default."""
    names = [option.name for option in known]
    for name in asked:
        if name not in names:
            raise unknown_name("option", name, names)
    chosen = {}
    for option in known:
        value = option.default if asked.get(option.name) is None else str(asked[option.name])
        if value not in option.choices:
            raise unknown_name(option.name, value, option.choices)
        chosen[option.name] = value
    return chosen
