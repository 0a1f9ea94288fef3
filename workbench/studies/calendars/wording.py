"""Bringing the words of kept puzzles up to date with the design, while each plays as it did."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from workbench.design.collections.collection import LONGEST_NOTE, Entry, PuzzleCollection
from workbench.design.collections.kept import Kept
from workbench.design.designs import Design
from workbench.engine.errors import WorkbenchError
from workbench.engine.game import GameType
from workbench.engine.goals import GameSettings
from workbench.engine.registry import game_named
from workbench.players.wording import Change, texts_in, with_words
from workbench.studies.sampling.samples import Progress, no_progress

_MOST_TRIED_ALONE = 30


@dataclass(frozen=True)
class Wording:
    """How a kept puzzle's words stand beside the design's."""

    stale: tuple[Change, ...] = ()
    """What a refresh would take."""
    doubtful: tuple[Change, ...] = ()
    refused: tuple[Change, ...] = ()
    settings: Any = None
    """The puzzle's own, once refreshed."""


def wording_of(kept: Kept, settings: GameSettings, anyway: bool = False) -> Wording:
    """With `anyway`, doubtful changes are taken too."""
    kind = game_named(kept.game)
    try:
        changes = _changes(kind, kept.settings, settings)
        text = _text(kind, kept) if changes else ""
    except WorkbenchError:  # It no longer fits its game, which the review reports.
        return Wording()
    kinds = ("words", "doubtful") if anyway else ("words",)
    taken = [each for each in changes if each.kind in kinds]
    left = [each for each in changes if each.kind not in kinds and each.mark in text]
    if taken and _differs(kind, kept, taken) is None:
        tried, taken = taken, []
        for number, each in enumerate(sorted(tried, key=lambda each: each.mark not in text)):
            if number < _MOST_TRIED_ALONE and _differs(kind, kept, [*taken, each]) is not None:
                taken.append(each)
            elif each.mark in text:
                left.append(replace(each, kind="refused"))
    is_stale = taken and (_differs(kind, kept, taken) or not all(each.mark for each in taken))
    return Wording(
        tuple([each for each in taken if each.mark in text] or taken) if is_stale else (),
        tuple(each for each in left if each.kind == "doubtful"),
        tuple(each for each in left if each.kind == "refused"),
        _reworded(kept.settings, tuple(taken)) if is_stale else None,
    )


def refreshed(
    collection: PuzzleCollection, design: Design, anyway: bool = False, progress: Progress = no_progress
) -> PuzzleCollection:
    """Locked days are refreshed too, since their puzzles stay."""
    kind, settings = game_named(collection.game), design[collection.game]
    entries: dict[object, Entry] = {}
    for place, entry in enumerate(collection.entries):
        kept = entry.kept
        if after := wording_of(kept, settings, anyway).settings:
            new = Kept.of(kind(after), kept.deal, _retold(kind, kept, after))
            kept = new if after == settings else replace(new, design_id=kept.design_id)
        # One puzzle may have been kept both before and after its words were mended.
        first = entries.get(key := place if collection.plan else kept.uid, entry)
        note = " ".join(dict.fromkeys((first.note, entry.note))).strip()[:LONGEST_NOTE]
        entries[key] = replace(entry, kept=kept, note=note, locked=first.locked or entry.locked)
        progress(1)
    return replace(collection, entries=tuple(entries.values()))


def _differs(kind: GameType, kept: Kept, changes: Sequence[Change]) -> bool | None:
    """Whether the puzzle itself reads differently with them. None if it cannot take them."""
    with suppress(WorkbenchError):
        return _differs_under(kind, kept, _reworded(kept.settings, tuple(changes)))
    return None


def _retold(kind: GameType, kept: Kept, after: GameSettings) -> Any:
    run = kept.run()
    with run.blamed():
        return kind(after).at(kept.deal).publisher().reworded(run)


@lru_cache(maxsize=32)
def _changes(kind: GameType, old: GameSettings, now: GameSettings) -> Sequence[Change]:
    return () if old == now else kind(old).publisher().wording_changes(now)


@lru_cache(maxsize=64)
def _reworded(settings: GameSettings, changes: tuple[Change, ...]) -> GameSettings:
    return with_words(settings, changes)


@lru_cache(maxsize=1024)
def _text(kind: GameType, kept: Kept) -> str:
    run = kept.run()
    return "\n".join(dict.fromkeys(texts_in(run.game.publisher().export(run.puzzle, run.deal))))


@lru_cache(maxsize=4096)
def _differs_under(kind: GameType, kept: Kept, after: GameSettings) -> bool:
    data = kind(after).at(kept.deal).publisher().export(_retold(kind, kept, after), kept.deal)
    run = kept.run()
    return bool(data != run.game.publisher().export(run.puzzle, run.deal))
