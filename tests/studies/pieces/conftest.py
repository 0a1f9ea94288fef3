from pathlib import Path

import pytest

import workbench as wb

MARKET = Path(__file__).parents[2] / "fixtures/market.py"


@pytest.fixture
def market(tmp_path):
    """Makes a design whose game `it` is the market, with `more` in its class."""
    (tmp_path / "games").mkdir()

    def design(more=""):
        (tmp_path / "games/it.py").write_text(f"{MARKET.read_text()}\n\nclass It(Market):\n    pass\n{more}")
        return wb.load(tmp_path)

    return design
