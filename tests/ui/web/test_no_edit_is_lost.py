"""Two people with two tabs each do things at random, beside a plain model of their histories."""

import random
import shutil
from dataclasses import dataclass, field
from urllib.parse import parse_qs

import pytest

from workbench.design.designs import load_design
from workbench.design.paths import FIRST_RELEASE_CONTENT
from workbench.ui.web.game_page import GamePage

PATHS = (
    "testimony.difficulties.normal.resistance",
    "testimony.difficulties.hard.resistance",
    "riddles.levels.L1.seconds",
    "riddles.levels.L2.seconds",
)
PAGES = ("riddles", "casefiles")
STEPS = 50


def values_of(design):
    return {path: design.value(path) for path in PATHS}


@dataclass
class Model:
    values: dict
    base: dict
    edits: list = field(default_factory=list)

    def edit(self, path, value):
        if self.values[path] != value:
            self.edits.append((path, self.values[path], value))
            self.values[path] = value

    def undo(self):
        if self.edits:
            path, old, new = self.edits.pop()
            if self.values[path] == new:
                self.values[path] = old

    def save(self, folder):
        folder.update({path: value for path, value in self.values.items() if value != self.base[path]})
        self.values, self.base = dict(folder), dict(folder)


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
        self.own = {person: Model(dict(self.saved), dict(self.saved)) for person in ("first", "second")}
        self.tabs = [Tab(self, person, model) for person, model in self.own.items() for _ in range(2)]
        for tab in self.tabs:
            self.edit(tab)

    def edit(self, tab):
        path, value = self._dice.choice(PATHS), self._dice.randint(30, 45)
        tab.page.workspace.edit({path: value})
        tab.model.edit(path, value)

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
        copy = Model(dict(sender.model.values), dict(sender.model.base))
        tab.go(sender.page.game.name, sender.page.addresses.current().query(), copy)

    def save(self, tab):
        drawer = tab.page.drawers["design"]
        drawer.surface.act("save")
        if drawer.merges.choices:
            drawer.surface.act("choose", "mine")
        tab.model.save(self.saved)
        assert values_of(load_design(self._folder)) == self.saved

    def restart(self, _):
        places = [tab.here for tab in self.tabs]
        self.site = self._make_site(folder=self._folder)
        for tab, place in zip(self.tabs, places, strict=True):
            tab.open(*place)


DEEDS = {"edit": 8, "undo": 3, "top_bar": 2, "type_the_address": 1, "back": 3, "reload": 2}
DEEDS |= {"open_a_link": 2, "save": 2, "restart": 1}


@pytest.mark.parametrize("seed", range(4))
def test_every_tab_always_shows_what_the_model_holds(make_site, tmp_path, seed):
    dice = random.Random(seed)
    studio = Studio(make_site, shutil.copytree(FIRST_RELEASE_CONTENT, tmp_path / "design"), dice)
    done = []
    for deed in dice.choices(list(DEEDS), DEEDS.values(), k=STEPS):
        place = dice.randrange(len(studio.tabs))
        done.append((deed, place))
        getattr(studio, deed)(studio.tabs[place])
        for tab in studio.tabs:
            assert values_of(tab.page.workspace.design) == tab.model.values, done
