"""Which of a game's checks a change would break."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from workbench.engine.errors import ImpossibleSettings, unknown_name
from workbench.engine.extras import groups_of
from workbench.engine.game import AnyGame, Game
from workbench.engine.metrics import Check, Sample
from workbench.engine.questions import questions_of
from workbench.engine.settings import Settings
from workbench.engine.targets import Reading, Target
from workbench.engine.user_code import extras_of
from workbench.players.stock import GREEDY
from workbench.studies.basis import Basis, group_of
from workbench.studies.measuring import Edits, Runner, Unfit, variant
from workbench.studies.ranges import SettingRange
from workbench.studies.sampling.batches import Series
from workbench.studies.sampling.samples import (
    DEALABLE,
    checks_with_dealing,
    group_series,
    measure_frame,
    undealable,
)
from workbench.studies.shortcuts.study import shortcut_check_names, shortcut_checks

if TYPE_CHECKING:
    import pandas as pd


def _worse(checks: list[Check], standing: Callable[[], Mapping[str, Check]]) -> tuple[Check, ...]:
    """Those that newly fail, or that passed and are now unsure. What stood is measured only if it matters."""

    def was(check: Check) -> str:
        return standing()[check.name].verdict if check.name in standing() else "absent"

    return tuple(
        check
        for check in checks
        if (check.verdict == "fail" and was(check) != "fail")
        or (check.verdict == "unsure" and was(check) == "pass")
    )


def _checks_read_rows(game: AnyGame) -> bool:
    """The one check that every game gets plays games of its own, and needs no bot's figures."""
    kind = type(game)
    is_stock = kind.checks is Game.checks and kind.measure is Game.measure
    return not is_stock or bool(game.settings.goals or questions_of(kind) or extras_of(game.name))


class Safeguard:
    """Runs the game's checklist on `basis.count` puzzles of every group, before and after a change."""

    def __init__(
        self,
        game: AnyGame,
        ranges: Collection[SettingRange],
        basis: Basis,
        runner: Runner,
        waived: Collection[str],
    ) -> None:
        self._game, self._basis, self._runner, self._waived = game, basis, runner, waived
        self._shared = {varied.setting.path for varied in ranges if group_of(game, varied.setting) is None}
        self._kept: dict[str, tuple[Edits, pd.DataFrame]] = {}
        # One cheap column shows whether each group can be dealt and played.
        self._wanted = None if _checks_read_rows(game) else [f"{GREEDY}_moves"]
        self.puzzles = basis.count * max(len(groups_of(game)), 1)
        """The most that one design takes."""

    def check_waivers(self) -> None:
        for name in self._waived:
            if name not in (known := [*self._standing, *shortcut_check_names(self._game, self._basis)]):
                raise unknown_name("check", name, known)

    def broken_by(self, edits: Edits) -> tuple[Check, ...]:
        """The checks that fail with `edits`, and did not without them. Waived ones are among them."""
        failing = [check for check in self._checks(edits) if check.verdict == "fail"] if edits else []
        return _worse(failing, lambda: self._standing)

    def worsened_by(self, edits: Edits) -> tuple[Check, ...]:
        """Those that `edits` break or leave unsure, with the shortcut checks, which take a search."""
        if not edits:
            return ()
        checks = self._checks(edits)
        is_dealable = all(check.name != DEALABLE for check in checks)
        shortcuts = self._shortcut_checks(edits) if is_dealable else []
        return _worse(checks, lambda: self._standing) + _worse(shortcuts, lambda: self._standing_shortcuts)

    @cached_property
    def _standing_shortcuts(self) -> dict[str, Check]:
        return {check.name: check for check in self._shortcut_checks({})}

    def _shortcut_checks(self, edits: Edits) -> list[Check]:
        """For edits that `_checks` has found dealable."""
        game, basis, runner = type(self._game), self._basis, self._runner
        checks = partial(
            shortcut_checks, game, self._settings(edits), basis.seed, basis.count, runner.workers
        )
        try:
            # Reporting no progress still lets a designer stop it.
            return checks(lambda _: runner.advance(0), basis.options)
        except ImpossibleSettings as error:
            return [undealable(game, str(error))]

    def count_forbidden(self, broken: Collection[Check]) -> int:
        return sum(check.name not in self._waived for check in broken)

    @cached_property
    def _standing(self) -> dict[str, Check]:
        return {check.name: check for check in self._checks({})}

    def readings(self, edits: Edits, targets: Sequence[Target]) -> tuple[Reading, ...] | Unfit:
        """On the chosen group's puzzles under `edits`. A checklist that needs whole rows shares them."""
        metrics, design = [target.metric for target in targets], variant(self._game, edits)
        is_apart = self._wanted or any(metric.is_shortcut for metric in metrics)
        rows = self._runner.measure(self._basis, [design], metrics)[0] if is_apart else self._focus(edits)
        if isinstance(rows, Unfit):
            return rows
        return tuple(target.read(np.asarray(rows[target.metric.name].astype(float))) for target in targets)

    def _focus(self, edits: Edits) -> "pd.DataFrame | Unfit":
        try:
            return self._rows(self._basis.series(self._settings(edits)), edits)
        except ImpossibleSettings as error:
            return Unfit(str(error))

    def _settings(self, edits: Edits) -> Settings:
        if isinstance(settings := variant(self._game, edits), Unfit):
            raise ImpossibleSettings(settings.reason)
        return settings

    def _rows(self, series: Series, edits: Edits) -> "pd.DataFrame":
        # One group's own settings leave the other groups' puzzles as they were.
        is_focus = series.options == self._basis.options
        felt = {path: new for path, new in edits.items() if is_focus or path in self._shared}
        group = series.options.get(self._game.group_option or "", "")
        if group not in self._kept or self._kept[group][0] != felt:
            runner = self._runner
            rows = measure_frame(series, self._basis.count, self._wanted, runner.workers, runner.advance)
            self._kept[group] = felt, rows
        return self._kept[group][1]

    def _checks(self, edits: Edits) -> list[Check]:
        import pandas as pd

        game, basis = type(self._game), self._basis
        if isinstance(focus := self._focus(edits), Unfit):
            return [undealable(game, focus.reason)]
        settings, frames, undealt = self._settings(edits), [], {}
        for series in group_series(game, settings, basis.seed, basis.options):
            try:
                frames.append(self._rows(series, edits))
            except ImpossibleSettings as error:
                undealt[series.options[game.group_option or ""]] = str(error)
        table, exact = pd.concat(frames, ignore_index=True), game(settings).exact_tables()
        sample = Sample(settings, basis.seed, basis.options, game.group_option, table, exact, undealt)
        return checks_with_dealing(game, sample)
