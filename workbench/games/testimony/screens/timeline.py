"""Where claims lie on the story's timeline."""

from collections.abc import Iterable
from itertools import accumulate, pairwise

from workbench.games.testimony.content.pieces import Card, Claim, clock_time, night_minute

# Contradictions turn on a few minutes, so an empty hour is drawn no wider than this.
_WIDEST_STRETCH_MINUTES = 8
_CLOSEST_TICKS_PERCENT = 23


class Timeline:
    """One scale for a whole hand, so that nothing moves as cards are played."""

    def __init__(self, cards: Iterable[Card]) -> None:
        claims = [card.claim for card in cards if card.claim]
        minutes = sorted({night_minute(time) for claim in claims for time in (claim.start, claim.end)})
        stretches = (min(later - earlier, _WIDEST_STRETCH_MINUTES) for earlier, later in pairwise(minutes))
        offsets = list(accumulate(stretches, initial=0))
        self._percent = {
            minute: round(100 * offset / (offsets[-1] or 1), 1)
            for minute, offset in zip(minutes, offsets, strict=False)
        }

    @staticmethod
    def in_order(cards: Iterable[Card]) -> list[Card]:
        """Those with a claim, the earliest first."""
        timed = [(night_minute(card.claim.start), card) for card in cards if card.claim]
        return [card for _, card in sorted(timed, key=lambda pair: pair[0])]

    def extent(self, claim: Claim) -> tuple[float, float]:
        """The left edge and the width, in percent."""
        left, right = (self._percent[night_minute(time)] for time in (claim.start, claim.end))
        return left, round(right - left, 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        ticks: list[tuple[float, str]] = []
        for minute, percent in self._percent.items():
            if not ticks or percent - ticks[-1][0] >= _CLOSEST_TICKS_PERCENT:
                ticks.append((percent, clock_time(minute)))
        return ticks
