"""How fast riddles are linted and runs are measured."""

import time
from collections.abc import Callable

from workbench.design.loading import shipped
from workbench.engine.deals import Deal
from workbench.engine.editing.edits import edited
from workbench.engine.runs import Run
from workbench.games.riddles.game import Riddles
from workbench.games.riddles.language.parser import parse


def _seconds_each(work: Callable[[int], object], count: int) -> float:
    started = time.process_time()
    for number in range(1, count + 1):
        work(number)
    return (time.process_time() - started) / count


def run() -> dict[str, float]:
    settings = shipped("riddles")
    texts = [entry.text for entry in settings.bank]

    def played(number: int) -> None:
        start = Run.start(Riddles(settings), Riddles(settings).deal_for("bench", number))
        for cook in settings.cooks:
            start.played_by(cook)

    def retuned(number: int) -> None:
        Riddles(edited(settings, {"pace.walk_seconds": 0.4 + number / 1000})).exact_tables()

    deal = Riddles(settings).deal_for("bench")
    Riddles(settings).measure(deal)
    measuring = _seconds_each(lambda n: Riddles(settings).measure(Deal("bench", n, deal.options)), 2000)
    parsing = _seconds_each(lambda n: parse.__wrapped__(texts[n % len(texts)], settings.kitchen), 5000)
    return {
        "Runs measured a second, three cooks each": 1 / measuring,
        "Measuring against playing move by move, times faster": _seconds_each(played, 50) / measuring,
        "Riddles parsed a second": 1 / parsing,
        "Milliseconds to lint the bank and redo its exact figures after an edit": 1000
        * _seconds_each(retuned, 20),
    }
