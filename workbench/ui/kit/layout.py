"""Panel layouts with the workbench's spacing."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

import panel as pn
import param

from workbench.ui.kit.looks import KIT_LOOK, TOKENS_CSS
from workbench.ui.kit.surface import Event, surface

BOX = {
    "background": "var(--card)",
    "border": "1px solid var(--line)",
    "border-radius": "var(--radius)",
    "padding": "10px 12px",
}


class Part(Protocol):
    """A piece of a page. Its `panel` is asked for once."""

    def panel(self) -> Any: ...


def stack(*objects: Any, gap: int = 10, styles: Mapping[str, str] | None = None, **params: Any) -> Any:
    styles = {"gap": f"{gap}px", "min-width": "0", **(styles or {})}
    return pn.Column(*objects, styles=styles, **{"sizing_mode": "stretch_width", "margin": 0, **params})


class Slot:
    """A place in a layout that is filled later.

    Bokeh builds a layout's new children one by one, and fails if the page is laid out in between. So a
    layout on the page is never given more than one new child: it holds slots instead.
    """

    def __init__(self) -> None:
        self._inner = stack(gap=0)
        # Alone in a wrapper, since Bokeh ignores changes to a layout until its siblings are built.
        self.layout = stack(self._inner, gap=0)

    def fill(self, content: Any) -> None:
        self._inner.objects = [content]


def themed(*objects: Any, **params: Any) -> Any:
    """The outermost layout, which hands the palette down to plain Panel widgets too."""
    return stack(*objects, stylesheets=[TOKENS_CSS], **params)


class Tabs(param.Parameterized):
    """Parts that are built when first chosen, and then kept. Several tabs may show one part.

    A part may have `set_shown(bool)`, which is called at each change of tab.
    """

    chosen = param.String()

    def __init__(self, builders: Mapping[str, Callable[[], Part]], chosen: str | None = None) -> None:
        super().__init__()
        self.builders = builders
        self.parts: dict[str, Any] = {}
        self._slots = {name: Slot() for name in builders}
        self._slot_of: dict[Any, Slot] = {}
        self.bar = surface(KIT_LOOK, {"tab": self._clicked})
        self.body = stack(*(slot.layout for slot in self._slots.values()), gap=0)
        self.choose(chosen or next(iter(builders)))

    def panel(self) -> Any:
        return stack(self.bar, self.body)

    def part(self, name: str) -> Any:
        if name not in self.parts:
            self.parts[name] = self.builders[name]()
        return self.parts[name]

    def choose(self, name: str) -> Any:
        """Shows the named part, and returns it."""
        part = self.part(name)
        if part not in self._slot_of:
            self._slot_of[part] = self._slots[name]
            self._slots[name].fill(part.panel())
        for other, slot in self._slot_of.items():
            slot.layout.visible = other is part
        self.bar.show("tabs.html", names=list(self.builders), chosen=name)
        self.chosen = name
        self.set_shown(True)
        return part

    def set_shown(self, shown: bool) -> None:
        for part in self._slot_of:
            if hasattr(part, "set_shown"):
                part.set_shown(shown and part is self.parts[self.chosen])

    def _clicked(self, event: Event) -> None:
        if event.value in self.builders:
            self.choose(event.value)
