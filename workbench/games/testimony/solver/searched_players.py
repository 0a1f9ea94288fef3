"""Bots and rules of thumb for a hand with effects. On a plain hand they play as the compiled ones do."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

import numpy as np

from workbench.engine.streams import Stream
from workbench.games.testimony.play.referee import EVERY, Heeded, Step
from workbench.games.testimony.solver.compiled import players, rules_of_thumb
from workbench.games.testimony.solver.compiled.layout import PLAYING, SCRUTINY_BY_TURN, WON, Terms
from workbench.games.testimony.solver.compiled.rules_of_thumb import Likes, Skips
from workbench.games.testimony.solver.search import ENDLESS, OPENING, Belief, Point, Search

# A noisy bot may reach every node under every misreading. Beyond this many it is sampled.
_MOST_NODES_FOR_NOISE = 20_000
_SAMPLED_GAMES = 400

Spread = Callable[[Sequence[Step], Callable[[], Step]], Iterable[tuple[Step, float]]]
"""The submissions made and their chances, given the legal ones and a way to get the player's choice."""


def _seen_after(seen: int, step: Step) -> int:
    for effect, _, _ in step.fired:
        seen |= effect.counter
    return seen | step.raised | step.refuting


class SearchedPlayers:
    """`subsets` holds what is printed on the cards. `seen` is the counters that the player knows of."""

    def __init__(self, search: Search, subsets: np.ndarray, terms: Terms) -> None:
        self._search, self._referee, self._subsets, self._terms = search, search.referee, subsets, terms
        self._power, self._addresses, self._scrutiny = (
            subsets[it].tolist() for it in ("power", "addresses", "scrutiny")
        )
        self.choose = lru_cache(maxsize=None)(self._choose)

    def _choose(self, at: Point, seen: int, read: int, look_ahead: int, for_grade: bool) -> Step:
        """See `compiled.players.choose`."""
        search, referee = self._search, self._referee
        legal = {step.cards: step for step in search.options(at)}
        while look_ahead > 1:
            known = EVERY if read & self.dangerous == self.dangerous else read
            barred = 0 if known == EVERY else referee.clashes(at.story.played)
            belief, horizon = Belief(Heeded(known, known, seen), known, barred), at.turns + look_ahead
            nodes, believed = search.walk(at, horizon, belief), self._believed(known, barred)
            cards = players.best_in_sight(believed, self._terms, nodes, horizon, for_grade)
            if cards in legal:
                return legal[cards]
            if not (mistake := referee.clashes(cards) & cards):
                break
            read |= mistake
        return min(
            legal.values(),
            key=lambda step: self._cost(at, step.cards, Heeded(read, read, seen), look_ahead, for_grade),
        )

    def _believed(self, read: int, barred: int) -> np.ndarray:
        believed = self._subsets.copy()
        believed["clashes"] = self._subsets["clashes"][np.arange(len(believed)) & read] & read | barred
        return believed

    def _cost(
        self, at: Point, cards: int, heeded: Heeded, look_ahead: int, for_grade: bool
    ) -> tuple[int, int]:
        referee, terms, read = self._referee, self._terms, heeded.claims
        step, played = self._search.step(at, cards, heeded), at.story.played
        worth = self._search.after(at, step).damage - at.damage if look_ahead else self._power[cards]
        # It reckons by the cards that it has read, and does not look at the meter.
        scrutiny = max(step.then.scrutiny - self._scrutiny[played] + self._scrutiny[played & read], 0)
        shut_out = referee.clashes((played | cards) & read) & read
        strands = terms.concerns & ~self._addresses[referee.all_cards & ~shut_out] != 0
        risk = (strands << 20) + (scrutiny << 4) + shut_out.bit_count()
        if for_grade:
            is_short = step.then.addressed != referee.all_concerns or at.damage + worth < terms.resistance
            risk += (scrutiny >= terms.scrutiny_cap) << 20
            risk += is_short * (1 + len(referee.powers) - cards.bit_count()) << 14
        return risk, -worth

    @property
    def dangerous(self) -> int:
        """The cards that it can make a difference to misread."""
        return self._referee.clashes(self._referee.all_cards) | self._referee.rubbing | self._referee.sketchy

    def figures(
        self, seen: int, par: int, look_ahead: int, for_grade: bool, misread: float, noise: float
    ) -> np.ndarray:
        """See `compiled.players.exact_figures`."""
        figures, dangerous = np.zeros(SCRUTINY_BY_TURN + len(self._referee.powers)), self.dangerous
        chances = {
            read: (1 - misread) ** read.bit_count() * misread ** (dangerous ^ read).bit_count()
            for read in range(dangerous + 1)
            if not read & ~dangerous
        }
        readings, stream = (
            [(read, chance) for read, chance in chances.items() if chance],
            Stream("sampled games"),
        )

        def exactly(steps: Sequence[Step], chosen: Callable[[], Step]) -> Iterable[tuple[Step, float]]:
            slips = [(step, noise / len(steps)) for step in steps] if noise else []
            return [*slips, (chosen(), 1 - noise)] if noise < 1 else slips

        def by_lot(steps: Sequence[Step], chosen: Callable[[], Step]) -> Iterable[tuple[Step, float]]:
            return [(stream.choice(steps) if stream.chance(noise) else chosen(), 1.0)]

        spread: Spread = exactly
        if noise and len(readings) * len(self._search.walk()) > _MOST_NODES_FOR_NOISE:
            spread, readings = (
                by_lot,
                [(stream.weighted(chances), 1 / _SAMPLED_GAMES) for _ in range(_SAMPLED_GAMES)],
            )
        ends: dict[tuple[int, int, int], float] = defaultdict(float)
        added = [0.0] * len(self._referee.powers)
        for read, chance in readings:
            games = {(OPENING, seen): chance}
            while games:
                games = self._turn(games, (read, look_ahead, for_grade), spread, ends, added)
        figures[SCRUTINY_BY_TURN:] = np.cumsum(added)
        for end, share in ends.items():
            players.count_ending(figures, share, *end, par)
        return figures

    def _turn(
        self,
        games: dict[tuple[Point, int], float],
        skill: tuple[int, int, bool],
        spread: Spread,
        ends: dict[tuple[int, int, int], float],
        added: list[float],
    ) -> dict[tuple[Point, int], float]:
        """Plays one turn of each game. Those that end go into `ends`, and the scrutiny into `added`."""
        search, following = self._search, defaultdict[tuple[Point, int], float](float)
        for (at, seen), chance in games.items():
            for step, share in spread(search.options(at), partial(self.choose, at, seen, *skill)):
                then = search.after(at, step)
                added[at.turns] += chance * share * (then.story.scrutiny - at.story.scrutiny)
                if (status := search.status(then)) == PLAYING:
                    following[then, _seen_after(seen, step)] += chance * share
                else:
                    ends[status, then.story.scrutiny, then.turns] += chance * share
        return following

    def play_by(
        self, main_path: int, seen: int, rules: np.ndarray, lines: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Whether each rule wins, and its final scrutiny. Their submissions go into `lines`."""
        search, subsets, ends = self._search, self._subsets, []
        skipped = [
            rules_of_thumb.skipped_by(subsets, int(it), main_path, self._terms.concerns) for it in Skips
        ]
        choices = lru_cache(maxsize=None)(self._choices)
        for rule, line in zip(rules, lines, strict=True):
            at, known, (skips, likes, *_) = OPENING, seen, rule.tolist()
            while search.status(at) == PLAYING:
                if likes == Likes.BLIND_PLAN:
                    cards = self._blind_plan(at, known, skipped[skips])
                else:
                    table, sketchy = choices(at, known), skipped[Skips.SKETCHY]
                    cards = rules_of_thumb.favourite(subsets, table, rule, skipped[skips], sketchy)
                line[at.turns], step = cards, search.step(at, cards)
                at, known = search.after(at, step), _seen_after(known, step)
            ends.append(at)
        wins = np.array([search.status(at) == WON for at in ends], bool)
        return wins, np.array([at.story.scrutiny for at in ends], np.int64)

    def _choices(self, at: Point, seen: int) -> np.ndarray:
        search, legal = self._search, self._search.options(at)
        table = np.zeros((rules_of_thumb.ROWS, len(legal) + 1), np.int64)
        table[rules_of_thumb.CARDS, -1] = len(legal)
        for choice, cards in enumerate(step.cards for step in legal):
            then = search.after(at, step := search.step(at, cards, Heeded(counters=seen)))
            dealt, owed = then.damage - at.damage, sum(power for _, power in then.held)
            told = dealt, owed, step.then.addressed.bit_count(), search.status(then), step.then.scrutiny
            rules_of_thumb.note_choice(self._subsets, table, choice, cards, *told)
        return table

    def _blind_plan(self, at: Point, seen: int, skipped: int) -> int:
        search, referee, known = self._search, self._referee, 0
        legal = [step.cards for step in search.options(at)]
        while True:
            belief = Belief(Heeded(0, EVERY, seen, False), known, referee.clashes(at.story.played))
            nodes = search.walk(at, ENDLESS, belief, keeps_late=True)
            cards = rules_of_thumb.best_unread(self._subsets, self._terms, nodes, skipped)
            if not (mistake := referee.clashes(cards) & cards):
                return cards if cards in legal else legal[0]
            known |= mistake
