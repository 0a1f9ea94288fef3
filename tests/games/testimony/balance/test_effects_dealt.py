import json
from itertools import cycle

import pytest
from jsonschema import Draft202012Validator

import workbench as wb
from tests.games.testimony import effect_twins, twin
from tests.games.testimony.effect_twins import EARLY, PROBING, TWO_COUNTERS, Client, Game
from tests.games.testimony.hands import SHIPPED, dealt
from workbench.engine.editing.edits import edited
from workbench.engine.errors import ImpossibleSettings, InputError
from workbench.games.testimony.balance import effects
from workbench.games.testimony.balance.metrics import measure_written
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.generator.finding import deal_with_card
from workbench.games.testimony.shipping.wording import reworded
from workbench.studies.sampling.samples import survey

_TEXTS = [text for effect in effect_twins.ON_CARDS for text in (effect, "", "")]
CROWDED = edited(
    SHIPPED,
    {
        "deck": [dict(card) | {"effect": text} for card, text in zip(SHIPPED.deck, cycle(_TEXTS))],
        f"counters.{SHIPPED.counters[0].id}.effect": PROBING,
        "difficulties.hard.effect": TWO_COUNTERS,
    },
)


@pytest.mark.parametrize("number", range(1, 5))
@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_dealt_hands_are_fair_with_their_effects_by_the_twin(difficulty, number):
    game = Testimony(CROWDED)
    deal = game.deal_for("tests", number, difficulty=difficulty)
    data = game.publisher().export(game.puzzle(deal), deal)
    found = twin.solve(data, twin.Rules(cards_per_turn=2, trap_rank=3, step=effect_twins.step))
    assert all(found["checks"].values()) and data["type"] in found["types"]
    assert data.get("effect") == (TWO_COUNTERS if difficulty == "hard" else None)
    assert game.measure(deal, ["random_win"])["random_win"] == pytest.approx(found["random_win_probability"])


def test_an_effect_that_rules_every_hand_out_is_named():
    hopeless = edited(SHIPPED, {"difficulties.hard.effect": "scrutiny +5", "dealer.tries": 120})
    with pytest.raises(ImpossibleSettings, match=r"difficulties\.hard\.effect \(scrutiny \+5\)"):
        dealt(hopeless, difficulty="hard")


def test_tune_compares_each_hand_with_the_same_hand_without_the_effect():
    only_hard = {f"difficulties.{name}.remove": "hard" for name in SHIPPED.difficulties if name != "hard"}
    settings = edited(SHIPPED, only_hard | {"difficulties.hard.effect": "power +2"})
    sample = survey(Testimony(settings), "tests", 4, {})
    plain = [measure_written(SHIPPED, dealt(settings, number))["random_win"] for number in range(1, 5)]
    gain = sample.focus["random_win"].mean() - sum(plain) / 4
    assert gain > 0 and effects.plot(sample).marks[0].height == pytest.approx(gain)
    assert f"instead of {sum(plain) / 4:.0%}" in next(effects.findings(sample))
    assert [it.key for it in Testimony(settings).charts()][1:] == [
        it.key for it in Testimony(SHIPPED).charts()
    ]


def test_a_release_carries_its_effects_and_a_client_that_follows_its_rules_passes_its_vectors(tmp_path):
    design = wb.load()
    design["testimony.deck"] = [card.model_dump() for card in CROWDED.deck]
    for level in SHIPPED.difficulties:
        design[f"testimony.difficulties.{level}.effect"] = f"{TWO_COUNTERS}; on turn 2: next turn: power +1"
    design.calendar("testimony", "Effects", days=2, seed="e").ship(tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    puzzles = {it["uid"]: json.loads((tmp_path / it["file"]).read_text()) for it in manifest["puzzles"]}
    vectors = list(map(json.loads, (tmp_path / "vectors.jsonl").read_text().splitlines()))
    for name, documents in (("puzzle", puzzles.values()), ("vector", vectors)):
        (schema,) = tmp_path.rglob(f"{name}.schema.json")
        for document in documents:
            Draft202012Validator(json.loads(schema.read_text())).validate(document)
    assert {"effect 1", "effect 2", "effect 3"} <= {vector["name"] for vector in vectors}
    for vector in vectors:
        client, game = Client(puzzles[vector["uid"]]), Game()
        for move, state in zip(vector["moves"], vector["states"], strict=True):
            legal = {} if client.ending(game) else client.moves(game)
            game = next(
                (to for it, to in legal.items() if sorted(it.split("+")) == sorted(move.split("+"))), game
            )
            assert (game.damage, game.scrutiny) == (state["damage"], state["scrutiny"])


def test_a_card_with_an_effect_can_be_found_and_a_new_name_may_not_unhook_an_effect_from_it():
    card = SHIPPED.deck[5]
    old = edited(SHIPPED, {f"deck.{card.id}.effect": f'{EARLY}; unless after "{card.name}": power +1'})
    deal = deal_with_card(Testimony(old), card.id, "tests")
    hand = Testimony(old).puzzle(deal).hand
    assert reworded(hand, deal, old, edited(old, {f"deck.{card.id}.flavor": "New."})) != hand
    with pytest.raises(InputError, match="no longer mean the same cards"):
        reworded(hand, deal, old, edited(old, {f"deck.{card.id}.name": "Another name"}))
