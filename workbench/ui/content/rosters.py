"""Duplicating, renaming and removing difficulties, levels and bots, and giving a difficulty its own rule."""

from typing import Any

from workbench.design.tunable import inherited_settings, setting_at, tunables
from workbench.engine.editing.rosters import COPY_OF, REMOVE, RENAME, SHARED, rosters
from workbench.engine.errors import InputError, unknown_name
from workbench.engine.words import humanised, plural
from workbench.ui.content import LOOK
from workbench.ui.contracts import Bench
from workbench.ui.kit.surface import Event, Handler, surface


def roster_title(settings_type: Any) -> str:
    return " and ".join(plural(roster.noun) for roster in rosters(settings_type).values()).capitalize()


class RosterDesk:
    def __init__(self, bench: Bench) -> None:
        settings_type: Any = bench.game.settings_type
        self._bench, self._rosters = bench, rosters(settings_type)
        handlers: dict[str, Handler] = {
            "copy": lambda form: self._edit(form, form.text("name").strip(), COPY_OF, form.text("entry")),
            "rename": lambda form: self._edit(form, form.text("entry"), RENAME, form.text("name")),
            "remove": lambda form: self._edit(form, form.text("entry"), REMOVE, form.text("heir") or "yes"),
            "override": self._override,
            "share": lambda event: bench.workspace.edit({event.value: SHARED}),
        }
        self.surface = surface(LOOK, handlers, self._show)
        bench.workspace.watch(bench.game.name, self._show)
        self._show()

    def panel(self) -> Any:
        return self.surface

    def _edit(self, event: Event, entry: str, operation: str, value: str) -> None:
        if (field := event.text("field")) not in self._rosters:
            raise unknown_name("list", field, self._rosters)
        if not (entry and value.strip()):
            raise InputError("Type the new name first.")
        self._rosters[field].check_name(entry, ())
        self._bench.workspace.edit({f"{self._bench.game.name}.{field}.{entry}.{operation}": value})

    def _override(self, event: Event) -> None:
        setting = setting_at(self._bench.game.name, self._bench.settings, event.text("rule"))
        self._bench.workspace.edit({setting.path: event.text("value").strip() or setting.value})

    def _show(self, problem: str = "") -> None:
        game, settings = self._bench.game.name, self._bench.settings
        self.surface.show(
            "rosters.html",
            rosters=[
                (field, roster.noun, {name: humanised(name) for name in getattr(settings, field)})
                for field, roster in self._rosters.items()
            ],
            inherited={setting.path: setting.full_label for setting in inherited_settings(game, settings)},
            own=[setting for setting in tunables(game, settings) if setting.overrides],
            problem=problem,
        )
