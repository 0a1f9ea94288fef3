"""The ladder of bots: one player with skill, which sees only the view. `metrics` gives its exact odds."""

from collections.abc import Callable
from functools import partial

from workbench.engine.streams import Stream
from workbench.games.testimony.content.pieces import MOST_CARDS_IN_HAND
from workbench.games.testimony.content.settings import BotSkill, TestimonySettings
from workbench.games.testimony.play.moves import Submission
from workbench.games.testimony.play.rules import legal_turns
from workbench.games.testimony.play.view import View


def bots(settings: TestimonySettings) -> dict[str, Callable[[Stream], Callable[[View], Submission]]]:
    return {name: partial(_player, skill) for name, skill in settings.ladder.items()}


def habit_of(skill: BotSkill) -> str:
    """How a bot plays, in a sentence."""
    if skill.noise_percent == 100:
        return "Picks any legal submission, each as likely as the next."
    sight = {
        0: "Goes by printed power",
        1: "Works out this turn's damage",
        MOST_CARDS_IN_HAND: "Plans the whole game",
    }
    words = sight.get(skill.look_ahead, f"Plans {skill.look_ahead} turns ahead")
    misread = skill.misread_percent
    reading = {0: "reads every card", 100: "overlooks every claim and trust"}
    words += f", and {reading.get(misread or 0, f'overlooks the claim and trust of {misread}% of cards')}."
    return words + f" On {skill.noise_percent}% of turns it picks at random." * bool(skill.noise_percent)


def _player(skill: BotSkill, stream: Stream) -> Callable[[View], Submission]:
    def choose(view: View) -> Submission:
        state = view.known
        if skill.noise_percent == 100 or (skill.noise_percent and stream.chance(skill.noise_percent / 100)):
            return tuple(card.id for card in stream.choice(list(legal_turns(state))).cards)
        misread = (skill.misread_percent or 0) / 100
        read = [card for card in state.hand.cards if not stream.child(card.id).chance(misread)]
        return considered(view, state.hand.mask_of(read), skill.look_ahead)

    return choose


def considered(view: View, read: int, look_ahead: int) -> Submission:
    """The choice of a player who has taken in the claims and trust of the cards in `read`."""
    import numpy as np

    from workbench.games.testimony.solver.compiled.players import choose
    from workbench.games.testimony.solver.solver import position_of

    table, terms, at = position_of(view.known)
    cards, _ = choose(table, terms, at, read, look_ahead, np.empty(len(table), np.int64))
    return tuple(card.id for card in view.known.hand.cards_in(cards))
