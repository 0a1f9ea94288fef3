"""Which scenario a deal is set in, known without dealing it."""

from functools import lru_cache

from workbench.engine.streams import Stream
from workbench.games.testimony.content.pieces import DIFFICULTIES, Scenario
from workbench.games.testimony.content.settings import TestimonySettings


def scenario_for(settings: TestimonySettings, seed: str, number: int, difficulty: str) -> Scenario | None:
    """A series has every scenario once before any comes again. None if the dealer draws them at random."""
    if not settings.dealer.scenarios_in_turn:
        return None
    order, nights = _rota(settings, seed)
    # Difficulties start whole rounds of nights apart, so a week that mixes them keeps its variety.
    rounds = 2 * DIFFICULTIES.index(difficulty) if difficulty in DIFFICULTIES else 0
    return order[(number - 1 + rounds * nights) % len(order)]


@lru_cache(maxsize=64)
def _rota(settings: TestimonySettings, seed: str) -> tuple[list[Scenario], int]:
    """With the number of nights. Each night's scenarios are spread evenly, since they share their cards."""
    scenarios, nights = settings.scenarios, dict[str, list[Scenario]]()
    for scenario in Stream(seed, "testimony rota").shuffled(sorted(scenarios, key=lambda each: each.id)):
        nights.setdefault(scenario.night, []).append(scenario)
    due = {
        scenario.id: (place + rank / len(nights)) / len(night)
        for rank, night in enumerate(nights.values())
        for place, scenario in enumerate(night)
    }
    return sorted(scenarios, key=lambda scenario: (due[scenario.id], scenario.id)), len(nights)
