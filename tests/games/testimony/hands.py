"""Hands and settings for the testimony tests."""

import json
from pathlib import Path

from hypothesis import strategies as st

from tests.games.testimony import twin
from tests.games.testimony.effect_twins import ON_CARDS
from workbench.design.loading import first_release, shipped
from workbench.engine.editing.edits import edited
from workbench.engine.runs import Run, split_moves
from workbench.games.testimony.content.pieces import PROOFS, clock_time, night_minute
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.play.puzzle_file import read_hand
from workbench.games.testimony.play.rules import opening, work_out

SETTINGS = first_release("testimony")
"""Its three cards a turn reach more of the rules than the shipped two."""
SHIPPED = shipped("testimony")
MIDNIGHT_FILE = Path(__file__).parents[2] / "fixtures" / "testimony" / "hand-v1.json"


def variant(changes=None, **normal):
    """`SETTINGS` with `changes` by path, and keyword changes to the normal difficulty."""
    own = {f"difficulties.normal.{name}": value for name, value in normal.items()}
    return edited(SETTINGS, {**(changes or {}), **own})


def under(rules):
    shared = ("contested_percent", "corroboration_percent", "scrutiny_cap")
    changes = {f"rules.{n}": getattr(rules, n) for n in shared} | {"fairness.trap_rank": rules.trap_rank}
    return variant(changes, cards_per_turn=rules.cards_per_turn)


def midnight(cards=None, **changes):
    """The worked example as JSON. `cards` maps an id to the fields to change, or to None to drop it."""
    data = json.loads(MIDNIGHT_FILE.read_text()) | changes
    edits = cards or {}
    data["cards"] = [c | edits.get(c["id"], {}) for c in data["cards"] if edits.get(c["id"], {}) is not None]
    return data


def card(name, power=10, claim=None, **fields):
    """`claim` is written "02:00 02:05 KITCHEN AWAKE", with - for a part left out."""
    parts = [None if part == "-" else part for part in claim.split()] if claim else None
    keys = ("start", "end", "location", "state")
    return {"id": name, "power": power, "claim": parts and dict(zip(keys, parts, strict=True)), **fields}


def hand(*cards, **fields):
    return {
        "difficulty": "normal",
        "resistance": 99,
        "turns": 6,
        "concerns": [],
        "counters": [],
        "cards": list(cards),
    } | fields


def played(data, moves="", settings=SETTINGS):
    run = run_from(opening(settings, read_hand(settings, data)), settings)
    for move in split_moves(moves):
        run = run.after(move)
    return run.state


def run_from(state, settings=SETTINGS):
    return Run.on(Testimony(settings), Testimony(settings).deal_for("tests"), state)


def legal_turns(state):
    """The plain twin of `legal`: every set of cards, worked out in full."""
    cards = state.unplayed
    sets = (
        [card for place, card in enumerate(cards) if mask >> place & 1] for mask in range(1, 1 << len(cards))
    )
    turns = (work_out(state, chosen) for chosen in sets if len(chosen) <= state.cards_per_turn)
    return [turn for turn in turns if not turn.blocked]


def dealt(settings=SETTINGS, number=1, seed="tests", **options):
    return Testimony(settings).puzzle(Testimony(settings).deal_for(seed, number, **options)).hand


any_rules = st.builds(
    twin.Rules,
    contested_percent=st.sampled_from([50, 0, 33, 100]),
    corroboration_percent=st.sampled_from([25, 0, 10, 100]),
    scrutiny_cap=st.sampled_from([5, 2, 3]),
    cards_per_turn=st.sampled_from([3, 1, 2, 4]),
    trap_rank=st.sampled_from([0, 3, 1]),
)


@st.composite
def any_hand(draw):
    return random_hand(draw(st.randoms(use_true_random=True)))


def random_hand(random, size=None, crowded=False):
    """Fair or not, with claims around midnight. If `crowded`, counters and agreeing claims are common."""
    counters = [
        {"id": f"k{n}", "targets": random.sample(PROOFS, random.randint(1, 2))}
        for n in range(random.randint(2 * crowded, 4))
    ]
    places = ["-", "-", "HOME", "KITCHEN", "KITCHEN", "BEDROOM", "GYM", "WORK", "COFFEE_SHOP", "OUTSIDE"]
    states = ["-", "AWAKE", "AWAKE", "ALERT", "ACTIVE", "ASLEEP", "DROWSY", "IDLE"]
    places, states = (places[:6], states[:4]) if crowded else (places, states)
    cards = []
    for place in range(size or random.choice([1, 3, 4, 5, 5, 6, 6, 6])):
        start = night_minute("23:20") + random.randint(0, 30 if crowded else 70)
        times = f"{clock_time(start)} {clock_time(start + random.randint(0, 9))}"
        refutes = [counter["id"] for counter in counters if random.random() < 0.15]
        cards.append(
            card(
                f"c{place}",
                random.randint(0, 16),
                None if refutes else f"{times} {random.choice(places)} {random.choice(states)}",
                proves=random.sample(PROOFS, random.randint(0, 3)),
                trust=random.choice(["VERIFIED", "PLAUSIBLE", "SKETCHY"]),
                refutes=refutes,
            )
        )
    concerns = random.sample(PROOFS, random.randint(0, 3))
    return hand(
        *cards,
        resistance=random.randint(1, 45),
        turns=random.randint(1, 6),
        concerns=concerns,
        counters=counters,
    )


def with_ten_effects(settings=SHIPPED):
    """Twice each of the design's five card effects, spread evenly over the cards that are no traps."""
    cards = [each for each in settings.deck if not each.tell]
    chosen = zip(cards[:: len(cards) // 10], ON_CARDS * 2, strict=False)
    return edited(settings, {f"deck.{each.id}.effect": text for each, text in chosen})
