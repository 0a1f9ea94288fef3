"""The desk at which a designer adds an ingredient, with its picture and the stations that prepare it."""

from typing import Any

from workbench.engine.editing.edits import InvalidSettings, edited, validated
from workbench.games.riddles.content.kitchen import FOOD_PICTURES, Ingredient
from workbench.games.riddles.content.settings import RiddleSettings
from workbench.games.riddles.game import Riddles
from workbench.games.riddles.screens.look import LOOK
from workbench.games.riddles.screens.pictures import picture_of
from workbench.games.riddles.screens.writer import level_choices
from workbench.ui.contracts import Bench
from workbench.ui.kit.surface import Event, surface

_BLANK = {"name": "", "level": "1", "picture": "", "colour": ""}
_ALREADY_THERE = (
    "The kitchen already has {}. Change it in the Ingredients table. "
    'To have it cut or cooked, add it under "prepares" in the Equipment table.'
)
_COLOURS = {
    "usual": "",
    "red": "#d9482f",
    "orange": "#ee8426",
    "yellow": "#f3d23b",
    "green": "#5fae4a",
    "blue": "#5a9bd4",
    "purple": "#8f5fb0",
    "pink": "#f0a3b8",
    "brown": "#97633d",
    "cream": "#f7eed8",
}


class PantryDesk:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._draft, self._added = _BLANK, ""
        self._stations: list[str] = []
        self._visible = True
        self.surface = surface(LOOK, {"write": self._write, "add": self._add}, bench.tell)
        bench.workspace.watch(Riddles.name, lambda: self.set_shown(self._visible))

    def panel(self) -> Any:
        return self.surface

    def set_shown(self, shown: bool) -> None:
        self._visible = shown
        if shown:
            self._show()

    def _write(self, event: Event) -> None:
        self._draft = {name: event.text(name) for name in _BLANK}
        self._stations = list(event.fields.get("stations", ()))
        self._added = "" if self._draft["name"] else self._added
        self._show()

    def _add(self, event: Event) -> None:
        self._write(event)
        ingredient, settings, _ = self._outcome()
        if ingredient and settings:
            self._draft, self._stations, self._added = _BLANK, [], ingredient.name
            self._bench.workspace.set_settings(Riddles.name, settings)
            self.surface.focus("[name=name]")

    def _outcome(self) -> tuple[Ingredient | None, RiddleSettings | None, str]:
        """The drafted ingredient and the design with it, as far as they are valid, and what is wrong."""
        if not self._draft["name"].strip():
            return None, None, ""
        settings, ingredient = self._bench.settings, None
        given = {name: value for name, value in self._draft.items() if value}
        try:
            ingredient = validated(Ingredient, {"id": given["name"], **given})
            if any(known.name == ingredient.name for known in settings.kitchen.ingredients):
                return ingredient, None, _ALREADY_THERE.format(ingredient.name)
            changes: dict[str, object] = {"kitchen.ingredients": (*settings.kitchen.ingredients, ingredient)}
            for tool in settings.kitchen.equipment:
                if tool.id in self._stations:
                    changes[f"kitchen.equipment.{tool.id}.prepares"] = (*tool.prepares, ingredient.id)
            return ingredient, edited(settings, changes), ""
        except InvalidSettings as error:
            return ingredient, None, error.faults[0].message

    def _show(self) -> None:
        ingredient, _, problem = self._outcome()
        colour = self._draft["colour"] if self._draft["colour"] in _COLOURS.values() else ""
        name = ingredient.name if ingredient else "new"
        pictures = {
            picture: picture_of(
                Ingredient(id=name, name=name, level=1, picture=picture or None, colour=colour or None)
            )
            for picture in ("", *FOOD_PICTURES)
        }
        self.surface.show(
            "pantry.html",
            settings=self._bench.settings,
            draft=self._draft,
            stations=self._stations,
            preview=pictures.get(self._draft["picture"], pictures[""]),
            pictures=pictures,
            colours=_COLOURS,
            levels=level_choices(self._bench.settings),
            problem=problem,
            added=self._added,
        )
