"""Bots and rules of thumb for a hand with effects. On a plain hand they play as the compiled ones do."""

from collections import defaultdict
from functools import cache

import numpy as np

from workbench.engine.streams import Stream
from workbench.games.testimony.play.referee import EVERY, Heeded, Step
from workbench.games.testimony.solver.compiled import players, rules_of_thumb, tree
from workbench.games.testimony.solver.compiled.layout import NO_WIN, PLAYING, SCRUTINY_BY_TURN, WON, Terms
from workbench.games.testimony.solver.compiled.players import Skill
from workbench.games.testimony.solver.compiled.rules_of_thumb import CHOICE, Likes, Skips
from workbench.games.testimony.solver.search import ENDLESS, OPENING, Belief, Point, Search

# A noisy bot may reach every node under every misreading. Beyond this many it is sampled.
_MOST_NODES_FOR_NOISE = 20_000
SAMPLED_GAMES = 400


def _seen_after(seen: int, step: Step) -> int:
    for effect, _, _ in step.fired:
        seen |= effect.counter
    return seen | step.raised | step.refuting


class SearchedPlayers:
    """`subsets` holds what is printed on the cards. `seen` is the counters that the player knows of."""

    def __init__(self, search: Search, subsets: np.ndarray, terms: Terms) -> None:
        self._search, self._referee, self._subsets, self._terms = search, search.referee, subsets, terms
        self._power, self._addresses = subsets["power"].tolist(), subsets["addresses"].tolist()
        self._scrutiny, referee = subsets["scrutiny"].tolist(), search.referee
        # The cards that it can make a difference to misread.
        self._dangerous = referee.clashes(referee.all_cards) | referee.rubbing | referee.sketchy
        self.choose = cache(self._choose)

    def _choose(self, at: Point, seen: int, read: int, skill: Skill) -> Step:
        """See `compiled.players.choose`."""
        search, referee = self._search, self._referee
        legal = {step.cards: step for step in search.options(at)}
        while skill.look_ahead > 1:
            known = EVERY if read & self._dangerous == self._dangerous else read
            barred = 0 if known == EVERY else referee.clashes(at.story.played)
            horizon = min(at.turns + skill.look_ahead, len(referee.powers) + 1)
            nodes = search.walk(at, horizon, Belief(Heeded(known, known, seen), known, barred))
            believed = self._subsets.copy()
            believed["clashes"] = self._subsets["clashes"][np.arange(len(believed)) & known] & known | barred
            cards = players.best_in_sight(believed, self._terms, nodes, horizon, skill.for_grade)
            if cards in legal:
                return legal[cards]
            if not (mistake := referee.clashes(cards) & cards):
                break
            read |= mistake
        return legal[min(legal, key=lambda cards: self._cost(at, cards, Heeded(read, read, seen), skill))]

    def _cost(self, at: Point, cards: int, heeded: Heeded, skill: Skill) -> tuple[int, int]:
        referee, terms, read = self._referee, self._terms, heeded.claims
        step, played = self._search.step(at, cards, heeded), at.story.played
        worth = self._search.after(at, step).damage - at.damage if skill.look_ahead else self._power[cards]
        # It reckons by the cards that it has read, and does not look at the meter.
        scrutiny = max(step.then.scrutiny - self._scrutiny[played] + self._scrutiny[played & read], 0)
        shut_out = referee.clashes((played | cards) & read) & read
        strands = terms.concerns & ~self._addresses[referee.all_cards & ~shut_out] != 0
        risk = (strands << 20) + (scrutiny << 4) + shut_out.bit_count()
        if skill.for_grade:
            is_short = step.then.addressed != referee.all_concerns or at.damage + worth < terms.resistance
            risk += (scrutiny >= terms.scrutiny_cap) << 20
            risk += is_short * (1 + len(referee.powers) - cards.bit_count()) << 14
        return risk, -worth

    def fill_figures(self, seen: int, par: int, skill: Skill, figures: np.ndarray) -> None:
        """See `compiled.players.play_exactly`."""
        search, dangerous, stream = self._search, self._dangerous, Stream("sampled games")
        chances = {
            read: (1 - skill.misread) ** read.bit_count() * skill.misread ** (dangerous ^ read).bit_count()
            for read in range(dangerous + 1)
            if not read & ~dangerous
        }
        readings = [(read, chance) for read, chance in chances.items() if chance]
        is_sampled = skill.noise > 0 and len(readings) * len(search.walk()) > _MOST_NODES_FOR_NOISE
        if is_sampled:
            readings = [(stream.weighted(chances), 1 / SAMPLED_GAMES) for _ in range(SAMPLED_GAMES)]

        def submissions(at: Point, seen: int, read: int) -> list[tuple[Step, float]]:
            steps, noise = search.options(at), 0 if is_sampled else skill.noise
            if is_sampled and stream.chance(skill.noise):
                return [(stream.choice(steps), 1)]
            slips = [(step, noise / len(steps)) for step in steps] if noise else []
            return [*slips, (self.choose(at, seen, read, skill), 1 - noise)] if noise < 1 else slips

        ends, added = defaultdict[tuple[int, int, int], float](float), [0.0] * len(self._referee.powers)
        for read, reading_chance in readings:
            games = {(OPENING, seen): reading_chance}
            while games:
                playing, games = games, defaultdict(float)
                for (at, known), chance in playing.items():
                    for step, share in submissions(at, known, read):
                        then = search.after(at, step)
                        added[at.turns] += chance * share * (then.story.scrutiny - at.story.scrutiny)
                        if (status := search.status(then)) == PLAYING:
                            games[then, _seen_after(known, step)] += chance * share
                        else:
                            ends[status, then.story.scrutiny, then.turns] += chance * share
        figures[SCRUTINY_BY_TURN:] = np.cumsum(added)
        for end, share in ends.items():
            players.count_ending(figures, share, *end, par)

    def play_by(self, main_path: int, seen: int, rules: np.ndarray, lines: np.ndarray) -> np.ndarray:
        """The par that each rule makes. Their submissions go into `lines`."""
        search, subsets, choices, ends = self._search, self._subsets, cache(self._choices), []
        concerns = self._terms.concerns
        skipped = [rules_of_thumb.skipped_by(subsets, int(it), main_path, concerns) for it in Skips]
        for rule, line in zip(rules, lines, strict=True):
            at, known, (skips, likes, *_) = OPENING, seen, rule.tolist()
            while (status := search.status(at)) == PLAYING:
                if likes == Likes.BLIND_PLAN:
                    cards = self._blind_plan(at, known, skipped[skips][0])
                else:
                    cards = rules_of_thumb.favourite(subsets, choices(at, known), rule, *skipped[skips])
                line[at.turns], step = cards, search.step(at, cards)
                at, known = search.after(at, step), _seen_after(known, step)
            ends.append(tree.par_of(at.story.scrutiny, at.turns) if status == WON else NO_WIN)
        return np.array(ends, np.int64)

    def _choices(self, at: Point, seen: int) -> np.ndarray:
        search, choices = self._search, []
        for legal in search.options(at):
            then = search.after(at, search.step(at, legal.cards, Heeded(counters=seen)))
            dealt, owed = then.damage - at.damage, sum(power for _, power in then.held)
            settled = then.story.addressed.bit_count()
            choices.append((legal.cards, dealt, owed, settled, search.status(then), then.story.scrutiny))
        return np.array(choices, CHOICE)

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
