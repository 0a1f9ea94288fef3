"""Finds a dealt hand that holds a given card, counter or scenario, so that a designer can try it."""

from collections.abc import Callable, Collection
from itertools import chain, cycle, islice
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.errors import ImpossibleSettings, InputError, quoted, unknown_name
from workbench.engine.game import AnyGame
from workbench.games.testimony.content.pieces import Hand, cards_by_scenario
from workbench.games.testimony.content.settings import ANY_TYPE
from workbench.games.testimony.generator.rota import scenario_for

_MOST_DEALS = 600


def deal_with_card(game: AnyGame, name: str, seed: str) -> Deal:
    settings = game.settings
    place = _place("card", name, settings.deck)
    card, pools = settings.deck[place], cards_by_scenario(settings.deck, settings.scenarios)
    if not (scenarios := [scenario for scenario, cards in pools.items() if place in cards]):
        raise InputError(f"No scenario deals {quoted(card.name)}. Check its night and its scenarios.")
    likeliest = "trap" if card.tell else "scrutiny" if card.trust == "SKETCHY" else ANY_TYPE
    return _found(game, seed, card.name, scenarios, likeliest, lambda hand: name in _ids(hand.cards))


def deal_with_counter(game: AnyGame, name: str, seed: str) -> Deal:
    settings = game.settings
    title, scenarios = (
        settings.counters[_place("counter", name, settings.counters)].name,
        _ids(settings.scenarios),
    )
    return _found(game, seed, title, scenarios, ANY_TYPE, lambda hand: name in _ids(hand.counters))


def deal_with_scenario(game: AnyGame, name: str, seed: str) -> Deal:
    title = game.settings.scenarios[_place("scenario", name, game.settings.scenarios)].name
    return _found(game, seed, title, [name], ANY_TYPE, lambda hand: hand.id == name)


def _ids(pieces: Collection[Any]) -> list[str]:
    return [piece.id for piece in pieces]


def _place(kind: str, name: str, pieces: Collection[Any]) -> int:
    if name not in (ids := _ids(pieces)):
        raise unknown_name(kind, name, ids)
    return ids.index(name)


def _found(
    game: AnyGame,
    seed: str,
    title: str,
    scenarios: Collection[str],
    likeliest: str,
    holds: Callable[[Hand], bool],
) -> Deal:
    """The usual difficulty comes first, but a very strong or weak card may fit only another."""
    usual, others = game.deal_for(seed).options["difficulty"], cycle(game.settings.difficulties)
    number, types = 0, cycle((likeliest, ANY_TYPE))
    for level in islice(chain([usual] * (_MOST_DEALS // 2), others), _MOST_DEALS):
        number += 1
        while (due := scenario_for(game.settings, seed, number, level)) and due.id not in scenarios:
            number += 1
        deal = game.deal_for(seed, number, difficulty=level, type=next(types))
        try:
            if holds(game.puzzle(deal).hand):
                return deal
        except ImpossibleSettings:
            continue
    raise InputError(
        f"None of {_MOST_DEALS} hands had {quoted(title)}, so the dealer seldom or never finds a fair hand "
        "for it. You can still try it in Write a hand."
    )
