"""Two people with two tabs each do things at random, beside a plain model of their histories."""

import base64
import random
import shutil
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qs

import pytest

import workbench as wb
from workbench.design.bundles import write_bundle
from workbench.design.designs import load_design
from workbench.engine.paths import FIRST_RELEASE_CONTENT
from workbench.ui.web.game_page import GamePage

PATHS = (
    "testimony.difficulties.normal.resistance",
    "testimony.difficulties.hard.resistance",
    "riddles.levels.L1.seconds",
    "riddles.levels.L2.seconds",
)
SETS = ("Best", "Spare")
DAYS = ("day 1", "day 2", "day 3")
PAGES = ("riddles", "casefiles")
STEPS = 60


def values_of(design):
    """The settings, whether each set is there, and each day's puzzle with its lock and note."""
    days = [(each.kept.uid, each.locked, each.note) for each in design.collection("Week").entries]
    return (
        {path: design.value(path) for path in PATHS}
        | {name: name in design.collections for name in SETS}
        | dict(zip(DAYS, days, strict=True))
    )


def merge(base, mine, theirs):
    """Mine wins every question. Gives the values, and whether a question is needed. No base asks of all."""
    found, asks = {}, False
    for key in (*PATHS, *SETS):
        old = base[key] if base else False
        found[key] = theirs[key] if mine[key] == old else mine[key]
        asks |= key in PATHS and len({old, mine[key], theirs[key]}) == 3
    sides = [side for side in (base, mine, theirs) if side]
    for day in DAYS:
        linked = {day}
        for _ in DAYS:
            uids = {side[each][0] for side in sides for each in linked}
            linked |= {each for side in sides for each in DAYS if side[each][0] in uids}
        old, my, their = ([side and side[each] for each in sorted(linked)] for side in (base, mine, theirs))
        if base and len(uids) == 1:
            parts = list(zip(base[day], mine[day], theirs[day], strict=True))
            found[day] = tuple(other if own == was else own for was, own, other in parts)
            asks |= any(len({*part}) == 3 for part in parts)
        else:
            found[day] = theirs[day] if my == old else mine[day]
            asks |= my != old != their != my
    return found, asks


@dataclass
class Model:
    values: dict
    base: dict | None
    edits: list = field(default_factory=list)

    def edit(self, changes, is_opened=False):
        if (after := self.values | changes) != self.values:
            self.edits.append((self.values, after, self.base if is_opened else None))
            self.values, self.base = after, None if is_opened else self.base

    def undo(self):
        if self.edits:
            before, after, base = self.edits.pop()
            self.values, self.base = merge(after, self.values, before)[0], self.base or base

    def save(self, folder):
        self.values, asks = merge(self.base, self.values, folder)
        self.base = self.values
        return asks


class Tab:
    def __init__(self, studio, person, model):
        self.studio, self.person, self.behind = studio, person, []
        self.open(PAGES[0], "", model)

    def open(self, game, query, model):
        self.page = GamePage(self.studio.site, game, self.person, parse_qs(query.lstrip("?")))
        self.model = model

    @property
    def here(self):
        return self.page.game.name, self.page.addresses.current(lasting=False).query(), self.model

    def go(self, *place):
        self.behind.append(self.here)
        self.open(*place)


class Studio:
    def __init__(self, make_site, folder, dice):
        self._make_site, self._folder, self._dice = make_site, folder, dice
        self.site = make_site(folder=folder)
        self.saved = values_of(self.site.design())
        self.snapshots = [(self.site.design(), self.saved)]
        self.site.designs.save_snapshot("The start", self.site.design())
        self._hand = self.site.design().collection("Week").entry(1).kept
        self.own = {person: Model(dict(self.saved), dict(self.saved)) for person in ("first", "second")}
        self.tabs = [Tab(self, person, model) for person, model in self.own.items() for _ in range(2)]
        for tab in self.tabs:
            self.edit(tab)

    def edit(self, tab):
        path, value = self._dice.choice(PATHS), self._dice.randint(30, 45)
        tab.page.workspace.edit({path: value})
        tab.model.edit({path: value})

    def keep_or_delete(self, tab):
        name, workspace = self._dice.choice(SETS), tab.page.workspace
        if tab.model.values[name]:
            workspace.replace(workspace.design.without_collection(name))
        else:
            workspace.keep(name, [self._hand])
        tab.model.edit({name: not tab.model.values[name]})

    def change_a_day(self, tab):
        workspace, values = tab.page.workspace, tab.model.values
        week, (one, other) = workspace.design.collection("Week"), self._dice.sample((1, 2, 3), 2)
        day, other_day, text = f"day {one}", f"day {other}", f"Note {self._dice.random()}"
        uid, locked, note = values[day]
        options = [
            (week.locking(one, not locked), {day: (uid, not locked, note)}),
            (week.noting(one, text), {day: (uid, locked, text)}),
        ]
        if not locked:
            kept = replace(self._hand, uid=f"{self._dice.getrandbits(80):020x}")
            options += [(week.putting(one, kept), {day: (kept.uid, False, note)})]
        if not (locked or values[other_day][1]):
            options += [(week.swapping(one, other), {day: values[other_day], other_day: values[day]})]
        after, changes = self._dice.choice(options)
        # Whether a day was placed by hand is no part of the model.
        entries = tuple(replace(entry, placed=False) for entry in after.entries)
        workspace.change_collection(week, replace(after, entries=entries))
        tab.model.edit(changes)

    def take_a_snapshot(self, tab):
        tab.page.drawers["design"].surface.act("snapshot", name=f"Number {len(self.snapshots)}")
        self.snapshots.append((tab.page.workspace.design, tab.model.values))

    def open_a_snapshot(self, tab):
        design, values = self._dice.choice(self.snapshots)
        tab.page.drawers["design"].surface.act("restore", design.digest)
        tab.model.edit(values, is_opened=True)

    def upload(self, tab):
        design, values = self._dice.choice(self.snapshots)
        data = base64.b64encode(write_bundle(design)).decode()
        tab.page.drawers["design"].surface.act("upload", name="design.json", base64=data)
        tab.model.edit(values, is_opened=True)

    def undo(self, tab):
        tab.page.masthead.surface.act("undo")
        tab.model.undo()

    def top_bar(self, tab):
        tab.go(self._dice.choice(PAGES), tab.page.visit.address(own=True).query(), tab.model)

    def type_the_address(self, tab):
        tab.go(self._dice.choice(PAGES), "", self.own[tab.person])

    def back(self, tab):
        if tab.behind:
            tab.open(*tab.behind.pop())

    def reload(self, tab):
        tab.open(*tab.here)

    def open_a_link(self, tab):
        sender = self._dice.choice(self.tabs)
        copy = Model(sender.model.values, sender.model.base)
        tab.go(sender.page.game.name, sender.page.addresses.current().query(), copy)

    def save(self, tab):
        drawer = tab.page.drawers["design"]
        drawer.surface.act("save")
        assert bool(drawer.choices) == tab.model.save(self.saved)
        if drawer.choices:
            drawer.surface.act("choose", "mine")
        self.saved = tab.model.values
        assert values_of(load_design(self._folder)) == self.saved

    def restart(self, _):
        places = [tab.here for tab in self.tabs]
        self.site = self._make_site(folder=self._folder)
        for tab, place in zip(self.tabs, places, strict=True):
            tab.open(*place)


DEEDS = {"edit": 8, "undo": 3, "top_bar": 2, "type_the_address": 1, "back": 3, "reload": 2}
DEEDS |= {"open_a_link": 2, "save": 5, "restart": 1}
DEEDS |= {"keep_or_delete": 3, "change_a_day": 8, "take_a_snapshot": 1, "open_a_snapshot": 2, "upload": 1}


@pytest.mark.parametrize("seed", range(4))
def test_every_tab_always_shows_what_the_model_holds(make_site, tmp_path, seed):
    dice = random.Random(seed)
    folder = shutil.copytree(FIRST_RELEASE_CONTENT, tmp_path / "design")
    design = wb.load(folder)
    design.calendar("testimony", "Week", days=len(DAYS), seed="week")
    design.save()
    studio = Studio(make_site, folder, dice)
    done = []
    for deed in dice.choices(list(DEEDS), DEEDS.values(), k=STEPS):
        place = dice.randrange(len(studio.tabs))
        done.append((deed, place))
        getattr(studio, deed)(studio.tabs[place])
        for tab in studio.tabs:
            assert values_of(tab.page.workspace.design) == tab.model.values, done
