"""Scripted players, for trying a playtest out. Their playtest says so wherever it is shown."""

from collections.abc import Mapping
from dataclasses import replace

from workbench.engine.editing.edits import edited
from workbench.engine.errors import InputError, unknown_name
from workbench.engine.registry import game_named
from workbench.engine.runs import bots_of
from workbench.engine.streams import Stream
from workbench.store.designs import DesignStore
from workbench.store.played_runs import MOST_RUNS, Playtester, Whose
from workbench.store.playtests import Playtest, PlaytestStore
from workbench.studies.playtests.arms import kept_in


def rehearse(
    designs: DesignStore,
    store: PlaytestStore,
    playtest: Playtest,
    players: int,
    bot: str | None,
    changes: Mapping[str, object],
    seed: str,
) -> None:
    """`changes` are to the bot's settings, by path within the game's."""
    key, game = playtest.id, game_named(playtest.game)
    if playtest.first_day:
        raise InputError("A daily link is for people. Make a playtest of its calendar for scripted players.")
    before = len(store.runs(key, with_moves=False))
    if before and not playtest.is_scripted:
        raise InputError("People have played this playtest, so scripted players cannot join it.")
    if not 0 < players * playtest.puzzles <= MOST_RUNS - before:
        raise InputError(f"A playtest holds 1 to {MOST_RUNS:,} runs.")
    starts = {
        arm.name: [kept_in(designs, playtest, arm.name, number).run() for number in playtest.numbers]
        for arm in playtest.arms
    }
    bot = bot or starts["A"][0].game.fitting().bots()[0]
    scripts = {
        arm: [replace(start, game=game(edited(start.settings, changes)).at(start.deal)) for start in own]
        for arm, own in starts.items()
    }
    if bot not in (known := bots_of(game(scripts["A"][0].settings))):
        raise unknown_name("bot", bot, known)
    store.mark_scripted(key)
    for place in range(before // playtest.puzzles, before // playtest.puzzles + players):
        player, arm = f"scripted {place}", playtest.arms[place % len(playtest.arms)].name
        store.seat(Playtester(key, player, "", "", arm, playtest.puzzles + 1))
        for number, start in zip(playtest.numbers, scripts[arm], strict=True):
            run = start.played_by(bot, Stream(seed, place).below(2**31))
            store.record_run(Whose(key, player, number), run)
