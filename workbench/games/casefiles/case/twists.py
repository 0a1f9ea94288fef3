"""What each twist and each theme does to a case.

A new twist is a record here, a `hint_NAME` line and a weight in the content, and both in `content/upgrades`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from workbench.engine.streams import Stream


class Twist(NamedTuple):
    hint_names: tuple[str, ...] = ()  # the placeholders of its hint
    in_any: bool = False  # shares the weight "any", which means the spec's six
    silences_log: bool = False
    trips_sensor: bool = False
    mutes_witness: bool = False
    moves_item: bool = False
    shifts_watch: bool = False
    hides_entry: bool = False
    tamper: Callable[[Any, Stream], Any] | None = None
    """For whatever the switches above cannot say: takes the drawn `World`, and returns it changed."""


TWISTS = {
    "device_gap": Twist(in_any=True, silences_log=True),
    "false_positive": Twist(in_any=True, trips_sensor=True),
    "reluctant_witness": Twist(("person",), in_any=True, mutes_witness=True),
    "item_handoff": Twist(in_any=True, moves_item=True),
    "time_confusion": Twist(("device", "person", "when"), in_any=True, shifts_watch=True),
    "locked_room": Twist(in_any=True, hides_entry=True),
}
NO_TWIST = Twist()


class Theme(NamedTuple):
    note_names: tuple[str, ...] = ()  # the placeholders of its line in the briefing
    cat: bool = False
    couriers: bool = False
    party: bool = False
    builders: bool = False
    outage: bool = False
    guest: bool = False


THEMES = {
    "pet_week": Theme(cat=True),
    "delivery_week": Theme(("room",), couriers=True),
    "party_night": Theme(("percent",), party=True),
    "renovation": Theme(builders=True),
    "power_outage": Theme(("room", "rooms"), outage=True),
    "guest_weekend": Theme(("person",), guest=True),
}
NO_THEME = Theme()
