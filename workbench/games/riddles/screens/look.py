"""The look of the riddles' pages. Every item and station is inline SVG, so no font or network is needed."""

import zlib
from functools import lru_cache

from markupsafe import Markup

from workbench.games.riddles.content.kitchen import Equipment, Ingredient, Kitchen
from workbench.games.riddles.screens import drawings
from workbench.ui.kit.looks import Look

_STAND_IN_COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7")
_SKINS = ("#f6d2b4", "#dfa87c", "#a86f48", "#eec39a")
_FRAME = Markup(
    '<svg class="pic" viewBox="0 0 48 48" aria-hidden="true" stroke="#3b2f2a" stroke-width="1.5" '
    'stroke-linejoin="round" stroke-linecap="round">{}</svg>'
)
_SLICE = Markup('<svg x="{x}" y="{y}" width="11" height="42" viewBox="{left} 0 12.6 48">{drawing}</svg>')
_HEATED = Markup('<g transform="translate(1 9) scale(.8)" style="filter:sepia(.55) brightness(.82)">{}</g>')
_BADGE = Markup(
    '<g transform="translate({})"><circle cx="38" cy="38" r="9.3" fill="#fff"/>'
    '<g transform="translate(31 31) scale(.29)">{}</g></g>'
)


def _drawing(thing: Ingredient | Equipment) -> Markup:
    known, stand_in = (
        (drawings.FOODS, drawings.JAR)
        if isinstance(thing, Ingredient)
        else (drawings.STATIONS, drawings.MACHINE)
    )
    name = thing.picture or thing.id
    if name in known:
        colour, shapes = known[name][0], Markup(known[name][1])
    else:
        colour = _STAND_IN_COLOURS[zlib.crc32(thing.id.encode()) % len(_STAND_IN_COLOURS)]
        shapes = Markup(stand_in + drawings.LABEL).format(thing.name[:2].capitalize())
    return Markup('<g fill="{}">{}</g>').format(getattr(thing, "colour", None) or colour, shapes)


def picture_of(thing: Ingredient | Equipment) -> Markup:
    return _FRAME.format(_drawing(thing))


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
            slices = (
                _SLICE.format(x=1 + 14 * n, y=4 - 2 * n, left=5 + 12.6 * n, drawing=drawing) for n in range(3)
            )
            drawing = Markup("").join(slices)
        elif look in ("oven", "grill", "saucepan"):
            drawing = _HEATED.format(drawing) + Markup(drawings.STEAM)
        badges += _BADGE.format(14 * (place + 1 - len(steps)), _drawing(station))
    return _FRAME.format(drawing + badges)


def portrait(number: int | None = None) -> Markup:
    """A customer, who looks the same each time round, or with no number the cook."""
    if number is None:
        return _FRAME.format(Markup(drawings.PERSON + drawings.CHEFS_HAT).format(coat="#fff", skin=_SKINS[1]))
    coat, skin = _STAND_IN_COLOURS[number % len(_STAND_IN_COLOURS)], _SKINS[number % len(_SKINS)]
    hair = drawings.HAIRCUTS[number % len(drawings.HAIRCUTS)]
    return _FRAME.format(Markup(drawings.PERSON + hair).format(coat=coat, skin=skin))


LOOK = Look(__file__, "kitchen.css", "papers.css", "kitchen.js")
LOOK.environment.globals.update(item_picture=item_picture, picture_of=picture_of, portrait=portrait)
