"""How a study is declared. Its command, its method in Python and its section in Tune follow from that.

A study is a function marked with `@study`, in `studies/NAME.py` or `studies/NAME/study.py`.
"""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, get_args

from workbench.design.designs import Design
from workbench.engine.errors import InputError
from workbench.engine.game import AnyGame, GameType
from workbench.studies.basis import (
    FEWEST_SAMPLES,
    MOST_SAMPLES,
    Basis,
    Options,
    StudyResult,
    each_group,
    group_of,
)
from workbench.studies.measuring import Runner
from workbench.studies.ranges import SettingRange
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import ONE_WORKER, Workers

R = TypeVar("R", bound=StudyResult)


class Input(NamedTuple):
    """Annotates each of a study's parameters after the first."""

    flag: str
    help: str
    metavar: str | None = None
    repeatable: bool = False


METRIC = Input("--metric", "What to measure. `workbench simulate GAME` lists them. Default: the first.")
VARIED = Input(
    "--vary",
    "A setting's path or the end of one, or ROW.COLUMN in a table, with LOW..HIGH or A,B,C. "
    "Default: its slider's range.",
    "SETTING[=VALUES]",
    repeatable=True,
)


@dataclass(frozen=True)
class Job:
    """What every study is handed first: the game under a design, the puzzles to measure, and the workers."""

    game: AnyGame
    design: Design
    seed: str
    options: Options
    count: int
    runner: Runner
    count_was_given: bool = True

    def basis(self, ranges: Iterable[SettingRange] = ()) -> Basis:
        """Checks what was asked for. Moving one difficulty's setting chooses that difficulty."""
        game, count, named = self.game, self.count, self.options or {}
        if not FEWEST_SAMPLES <= count <= MOST_SAMPLES:
            raise InputError(
                f"A study takes from {FEWEST_SAMPLES} to {MOST_SAMPLES:,} samples, not {count:,}."
            )
        asked, option = dict(game.deal_for(self.seed, **named).options), game.group_option
        settled = named.get(option) is not None
        for varied in ranges:
            if group := group_of(game, varied.setting):
                if settled and group != asked[option]:
                    raise InputError(
                        f"{varied.setting.path} is a setting of {group}, and this study measures "
                        f"{asked[option]}. Study one {option} at a time."
                    )
                asked[option], settled = group, True
        return Basis(game.name, str(self.seed), asked, count)

    def groups(self) -> tuple[Basis, list[Basis]]:
        """For a study of every group, unless one is named: its basis, and each group's."""
        basis, option = self.basis(), self.game.group_option
        if (self.options or {}).get(option or "") is not None:
            return basis, [basis]
        shared = {name: value for name, value in basis.options.items() if name != option}
        return replace(basis, options=shared), each_group(self.game, basis)


@dataclass(frozen=True)
class Study(Generic[R]):
    function: Callable[..., R]
    """It gives the study its name in Python, and its docstring is the help."""
    command: str
    title: str
    """Of its section in Tune."""
    doing: str
    """Beside its progress bar."""
    count: int | None = None
    """The usual number of puzzles, if not that of the game's checks."""
    counted: str = "Puzzles measured under each design."
    applies: bool = False
    """Whether its result's `edits` are made at once, as one change that Undo takes back."""
    usual: str = ""
    """The usual number of puzzles in words, if the study works it out."""

    @property
    def inputs(self) -> list[tuple[inspect.Parameter, Input]]:
        _, *own = inspect.signature(self.function).parameters.values()
        return [
            (each.replace(annotation=get_args(each.annotation)[0]), get_args(each.annotation)[1])
            for each in own
        ]

    def __call__(
        self,
        game: GameType,
        design: Design,
        /,
        *inputs: Any,
        seed: str = "1",
        options: Options = None,
        count: int | None = None,
        workers: Workers = ONE_WORKER,
        progress: Progress = no_progress,
        **named: Any,
    ) -> R:
        was_given = count is not None
        if count is None:
            # The stock bots think before each move, so a one-file game's puzzles cost far more to measure.
            count = game.check_samples if game.settings_type.follows_defaults else self.count
        size = game.check_samples if count is None else count
        job = Job(game(design[game.name]), design, seed, options, size, Runner(workers, progress), was_given)
        result = self.function(job, *inputs, **named)
        job.runner.finish()
        return result


_declared: dict[str, Study[Any]] = {}


def study(*about: Any, **more: Any) -> Callable[[Callable[..., R]], Study[R]]:
    """Takes the fields of `Study` that follow its function."""

    def declare(function: Callable[..., R]) -> Study[R]:
        made = Study(function, *about, **more)
        _declared[made.command] = made
        return made

    return declare


def studies() -> dict[str, Study[Any]]:
    """By command."""
    here = Path(__file__).parent
    for path in (*here.glob("[!_.]*.py"), *here.glob("*/study.py")):
        import_module(".".join((__package__, *path.relative_to(here).with_suffix("").parts)))
    return dict(sorted(_declared.items()))
