"""The one generator. A case is kept only once the solver, seeing what a player sees, has proved it."""

from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from workbench.engine.deals import Deal
from workbench.engine.editing.edits import edited
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.streams import Stream
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.people_and_things import Incident
from workbench.games.casefiles.case.variations import TWISTS
from workbench.games.casefiles.case.vocabulary import ANY, NONE
from workbench.games.casefiles.case.world import Case, Recipe, World
from workbench.games.casefiles.content.households import Household
from workbench.games.casefiles.content.settings import CasefileSettings, Difficulty
from workbench.games.casefiles.generator.any_depth import world_at_any_depth
from workbench.games.casefiles.generator.series import depth_weights, nearest_depth, policy_for, shape_at
from workbench.games.casefiles.generator.set_depth import world_at_depth
from workbench.games.casefiles.generator.timeline import Draw
from workbench.games.casefiles.solver.proof import depth_of, prove


def theme_of_week(settings: CasefileSettings, day: date) -> str:
    """The theme changes each Monday, with the ISO week, and runs on unbroken over the new year."""
    return settings.weekly_themes[(day.toordinal() - 1) // 7 % len(settings.weekly_themes)].id


@lru_cache(maxsize=64)
def twist_mix(mixes: Difficulty) -> dict[str, float]:
    """The mix with "any" shared out."""
    weights = mixes.twist
    share = weights[ANY] / sum(twist.in_any for twist in TWISTS.values())
    return {NONE: weights[NONE], **{name: weights[name] + share * it.in_any for name, it in TWISTS.items()}}


@dataclass(frozen=True, slots=True)
class Order:
    """All that is drawn once for a case, and kept through its attempts."""

    settings: CasefileSettings
    deal: Deal
    recipe: Recipe
    depth: int
    forced: bool
    premise: tuple[Household, Incident]
    is_led: bool
    lesson: str | None

    def proved(self) -> tuple[Case, Sources]:
        """The case, and its sources as the proof left them."""
        deal, recipe, depth, rules = self.deal, self.recipe, self.depth, self.settings.rules
        # A drawn depth is a rate. One that was asked for by name is worth a few more draws.
        insisting, too_easy = rules.most_attempts // 2 if deal.options.get("depth", ANY) != ANY else 0, 0
        for attempt in range(1, rules.most_attempts + 1):
            names = recipe.difficulty, deal.number, recipe.shape, attempt
            stream = Stream(deal.seed, "casefiles", *names, *deal.redraw)
            world = attempt_world(Draw(stream, self.settings, recipe), self.premise, depth, self.is_led)
            if self.lesson:
                world = replace(world, stage=replace(world.stage, lesson=self.lesson))
            sources = Sources(world)
            proof = prove(sources, rules.actions, rules.tell_delay, fewest_answers=rules.fewest_answers)
            if proof and (attempt > insisting or depth_of(sources) == depth):
                return Case(world, proof, attempt, self.forced, depth), sources
            too_easy += proof == ()
        cause = f"the solver proved none in {rules.actions} actions. Raise casefiles.rules.actions"
        if 2 * too_easy > rules.most_attempts:
            cause = (
                f"briefings leave under {rules.fewest_answers} answers. Lower casefiles.rules.fewest_answers"
            )
        raise ImpossibleSettings(
            f"No fair {recipe.shape} case with {recipe.coverage} coverage "
            f"in {rules.most_attempts} attempts: {cause}."
        )


def order_for(settings: CasefileSettings, deal: Deal) -> Order:
    level, told = deal.options["difficulty"], None
    settings = settings.at(level)
    if deal.options.get("tutorial") == "on" and deal.number <= len(settings.tutorial):
        lesson = settings.tutorial[deal.number - 1]
        told = f"Lesson {deal.number} of {len(settings.tutorial)}: {lesson.title}. {lesson.text}"
        taught = {axis: str(getattr(lesson, axis)) for axis in ("shape", "liar", "coverage", "depth")}
        lead = {f"briefings.{lesson.shape}.source": {lesson.source: 1}} if lesson.source != NONE else {}
        settings = edited(settings, {**lead, f"difficulties.{level}.lead_percent": 100 if lead else 0})
        deal = replace(deal, options={**deal.options, **taught, "twist": NONE, "theme": NONE})
    leads = settings.difficulties[level].lead_percent / 100
    is_led = leads > 0 and Stream(deal.seed, "casefiles", level, deal.number, "lead").chance(leads)
    return Order(settings, deal, *_recipe(settings, deal), premise_of(settings, deal), is_led, told)


def attempt_world(draw: Draw, premise: tuple[Household, Incident], depth: int, is_led: bool) -> World:
    """One draw, which the solver has not yet seen. A `depth` of 0 asks for none."""
    world = world_at_depth(draw, *premise, depth, is_led) if depth else world_at_any_depth(draw, *premise)
    tamper = draw.recipe.catch.tamper
    return tamper(world, draw.stream.child("twist")) if tamper else world


def _recipe(settings: CasefileSettings, deal: Deal) -> tuple[Recipe, int, bool]:
    asked = deal.options
    difficulty = asked["difficulty"]
    mixes = settings.difficulties[difficulty]
    shape, forced, rotation = asked["shape"], False, None
    if shape == ANY:
        rotation = settings.rotation
        policy = policy_for(mixes.shape, rotation, difficulty)
        shape, forced = shape_at(policy, deal.seed, difficulty, deal.number)
    # Every axis takes its one draw even when it is forced, which leaves the others as they were.
    stream = Stream(deal.seed, "casefiles", difficulty, deal.number, "axes")
    drawn = {
        "liar": stream.weighted(mixes.liar),
        "coverage": stream.weighted(mixes.coverage),
        "twist": stream.weighted(twist_mix(mixes)),
        "theme": stream.choice([NONE, *[theme.id for theme in settings.weekly_themes]]),
    }
    liar, coverage, twist, theme = (drawn[axis] if asked[axis] == ANY else asked[axis] for axis in drawn)
    recipe = Recipe(difficulty, shape, liar, coverage, *(None if it == NONE else it for it in (twist, theme)))
    depth = nearest_depth(asked.get("depth", ANY), shape)
    if depth == ANY and mixes.depth[ANY] < sum(mixes.depth.values()):
        depth = stream.child("depth").weighted(depth_weights(mixes, rotation, shape))
    return recipe, 0 if depth == ANY else int(depth), forced


def premise_of(settings: CasefileSettings, deal: Deal) -> tuple[Household, Incident]:
    premises = _premises(settings, deal.options.get("household", ANY))
    lap, place = divmod(deal.number - 1, len(premises))
    return premises[_lap_order(deal.seed, deal.options["difficulty"], lap, len(premises))[place]]


@lru_cache(maxsize=64)
def _premises(settings: CasefileSettings, household: str) -> list[tuple[Household, Incident]]:
    chosen = [house for house in settings.households if house.id == household]
    return [(house, incident) for house in chosen or settings.households for incident in house.objects]


@lru_cache(maxsize=64)
def _lap_order(seed: str, difficulty: str, lap: int, count: int) -> list[int]:
    """Objects are dealt from two half packs in turn, so that none comes back within half a lap."""
    stream = Stream(seed, "casefiles", difficulty, "objects")
    pack, reshuffle = stream.shuffled(range(count)), stream.child(lap)
    return reshuffle.shuffled(pack[: count // 2]) + reshuffle.shuffled(pack[count // 2 :])
