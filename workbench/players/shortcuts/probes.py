"""The questions that the Shortcuts study asks of any game: its own, the learner's and a designer's bots'."""

from collections.abc import Mapping
from dataclasses import replace

from workbench.engine.game import AnyGame
from workbench.engine.metrics import Metric
from workbench.engine.shortcuts import BEST, BEST_GRADE, GRADES, WINS, Probe, Shortcut
from workbench.engine.user_code import extras_of
from workbench.engine.words import humanised
from workbench.players.shortcuts.plans import ByBot

LEARNED = "learned"


def probes_of(game: AnyGame, options: Mapping[str, str]) -> list[Probe]:
    """The best come first. They are the same for every seed."""
    adversary = game.adversary()
    own, wins = list(adversary.probes(game.settings, options)), adversary.winning
    if adversary.learning:
        claim = f"A rule learned from the screen alone {wins}"
        own.append(Probe(name=LEARNED, label="Learned from the screen", claim=claim, is_rule=True))
    for bot in (each.name for each in extras_of(game.name) if each.is_shortcut):
        claim, label = f"Your bot {bot} {wins}", f"{humanised(bot)} (your bot)"
        own.append(Shortcut(name=f"{bot}_bot", label=label, claim=claim, plan=ByBot(bot), is_rule=True))
    if not any(probe.is_rule for probe in own):
        return own
    limits = adversary.limits(game.settings, options)
    best = Probe(name=BEST, label="Best rule's wins", claim=f"The best rule {wins}", limit=limits.get(BEST))
    if not game.has_grades:
        return [best, *own]
    graded = replace(_for_grade(best), label="Best rule's top grades", limit=limits.get(BEST_GRADE))
    # What wins most often need not win best, so each search is made again.
    searches = [_for_grade(each) for each in own if each.is_rule and not isinstance(each, Shortcut)]
    return [best, graded, *own, *searches]


def _for_grade(probe: Probe) -> Probe:
    name, label = f"{probe.name}_grade", f"{probe.label}, for the grade"
    claim = probe.claim.replace(WINS, GRADES)
    return replace(probe, name=name, label=label, claim=claim, limit=None, for_grade=True)


def metrics(game: AnyGame) -> tuple[Metric, ...]:
    probes = probes_of(game, game.deal_for("any").options)
    return tuple(Metric(each.name, each.label, not getattr(each, "unit", ""), True) for each in probes)
