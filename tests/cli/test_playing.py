import io

import pytest

from tests.ui.default_game.games import CLIMB, HUNT, write

STALL = """
class Ware(NamedTuple):
    name: str
    worth: int

class Stall(wb.Game):
    rent: int = wb.setting(30, 1, 70, "The coins that win")
    def deal(self, rng): return 0
    def legal(self, state): return ["sell Kimono", "wait"]
    def play(self, state, move, rng): return state + (7 if move == "sell Kimono" else 1)
    def result(self, state): return None
    def view(self, state):
        return {"coins_won": state, "max_coins_won": 9, "wares": [Ware("Kimono", 7)], "map": ["#.#", "..."]}
"""


@pytest.fixture
def play(cli, tmp_path, monkeypatch):
    def typing(source, *lines):
        write(tmp_path, "mine", source)
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("mine", "play", "--design", tmp_path).out

    return typing


def test_the_settings_and_the_view_are_told_in_words(play):
    assert "Rent 30\n\nCoins won: 0 of 9\nWares:\n  Kimono (worth 7)\nMap:\n  # . #\n  . . .\n" in play(STALL)


def test_a_cards_sentence_has_a_line_of_its_own(play):
    tale = "Worn once, by a fox, at a wedding."
    assert f"  Kimono\n    Worth: {tale}\n" in play(STALL.replace('"Kimono", 7', f'"Kimono", "{tale}"'))


@pytest.mark.parametrize("typed", ["SELL  kimono", "kimono", "1"])
def test_a_move_is_typed_in_any_case_or_by_its_number(play, typed):
    assert "Coins won: 7 of 9" in play(STALL, typed)


def test_a_number_that_names_a_move_is_not_a_place_in_the_list(play):
    shown = play(HUNT.replace("range(1,", "range(3,"), "5", "help")
    assert "Missed: 5\n" in shown
    assert ("dig 100" in shown, "1)" in shown) == (True, False)


def test_help_lists_the_moves_and_only_a_near_miss_gets_a_guess(play):
    assert play(CLIMB, "Help").count("1) step   2) leap") == 2
    assert 'Did you mean "sell Kimono"' in play(STALL, "sell kimona")
    assert 'Unknown move "sell Saffron". Choose from' in play(STALL, "sell Saffron")


def test_a_game_that_is_not_found_may_need_its_folder(cli):
    done = cli("nightmarket", "play")
    assert (done.status, "--design DIR" in done.err) == (2, True)
    assert 'Did you mean "simulate"' in cli("simulat").err


def test_one_check_is_counted_as_one(cli, tmp_path):
    write(tmp_path, "mine", CLIMB)
    assert "1 check passed" in cli("check", "mine", "--design", tmp_path, "--count", 1, "--workers", 1).out
