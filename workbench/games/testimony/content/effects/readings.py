"""An effect said back in full, so that a designer sees how it was read, and the guide to writing one."""

from workbench.engine.words import counted
from workbench.games.testimony.content.effects.grammar import effects_of
from workbench.games.testimony.content.effects.meaning import ALL, ALWAYS, Bound, Count, Effect, Owner

_SETS = {
    "submitted": "card{} of this turn",
    "earlier": "card{} played on an earlier turn",
    "previous": "card{} played on the turn before",
    "played": "card{} played so far, this turn included",
    "unplayed": "card{} left in the hand",
    "contested": "contested card{}",
    "strongest": "strongest card{}",
    "raised": "counter{} raised this turn",
    "earlier_raises": "time{} that AURA raised a counter on an earlier turn",
    "refuting": "counter{} refuted this turn",
    "refuted": "counter{} refuted so far",
    "standing": "counter{} not yet refuted",
    "turn": "turn{}, counting this one",
    "earlier_turns": "earlier turn{}",
    "turns_left": "turn{} left after this one",
    "scrutiny": "point{} of scrutiny before this turn",
    "contradictions": "MINOR contradiction{} in this turn",
    "open": "concern{} still open after this turn's cards",
    "addressed": "concern{} addressed so far, this turn included",
    "addressing": "concern{} that this turn addresses",
}
_LEVELS = {
    "turn": "the turn",
    "scrutiny": "scrutiny before this turn",
    "damage": "the damage before this turn",
    "resistance": "the resistance left before this turn",
}
_OWN = {"contested": "contested", "raised": "raised", "refuting": "refuted this turn", "standing": "standing"}
_TIMINGS = {"now": "", "next": " on the next turn", "later": " on every later turn"}


def reading(text: str, owner: Owner) -> str:
    return " ".join(map(_sentence, effects_of(text, owner)))


def deed(effect: Effect, times: int = 1) -> str:
    """What it does, once its condition has held and its count has come to `times`."""
    amount = effect.amount * times
    factor = f"x{effect.amount / 100:g}" + f", {times} times" * (times > 1)
    some = "every {}" if amount >= ALL else "the first {}" if amount == 1 else f"the first {amount} {{}}s"
    words = {
        "set": f"power becomes {effect.amount}",
        "add": f"power {amount:+}",
        "scale": f"power {factor}",
        "bonus": f"corroboration bonus {amount:+} percentage points",
        "bonus_scale": f"corroboration bonus {factor}",
        "damage": f"{amount} more damage" if amount >= 0 else f"AURA regains {-amount} resistance",
        "scrutiny": "scrutiny falls to 0" if effect.amount <= -ALL else f"scrutiny {amount:+}",
        "turns": f"{counted(abs(amount), 'turn')} {'more' if amount >= 0 else 'fewer'} in the game",
        "cards": "only one card may be submitted"
        if amount <= -ALL
        else f"{counted(abs(amount), 'card')} {'more' if amount >= 0 else 'fewer'} may be submitted",
        "shield": "no counter contests",
        "raises": "AURA raises "
        + {0: "no counter", ALL: "every counter"}.get(amount, counted(amount, "counter")),
        "refute": f"refutes {some.format('standing counter')}",
        "address": f"addresses {some.format('open concern')}",
        "prove": f"addresses {effect.proof}",
        "corroborate": "any two cards corroborate",
        "calm": "no scrutiny this turn from the trust or contradictions of",
        "excuse": "no scrutiny ever from the MINOR contradictions of",
    }[effect.does]
    if (cards := effect.cards) is None:
        return words
    whom = "the strongest card" if cards.of == "strongest" else f"each {_things(cards)}"
    whom = "this card" if cards.whose == "own" else whom
    whom = whom if effect.timing == "now" else whom.removesuffix(" of this turn")
    if effect.does in ("shield", "calm", "excuse"):
        return f"{words} {whom.replace('each', 'any', 1)}"
    return words if cards.whose == "own" else f"{words} to {whom}"


def timed(effect: Effect, times: int = 1) -> str:
    return deed(effect, times) + _TIMINGS[effect.timing]


def _sentence(effect: Effect) -> str:
    words = timed(effect)
    if effect.per:
        each = f"every {effect.every}" if effect.every > 1 else "each"
        words += f", for {each} {_things(effect.per, effect.every > 1)}"
        words += f", up to {counted(effect.most_times, 'time')}" if effect.most_times is not None else ""
    if effect.when != ALWAYS:
        words = f"if {', or '.join(' and '.join(map(_held, group)) for group in effect.when)}: {words}"
    return f"{words[0].upper()}{words[1:]}."


def _things(count: Count, is_plural: bool = False) -> str:
    kinds = [" or ".join(group) for group in count.kinds]
    kinds = [kind if '"' in kind else kind.replace("not ", "non-").replace("_", "-") for kind in kinds]
    noun = _SETS[count.of].format("s" * is_plural)
    return " ".join([*["other"] * (count.whose == "others"), *kinds, noun])


def _held(bound: Bound) -> str:
    count, least, most = bound
    if count.whose == "own" or count.of == "corroborated":
        subject, state = ("it", _OWN[count.of]) if count.whose == "own" else ("the turn", "corroborated")
        return f"{subject} is {'' if least else 'not '}{state}"
    size = f"at least {least}" if most is None else f"at most {most}" if not least else f"{least} to {most}"
    size = str(least) if least == most else size
    if count.of == "turns_left" and most == 0:
        return "it is the last turn allowed"
    if count.of in _LEVELS:
        return f"{_LEVELS[count.of]} is {size}"
    is_plural = (most or least) > 1
    size = "no" if most == 0 else f"exactly {size}" if least == most else size
    return f"there {'are' if is_plural else 'is'} {size} {_things(count, is_plural)}"


Guide = tuple[tuple[str, tuple[str, ...]], ...]

_CONDITIONS = (
    *("if first turn", "on the last turn", "on turn 2", "after turn 1", "if corroborated", "if alone"),
    *("if scrutiny is at least 2", "if resistance is below 15", "if a counter is refuted"),
    "if all concerns are addressed",
)
_DEEDS = ("scrutiny +1", "scrutiny -1", "resistance +3", "deal 4 damage", "gain an extra turn", "lose a turn")
_COUNTS = (
    *("per earlier VERIFIED card", "per card in hand", "per scrutiny", "per turn left"),
    *("per refuted counter", "per open concern", "per earlier card, up to 3 times"),
)
_CARD_CONDITIONS = (
    *("if contested", "with a SKETCHY card", "after a KITCHEN card", "unless with an INTENT card"),
    'with "a card\'s name"',
)
_POWER_DEEDS = ("power +3", "power -2", "power x2", "other cards get +2 power", "next turn: power +2")
_CARD_DEEDS = (
    *("play an extra card", "must be played alone", "cannot be contested", "AURA raises no counter"),
    *("refutes a counter", "addresses any concern", "always corroborates", "adds no scrutiny"),
    *("ignores MINOR contradictions", "corroboration bonus x2"),
)
GUIDES: dict[Owner, Guide] = {
    "card": (
        ("When", (*_CONDITIONS, *_CARD_CONDITIONS)),
        ("Do", (*_POWER_DEEDS, *_DEEDS, *_CARD_DEEDS)),
        ("Count", (*_COUNTS, "per turn", "per other card with the same place")),
    ),
    "counter": (
        ("When", ("when raised", "when refuted", "while standing", *_CONDITIONS)),
        ("Do", ("power -2", "SKETCHY cards get power x0", "next turn: play one card fewer", *_DEEDS)),
        ("Count", ("per contested card", *_COUNTS)),
    ),
}
"""Phrases that fit together: one of each part, of which only Do is needed."""
