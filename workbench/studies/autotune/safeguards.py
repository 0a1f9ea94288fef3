"""Which of a game's checks a change would break."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from workbench.engine.errors import ImpossibleSettings, unknown_name
from workbench.engine.game import AnyGame
from workbench.engine.metrics import Check, Sample
from workbench.engine.settings import Settings
from workbench.studies.basis import Basis, group_of, groups_of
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
from workbench.studies.shortcuts.shortcuts import shortcut_check_names, shortcut_checks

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
        self.puzzles = basis.count * max(len(groups_of(game)), 1)
        """The most that one design takes."""

    def check_waivers(self) -> None:
        for name in self._waived:
            known = [
                *self._standing,
                *shortcut_check_names(type(self._game), self._game.settings, self._basis),
            ]
            if name not in known:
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
        settings = self._settings(edits)
        try:
            # Reporting no progress still lets a designer stop it.
            return shortcut_checks(
                game,
                settings,
                basis.seed,
                basis.count,
                runner.workers,
                lambda _: runner.advance(0),
                basis.options,
            )
        except ImpossibleSettings as error:
            return [undealable(game, str(error))]

    def count_forbidden(self, broken: Collection[Check]) -> int:
        return sum(check.name not in self._waived for check in broken)

    @cached_property
    def _standing(self) -> dict[str, Check]:
        return {check.name: check for check in self._checks({})}

    def focus(self, edits: Edits) -> "pd.DataFrame | Unfit":
        """The chosen group's puzzles under `edits`. The checklist reuses them."""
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
            rows = measure_frame(series, self._basis.count, None, self._runner.workers, self._runner.advance)
            self._kept[group] = felt, rows
        return self._kept[group][1]

    def _checks(self, edits: Edits) -> list[Check]:
        import pandas as pd

        game, basis = type(self._game), self._basis
        if isinstance(focus := self.focus(edits), Unfit):
            return [undealable(game, focus.reason)]
        settings, frames, undealt = self._settings(edits), [], {}
        for series in group_series(game, settings, basis.seed, basis.options):
            try:
                frames.append(self._rows(series, edits))
            except ImpossibleSettings as error:
                undealt[series.options[game.group_option or ""]] = str(error)
        table, exact = pd.concat(frames, ignore_index=True), game(settings).exact_tables()
        return checks_with_dealing(
            game, Sample(settings, basis.seed, basis.options, game.group_option, table, exact, undealt)
        )
