"""The desks at which a designer writes a riddle, and adds an ingredient."""

import asyncio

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
from workbench.ui.desk import Desk
from workbench.ui.kit.surface import Event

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


class WritingDesk(Desk):
    def __init__(self, bench: Bench) -> None:
        super().__init__(LOOK, bench)
        self.text, self.level = "", 1
        self.kind, self._round, self._added_id, self.field = TYPES[0], 0, "", 0
        self.proposals: list[Riddle] = []
        self._menu = Menu((), {}, {})
        """The bank as last linted. That is done on a thread, since a large one takes seconds."""
        self._take_draft()
        bench.workspace.watch_draft(_DRAFT, self._take_draft)

    def refresh(self) -> None:
        self._find_ideas()
        self.show()

    def design_changed(self) -> None:
        self.level = min(self.level, len(self.settings.levels))
        super().design_changed()

    def _take_draft(self) -> None:
        draft = self.bench.workspace.drafts.get(_DRAFT, {})
        self.text, self.level = draft.get("text", ""), draft.get("level", self.level)
        self.design_changed()

    def on_write(self, event: Event) -> None:
        asked = event.text("level")
        level = int(asked) if asked in level_choices(self.settings) else self.level
        moved, self.level = level != self.level, level
        self._keep(event.text("text"))
        if moved:
            self._find_ideas()

    def _keep(self, text: str) -> None:
        self.text = text[:LONGEST_TEXT]
        self.bench.workspace.keep_draft(_DRAFT, {"text": self.text, "level": self.level} if text else None)

    def on_edit(self, event: Event) -> None:
        """The field gets a new id, because a repaint leaves alone one that is being typed in."""
        self._keep(event.value)
        self.field += 1
        self.surface.focus("[name=text]")

    def _checked(self, text: str) -> tuple[BankEntry, RiddleReview]:
        settings, text = self.settings, text.strip()[:LONGEST_TEXT] or "."
        name = fresh_id(text, self.level, settings, {entry.id for entry in settings.bank})
        entry = BankEntry(id=name, level=self.level, text=text)
        return entry, review_addition(entry, settings, self._menu.riddles.values())

    def _with(self, entry: BankEntry) -> RiddleSettings:
        return edited(self.settings, {"bank": (*self.settings.bank, entry)}, Riddles.name)

    @property
    def _added(self) -> BankEntry | None:
        """The last one that this desk added, while the bank has it. An empty desk's Try it plays that."""
        return next((entry for entry in self.settings.bank if entry.id == self._added_id), None)

    def on_try(self, event: Event) -> None:
        self.on_write(event)
        entry, result = self._checked(self.text)
        if not self.text.strip() and self._added:
            self.bench.play(self.bench.bound.deal_for("1", riddle=riddle_option(self._added_id)), None)
        elif result.riddle:
            settings = self._with(entry)
            self.bench.play(Riddles(settings).deal_for("1", riddle=riddle_option(entry.id)), settings)

    def on_add(self, event: Event) -> None:
        self.on_write(event)
        if self._add_to_bank(self.text):
            self.on_edit(Event())

    def on_adopt(self, event: Event) -> None:
        self._add_to_bank(event.value)

    def _add_to_bank(self, text: str) -> bool:
        entry, result = self._checked(text)
        if result.riddle:
            self._added_id = entry.id
            self.bench.workspace.set_settings(Riddles.name, self._with(entry))
        return result.riddle is not None

    def on_allow_orders(self, _: Event) -> None:
        self.kind = "ORDERED"
        self.edit(f"levels.{list(self.settings.levels)[self.level - 1]}.ordered", True)

    def on_propose(self, event: Event) -> None:
        self.kind, self._round = event.text("type"), self._round + 1
        self._find_ideas()

    def _find_ideas(self) -> None:
        settings = self.settings
        kinds = settings.types_at(self.level)
        self.kind = self.kind if self.kind in kinds else next(iter(kinds), "")

        async def work() -> None:
            self._menu = await asyncio.to_thread(menu, settings)
            asked = (settings, self.level, self.kind, _PROPOSALS, str(self._round))
            self.proposals = await asyncio.to_thread(propose, *asked) if kinds else []
            self.show()

        self.bench.tasks.start(self, work)

    def show(self) -> None:
        settings = self.settings
        result = self._checked(self.text)[1] if self.text.strip() else None
        by_type = {riddle.type: riddle.text for riddle in self._menu.pools.get(self.level, ())}
        self.paint(
            "writer.html",
            settings=settings,
            longest=LONGEST_TEXT,
            levels=level_choices(self.settings),
            result=result,
            study=result and result.order and RiddleStudy(result.order, self.level, result.riddle, settings),
            type_off=TYPE_OFF,
            added=self._added,
            examples=list(by_type.values()),
            types={kind: kind for kind in settings.types_at(self.level)},
        )


class IngredientDesk(Desk):
    def __init__(self, bench: Bench) -> None:
        super().__init__(LOOK, bench)
        self.draft, self.added = _BLANK, ""
        self.stations: list[str] = []

    def on_write(self, event: Event) -> None:
        self.draft = {name: event.text(name) for name in _BLANK}
        self.stations = list(event.fields.get("stations", ()))
        self.added = "" if self.draft["name"] else self.added

    def on_add(self, event: Event) -> None:
        self.on_write(event)
        ingredient, settings, _ = self._outcome()
        if ingredient and settings:
            self.draft, self.stations, self.added = _BLANK, [], ingredient.name
            self.bench.workspace.set_settings(Riddles.name, settings)
            self.surface.focus("[name=name]")

    def _outcome(self) -> tuple[Ingredient | None, RiddleSettings | None, str]:
        """The drafted ingredient and the design with it, as far as they are valid, and what is wrong."""
        if not self.draft["name"].strip():
            return None, None, ""
        settings, ingredient = self.settings, None
        given = {name: value for name, value in self.draft.items() if value}
        try:
            ingredient = validated(Ingredient, {"id": given["name"], **given})
            if any(known.name == ingredient.name for known in settings.kitchen.ingredients):
                return ingredient, None, _ALREADY_THERE.format(ingredient.name)
            changes: dict[str, object] = {"kitchen.ingredients": (*settings.kitchen.ingredients, ingredient)}
            for tool in settings.kitchen.equipment:
                if tool.id in self.stations:
                    changes[f"kitchen.equipment.{tool.id}.prepares"] = (*tool.prepares, ingredient.id)
            return ingredient, edited(settings, changes), ""
        except InvalidSettings as error:
            return ingredient, None, error.faults[0].message

    def show(self) -> None:
        ingredient, _, problem = self._outcome()
        colour = self.draft["colour"] if self.draft["colour"] in _COLOURS.values() else ""
        name = ingredient.name if ingredient else "new"
        pictures = {
            picture: picture_of(
                Ingredient(id=name, name=name, level=1, picture=picture or None, colour=colour or None)
            )
            for picture in ("", *FOOD_PICTURES)
        }
        self.paint(
            "ingredient.html",
            settings=self.settings,
            preview=pictures.get(self.draft["picture"], pictures[""]),
            pictures=pictures,
            colours=_COLOURS,
            levels=level_choices(self.settings),
            problem=self.problem or problem,
        )
