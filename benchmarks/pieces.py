"""How often the study of pieces names one when none matters, and whether it finds one that does."""

import shutil
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

import workbench as wb
from workbench.design.designs import Design
from workbench.engine.registry import game_named
from workbench.studies.pieces.effects import Comparison
from workbench.studies.pieces.tables import Sighting, pieces_of

RUNS = 100
_MARKET = Path(__file__).parents[1] / "tests/fixtures/market.py"
_HANDS = 6000
_CARD, _TOO_STRONG = "snore", 30


def market() -> dict[str, float]:
    """The whole study, at its usual size. No ware matters, and two come only in the richer town."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "games").mkdir()
        shutil.copy(_MARKET, Path(folder) / "games")
        design = wb.load(folder)
        results = [design.pieces("market", "random_score", seed=seed) for seed in range(RUNS)]
        design["market.wares.ware_7.worth"] = 0.75
        planted = [design.pieces("market", "random_score", seed=seed) for seed in range(RUNS // 5)]
    return {
        f"Market, nothing planted: runs of {RUNS} that confirm a ware (target: at most 5)": sum(
            bool(result.confirmed) for result in results
        ),
        "  in which one so much as stands out": sum(
            bool(result.having("confirmed", "untested", "unconfirmed")) for result in results
        ),
        f"Market, one ware worth 0.75 of the luck's spread: runs of {len(planted)} that confirm just it": sum(
            [effect.piece.id for effect in result.confirmed] == ["ware_7"] for result in planted
        ),
    }


def shuffled_testimony() -> dict[str, float]:
    """Real hands, with their win rates shuffled among like hands. So no card matters, and all else does.

    A shuffled hand cannot be dealt again, so this tries only the step before the check.
    """
    game = game_named("testimony")(Design()["testimony"])
    deck, rng = pieces_of(game, "deck"), np.random.default_rng(1)
    deals = (game.deal_for("1", number + 1, difficulty="hard") for number in range(_HANDS))
    hands, alike = [deck.sighting(deal, "random_win") for deal in deals], defaultdict(list)
    for hand in hands:
        alike[tuple(hand.circumstances.values())].append(hand)

    def stands_out(sightings: list[Sighting]) -> bool:
        gaps = list(filter(None, map(Comparison(sightings, len(deck.all)).gap, range(len(deck.all)))))
        return any(not (found := gap.estimate(len(gaps))).low <= 0 <= found.high for gap in gaps)

    allowing = ignoring = 0
    for _ in range(RUNS):
        mixed = [
            hand._replace(value=group[other].value)
            for group in alike.values()
            for hand, other in zip(group, rng.permutation(len(group)), strict=True)
        ]
        allowing += stands_out(mixed)
        ignoring += stands_out([hand._replace(circumstances={}) for hand in mixed])
    return {
        f"Testimony, {_HANDS:,} hard hands shuffled: runs of {RUNS} in which a card stands out": allowing,
        "  if nothing were allowed for": ignoring,
    }


def planted_testimony() -> dict[str, float]:
    design, started = wb.load(), time.process_time()
    design[f"testimony.deck.{_CARD}.power"] = _TOO_STRONG
    result = design.pieces("testimony", difficulty="hard")
    place, effect = next((n, it) for n, it in enumerate(result.effects, start=1) if it.piece.id == _CARD)
    return {
        f"Testimony, one card at power {_TOO_STRONG}: confirmed (target: 1)": effect.verdict == "confirmed",
        "  its place among the cards": place,
        "  hands compared": result.basis.count,
        "  processor seconds": time.process_time() - started,
    }


def run() -> dict[str, float]:
    return market() | shuffled_testimony() | planted_testimony()
