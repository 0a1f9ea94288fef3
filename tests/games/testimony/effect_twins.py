"""Two plain twins for effects, which share no code with the product.

`step` has the seven effects of the design written out by hand. `Client` plays any shipped hand from its
`effects`, by the rules in a release's README.
"""

from fractions import Fraction
from itertools import chain, combinations, product
from math import ceil
from typing import NamedTuple

from tests.games.testimony import twin

CALM, BACKED, EARLY = "scrutiny -1", "if corroborated: power +3", "if first turn: power x2"
STACKING, SAFE = "power +2 per earlier VERIFIED card", "cannot be contested"
PROBING, TWO_COUNTERS = "when raised: scrutiny +1", "AURA raises 2 counters"
ON_CARDS = (CALM, BACKED, EARLY, STACKING, SAFE)


def step(hand, table, rules, position, chosen):
    def having(text, pieces):
        return sum(piece.get("effect", "").split("; ").count(text) for piece in pieces)

    cards, earlier = ([hand["cards"][place] for place in places] for places in (chosen, position.played))
    grades = [table[a][b] for a, b in (*combinations(chosen, 2), *product(chosen, position.played))]
    if twin.MAJOR in grades:
        return None
    played = position.played | set(chosen)
    scrutiny = position.scrutiny + grades.count(twin.MINOR) + sum(c["trust"] == "SKETCHY" for c in cards)
    scrutiny = max(scrutiny - having(CALM, cards), 0)
    if scrutiny >= rules.scrutiny_cap:
        return position._replace(played=played, scrutiny=scrutiny)
    refuted = position.refuted | {name for card in cards for name in card["refutes"]}
    taken = dict(position.taken)
    restored = sum(taken.pop(name, 0) for name in refuted)

    def hit(counter, card):
        return set(counter["targets"]) & set(card["proves"]) and not having(SAFE, [card])

    able = [k for k in hand["counters"] if k["id"] not in refuted and any(hit(k, card) for card in cards)]
    raised = able[: 2 if having(TWO_COUNTERS, [hand]) else 1]
    scrutiny += having(PROBING, raised)
    if scrutiny >= rules.scrutiny_cap:
        return position._replace(played=played, scrutiny=scrutiny)
    damage = 0
    for card in cards:
        power = card["power"] + 3 * having(BACKED, [card]) * bool(twin.corroborates(cards))
        power += 2 * having(STACKING, [card]) * sum(each["trust"] == "VERIFIED" for each in earlier)
        dealt = power = power * 2 ** (0 if earlier else having(EARLY, [card]))
        if taker := next((counter["id"] for counter in raised if hit(counter, card)), None):
            dealt = twin.round_up(power, rules.contested_percent)
            taken[taker] = taken.get(taker, 0) + power - dealt
        damage += dealt
    if twin.corroborates(cards):
        damage = twin.round_up(damage, 100 + rules.corroboration_percent)
    total, contested = position.damage + restored + damage, position.contested or bool(raised)
    return twin.Position(played, total, scrutiny, tuple(sorted(taken.items())), refuted, contested)


class Game(NamedTuple):
    turns: tuple = ()
    damage: int = 0
    scrutiny: int = 0
    refuted: frozenset = frozenset()
    addressed: frozenset = frozenset()
    taken: tuple = ()
    extra_turns: int = 0
    excused: frozenset = frozenset()
    waiting: tuple = ()
    raises: int = 0


EARLY_ACTIONS = ("refute", "prove", "address", "corroborate", "cards", "shield", "raises", "calm", "excuse")


class Client:
    def __init__(self, puzzle):
        self.puzzle, self.rules = puzzle, puzzle["rules"]
        self.cards = {card["id"]: card for card in puzzle["cards"]}
        self.counters = [counter["id"] for counter in puzzle["counters"]]

    def ending(self, game):
        played = sum(game.turns, ())
        if game.scrutiny >= self.rules["scrutiny_cap"]:
            return "scrutiny"
        if game.damage >= self.puzzle["resistance"] and game.addressed >= set(self.puzzle["concerns"]):
            return "won"
        if all(a in played or any(self.grade(a, b) == twin.MAJOR for b in played) for a in self.cards):
            return "stuck"
        return "turns" if len(game.turns) >= self.puzzle["turns"] + game.extra_turns else None

    def grade(self, first, second):
        return twin.grade(self.cards[first], self.cards[second])

    def moves(self, game):
        """Each legal move, with the game after it."""
        left = [name for name in self.cards if name not in sum(game.turns, ())]
        sets = (ids for size in range(1, len(left) + 1) for ids in combinations(left, size))
        return {"+".join(ids): after for ids in sets if (after := _Turn(self, game, ids).played())}


class _Turn:
    def __init__(self, client, game, ids):
        self.client, self.game, self.ids, self.puzzle = client, game, ids, client.puzzle
        self.cards, self.earlier = [client.cards[name] for name in ids], sum(game.turns, ())
        pairs = [*combinations(ids, 2), *product(ids, self.earlier)]
        self.grades = {pair: client.grade(*pair) for pair in pairs}
        self.refuted = game.refuted | {
            k for card in self.cards for k in card["refutes"] if k in client.counters
        }
        concerns = self.puzzle["concerns"]
        self.addressed = game.addressed | {
            c for c in concerns if twin.addresses_all({"concerns": [c]}, self.cards)
        }
        self.corroborated, self.raised, self.takers = bool(twin.corroborates(self.cards)), [], {}
        self.due, self.waiting = [], [it for it in game.waiting if self.effect(it[0])["timing"] == "later"]

    def effect(self, number):
        return self.puzzle["effects"][number]

    def count(self, count):
        game, puzzle, turn = self.game, self.puzzle, len(self.game.turns) + 1
        value = {
            "submitted": self.ids,
            "earlier": self.earlier,
            "previous": game.turns[-1] if game.turns else (),
            "played": self.ids + self.earlier,
            "unplayed": set(self.client.cards) - {*self.ids, *self.earlier},
            "contested": self.takers,
            "raised": self.raised,
            "refuting": self.refuted - game.refuted,
            "refuted": self.refuted,
            "standing": set(self.client.counters) - self.refuted,
            "earlier_raises": game.raises,
            "turn": turn,
            "earlier_turns": turn - 1,
            "turns_left": puzzle["turns"] + game.extra_turns - turn,
            "scrutiny": game.scrutiny,
            "damage": max(game.damage, 0),
            "resistance": max(puzzle["resistance"] - game.damage, 0),
            "contradictions": list(self.grades.values()).count(twin.MINOR),
            "corroborated": int(self.corroborated),
            "open": len(puzzle["concerns"]) - len(self.addressed),
            "addressed": len(self.addressed),
            "addressing": len(self.addressed - game.addressed),
        }[count["of"]]
        return value if count["among"] is None else len(set(value) & set(count["among"]))

    def times(self, effect):
        def holds(bound):
            return bound["least"] <= self.count(bound) <= (1e9 if bound["most"] is None else bound["most"])

        if effect["owner"] == "card" and effect["id"] not in self.ids:
            return 0
        times = self.count(effect["per"]) // effect["every"] if effect["per"] else 1
        times = times if effect["most_times"] is None else min(times, effect["most_times"])
        return times * any(all(map(holds, group)) for group in effect["when"])

    def gather(self, is_early):
        found = [(self.effect(number), times) for number, times in self.game.waiting]
        for number, effect in enumerate(self.puzzle.get("effects", ())):
            if effect["timing"] == "now":
                found.append((effect, self.times(effect)))
            elif not is_early and (times := self.times(effect)):
                self.waiting.append((number, times))
        for effect, times in found:
            if times and (effect["does"] in EARLY_ACTIONS) == is_early:
                self.due.append((effect, times, self.aimed_at(effect["cards"])))

    def aimed_at(self, cards):
        if cards is None:
            return self.ids
        ids = [
            n for n in self.ids if n in cards["among"] and (cards["of"] != "contested" or n in self.takers)
        ]
        return sorted(ids, key=lambda n: -self.client.cards[n]["power"])[
            : 1 if cards["of"] == "strongest" else 99
        ]

    def doing(self, does, card=None):
        return [(e, times) for e, times, ids in self.due if e["does"] == does and (not card or card in ids)]

    def total(self, does, card=None):
        return sum(effect["amount"] * times for effect, times in self.doing(does, card))

    def scaled(self, amount, does, card=None):
        amount = Fraction(max(amount, 0))
        for effect, times in self.doing(does, card):
            amount *= Fraction(effect["amount"], 100) ** times
        return ceil(amount)

    def early(self):
        self.gather(True)
        concerns = self.puzzle["concerns"]
        self.refuted |= set(
            [k for k in self.client.counters if k not in self.refuted][: self.total("refute")]
        )
        self.addressed |= {effect["proof"] for effect, _ in self.doing("prove")} & set(concerns)
        self.addressed |= set([c for c in concerns if c not in self.addressed][: self.total("address")])
        self.corroborated |= bool(self.doing("corroborate")) and len(self.ids) > 1
        asked = [effect["amount"] for effect, _ in self.doing("raises")] or [1]
        for counter in self.puzzle["counters"]:
            exposed = [card for card in self.cards if not self.doing("shield", card["id"])]
            hit = [card["id"] for card in exposed if set(card["proves"]) & set(counter["targets"])]
            if hit and counter["id"] not in self.refuted and 0 not in asked and len(self.raised) < max(asked):
                self.raised.append(counter["id"])
                self.takers = dict.fromkeys(hit, counter["id"]) | self.takers

    def scrutiny(self, excused):
        rules, calm = self.client.rules, {name for name in self.ids if self.doing("calm", name)}
        pairs = [pair for pair, grade in self.grades.items() if grade == twin.MINOR]
        total = self.game.scrutiny + rules["minor_scrutiny"] * sum(not {*p} & (excused | calm) for p in pairs)
        total += rules["sketchy_scrutiny"] * sum(
            c["trust"] == "SKETCHY" and c["id"] not in calm for c in self.cards
        )
        changes = [0, 0]
        for effect, times in self.doing("scrutiny"):
            counts = [*chain(*effect["when"]), *filter(None, [effect["per"]])]
            is_late = effect["timing"] == "now" and any(it["of"] in ("raised", "contested") for it in counts)
            changes[is_late] += effect["amount"] * times
        total = max(total + changes[0], 0)
        return total if total >= rules["scrutiny_cap"] else max(total + changes[1], 0)

    def played(self):
        """None if it is refused."""
        if twin.MAJOR in self.grades.values():
            return None
        game, rules = self.game, self.client.rules
        self.early()
        if len(self.ids) > max(self.puzzle["cards_per_turn"] + self.total("cards"), 1):
            return None
        self.gather(False)
        excused = game.excused | {name for name in self.ids if self.doing("excuse", name)}
        turns, scrutiny = (*game.turns, self.ids), self.scrutiny(excused)
        if scrutiny >= rules["scrutiny_cap"]:
            return game._replace(turns=turns, scrutiny=scrutiny)
        taken, dealt = [it for it in game.taken if it[0] not in self.refuted], 0
        for name in self.ids:
            stated = [effect["amount"] for effect, _ in self.doing("set", name)]
            power = max(stated or [self.client.cards[name]["power"]]) + self.total("add", name)
            blow = power = min(self.scaled(power, "scale", name), 9999)
            if name in self.takers:
                blow = twin.round_up(power, rules["contested_percent"])
                taken.append((self.takers[name], power - blow))
            dealt += blow
        percent = min(self.scaled(rules["corroboration_percent"] + self.total("bonus"), "bonus_scale"), 1000)
        dealt += twin.round_up(dealt, percent) * self.corroborated + self.total("damage")
        damage = game.damage + dealt + sum(power for name, power in game.taken if name in self.refuted)
        lasting = (
            game.extra_turns + self.total("turns"),
            excused,
            tuple(self.waiting),
            game.raises + len(self.raised),
        )
        return Game(turns, damage, scrutiny, self.refuted, self.addressed, tuple(taken), *lasting)
