"""What differs from one shape to the next, and from one liar model to the next."""

from typing import NamedTuple


class Shape(NamedTuple):
    must_prove: tuple[str, ...]
    """`item` is the room that the item is in now. The form asks for it under "where"."""
    look: str = "one"  # of the scene, in a search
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
        """In a case with a source, one person's work also shows whether it was rigged."""
        return self.look if self.look != "one" else "rigged" if self.delayed else "by_hand"

    @property
    def hides_culprit(self) -> bool:
        """If not, the question is when it happened."""
        return not (self.harmless or self.named or self.staged)


SHAPES = {
    "classic": Shape(("who", "when", "where", "how", "why"), plain=True),
    "frame_job": Shape(("who", "planted"), planted=True),
    "false_alarm": Shape(("when", "item"), "gentle", depths=(1, 3), harmless=True),
    "two_step": Shape(("who", "when", "how"), delayed=True),
    "reverse": Shape(("when", "where", "how"), depths=(1, 3), named=True),
    "constraint": Shape(("who", "when"), "wiped", depths=(2,), wiped=True),
    "collusion": Shape(("who", "when"), "pair", culprits=2),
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
