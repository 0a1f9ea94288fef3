"""Turns a riddle's text into its order. The judge sees nothing else, so the two cannot drift apart."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import permutations

from workbench.engine.errors import quoted
from workbench.games.riddles.content.kitchen import MOST_EQUIPMENT, Kitchen
from workbench.games.riddles.content.vocabulary import (
    ADJECTIVE,
    AFTER,
    BACKWARDS,
    IN_ORDER,
    INGREDIENT,
    LEADING_PLACES,
    NUMBER,
    PLACE,
    STATION,
    THEN,
    VERB,
)
from workbench.games.riddles.language.orders import Order, Slots
from workbench.games.riddles.language.sequences import LINKS, Mention, slots_of
from workbench.games.riddles.language.tokens import RiddleError, Token, refusal, tokens

Clause = dict[str, Token]
"""A clause's words by role."""


@lru_cache(maxsize=16_384)
def parse(text: str, kitchen: Kitchen) -> Order:
    """The order for a riddle without its prefix, or `RiddleError`."""
    return _Reader(tokens(text, kitchen), kitchen).read()


class _Reader:
    def __init__(self, words: list[Token], kitchen: Kitchen) -> None:
        self.words, self.kitchen = words, kitchen
        self.roles = "".join(word.role for word in words)
        self.start = self.place = 0
        self.mentions: list[Mention] = []
        self.banned: list[str] = []
        self.noted: list[str] = []
        self.numbers: dict[str, int] = {}
        self.unique = self.cooking = self.labelled = self.partial = self.exhaustive = False
        self.in_order = self.backwards = self.converts = False
        self.joins: list[Token] = []
        self.next_place: Token | None = None
        """These two wait for the next mention."""
        self.between: int | None = None
        self.heading: Token | None = None
        self.loose_verb: Token | None = None

    def read(self) -> Order:
        while self.place < len(self.words):
            for pattern, handle in _CLAUSES:
                if found := pattern.match(self.roles, self.place):
                    self.start, self.place = found.span()
                    handle(self, {word.role: word for word in self.words[self.start : self.place]})
                    break
            else:
                raise self._stuck(self.words[self.place])
        self._check_nothing_waits()
        return self._order()

    def _check_nothing_waits(self) -> None:
        for word in (*self.joins, self.next_place):
            if word and word.role in (*LINKS, PLACE):
                raise self._stuck(word)

    def _stuck(self, word: Token) -> RiddleError:
        if word.role in (VERB, ADJECTIVE) and self.roles[self.place + 1 :].startswith("h"):
            word = self.words[self.place + 1]
        needs = {
            NUMBER: 'Put an ingredient or "items" after it.',
            "x": "Put an ingredient straight after it.",
            PLACE: "Put one item beside it.",
            **dict.fromkeys("+w", "Put something on each side of it."),
            **dict.fromkeys(LINKS, "Put an item on each side of it."),
            **dict.fromkeys((VERB, ADJECTIVE), "Put an ingredient after it."),
        }
        remedy = needs.get(word.role, "Remove it, or reword the riddle.")
        return refusal("grammar", f"{quoted(word.text)} is not understood here. {remedy}")

    def _state(self, what: str, word: Token) -> None:
        if self.numbers.setdefault(what, int(word.text)) != int(word.text):
            raise refusal(
                "grammar", f"It gives {what} as both {self.numbers[what]} and {word.text}. Keep one."
            )

    def join(self, clause: Clause) -> None:
        word = self.words[self.start]
        if word.role == AFTER and re.match("h?q", self.roles[self.place :]):
            raise refusal("grammar", f'{quoted(word.text)} gives an order. To name a station, write "use".')
        if word.role in LINKS and (not self.mentions or any(each.role in LINKS for each in self.joins)):
            raise self._stuck(word)
        self.joins.append(word)

    def position(self, clause: Clause) -> None:
        word, last = clause[PLACE], self.mentions[-1] if self.mentions else None
        is_beside = [each.text for each in self.joins] in ([], ["("])
        if last and is_beside and not last.place and word.text not in LEADING_PLACES:
            last.place = word
        elif self.next_place:
            raise self._stuck(word)
        else:
            self.next_place = word

    def _mention(self, item: str | None, count: int | None) -> None:
        self.mentions.append(Mention(item, count, self.joins, self.next_place))
        self.joins, self.next_place = [], None

    def total(self, clause: Clause) -> None:
        self._state("the total", clause[NUMBER])
        self.unique |= "D" in clause

    def each(self, clause: Clause) -> None:
        self._state('"each"', clause[NUMBER])

    def wait(self, clause: Clause) -> None:
        self._state("the wait", clause[NUMBER])

    def note(self, clause: Clause) -> None:
        self.noted.append(clause[STATION].value)

    def inside(self, clause: Clause) -> None:
        self.labelled, self.between = True, len(self.mentions)

    def anything(self, clause: Clause) -> None:
        self._mention(None, int(clause[NUMBER].text) if NUMBER in clause else None)

    def head(self, clause: Clause) -> None:
        self.heading = clause.get(VERB) or clause[ADJECTIVE]

    def ban(self, clause: Clause) -> None:
        name = clause[INGREDIENT].text
        if ADJECTIVE in clause:
            raise refusal("grammar", f'A ban covers an ingredient in every form. Write "no {name}".')
        # In "bread, no egg and meat" a reader cannot tell whether the meat is wanted.
        follower = re.match(r"(\+|,*)a?i" if self.mentions else r"\+?a?i", self.roles[self.place :])
        if follower and self.words[self.place].text != ")":
            other = self.words[self.place + follower.end() - 1].text
            raise refusal(
                "ambiguous", f'Is {other} banned too? Write "no {other}", or move it before "no {name}".'
            )
        self._check_nothing_waits()
        self.banned.append(clause[INGREDIENT].value)

    def item(self, clause: Clause) -> None:
        name, count = clause[INGREDIENT].value, int(clause[NUMBER].text) if NUMBER in clause else None
        item, verb = self._described(self.words[self.start : self.place]), clause.get(VERB)
        if verb:
            item = self._made(verb, item)
        elif self.heading and (ADJECTIVE not in clause or self._takes(self.heading, item)):
            item = self._made(self.heading, item)
        elif self.loose_verb and (self.loose_verb.value.split()[0], item) in self.kitchen.products:
            word = self.loose_verb.text
            raise refusal(
                "ambiguous",
                f'Does "{word}" cover {self.kitchen.items[item].name} too? Write "{word.upper()}:" if it '
                "does, or put the raw item first.",
            )
        self.loose_verb = verb or self.loose_verb
        self._mention(item, count)
        self._after_arrows(self.mentions[-1], name)

    def further(self, clause: Clause) -> None:
        """Reads the rest of "cut tomato, then grill it"."""
        how = clause.get(VERB) or clause[ADJECTIVE]
        last = self.mentions[-1] if self.mentions else None
        if not (last and last.item and (self.kitchen.items[last.item].station or " " in how.value)):
            raise self._stuck(how)
        if self.kitchen.items[last.item].station == how.value:
            raise self._stuck(how)
        last.item = self._made(how, last.item)
        if THEN in clause and last.place and last.place.text == "first":
            last.place = None  # It was the first of two stations, and not a slot.

    def _described(self, words: list[Token]) -> str:
        """The item that some adjectives and an ingredient name. The nearest adjective is done first."""
        item = next(word.value for word in words if word.role == INGREDIENT)
        steps = [word for word in reversed(words) if word.role == ADJECTIVE]
        # "Cut grilled tomato" states no order, so it may mean the other one, where only that is made.
        orders = permutations(steps) if 1 < len(steps) <= MOST_EQUIPMENT else ()
        for step in next((order for order in orders if self._through(item, *order)), steps):
            item = self._made(step, item)
        return item

    def _through(self, item: str, *steps: Token) -> str:
        """What comes out, or nothing if a station does not take it."""
        for station in (station for step in steps for station in step.value.split()):
            item = self.kitchen.products.get((station, item), "")
        return item

    def _takes(self, how: Token, item: str) -> bool:
        return bool(self._through(item, how))

    def _made(self, how: Token, item: str) -> str:
        self.cooking, items = True, self.kitchen.items
        if items[item].stations[-len(stations := how.value.split()) :] == tuple(stations):
            return item
        said = f"{how.text} {items[item].name}"
        for station in stations:
            if (station, item) not in self.kitchen.products:
                tool = self.kitchen.stations[station]
                takes = [items[name] for name in (*tool.prepares, *tool.turns)]
                names = ", ".join(each.name for each in takes)
                message = f'No equipment makes "{said}". The {tool.name} takes {names}.'
                if longer := [tool.product(each.id) for each in takes if item in each.forms]:
                    message += f' Write "{items[longer[0]].name}".'
                elif how is self.heading and not items[item].station:
                    message += f' If it needs no preparing, put it before "{how.text.upper()}:".'
                elif tool.prepares and station not in items[item].stations:
                    message += (
                        f' To allow it, add {items[item].name} under "prepares" in the Equipment table.'
                    )
                raise refusal("no_such_item", message)
            item = self.kitchen.products[station, item]
        return item

    def _after_arrows(self, mention: Mention, source: str) -> None:
        """Reads the rest of "milk → yogurt". Any other arrow is a sandwich's or an order's."""
        while found := re.match(">n?a*i", self.roles[self.place :]):
            words = self.words[self.place : self.place + found.end()]
            made = self.kitchen.items[self._described(words)]
            if source not in made.forms[:-1] or mention.item not in made.forms:
                return
            count = int(words[1].text) if words[1].role == NUMBER else mention.count
            if mention.count not in (None, count):
                raise refusal(
                    "grammar", "Equipment makes one item from one. Give the same count on both sides."
                )
            self.place += found.end()
            self.cooking = self.converts = True
            mention.item, mention.count, source = made.id, count, made.id

    def _order(self) -> Order:
        total, each = self.numbers.get("the total"), self.numbers.get('"each"')
        for mention in self.mentions:
            if each and mention.count not in (None, each):
                raise refusal("grammar", f'"{each} each" disagrees with the count {mention.count}. Keep one.')
            mention.count = mention.count or each or 1
        sequence = self._sequence(total)
        sandwich, middle = (False, None) if sequence else self._sandwich()
        counts: Counter[str] = Counter()
        for mention in () if sandwich else self.mentions:
            if mention.item:
                counts[mention.item] += mention.count or 1
            elif total is None and not sequence:
                raise refusal(
                    "grammar", '"any" needs a total, as in "4 items (any ingredients)", or a sandwich.'
                )
        if sequence:
            total = len(sequence) if self.unique or counts.total() < len(sequence) else None
        if self.unique and total is None and not sandwich:
            raise refusal("grammar", 'Say how many must differ, as in "4 DIFFERENT items".')
        if sandwich and total not in (None, 3):
            raise refusal("sandwich_size", f"A sandwich is 3 items, not {total}. Remove the total.")
        if not (counts or sandwich or total or self.banned):
            raise refusal("empty", 'It asks for nothing. Name an item, as in "2 tomato, 1 cheese".')
        if self.partial and total is None:
            raise refusal("grammar", 'Say how many items in all, as in "4 items, including 2 egg".')
        if self.exhaustive and (self.banned or total not in (None, counts.total())):
            raise refusal("ambiguous", '"only" allows no other items, but a ban or a total does. Keep one.')
        self._check_notes()
        return Order(
            items=tuple(sorted((counts - Counter(filter(None, sequence))).items())),
            banned=tuple(sorted(set(self.banned))),
            total=None if sandwich else total,
            unique=self.unique,
            sandwich=sandwich,
            middle=middle,
            cooking=self.cooking,
            sequence=sequence,
            stated_wait=self.numbers.get("the wait"),
            said=tuple(item for mention in self.mentions for item in mention.copies if item),
        )

    def _sequence(self, total: int | None) -> Slots:
        links = [mention.link for mention in self.mentions if mention.link]
        arrows = [word for word in links if word.role == ">"]
        if self.between and not (links or self.in_order) and (slots := self._flanked(self.between, total)):
            return slots
        in_order = self.in_order or self.backwards
        is_stated = in_order or len(arrows) < len(links) or any(each.place for each in self.mentions)
        layers = [item for mention in self.mentions for item in mention.copies]
        is_sandwich = len(layers) == 3 and layers[0] == layers[2] == self.kitchen.bread
        if not is_stated and (not arrows or is_sandwich or self.labelled):
            return ()
        if self.labelled:
            raise refusal("sequence", 'A sandwich has its own order. Leave out "sandwich" and "between".')
        for word in arrows:
            if word.text != "→" or self.converts:
                raise refusal(
                    "grammar", f'{quoted(word.text)} shows what equipment makes. For an order, write "then".'
                )
        if self.backwards and any(each.place for each in self.mentions):
            raise refusal("ambiguous", 'A reversed list cannot also have a "first" or a "last". Keep one.')
        return slots_of(self.mentions, total, in_order)[:: -1 if self.backwards else 1]

    def _flanked(self, between: int, total: int | None) -> Slots:
        """For "egg between tomato and cheese". With bread on both sides it is a sandwich."""
        filling, sides = self.mentions[:between], self.mentions[between:]
        is_sandwich = "S" in self.roles or all(side.item == self.kitchen.bread for side in sides)
        if len(sides) != 2 or is_sandwich or any(each.place for each in self.mentions) or self.backwards:
            return ()
        return slots_of([sides[0], *filling, sides[1]], total, True)

    def _sandwich(self) -> tuple[bool, str | None]:
        bread = self.kitchen.bread
        layers = [(mention.item, mention.count) for mention in self.mentions]
        outside = (bread, 1)
        if self.between is not None:
            filling, around = layers[: self.between], layers[self.between :]
            wrapped = around in ([outside], [(bread, 2)], [outside, outside])
            layers = [outside, *filling, outside] if wrapped else []
        shaped = len(layers) == 3 and layers[0] == layers[2] == outside
        is_stacked = len(layers) > 3 and layers[0] == layers[-1] == outside
        if not (shaped or is_stacked or self.labelled):
            return False, None
        if not shaped or layers[1][1] != 1:
            name = self.kitchen.items[bread].name
            why = "This reads as a sandwich. " * (not self.labelled) + "A sandwich is exactly 3 items."
            raise refusal("sandwich_size", f"{why} Write {name}, one filling, {name}.")
        return True, layers[1][0]

    def _check_notes(self) -> None:
        items = [self.kitchen.items[mention.item] for mention in self.mentions if mention.item]
        used = [station for item in items for station in item.stations]
        idle = [*self.noted, *(self.heading.value.split() if self.heading else [])]
        for station in (station for station in idle if station not in used):
            name = self.kitchen.stations[station].name
            message = f"Nothing in it needs the {name}. Name what it makes, or leave it out."
            if station not in self.noted and (made := [item.name for item in items if item.station]):
                message += f' For a chain, add {made[0]} under its "prepares" in the Equipment table.'
            raise refusal("equipment_note", message)


def _sets(flag: str) -> Callable[[_Reader, Clause], None]:
    return lambda reader, _: setattr(reader, flag, True)


# Tried in order, against the words' roles (see `vocabulary.ROLES`).
_CLAUSES: tuple[tuple[re.Pattern[str], Callable[[_Reader, Clause], None]], ...] = tuple(
    (re.compile(pattern), handle)
    for pattern, handle in (
        (r"(?<=i)[,:+N>]*[va]I?(?![nvai:])", _Reader.further),
        (r"[,:NBA]|(?<=.)[+w>](?=,*[^,:+w>])", _Reader.join),
        (PLACE, _Reader.position),
        (f"E?{IN_ORDER}", _sets("in_order")),
        (BACKWARDS, _sets("backwards")),
        (r"(?<=N)(ynT?|nyT?|nT)(?![ait])|(ynT?|nyT?)(?=,*N)", _Reader.anything),
        (r"xr|lDT?", _sets("unique")),
        (r"y?E?n(D?Tt?|DT?|tT?)(?![ai])|t:?E?nT?|En(?![aie])", _Reader.total),
        (r"E?nf?e", _Reader.each),
        (r"m?c(?=:?[^,:+w>])", _sets("partial")),
        (r"o(?=E?n?a?i)|(?<=i)o", _sets("exhaustive")),
        (r"W?ns", _Reader.wait),
        (r"u?h?q", _Reader.note),
        (r"S", _sets("labelled")),
        (r"b", _Reader.inside),
        (r"yT?", _Reader.anything),
        (r"[va]:", _Reader.head),
        (r"xa?i", _Reader.ban),
        (r"E?(v?n?a*|a+n)ig?", _Reader.item),
    )
)
