"""`workbench testimony`: deal, solve and play hands."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.cli import common, playing
from workbench.design.designs import Design, read_assignments
from workbench.engine.errors import IllegalAction, InputError, quoted
from workbench.engine.runs import Run
from workbench.engine.words import counted
from workbench.games.testimony.content.pieces import Card, Counter, spoken
from workbench.games.testimony.content.settings import DAYS, TestimonySettings
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.play import wording
from workbench.games.testimony.play.puzzle_file import read_hand, read_hand_file, unused_keys
from workbench.games.testimony.play.rules import Blocked, opening
from workbench.studies.sampling.batches import exported

app = typer.Typer()

PuzzleFile = Annotated[Path, typer.Argument(metavar="PUZZLE.json", help="One hand, or - for standard input.")]
Difficulty = Annotated[
    str | None, typer.Option("--difficulty", help="tutorial, easy, normal, hard or expert.")
]
PuzzleType = Annotated[
    str | None, typer.Option("--type", help="Force a puzzle type. Default: the design's mix.")
]
WrittenHand = Annotated[
    str | None, typer.Option("--hand", help="The id of a written hand, instead of dealing.")
]


@app.command()
@common.command
def deal(
    design: Design,
    seed: str,
    as_json: bool,
    difficulty: Difficulty = None,
    count: common.Count = 1,
    puzzle_type: PuzzleType = None,
    hand: WrittenHand = None,
    workers: common.WorkerCount = None,
) -> None:
    """Deal hands that are proved fair. The default difficulty is normal."""
    options = {"difficulty": difficulty, "type": puzzle_type, "hand": hand}
    settings = design[Testimony.name]
    common.print_series(
        Testimony, settings, seed, options, count, workers, as_json, lambda data: _for_people(settings, data)
    )


@app.command()
@common.command
def week(design: Design, seed: str, as_json: bool, difficulty: Difficulty = None) -> None:
    """Deal seven days of puzzles. Without --difficulty, each day has the design's own."""
    from workbench.games.testimony.generator.generator import week_deals

    game = Testimony(settings := design[Testimony.name])
    game.deal_for(seed, difficulty=difficulty)  # Refuses a bad seed or difficulty by name.
    puzzles = [exported(game, asked) for asked in week_deals(settings, seed, difficulty)]
    for day, data in zip(DAYS, puzzles, strict=True):
        if as_json:
            common.print_json({**data, "day": day})
        else:
            typer.echo(f"{day}\n{_for_people(settings, data)}")


@app.command()
@common.command
def solve(design: Design, as_json: bool, puzzle: PuzzleFile, assignments: common.Assignments = None) -> None:
    """Solve a hand exactly, and run the seven checks on it."""
    run = _opened(puzzle, design, assignments or [])
    from workbench.games.testimony.balance.xray import Analysis

    analysis = Analysis(run.settings, run.puzzle.hand)
    result = analysis.to_json()
    if as_json:
        return common.print_json(result)
    for check in analysis.checks:
        fix = f" {check.fix.text}" if check.fix else ""
        typer.echo(f"{'pass' if check.holds else 'FAIL'}  {check.name:<18}{check.evidence}{fix}")
    chances = ", ".join(f"{player} {chance:.1%}" for player, chance in result["win_probability"].items())
    typer.echo(f"\nTypes: {', '.join(result['types']) or 'none'}\nBest line: {result['best_line'] or 'none'}")
    typer.echo(f"Cleanest line, for the top grade: {result['cleanest_line'] or 'none'}")
    return typer.echo(f"Exact chance of winning: {chances}")


def _opened(path: Path, design: Design, assignments: list[str]) -> Run:
    """The rules that the file states outrank the design's, and `--set` outranks both."""
    data = common.read_json_object(path)
    try:
        settings, hand = read_hand_file(design[Testimony.name], data)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    for warning in unused_keys(data):
        typer.echo(f"warning: {path}: {warning}", err=True)
    overridden = design.with_settings(Testimony.name, settings).edited(read_assignments(assignments))
    game = Testimony(overridden[Testimony.name])
    return Run.on(game, game.deal_for("file"), opening(game.settings, hand))


def _report(run: Run, moves: list[str], as_json: bool) -> None:
    """A submission with a MAJOR contradiction is listed and skipped."""
    scenario = run.state.hand.scenario
    blocked, story = [], [*([scenario.story] if scenario else ()), f"AURA: {wording.reply(run.state)}"]
    for place, move in enumerate(moves, start=1):
        try:
            run = run.after(move)
            turn = run.state.turns[-1]
            story.append(f"{move}: {turn.damage} damage, {turn.scrutiny} scrutiny")
            story += map(wording.what_happened, turn.effects)
            story += [f"MINOR. {wording.explain(found, run.state.voice)}" for found in turn.conflicts]
            story.append(f"AURA: {wording.reply(run.state)}")
        except Blocked as reason:
            blocked.append(move)
            story.append(f"{move}: blocked. {reason}")
        except (IllegalAction, InputError) as error:
            raise InputError(f"Move {place}, {quoted(move)}: {error}") from None
    if not as_json:
        story += [run.outcome.summary, *(_ending(run) if run.is_over else _position(run))]
        return typer.echo("\n".join(story))
    state = run.state
    result = {
        "status": state.status,
        "damage": state.damage,
        "scrutiny": state.scrutiny,
        "turns_used": len(state.turns),
        "blocked": blocked,
        "open_concerns": state.open_concerns,
        "lost_by": state.ending if state.status == "lost" else None,
        "aura": wording.reply(state),
    }
    return common.print_json(result)


def _position(run: Run) -> Iterator[str]:
    known, hidden = run.view.known, run.view.hidden_counters
    left = counted(known.turn_limit - len(known.turns), "turn")
    yield f"{left} left, of up to {counted(known.most_cards(), 'card')}. Join ids with +."
    yield from [f"AURA's rule: {known.effect}"] * bool(known.effect) + wording.still_to_come(known)
    standing = [counter for counter in known.hand.counters if counter.id not in known.refuted]
    unseen = f"  Hidden counters: {hidden}" if hidden else ""
    yield _table(known.open_concerns, standing, known.unplayed) + unseen


def _ending(run: Run) -> Iterator[str]:
    from workbench.games.testimony.solver.review import review_of

    review = review_of(run.state)
    yield f"Grade {review.grade}. {review.standing}" if review.grade else review.standing
    if review.slip and review.cleanest:
        yield f"The top grade slipped away at turn {review.slip.turn}. {review.slip.why}"
        yield f"The cleanest line: {'; '.join(turn.move for turn in review.cleanest.turns)}"


playing.add_play(app, Testimony, _opened, _report)


def _for_people(settings: TestimonySettings, data: dict[str, Any]) -> str:
    hand = read_hand(settings, data)
    head = (
        f"{hand.name} ({hand.difficulty}, {spoken(hand.type or 'written')}): resistance {hand.resistance}, "
        f"{counted(hand.turns, 'turn')} of up to {counted(settings.cards_per_turn(hand), 'card')}\n"
    )
    rule = f"  AURA's rule: {hand.effect}\n" if hand.effect else ""
    return head + rule + _table(hand.concerns, hand.counters, hand.cards)


def _table(concerns: Sequence[str], counters: Sequence[Counter], cards: Sequence[Card]) -> str:
    ruled = {each.id: f" | {each.effect}" * bool(each.effect) for each in counters}
    against = "; ".join(f"{it.name} ({it.id}: {', '.join(it.targets)}{ruled[it.id]})" for it in counters)
    rows = (f"  {card.power:>3}  {card.id:<15} {_card_line(card)}\n" for card in cards)
    return f"  Concerns: {', '.join(concerns) or 'none'}\n  Counters: {against or 'none'}\n{''.join(rows)}"


def _card_line(card: Card) -> str:
    parts = [
        card.name,
        card.trust,
        card.proves and f"proves {', '.join(card.proves)}",
        card.claim and wording.claim_in_words(card.claim),
        card.refutes and f"refutes {', '.join(card.refutes)}",
        card.effect or None,
    ]
    return " | ".join(part for part in parts if isinstance(part, str))
