"""The ladder of bots: one player with skill, which sees only the view. `metrics` gives its exact odds."""

from workbench.engine.runs import Player, Sight
from workbench.engine.streams import Stream
from workbench.games.testimony.content.pieces import MOST_CARDS_IN_HAND
from workbench.games.testimony.content.settings import BotSkill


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


def player(skill: BotSkill, for_grade: bool, stream: Stream) -> Player:
    def choose(sight: Sight) -> str:
        if skill.noise_percent == 100 or (skill.noise_percent and stream.chance(skill.noise_percent / 100)):
            return stream.choice(sight.legal)
        from workbench.games.testimony.solver.solver import considered

        known, misread = sight.view.known, (skill.misread_percent or 0) / 100
        read = [card for card in known.hand.cards if not stream.child(card.id).chance(misread)]
        cards = considered(known, known.hand.mask_of(read), skill.look_ahead, for_grade)
        return known.referee.submission(cards).move

    return choose
