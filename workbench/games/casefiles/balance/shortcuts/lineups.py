"""What shows on the surface of a case, to a player who listens to everybody and reasons about nothing.

The lists that the rulebook calls evidence (the mark, the keys, a rumour told twice) are not surface.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby

from workbench.engine.shortcuts import Lineup
from workbench.engine.streams import Stream
from workbench.games.casefiles.balance.shortcuts.position import Position
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import members, only
from workbench.games.casefiles.case.evidence import Sources
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.vocabulary import INCIDENT_WINDOWS, WINDOWS, label
from workbench.games.casefiles.case.world import Stage, World

CONFIDENCE = "stated confidence"


class _Impressions:
    """Everybody's gossip and whereabouts, a search of the scene, and an interview each about one window."""

    def __init__(self, stage: Stage, sources: Sources) -> None:
        self.stage, self.people = stage, range(len(stage.people))
        briefing = {type(fact): fact for fact in sources.briefing().facts}
        self.happened, self.left_in, self.keys = briefing[f.Happened], briefing[f.LeftIn], briefing[f.Keys]
        self.windows = members(self.happened.windows)
        # With these done, nobody is silent and no room is dark.
        done = [Move("search", stage.flashlight), *(Move("gossip", person) for person in self.people)]
        self.gossip = [sources.ask(Move("gossip", person), ()) for person in self.people]
        self.evenings = [sources.ask(Move("whereabouts", person), done) for person in self.people]
        self.interviews = [sources.ask(Move("interview", one, self.windows[0]), done) for one in self.people]
        searches = [sources.ask(Move("search", room), done) for room in members(self.left_in.rooms)]
        self.belongings = {fact.owner: fact.conviction for fact in _facts(searches, f.Belonging)}

    def of_people(self) -> dict[str, Sequence[float]]:
        stage, people = self.stage, self.people
        told = Counter(_facts(self.gossip, f.Rumour))
        idle = [rumour.people for rumour, tellers in told.items() if tellers == 1]
        company, placed = [clue.facts[len(WINDOWS) :] for clue in self.evenings], _facts(self.gossip, f.Place)
        sure, sure_then = ([clue.confidence for clue in said] for said in (self.evenings, self.interviews))
        return {
            CONFIDENCE: sure,
            "confidence in an interview": sure_then,
            "change in confidence": [abs(one - other) for one, other in zip(sure, sure_then, strict=True)],
            **self._of_accounts(),
            "naming a companion": [len(named) for named in company],
            "naming one in a briefed window": [
                any(it.window in self.windows for it in named) for named in company
            ],
            "being named as a companion": [sum(it.person == one for it in chain(*company)) for one in people],
            "being placed by gossip": [sum(it.person == one for it in placed) for one in people],
            "sentences in an interview": [len(clue.facts) for clue in self.interviews],
            "being hazy in an interview": [only(clue.facts[0].rooms) < 0 for clue in self.interviews],
            "sentences of gossip": [len(clue.facts) for clue in self.gossip],
            "mentions in idle gossip": [sum([named >> one & 1 for named in idle]) for one in people],
            "place in the household": people,
            "being the reporter": [one == stage.reporter for one in people],
            "being reluctant": [stage.reluctant >> one & 1 for one in people],
            "being the twist's person": [one == stage.twist_person for one in people],
            "owning the belonging": [one in self.belongings for one in people],
            "conviction of their belonging": [self.belongings.get(one, 0) for one in people],
        }

    def _of_accounts(self) -> dict[str, Sequence[float]]:
        accounts = [clue.facts[: len(WINDOWS)] for clue in self.evenings]
        hazy = [{place.window for place in places if only(place.rooms) < 0} for places in accounts]
        hazy_people = Counter(window for windows in hazy for window in windows)
        exact = [set(range(len(WINDOWS))) - windows for windows in hazy]
        earlier = {window for window in INCIDENT_WINDOWS if window < self.windows[0]}
        return {
            "hazy windows": [len(windows) for windows in hazy],
            "windows left blank": [sum([place.anchor < 0 for place in places]) for places in accounts],
            "hazy windows among those briefed": [len(windows.intersection(self.windows)) for windows in hazy],
            "hazy windows before those briefed": [len(windows & earlier) for windows in hazy],
            "windows that only they are hazy about": [
                sum([hazy_people[w] == 1 for w in own]) for own in hazy
            ],
            "most others hazy where they are exact": [
                max([hazy_people[window] for window in windows], default=0) for windows in exact
            ],
            "sentences in their whereabouts": [
                len(list(groupby(places, lambda place: place[2:]))) for places in accounts
            ],
            "rooms named": [len({place.anchor for place in places} - {-1}) for places in accounts],
        }

    def of_rumours(self, speaker: int) -> dict[str, Sequence[float]]:
        rumours = _facts([self.gossip[speaker]], f.Rumour)
        return {
            "place in the gossip": range(len(rumours)),
            "place in the list of motives": [rumour.motive for rumour in rumours],
            "distance from the speaker's place in that list": [
                abs(each.motive - speaker) for each in rumours
            ],
            "people named": [rumour.people.bit_count() for rumour in rumours],
            "naming the speaker": [rumour.people >> speaker & 1 for rumour in rumours],
            "naming the reporter": [rumour.people >> self.stage.reporter & 1 for rumour in rumours],
        }

    def of_briefing(self) -> dict[str, float]:
        stage = self.stage
        return {
            "windows briefed": len(self.windows),
            "first window briefed": self.windows[0] + 1,
            "times from the reporter": self.happened.reported,
            "rooms briefed": self.left_in.rooms.bit_count(),
            "keyholders": self.keys.people.bit_count(),
            "reluctant people": stage.reluctant.bit_count(),
            "a reluctant reporter": stage.reluctant >> stage.reporter & 1,
            "windows briefed and reluctant people": len(self.windows) - stage.reluctant.bit_count(),
            "a twist": stage.twist is not None,
        }


def _facts(clues: Sequence[Clue], kind: type) -> list:
    return [fact for clue in clues for fact in clue.facts if type(fact) is kind]


def lineups(world: World, briefed: Position, stream: Stream) -> dict[str, Lineup]:
    """Only which candidate is right comes from the truth."""
    seen, deed, kind = _Impressions(world.stage, Sources(world)), world.deed, world.recipe.kind
    found = {}
    if not (kind.named or kind.harmless):
        # One of two colluders is wanted, so that a blind guess does no better than in any other case.
        wanted = stream.choice(deed.culprits)
        found["culprit"] = Lineup([person == wanted for person in seen.people], seen.of_people())
    talkers = [one for one in seen.people if len(_facts([seen.gossip[one]], f.Rumour)) > 1]
    if talkers and "why" in kind.must_prove:
        speaker = stream.choice(talkers)
        right = [rumour.motive == deed.motive for rumour in _facts([seen.gossip[speaker]], f.Rumour)]
        found["motive"] = Lineup(right, seen.of_rumours(speaker))
    if len(shapes := briefed.known.shapes()) > 1:
        features = {name: [value] * len(shapes) for name, value in seen.of_briefing().items()}
        features["KOA's own line for it"] = [shape in briefed.known.favoured for shape in shapes]
        right = [shape == world.recipe.shape for shape in shapes]
        found["shape"] = Lineup(right, features, [label(shape).lower() for shape in shapes])
    return found
