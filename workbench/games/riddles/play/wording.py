"""How a run is summed up. The words that a player meets on the way are the design's `Text`."""

from collections import Counter

from workbench.engine.game import Outcome
from workbench.games.riddles.play.rules import State


def outcome_of(state: State) -> Outcome:
    text, plates = state.settings.text, len(state.results)
    verdicts = Counter(result.verdict for result in state.results)
    heading = {"won": text.boss_reached, "lost": text.closed}.get(state.status, f"Level {state.level}")
    figures = {
        "Score": state.score,
        "Plates": plates,
        "Wrong plates": plates - verdicts["correct"] - verdicts["time_up"] - verdicts["skipped"],
        "Time-ups": verdicts["time_up"],
        "Minutes": state.now / 60_000,
    }
    return Outcome(state.status, f"{heading}: score {state.score} from {plates} plates.", figures)
