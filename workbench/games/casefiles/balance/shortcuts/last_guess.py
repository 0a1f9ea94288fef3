"""The best accusation when nothing is proved: the likeliest open answer, swayed by a plan's hunches."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from workbench.games.casefiles.balance.shortcuts.position import Position
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members, only
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.play.moves import Accusation
from workbench.games.casefiles.solver.hypotheses import Hypothesis

_OWN_TELL_ODDS = 4
_HUNCH_ODDS = 3
_SURE = 70


class Hunch(NamedTuple):
    words: str
    strength: Callable[[Position, int, int], int]
    """For a suspect and a window."""


def _is_hazy(at: Position, move: Move, place: int) -> bool:
    fact = at.clues[move].facts[place] if move in at.clues else None
    return type(fact) is f.Place and only(fact.rooms) < 0


def _confidence(at: Position, person: int, window: int) -> int | None:
    said = at.clues.get(Move("whereabouts", person)) or at.clues.get(Move("interview", person, window))
    return said.confidence if said else None


def _beside_scene(at: Position, person: int, *windows: int) -> int:
    beside, path = at.known.plan.next_door[at.scenes[0]], at.known.placed[person]
    return sum([path[window] >= 0 and beside >> path[window] & 1 for window in windows])


def _sounds_the_same(at: Position, person: int, window: int) -> bool:
    said = at.clues.get(Move("interview", person, window))
    evening = at.clues.get(Move("whereabouts", person))
    return said is not None and evening is not None and said.confidence == evening.confidence


HUNCHES = {
    "hazy": Hunch(
        "is hazy about the window", lambda at, who, when: _is_hazy(at, Move("whereabouts", who), when)
    ),
    "forgetful": Hunch(
        "stays hazy when interviewed", lambda at, who, when: _is_hazy(at, Move("interview", who, when), 0)
    ),
    "unplaced": Hunch("has no known room then", lambda at, who, when: at.known.placed[who][when] < 0),
    "passing": Hunch(
        "was next door before or after", lambda at, who, when: _beside_scene(at, who, when - 1, when + 1)
    ),
    "nearby": Hunch("claims a room next door", _beside_scene),
    "accompanied": Hunch(
        "claims company", lambda at, who, when: at.known.companions[when][who].bit_count() > 1
    ),
    "sure": Hunch("sounds sure", lambda at, who, when: (_confidence(at, who, when) or 0) >= _SURE),
    "unsure": Hunch(
        "sounds unsure", lambda at, who, when: (_confidence(at, who, when) or 100) <= at.known.stage.unsure
    ),
    "steady": Hunch("sounds just as sure twice", _sounds_the_same),
    "owner": Hunch(
        "owns the belonging", lambda at, who, _: any(fact.owner == who for fact in at.facts(f.Belonging))
    ),
    "rumoured": Hunch(
        "is named in rumours", lambda at, who, _: sum([fact.people >> who & 1 for fact in at.facts(f.Rumour)])
    ),
    "twisted": Hunch("is the twist's person", lambda at, who, _: at.known.stage.twist_person == who),
    "reporter": Hunch("reported it", lambda at, who, _: at.known.stage.reporter == who),
}

Hunches = tuple[tuple[str, int], ...]
"""Each name with how much it counts, for or against."""


def last_guess(at: Position, mix: Mapping[str, float], hunches: Hunches = ()) -> Accusation:
    """`mix` is how often each shape is dealt, which a regular player comes to know."""
    if (hunches := () if at.is_proved else hunches) not in at.memo:
        at.memo[hunches] = _form(at, _odds(at, mix, hunches))
    return at.memo[hunches]


def _odds(at: Position, mix: Mapping[str, float], hunches: Hunches) -> dict[Hypothesis, float]:
    known, space = at.known, at.known.space
    prior = {
        shape: mix[shape]
        * (_OWN_TELL_ODDS if shape in known.favoured else 1)
        / space.shape[shape].bit_count()
        for shape in known.shapes()
    }
    sway: dict[tuple[int, int], float] = {}
    odds = {}
    for hypothesis in space.listed(known.live):
        weight, when = prior[hypothesis.shape], hypothesis.when
        for who in hypothesis.culprits if hunches else ():
            if (who, when) not in sway:
                points = sum([count * HUNCHES[name].strength(at, who, when) for name, count in hunches])
                sway[who, when] = _HUNCH_ODDS**points
            weight *= sway[who, when]
        odds[hypothesis] = weight
    return odds


def _heaviest(
    odds: Mapping[Hypothesis, float], part: Callable[[Hypothesis], object]
) -> dict[Hypothesis, float]:
    """Those that agree with the likeliest value of one part."""
    totals: dict[object, float] = defaultdict(float)
    for hypothesis, weight in odds.items():
        totals[part(hypothesis)] += weight
    best = max(totals, key=totals.__getitem__)
    return {hypothesis: weight for hypothesis, weight in odds.items() if part(hypothesis) == best}


def _form(at: Position, odds: dict[Hypothesis, float]) -> Accusation:
    """Every part is filled in, since one form can be right for several shapes."""
    if not odds:
        return Accusation(who=())
    odds = _heaviest(odds, lambda each: () if SHAPES[each.shape].harmless else each.culprits)
    odds = _heaviest(_heaviest(odds, lambda each: each.when), lambda each: each.scene)
    known, (shape, culprits, when, _, scene) = at.known, next(iter(odds))
    if SHAPES[shape].harmless:
        return Accusation((), when, _first(known.item_rooms_from(scene)))
    fitting = (fact.motive for fact in at.facts(f.Rumour) if fact.people >> culprits[0] & 1)
    why = next((motive for motive in fitting if known.motives >> motive & 1), _first(known.motives))
    return Accusation(
        culprits, when, scene, _first(known.methods), why, _first(known.framed & ~(1 << culprits[0]))
    )


def _first(held: int) -> int:
    return members(held)[0] if held else -1
