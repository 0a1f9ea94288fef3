"""A deck in a table, and difficulties. Every card is face up, so the odds of each deal are exact."""

from functools import cache
from typing import Literal, NamedTuple

import workbench as wb

TUNNELS = ("west", "north", "east")

Kind = Literal["monster", "sword", "potion"]


class Card(NamedTuple):
    """A row of the deck."""

    name: str
    kind: Kind
    power: int
    copies: int = 1


class Find(NamedTuple):
    """A card as it lies in a tunnel."""

    name: str
    kind: Kind
    power: int


class Cave(NamedTuple):
    health: int
    sword: int
    west: tuple[Find, ...]
    north: tuple[Find, ...]
    east: tuple[Find, ...]


DECK = (
    Card("Rat", "monster", 2, copies=2),
    Card("Goblin", "monster", 4, copies=3),
    Card("Wolf", "monster", 5, copies=2),
    Card("Ogre", "monster", 7, copies=2),
    Card("Troll", "monster", 8, copies=2),
    Card("Dragon", "monster", 10),
    Card("Dagger", "sword", 4, copies=2),
    Card("Sabre", "sword", 6, copies=2),
    Card("Claymore", "sword", 9, copies=2),
    Card("Herbs", "potion", 3, copies=2),
    Card("Elixir", "potion", 6),
)


class Delve(wb.Game):
    """Clear three tunnels alive, taking the first card of one at a time. A monster wounds you by its power
    less your sword's, and blunts the sword. A new sword replaces the old, and a potion heals.
    Every cave can be cleared.
    """

    noun = "cave"

    deck: tuple[Card, ...] = wb.table(DECK, "The cards from which the tunnels are dealt")
    depth: int = wb.setting(4, 1, 6, "The cards in each tunnel")
    mercy: int = wb.setting(1, 0, 10, "Health beyond what the best route needs")
    blunting: int = wb.setting(2, 0, 10, "The power that a sword loses in each fight")

    difficulties = {
        "easy": {"depth": 3, "mercy": 2},
        "normal": {},
        "hard": {"depth": 5, "mercy": 0},
    }

    def deal(self, rng):
        cards = [Find(card.name, card.kind, card.power) for card in self.deck for _ in range(card.copies)]
        needed = len(TUNNELS) * self.depth
        if len(cards) < needed:
            raise wb.ImpossibleSettings(f"The tunnels need {needed} cards, and the deck has {len(cards)}.")
        dealt = rng.sample(cards, needed)
        tunnels = [tuple(dealt[place :: len(TUNNELS)]) for place in range(len(TUNNELS))]
        return Cave(self.least_health(tunnels) + self.mercy, 0, *tunnels)

    def legal(self, state):
        return [name for name in TUNNELS if getattr(state, name)]

    def play(self, state, move, rng):
        health, sword, *tunnels = state
        place = TUNNELS.index(move)
        wound, sword = self.meet(tunnels[place][0], sword)
        tunnels[place] = tunnels[place][1:]
        return Cave(max(health - wound, 0), sword, *tunnels)

    def result(self, state):
        if state.health == 0:
            return wb.lost(summary="You fell in the dark.")
        if state.west or state.north or state.east:
            return None
        return wb.won(score=state.health, summary="You cleared the cave.")

    def progress(self, state):
        return state.health + state.sword

    def meet(self, card, sword):
        """The health that the card costs, and the sword's power after it."""
        if card.kind == "monster":
            return max(card.power - sword, 0), max(sword - self.blunting, 0)
        if card.kind == "sword":
            return 0, card.power
        return -card.power, sword

    def least_health(self, tunnels):
        """What the best route needs. Starting from this keeps every deal fair."""

        @cache
        def need(taken, sword):
            routes = []
            for place, tunnel in enumerate(tunnels):
                if taken[place] < len(tunnel):
                    wound, after = self.meet(tunnel[taken[place]], sword)
                    further = (*taken[:place], taken[place] + 1, *taken[place + 1 :])
                    routes.append(max(wound + need(further, after), 1))
            return min(routes, default=1)

        return need((0,) * len(tunnels), 0)
