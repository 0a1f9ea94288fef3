"""Two designers change one calendar, or one name."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import workbench as wb
from workbench.design import journal


@pytest.fixture
def pair(tmp_path):
    design = wb.load()
    design.calendar("testimony", "Week", days=4, seed="a", start="2027-01-04")
    design.save(tmp_path)
    return wb.load(tmp_path), wb.load(tmp_path)


def days(design):
    return design.collection("Week").frame()[["uid", "locked", "note"]].to_dict("records")


@pytest.mark.parametrize("keep", ["mine", "theirs"])
@pytest.mark.parametrize(
    ("mark", "move"),
    [
        (lambda week: week.lock(2), lambda week: week.replace(2)),
        (lambda week: week.note(2, "Good"), lambda week: week.swap(2, 4)),
        (lambda week: week.swap(1, 2), lambda week: week.swap(2, 4)),
    ],
)
def test_a_merge_that_would_part_a_puzzle_from_its_mark_asks(pair, tmp_path, mark, move, keep):
    mine, theirs = pair
    mark(mine.collection("Week"))
    move(theirs.collection("Week"))
    wanted = days({"mine": mine, "theirs": theirs}[keep])
    theirs.save()
    with pytest.raises(wb.InputError, match="2027-01-05"):
        mine.save()
    mine.save(keep=keep)
    assert days(wb.load(tmp_path)) == wanted


def test_more_days_a_lock_and_a_note_merge_with_no_question(pair):
    mine, theirs = pair
    mine.calendar("testimony", "Week", days=6).lock(2)
    theirs.collection("Week").note(2, "Good")
    theirs.save()
    mine.save()
    assert (len(days(mine)), days(mine)[1]["locked"], days(mine)[1]["note"]) == (6, True, "Good")


@pytest.fixture
def ignoring_case(monkeypatch):
    """As on macOS and Windows, a name finds a file that is spelled in another case."""

    def found(path):
        siblings = []
        with suppress(OSError):
            siblings = list(path.parent.iterdir())
        return next((each for each in siblings if each.name.lower() == path.name.lower()), path)

    def blind(method):
        return lambda path, *more, **named: method(found(Path(path)), *more, **named)

    for name in ("open", "stat", "exists", "unlink"):
        monkeypatch.setattr(Path, name, blind(getattr(Path, name)))
    monkeypatch.setattr(os, "access", blind(os.access))
    monkeypatch.setattr(shutil, "copymode", blind(shutil.copymode))
    replace = Path.replace
    monkeypatch.setattr(Path, "replace", lambda path, target: replace(found(path), found(target)))


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_new_name_that_differs_only_in_case_keeps_the_collection(
    tmp_path, ignoring_case, monkeypatch, is_killed
):
    design = wb.load()
    hand = design.generate("testimony")
    design.keep("best", hand)
    design.save(tmp_path)
    design.collection("best").delete()
    design.keep("Best", hand)
    if is_killed:
        killed_before_the_journal_goes(design, monkeypatch)
    else:
        design.save()
    assert wb.load(tmp_path).collections() == ["Best"]


def killed_before_the_journal_goes(design, monkeypatch):
    unlink = Path.unlink

    def dying(path, **how):
        if path.name == journal.JOURNAL:
            raise KeyboardInterrupt
        unlink(path, **how)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "unlink", dying)
        design.save()


def test_two_designers_names_that_differ_only_in_case_never_share_a_file(pair, tmp_path, ignoring_case):
    for design, name in zip(pair, ("best", "Best"), strict=True):
        design.keep(name, design.generate("testimony"), note=name)
    pair[0].save()
    with pytest.raises(wb.InputError, match="only in letter case"):
        pair[1].save()
    assert wb.load(tmp_path).collection("best").frame()["note"][0] == "best"
