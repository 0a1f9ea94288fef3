from itertools import product
from random import Random

import pytest

from tests.games.testimony.hands import SHIPPED, card, hand, played
from workbench.engine.editing.sheets import Record
from workbench.engine.errors import InputError
from workbench.games.testimony.content.effects.grammar import effects_of
from workbench.games.testimony.content.effects.readings import GUIDES, reading
from workbench.games.testimony.content.sheets import CounterSheet, DeckSheet

# Each is on a card `x` of power 10. The figures are each turn's damage, and then the scrutiny at the end.
PLAYED = [
    ("if alone: power +3", "x; v", [13, 1, 0]),
    ("if alone: power +3, otherwise power -1", "x+v", [10, 0]),
    ("on turn 2: power x1.5", "v; x", [1, 15, 0]),
    ("on the last turn: power becomes 20", "v; s; x", [1, 2, 20, 1]),
    ("power +1; power x2", "x", [22, 0]),
    ("power -99", "x", [0, 0]),
    ("with a SKETCHY card: scrutiny -1", "x+s", [12, 0]),
    ("with a SKETCHY card: scrutiny -1", "s; x", [2, 10, 1]),
    ("after a SKETCHY card: power +2", "s; v; x", [2, 1, 12, 1]),
    ("right after a SKETCHY card: power +2", "s; v; x", [2, 1, 10, 1]),
    ("if scrutiny is at least 1: power +5", "x+s", [12, 1]),
    ("power +5 per scrutiny", "s; x", [2, 15, 1]),
    ("power +2 per card in hand, up to 2 times", "x", [14, 0]),
    ("power +1 per turn left", "x", [12, 0]),
    ("grows by 2 each turn", "v; s; x", [1, 2, 14, 1]),
    ("power +2 per other VERIFIED card", "v; x+k", [1, 18, 0]),
    ("if every earlier card is VERIFIED: power +4", "v; s; x", [1, 2, 10, 1]),
    ("if every earlier card is VERIFIED: power +4", "v; x", [1, 14, 0]),
    ('with "old van": power +4', "x+v", [15, 0]),
    ("after a KITCHEN or GYM card: power +4", "v; x", [1, 14, 0]),
    ("if a counter is refuted: deal 3 damage", "k; x", [4, 13, 0]),
    ("resistance +3", "x", [7, 0]),
    ("other cards get +2 power", "x+v+s", [17, 1]),
    ("the next card gets power x2", "x; v+s", [10, 5, 1]),
    ("later cards get +1 power", "x; v; s", [10, 2, 3, 1]),
    ("gain an extra turn", "x; v; s; k", [10, 1, 2, 4, 1]),
    ("no scrutiny this turn", "x+s", [12, 0]),
]


@pytest.mark.parametrize(("text", "moves", "figures"), PLAYED)
def test_an_effect_does_what_its_words_say(text, moves, figures):
    van = card("v", 1, "02:00 02:01 KITCHEN -") | {"name": "Old van"}
    cards = card("x", effect=text), van, card("s", 2, trust="SKETCHY"), card("k", 4, refutes=["c"])
    end = played(hand(*cards, turns=3, counters=[{"id": "c", "targets": ["INTENT"]}]), moves)
    assert [*(turn.damage for turn in end.turns), end.scrutiny] == figures


def test_counters_raised_on_earlier_turns_are_counted():
    text = (
        "On your final turn, double this card's power, but gain 1 scrutiny for each counter the AI has used"
    )
    cards = card("x", effect=text), *(card(name, 2, proves=["INTENT"]) for name in "ab")
    end = played(hand(*cards, turns=3, counters=[{"id": "c", "targets": ["INTENT"]}]), "a; b; x")
    assert (end.turns[-1].damage, end.scrutiny) == (20, 2)


SAME = {
    "power +1 per counter AURA has raised": ["power +1 for each counter raised so far"],
    "scrutiny -1": ["When played, reduce scrutiny by one.", "Lose 1 scrutiny", "−1 scrutiny"],
    "if first turn: power x2": [
        "Deals double damage on turn 1",
        "IF FIRST TURN: POWER × 2",
        "if played first, +100% power",
        "first turn only: power is doubled",
    ],
    "power +2 per earlier VERIFIED card": [
        "Gain 2 power for each verified card already played.",
        "for every VERIFIED card played before it, +2",
    ],
    "cannot be contested": ["Can't be countered", "immune to counters"],
    "if scrutiny is at least 2: power +3": ["+3 power if you have 2+ scrutiny", "scrutiny > 1 -> power +3"],
    "if alone: power +3; if alone: scrutiny +1": ["power +3 and scrutiny +1 if it is the only card"],
    "if alone: power +3; on turn 2: scrutiny -1": [
        "power +3 if alone, scrutiny -1 on the second turn",
        "if alone: power +3, if it is turn 2: scrutiny -1",
    ],
    "if not corroborated: power -2": ["power -2 unless corroborated", "if uncorroborated, loses 2 power"],
    "other cards cannot be contested": ["protects the other card from being contested"],
    "play an extra card": ["cards +1", "doesn't count toward the card limit"],
    "deal 3 damage": ["AURA loses 3 resistance", "resistance -3"],
}


@pytest.mark.parametrize(("plain", "other"), [(plain, way) for plain, ways in SAME.items() for way in ways])
def test_the_ordinary_wordings_mean_the_same(plain, other):
    assert effects_of(other, "card") == effects_of(plain, "card")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("if alone: pwoer +3", "pwoer"),
        ("draw a card", "draw"),
        ("power +2 per earlier GARAGE card", "GARAGE"),
        ("power 5", "5"),
        ("power +2.5", r"\+2.5"),
        ("power +1000", r"\+1000"),
        ("if alone", "alone"),
        ("power +3 if", "if"),
        ("power +3, cannot be played on turn 1", "cannot"),
        ("power +4 if a counter was raised last turn", "last turn"),
        ("if contested: cannot be contested", "contested"),
        ("if turn 1 and turn 2: power +1", "and"),
        ("cannot be contested per scrutiny", "per"),
        ("power +1 per turn left corroborated", "corroborated"),
        ("the", "the"),
    ],
)
def test_what_is_not_understood_is_an_error_that_names_the_word(text, word):
    with pytest.raises(InputError, match=f'"{word}"'):
        effects_of(text, "card")


@pytest.mark.parametrize("owner", GUIDES)
def test_the_guides_phrases_fit_together_and_each_changes_the_reading(owner):
    (_, whens), (_, deeds), (_, counts) = GUIDES[owner]
    for texts in ([f"{when}: scrutiny +1" for when in whens], deeds, [f"power +1 {it}" for it in counts]):
        assert len({reading(text, owner) for text in texts}) == len(texts)
    for when, count in product(whens, counts[::3]):
        (whole,), (timed,), (counted,) = (
            effects_of(text, owner)
            for text in (f"{when}, power +1 {count}", f"{when}: power +1", f"power +1 {count}")
        )
        assert (whole.when, whole.per) == (timed.when, counted.per)


def test_any_jumble_of_known_words_is_refused_or_can_be_played():
    random, understood = Random(1), 0
    words = " ".join(phrase for _, phrases in GUIDES["card"] for phrase in phrases).split()
    for _ in range(1500):
        text = " ".join(random.choices([*words, *":,;" * 3], k=random.randint(1, 5)))
        try:
            said = reading(text, "card")
        except InputError:
            continue
        understood += 1
        assert said and played(hand(card("x", effect=text), card("y")), "x").turns
    assert understood > 20


def read(sheet, **cells):
    first, *rest = sheet.write(SHIPPED)
    return sheet.read(SHIPPED, [Record(line, row) for line, row in enumerate([first | cells, *rest], 2)])


def test_a_sheet_takes_an_effect_and_places_its_error():
    settings, problems = read(CounterSheet(), effect="when raised: scrutiny +1")
    assert (CounterSheet().write(settings)[0]["effect"], problems) == ("when raised: scrutiny +1", [])
    settings, (problem,) = read(DeckSheet(), effect="when raised: explode")
    assert (settings, problem.line, problem.column) == (None, 2, "effect")
    assert '"explode"' in problem.message


def test_a_quoted_name_that_no_card_has_is_a_warning():
    settings, (problem,) = read(DeckSheet(), effect='with "Signature snoor": power +1')
    assert settings and problem.severity == "warning" and 'Did you mean "Signature snore"' in problem.message
