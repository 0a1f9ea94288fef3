"""Small games with one hole each, and two with none. Each asks for a sum that no rule of thumb can do."""

from typing import NamedTuple

import workbench as wb

COLOURS = ("red", "blue", "green", "amber")
CALM = ("It is dusty.", "It smells of pine.", "It has a brass lock.", "It is cold to the touch.")


class Chest(NamedTuple):
    name: str
    runes: int
    weight: int
    look: str
    tapped: str = "no"


class Vault(NamedTuple):
    key: int
    chests: tuple[Chest, ...]
    opened: str = ""


class Fair(wb.Game):
    """Open the chest whose runes, divided by 13, leave the key."""

    strength: int = wb.setting(70, 0, 100, "The share of deals that have the tell")

    def deal(self, rng):
        rests = rng.sample(range(13), 4)
        chests = [
            Chest(name, 13 * rng.randint(8, 70) + rest, rng.randint(20, 60), rng.choice(CALM))
            for name, rest in zip(rng.sample(COLOURS, 4), rests, strict=True)
        ]
        right, *others = chests
        has_tell = rng.randint(1, 100) <= self.strength
        return Vault(rests[0], tuple(self.laid_out(right, others, has_tell, rng)))

    def laid_out(self, right, others, has_tell, rng):
        return rng.sample([right, *others], 4)

    def legal(self, state):
        return [f"open {chest.name}" for chest in state.chests]

    def play(self, state, move, rng):
        return state._replace(opened=move.split()[1])

    def result(self, state):
        if not state.opened:
            return None
        opened = next(chest for chest in state.chests if chest.name == state.opened)
        return wb.won() if opened.runes % 13 == state.key else wb.lost()


class Heavy(Fair):
    def laid_out(self, right, others, has_tell, rng):
        weights = sorted((chest.weight for chest in (right, *others)), reverse=True)
        chests = zip((right, *others), weights if has_tell else rng.sample(weights, 4), strict=True)
        return rng.sample([chest._replace(weight=weight) for chest, weight in chests], 4)


class Third(Fair):
    def laid_out(self, right, others, has_tell, rng):
        return [*others[:2], right, others[2]] if has_tell else rng.sample([right, *others], 4)


class Wordy(Fair):
    def laid_out(self, right, others, has_tell, rng):
        chests = [right, *others]
        told = 0 if has_tell else rng.randint(0, 3)
        chests[told] = chests[told]._replace(look=chests[told].look.replace("It ", "Somehow it "))
        return rng.sample(chests, 4)


class Tapping(Fair):
    """Tapping is free, and was meant only as flavour."""

    def legal(self, state):
        return [*super().legal(state), *(f"tap {chest.name}" for chest in state.chests)]

    def play(self, state, move, rng):
        verb, name = move.split()
        if verb == "open":
            return super().play(state, move, rng)
        sound = {True: "rings", False: "thuds"}
        chests = (
            chest._replace(tapped=sound[chest.runes % 13 == state.key]) if chest.name == name else chest
            for chest in state.chests
        )
        return state._replace(chests=tuple(chests))


class Race(NamedTuple):
    lanes: tuple[int, ...]
    ahead: int = 0
    turn: int = 0


class Opening(wb.Game):
    """Get 3 ahead in four moves. Each gains if the lane's number is a multiple of that move's own."""

    def deal(self, rng):
        return Race(tuple(rng.randint(100, 999) for _ in range(4)))

    def legal(self, state):
        return ["glide", "duck", "charge", "weave"]

    def play(self, state, move, rng):
        gain = state.lanes[state.turn] % {"glide": 3, "duck": 5, "charge": 7, "weave": 4}[move] == 0
        bonus = 3 * (move == "charge" and state.turn == 0) - (move == "charge" and state.turn > 0)
        return Race(state.lanes, state.ahead + gain + bonus, state.turn + 1)

    def result(self, state):
        return None if state.turn < 4 else wb.won() if state.ahead >= 3 else wb.lost()
