import hashlib
import json

import pytest
from jsonschema import Draft202012Validator

import workbench as wb
from workbench.engine.editing.sheets import Record
from workbench.engine.paths import SHIPPING
from workbench.engine.registry import game_named, game_names
from workbench.studies.calendars.shipping import _RELEASED_READMES

EDITS = {
    "testimony": lambda design: {
        "testimony.rules.contested_percent": 10,
        "testimony.deck": [
            {**card, "max_power": card["max_power"] + 1} for card in design["testimony.deck"][1:]
        ],
    },
    "casefiles": lambda design: {
        "casefiles.rules.actions": 2,
        "casefiles.households": design["casefiles.households"][:1],
    },
    "riddles": lambda design: {"riddles.bank": design["riddles.bank"][::2], "riddles.pace.walk_seconds": 9},
}

EDGES = {
    "testimony": {("loss by turns", "lost"), ("loss by scrutiny", "lost")},
    "casefiles": {
        *((f"accusation with {change}", "lost") for change in ("another who", "another when", "no who")),
        ("accusation with another planted", "won"),
    },
    "riddles": {("loss by plates", "lost"), ("deadlines", "playing")},
}


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.json*")}


@pytest.fixture(scope="module", params=game_names())
def release(request, tmp_path_factory):
    folder, design = tmp_path_factory.mktemp(request.param), wb.load()
    if request.param == "testimony":  # Only one type of hand can be lost by scrutiny, and a week may lack it.
        design["testimony.difficulties.expert.types"] = {"scrutiny": 1}
    design.calendar(request.param, "Week", days=7, seed="w", start="2027-01-04").ship(folder / "out")
    design.save(folder / "design")
    return request.param, folder


def test_every_shipped_file_meets_its_schema_whose_keys_are_all_described(release):
    game, files = release[0], files_in(release[1] / "out")
    manifest = json.loads(files["manifest.json"])
    assert (manifest["version"], manifest["game"], manifest["puzzles"][6]["date"]) == (1, game, "2027-01-10")
    documents = {
        "manifest": [manifest],
        "puzzle": [json.loads(files[each["file"]]) for each in manifest["puzzles"]],
        "vector": [json.loads(line) for line in files["vectors.jsonl"].splitlines()],
    }
    for name, listed in documents.items():
        schema = json.loads(files[f"{name}.schema.json"])
        Draft202012Validator.check_schema(schema)
        validator = Draft202012Validator(schema)
        for document in listed:
            validator.validate(document)
        assert not validator.is_valid({**listed[0], "stray": 1})
        records = [schema, *schema["$defs"].values()]
        assert all(key["description"] for record in records for key in record["properties"].values())


def test_the_vectors_hold_wins_losses_and_refused_moves(release):
    vectors = [json.loads(line) for line in (release[1] / "out/vectors.jsonl").read_text().splitlines()]
    assert all(len(each["moves"]) == len(each["states"]) for each in vectors)
    endings = [(each["name"], each["states"][-1]["status"]) for each in vectors]
    assert endings.count(("solution", "won")) == 7
    assert set(endings) >= EDGES[release[0]]
    assert any(
        state["refused"] and state["status"] == "playing" for each in vectors for state in each["states"]
    )


def test_the_command_line_plays_a_shipped_file(release, cli):
    game, out = release[0], release[1] / "out"
    solution = json.loads((out / "vectors.jsonl").read_text().splitlines()[0])
    moves = ";".join(solution["moves"][:-1])
    done = cli(game, "play", out / f"puzzles/{solution['uid']}.json", "--moves", moves, "--json")
    assert done.status == 0, done.err
    assert '"won"' in done.out


def test_after_any_edit_a_kept_puzzle_plays_and_ships_the_same(release, tmp_path):
    game, folder = release
    design = wb.load(folder / "design")
    before = [(puzzle.data, puzzle.solution) for puzzle in design.collection("Week")]
    design.update(EDITS[game](design))
    design.save(tmp_path / "edited.json")
    week = wb.load(tmp_path / "edited.json").collection("Week")
    week.ship(tmp_path / "out")
    assert files_in(tmp_path / "out") == files_in(folder / "out")
    for puzzle, (data, solution) in zip(week, before, strict=True):
        assert (puzzle.data, puzzle.outcome(";".join(solution)).status) == (data, "won")
    assert "would fail a check" in week.problems[-1]


def test_a_pack_has_every_puzzle_before_any_solution(release, tmp_path):
    wb.load(release[1] / "design").collection("Week").print_to(tmp_path / "pack.html")
    text = (tmp_path / "pack.html").read_text()
    assert text.index("Day 7") < text.index("Solution · Day 1") < text.index("Solution · Day 7")


def test_a_release_is_never_written_among_other_files(tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    design = wb.load()
    with pytest.raises(wb.InputError, match="holds other files"):
        design.keep("One", design.generate("testimony")).ship(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]


@pytest.mark.parametrize("game", game_names())
def test_the_order_of_a_tables_rows_does_not_change_a_deal(game):
    settings = wb.load()._design[game]
    shuffled = settings
    for sheet in game_named(game).sheets:
        shuffled, _ = sheet.read(shuffled, [Record(1, row) for row in sheet.write(shuffled)[::-1]])
    assert shuffled != settings
    chosen = game_named(game)
    for number in range(1, 6):
        one, other = (
            chosen(each).publisher().freeze(chosen(each).puzzle(chosen(each).deal_for("rows", number)))
            for each in (settings, shuffled)
        )
        assert one == other


@pytest.mark.parametrize("page", sorted({path.name for path in SHIPPING.glob("*.md")} - {"shared.md"}))
def test_a_later_release_will_know_todays_readme_as_its_own(page):
    text = "\n".join((SHIPPING / name).read_text(encoding="utf-8") for name in ("shared.md", page))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] in _RELEASED_READMES
