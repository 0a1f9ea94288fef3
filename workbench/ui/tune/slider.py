"""The Param widget for one setting."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import param
from panel.custom import JSComponent
from panel.widgets.base import WidgetBase

from workbench.design.tunable import Setting
from workbench.engine.words import humanised
from workbench.ui.kit.looks import BASE_CSS

_HERE = Path(__file__).parent
_SHOWN = ("path", "label", "full_label", "description", "kind", "step")
_CSS = BASE_CSS + (_HERE / "slider.css").read_text(encoding="utf-8")

Listener = Callable[[str, object], object]
"""It gets a setting's path and a value."""


class Slider(JSComponent, WidgetBase):
    """Its `value` is whatever was entered. The design judges it, so that every refusal reads the same."""

    value = param.Parameter()
    face = param.Dict({})

    _esm = (_HERE / "slider.js").read_text(encoding="utf-8")

    def __init__(self, on_entry: Listener, on_rest: Listener = lambda *_: None) -> None:
        """`on_rest` hears where a drag pauses. By `on_entry`, the slider may show another setting."""
        super().__init__(sizing_mode="stretch_width", margin=0, stylesheets=[_CSS])
        self.path, self._on_entry, self._on_rest, self._is_showing = "", on_entry, on_rest, False
        self.param.watch(lambda event: self._is_showing or on_entry(self.path, event.new), "value")

    def show(
        self, setting: Setting, heading: str, share: str, changed: bool, problem: str, locked: bool
    ) -> None:
        self.path = setting.path
        shape = {name: getattr(setting, name) for name in _SHOWN}
        choices = [[name, humanised(name)] for name in setting.choices]
        shape |= {"slider": list(setting.slider), "choices": choices, "locked": locked}
        face = {"shape": shape, "heading": heading, "share": share, "changed": changed, "problem": problem}
        self._is_showing = True
        try:
            self.param.update(value=setting.value, face=face)
        finally:
            self._is_showing = False

    def hide(self) -> None:
        """Not through `visible`, which lays out every plot on the page again."""
        self.path, self.face = "", {}

    def _handle_msg(self, data: Any) -> None:
        if data.get("resting"):
            self._on_rest(str(data["path"]), data["value"])
        elif data["path"] == self.path:
            self.value = data["value"]
        else:
            self._on_entry(str(data["path"]), data["value"])
