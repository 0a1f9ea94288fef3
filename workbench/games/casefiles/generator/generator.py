"""The one generator. A case is kept only once the solver, seeing what a player sees, has proved it."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from itertools import islice

from workbench.engine.deals import Deal
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.streams import Stream
from workbench.games.casefiles.case.axes import ANY, NONE, VERBS
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.pieces import Incident
from workbench.games.casefiles.case.twists import THEMES, TWISTS
from workbench.games.casefiles.case.world import Case, Recipe, World
from workbench.games.casefiles.content.households import Household
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.generator.series import policy_for, shape_at
from workbench.games.casefiles.generator.staging import draw_world
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.games.casefiles.solver.solver import next_move


def theme_of_week(day: date) -> str:
    """The theme changes each Monday, with the ISO week, and runs on unbroken over the new year."""
    return list(THEMES)[(day.toordinal() - 1) // 7 % len(THEMES)]


def twist_mix(weights: dict[str, float]) -> dict[str, float]:
    """The mix with "any" shared out."""
    share = weights[ANY] / sum(twist.in_any for twist in TWISTS.values())
    return {NONE: weights[NONE], **{name: weights[name] + share * it.in_any for name, it in TWISTS.items()}}


def generate(settings: CasefileSettings, deal: Deal) -> Case:
    recipe, forced = _recipe(settings, deal)
    household, incident = _premise(settings, deal)
    rules = settings.rules
    too_easy = 0
    for attempt in range(1, rules.most_attempts + 1):
        stream = Stream(deal.seed, "casefiles", recipe.difficulty, deal.number, recipe.shape, attempt)
        world = draw_world(stream, settings, recipe, household, incident)
        proof = prove(world, rules.actions, rules.tell_delay, fewest_answers=rules.fewest_answers)
        if proof:
            return Case(world, proof, attempt, forced)
        too_easy += proof is not None
    cause = f"the solver proved none in {rules.actions} actions. Raise casefiles.rules.actions"
    if 2 * too_easy > rules.most_attempts:
        cause = f"briefings leave under {rules.fewest_answers} answers. Lower casefiles.rules.fewest_answers"
    raise ImpossibleSettings(
        f"No fair {recipe.shape} case with {recipe.coverage} coverage "
        f"in {rules.most_attempts} attempts: {cause}."
    )


def prove(
    world: World, budget: int, tell_delay: int, opener: Sequence[str] = (), fewest_answers: int = 0
) -> tuple[Move, ...] | None:
    """The solver's paid actions, or None if they run out. No actions mean that the briefing gave too much.

    `opener` dictates the first verbs.
    """
    sources, deduction = Sources(world), Deduction(world.stage)
    deduction.learn(sources.briefing())
    done = deduction.done
    while True:
        if len(done) == tell_delay:
            deduction.learn(sources.tell())
        if not done and len(list(islice(deduction.answers(), fewest_answers))) < fewest_answers:
            return ()
        if deduction.proved():
            return tuple(done)
        move = next_move(deduction, (opener[len(done)],) if len(done) < len(opener) else VERBS)
        if move is None or len(done) == budget:
            return None
        deduction.learn(sources.ask(move, done), move)


def _recipe(settings: CasefileSettings, deal: Deal) -> tuple[Recipe, bool]:
    asked = deal.options
    difficulty = asked["difficulty"]
    mixes = settings.difficulties[difficulty]
    shape, forced = asked["shape"], False
    if shape == ANY:
        policy = policy_for(mixes.shape, settings.rotation, difficulty)
        shape, forced = shape_at(policy, deal.seed, difficulty, deal.number)
    # Every axis takes its one draw even when it is forced, which leaves the others as they were.
    stream = Stream(deal.seed, "casefiles", difficulty, deal.number, "axes")
    drawn = {
        "liar": stream.weighted(mixes.liar),
        "coverage": stream.weighted(mixes.coverage),
        "twist": stream.weighted(twist_mix(mixes.twist)),
        "theme": stream.choice((NONE, *THEMES)),
    }
    liar, coverage, twist, theme = (drawn[axis] if asked[axis] == ANY else asked[axis] for axis in drawn)
    recipe = Recipe(
        difficulty, shape, liar, coverage, None if twist == NONE else twist, None if theme == NONE else theme
    )
    return recipe, forced


def _premise(settings: CasefileSettings, deal: Deal) -> tuple[Household, Incident]:
    premises = [(household, incident) for household in settings.households for incident in household.objects]
    lap, place = divmod(deal.number - 1, len(premises))
    return premises[_lap_order(deal.seed, deal.options["difficulty"], lap, len(premises))[place]]


@lru_cache(maxsize=64)
def _lap_order(seed: str, difficulty: str, lap: int, count: int) -> list[int]:
    """Objects are dealt from two half packs in turn, so that none comes back within half a lap."""
    stream = Stream(seed, "casefiles", difficulty, "objects")
    pack, reshuffle = stream.shuffled(range(count)), stream.child(lap)
    return reshuffle.shuffled(pack[: count // 2]) + reshuffle.shuffled(pack[count // 2 :])
