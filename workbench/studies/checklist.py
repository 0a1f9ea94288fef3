"""What `check` and `report` measure, for the command line and Python alike."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from workbench.design.designs import Design
from workbench.engine.errors import GameFault
from workbench.engine.extras import checks_of, groups_of
from workbench.engine.metrics import Check, Sample
from workbench.engine.registry import game_named, game_names
from workbench.players.soundness import in_depth, verdict_on
from workbench.studies.measuring import STEPS
from workbench.studies.sampling.samples import Progress, no_progress, survey
from workbench.studies.sampling.workers import Workers
from workbench.studies.shortcuts.study import shortcut_checks


@dataclass(frozen=True)
class Checklist:
    design: Design
    seed: str
    count: int | None
    """Puzzles a group, if not each game's own number."""
    workers: Workers
    bar: Callable[[str, int], AbstractContextManager[Progress]] = lambda *_: nullcontext(no_progress)

    def measured(self, name: str) -> tuple[Sample[Any], list[Check]]:
        """The game's survey, and its checks on shortcuts."""
        game, settings = game_named(name), self.design[name]
        each = game.check_samples if self.count is None else self.count
        with self.bar(game.title, each * max(len(groups_of(game(settings))), 1)) as progress:
            sample = survey(game(settings), self.seed, each, None, self.workers, progress)
        with self.bar(f"{game.title}: shortcuts", STEPS) as progress:
            return sample, shortcut_checks(game, settings, self.seed, each, self.workers, progress)

    def checks(self, name: str) -> list[Check]:
        """A broken game has one failed check, so that the other games still get theirs."""
        try:
            game = game_named(name)(self.design[name])
            if game.settings.follows_defaults and (sound := in_depth(game, self.seed)).verdict == "fail":
                return [sound]
            sample, shortcuts = self.measured(name)
            return [*checks_of(game, sample), *shortcuts]
        except GameFault as fault:
            return [verdict_on(fault)]

    def for_report(self, names: Sequence[str]) -> tuple[dict[str, Sample[Any]], dict[str, list[Check]]]:
        """What `measured` gives, by game. With no names, for every game."""
        samples, shortcuts = {}, {}
        for name in names or game_names():
            samples[name], shortcuts[name] = self.measured(name)
        return samples, shortcuts
