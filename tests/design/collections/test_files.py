import pytest

import workbench as wb


@pytest.fixture
def folder(tmp_path):
    design = wb.load()
    design.calendar("testimony", "Week", days=4, seed="w")
    design.keep("Best", design.generate("testimony", seed=7), note='"Tight", é\u2028=1')
    design.save(tmp_path)
    return tmp_path


def week_file(folder):
    return folder / "content/collections/Week.jsonl"


def uids(design, name):
    return design.collection(name).frame()["uid"].tolist()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) * 9 // 10], "not one whole JSON object"),
        (lambda data: data[: data.rindex(b'{"end"')], "stops short of its end"),
        (lambda data: data.replace(b"\n", b"\n<<<<<<< ours\n", 1), "line 2: .*merge conflict"),
        (lambda data: b"", "stops short of its end"),
        (lambda data: data.replace(b'"version":2', b'"version":9', 1), "version 9"),
        (lambda data: b'"power":1'.join(data.rsplit(b'"power":', 1)), "line 6: This puzzle has been changed"),
        (
            lambda data: data.replace(b'"contested_percent":', b'"contested_percent":1', 1),
            "line 2: These rules",
        ),
        (lambda data: b"\n".join(data.split(b"\n")[:3] + data.split(b"\n")[4:]), "should hold 4 days"),
        (lambda data: bytes(range(256)), "cannot be opened"),
    ],
)
def test_a_damaged_collection_is_named_and_harms_nothing(folder, damage, message):
    damaged = damage(week_file(folder).read_bytes())
    week_file(folder).write_bytes(damaged)
    design = wb.load(folder)
    with pytest.raises(wb.InputError, match=message):
        design.collection("Week").frame()
    design.collection("Best").lock(1)
    design.save()
    assert wb.load(folder).collection("Best").frame()["locked"].all()
    assert week_file(folder).read_bytes() == damaged


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_collection_that_an_editor_saved_again_is_the_same(folder, encoding):
    before = uids(wb.load(folder), "Week")
    week_file(folder).write_bytes(
        (week_file(folder).read_text() + "\n").replace("\n", "\r\n").encode(encoding)
    )
    assert uids(wb.load(folder), "Week") == before


def test_collections_travel_in_the_designs_file(folder):
    wb.load(folder).save(folder / "one.json")
    for name in ("Week", "Best"):
        assert (
            wb.load(folder / "one.json")
            .collection(name)
            .frame()
            .equals(wb.load(folder).collection(name).frame())
        )
    assert wb.load(folder).collection("Best").frame()["note"][0] == '"Tight", é\u2028=1'


def test_two_designers_changes_to_one_collection_are_merged(folder):
    mine, theirs = wb.load(folder), wb.load(folder)
    mine.collection("Week").replace(1)
    theirs.collection("Week").note(2, "Theirs")
    for design, seed in ((mine, 8), (theirs, 9)):
        design.keep("Best", design.generate("testimony", seed=seed))
    wanted = uids(mine, "Week"), {*uids(mine, "Best"), *uids(theirs, "Best")}
    theirs.save()
    mine.save()
    merged = wb.load(folder)
    assert (uids(merged, "Week"), set(uids(merged, "Best"))) == wanted
    assert merged.collection("Week").frame()["note"][1] == "Theirs"


def test_two_changes_to_one_day_are_asked_about(folder):
    mine, theirs = wb.load(folder), wb.load(folder)
    mine.collection("Week").note(2, "Mine")
    theirs.collection("Week").note(2, "Theirs")
    theirs.save()
    with pytest.raises(wb.InputError, match="day 2"):
        mine.save()
    mine.save(keep="mine")
    assert wb.load(folder).collection("Week").frame()["note"][1] == "Mine"


def test_a_deleted_collection_leaves_the_folder(folder):
    design = wb.load(folder)
    design.collection("Week").delete()
    design.save()
    assert wb.load(folder).collections() == ["Best"]


@pytest.mark.parametrize("name", ["", "../up", "a/b", "NUL", ".hidden", "x" * 61])
def test_a_name_that_cannot_be_a_files_is_refused(name):
    design = wb.load()
    with pytest.raises(wb.InputError, match="name"):
        design.keep(name, design.generate("testimony"))
