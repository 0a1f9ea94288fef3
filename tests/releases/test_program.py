"""A program written against the first release. It uses every public name, argument, flag and route."""

import inspect
import json
import re
import shlex
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

import workbench as wb
from tests.browser.harness import Server
from tests.releases.test_playthroughs import GAMES, RELEASES
from workbench.engine.paths import SECOND_RELEASE_CONTENT

NORMAL = "testimony.difficulties.normal"
RESISTANCE = f"{NORMAL}.resistance"
NAMES = [json.loads((golden / "names.json").read_text()) for golden, _ in RELEASES.values()]

DESIGN = f"--design d --set {RESISTANCE}=34"
SAMPLE = f"--seed 7 --count 20 --workers 1 {DESIGN}"
STUDY = f"{SAMPLE} --option difficulty=easy --json"
# Each command, with the keys of the first JSON object that it prints.
COMMANDS = {
    f"init e {DESIGN} --json": "folder files",
    f"export bank bank.txt --format csv {DESIGN}": "",
    f"import bank new.csv --append --dry-run {DESIGN} --json": "saved rows findings",
    f"settings testimony {DESIGN} --json": "path value label description allowed",
    f"check testimony {SAMPLE} --json": "version passed checks",
    f"report riddles {SAMPLE} --output report.html": "",
    f"report riddles {SAMPLE} -o report.html": "",
    f"print casefiles --seed 7 --number 2 --option difficulty=hard {DESIGN} --output case.html": "",
    "print testimony -o hand.html": "",
    f"simulate testimony {STUDY}": "number difficulty random_win margin",
    f"compare testimony --baseline e --metric margin {STUDY}": "version summary",
    f"sweep testimony --vary sketchy_percent=10..20 --steps 2 --metric margin {STUDY}": "version summary",
    f"rank testimony --vary sketchy_percent --metric margin {STUDY}": "version summary",
    f"tune testimony --target margin>1 --vary sketchy_percent --trials 10 --waive variety {STUDY}": "version",
    f"riddles judge '2 tomato' --plate tomato,tomato --level 1 {DESIGN} --json": "type correct reason",
    f"riddles lint bad.csv --strict {DESIGN} --json": "id severity rule message line",
    f"riddles list new.csv {DESIGN} --json": "id text type level",
    f"riddles draw --level 2 --seed 7 --count 2 {DESIGN} --json": "id text type level",
    f"riddles propose --type COUNT --level 2 --seed 7 --count 1 {DESIGN} --json": "id text type level",
    f"riddles play --moves 'take egg @2' --seed 7 --number 2 --option level=2 {DESIGN} --json": "hand plate",
    "casefiles generate --difficulty hard --shape classic --liar omission --coverage full "
    f"--twist device_gap --theme pet_week {SAMPLE} --json": "shape briefing solution world",
    f"casefiles play case.json --moves hint {DESIGN} --json": "status actions_left answers_left evidence",
    f"testimony deal --difficulty easy --type trap {SAMPLE} --json": "difficulty type cards",
    "testimony deal --hand first_night --json": "id cards",
    f"testimony week --seed 7 --difficulty easy {DESIGN} --json": "day type cards",
    f"testimony solve hand.json {DESIGN} --json": "winning_lines random_win_probability best checks types",
    f"testimony play hand.json --moves palm {DESIGN} --json": "status damage scrutiny turns_used blocked",
}
MAY_FAIL = ("check", "tune", "riddles lint")


@pytest.fixture
def folder(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("init", "d").status == 0
    (tmp_path / "new.csv").write_text("id,text,level\nnew,3 egg,1\n")
    (tmp_path / "bad.csv").write_text("id,text,level\nbad,3 eg,1\n")
    (tmp_path / "case.json").write_text(cli("casefiles", "generate", "--json").out)
    (tmp_path / "hand.json").write_text(cli("testimony", "deal", "--hand", "first_night", "--json").out)
    return tmp_path


def test_every_command_and_flag(cli, folder, scheduler):
    assert cli("--version").out[0].isdigit()
    on_dask = {
        f"{command} --scheduler {scheduler}".replace("--workers 1 ", ""): keys
        for command, keys in COMMANDS.items()
        if command.startswith(("check", "report riddles", "simulate", "compare", "sweep", "rank", "tune"))
    }
    for command, keys in {**COMMANDS, **on_dask}.items():
        done = cli(*shlex.split(command))
        assert done.status in ((0, 1) if command.startswith(MAY_FAIL) else (0,)), (command, done.err)
        assert set(keys.split()) <= set(done.lines[0]) if keys else "Wrote" in done.out, command


def test_the_notebooks_command(cli, tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", started.append)
    for browser in ("--browser", "--no-browser"):
        assert cli("notebooks", tmp_path / "books", "--port", 8899, browser).status == 0
    assert [("--no-browser" in command, "--port=8899" in command) for command in started] == [
        (False, True),
        (True, True),
    ]
    assert list((tmp_path / "books").glob("*.ipynb"))


def test_every_route_and_serving_flag(folder):
    options = ["--address", "127.0.0.1", "--open", "--origin", "localhost", "--workers", 1]
    options += ["--prefix", "/studio", "--password", "some words", *DESIGN.split()]
    with Server(folder / "served", *options, until="") as server:
        for route in ("", *GAMES, "playtests"):
            with urlopen(f"{server.url}/{route}") as page:
                assert "/studio/login" in page.url
        with urlopen(f"{server.url}/alive") as page:
            assert page.status == 204
        with urlopen(f"{server.url}/play?id=none") as page:
            assert "login" not in page.url
        with pytest.raises(HTTPError, match="401"):
            urlopen(f"{server.url}/login", b"password=wrong")


def test_editing_and_saving(tmp_path):
    design = wb.load(path=None)
    assert isinstance(design, wb.LiveDesign)
    before, baseline = design[RESISTANCE], design.copy()
    design[RESISTANCE] = before + 1
    design.update(changes={RESISTANCE: before + 2})
    design.undo()
    assert list(design.changes()["path"]) == [RESISTANCE]
    assert design.settings(game="testimony").loc[RESISTANCE, "value"] == before + 1
    design.save(path=tmp_path / "design.json")
    design.save(tmp_path / "folder")
    design[RESISTANCE] = before + 3
    design.save()
    design[RESISTANCE] = before + 4
    design.reset()
    values = [each[RESISTANCE] for each in (baseline, wb.load(tmp_path / "design.json"), design)]
    assert [*values, wb.load(tmp_path / "folder")[RESISTANCE]] == [before, before + 1, before + 3, before + 3]
    with pytest.raises(wb.InputError):
        design[RESISTANCE] = -1
    design[RESISTANCE] = 999
    with pytest.raises(wb.ImpossibleSettings) as refusal:
        design.generate("testimony")
    assert isinstance(refusal.value, wb.WorkbenchError)


def test_a_whole_group_of_the_first_releases_settings_can_be_assigned():
    design = wb.load()
    design[NORMAL] = {
        **{"resistance": 35, "turns": 6, "cards_per_turn": 3, "shortest_win": 1, "random_win_percent": 100},
        **{"concerns": 3, "counters": 2, "margin": 13, "sketchy_percent": 20, "trap_percent": 20},
        **{"brute_force": True, "types": {"trap": 1}},
    }
    assert design.generate("testimony").data["type"] == "trap"


@pytest.mark.parametrize("game", GAMES)
def test_puzzles_figures_and_pages(game, tmp_path):
    design, options = wb.load(), {"level": 2} if game == "riddles" else {"difficulty": "easy"}
    bot = {"riddles": "perfect", "casefiles": "solver", "testimony": "optimal"}[game]
    puzzle = design.generate(game=game, seed=7, number=2, **options)
    assert isinstance(puzzle, wb.Puzzle)
    assert json.loads(json.dumps(puzzle.data))["version"] == 1
    outcome = puzzle.outcome(moves="", bot=bot)
    assert (outcome.status, bool(outcome.summary), bool(outcome.figures)) == ("won", True, True)
    puzzle.print_to(path=tmp_path / "sheet.html")
    rows = design.simulate(game=game, count=3, seed=7, workers=1, scheduler=None, **options)
    estimate = wb.estimate(values=rows[next(iter(design.metrics(game=game)))])
    assert estimate.low <= estimate.value <= estimate.high
    assert f"n={estimate.n}" in estimate.text(percent=False)
    assert {"title", "verdict", "detail", "figure"} <= set(design.check(game=game, count=3, seed=7))
    assert all(isinstance(line, str) for line in design.findings(game=game, count=3, seed=7, **options))
    chart = next(iter(design.charts(game=game)))
    assert design.plot(game=game, chart=chart, count=3, seed=7, **options).opts
    design.report(tmp_path / "report.html", game, count=3, seed=7)
    assert all("<html" in (tmp_path / name).read_text() for name in ("sheet.html", "report.html"))
    assert design.play(game=game, seed=7, number=2, **options).servable
    assert design.tune(game=game, count=3, seed=7, **options).servable


@pytest.mark.parametrize("game", GAMES)
def test_the_names_that_a_program_may_hold(game):
    design = wb.load()
    names = {kind: " ".join(release[game][kind] for release in NAMES) for kind in NAMES[0][game]}
    assert set(names["metrics"].split()) <= set(design.metrics(game))
    assert set(names["charts"].split()) <= set(design.charts(game))
    # A shortcut is a check only in a design that sets it a limit.
    assert set(names["checks"].split()) <= set(wb.load(SECOND_RELEASE_CONTENT).check(game, count=3).index)
    assert set(names["columns"].split()) <= set(design.simulate(game, count=1))
    for path in set(names["settings"].split()):
        design[f"{game}.{path}"] = design[f"{game}.{path}"]
    for bot in set(names["bots"].split()):
        assert design.generate(game).outcome(bot=bot).status != "playing"


def test_the_second_releases_python_names_and_arguments(tmp_path):
    design = wb.load()
    puzzle = design.generate("testimony")
    owners = {"wb": wb, "design": design, "puzzle": puzzle, "collection": design.keep("Kept", puzzle)}
    owners["playtest"] = design.playtest("testimony", "Trial", puzzles=1, data=tmp_path)
    for owner, members in NAMES[1]["python"].items():
        for name, arguments in members.items():
            member = getattr(owners[owner], name)
            if arguments:
                assert set(arguments.split()) <= set(inspect.signature(member).parameters), (owner, name)


def test_the_second_releases_commands_and_flags(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    for command, flags in NAMES[1]["commands"].items():
        offered = re.findall(r"-[\w-]+", cli(*command.split(), "--help").out)
        assert {"--help", *flags.split()} <= set(offered), command


def test_every_study():
    design, game = wb.load(), "testimony"
    how = {"seed": 7, "count": 20, "workers": 1, "scheduler": None, "difficulty": "easy"}
    results = [
        design.compare(game=game, baseline=design.copy(), metrics="margin", **how),
        design.sweep(game=game, settings="sketchy_percent=10..20", metric="margin", steps=2, **how),
        design.rank(game=game, metric="margin", settings="sketchy_percent", **how),
        design.variety(game=game, across="margin", up="random_win", **how),
        design.autotune(
            game=game, targets="margin>1", settings="sketchy_percent", trials=10, waived=["variety"], **how
        ),
    ]
    for result in results:
        assert result.summary and len(result.frame()) and result.to_data()["version"] == 1
        assert wb.plot(result=result).opts
    assert results[-1].reached
    design.update(results[-1].edits)
