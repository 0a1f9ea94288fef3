"""The look of the riddles' pages. Every item and station is inline SVG, so no font or network is needed."""

import zlib
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from workbench.games.riddles.content.kitchen import (
    FOOD_PICTURES,
    STATION_PICTURES,
    Equipment,
    Ingredient,
    Kitchen,
)
from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "kitchen.css", "papers.css", "kitchen.js")
_draw: Any = LOOK.environment.get_template("drawings.html").module

_STAND_IN_COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7")
_SKINS = ("#f6d2b4", "#dfa87c", "#a86f48", "#eec39a")


def _drawing(thing: Ingredient | Equipment) -> Markup:
    is_food = isinstance(thing, Ingredient)
    name, colour = thing.picture or thing.id, getattr(thing, "colour", None)
    if name in (FOOD_PICTURES if is_food else STATION_PICTURES):
        return getattr(_draw, name)(colour) if colour else getattr(_draw, name)()
    colour = colour or _STAND_IN_COLOURS[zlib.crc32(thing.id.encode()) % len(_STAND_IN_COLOURS)]
    return (_draw.jar if is_food else _draw.machine)(colour, thing.name[:2].capitalize())


def picture_of(thing: Ingredient | Equipment) -> Markup:
    return _draw.framed(_drawing(thing))


@lru_cache(maxsize=1024)
def item_picture(item_id: str, kitchen: Kitchen) -> Markup:
    """A prepared item is its ingredient, sliced or steaming, with a badge of each station that made it."""
    item = kitchen.items[item_id]
    drawing = _drawing(next(known for known in kitchen.ingredients if known.id == item.ingredient))
    badges = Markup()
    steps = [kitchen.items[form] for form in item.forms[item.forms.index(item.ingredient) + 1 :]]
    for place, step in enumerate(steps):
        station = kitchen.stations[step.stations[-1]]
        look = station.picture or station.id
        if look == "board":
            drawing = _draw.sliced(drawing)
        elif look in ("oven", "grill", "saucepan"):
            drawing = _draw.heated(drawing)
        badges += _draw.badge(_drawing(station), 14 * (place + 1 - len(steps)))
    return _draw.framed(drawing + badges)


def portrait(number: int | None = None) -> Markup:
    """A customer, who looks the same each time round, or with no number the cook."""
    if number is None:
        return _draw.framed(_draw.person("#fff", _SKINS[1]) + _draw.chefs_hat())
    coat, skin = _STAND_IN_COLOURS[number % len(_STAND_IN_COLOURS)], _SKINS[number % len(_SKINS)]
    return _draw.framed(_draw.person(coat, skin) + _draw.haircut(number))


LOOK.environment.globals.update(item_picture=item_picture, picture_of=picture_of, portrait=portrait)
