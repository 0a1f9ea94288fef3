import json
import os
from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random
from types import SimpleNamespace
from typing import get_args

import numpy as np
import pytest

from tests.games.testimony import effect_twins, twin
from tests.games.testimony.effect_twins import ON_CARDS, PROBING, TWO_COUNTERS, Client, Game
from tests.games.testimony.hands import (
    SETTINGS,
    SHIPPED,
    card,
    dealt,
    hand,
    played,
    random_hand,
    run_from,
    under,
    variant,
)
from workbench.engine.editing.edits import edited
from workbench.engine.errors import IllegalAction, InputError
from workbench.engine.runs import Sight
from workbench.engine.streams import Stream
from workbench.games.testimony.balance import shortcuts
from workbench.games.testimony.balance.metrics import figures_of, player_figures
from workbench.games.testimony.balance.xray import Analysis
from workbench.games.testimony.content.effects.grammar import effects_of
from workbench.games.testimony.content.effects.meaning import Action
from workbench.games.testimony.content.effects.readings import GUIDES
from workbench.games.testimony.content.settings import BotSkill
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.play.puzzle_file import read_hand, read_hand_file, write_hand
from workbench.games.testimony.play.rules import legal_moves, opening, played_out
from workbench.games.testimony.play.view import preview_of, view_of
from workbench.games.testimony.solver.compiled.layout import NO_WIN
from workbench.games.testimony.solver.review import review_of
from workbench.games.testimony.solver.search import Search
from workbench.games.testimony.solver.solver import solve

HANDS_A_DEED = int(os.environ.get("TESTIMONY_HANDS_AN_EFFECT", 1))
OF_THE_DESIGN = (*ON_CARDS, PROBING, TWO_COUNTERS)
MORE_DEEDS = (
    *("power becomes 7", "proves INTENT", "corroboration bonus +30%", "later cards get +1 power"),
    *("the next card gets power x1.5", "next turn: AURA raises 2 counters", "contested cards get +3 power"),
    *("next turn: scrutiny -1", "remove all scrutiny", "next turn: cards cannot be contested"),
)
MORE_CONDITIONS = (
    *(
        "right after a VERIFIED card",
        "if it contradicts",
        "if it addresses a concern",
        "if damage is below 9",
    ),
    *("if 1 concern is addressed", "if it refutes", "if a counter is raised", "if 2 counters are standing"),
)


def with_effects(data, texts, random):
    for text in texts:
        pieces = {TWO_COUNTERS: [data], PROBING: data["counters"]}.get(text, data["cards"])
        for piece in random.sample(pieces, min(len(pieces), random.randint(1, 2))):
            piece["effect"] = "; ".join(filter(None, [piece.get("effect"), text]))
    return data


@pytest.mark.parametrize("texts", list(combinations_with_replacement(OF_THE_DESIGN, 2)), ids=" & ".join)
def test_the_designs_effects_agree_with_the_twin_alone_and_in_pairs(texts):
    random, changed = Random(str(texts)), 0
    for number in range(99 + HANDS_A_DEED):
        rules = twin.Rules(scrutiny_cap=random.choice([3, 5]), cards_per_turn=random.choice([2, 3]))
        plain = random_hand(random, random.choice([4, 5]), crowded=True)
        data = with_effects(json.loads(json.dumps(plain)), dict.fromkeys(texts), random)
        expected = twin.solve(data, replace(rules, step=effect_twins.step))
        solution = solve(under(rules), read_hand(SETTINGS, data))
        assert solution.endings.random_win == pytest.approx(expected["random_win_probability"])
        assert (solution.endings.winning_lines, solution.checks, solution.types) == (
            expected["winning_lines"],
            expected["checks"],
            expected["types"],
        )
        assert (solution.best and solution.best._asdict()) == expected["best"]
        assert (solution.par and solution.par._asdict()) == expected["cleanest"]
        changed += twin.solve(plain, rules) != expected
        if changed >= 2 and number > HANDS_A_DEED:
            return
    pytest.fail("The effects changed no hand, so nothing was compared.")


def any_effects(data, random, first):
    """Made from the guide's phrases. `first` is one thing to do that the hand must have."""
    pieces = [("card", random.choice(data["cards"]), first)]
    pieces += [("card", each, None) for each in random.sample(data["cards"], 2) if each is not pieces[0][1]]
    pieces += [("counter", random.choice(data["counters"]), None), ("difficulty", data, None)][
        : random.randint(0, 2)
    ]
    for owner, piece, deed in pieces:
        (_, whens), (_, deeds), (_, counts) = GUIDES.get(owner, GUIDES["card"])
        while "effect" not in piece:
            when = random.choice([random.choice((*whens, *MORE_CONDITIONS)) + ": ", ""])
            text = f"{when}{deed or random.choice(deeds)} {random.choice(['', '', random.choice(counts)])}"
            try:
                effects_of(text, owner)
                piece["effect"] = text
            except InputError:
                continue
    return data


def shipped(settings, data):
    game, start = Testimony(settings), opening(settings, read_hand(settings, data))
    return start, json.loads(json.dumps(game.publisher().shipped(start, game.deal_for("tests"))))


def endings_of(client, game, state, chance=1.0):
    """Follows every line in the client and in play together."""
    assert (state.ending, state.damage, state.scrutiny) == (client.ending(game), game.damage, game.scrutiny)
    if state.ending:
        yield state, chance
        return
    moves = client.moves(game)
    assert sorted(legal_moves(state)) == sorted(moves)
    for move, after in moves.items():
        yield from endings_of(client, after, Testimony(SETTINGS).play(state, move, None), chance / len(moves))


EVERY_DEED = (*GUIDES["card"][1][1], *MORE_DEEDS)


@pytest.mark.parametrize("deed", EVERY_DEED)
@pytest.mark.parametrize("number", range(HANDS_A_DEED))
def test_play_the_search_and_a_client_of_the_release_agree_on_every_line(deed, number):
    random, settings = Random(f"{deed} {number}"), variant(cards_per_turn=2)
    start, puzzle = shipped(settings, any_effects(random_hand(random, 4, crowded=True), random, deed))
    wins = [end for end in endings_of(Client(puzzle), Game(), start) if end[0].ending == "won"]
    solution = solve(settings, start.hand)
    assert solution.endings.winning_lines == len(wins)
    assert solution.endings.random_win == pytest.approx(sum(chance for _, chance in wins))
    assert solution.best == min(((len(s.turns), s.scrutiny, len(s.played)) for s, _ in wins), default=None)
    assert solution.par == min(((s.scrutiny, len(s.turns)) for s, _ in wins), default=None)
    assert solution.endings.wins_without_refuting == any(not s.refuted for s, _ in wins)
    can_win = {start.hand.mask_of(s.turns[0].cards) for s, _ in wins}
    assert {cards for cards, rank, *_ in solution.openings if rank < NO_WIN} == can_win
    for state, _ in wins[:: len(wins) // 2 + 1]:
        assert review_of(state).is_top == ((state.scrutiny, len(state.turns)) == solution.par)


def test_those_phrases_hold_every_action():
    actions = {name for part in get_args(Action) for name in get_args(part)}
    assert {effects_of(deed, "card")[0].does for deed in EVERY_DEED} == actions


@pytest.mark.parametrize("hidden", [False, True])
def test_on_plain_hands_the_searched_bots_and_rules_of_thumb_are_the_compiled_ones(hidden):
    settings = edited(SHIPPED, {"rules.hide_counters": hidden, "players.for_grade": not hidden})
    rules = (*shortcuts._rules(False, True)[::-37], *shortcuts._rules(True, True)[::-41])
    noisy = BotSkill(look_ahead=2, misread_percent=100, noise_percent=30)
    for number, level in enumerate(("normal", "hard", "expert"), 1):
        plain = dealt(SHIPPED, number, difficulty=level)
        compiled, searched = solve(settings, plain), solve(settings, plain)
        searched.search = Search(opening(settings, plain).referee)
        assert player_figures(searched) == pytest.approx(player_figures(compiled))
        assert figures_of(searched, noisy) == pytest.approx(figures_of(compiled, noisy))
        assert (searched.types, searched.restricted) == (compiled.types, compiled.restricted)
        assert (searched.is_bargain, searched.order_matters) == (compiled.is_bargain, compiled.order_matters)
        assert searched.openings == compiled.openings
        for got, expected in zip(*(shortcuts._played(it, rules) for it in (searched, compiled)), strict=True):
            assert np.array_equal(got, expected)


@pytest.mark.parametrize("number", range(12))
def test_a_bot_that_sees_only_the_view_plays_the_game_that_its_odds_say(number):
    random = Random(number)
    settings = edited(SHIPPED, {"rules.hide_counters": number % 2 == 1})
    data = any_effects(random_hand(random, 5, crowded=True), random, random.choice(EVERY_DEED))
    start = opening(settings, read_hand(settings, data))
    row = player_figures(solve(settings, start.hand))
    for name in ("greedy", "cautious", "optimal"):
        run, player = run_from(start, settings), Testimony(settings).bots()[name](Stream("bot"))
        while not run.is_over:
            run = run.after(player(Sight(run)))
        end = run.state
        expected = [row[f"{name}_{column}"] for column in ("win", "turns", "scrutiny")]
        assert [end.ending == "won", len(end.turns), end.scrutiny] == expected


def test_scrutiny_falls_before_the_cap_is_tested_and_never_below_zero():
    cards = card("shady", trust="SKETCHY"), card("calm", effect="scrutiny -1"), card("rest")
    strict = variant({"rules.scrutiny_cap": 1})
    assert played(hand(*cards), "shady+calm", strict).ending is None
    assert played(hand(*cards), "calm; shady", strict).ending == "scrutiny"


def test_the_line_to_share_marks_only_a_turn_that_adds_scrutiny():
    data = hand(card("shady", trust="SKETCHY"), card("calm", effect="scrutiny -1"), card("rest"))
    run = SimpleNamespace(state=played(data, "shady; calm"))
    assert Testimony(SETTINGS).publisher().result_line(run) == "2 turns, 0 scrutiny 🟧🟦"


def test_changed_power_is_what_is_contested_and_given_back():
    cards = card("a", 5, proves=["INTENT"], effect="if first turn: power x2"), card("b", 0, refutes=["k"])
    data = hand(*cards, counters=[{"id": "k", "targets": ["INTENT"]}])
    assert [turn.damage for turn in played(data, "a; b").turns] == [5, 5]


def test_two_counters_halve_a_card_once_and_the_first_holds_its_power():
    counters = [{"id": name, "targets": ["INTENT"]} for name in ("k", "m")]
    cards = card("a", 12, proves=["INTENT"]), card("k", 0, refutes=["k"]), card("m", 0, refutes=["m"])
    turns = played(hand(*cards, counters=counters, effect=TWO_COUNTERS), "a; m; k").turns
    assert [(len(turn.raised), turn.damage) for turn in turns] == [(2, 6), (0, 0), (0, 6)]


def test_an_extra_card_needs_the_card_that_grants_it():
    data, two = hand(card("free", effect="play an extra card"), *map(card, "abc")), variant(cards_per_turn=2)
    assert played(data, "free+a+b", two).damage == 30
    with pytest.raises(IllegalAction, match="1 to 2 cards, not 3"):
        played(data, "a+b+c", two)


def test_a_hidden_counter_shows_once_its_effect_has_happened_and_not_in_the_preview_before():
    counters = [{"id": "k", "name": "Grudge", "targets": ["INTENT"], "effect": "while standing: power -2"}]
    data, hiding = hand(card("a"), card("b"), counters=counters), variant({"rules.hide_counters": True})
    before, after = (view_of(played(data, moves, hiding)) for moves in ("", "a"))
    assert preview_of(before.known, before.known.hand.cards[:1])["damage"] == 10
    assert (after.hidden_counters, after.known.damage) == (0, 8)


def test_a_hands_file_carries_its_difficultys_effect_into_any_design_and_takes_none_from_it():
    ruled = variant(effect="power +1")
    plain = read_hand(SETTINGS, hand(card("a")))
    for source, target, damage in ((ruled, SETTINGS, 11), (SETTINGS, ruled, 10)):
        settings, read = read_hand_file(target, json.loads(json.dumps(write_hand(source, plain))))
        assert played_out(opening(settings, read), (1,)).damage == damage


def test_a_design_with_no_effects_writes_none():
    cleared = edited(SHIPPED, {"deck.snore.effect": "power +1", "difficulties.hard.effect": "power +1"})
    assert cleared.digest != SHIPPED.digest
    cleared = edited(cleared, {"deck.snore.effect": "none", "difficulties.hard.effect": ""})
    assert cleared.digest == SHIPPED.digest
    assert '"effect' not in SHIPPED.model_dump_json() + json.dumps(shipped(SHIPPED, hand(card("a")))[1])


def test_a_hand_too_large_to_search_is_refused_by_name():
    nine = hand(*map(card, "abcdefghi"), name="Big")
    with pytest.raises(InputError, match='at most 8 cards, and "Big" has 9'):
        read_hand(SETTINGS, nine | {"effect": "power +1"})
    with pytest.raises(InputError, match="at most 8 cards"):
        variant({"hands": [nine]}, effect="power +1")


def test_the_smallest_fix_is_proved_with_the_effects():
    cards = card("b", 4, effect="power x0"), card("c", 15), card("d", 17)
    short = read_hand(SETTINGS, hand(*cards, resistance=35))
    assert Analysis(SETTINGS, short).checks[0].fix.text == "Lower the resistance from 35 to 32."
