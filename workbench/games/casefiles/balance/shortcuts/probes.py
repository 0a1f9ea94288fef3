"""What the Shortcuts study asks of one difficulty."""

from itertools import product

from workbench.engine.shortcuts import GuessSearch, Limit, Probe, RoutineSearch, Shortcut
from workbench.games.casefiles.balance.shortcuts.lineups import CONFIDENCE
from workbench.games.casefiles.balance.shortcuts.routines import (
    Reasoner,
    door_to_door,
    starting_routines,
    textbook,
)
from workbench.games.casefiles.case.vocabulary import ACCOUNTS, ALL_TECHNIQUES, COUNTING, LISTS, MAP, VERBS
from workbench.games.casefiles.content.settings import ShortcutLimits

_OPENER_LENGTH = 2
_WITHOUT = {
    "interview": ("No interviews", "interviewing anyone"),
    "logs": ("No logs", "reading a log"),
    "whereabouts": ("No whereabouts", "asking for anyone's whereabouts"),
    "map": ("No map", "using the map"),
    "gossip": ("No gossip", "hearing any gossip"),
    "search": ("No searches", "searching a room"),
    "accounts": ("No comparing", "setting one account against another"),
    "counting": ("No counting", "counting or supposing"),
}
_TECHNIQUES = {"map": MAP, "accounts": ACCOUNTS, "counting": COUNTING}
_NEEDED = ("interview", "logs", "whereabouts", "map")


def _without(name: str, limits: ShortcutLimits) -> Shortcut:
    label, words = _WITHOUT[name]
    verbs = tuple(verb for verb in VERBS if verb != name)
    return Shortcut(
        name=f"no_{name}",
        label=label,
        claim=f"You can win {{share}} of {{group}} without {words}",
        plan=Reasoner(verbs, ALL_TECHNIQUES & ~_TECHNIQUES.get(name, 0)),
        against=Reasoner(),
        limit=Limit.in_percent(least_cost=limits.going_without_points * (name in _NEEDED)),
    )


def probes(limits: ShortcutLimits) -> list[Probe]:
    openers = product(VERBS, repeat=_OPENER_LENGTH)
    dearer = Limit(least_cost=limits.opener_actions)
    return [
        RoutineSearch(
            name="routine",
            label="Best routine",
            claim="One fixed routine wins {share} of {group}",
            starts=starting_routines(ALL_TECHNIQUES),
            is_rule=True,
            limit=Limit.in_percent(limits.routine_most_percent, limits.routine_least_percent),
        ),
        GuessSearch(
            name="culprit",
            label="Culprit by looks",
            claim="Surface features alone name the culprit in {share} of {group}",
            lineup="culprit",
            limit=Limit.in_percent(limits.culprit_percent),
        ),
        *(_without(name, limits) for name in _WITHOUT),
        RoutineSearch(
            name="shallow_routine",
            label="Best routine, no comparing",
            claim="A routine that never compares accounts wins {share} of {group}",
            starts=starting_routines(LISTS | MAP),
            effort=0.5,
        ),
        Shortcut(
            name="textbook",
            label="Textbook routine",
            claim="Gossip, the scene, whereabouts and then logs win {share} of {group}",
            plan=textbook(LISTS | MAP),
            is_rule=True,
        ),
        Shortcut(
            name="door_to_door",
            label="Asking everybody",
            claim="Interviewing everybody in turn, with no reason to, wins {share} of {group}",
            plan=door_to_door(ALL_TECHNIQUES),
            is_rule=True,
        ),
        RoutineSearch(
            name="opener",
            label="Best single opener",
            claim="Always opening the same way costs {cost} on {group}",
            starts=tuple(Reasoner(opener=verbs, counts_actions=True) for verbs in openers),
            against=Reasoner(counts_actions=True),
            unit="action",
            effort=0,
            limit=dearer if limits.opener_actions else None,
        ),
        GuessSearch(
            name="confidence",
            label="Culprit by confidence",
            claim="Stated confidence alone names the culprit in {share} of {group}",
            lineup="culprit",
            features=(CONFIDENCE,),
        ),
        GuessSearch(
            name="motive",
            label="Motive by looks",
            claim="One piece of gossip gives the motive in {share} of {group}",
            lineup="motive",
            limit=Limit.in_percent(limits.motive_percent),
        ),
        GuessSearch(
            name="shape",
            label="Shape by looks",
            claim="The briefing's look picks the shape, of those left open, in {share} of {group}",
            lineup="shape",
        ),
    ]
