"""The depth of a case. Some shapes cannot be built for every depth, so the others make up the asked mix."""

import math
from collections.abc import Mapping
from functools import lru_cache

from workbench.engine.settings import shares
from workbench.games.casefiles.case.axes import ANY
from workbench.games.casefiles.case.shapes import SHAPES

_ROUNDS = 60
_STRONGEST_BOOST = 1000

Mix = tuple[tuple[str, float], ...]


def depth_weights(depths: Mapping[str, float], shapes: Mapping[str, float], shape: str) -> dict[str, float]:
    """The weights for one shape, in a series whose shapes come in these shares."""
    return _allowed(_boosted(tuple(depths.items()), tuple(shapes.items())), shape)


def nearest_depth(depth: str, shape: str) -> str:
    if depth == ANY:
        return depth
    return str(min(SHAPES[shape].depths, key=lambda other: (abs(other - int(depth)), other)))


def _allowed(weights: Mapping[str, float], shape: str) -> dict[str, float]:
    asked = {depth: weight for depth, weight in weights.items() if weight > 0}
    allowed = {depth: weight for depth, weight in asked.items() if nearest_depth(depth, shape) == depth}
    return allowed or {nearest_depth(max(asked, key=lambda depth: asked[depth]), shape): 1.0}


def _delivered(weights: Mapping[str, float], shapes: Mix) -> dict[str, float]:
    given = [(share, shares(_allowed(weights, shape))) for shape, share in shapes]
    return {depth: math.fsum(share * mix.get(depth, 0) for share, mix in given) for depth in weights}


@lru_cache(maxsize=64)
def _boosted(depths: Mix, shapes: Mix) -> dict[str, float]:
    """Iterative proportional fitting, rounded so that every machine draws alike."""
    asked = weights = shares(dict(depths))
    for _ in range(_ROUNDS):
        delivered = _delivered(weights, shapes)
        weights = {
            depth: weight * asked[depth] / (delivered[depth] or 1) for depth, weight in weights.items()
        }
        floor = max(weights.values()) / _STRONGEST_BOOST
        weights = shares(
            {depth: max(weight, floor) if asked[depth] else 0 for depth, weight in weights.items()}
        )
    return {depth: round(weight, 6) for depth, weight in weights.items()}
