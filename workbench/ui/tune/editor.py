"""The settings of one game, a section at a time, as sliders that edit the design."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from workbench.design.tunable import Setting, tunables
from workbench.engine.errors import InputError
from workbench.studies.basis import settings_in_play
from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import BOX, stack
from workbench.ui.kit.looks import Look
from workbench.ui.kit.setting_names import in_words
from workbench.ui.kit.surface import Event, surface
from workbench.ui.studies.pickers import section_of
from workbench.ui.tune.slider import Listener, Slider

LOOK = Look(__file__, "tune.css")
HEAD_START_SECONDS = 0.025
"""After an edit, the workers and the first plot go ahead of the sliders and the toolbar."""

_MOST_SEARCH_RESULTS = 20
# Beside the plots, it stays in view as they scroll. Above them, it leaves them half of the screen.
_COLUMN_CSS = """
:host { flex: 1 1 100% !important; max-height: 50vh; overflow-y: auto; }
@container (min-width: 752px) {
  :host { flex: 0 1 320px !important; position: sticky !important; top: 8px; max-height: calc(100vh - 72px); }
}"""


class SettingsEditor:
    def __init__(self, bench: Bench, scope: Scope, on_rest: Listener) -> None:
        self._bench, self._scope, self._on_rest = bench, scope, on_rest
        self._section = self._search = ""
        self._problem = ("", "")
        # Sliders are made once and reused, since making widgets is what is slow in a browser.
        largest_section = max(Counter(map(section_of, self._relevant())).values())
        self._sliders: list[Slider] = []
        self._column = stack(gap=0)
        self._make_room(max(largest_section, _MOST_SEARCH_RESULTS))
        self.head = surface(LOOK, {"section": self._choose_section, "search": self._searched})
        bench.workspace.param.watch(self._design_changed, ["design", "saved"])
        scope.param.watch(lambda _: self._show(), "options")
        self._show()

    def panel(self) -> Any:
        sliders = self._bench.tasks.in_its_own_turn(self._column)
        look: dict[str, Any] = {"styles": BOX, "stylesheets": [_COLUMN_CSS], "css_classes": ["settings"]}
        return stack(self.head, sliders, gap=4, **look)

    def slider(self, path: str) -> Slider:
        return next(slider for slider in self._sliders if slider.path == path)

    def _make_room(self, count: int) -> None:
        """A section grows when a designer adds a bot or a rule."""
        if more := [Slider(self._entered, self._on_rest) for _ in range(count - len(self._sliders))]:
            self._sliders += more
            self._column.append(stack(*more, gap=0))

    def _relevant(self) -> list[Setting]:
        return settings_in_play(self._bench.bound, self._scope.options, with_text=True)

    def _show(self) -> None:
        relevant = self._relevant()
        sections = list(dict.fromkeys(map(section_of, relevant)))
        section = self._section if self._section in sections else sections[0]
        if words := self._search.casefold().split():
            shown = [setting for setting in relevant if _holds(setting, words)][:_MOST_SEARCH_RESULTS]
        else:
            shown = [setting for setting in relevant if section_of(setting) == section]
        chosen = None if words else section
        self.head.show("editor.html", sections=sections, chosen=chosen, search=self._search, found=len(shown))
        self._make_room(len(shown))
        self._fill(shown, relevant, heading_from=0 if words else 1)

    def _fill(self, shown: Sequence[Setting], relevant: Sequence[Setting], heading_from: int) -> None:
        name = self._bench.game.name
        saved = {setting.path: setting.value for setting in tunables(name, self._bench.workspace.saved[name])}
        groups = None
        for setting, slider in zip(shown, self._sliders, strict=False):
            heading = "" if setting.groups == groups else " › ".join(setting.groups[heading_from:])
            problem = self._problem[1] if self._problem[0] == setting.path else ""
            changed, locked = saved.get(setting.path) != setting.value, self._bench.workspace.view_only
            slider.show(setting, heading, _share(setting, relevant), changed, problem, locked)
            groups = setting.groups
        for slider in self._sliders[len(shown) :]:
            slider.hide()

    def _entered(self, path: str, value: object) -> None:
        self._problem = ("", "")
        try:
            self._bench.workspace.edit({path: value})
        except InputError as error:
            self._problem = (path, f"{in_words(error)} The design is unchanged.")
            if all(slider.path != path for slider in self._sliders):
                self._bench.tell(self._problem[1])
        self._show_next()

    def _design_changed(self, *_: Any) -> None:
        self._problem = ("", "")
        self._show_next()

    def _show_next(self) -> None:
        tasks = self._bench.tasks
        tasks.after((self, "show"), HEAD_START_SECONDS * tasks.is_served, self._show)

    def _choose_section(self, event: Event) -> None:
        self._section, self._search = event.value, ""
        self._show()

    def _searched(self, event: Event) -> None:
        self._search = event.value
        self._show()


def _holds(setting: Setting, words: Sequence[str]) -> bool:
    text = f"{setting.full_label} {setting.description} {setting.path}".casefold()
    return all(word in text for word in words)


def _share(setting: Setting, relevant: Sequence[Setting]) -> str:
    if setting.kind != "weight":
        return ""
    mix = setting.path.rpartition(".")[0] + "."
    return f"{setting.value / math.fsum(other.value for other in relevant if other.path.startswith(mix)):.0%}"
