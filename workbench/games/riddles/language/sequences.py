"""Works out which slot of the plate each item of an ORDERED riddle must fill."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from workbench.engine.errors import quoted
from workbench.games.riddles.content.vocabulary import AFTER, BEFORE, LAST, MIDDLE, PLACES, THEN
from workbench.games.riddles.language.orders import Slots
from workbench.games.riddles.language.tokens import Token, refusal

LINKS = (THEN, BEFORE, AFTER, ">")
_EXAMPLE = '"bread, then egg, then cheese"'


@dataclass(slots=True)
class Mention:
    item: str | None
    """None for "any"."""
    count: int | None = None
    joins: list[Token] = field(default_factory=list)
    """The words that join it to the mention before."""
    place: Token | None = None
    """A word such as "first"."""

    @property
    def link(self) -> Token | None:
        """The word that sets it before or after the mention before."""
        return next((word for word in self.joins if word.role in LINKS), None)

    @property
    def copies(self) -> list[str | None]:
        return [self.item] * (self.count or 1)


def slots_of(mentions: Sequence[Mention], total: int | None, all_in_order: bool) -> Slots:
    """What each slot must hold. It is None where the riddle leaves that open."""
    named = Counter(item for each in mentions for item in each.copies)
    size = total or named.total()
    if named.total() > size:
        raise refusal(
            "sequence", f"It lists {named.total()} items, but its total is {size}. Raise the total."
        )
    if size < 2 or not any(named):
        raise refusal("sequence", f'An order needs more to go on. Write {_EXAMPLE}, or "3 items, egg last".')
    is_listed = all_in_order or any(each.link for each in mentions)
    slots = _as_listed(mentions, size, all_in_order) if is_listed else _as_placed(mentions, size)
    loose = named - Counter(filter(None, slots))
    # With one kind of item left for the open slots, they are not open.
    if len(loose) == 1 and loose.total() == slots.count(None):
        slots = [item or next(iter(loose)) for item in slots]
    if not any(slots):
        raise refusal("sequence", f"No item has a place. Name one, as in {_EXAMPLE}.")
    return tuple(slots)


def _start(mention: Mention, word: Token, size: int) -> int:
    """The first slot, from 0, of a mention that has a place."""
    slot, others = PLACES[word.text], size - len(mention.copies)
    if slot == MIDDLE and others % 2:
        raise refusal("sequence", f'{size} items have no "middle". Ask for one more, or write "second".')
    start = {LAST: others, MIDDLE: others // 2}.get(slot, slot - 1)
    if start > others:
        raise refusal(
            "sequence", f"{quoted(word.text)} is past the end of {size} items. Say how many items in all."
        )
    return start


def _as_placed(mentions: Sequence[Mention], size: int) -> list[str | None]:
    """For "bread first, egg, cheese last"."""
    taken: dict[int, str | None] = {}
    for each in mentions:
        if not (word := each.place):
            continue
        if each.item and any(other.item == each.item and not other.place for other in mentions):
            name = each.item.replace("_", " ")
            raise refusal("ambiguous", f"Is that one {name} or two? Name it only with {quoted(word.text)}.")
        for slot, item in enumerate(each.copies, _start(each, word, size)):
            if slot in taken:
                raise refusal("sequence", f"{quoted(word.text)} puts a second item in slot {slot + 1}.")
            taken[slot] = item
    return [taken.get(slot) for slot in range(size)]


def _as_listed(mentions: Sequence[Mention], size: int, all_in_order: bool) -> list[str | None]:
    """For "bread, then egg and cheese". Items joined by "and" may change places with each other."""
    runs = _runs(mentions)
    free = [run for run in runs if not all_in_order and _is_free(run)]
    listed = [each for run in runs for each in run]
    slots = [None if run in free else item for run in runs for each in run for item in each.copies]
    if len(free) > 1 or (free and (len(slots) < size or not all(each.item for each in listed))):
        word = next(word for each in free[-1][1:] for word in each.joins if word.role in "+w")
        raise refusal(
            "ambiguous", f'Does order matter around {quoted(word.text)}? Write "then" in its place.'
        )
    offset, before = None if len(slots) < size else 0, 0
    for each in listed:
        if each.place:
            stated = _start(each, each.place, size) - before
            if offset not in (None, stated) or not 0 <= stated <= size - len(slots):
                raise refusal("sequence", f"{quoted(each.place.text)} disagrees with the rest of the order.")
            offset = stated
        before += len(each.copies)
    if offset is None:
        remedy = 'Add "first" or "last", or write "then any" for each other item.'
        raise refusal("ambiguous", f"Where among the {size} items do these go? {remedy}")
    return [*[None] * offset, *slots, *[None] * (size - offset - len(slots))]


def _runs(mentions: Sequence[Mention]) -> list[list[Mention]]:
    """The mentions between one link and the next, in the order of the plate."""
    runs: list[list[Mention]] = []
    for each in mentions:
        if each.link or not runs or (each.place and any(word.role in "+w" for word in each.joins)):
            runs.append([])
        runs[-1].append(each)
    links = [each.link for each in mentions if each.link]
    for word in (word for word in links if word.role in (BEFORE, AFTER)):
        is_mixed = any((other.role == AFTER) != (word.role == AFTER) for other in links)
        if is_mixed or any(each.joins[:1] and each.joins[0].role == "," for run in runs for each in run[1:]):
            raise refusal(
                "ambiguous", f"It is not clear how far {quoted(word.text)} reaches. Write {_EXAMPLE}."
            )
    return runs[::-1] if links and links[0].role == AFTER else runs


def _is_free(run: Sequence[Mention]) -> bool:
    return any(word.role in "+w" for each in run[1:] for word in each.joins)
