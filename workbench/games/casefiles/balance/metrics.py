"""One case's row of figures."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.metrics import Metric, Row
from workbench.engine.streams import LazyStream, Stream
from workbench.games.casefiles.balance import story
from workbench.games.casefiles.balance.bots import NO_LOGIC, REASONERS, NoLogic
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.vocabulary import DEEP, NONE, VERBS, label
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.generator.generator import Order, order_for
from workbench.games.casefiles.play.accusation import wins
from workbench.games.casefiles.play.moves import Accusation
from workbench.games.casefiles.play.wording import Narrator, windows_text
from workbench.games.casefiles.solver.proof import depth_of, prove

OPENER_LENGTH = 3
_LONGEST_TRIAL = 40
"""An opener's trial may run past the budget, so that its whole cost is counted."""

METRICS = (
    Metric("actions", "Actions needed"),
    Metric("depth", "Depth"),
    Metric("deep", "Depth 3 or 4", is_rate=True),
    Metric("lie_broken", "The proof breaks the lie", is_rate=True),
    Metric("led", "KOA names the next action", is_rate=True),
    Metric("names_everybody", "A rumour or mark names everybody", is_rate=True),
    Metric("repeats", "The proof hears a fact again", is_rate=True),
    Metric("spare_actions", "Spare actions"),
    Metric("first_attempt", "Proved on the first attempt", is_rate=True),
    Metric("attempts", "Attempts"),
    Metric("forced", "Shapes forced by rotation", is_rate=True),
    Metric("stale_wins", "Stale routine wins", is_rate=True),
    Metric("fallible_wins", "Fallible player wins", is_rate=True),
    *(Metric(f"{hunch}_hits", f"“{label(hunch)}” names the culprit", is_rate=True) for hunch in NO_LOGIC),
    *(Metric(f"{verb}_actions", f"Actions on {verb}") for verb in VERBS),
)


def measure(settings: CasefileSettings, deal: Deal, wanted: Collection[str] | None = None) -> Row:
    order = order_for(settings, deal)
    case, sources = order.proved()
    world, recipe, proof, settings = case.world, order.recipe, case.proof, order.settings
    verbs = [move.verb for move in proof]
    row: Row = {
        "shape": recipe.shape,
        "liar": recipe.liar,
        "coverage": recipe.coverage,
        "twist": recipe.twist or NONE,
        "theme": recipe.theme or NONE,
        "household": world.stage.house,
        "source": world.stage.source or NONE,
        "briefed": windows_text(world.opening.windows, "or"),
        "led": world.stage.source is not None,
        "names_everybody": story.names_everybody(world),
        "item": world.stage.incident.item,
        "forced": case.forced,
        "attempts": case.attempts,
        "first_attempt": case.attempts == 1,
        "actions": len(verbs),
        "spare_actions": settings.rules.actions - len(verbs),
        "opener": " → ".join(verbs[:OPENER_LENGTH]),
        **{f"{verb}_actions": verbs.count(verb) for verb in VERBS},
    }
    if wanted is None or not {"depth", "deep"}.isdisjoint(wanted):
        row |= {"depth": (depth := depth_of(sources)), "deep": depth >= DEEP}
    if wanted is None or not {"lie_broken", "repeats"}.isdisjoint(wanted):
        evidence = story.proof_evidence(sources, proof)
        row["lie_broken"] = story.breaks_the_lie(settings, world, evidence)
        row["repeats"] = story.repeats_itself(evidence)
    for name in ("stale", "fallible"):
        if wanted is None or f"{name}_wins" in wanted:
            row[f"{name}_wins"], _ = reasoner_game(settings, sources, name, _bot_stream(deal, name), proof)
    if wanted is None or any(f"{hunch}_hits" in wanted for hunch in NO_LOGIC):
        row |= _hunches(settings, sources, deal)
    if wanted is None:
        row |= _opener_trials(settings, sources, deal, proof) | _theme_trial(order, len(verbs))
    return row


def describe(row: Mapping[str, Any]) -> str:
    axes = [row["shape"], row["liar"], f"{row['coverage']} coverage"]
    axes += [name for name in (row["twist"], row["theme"]) if name != NONE]
    return f"{row['actions']} actions: {', '.join(axes).replace('_', ' ')}"


def _bot_stream(deal: Deal, name: str) -> Stream:
    """The stream that `Run.played_by` gives this bot, so that watching it play shows the measured game."""
    return LazyStream(deal.seed, "bot", name, deal.number, 1)


def reasoner_game(
    settings: CasefileSettings, sources: Sources, name: str, stream: Stream, proof: Sequence[Move] = ()
) -> tuple[bool, int]:
    """Whether it wins, and the actions that it uses."""
    player = REASONERS[name](sources.world.stage, stream, settings, proof)
    player.observe(None, sources.briefing())
    done = player.known.done
    while True:
        if len(done) == settings.rules.tell_delay:
            player.observe(None, sources.tell())
        choice = player.decide(settings.rules.actions - len(done))
        if isinstance(choice, Accusation):
            return wins(sources.world, choice), len(done)
        player.observe(choice, sources.ask(choice, done))


def _hunches(settings: CasefileSettings, sources: Sources, deal: Deal) -> Row:
    """Naming either of two colluders counts."""
    world = sources.world
    if "who" not in world.recipe.kind.must_prove:
        return {f"{hunch}_hits": None for hunch in NO_LOGIC}
    narrator = Narrator(world.stage, settings.lines)
    listener = NoLogic(world.stage, _bot_stream(deal, NO_LOGIC[0]), NO_LOGIC[0])
    done: list[Move] = []
    while isinstance(move := listener.decide(settings.rules.actions - len(done)), Move):
        clue = sources.ask(move, done)
        listener.observe(move, clue, narrator.clue_text(move, clue) if move.verb == "whereabouts" else "")
        done.append(move)
    return {
        f"{hunch}_hits": listener.suspect(hunch, _bot_stream(deal, hunch)) in world.deed.culprits
        for hunch in NO_LOGIC
    }


def _opener_trials(settings: CasefileSettings, sources: Sources, deal: Deal, usual: tuple[Move, ...]) -> Row:
    row: Row = {f"opener_cost_{opener.id}": None for opener in settings.openers}
    if deal.number % settings.players.opener_trials_every == 0:
        for opener in settings.openers:
            proof = prove(sources, _LONGEST_TRIAL, settings.rules.tell_delay, opener.verbs, usual=usual)
            row[f"opener_cost_{opener.id}"] = _LONGEST_TRIAL if proof is None else len(proof)
    return row


def _theme_trial(order: Order, actions: int) -> Row:
    """The same recipe under one of the themes, each in turn."""
    deal, themes = order.deal, order.settings.weekly_themes
    theme = themes[deal.number % len(themes)].id
    row: Row = {"theme_tried": theme, "theme_extra_actions": None, "theme_first_attempt": None}
    if deal.options["theme"] != NONE:
        return row
    try:
        themed, _ = replace(order, recipe=order.recipe._replace(theme=theme)).proved()
    except ImpossibleSettings:
        return row | {"theme_first_attempt": False}
    return row | {
        "theme_extra_actions": len(themed.proof) - actions,
        "theme_first_attempt": themed.attempts == 1,
    }
