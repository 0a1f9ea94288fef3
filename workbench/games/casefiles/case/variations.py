"""What each shape, liar model and twist does to a case.

A new twist is a record here, a `hint_NAME` line and a weight in the content, and both in `content/upgrades`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from workbench.engine.streams import Stream


class Shape(NamedTuple):
    must_prove: tuple[str, ...]
    """`item` is the room that the item is in now. The form asks for it under "where"."""
    look: str = "one"  # of the scene, in a search
    opener: str = "gossip"  # the verb whose evidence pays first
    culprits: int = 1
    depths: tuple[int, ...] = (1, 2, 3, 4)  # that a case can be built for
    plain: bool = False  # rotation asks for something else now and then
    planted: bool = False  # an innocent's belonging is left at the scene
    harmless: bool = False  # there was no crime
    delayed: bool = False  # it was rigged, and went off later
    named: bool = False  # the briefing names the culprit
    wiped: bool = False  # only access and distance rule people out
    staged: bool = False  # the reporter did it, and gives false times

    @property
    def closer_look(self) -> str:
        """In a case of a set depth, one person's work also shows whether it was rigged."""
        return self.look if self.look != "one" else "rigged" if self.delayed else "by_hand"

    @property
    def hides_culprit(self) -> bool:
        """If not, the question is when it happened."""
        return not (self.harmless or self.named or self.staged)


SHAPES = {
    "classic": Shape(("who", "when", "where", "how", "why"), plain=True),
    "frame_job": Shape(("who", "planted"), opener="search", planted=True),
    "false_alarm": Shape(("when", "item"), "gentle", "search", depths=(1, 3), harmless=True),
    "two_step": Shape(("who", "when", "how"), opener="logs", delayed=True),
    "reverse": Shape(("when", "where", "how"), opener="search", depths=(1, 3), named=True),
    "constraint": Shape(("who", "when"), "wiped", "whereabouts", depths=(2,), wiped=True),
    "collusion": Shape(("who", "when"), "pair", "whereabouts", culprits=2),
    "inside_job": Shape(("who", "when", "why"), depths=(1, 3), staged=True),
}


class Liar(NamedTuple):
    blank: bool = False  # names no room
    roundabout: bool = False  # names a room next door
    hesitant: bool = False  # KOA calls anything as unsure as this a shaky memory

    @property
    def evasive(self) -> bool:
        """Says nothing false."""
        return self.blank or self.roundabout


LIARS = {
    "confident_lie": Liar(),
    "omission": Liar(blank=True),
    "misremember": Liar(hesitant=True),
    "misleading_truth": Liar(roundabout=True),
}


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
