"""The settings that a form offers, and the rows in which a designer picks one and its range."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from workbench.design.changes import shown
from workbench.design.table_numbers import number_columns
from workbench.design.tunable import Setting
from workbench.engine.errors import InputError
from workbench.engine.extras import metrics_of
from workbench.studies.basis import settings_in_play
from workbench.studies.ranges import range_of
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.surface import Event

IN_TABLES = "Numbers in tables"


@dataclass(frozen=True, slots=True)
class Pick:
    """An end that is empty is that of the setting's slider."""

    key: str
    low: str = ""
    high: str = ""
    row: str = ""
    """If the key is a table's column, the path of one number in it."""


def typed_ends(event: Event, choice: str, low: str, high: str) -> tuple[str, str]:
    """The range beside a choice. Until the form is repainted, it still holds that of the choice before."""
    if event.text(f"{choice}-painted") != event.text(choice):
        return "", ""
    return event.text(low).strip(), event.text(high).strip()


def section_of(setting: Setting) -> str:
    return setting.groups[0] if setting.groups else "General"


class Offer:
    """The metrics and settings in play now. The settings' keys leave the difficulty out, so that a form
    follows a change of it. A table's column is offered once, and its rows only when it is chosen.
    """

    def __init__(self, bench: Bench, scope: Scope) -> None:
        self._game = game = bench.bound
        self.plain_metrics = {metric.name: metric.label for metric in metrics_of(game)}
        """Those that each puzzle has a figure for, which leaves out the shortcuts."""
        group = scope.options.get(game.group_option or "")
        self.tunables = {
            setting.path.replace(f".{group}.", ".*.") if group in setting.keys else setting.path: setting
            for setting in settings_in_play(game, scope.options)
        }
        self.columns = {it.shared.path: it for it in number_columns(type(game), game.settings)}

    @property
    def metrics(self) -> dict[str, str]:
        shortcuts = {metric.name: f"Shortcut: {metric.label}" for metric in self._game.shortcut_metrics()}
        return self.plain_metrics | shortcuts | self.plain_metrics

    @property
    def choices(self) -> dict[str, dict[str, Setting]]:
        """For the `setting_row` macro."""
        columns = {key: column.shared for key, column in self.columns.items()}
        return self.sections | ({IN_TABLES: columns} if columns else {})

    @property
    def sections(self) -> dict[str, dict[str, Setting]]:
        found: dict[str, dict[str, Setting]] = {}
        for key, setting in self.tunables.items():
            found.setdefault(section_of(setting), {})[key] = setting
        return found

    def key_of(self, path: str) -> str | None:
        return next((key for key, setting in self.tunables.items() if setting.path == path), None)

    def read(self, event: Event, place: int) -> Pick | None:
        """The form's row at `place`."""
        key = event.text(f"setting-{place}")
        if key not in self.tunables and key not in self.columns:
            return None
        ends = typed_ends(event, f"setting-{place}", f"low-{place}", f"high-{place}")
        pick = Pick(key, *ends, event.text(f"row-{place}"))
        # The first row stands in until one is chosen. One that is deleted later has no stand-in.
        if key in self.columns and self._setting(pick) is None:
            return replace(pick, row=self.columns[key].settings[0].path)
        return pick

    def _setting(self, pick: Pick) -> Setting | None:
        if pick.key in self.columns:
            return next((it for it in self.columns[pick.key].settings if it.path == pick.row), None)
        return self.tunables.get(pick.key)

    def row(self, pick: Pick | None) -> dict[str, Any] | None:
        """For the `setting_row` macro."""
        if pick is None or (setting := self._setting(pick)) is None:
            return None
        rows = self.columns[pick.key].settings if setting.in_table else ()
        values = range_of(setting).values
        ends = (shown(values[0]), shown(values[-1]))
        return {"pick": pick, "setting": setting, "now": shown(setting.value), "ends": ends, "rows": rows}

    def ranges(self, picks: Iterable[Pick]) -> dict[str, Any]:
        """As the studies take their `settings`."""
        asked: dict[str, Any] = {}
        for pick in picks:
            if (setting := self._setting(pick)) is None:
                continue
            if setting.path in asked:
                raise InputError(f"{setting.full_label} is chosen twice.")
            values = range_of(setting).values
            ends = (pick.low or values[0], pick.high or values[-1])
            asked[setting.path] = ends if setting.is_numeric else None
        return asked
