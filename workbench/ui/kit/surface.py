"""HTML from a template, with the person's clicks, keys and form values sent back."""

import base64
import json
import mimetypes
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, cast

import param
from markupsafe import Markup, escape
from panel.custom import JSComponent

from workbench.engine.errors import InputError, WorkbenchError, quoted
from workbench.ui.kit.bokeh_patches import share_data_model
from workbench.ui.kit.looks import Look
from workbench.ui.kit.setting_names import in_words

# It travels inside the HTML, so that the browser never files one puzzle's fields under another.
_UNSENT_LABEL = Markup('<template data-place="{}" data-marks="{}"></template>')


@dataclass(frozen=True, slots=True)
class Event:
    """What the person did. It comes from the browser, so check it like any other input."""

    value: str = ""
    fields: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The named inputs of the enclosing form, or of the whole surface."""

    def text(self, name: str) -> str:
        return next(iter(self.fields.get(name, ())), "")

    def whole_number(self, name: str, label: str) -> int:
        return whole_number(self.text(name), label)

    def file(self, largest: int) -> tuple[str, bytes]:
        """The name and content of an upload. The browser leaves out the content of one that is too large."""
        name = self.text("name")[-100:]
        if "base64" not in self.fields:
            raise InputError(f"{name} is larger than the limit of {largest // 1_000_000} MB.")
        return name, base64.b64decode(self.text("base64"))

    def item(self, items: Sequence[Any]) -> Any:
        """The item at the position that `value` gives, or None if the list has changed meanwhile."""
        return items[int(self.value)] if self.value.isdecimal() and int(self.value) < len(items) else None


def whole_number(text: str, label: str) -> int:
    try:
        return int(text.replace(",", ""))
    except ValueError:
        raise InputError(f"{label} must be a whole number, not {quoted(text)}.") from None


Handler = Callable[[Event], object]


class Surface(JSComponent):
    """Make one with `surface(look, handlers)`. These attributes in a template call `handlers[NAME]`:

    - `data-act="NAME"` on a click, with `data-value`; add `data-keys="A Shift+N"` for keys that click it
    - `data-change="NAME"` when an input changes, and `data-input="NAME"` while one is typed in
    - `data-submit="NAME"` on a form
    - `data-upload="NAME"` on a file input, with `data-largest` in bytes; read it with `Event.file`

    An `id` keeps an element the same across repaints, and `data-keep` leaves its children to a script.
    Confetti falls when an element with `data-won` appears.

    A double click acts once, unless the control has `data-repeats`. What is typed in a form or a
    `data-input` field outlasts a reload, and `keep` does the same for marks that the server holds.
    """

    html = param.String()
    # Not a command, which is lost if it arrives before the browser has started the surface.
    address = param.Dict({})
    claim = param.String(doc="With each new value it takes the keyboard. See keys.js.")

    def __init__(
        self,
        look: Look,
        handlers: Mapping[str, Handler],
        on_error: Callable[[str], object] | None,
        **params: Any,
    ) -> None:
        super().__init__(**{"sizing_mode": "stretch_width", "margin": 0, "stylesheets": [look.css], **params})
        self._look, self._handlers, self._on_error = look, handlers, on_error
        self._subject, self._marks = "", "{}"

    def show(self, template: str, /, **context: Any) -> None:
        label = _UNSENT_LABEL.format(f"{template} {self._subject}", self._marks)
        self.show_markup(self._look.render(template, **context) + label)

    def keep(self, subject: str, /, **marks: Sequence[str]) -> None:
        """Call before `show`. Unsent fields and `marks` belong to `subject`, such as one puzzle.

        When the browser meets that subject again, `handlers["restore"]` gets the marks as its fields.
        """
        self._subject, self._marks = subject, json.dumps(marks)

    def show_markup(self, markup: str) -> None:
        """Shows what a `Look` rendered. A plain string is shown as text."""
        self.html = str(escape(markup))

    def act(self, action: str, value: str = "", **fields: str | list[str]) -> None:
        """Does what a click would."""
        listed = {name: [given] if isinstance(given, str) else given for name, given in fields.items()}
        self._handle_msg({"action": action, "value": value, "fields": listed})

    def download(self, name: str, data: bytes) -> None:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        self._send_msg(
            {"command": "download", "name": name, "type": kind, "base64": base64.b64encode(data).decode()}
        )

    def focus(self, selector: str = "") -> None:
        self._send_msg({"command": "focus", "selector": selector})

    def reveal(self, selector: str = "") -> None:
        """Scrolls it into view."""
        self._send_msg({"command": "reveal", "selector": selector})

    def set_address(self, query: str, **entry: object) -> None:
        """With an `entry`, the page answers Back and Forward itself. See `followAddress` in surface.js."""
        self.address = {"query": query, **entry}

    def go_to(self, address: str) -> None:
        self._send_msg({"command": "go", "address": address})

    def _handle_msg(self, data: Any) -> None:
        if receipt := data.get("receipt"):
            self._send_msg({"receipt": receipt})
        if handler := self._handlers.get(data["action"]):
            fields = {str(name): [str(value) for value in values] for name, values in data["fields"].items()}
            try:
                handler(Event(str(data["value"]), fields))
            except WorkbenchError as error:
                if self._on_error is None:
                    raise
                self._on_error(in_words(error))


def surface(
    look: Look,
    handlers: Mapping[str, Handler] | None = None,
    on_error: Callable[[str], object] | None = None,
    **params: Any,
) -> Surface:
    """`on_error` gets the message of any `WorkbenchError` that a handler raises."""
    return _surface_class(look.script)(look, handlers or {}, on_error, **params)


class SurfacePart:
    """A piece of a page that is one surface. Its method `on_NAME` handles the action NAME."""

    def __init__(self, look: Look, on_error: Callable[[str], object] | None = None, **more: Handler) -> None:
        own = {name[3:]: getattr(self, name) for name in dir(type(self)) if name.startswith("on_")}
        handlers = {name: partial(self.handle, action) for name, action in (own | more).items()}
        self.surface = surface(look, handlers, on_error)

    def panel(self) -> Any:
        return self.surface

    def handle(self, action: Handler, event: Event) -> None:
        """A subclass adds here what goes with all of its actions."""
        action(event)

    def paint(self, template: str, /, **context: Any) -> None:
        """The template also gets the part's public attributes."""
        public = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        self.surface.show(template, **public | context)


@cache
def _surface_class(script: str) -> type[Surface]:
    # Panel takes a component's script from its class, and registers a model under each class name.
    name = f"Surface{_surface_class.cache_info().currsize}"
    made: Any = type(name, (Surface,), {"_esm": script, "__module__": __name__})
    share_data_model(made, Surface)
    return cast(type[Surface], made)
