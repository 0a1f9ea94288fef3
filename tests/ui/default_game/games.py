"""Small games of different shapes. Each is a file's text, so that a server can load it too."""

import workbench as wb
from workbench.engine.registry import game_named, load_games

HEAD = "from enum import Enum\nfrom typing import NamedTuple\nimport workbench as wb\n"

CLIMB = '''
class Hill(NamedTuple):
    height: int = 0
    turn: int = 1

class Climb(wb.Game):
    """Step up one, or leap and perhaps fall."""
    top: int = wb.setting(4, 1, 20, "The height that wins")
    turns: int = wb.setting(3, 1, 20, "The turns allowed")
    def deal(self, rng): return Hill()
    def legal(self, state): return ["step", "leap"]
    def play(self, state, move, rng):
        return Hill(state.height + 1 if move == "step" else rng.choice([0, state.height + 2]), state.turn + 1)
    def result(self, state):
        if state.height >= self.top: return wb.won(score=state.height)
        return wb.lost() if state.turn > self.turns else None
'''

HUNT = """
class Hidden(NamedTuple):
    secret: int
    missed: tuple[int, ...] = ()

class Hunt(wb.Game):
    places: int = wb.setting(100, 2, 100, "How many places")
    def deal(self, rng): return Hidden(7000 + rng.randint(1, self.places))
    def legal(self, state): return [f"dig {place}" for place in range(1, self.places + 1)]
    def play(self, state, move, rng): return Hidden(state.secret, (*state.missed, int(move[4:])))
    def view(self, state): return {"missed": state.missed}
    def result(self, state):
        if state.secret - 7000 in state.missed: return wb.won()
        return wb.lost() if len(state.missed) == 2 else None
"""


def write(folder, name, source):
    (folder / "games").mkdir(parents=True, exist_ok=True)
    (folder / "games" / f"{name}.py").write_text(HEAD + source)


def loaded(folder, source, **settings) -> wb.Game:
    write(folder, "mine", source)
    load_games(folder)
    kind = game_named("mine")
    return kind(kind.settings_type(**settings))
