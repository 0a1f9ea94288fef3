"""Options and output that the commands share. `main` turns any `WorkbenchError` into exit status 2."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any, get_origin

import typer

from workbench.design.collections.kept import stamped_json
from workbench.design.designs import Design, load_design
from workbench.design.journal import write_page
from workbench.design.saving import save_merged
from workbench.design.text import text_files
from workbench.design.user_code import load_extras
from workbench.design.working_design import DesignState
from workbench.engine.errors import InputError, quoted
from workbench.engine.game import AnyGame, GameType
from workbench.engine.registry import game_named
from workbench.engine.settings import Settings
from workbench.studies.sampling.batches import Series, Task, check_count, exported, run_series
from workbench.studies.sampling.samples import Progress, no_progress
from workbench.studies.sampling.workers import Workers, open_workers

CHECK_FAILED = 1
BAD_INPUT = 2
CUT_SHORT = 3
DEFAULT_SEED = "1"

_SHORTEST_SERIES_FOR_A_POOL = 2000

GameName = Annotated[str, typer.Argument(metavar="GAME", help="Its name, as `workbench --help` lists it.")]
DesignFolder = Annotated[
    Path | None, typer.Option("--design", metavar="DIR", help="A design folder. Default: the shipped design.")
]
Assignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="PATH=VALUE", help="Change one setting. Repeatable.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
Seed = Annotated[str, typer.Option("--seed", help="Any text. The same seed gives the same puzzles.")]
Count = Annotated[int, typer.Option("--count", help="How many puzzles.")]
Number = Annotated[int, typer.Option("--number", help="Which puzzle of the seed's series.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")]
WorkerCount = Annotated[
    int | None, typer.Option("--workers", help="Processes to use. Default: every core, for long work.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
]
DealOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--option", metavar="NAME=VALUE", help="A deal option, such as difficulty=hard. Repeatable."
    ),
]


def design_from(folder: DesignFolder = None, assignments: Assignments = None) -> Design:
    design = load_design(folder, assignments or ())
    load_extras(folder)
    return design


def options_from(pairs: DealOptions = None) -> dict[str, str]:
    options = {}
    for text in pairs or ():
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"Write an option as NAME=VALUE, such as difficulty=hard, not {quoted(text)}.")
        options[name.strip()] = value.strip()
    return options


def _seed(seed_text: Seed = DEFAULT_SEED) -> str:
    return seed_text


def _as_json(json_only: AsJson = False) -> bool:
    return json_only


def _game(game_name: GameName, design: Design) -> AnyGame:
    return game_named(game_name)(design[game_name])


def _workers(processes: WorkerCount = None, scheduler: Scheduler = None) -> AbstractContextManager[Workers]:
    return open_workers(processes, scheduler)


_SHARED: dict[str, Callable[..., Any]] = {
    "design": design_from,
    "game": _game,
    "seed": _seed,
    "options": options_from,
    "workers": _workers,
    "as_json": _as_json,
}


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Fills in each parameter that has a name in `_SHARED` and a plain type, from the options behind it.

    So `design: Design` stands for --design and --set, and is handed the design that they describe.
    """

    def is_shared(parameter: inspect.Parameter) -> bool:
        return parameter.name in _SHARED and get_origin(parameter.annotation) is not Annotated

    def flags_of(needy: Callable[..., Any]) -> Iterator[inspect.Parameter]:
        for each in inspect.signature(needy).parameters.values():
            yield from (
                flags_of(_SHARED[each.name]) if is_shared(each) else [each.replace(kind=each.KEYWORD_ONLY)]
            )

    def call(needy: Callable[..., Any], known: dict[str, Any], opened: ExitStack) -> Any:
        parameters = inspect.signature(needy).parameters
        for name in (name for name in parameters if name not in known):
            made = call(_SHARED[name], known, opened)
            known[name] = opened.enter_context(made) if isinstance(made, AbstractContextManager) else made
        return needy(**{name: known[name] for name in parameters})

    def run(**given: Any) -> None:
        with ExitStack() as opened:
            call(function, given, opened)

    flags = {flag.name: flag for flag in flags_of(function)}
    run.__name__, run.__doc__ = function.__name__, function.__doc__
    run.__signature__ = inspect.Signature(list(flags.values()))  # type: ignore[attr-defined]
    return run


def print_json(data: object) -> None:
    """One line, in ASCII, so that the bytes are the same under any locale."""
    sys.stdout.write(json.dumps(data) + "\n")


def write_document(output: Path, html: str) -> None:
    write_page(output, html)
    print(f"Wrote {output}")


def save_beside(design: Design, loaded: Design, folder: Path) -> None:
    """Saves what has changed since `loaded` was read, beside whatever others saved meanwhile."""
    save_merged(DesignState(design, loaded), {}, folder, lambda _: None)


def read_json_object(path: Path) -> dict[str, Any]:
    """The one JSON object in a file, or on standard input if the path is `-`."""
    name, most = str(path), text_files.LARGEST_FILE_BYTES
    given = sys.stdin.buffer.read(most + 1) if name == "-" else text_files.read_bytes(path)
    text_files.check_size(given, name)
    text = text_files.unfenced(text_files.plain(text_files.decode(given, name)))
    text_files.check_merged(text, name)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        many = (
            " The file must hold one puzzle: keep one line of a series." if error.msg == "Extra data" else ""
        )
        raise InputError(
            f"{path}, line {error.lineno}, column {error.colno}: this is not valid JSON: {error.msg}.{many}"
        ) from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: values nest too deeply, or a number is too long.") from None
    if isinstance(data, list) and len(data) == 1:
        data = data[0]
    if not isinstance(data, dict):
        raise InputError(f"{path}: expected one JSON object, in braces.")
    return data


@contextmanager
def progress_bar(label: str, total: int | None, shown: bool = True) -> Iterator[Progress]:
    """A bar on standard error, if a person is watching it."""
    if not (shown and sys.stderr.isatty()):
        yield no_progress
        return
    from rich import console, progress

    with progress.Progress(
        console=console.Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)


def exported_line(game: AnyGame, deal: Any) -> str:
    return stamped_json(game, deal, game.puzzle(deal))


def print_series(
    game: GameType,
    settings: Settings,
    seed: str,
    options: Mapping[str, object],
    count: int,
    workers: int | None,
    as_json: bool,
    for_people: Callable[[dict[str, Any]], str],
) -> None:
    """Streams a series: a JSON line a puzzle, or what `for_people` makes of that JSON."""
    series = Series(game(settings), seed, game(settings).deal_for(seed, **options).options)
    if workers is None and check_count(count) < _SHORTEST_SERIES_FOR_A_POOL:
        workers = 1
    task: Task = exported_line if as_json else exported
    # Lines that scroll past in the terminal are progress enough.
    with open_workers(workers) as pool, progress_bar("Dealing", count, not sys.stdout.isatty()) as advance:
        for chunk in run_series(series, task, count, pool):
            sys.stdout.write("\n".join(chunk if as_json else map(for_people, chunk)) + "\n")
            advance(len(chunk))
