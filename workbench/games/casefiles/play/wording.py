"""Evidence in sentences. It is made from the facts and the public stage, so wording can give nobody away."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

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

Lines = Mapping[str, Sequence[str]]


@cache
def windows_text(windows: int, last: str = "and") -> str:
    return joined([WINDOWS[window] for window in members(windows)], last)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def placed(outdoors: Sequence[str], text: str) -> str:
    """Makes "in the roof" and "into the roof" read as they should."""
    for room in outdoors:
        text = _into(room).sub("on", text)
    return text


@cache
def _into(room: str) -> re.Pattern[str]:
    return re.compile(rf"in(?<!\win)(?=(to)? the {re.escape(room)}\b)")


class Phrasebook:
    """One case's words. The choice of phrasing follows from the public `wording`, and so hides nothing."""

    def __init__(self, stage: Stage, lines: Lines) -> None:
        self.stage = stage
        self.names = [person.name for person in stage.people]
        self.rooms = [room.name for room in stage.rooms]
        self.devices = device_names(stage)
        self.lines = {**lines, **stage.voice.lines} if stage.voice else lines
        self._lists: dict[tuple[int, str], str] = {}
        self._turn, self._item = 0, stage.incident.item
        self._outdoors = stage.outdoors

    def begin(self, *topic: int) -> None:
        """Starts a passage, which then reads the same whatever was said before it."""
        self._turn = self.stage.wording + sum(topic)

    def say(self, line: str, is_clause: bool = False, /, **values: object) -> str:
        """Phrasings come in turn, so that neighbouring sentences, people and rooms do not echo each other."""
        phrasings = self.lines.get(line) or self.lines.get(FINER[line] or "")
        if not phrasings:
            return ""
        self._turn = turn = self._turn + 1
        values["item"] = self._item
        text = phrasings[turn % len(phrasings)].format_map(values)
        for room in self._outdoors:
            if room in text:
                text = placed((room,), text)
        return text if is_clause or text[:1].isupper() else sentence(text)

    def phrase(self, line: str, /, **values: object) -> str:
        """To go inside a sentence."""
        return self.say(line, True, **values)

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
        if isinstance(fact, f.Among):
            room = self.rooms[fact.room]
            if fact.headcount > 1:
                return self.phrase("clause_two", people=self.people(fact.people), room=room, when=when)
            return self.phrase("clause_exact", person=self.people(fact.people, "or"), room=room, when=when)
        line = "clause_exact" if only(fact.rooms) >= 0 else "clause_near"
        return self.phrase(line, person=self.names[fact.person], room=self.rooms[fact.anchor], when=when)

    def the_rooms(self, rooms: int, last: str) -> str:
        return joined([f"the {self.rooms[room]}" for room in members(rooms)], last)


def device_names(stage: Stage) -> list[str]:
    rooms = [room.name for room in stage.rooms]
    doors = [f"{rooms[one]}–{rooms[other]} door" for one, other in stage.plan.doors]
    return [*[f"{room} motion sensor" for room in rooms], *doors]


_MOVE_NAMES = {
    "gossip": ("Gossip with {0}", "gossip with {0}", "{0}'s gossip"),
    "whereabouts": ("{0}'s whereabouts", "ask for {0}'s whereabouts", "{0}'s whereabouts"),
    "interview": ("Interview: {0}, {1}", "interview {0} about {1}", "{0}'s interview about {1}"),
    "search": ("Search of the {0}", "search the {0}", "your search of the {0}"),
    "logs": ("{2}, {1}", "read the {1} log of the {0}", "the {1} log of the {0}"),
}


class MoveNames(NamedTuple):
    title: str
    doing: str
    source: str


def names_of_move(stage: Stage, move: Move) -> MoveNames:
    """As a card is headed, as a hint suggests it, and as the verdict cites it."""
    verb, target, window = move
    things = stage.rooms if verb == "search" else stage.people
    name = device_names(stage)[target] if verb == "logs" else things[target].name
    return MoveNames(*(form.format(name, WINDOWS[window], sentence(name)) for form in _MOVE_NAMES[verb]))


_BRIEFING, _HINT, _ASIDES = range(len(VERBS), len(VERBS) + 3)
"""Topics for `Phrasebook.begin`, after those of the verbs."""
_TOPICS = {verb: place for place, verb in enumerate(VERBS)}


class Narrator(Phrasebook):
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
        hint = self.say(
            f"hint_{stage.twist}", person=person, device=self.devices[device], when=WINDOWS[window]
        )
        # The report's windows are never shifted, though the hint speaks of every time that its maker gives.
        if stage.catch.shifts_watch and stage.twist_person == stage.reporter:
            return spaced(hint, self.say("report_on_time", person=person))
        return hint

    def theme_note(self) -> str:
        """The theme's own words, and then each of its modifiers that a player must know of."""
        stage = self.stage
        if stage.theme and not stage.week and f"theme_{stage.theme}" in self.lines:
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
        witness, person = self.names[aside.witness], self.names[aside.subject]
        return self.say(line, witness=witness, when=WINDOWS[aside.window], person=person)

    def found(self, move: Move, clue: Clue) -> str:
        """Without what KOA adds."""
        (verb, target, window), (facts, speaker, _, _) = move, clue
        self._turn = self.stage.wording + _TOPICS[verb] + target + window  # `begin`, for less
        if verb == "logs":
            return self._log(facts, target, WINDOWS[window])
        if speaker != NOBODY:
            sentences = self._evening(facts) if verb == "whereabouts" else self._interview(facts)
            return f"“{' '.join(filter(None, sentences))}”"
        sentences = [_SENTENCES[type(fact)](self, fact, move) for fact in facts]
        if verb != "gossip":
            return "\n".join(sentences)
        stage, person, text = self.stage, self.names[target], " ".join(sentences)
        manner = self.say("gossip_reluctant" if stage.reluctant >> target & 1 else "gossip", person=person)
        thaws = target == stage.twist_person and stage.catch.mutes_witness
        quoted = self.say("quoted", words=text) or text
        return spaced(manner, quoted, self.say("thawed", person=person) if thaws else "")

    def _log(self, facts: tuple[Any, ...], device: int, when: str) -> str:
        log = facts[0]
        if type(log) is f.Motion:
            return self.say("moving" if log.moving else "still", room=self.rooms[device], when=when)
        if type(log) is f.Remark:
            return self.say(log.line, device=self.devices[device], when=when)
        text = self.say("door_used" if log.crossings else "door_shut", device=self.devices[device], when=when)
        for person, room in log.crossings:
            line = "passage_unnamed" if person == NOBODY else "passage_named"
            text += " " + self.say(line, person=self.names[person], room=self.rooms[room])
        for drift in facts[1:]:
            line = "drift_slow" if drift.shift > 0 else "drift_fast"
            text += " " + self.say(line, person=self.names[self.stage.twist_person])
        return text

    def _hindsight(self, speaker: int) -> str:
        """A reporter who knows more of the time than their report said must not look like a liar for it."""
        return self.say("hindsight") if speaker == self.stage.reporter else ""

    def _interview(self, facts: tuple[Any, ...]) -> list[str]:
        """Less what goes without saying. A design that lacks `nothing_more` says it all."""
        say, own, is_brief = self.say, facts[0], "nothing_more" in self.lines
        said, is_listed, is_in_sight = [self._claim(own, WINDOWS[own.window])], False, False
        for fact in facts[1:]:
            if type(fact) is f.Company:
                is_listed, others = is_brief, fact.people & ~(1 << own.person)
                said.append(say("company", people=self.people(others)) if others else say("alone"))
            elif type(fact) is f.Sighting:
                is_in_sight = is_brief and fact.present
                said.append(say("item_present" if fact.present else "item_absent"))
                said.append(self._hindsight(own.person) if fact.present else "")
            elif type(fact) is f.Heard:
                if fact.room >= 0 and not is_in_sight:
                    said += say("heard", room=self.rooms[fact.room]), self._hindsight(own.person)
                elif not is_in_sight:
                    said.append(say("quiet"))
            elif type(fact) is f.Together:
                said.append(say("together", person=self.names[fact.person]))
            else:
                said.append(say(fact.line) if type(fact) is f.Remark else self._seen(fact, own, is_listed))
        return [*said, say("nothing_more")] if len(said) == 1 else said

    def _seen(self, fact: f.Place | f.Among, own: f.Place, is_listed: bool) -> str:
        """Nobody is seen again in a room whose company `is_listed`."""
        room = fact.anchor if isinstance(fact, f.Place) else fact.room
        is_here = own.rooms == 1 << room
        if is_here and is_listed:
            return ""
        if isinstance(fact, f.Among):
            line, last = ("one_of", "or") if fact.headcount == 1 else ("two_of", "and")
            return self.say(
                line + "_here" * is_here, people=self.people(fact.people, last), room=self.rooms[room]
            )
        if fact.person == own.person:
            return self._claim(fact, WINDOWS[fact.window])
        line = "noticed_here" if is_here else "noticed" if self.stage.source else "glimpse"
        return self.say(line, person=self.names[fact.person], room=self.rooms[room])

    def _evening(self, facts: tuple[Any, ...]) -> list[str]:
        said, first, last = [], 0, len(WINDOWS) - 1
        for window, place in enumerate(facts[: last + 1]):
            if window < last and place[2:] == facts[window + 1][2:]:
                continue
            when = f"{WINDOWS[first]}–{WINDOWS[window]}" if first < window else WINDOWS[first]
            said.append(self._claim(place, when))
            for fact in facts[last + 1 :]:
                if first <= fact.window <= window:
                    line = "with_me" if type(fact) is f.Place else "with_me_somewhere"
                    said.append(self.say(line, person=self.names[fact.person], when=WINDOWS[fact.window]))
            first = window + 1
        return said

    def _claim(self, place: f.Place, when: str) -> str:
        if place.anchor < 0:
            return self.say("vague", when=when)
        line = "exact" if place.rooms == 1 << place.anchor else "roundabout"
        return self.say(line, room=self.rooms[place.anchor], when=when)

    def _sighted(self, fact: f.Place, move: Move) -> str:
        person, room, when = self.names[fact.person], self.rooms[fact.anchor], WINDOWS[fact.window]
        return self.say("gossip_sighting", person=person, room=room, when=when)

    def _parcel(self, fact: f.Company, move: Move) -> str:
        line = "parcel_signed" if fact.people else "parcel_missed"
        return self.say(line, when=WINDOWS[fact.window], people=self.people(fact.people))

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
        text = self.say("pointer_window", when=windows_text(bits(INCIDENT_WINDOWS) ^ fact.windows))
        return spaced(text, self._hindsight(move.target))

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

    def _item_found(self, fact: f.ItemFound, move: Move) -> str:
        if fact.note:
            return self.say("item_with_note", reason=self.stage.incident.innocent_reason)
        return self.say("item_hidden", place=self.stage.rooms[fact.room].hiding_place)

    def _strays(self, fact: f.Strays, move: Move) -> str:
        cause = "strays_cat" if "prowls" in self.stage.modifiers else "strays_draught"
        return self.say(cause if fact.windows else "no_strays", when=windows_text(fact.windows))

    def _remark(self, fact: f.Remark, move: Move) -> str:
        if move.verb == "search":
            return self.say(fact.line, room=self.rooms[move.target])
        return self.say(fact.line, person=self.names[move.target])


_SENTENCES = f.handlers(Narrator)
