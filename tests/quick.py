"""Chooses the tests of a quick run, which stays the same length however many there are.

Every file gets an equal share of the time, and spends it on its quickest tests. Times come from
seconds.json, which a run with --note-seconds renews. A test that is not there counts as the mean of its file,
or else of its folder.
"""

import json
from collections import defaultdict
from pathlib import Path
from statistics import mean

NOTES = Path(__file__).with_name("seconds.json")
# In all, on one core. Starting up and filling caches come on top.
QUICK_SECONDS = 90
SETUP = "(longest setup)"


def chosen(tests, notes, seconds=QUICK_SECONDS):
    """`tests` are pytest's ids, and `notes` gives the seconds of each function of each file."""
    by_file = defaultdict(list)
    for test in tests:
        by_file[_place(test)[0]].append(test)
    queue = []
    for file, own in by_file.items():
        noted, usual = notes.get(file, {}), _usual_seconds(file, notes)
        costs = sorted((noted.get(_place(test)[1], usual), test) for test in own)
        spent, setup = 0, noted.get(SETUP, 0)
        for cost, test in costs:
            spent += cost + setup
            queue.append((spent, cost + setup, test))
            setup = 0
    taken = set()
    for _, cost, test in sorted(queue):
        if (seconds := seconds - cost) < 0:
            break
        taken.add(test)
    return taken


def _place(test):
    file, _, name = test.partition("::")
    return file, name.partition("[")[0]


def _usual_seconds(file, notes):
    for place in (Path(file), *Path(file).parents):
        near = [noted for other, noted in notes.items() if Path(other).is_relative_to(place)]
        if near:
            return mean(seconds for noted in near for name, seconds in noted.items() if name != SETUP)
    return 0


def read_notes():
    return json.loads(NOTES.read_text(encoding="utf-8"))


class Quick:
    def pytest_collection_modifyitems(self, config, items):
        taken = chosen([item.nodeid for item in items], read_notes())
        taken |= {item.nodeid for item in items if item.get_closest_marker("quick")}
        config.hook.pytest_deselected(items=[item for item in items if item.nodeid not in taken])
        items[:] = [item for item in items if item.nodeid in taken]


class NoteSeconds:
    """Replaces the notes of the files that ran."""

    def __init__(self):
        self._seconds, self._setups = defaultdict(float), defaultdict(float)

    def pytest_runtest_logreport(self, report):
        self._seconds[report.nodeid] += report.duration
        if report.when == "setup":
            file = _place(report.nodeid)[0]
            self._setups[file] = max(self._setups[file], report.duration)

    def pytest_sessionfinish(self, session):
        cases = defaultdict(list)
        for test, seconds in self._seconds.items():
            cases[_place(test)].append(seconds)
        notes = read_notes() | {file: {SETUP: round(seconds, 2)} for file, seconds in self._setups.items()}
        for (file, name), seconds in cases.items():
            notes[file][name] = max(round(mean(seconds), 2), 0.01)
        notes = {file: noted for file, noted in notes.items() if (session.config.rootpath / file).exists()}
        NOTES.write_text(json.dumps(notes, indent=1, sort_keys=True) + "\n", encoding="utf-8")
