"""Riddles against each other, and what a design can serve once its bank is linted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from workbench.engine.editing.sheets import Problem
from workbench.games.riddles.content.settings import BankEntry, RiddleSettings
from workbench.games.riddles.language.orders import Order
from workbench.games.riddles.lint.riddles import RiddleReview, review
from workbench.games.riddles.play.puzzle import Riddle


@dataclass(frozen=True, slots=True)
class Menu:
    reviews: tuple[RiddleReview, ...]
    """One for each entry of the bank."""
    riddles: Mapping[str, Riddle]
    """Those with no error, by id."""
    pools: Mapping[int, tuple[Riddle, ...]]
    """Those whose type has weight. A level with none is absent."""


@lru_cache(maxsize=8)
def menu(settings: RiddleSettings) -> Menu:
    reviews = tuple(review_bank(settings.bank, settings))
    riddles = {review.riddle.id: review.riddle for review in reviews if review.riddle}
    served = [riddle for riddle in riddles.values() if settings.selection.type_mix[riddle.type] > 0]
    if settings.selection.order_by_id:
        served.sort(key=lambda riddle: riddle.id)
    pools = {
        level: tuple(riddle for riddle in served if riddle.level == level) for level in settings.level_numbers
    }
    return Menu(reviews, riddles, {level: pool for level, pool in pools.items() if pool})


def review_bank(entries: Sequence[BankEntry], settings: RiddleSettings) -> list[RiddleReview]:
    """Each riddle, also against those before it."""
    ids: set[str] = set()
    meanings: dict[tuple[int, Order], str] = {}
    reviews = []
    for entry in entries:
        own = review(entry, settings)
        if entry.id in ids:
            message = f'An earlier riddle already has the id "{entry.id}". Give this one its own.'
            repeated = Problem("error", "repeated_id", message, column="id", id=entry.id)
            own = RiddleReview(own.order, None, (*own.problems, repeated))
        ids.add(entry.id)
        if own.riddle:
            twin = meanings.setdefault(meaning(own.riddle), entry.id)
            own = own if twin == entry.id else _with_twin(own, entry.id, twin)
        reviews.append(own)
    return reviews


def review_addition(entry: BankEntry, settings: RiddleSettings, bank: Iterable[Riddle]) -> RiddleReview:
    """A riddle with an id of its own, against a bank that is already linted."""
    own = review(entry, settings)
    wanted = meaning(own.riddle) if own.riddle else None
    twins = (riddle.id for riddle in bank if riddle.level == entry.level and meaning(riddle) == wanted)
    return _with_twin(own, entry.id, twin) if (twin := next(twins, None)) else own


def _with_twin(own: RiddleReview, riddle_id: str, twin: str) -> RiddleReview:
    message = f'It asks for the same as "{twin}" on this level. Change or remove one of them.'
    same = Problem("warning", "same_meaning", message, column="text", id=riddle_id)
    return replace(own, problems=(*own.problems, same))


def meaning(riddle: Riddle) -> tuple[int, Order]:
    """Equal for two riddles that ask for the same on one level, however they are worded."""
    return riddle.level, replace(riddle.order, cooking=False)


def bank_problems(entries: Sequence[BankEntry], settings: RiddleSettings) -> list[Sequence[Problem]]:
    return [review.problems for review in review_bank(entries, settings)]


def newly_broken(before: RiddleSettings, after: RiddleSettings) -> list[Problem]:
    return [
        Problem(
            "warning", "breaks_riddle", f'"{old.riddle.text}" is no longer served. {new.problems[0].message}'
        )
        for old, new in zip(menu(before).reviews, menu(after).reviews, strict=True)
        if old.riddle and not new.riddle
    ]
