"""Finds a dealt hand that holds a given card, counter or scenario, so that a designer can try it."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from itertools import chain, cycle, islice
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.errors import ImpossibleSettings, InputError, quoted, unknown_name
from workbench.engine.game import AnyGame
from workbench.games.testimony.content.pieces import Hand, cards_by_scenario
from workbench.games.testimony.content.settings import ANY_TYPE
from workbench.games.testimony.generator.rota import scenario_for

_MOST_DEALS = 600
Among = Callable[[Hand], Iterable[Any]]


def deal_with_card(game: AnyGame, name: str, seed: str) -> Deal:
    deck = game.settings.deck
    card, pools = _named("card", name, deck), cards_by_scenario(deck, game.settings.scenarios)
    if not (scenarios := [scenario for scenario, cards in pools.items() if deck.index(card) in cards]):
        raise InputError(f"No scenario deals {quoted(card.name)}. Check its night and its scenarios.")
    likeliest = "trap" if card.tell else "scrutiny" if card.trust == "SKETCHY" else ANY_TYPE
    return _found(game, seed, card, lambda hand: hand.cards, scenarios, likeliest)


def deal_with_counter(game: AnyGame, name: str, seed: str) -> Deal:
    return _found(game, seed, _named("counter", name, game.settings.counters), lambda hand: hand.counters)


def deal_with_scenario(game: AnyGame, name: str, seed: str) -> Deal:
    return _found(game, seed, _named("scenario", name, game.settings.scenarios), lambda hand: [hand], [name])


def _named(kind: str, name: str, pieces: Iterable[Any]) -> Any:
    if name not in (by_id := {piece.id: piece for piece in pieces}):
        raise unknown_name(kind, name, list(by_id))
    return by_id[name]


def _found(
    game: AnyGame, seed: str, piece: Any, among: Among, only: Collection[str] = (), likeliest: str = ANY_TYPE
) -> Deal:
    """The usual difficulty comes first, but a very strong or weak card may fit only another."""
    usual, others = game.deal_for(seed).options["difficulty"], cycle(game.settings.difficulties)
    number, types = 0, cycle((likeliest, ANY_TYPE))
    for level in islice(chain([usual] * (_MOST_DEALS // 2), others), _MOST_DEALS):
        number += 1
        while only and (due := scenario_for(game.settings, seed, number, level)) and due.id not in only:
            number += 1
        deal = game.deal_for(seed, number, difficulty=level, type=next(types))
        with suppress(ImpossibleSettings):
            if any(each.id == piece.id for each in among(game.puzzle(deal).hand)):
                return deal
    raise InputError(
        f"None of {_MOST_DEALS} hands had {quoted(piece.name)}, so the dealer seldom or never finds a fair "
        "hand for it. You can still try it in Write a hand."
    )
