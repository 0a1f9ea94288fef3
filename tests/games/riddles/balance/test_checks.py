import re

import pytest

from tests.games.riddles.kit import SETTINGS, changed, with_bank
from workbench.games.riddles.game import Riddles
from workbench.studies.sampling.samples import survey


def verdicts(design):
    return {
        check.name: check.verdict for check in Riddles(design).checks(survey(Riddles(design), "test", 12, {}))
    }


def test_the_shipped_design_passes_all_that_a_program_can_check():
    assert [name for name, verdict in verdicts(SETTINGS).items() if verdict != "pass"] == [
        "clear_to_newcomers"
    ]


@pytest.mark.parametrize(
    ("design", "failing"),
    [
        (changed(levels__L2__plate_size=5), "bank_lints"),
        (with_bank("1 egg"), "levels_stocked"),
        (changed(standards__syllables_a_second=2), "readability"),
        (with_bank("EXACTLY 1 item", levels__L3__plate_size=1), "judging"),
        (changed(levels__L3__seconds=5), "in_time"),
        (changed(bonus__simple=60), "bonuses"),
        (changed(selection__type_mix__EXCLUDE=0), "no_repeats"),
        (with_bank("Bread, egg, bread"), "sandwiches_apart"),
    ],
)
def test_each_check_can_fail(design, failing):
    assert verdicts(design)[failing] == "fail"


def test_findings_follow_the_design():
    def findings(design):
        return " ".join(Riddles(design).findings(survey(Riddles(design), "test", 30, {})))

    hurried = changed(bonus__head_start=0)
    assert re.search(r"4 cooking riddles.*on appearing", findings(hurried))
    assert "on appearing" not in findings(changed(hurried, bonus__granted="on_appearing"))
    assert "olive oil or olives" in findings(with_bank((2, "1 egg")))
    assert "serves SANDWICH3" in findings(changed(selection__type_mix__SANDWICH3=500))
    assert re.search(r"novice[^.]*boss[^.]* 0\.0%", findings(changed(levels__L1__seconds=4)))


def test_a_steady_novice_finishes_every_shipped_riddle_in_its_own_time():
    assert min(row["novice_margin"] for row in Riddles(SETTINGS).exact_tables()["riddles"]) > 0
