"""Evidence in sentences. It is made from the facts and the public stage, so wording can give nobody away."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from workbench.engine.words import counted, joined
from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.bitsets import bits, members, only
from workbench.games.casefiles.case.evidence import PORCH
from workbench.games.casefiles.case.facts import NOBODY, Clue, Move
from workbench.games.casefiles.case.themes import MODIFIERS
from workbench.games.casefiles.case.vocabulary import INCIDENT_WINDOWS, VERBS, WINDOWS
from workbench.games.casefiles.case.world import Stage
from workbench.games.casefiles.content.lines import FINER

CLOCK = ("4:00", "5:30", "7:00", "8:30", "10:00", "11:30", "1:00")
"""When each window begins, and the last one ends."""


@cache
def windows_text(windows: int, last: str = "and") -> str:
    return joined([WINDOWS[window] for window in members(windows)], last)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def placed(stage: Stage, text: str) -> str:
    """Makes "in the roof" and "into the roof" read as they should."""
    for room in stage.rooms:
        if room.preposition == "on" and room.name in text:
            text = re.sub(rf"\bin(?=(to)? the {re.escape(room.name)}\b)", "on", text)
    return text


class Phrasebook:
    """One case's words. The choice of phrasing follows from the public `wording`, and so hides nothing."""

    def __init__(self, stage: Stage, lines: Mapping[str, Sequence[str]]) -> None:
        self.stage = stage
        self.names = [person.name for person in stage.people]
        self.rooms = [room.name for room in stage.rooms]
        self.devices = device_names(stage)
        self._lines = {**lines, **stage.voice.lines} if stage.voice else lines
        self._lists: dict[tuple[int, str], str] = {}
        self._turn = 0

    def begin(self, *topic: int) -> None:
        """Starts a passage, which then reads the same whatever was said before it."""
        self._turn = self.stage.wording + sum(topic)

    def has(self, line: str) -> bool:
        return line in self._lines

    def say(self, line: str, /, **values: object) -> str:
        return sentence(self.phrase(line, **values))

    def phrase(self, line: str, /, **values: object) -> str:
        """Phrasings come in turn, so that neighbouring sentences, people and rooms do not echo each other."""
        phrasings = self._lines.get(line) or self._lines.get(FINER[line] or "")
        if not phrasings:
            return ""
        self._turn += 1
        text = phrasings[self._turn % len(phrasings)].format(item=self.stage.incident.item, **values)
        return placed(self.stage, text)

    def people(self, people: int, last: str = "and") -> str:
        if (people, last) not in self._lists:
            self._lists[people, last] = joined([self.names[person] for person in members(people)], last)
        return self._lists[people, last]

    def clause(self, fact: f.Place | f.Company | f.Among) -> str:
        """Who was where, to go inside a sentence."""
        when = WINDOWS[fact.window]
        if isinstance(fact, f.Company):
            line = ("clause_empty", "clause_alone", "clause_only")[min(fact.people.bit_count(), 2)]
            return self.phrase(line, people=self.people(fact.people), room=self.rooms[fact.room], when=when)
        if isinstance(fact, f.Among) and fact.headcount > 1:
            return self.phrase(
                "clause_two", people=self.people(fact.people), room=self.rooms[fact.room], when=when
            )
        if isinstance(fact, f.Among):
            person = self.people(fact.people, "or")
            return self.phrase("clause_exact", person=person, room=self.rooms[fact.room], when=when)
        line = "clause_exact" if only(fact.rooms) >= 0 else "clause_near"
        return self.phrase(line, person=self.names[fact.person], room=self.rooms[fact.anchor], when=when)

    def the_rooms(self, rooms: int, last: str) -> str:
        return joined([f"the {self.rooms[room]}" for room in members(rooms)], last)


def _room_of(fact: f.Place | f.Among) -> int:
    return fact.anchor if isinstance(fact, f.Place) else fact.room


def device_names(stage: Stage) -> list[str]:
    rooms = [room.name for room in stage.rooms]
    doors = [f"{rooms[one]}–{rooms[other]} door" for one, other in stage.plan.doors]
    return [*[f"{room} motion sensor" for room in rooms], *doors]


_BRIEFING, _HINT, _ASIDES = range(len(VERBS), len(VERBS) + 3)
"""Topics for `Phrasebook.begin`, after those of the verbs."""
_TOPICS = {verb: place for place, verb in enumerate(VERBS)}


class Narrator(Phrasebook):
    _own_room = -1

    def briefing(self, clue: Clue) -> str:
        stage = self.stage
        left_in, happened, keys, named = clue.facts
        self.begin(_BRIEFING)
        parts = [self.say("opening", house=stage.house), stage.incident.report]
        if only(left_in.rooms) >= 0:
            parts.append(self.say("scene_known", room=self.rooms[only(left_in.rooms)]))
        else:
            parts.append(self.say("scene_open", rooms=self.the_rooms(left_in.rooms, "or")))
        reporter, when = self.names[stage.reporter], windows_text(happened.windows, "or")
        if happened.reported:
            first, last = min(members(happened.windows)), max(members(happened.windows))
            span = f"{WINDOWS[first]} to {WINDOWS[last]}" if last - first > 1 else when
            times = {"when": when, "span": span, "start": CLOCK[first], "end": CLOCK[last + 1]}
            parts.append(self.say("reported", person=reporter, **times))
        else:
            parts += [self.say("reporter", person=reporter), self.say("timed", when=when)]
        if keys.people:
            parts.append(self.say("keys", people=self.people(keys.people)))
        if named.person != NOBODY:
            parts.append(self.say("named", person=self.names[named.person]))
        if stage.reluctant:
            parts.append(self.say("reluctant", people=self.people(stage.reluctant, "or")))
        warnings = " ".join(filter(None, (self.theme_note(), self.twist_hint())))
        source = stage.source and self.say(f"source_{stage.source}")
        lead = source and f"{source} {self.say('lead_cools', actions=counted(stage.warm_actions, 'action'))}"
        return "\n".join(filter(None, (stage.lesson, " ".join(parts), lead, warnings)))

    def tell(self, clue: Clue) -> str:
        return clue.facts[0].line.format(item=self.stage.incident.item)

    def twist_hint(self) -> str | None:
        stage = self.stage
        if stage.twist is None:
            return None
        self.begin(_HINT)
        device, window = stage.drift_log
        person = self.names[stage.twist_person]
        return self.say(
            f"hint_{stage.twist}", person=person, device=self.devices[device], when=WINDOWS[window]
        )

    def theme_note(self) -> str:
        """The theme's own words, and then each of its modifiers that a player must know of."""
        stage = self.stage
        if stage.theme and not stage.week and self.has(f"theme_{stage.theme}"):
            return self._of_theme(f"theme_{stage.theme}", "dark" if stage.dark else "blur")
        told = stage.week.briefing.format(house=stage.house, item=stage.incident.item) if stage.week else ""
        rules = (self._of_theme(f"rule_{name}", name) for name in stage.modifiers if MODIFIERS[name].warns)
        return spaced(sentence(told), *rules)

    def theme_rules(self) -> list[str]:
        week = self.stage.week
        return [self._of_theme(f"rule_{name}", name) for name in week.modifiers] if week else []

    def _of_theme(self, line: str, modifier: str) -> str:
        stage = self.stage
        return self.say(
            line,
            room=self.rooms[stage.flashlight if modifier == "dark" else PORCH],
            rooms=self.the_rooms(stage.dark, "and"),
            percent=stage.week.modifiers[modifier] if stage.week else stage.blur,
            person=self.names[-1],
        )

    def clue_text(self, move: Move, clue: Clue) -> str:
        text = self.found(move, clue)
        return f"{text}\n{self.asides(move, clue)}" if clue.asides else text

    def asides(self, move: Move, clue: Clue) -> str:
        self.begin(_ASIDES, move.target)
        return " ".join([self.say(f"aside_{move.verb}"), *map(self._aside, clue.asides)])

    def _aside(self, aside: f.LeftIn | f.Untouched | f.Tip) -> str:
        if isinstance(aside, f.LeftIn):
            return self.say("aside_room", room=self.rooms[only(aside.rooms)])
        if isinstance(aside, f.Untouched):
            return self.say("untouched", when=windows_text(aside.windows, "or"))
        line = "tip_listener" if aside.subject == NOBODY else "tip"
        return self.say(
            line,
            witness=self.names[aside.witness],
            when=WINDOWS[aside.window],
            person=self.names[aside.subject],
        )

    def found(self, move: Move, clue: Clue) -> str:
        """Without what KOA adds."""
        verb, target, window = move
        self._turn = self.stage.wording + _TOPICS[verb] + target + window  # `begin`, for less
        if verb == "logs" and len(clue.facts) == 1:
            return _SENTENCES[type(clue.facts[0])](self, clue.facts[0], move)
        if verb == "whereabouts" and clue.speaker != NOBODY:
            return f"“{self._evening(clue)}”"
        gap = "\n" if verb == "search" else " "
        facts = self._fresh(clue.facts) if verb == "interview" else clue.facts
        text = gap.join([self._sentence(fact, move) for fact in facts])
        if verb == "gossip":
            stage, person = self.stage, self.names[target]
            manner = self.say(
                "gossip_reluctant" if stage.reluctant >> target & 1 else "gossip", person=person
            )
            thaws = stage.catch.mutes_witness and target == stage.twist_person
            quoted = self.say("quoted", words=text) or text
            return spaced(manner, quoted, self.say("thawed", person=person) if thaws else "")
        return text if clue.speaker == NOBODY else f"“{text}”"

    def _sentence(self, fact: Any, move: Move) -> str:
        """A reporter who knows more of the time than their report said must not look like a liar for it."""
        text = _SENTENCES[type(fact)](self, fact, move)
        dates = type(fact) is f.Happened or (type(fact) is f.Heard and fact.room >= 0)
        dates = dates or (type(fact) is f.Sighting and fact.present)
        return spaced(text, self.say("hindsight")) if dates and move.target == self.stage.reporter else text

    def _fresh(self, facts: tuple[Any, ...]) -> tuple[Any, ...]:
        """An interview, less what goes without saying. A design that lacks `nothing_more` says it all."""
        self._own_room = only(facts[0].rooms) if type(facts[0]) is f.Place else -1
        if not self.has("nothing_more") or type(facts[0]) is not f.Place:
            return facts
        is_listed = f.Company in map(type, facts)
        is_in_sight = any(type(fact) is f.Sighting and fact.present for fact in facts)
        rest = [
            fact
            for fact in facts[1:]
            if not (is_listed and type(fact) in (f.Place, f.Among) and _room_of(fact) == self._own_room)
            and not (is_in_sight and type(fact) is f.Heard)
        ]
        return facts[0], *(rest or [f.Remark("nothing_more")])

    def _evening(self, clue: Clue) -> str:
        parts, companions = [], clue.facts[len(WINDOWS) :]
        for _, run in groupby(clue.facts[: len(WINDOWS)], key=lambda place: (place.rooms, place.anchor)):
            first, *rest = run
            when = WINDOWS[first.window] + (f"–{WINDOWS[rest[-1].window]}" if rest else "")
            parts.append(self._claim(first, when))
            for fact in companions:
                if first.window <= fact.window <= first.window + len(rest):
                    line = "with_me" if type(fact) is f.Place else "with_me_somewhere"
                    parts.append(self.say(line, person=self.names[fact.person], when=WINDOWS[fact.window]))
        return " ".join(parts)

    def _claim(self, place: f.Place, when: str) -> str:
        if place.anchor < 0:
            return self.say("vague", when=when)
        line = "exact" if place.rooms == 1 << place.anchor else "roundabout"
        return self.say(line, room=self.rooms[place.anchor], when=when)

    def _place(self, fact: f.Place, move: Move) -> str:
        person, room, when = self.names[fact.person], self.rooms[fact.anchor], WINDOWS[fact.window]
        if move.verb == "gossip":
            return self.say("gossip_sighting", person=person, room=room, when=when)
        if fact.person == move.target:
            return self._claim(fact, when)
        line = (
            "noticed_here" if fact.anchor == self._own_room else "noticed" if self.stage.source else "glimpse"
        )
        return self.say(line, person=person, room=room)

    def _company(self, fact: f.Company, move: Move) -> str:
        if move.verb == "search":
            line = "parcel_signed" if fact.people else "parcel_missed"
            return self.say(line, when=WINDOWS[fact.window], people=self.people(fact.people))
        others = fact.people & ~(1 << move.target)
        return self.say("company", people=self.people(others)) if others else self.say("alone")

    def _among(self, fact: f.Among, move: Move) -> str:
        line, last = ("one_of", "or") if fact.headcount == 1 else ("two_of", "and")
        line += "_here" * (fact.room == self._own_room)
        return self.say(line, people=self.people(fact.people, last), room=self.rooms[fact.room])

    def _together(self, fact: f.Together, move: Move) -> str:
        return self.say("together", person=self.names[fact.person])

    def _heard(self, fact: f.Heard, move: Move) -> str:
        return self.say("heard", room=self.rooms[fact.room]) if fact.room >= 0 else self.say("quiet")

    def _sighting(self, fact: f.Sighting, move: Move) -> str:
        return self.say("item_present" if fact.present else "item_absent")

    def _rumour(self, fact: f.Rumour, move: Move) -> str:
        names = [self.names[person] for person in members(fact.people) if person != move.target]
        people = joined([*names, "I"] if fact.people >> move.target & 1 else names)
        if self.stage.source and fact.people.bit_count() == len(self.names):
            people = self.say("everybody").lower()
        line = "rumour_own" if fact.people >> move.target & 1 else "rumour"
        return self.say(line, people=people, rumour=self.stage.motives[fact.motive].rumour)

    def _left_in(self, fact: f.LeftIn, move: Move) -> str:
        return self.say("pointer_room", room=self.rooms[only(fact.rooms)])

    def _happened(self, fact: f.Happened, move: Move) -> str:
        return self.say("pointer_window", when=windows_text(bits(INCIDENT_WINDOWS) ^ fact.windows))

    def _motion(self, fact: f.Motion, move: Move) -> str:
        return self.say(
            "moving" if fact.moving else "still", room=self.rooms[fact.room], when=WINDOWS[fact.window]
        )

    def _passages(self, fact: f.Passages, move: Move) -> str:
        line = "door_used" if fact.crossings else "door_shut"
        text = self.say(line, device=self.devices[fact.device], when=WINDOWS[fact.window])
        for person, room in fact.crossings:
            line = "passage_unnamed" if person == NOBODY else "passage_named"
            text += " " + self.say(line, person=self.names[person], room=self.rooms[room])
        return text

    def _drift(self, fact: f.Drift, move: Move) -> str:
        return self.say(
            "drift_slow" if fact.shift > 0 else "drift_fast", person=self.names[self.stage.twist_person]
        )

    def _scene(self, fact: f.Scene, move: Move) -> str:
        return spaced(
            self.say(f"scene_{fact.look}", room=self.rooms[fact.room]), self.stage.incident.stand_in
        )

    def _undisturbed(self, fact: f.Undisturbed, move: Move) -> str:
        return self.say("undisturbed", room=self.rooms[fact.room])

    def _tool(self, fact: f.Tool, move: Move) -> str:
        methods = [self.stage.methods[method] for method in members(fact.methods)]
        if len(methods) == 1:
            return self.say("tool", trace=methods[0].trace, percent=fact.conviction)
        return self.say(
            "tool_unsure", methods=joined([way.name for way in methods], "or"), percent=fact.conviction
        )

    def _smudge(self, fact: f.Smudge, move: Move) -> str:
        mark, people = self.stage.mark, self.people(fact.people)
        return self.say(
            "smudge", trace=mark.trace, shared_by=mark.shared_by, people=people, percent=fact.conviction
        )

    def _belonging(self, fact: f.Belonging, move: Move) -> str:
        owner, room = self.stage.people[fact.owner], self.rooms[fact.bag_room]
        return self.say(
            "belonging", person=owner.name, belonging=owner.belonging, percent=fact.conviction, room=room
        )

    def _bag(self, fact: f.Bag, move: Move) -> str:
        owner = self.stage.people[fact.owner]
        return self.say(
            "bag_rifled" if fact.rifled else "bag_intact", person=owner.name, belonging=owner.belonging
        )

    def _trail(self, fact: f.Trail, move: Move) -> str:
        return self.say(f"trail_{fact.sign}", room=self.rooms[fact.room])

    def _lead(self, fact: f.Lead, move: Move) -> str:
        return self.say("lead_deeper" if fact.room == move.target else "lead", room=self.rooms[fact.room])

    def _item(self, fact: f.ItemFound, move: Move) -> str:
        if fact.note:
            return self.say("item_with_note", reason=self.stage.incident.innocent_reason)
        return self.say("item_hidden", place=self.stage.rooms[fact.room].hiding_place)

    def _strays(self, fact: f.Strays, move: Move) -> str:
        cause = "strays_cat" if "prowls" in self.stage.modifiers else "strays_draught"
        return self.say(cause if fact.windows else "no_strays", when=windows_text(fact.windows))

    def _remark(self, fact: f.Remark, move: Move) -> str:
        if move.verb == "logs":
            return self.say(fact.line, device=self.devices[move.target], when=WINDOWS[move.window])
        if move.verb == "search":
            return self.say(fact.line, room=self.rooms[move.target])
        return self.say(fact.line, person=self.names[move.target])


_SENTENCES = f.handlers(Narrator)
