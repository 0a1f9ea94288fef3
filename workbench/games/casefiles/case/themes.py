"""The modifiers that themes are made of, and what a case keeps of its theme and its household's words."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from workbench.engine.editing.spellings import as_one_of
from workbench.engine.errors import unknown_name
from workbench.engine.settings import Settings
from workbench.games.casefiles.case.people_and_things import Aside, Name, Text, filled_from


class Modifier(NamedTuple):
    """The player is told of it by the line `rule_NAME`."""

    effect: str
    unit: str = ""  # what its strength counts, if it has one
    usual: str = ""  # the setting in `themes` that holds its usual strength
    lines: tuple[str, ...] = ()  # what it adds to the evidence
    rule_names: tuple[str, ...] = ()  # the placeholders of its rule
    warns: bool = True  # a player must know of it, so the briefing says so


MODIFIERS = {
    "prowls": Modifier(
        "Something trips the motion sensors of empty rooms.", "windows", "pet_prowls", ("strays_cat",)
    ),
    "parcels": Modifier(
        "Callers at one room leave slips that say who was there.",
        "windows",
        "deliveries",
        ("parcel_signed", "parcel_missed"),
        ("room",),
    ),
    "fobs": Modifier("Door logs name nearly everybody.", warns=False),
    "crowds": Modifier(
        "People head for company more, or less.", "%", "party_gather_percent", (), ("percent",), False
    ),
    "glimpses": Modifier(
        "Witnesses see next door more, or less.", "%", "party_glimpse_percent", (), ("percent",), False
    ),
    "blur": Modifier(
        "Whatever is said with less confidence may be wrong.", "%", "party_blur_percent", (), ("percent",)
    ),
    "tools": Modifier("Methods and marks are those kept for renovation.", warns=False),
    "noise": Modifier("Nobody can hear the deed.", "windows", "noisy_windows", ("noise",)),
    "outage": Modifier("No device logs one window.", lines=("outage",)),
    "dark": Modifier(
        "Rooms cannot be searched until a flashlight is found.",
        "rooms",
        "dark_rooms",
        ("too_dark", "flashlight"),
        ("room", "rooms"),
    ),
    "guest": Modifier("A sixth suspect, who can vouch for nobody.", "", "", ("stranger",), ("person",)),
}

FIRST_THEMES = {
    "pet_week": ("prowls",),
    "delivery_week": ("parcels", "fobs"),
    "party_night": ("crowds", "glimpses", "blur"),
    "renovation": ("tools", "noise"),
    "power_outage": ("outage", "dark"),
    "guest_weekend": ("guest",),
}
"""What a case means that names its theme and holds no record of it, as those of two releases do."""


def _known(name: str) -> str:
    if (name := as_one_of(name, list(MODIFIERS))) not in MODIFIERS:
        raise unknown_name("modifier", name, MODIFIERS)
    return name


ModifierName = Annotated[str, AfterValidator(_known)]
ThemeBriefing = Annotated[Aside, filled_from("house", "item")]


class Week(Settings):
    """A theme as one case was dealt with it."""

    name: Name
    briefing: ThemeBriefing
    modifiers: dict[ModifierName, int]
    """Each with its strength."""


class Voice(Settings):
    """The lines that a case's household and theme say in their own way."""

    lines: dict[str, tuple[Text, ...]]
