"""Candidate hands, built around a main path so that most of them are fair. The solver has the last word."""

from dataclasses import dataclass
from typing import NamedTuple

from workbench.engine.streams import Stream
from workbench.games.testimony.content.settings import TestimonySettings
from workbench.games.testimony.generator.piles import Night, Pile, Stock, stock_of

_BLIND_DRAWS = 4
_DRAWS_FOR_A_DOUBLE = 4
_TRIES_TO_FULL_PRESSURE = 6
_NEAR_MISSES_KEPT_WHEN_WEAK = 0.9


class Misfit(Exception):
    """The deck has no cards for this candidate. The argument is the name of a rejection."""


class Aim(NamedTuple):
    type: str
    margin: int
    trap: bool
    answered: int
    """How many counters after the first must have a refutation in the hand."""


@dataclass(slots=True)
class Draft:
    night: Night
    concerns: int
    counters: list[int]
    cards: list[int]
    """The main path, then the near misses, then the trap if there is one."""
    powers: list[int]
    has_trap: bool


class Drafter:
    def __init__(self, settings: TestimonySettings, difficulty: str, stream: Stream) -> None:
        self.settings = settings
        self.level = settings.difficulties[difficulty]
        self.stock: Stock = stock_of(settings)
        self.stream = stream
        self.random = stream.random
        self.sketchy_rate = 0.0
        self.near_miss_rate = settings.dealer.near_miss_percent / 100

    def draft(self, aim: Aim, attempt: int) -> Draft:
        """A candidate, or `Misfit`."""
        stream, dealer = self.stream, self.settings.dealer
        self.sketchy_rate, near_miss_rate = self.level.sketchy_percent / 100, self.near_miss_rate
        if aim.type == "scrutiny":
            self.sketchy_rate = self._pressed(self.sketchy_rate, attempt)
            near_miss_rate = self._pressed(near_miss_rate, attempt)

        night = stream.choice(self.stock.nights)
        if len(night.addressing) < self.level.concerns:
            raise Misfit("no_proof")
        concerns = stream.sample(list(night.addressing), self.level.concerns)
        counters = self._counters(night, sum(concerns), aim.type)
        spare = dealer.hand_size - self.settings.fairness.main_path_cards - aim.trap
        if spare < 0:
            raise Misfit("no_room_for_trap" if spare == -1 and aim.trap else "no_main_path")
        near_misses = sum([self.random() < near_miss_rate for _ in range(spare)])
        answers = self._answers(night, counters, aim.answered) if aim.answered else []
        size = dealer.hand_size - aim.trap - near_misses
        main = self._main_path(night, concerns, counters, answers, size)
        others = self._near_misses(night, main, near_misses)
        trap = [self._trap(night, main, others)] if aim.trap else []
        powers = self._main_powers(main, aim.margin)
        powers += [self._near_miss_power(card, main, powers) for card in others]
        powers += [self._trap_power(card, max(powers[: len(main)])) for card in trap]
        return Draft(night, sum(concerns), counters, main + others + trap, powers, aim.trap)

    def _pressed(self, rate: float, attempt: int) -> float:
        """A rate that leans higher with each failure, as a scrutiny loss needs many faults. 0 stays 0."""
        return rate and rate + (1 - rate) * self.random() * min(attempt / _TRIES_TO_FULL_PRESSURE, 1)

    def _counters(self, night: Night, concerns: int, puzzle_type: str) -> list[int]:
        targets, fairness = self.stock.targets, self.settings.fairness
        count = self.level.counters
        if puzzle_type == "counter_heavy":
            count = max(count, self.stream.between(fairness.heavy_counters_low, fairness.heavy_counters_high))
        if count > len(targets):
            raise Misfit("few_counters")
        if not night.refuting:
            raise Misfit("no_refutation")
        primary = self.stream.choice(
            [c for c in night.refuting if targets[c] & concerns] or list(night.refuting)
        )
        others = [counter for counter in range(len(targets)) if counter != primary]
        # A counter that targets no concern might never be raised, so such ones only make up the number.
        pointed = [counter for counter in others if targets[counter] & concerns]
        chosen = self.stream.sample(pointed, min(count - 1, len(pointed)))
        spare = [counter for counter in others if counter not in pointed] if len(chosen) < count - 1 else []
        return [primary, *chosen, *self.stream.sample(spare, count - 1 - len(chosen))]

    def _answers(self, night: Night, counters: list[int], answered: int) -> list[int]:
        """Refutations of the primary counter and of `answered` others. They may replace some of `counters`.

        A card that refutes two counters leaves a place free for evidence, so it is preferred.
        """
        wanted = min(1 + answered, len(counters))
        cards: list[int] = []
        met: list[int] = []
        for counter in counters:
            if len(met) >= wanted or counter in met or counter not in night.refuting:
                continue
            draws = _DRAWS_FOR_A_DOUBLE if wanted - len(met) > 1 else 1
            drawn = [
                card for _ in range(draws) if (card := self._draw(night.refuting[counter], 0)) is not None
            ]
            if drawn:
                card = max(drawn, key=lambda card: self.stock.refutes[card].bit_count())
                cards.append(card)
                also = [other for other in night.refuting if self.stock.refutes[card] >> other & 1]
                met = list(dict.fromkeys([*met, counter, *also]))[:wanted]
        counters[:] = list(dict.fromkeys([*met, *counters]))[: len(counters)]
        return cards

    def _main_path(
        self, night: Night, concerns: list[int], counters: list[int], answers: list[int], size: int
    ) -> list[int]:
        stock = self.stock
        refutable = [night.refuting[counter] for counter in counters if counter in night.refuting]
        main: list[int] = []
        barred = addressed = 0
        while True:
            wanted = next((proof for proof in concerns if not proof & addressed), 0)
            if len(main) >= size:
                if wanted:
                    raise Misfit("no_main_path")
                return main
            if len(main) < len(answers):
                card: int | None = answers[len(main)]
            elif not main:
                card = self._draw(refutable[0], barred)
            elif wanted:
                card = self._draw(night.addressing[wanted], barred)
            else:
                # A further refutation comes up about as often as it would from one shuffled pile.
                lot = self.stream.below(len(night.evidence[0]) + 2 * len(refutable))
                card = self._draw(refutable[lot // 2], barred) if lot < 2 * len(refutable) else None
                card = self._draw(night.evidence, barred) if card is None else card
            if card is None:
                raise Misfit("no_main_path" if main else "no_refutation")
            main.append(card)
            barred |= 1 << card | stock.minor[card] | stock.major[card]
            addressed |= stock.addresses[card]

    def _near_misses(self, night: Night, main: list[int], count: int) -> list[int]:
        """Cards with a MINOR conflict against `main`. Where there is none, `main` itself grows."""
        stock = self.stock
        near = barred = 0
        for card in main:
            near |= stock.minor[card]
            barred |= 1 << card | stock.major[card]
        misses: list[int] = []
        for _ in range(count):
            found = self._draw(night.evidence, barred | ~near)
            if found is not None:
                misses.append(found)
            elif (found := self._draw(night.evidence, barred | near)) is not None:
                main.append(found)
                near |= stock.minor[found]
            else:
                raise Misfit("no_main_path")
            barred |= 1 << found | stock.major[found]
        return misses

    def _trap(self, night: Night, main: list[int], others: list[int]) -> int:
        clashing = 0
        for card in main:
            clashing |= self.stock.major[card]
        trap = self._draw(night.traps, ~clashing)
        if trap is None or trap in others:
            raise Misfit("no_trap")
        return trap

    def _draw(self, pile: Pile, barred: int) -> int | None:
        random = self.random
        sketchy = random() < self.sketchy_rate
        cards = pile[sketchy]
        # Most cards are allowed, so a blind draw is usually enough and spares a pass over the pile.
        for _ in range(_BLIND_DRAWS if cards and barred >= 0 else 0):
            card = cards[int(random() * len(cards))]
            if not barred >> card & 1:
                return card
        allowed = [card for card in cards if not barred >> card & 1]
        if not allowed and self.sketchy_rate:
            allowed = [card for card in pile[not sketchy] if not barred >> card & 1]
        return allowed[int(random() * len(allowed))] if allowed else None

    def _main_powers(self, main: list[int], margin: int) -> list[int]:
        """Powers within the cards' ranges that come as near the aim as the margin band allows."""
        stock, fairness, resistance = self.stock, self.settings.fairness, self.level.resistance
        powers = [stock.low[card] for card in main]
        room = [stock.high[card] - stock.low[card] for card in main]
        least, spare = sum(powers), sum(room)
        if least + spare < resistance + fairness.margin_low:
            # A high resistance needs a long main path, so later candidates spare fewer places.
            self.near_miss_rate *= _NEAR_MISSES_KEPT_WHEN_WEAK
            raise Misfit("too_weak")
        if least > resistance + fairness.margin_high:
            raise Misfit("too_strong")
        owed = min(max(resistance + margin - least, 0), spare)
        for place in self.stream.shuffled(range(len(main))):
            # Each card takes about its fair share, and leaves no more than the rest can hold.
            fair = owed * room[place] / spare if spare else 0
            spare -= room[place]
            reach = min(fair, room[place] - fair)
            share = int(fair + (2 * self.random() - 1) * reach + 0.5)
            share = min(max(share, owed - spare), room[place], owed)
            powers[place] += share
            owed -= share
        return powers

    def _near_miss_power(self, card: int, main: list[int], powers: list[int]) -> int:
        """No stronger than the cards that it rubs against, or it would take their place on the main path."""
        stock = self.stock
        rivals = sum([powers[place] for place, other in enumerate(main) if stock.minor[card] >> other & 1])
        most = min(stock.high[card], rivals, max(powers))
        return self.stream.between(stock.low[card], max(most, stock.low[card]))

    def _trap_power(self, card: int, strongest: int) -> int:
        power = strongest + self.stream.between(0, self.settings.dealer.trap_lure)
        return min(max(power, self.stock.low[card]), self.stock.high[card])
