"""The desks at which a designer writes a riddle, and adds an ingredient."""

import asyncio
from typing import Any

from workbench.engine.editing.edits import InvalidSettings, edited, validated
from workbench.games.riddles.content.kitchen import FOOD_PICTURES, Ingredient
from workbench.games.riddles.content.settings import LONGEST_TEXT, TYPES, BankEntry, RiddleSettings
from workbench.games.riddles.game import Riddles
from workbench.games.riddles.generator.generator import riddle_option
from workbench.games.riddles.generator.proposals import fresh_id, propose
from workbench.games.riddles.lint import TYPE_OFF, Menu, RiddleReview, menu, review_addition
from workbench.games.riddles.play.puzzle import Riddle
from workbench.games.riddles.screens.look import LOOK, picture_of
from workbench.games.riddles.solver.explanation import RiddleStudy
from workbench.ui.contracts import Bench
from workbench.ui.kit.surface import Event, surface

_DRAFT = "riddles.writer"
_PROPOSALS = 8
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


def level_choices(settings: RiddleSettings) -> dict[str, str]:
    return {str(level): settings.level_title(level) for level in settings.level_numbers}


class WritingDesk:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        draft = bench.workspace.drafts.get(_DRAFT, {})
        self._text, self._level = draft.get("text", ""), draft.get("level", 1)
        self._kind, self._round, self._added_id = TYPES[0], 0, ""
        self._proposals: list[Riddle] = []
        self._menu = Menu((), {}, {})
        """The bank as last linted. That is done on a thread, since a large one takes seconds."""
        self._visible, self._field = True, 0
        handlers = {
            "write": self._write,
            "edit": lambda event: self._put(event.value),
            "try": self._try,
            "add": self._add_typed,
            "adopt": lambda event: self._add(event.value),
            "propose": self._more_ideas,
            "allow_orders": self._allow_orders,
        }
        self.surface = surface(LOOK, handlers, bench.tell)
        bench.workspace.watch_draft(_DRAFT, self._follow_another_tab)
        bench.workspace.watch(Riddles.name, lambda: self.set_shown(self._visible))

    def panel(self) -> Any:
        return self.surface

    def set_shown(self, shown: bool) -> None:
        self._visible, self._level = shown, min(self._level, len(self._bench.settings.levels))
        if shown:
            self._find_ideas()
            self._show()

    def _follow_another_tab(self) -> None:
        draft = self._bench.workspace.drafts.get(_DRAFT, {})
        self._text, self._level = draft.get("text", ""), draft.get("level", self._level)
        self.set_shown(self._visible)

    def _write(self, event: Event) -> None:
        level = (
            int(event.text("level"))
            if event.text("level") in level_choices(self._bench.settings)
            else self._level
        )
        moved, self._level = level != self._level, level
        self._keep(event.text("text"))
        if moved:
            self._find_ideas()
        self._show()

    def _keep(self, text: str) -> None:
        self._text = text[:LONGEST_TEXT]
        self._bench.workspace.keep_draft(_DRAFT, {"text": self._text, "level": self._level} if text else None)

    def _put(self, text: str) -> None:
        """The field gets a new id, because a repaint leaves alone one that is being typed in."""
        self._keep(text)
        self._field += 1
        self._show()
        self.surface.focus("[name=text]")

    def _checked(self, text: str) -> tuple[BankEntry, RiddleReview]:
        settings, text = self._bench.settings, text.strip()[:LONGEST_TEXT] or "."
        name = fresh_id(text, self._level, settings, {entry.id for entry in settings.bank})
        entry = BankEntry(id=name, level=self._level, text=text)
        return entry, review_addition(entry, settings, self._menu.riddles.values())

    def _with(self, entry: BankEntry) -> RiddleSettings:
        settings = self._bench.settings
        return edited(settings, {"bank": (*settings.bank, entry)}, Riddles.name)

    @property
    def _added(self) -> BankEntry | None:
        """The last one that this desk added, while the bank has it. An empty desk's Try it plays that."""
        return next((entry for entry in self._bench.settings.bank if entry.id == self._added_id), None)

    def _try(self, event: Event) -> None:
        self._write(event)
        entry, result = self._checked(self._text)
        if not self._text.strip() and self._added:
            self._bench.play(self._bench.bound.deal_for("1", riddle=riddle_option(self._added_id)), None)
        elif result.riddle:
            settings = self._with(entry)
            self._bench.play(Riddles(settings).deal_for("1", riddle=riddle_option(entry.id)), settings)

    def _add_typed(self, event: Event) -> None:
        self._write(event)
        if self._add(self._text):
            self._put("")

    def _add(self, text: str) -> bool:
        entry, result = self._checked(text)
        if result.riddle:
            self._added_id = entry.id
            self._bench.workspace.set_settings(Riddles.name, self._with(entry))
        return result.riddle is not None

    def _allow_orders(self, _: Event) -> None:
        settings = self._bench.settings
        changes = {f"levels.{list(settings.levels)[self._level - 1]}.ordered": True}
        self._kind = "ORDERED"
        self._bench.workspace.set_settings(Riddles.name, edited(settings, changes, Riddles.name))

    def _more_ideas(self, event: Event) -> None:
        self._kind, self._round = event.text("type"), self._round + 1
        self._find_ideas()

    def _find_ideas(self) -> None:
        settings = self._bench.settings
        kinds = settings.types_at(self._level)
        self._kind = self._kind if self._kind in kinds else next(iter(kinds), "")

        async def work() -> None:
            self._menu = await asyncio.to_thread(menu, settings)
            asked = (settings, self._level, self._kind, _PROPOSALS, str(self._round))
            self._proposals = await asyncio.to_thread(propose, *asked) if kinds else []
            self._show()

        self._bench.tasks.start(self, work)

    def _show(self) -> None:
        settings = self._bench.settings
        result = self._checked(self._text)[1] if self._text.strip() else None
        by_type = {riddle.type: riddle.text for riddle in self._menu.pools.get(self._level, ())}
        self.surface.show(
            "writer.html",
            settings=settings,
            text=self._text,
            field=self._field,
            longest=LONGEST_TEXT,
            level=self._level,
            levels=level_choices(self._bench.settings),
            result=result,
            study=RiddleStudy(result.order, self._level, result.riddle, settings)
            if result and result.order
            else None,
            type_off=TYPE_OFF,
            added=self._added,
            examples=list(by_type.values()),
            types={kind: kind for kind in settings.types_at(self._level)},
            kind=self._kind,
            proposals=self._proposals,
        )


class IngredientDesk:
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
            "ingredient.html",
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
