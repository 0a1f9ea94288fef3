"""Testimony with effects and without: the dealer's rate, and how soon Tune repaints."""

import itertools
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

import workbench as wb
from benchmarks.repaint import SLIDERS, repaints
from benchmarks.timing import Job, median_rates, yardstick_hands
from tests.browser.harness import Server, launch, new_visitor, wait_until_measured
from tests.games.testimony import effect_twins, twin
from tests.games.testimony.hands import SHIPPED, with_ten_effects
from workbench.cli.common import exported_line
from workbench.engine.editing.edits import edited
from workbench.games.testimony.game import Testimony


def _dealing(settings: Any, count: int) -> Job:
    """Every round deals new hands, since the dealer remembers old ones."""
    game, numbers = Testimony(settings), itertools.count(1)
    game.puzzle(game.deal_for("warm"))
    return lambda _: exported_line(game, game.deal_for("bench", next(numbers))), range(count)


def rates() -> dict[str, float]:
    ten, ruled = (
        with_ten_effects(),
        edited(SHIPPED, {"difficulties.normal.effect": effect_twins.TWO_COUNTERS}),
    )
    plain, none, some, every = median_rates(
        (twin.solve, [hand.model_dump() for hand in yardstick_hands()[:20]]),
        _dealing(SHIPPED, 200),
        _dealing(ten, 200),
        _dealing(ruled, 30),
    )
    return {
        "Normal hands dealt to JSON a second, no effects": none,
        "The same, times the plain twin's rate": none / plain,
        "With ten effect cards in the deck, a second": some,
        "With ten, as a share of the rate with none": some / none,
        "With an effect in every hand, a second": every,
        "In every hand, as a share of the rate with none": every / none,
    }


def fairness() -> dict[str, float]:
    """Checked by the twin, which has these effects written out by hand."""
    game, held, unfair = Testimony(settings := with_ten_effects()), 0, 0
    for name, level in settings.difficulties.items():
        rules = twin.Rules(cards_per_turn=level.cards_per_turn, trap_rank=3, step=effect_twins.step)
        for number in range(1, 201):
            hand = game.puzzle(game.deal_for("bench", number, difficulty=name)).hand
            if hand.has_effects(""):
                found = twin.solve(hand.model_dump(), rules)
                held += 1
                unfair += not all(found["checks"].values()) or hand.type not in found["types"]
    return {
        "Of 1,000 hands from that deck, those with an effect": held,
        "Unfair, or not of their type": unfair,
    }


def first_plots() -> dict[str, float]:
    label, (low, high) = SLIDERS["testimony"]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        design = wb.load()
        design["testimony.deck"] = [card.model_dump() for card in with_ten_effects().deck]
        design.save(Path(folder) / "design")
        page = new_visitor(launch(playwright), [])
        with Server(folder, "--design", Path(folder) / "design") as server:
            page.goto(f"{server.url}/testimony?tab=tune&samples=100")
            wait_until_measured(page)
            page.get_by_text("What does each effect do?").wait_for()
            slider, taken = page.get_by_label(label).first, []
            for step in range(5):
                taken.append(min(repaints(page, slider, slider, low + (high - low) * step / 5, rest=0)))
                wait_until_measured(page)
    return {"From a slider to Tune's first plots, with that deck, ms (target: 3,000)": median(taken)}


def run() -> dict[str, float]:
    return rates() | fairness() | first_plots()
