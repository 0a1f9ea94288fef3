"""Choosing among candidates with the same recipe, so that the design's rules to foil win less often."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from workbench.engine.deals import Deal
from workbench.engine.faults import Blame
from workbench.engine.game import AnyGame
from workbench.engine.goals import Foil
from workbench.engine.shortcuts import TOP, Plan
from workbench.engine.streams import Stream
from workbench.players.shortcuts.plans import plan_in, scores
from workbench.players.shortcuts.rules import Rule

FOILING = "foiling"
"""The luck that rules meet here. It is not the players' own, or a puzzle would be chosen for its dice."""

Batch = Sequence[tuple[Foil, Plan]]


def foils_for(game: AnyGame, options: Mapping[str, str]) -> list[Foil]:
    group = options.get(game.group_option or "", "")
    return [foil for foil in game.settings.foils if foil.group == group]


@lru_cache(maxsize=4096)
def chosen(game: AnyGame, deal: Deal) -> Deal:
    return Blame(game, deal).apart(lambda: _first_kept(game, deal))


def _first_kept(game: AnyGame, deal: Deal) -> Deal:
    """Each rule that wins a candidate makes it less likely to be kept. If none is, the likeliest goes."""
    batches, stream = _batches(game, frozenset(deal.options.items())), Stream(deal.seed, FOILING, deal.number)
    candidates = []
    for place in range(game.adversary().most_candidates):
        candidates.append(replace(deal, candidate=place))
        if _keep(game, candidates[-1], batches, draw := stream.random()) > draw:
            return candidates[-1]
    return max(candidates, key=lambda candidate: _keep(game, candidate, batches))


@lru_cache(maxsize=256)
def _batches(game: AnyGame, asked: frozenset[tuple[str, str]]) -> list[Batch]:
    """The game's own rules are quick, and are played together. None apply to a lesson or a written puzzle."""
    options = dict(asked)
    for_one = (each for each in game.deal_options() if each.is_for_one_puzzle)
    if any(options.get(each.name, each.default) != each.default for each in for_one):
        return []
    foils = sorted(foils_for(game, options), key=lambda foil: foil.keep_percent)
    pairs = [(foil, plan_in(game, foil.plan)) for foil in foils]
    own = [pair for pair in pairs if not isinstance(pair[1], Rule)]
    return [*[own] * bool(own), *([pair] for pair in pairs if pair not in own)]


def _keep(game: AnyGame, candidate: Deal, batches: Sequence[Batch], draw: float | None = None) -> float:
    """With a `draw`, it plays only until it is known on which side of that the chance lies."""
    keep = 1.0
    for place, batch in enumerate(batches):
        least = keep * math.prod(foil.keep_percent / 100 for rest in batches[place:] for foil, _ in rest)
        if draw is not None and not least <= draw < keep:
            break
        for (foil, _), score in zip(
            batch, scores(game, candidate, [it for _, it in batch], FOILING), strict=True
        ):
            keep *= foil.keep_percent / 100 if score >= (TOP if foil.for_grade else 1) else 1
    return keep
