"""The puzzles of a playtest's arms: choosing them, and opening them again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase

from workbench.design.changes import differences
from workbench.design.collections.collection import Entry, PuzzleCollection
from workbench.design.collections.files import CollectionFile
from workbench.design.collections.kept import Kept
from workbench.design.designs import Design
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError, WorkbenchError, quoted
from workbench.engine.game import AnyGame, GameType
from workbench.engine.registry import game_named
from workbench.engine.runs import Run
from workbench.engine.words import first_few, humanised, joined
from workbench.store.designs import DesignStore
from workbench.store.playtests import ARM_NAMES, Playtest, PlaytestStore, check_puzzle_count
from workbench.studies.basis import groups_of
from workbench.studies.calendars.review import stretches

_FILE_NAME = "Playtest"
_ENOUGH_UNSHARED = 20
_MOST_CHANGES_NAMED = 4


@dataclass(frozen=True)
class PlaytestPlan:
    game: str
    first: Deal
    collection: str
    designs: Sequence[Design]
    puzzles: Sequence[Sequence[Kept]]
    warning: str
    """What the designer must hear before the link is made."""

    def stored(self, title: str, designs: DesignStore, playtests: PlaytestStore) -> Playtest:
        collections = (PuzzleCollection(_FILE_NAME, self.game, tuple(map(Entry, it))) for it in self.puzzles)
        arms = list(zip(map(designs.put, self.designs), map(CollectionFile.of, collections), strict=True))
        return playtests.create(title, self.game, self.first, len(self.puzzles[0]), arms, self.collection)


def planned(
    game: GameType, designs: Sequence[Design], source: Deal | PuzzleCollection, count: int
) -> PlaytestPlan:
    """The first `count` puzzles from a deal on, or of a collection, for an arm a design."""
    check_puzzle_count(count)
    (a, *others), warnings = [game(design[game.name]) for design in designs], []
    if isinstance(source, Deal):
        first, name, puzzles = source, "", _dealt(a, source, count)
    elif source.game != game.name or not source.entries:
        raise InputError(f"{quoted(source.name)} holds no {game.noun}s.")
    else:
        puzzles = [entry.kept for entry in source.entries[:count]]
        first, name = Deal(puzzles[0].deal.seed, 1, puzzles[0].deal.options), source.name
    if not others:
        return PlaytestPlan(game.name, first, name, designs, [puzzles], "")
    if a.settings == (b := others[0]).settings:
        warnings.append(f"The two designs of {game.name} are the same, so any gap will be chance.")
    played = {group for kept in puzzles for group in a.group_of(kept.deal.options).values()}
    if (edited := _groups_edited(a, b)) and played.isdisjoint(edited):
        named = joined([humanised(group) for group in edited], "or")
        warnings.append(f"None of these {game.noun}s is {named}, so your changes there are not tested.")
    in_a = [_carried(a, kept) for kept in puzzles]
    if unfit := [place for place, kept in enumerate(in_a, 1) if not kept]:
        named = stretches(unfit, game.noun)
        warnings.append(f"In arm A, {named} would be unfair or differ, and will play as kept.")
    arm_a = [carried or kept for carried, kept in zip(in_a, puzzles, strict=True)]
    dealing = _dealing_changes(a, b)
    arm_b = [(None if dealing else _carried(b, kept)) or _again(b, kept) for kept in arm_a]
    if other := [
        place for place, pair in enumerate(zip(arm_a, arm_b, strict=True), 1) if not _is_same(*pair)
    ]:
        cause = "at least one of " * (len(dealing) > 1) + first_few(dealing, _MOST_CHANGES_NAMED)
        why = f"{cause} changes what is dealt" if dealing else "A's would be unfair under B's rules"
        warnings.append(
            f"The arms cannot share {stretches(other, game.noun)}, since {why}. Arm B deals its own from "
            f"the same seeds. The verdict allows for the luck of that deal, so with under {_ENOUGH_UNSHARED} "
            f"{game.noun}s it can tell only a large gap."
        )
    return PlaytestPlan(game.name, first, name, designs, [arm_a, arm_b], " ".join(warnings))


def _dealt(game: AnyGame, first: Deal, count: int) -> list[Kept]:
    deals = [first]
    while len(deals) < count:
        deals.append(game.following(deals[-1]))
    return [Kept.of(game, deal, game.puzzle(deal)) for deal in deals]


def _groups_edited(before: AnyGame, game: AnyGame) -> list[str]:
    paths = [change.path.split(".") for change in differences(game.name, before.settings, game.settings)]
    return [group for group in groups_of(game) if any(group in path for path in paths)]


def _dealing_changes(before: AnyGame, game: AnyGame) -> list[str]:
    patterns = [f"{game.name}.{each}" for each in (*game.publisher().play_settings, "imports*", "goals*")]
    paths = (change.path for change in differences(game.name, before.settings, game.settings))
    return [path for path in paths if not any(fnmatchcase(path, pattern) for pattern in patterns)]


def _carried(game: AnyGame, kept: Kept) -> Kept | None:
    """The same puzzle under other rules, if it is still fair."""
    if kept.settings == game.settings:
        return kept
    with suppress(WorkbenchError):
        game.deal_for(kept.deal.seed, **game.group_of(kept.deal.options))  # it may have lost that difficulty
        puzzle = game.publisher().carried(kept.settings, kept.puzzle, kept.deal)
        if puzzle is not None and game.publisher().is_fair(puzzle):
            carried = Kept.of(game, kept.deal, puzzle)
            carried.run()
            return carried
    return None


def _again(game: AnyGame, kept: Kept) -> Kept:
    deal = game.deal_for(kept.deal.seed, kept.deal.number, **kept.deal.options)
    return Kept.of(game, deal, game.puzzle(deal))


def _is_same(a: Kept, b: Kept) -> bool:
    """Whether they are one puzzle, perhaps under other rules."""
    if a.puzzle_json == b.puzzle_json:
        return True
    with suppress(WorkbenchError):
        start = b.run()
        publisher = start.game.publisher()
        carried = publisher.carried(a.settings, a.puzzle, a.deal)
        return carried is not None and publisher.freeze(carried) == publisher.freeze(start.puzzle)
    return False


def has_same_puzzles(designs: DesignStore, playtest: Playtest) -> bool:
    """In every arm. It is worked out from the puzzles, since playtests of the second release do not say."""
    pairs = ((kept_in(designs, playtest, arm, number) for arm in ARM_NAMES) for number in playtest.numbers)
    return len(playtest.arms) == 1 or all(_is_same(*pair) for pair in pairs)


def kept_in(designs: DesignStore, playtest: Playtest, arm_name: str, number: int) -> Kept:
    arm = playtest.arm(arm_name)
    if arm.collection_id:
        puzzles = designs.collections.get(_FILE_NAME, arm.collection_id).opened(needs_game=False)
        return puzzles.entry(number - playtest.first.number + 1).kept
    settings = designs.get(arm.design_id)[playtest.game]
    return Kept.from_run(Run.start(game_named(playtest.game)(settings), playtest.deal(number)))
