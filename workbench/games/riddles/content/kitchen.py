"""Ingredients and equipment, and the items and vocabulary that follow from them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_serializer, model_validator

from workbench.engine.editing.edits import Fault, Place, refuse
from workbench.engine.errors import InputError, quoted, unknown_name
from workbench.engine.settings import Settings
from workbench.games.riddles.content import vocabulary

MOST_LEVELS = 9
MOST_INGREDIENTS = 40
MOST_EQUIPMENT = 6

FOOD_PICTURES = (
    *("bread", "tomato", "cheese", "meat", "egg", "pepper", "bacon", "avocado", "oliveoil", "olives"),
    *("milk", "yogurt", "lettuce", "onion", "mushroom", "fish", "carrot", "apple", "lemon", "bottle", "bowl"),
)
STATION_PICTURES = ("board", "oven", "saucepan", "grill", "blender")


def level_number(given: object) -> int:
    """Reads `1`, `L1`, `Level 1`, and a spreadsheet's `1.0`."""
    found = re.fullmatch(r"(?:l|lvl|level)? ?([0-9]{1,3})(?:[.,]0+)?", vocabulary.tidy(str(given)))
    if not found:
        shown = "empty" if given in (None, "") else quoted(given)
        raise InputError(f"The level is {shown}. Write its number, such as 2 or L2.")
    return int(found[1])


def _spelled(name: str) -> str:
    spelling = vocabulary.pieces(name)
    if not spelling or not all(piece.isalpha() for piece in spelling):
        raise InputError(f"{quoted(name)} must be made of letters and spaces, so that a riddle can say it.")
    if " ".join(spelling) in vocabulary.RESERVED:
        raise InputError(f"{quoted(name)} already has a meaning in riddles. Choose another word.")
    return " ".join(spelling)


def _one_of(kind: str, names: tuple[str, ...]) -> AfterValidator:
    def check(name: str) -> str:
        if name.casefold() not in names:
            raise InputError(f"{unknown_name(kind, name, names)} Leave it empty for a labelled stand-in.")
        return name.casefold()

    return AfterValidator(check)


def _colour(text: str) -> str:
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}", text):
        raise InputError(f"{quoted(text)} is not a colour. Write six hex digits, such as #7fb069.")
    return "#" + text.lstrip("#").lower()


def _key(text: str) -> str:
    if not re.fullmatch(r"[a-zA-Z]", text):
        raise InputError(f"A key is one letter from A to Z, not {quoted(text)}.")
    return text.lower()


Name = Annotated[str, Field(max_length=24), AfterValidator(_spelled)]
Id = Annotated[Name, AfterValidator(lambda name: name.replace(" ", "_"))]
ItemId = Annotated[str, Field(max_length=100), AfterValidator(lambda name: _spelled(name).replace(" ", "_"))]
"""An ingredient, or what a station makes of one."""
Level = Annotated[int, Field(ge=1, le=MOST_LEVELS), BeforeValidator(level_number)]


class Sparse(Settings):
    """An entry of a list whose empty optional fields are left out when it is saved."""

    @model_serializer(mode="wrap")
    def _without_blanks(self, dump: Any) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if value not in (None, (), [], {})}


class _Thing(Sparse):
    id: Id
    name: Name
    level: Level

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, self.id.replace("_", " ")


class Ingredient(_Thing):
    key: Annotated[str, AfterValidator(_key)] | None = None
    picture: Annotated[str, _one_of("picture", FOOD_PICTURES)] | None = None
    colour: Annotated[str, AfterValidator(_colour)] | None = None


class Equipment(_Thing):
    verbs: tuple[Name, ...] = Field(min_length=1, max_length=5)
    adjectives: tuple[Name, ...] = Field(default=(), max_length=5)
    """The first names what it prepares: "cut" gives `cut_tomato`."""
    prepares: tuple[ItemId, ...] = Field(default=(), max_length=MOST_INGREDIENTS)
    turns: dict[ItemId, Id] = Field(default={}, max_length=MOST_INGREDIENTS)
    """Items that it turns into others, which then have no bin."""
    seconds: float | None = Field(default=None, ge=0, le=60)
    picture: Annotated[str, _one_of("picture", STATION_PICTURES)] | None = None

    @model_validator(mode="after")
    def _makes_something(self) -> Self:
        if not self.prepares and not self.turns:
            raise InputError(f"The {self.name} makes nothing. List what it prepares, or what it turns.")
        if self.prepares and not self.adjectives:
            raise InputError(f'The {self.name} needs an adjective for what it prepares, such as "grilled".')
        if both := [name for name in self.prepares if name in self.turns]:
            raise InputError(f"The {self.name} cannot both prepare and turn {both[0]}.")
        return self

    def product(self, source: str) -> str:
        return self.turns.get(source) or f"{self.adjectives[0]}_{source}".replace(" ", "_")


@dataclass(frozen=True, slots=True)
class Food:
    """Anything that can lie on a plate."""

    id: str
    name: str
    ingredient: str
    """What bans and "different" go by: tomato for cut tomato, but yogurt for yogurt."""
    level: int
    forms: tuple[str, ...]
    """Each item that it is on the way from its bin, itself last."""
    stations: tuple[str, ...] = ()
    """Those that it goes through, in order."""

    @property
    def source(self) -> str:
        """What its last station is given, or itself if it comes from a bin."""
        return self.forms[-2:][0]

    @property
    def station(self) -> str | None:
        return self.stations[-1] if self.stations else None

    @property
    def prepared(self) -> bool:
        return self.id != self.ingredient


class Kitchen(Settings):
    bread: Id
    ingredients: tuple[Ingredient, ...] = Field(min_length=1, max_length=MOST_INGREDIENTS)
    equipment: tuple[Equipment, ...] = Field(max_length=MOST_EQUIPMENT)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        refuse((*self._missing_pieces(), *self._repeats()))
        return self

    def _missing_pieces(self) -> Iterator[Fault]:
        ids = [ingredient.id for ingredient in self.ingredients]
        made = {name: place for place, tool in enumerate(self.equipment) for name in tool.turns.values()}
        if self.bread not in ids:
            yield Fault(("bread",), f"Sandwiches need {self.bread}, so it must be among the ingredients.")
        elif self.bread in made:
            message = f"Sandwiches need {self.bread}, which has no bin because equipment makes it."
            yield Fault(("equipment", made[self.bread], "turns"), message)
        for name in (lacking := [name for name in made if name not in ids]):
            message = f"Equipment makes {name}, so add {name} to the ingredients."
            yield Fault(("equipment", made[name], "turns"), message, name)
        if not lacking:
            prepared = [tool.product(name) for tool in self.equipment for name in tool.prepares]
            yield from self._broken_chains([*ids, *prepared])

    def _broken_chains(self, known: list[str]) -> Iterator[Fault]:
        for row, tool in enumerate(self.equipment):
            for name in (*tool.prepares, *tool.turns):
                place = ("equipment", row, "turns" if name in tool.turns else "prepares")
                takes = f"The {tool.name} takes {name.replace('_', ' ')}"
                if name not in known:
                    yield Fault(place, f"{takes}. {unknown_name('ingredient', name, self.items)}", name)
                elif name not in self.items:
                    yield Fault(place, f"{takes}, which cannot be made from anything in a bin.")
                elif tool.id in self.items[name].stations:
                    yield Fault(
                        place, f"{takes}, which has been there already. An item visits a station once."
                    )

    def _repeats(self) -> Iterator[Fault]:
        uses: list[tuple[str, str, Place]] = []
        for row, each in enumerate(self.ingredients):
            words = {each.id.replace("_", " "): "id", each.name: "name"}
            uses += [("word", word, ("ingredients", row, column)) for word, column in words.items()]
            uses += [("key", each.key, ("ingredients", row, "key"))] if each.key else []
        for row, tool in enumerate(self.equipment):
            words = {tool.id.replace("_", " "): "id", tool.name: "name"}
            words |= dict.fromkeys(tool.verbs, "verbs") | dict.fromkeys(tool.adjectives, "adjectives")
            prepared = [(tool.product(name).replace("_", " "), "prepares") for name in tool.prepares]
            uses += [
                ("word", word, ("equipment", row, column)) for word, column in (*words.items(), *prepared)
            ]
            uses += [("product", name, ("equipment", row, "turns")) for name in tool.turns.values()]
        counts = Counter(use[:2] for use in uses)
        for kind, name, place in uses:
            if counts[kind, name] > 1:
                yield Fault(place, f'The {kind} "{name}" is used twice. Each needs one meaning.')

    @cached_property
    def vocabulary(self) -> dict[tuple[str, ...], tuple[str, str]]:
        """From the words of each name to its role and the id that it stands for."""
        roles = [(vocabulary.INGREDIENT, each.id, each.names) for each in self.ingredients]
        # A verb wins where a station is named after it, and the parser tells the two apart.
        roles += [(vocabulary.STATION, tool.id, tool.names) for tool in self.equipment]
        roles += [(vocabulary.VERB, tool.id, tool.verbs) for tool in self.equipment]
        roles += [(vocabulary.ADJECTIVE, tool.id, tool.adjectives) for tool in self.equipment]
        return {tuple(word.split()): (role, name) for role, name, words in roles for word in words}

    @cached_property
    def stations(self) -> dict[str, Equipment]:
        return {tool.id: tool for tool in self.equipment}

    @cached_property
    def items(self) -> dict[str, Food]:
        """Every ingredient, then what equipment prepares."""
        given = {i.id: Food(i.id, i.name, i.id, i.level, (i.id,)) for i in self.ingredients}
        steps = [(tool, source) for tool in self.equipment for source in (*tool.turns, *tool.prepares)]
        products = [tool.product(source) for tool, source in steps]
        items = {name: item for name, item in given.items() if name not in products}
        # Each round takes every chain at least one station further.
        for tool, source in steps * len(self.equipment):
            if (made := tool.product(source)) not in items and (raw := items.get(source)):
                own = given[made] if source in tool.turns else None
                items[made] = Food(
                    made,
                    own.name if own else f"{tool.adjectives[0]} {raw.name}",
                    made if own else raw.ingredient,
                    max(tool.level, raw.level, (own or raw).level),
                    (*raw.forms, made),
                    (*raw.stations, tool.id),
                )
        return {name: items[name] for name in (*given, *products) if name in items}

    @cached_property
    def products(self) -> dict[tuple[str, str], str]:
        """From a station and what goes in to what comes out."""
        return {(item.station, item.source): item.id for item in self.items.values() if item.station}

    @cached_property
    def hotkeys(self) -> dict[str, str]:
        """Each bin's letter: its own, or the first free one of its name, or any that is left."""
        keys = {ingredient.id: ingredient.key for ingredient in self.ingredients if ingredient.key}
        for name in self.bins(MOST_LEVELS):
            letters = (it for it in self.items[name].name + ascii_lowercase if it in ascii_lowercase)
            if name not in keys and (free := [key for key in letters if key not in keys.values()]):
                keys[name] = free[0]
        return keys

    def available(self, level: int) -> list[Food]:
        return [item for item in self.items.values() if item.level <= level]

    def bins(self, level: int) -> list[str]:
        return [item.id for item in self.available(level) if item.station is None]

    def item_named(self, text: str) -> str:
        """The id for `cut_tomato`, "Sliced Tomato" or "olive oil"."""
        if name := self._item_spelled(vocabulary.pieces(text)):
            return name
        raise unknown_name("item", text, self.items)

    def _item_spelled(self, spelling: tuple[str, ...]) -> str:
        role, name = self.vocabulary.get(spelling, ("", ""))
        if role == vocabulary.INGREDIENT:
            return name
        for split in range(1, len(spelling)):
            role, station = self.vocabulary.get(spelling[:split], ("", ""))
            source = self._item_spelled(spelling[split:]) if role == vocabulary.ADJECTIVE else ""
            if made := self.products.get((station, source)):
                return made
        return ""
