from pathlib import Path

import pytest

PLANTED = Path(__file__).parents[2] / "fixtures/planted_holes.py"


@pytest.fixture
def planted(tmp_path):
    """Makes a design folder whose game `it` is one of the planted ones, with `more` in its class."""
    (tmp_path / "games").mkdir()

    def with_game(name, more=""):
        source = f"{PLANTED.read_text()}\n\nclass It({name}):\n    pass\n{more}"
        (tmp_path / "games/it.py").write_text(source)
        return tmp_path

    return with_game
