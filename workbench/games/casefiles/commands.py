"""`workbench casefiles`: generate cases, and play one."""

import sys
import textwrap
from datetime import date
from typing import Annotated, Any

import typer

from workbench.cli import common, playing
from workbench.design.designs import Design, read_assignments
from workbench.engine.errors import InputError, quoted
from workbench.engine.runs import Run, split_moves
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.vocabulary import ANY, WEEKLY, label
from workbench.games.casefiles.case.world import Case
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.generator.generator import theme_of_week
from workbench.games.casefiles.generator.series import policy_for, relaxation
from workbench.games.casefiles.shipping.puzzle_file import read_world, stated_rules
from workbench.games.casefiles.solver.review import deduction_of

app = typer.Typer()

_PAGE_WIDTH = 100
_FREE_MOVES = "Free moves: compare e1 e2 | hint | accuse who=ID when=W3 where=ID how=ID why=ID planted=ID"
_REMARKS = ("hint", "hint_technique", "verdict", "the_lie", "cleared", "grade")

Forced = Annotated[
    str | None, typer.Option(help="Force this axis. Default: drawn from the difficulty's mix.")
]


@app.command()
@common.command
def generate(
    design: Design,
    seed: str,
    as_json: bool,
    difficulty: Annotated[
        str | None, typer.Option(help="Such as easy, medium or hard. Default: medium.")
    ] = None,
    count: common.Count = 1,
    shape: Annotated[str | None, typer.Option(help="Force a shape, which switches rotation off.")] = None,
    liar: Forced = None,
    coverage: Forced = None,
    twist: Forced = None,
    depth: Annotated[str | None, typer.Option(help="Force the hardest technique needed, 1 to 4.")] = None,
    household: Annotated[str | None, typer.Option(help="Keep to one household, by its id.")] = None,
    theme: Annotated[
        str | None, typer.Option(help='A theme, "weekly" for this week\'s, or an ISO week such as 2027-W03.')
    ] = None,
    workers: common.WorkerCount = None,
) -> None:
    """Generate a series of cases, each with its proof."""
    settings = design[Casefiles.name]
    asked = {"difficulty": difficulty, "shape": shape, "liar": liar, "coverage": coverage, "twist": twist}
    asked |= {"depth": depth, "household": household}
    options = Casefiles(settings).deal_for(seed, **asked, theme=_theme_named(settings, theme)).options
    if options["shape"] == ANY and not as_json:
        level = options["difficulty"]
        policy = policy_for(settings.difficulties[level].shape, settings.rotation, level)
        if note := relaxation(policy, settings.rotation, level):
            print(f"Note: {note}", file=sys.stderr)
    common.print_series(Casefiles, settings, seed, options, count, workers, as_json, _case_for_people)


@app.command()
@common.command
def play(
    design: Design,
    seed: str,
    options: dict[str, str],
    as_json: bool,
    file: playing.PuzzleFile = None,
    moves: Annotated[str | None, typer.Option(help="Moves to make, separated by semicolons.")] = None,
    number: common.Number = 1,
    assignments: common.Assignments = None,
) -> None:
    """Deal a case and play it a move at a time, or make --moves and show the position."""
    game = Casefiles(design[Casefiles.name])
    if file:
        data = common.read_json_object(file)
        case = Case(read_world(data))
        stated = design.with_settings(game.name, stated_rules(game.settings, data))
        game = Casefiles(stated.edited(read_assignments(assignments or ()))[game.name])
        run = Run.on(game, game.deal_for("file"), game.opening(case))
    else:
        run = Run.start(game, game.deal_for(seed, number, **options))
        if moves is None and not as_json:
            print(_FREE_MOVES)
            return playing.show_or_play(run, as_json, goes_on=True)
    view = run.replayed(split_moves(moves or "")).view
    seen = game.view_data(view)
    position = {key: seen[key] for key in ("status", "actions_left")}
    position |= {"answers_left": deduction_of(view).answers_left(), **seen}
    return common.print_json(position) if as_json else print(_position_for_people(position))


def _theme_named(settings: CasefileSettings, text: str | None) -> str | None:
    if text == WEEKLY:
        return theme_of_week(settings, date.today())
    if settings.theme(text) or not (text and text[0].isdigit()):
        return text
    try:
        return theme_of_week(settings, date.fromisoformat(text.upper()))
    except ValueError:
        raise InputError(f"--theme: {quoted(text)} is not an ISO week, such as 2027-W03.") from None


def _to_prove(shape: str) -> str:
    words = {"item": "where it is now", "when": "when it was rigged" if SHAPES[shape].delayed else "when"}
    return ", ".join(words.get(part, part) for part in SHAPES[shape].must_prove)


def _wrapped(text: str) -> str:
    return textwrap.fill(text, _PAGE_WIDTH, initial_indent="  ", subsequent_indent="  ")


def _case_for_people(case: dict[str, Any]) -> str:
    axes = ", ".join(f"{axis} {case[axis]}" for axis in ("liar", "coverage", "twist", "theme") if case[axis])
    axes += f", depth {case['depth']}, par {case['par']}"
    parts = (case["briefing"], f"Solution: {'; '.join(case['solution'])}", case["story"])
    return "\n".join([f"{label(case['shape'])} ({case['difficulty']}): {axes}", *map(_wrapped, parts), ""])


def _position_for_people(position: dict[str, Any]) -> str:
    lines = []
    for item in position["evidence"]:
        sure = "" if item["confidence"] is None else f" ({item['confidence']:.0%} sure)"
        lines.append(f"[{item['id']}] {item['title']}{sure}\n{_wrapped(item['text'])}")
        if item["id"] == "tell":
            lines.append(_wrapped(f"That is said of these kinds of case: {', '.join(position['shapes'])}."))
            lines += [f"  To win {shape}, prove {_to_prove(shape)}." for shape in position["shapes"]]
    lines += [
        f"Compare {' and '.join(item['between'])}\n{_wrapped(item['text'])}"
        for item in position["comparisons"]
    ]
    lines += [f"{label(key)}\n{_wrapped(position[key])}" for key in _REMARKS if position[key]]
    lines += ["", *(f"{label(kind)}: {', '.join(names)}" for kind, names in position["choices"].items())]
    lines.append(
        f"Status: {position['status']}. Actions left: {position['actions_left']}. "
        f"Answers left: {position['answers_left']}."
    )
    return "\n".join(lines)
