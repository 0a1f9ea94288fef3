"""Write or change one hand, with the seven checks rerun on each edit."""

import asyncio
import json
from collections.abc import Iterable
from functools import partial
from itertools import count, islice
from typing import TYPE_CHECKING, Any

from workbench.design.text.text_files import LARGEST_FILE_BYTES, decode
from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.editing.edits import Fault, InvalidSettings, edited
from workbench.engine.errors import InputError
from workbench.games.testimony.content.pieces import (
    MOST_CARDS_IN_HAND,
    MOST_COUNTERS_IN_HAND,
    PROOFS,
    TRUSTS,
    Card,
    CardFace,
    Claim,
    Counter,
    Hand,
    Scenario,
)
from workbench.games.testimony.content.settings import TestimonySettings
from workbench.games.testimony.play.puzzle_file import (
    STATED_GROUPS,
    read_hand,
    read_hand_file,
    unused_keys,
    write_hand,
)
from workbench.games.testimony.screens.look import LOOK
from workbench.ui.contracts import Bench
from workbench.ui.desk import Desk
from workbench.ui.kit.surface import Event, Handler

if TYPE_CHECKING:
    from workbench.games.testimony.balance.xray import Analysis

Form = dict[str, Any]
"""A hand's JSON with each claim and the scenario laid flat, and text for every number."""

_LISTS = ("concerns", "targets", "proves", "refutes")
_GROUPS = ("cards", "counters")
_TERMS = ("id", "name", "difficulty", "resistance", "turns", "concerns")
_STATED = ("cards_per_turn", "preview", "effect")
"""Terms that a hand may leave to its difficulty."""
_STORY = ("story", "opening", "granted")
DRAFT = "testimony hand"
_MOST_KEYS_NAMED = 3
SET_ASIDE = "testimony set aside"


def form_of(hand: Hand) -> Form:
    story = hand.scenario or Scenario(id=hand.id)
    return {
        **_as_text({name: getattr(hand, name) for name in (*_TERMS, *_STATED)}),
        **{name: getattr(story, name) for name in _STORY},
        "counters": [_as_text(dict(counter)) for counter in hand.counters],
        "cards": [card_form(card) for card in hand.cards],
    }


def card_form(card: Card) -> Form:
    fields = dict(card)
    claim = fields.pop("claim")
    return _as_text(fields | {name: getattr(claim, name, None) for name in Claim.model_fields})


def filled_in(form: Form, event: Event, prefix: str = "") -> Form:
    """`form` with what the browser holds. An input is named by its path, and ids have none."""
    filled = dict(form)
    for key, value in form.items():
        if key in _GROUPS:
            filled[key] = [filled_in(item, event, f"{key}.{place}.") for place, item in enumerate(value)]
        elif key in _LISTS:
            filled[key] = list(event.fields.get(prefix + key, ()))
        elif prefix + key in event.fields:
            filled[key] = event.text(prefix + key)
    return filled


def hand_data(form: Form) -> dict[str, Any]:
    data = {key: value for key, value in form.items() if key not in _STORY}
    data |= {name: form[name].strip() or None for name in ("cards_per_turn", "preview")}
    if any(form[name] for name in _STORY):
        data["scenario"] = {"id": form["id"], "name": form["name"], **{name: form[name] for name in _STORY}}
    data["cards"] = []
    for card in form["cards"]:
        claim = {name: card[name] for name in Claim.model_fields if card[name].strip()}
        data["cards"].append(
            {k: v for k, v in card.items() if k not in Claim.model_fields} | {"claim": claim or None}
        )
    return data


def input_name(fault: Fault) -> str:
    """The input that a fault belongs to, or nothing if it concerns the whole hand."""
    steps = [str(step) for step in fault.place if step not in ("claim", "scenario")]
    return ".".join(steps[:3] if steps and steps[0] in _GROUPS else steps[:1])


def unused_id(stem: str, taken: Iterable[str]) -> str:
    used = set(taken)
    return next(name for number in count(1) if (name := f"{stem}_{number}") not in used)


def _completed(draft: Form) -> Form:
    """Earlier releases' drafts lack these."""
    pieces = {group: [{"effect": "", **piece} for piece in draft[group]] for group in _GROUPS}
    return dict.fromkeys(_STATED, "") | draft | pieces


def _as_text(fields: dict[str, Any]) -> Form:
    return {
        key: list(value) if key in _LISTS else "" if value is None else str(value)
        for key, value in fields.items()
    }


class HandDesk(Desk):
    def __init__(self, bench: Bench) -> None:
        super().__init__(LOOK, bench)
        self.form = self._drafted() or form_of(self._first_hand())
        self._as_opened: Form | None = None
        """A blank or copied hand before any typing, which is no loss."""
        # Raised whenever the desk rewrites the form, so that a late message about the old one is ignored.
        self.revision = 0
        self.faults: dict[str, str] = {}
        self.analysis: Analysis | None = None
        bench.workspace.watch_draft(DRAFT, self._follow_another_tab)
        bench.workspace.watch_draft(SET_ASIDE, self.show)

    def handle(self, action: Handler, event: Event) -> None:
        if event.text("revision") == str(self.revision):
            self.form = filled_in(self.form, event)
        self.problem = ""
        try:
            action(event)
        finally:  # What was typed is kept and checked, also if the action is refused.
            self._keep_draft()
            self.refresh()

    def on_edit(self, _: Event) -> None:
        """Every action takes in what was typed."""

    def on_blank(self, _: Event) -> None:
        self._start_copy(self._blank_hand())

    def _drafted(self) -> Form | None:
        draft = self.bench.workspace.drafts.get(DRAFT)
        return _completed(draft) if draft else None

    def _follow_another_tab(self) -> None:
        self._rewrite(self._drafted() or self._kept_form() or form_of(self._first_hand()))
        self.refresh()

    def _kept_form(self) -> Form | None:
        """The design's own copy of the hand on the desk."""
        hands = self.settings.hands
        return next((form_of(hand) for hand in hands if hand.id == self.form["id"]), None)

    def _keep_draft(self) -> None:
        self.bench.workspace.keep_draft(DRAFT, None if self.form == self._kept_form() else self.form)

    def design_changed(self) -> None:
        """Follows an undo or an edit made elsewhere, unless the desk has unsaved work."""
        kept = self._kept_form()
        if kept and kept != self.form and DRAFT not in self.bench.workspace.drafts:
            self._rewrite(kept)
        super().design_changed()

    def _hand(self) -> Hand:
        return read_hand(self.settings, hand_data(self.form))

    def _first_hand(self) -> Hand:
        return next(iter(self.settings.hands), None) or self._blank_hand()

    def _blank_hand(self) -> Hand:
        settings = self.settings
        cards = [
            {"id": f"card_{n}", "name": f"Card {n}", "power": 10}
            for n in range(1, settings.dealer.hand_size + 1)
        ]
        return read_hand(settings, {"id": self._new_id(), "name": "A new hand", "cards": cards})

    def _new_id(self) -> str:
        ids = [hand.id for hand in self.settings.hands]
        return unused_id("hand", [*ids, *(form["id"] for form in self._shelf)])

    def _rewrite(self, form: Form) -> None:
        self.form = form
        self.revision += 1

    @property
    def _shelf(self) -> list[Form]:
        return list(map(_completed, self.bench.workspace.drafts.get(SET_ASIDE, [])))

    def _clear_desk(self) -> None:
        """Work that is not in the design is set aside, never dropped."""
        if self.form not in (self._kept_form(), self._as_opened, *self._shelf):
            self.bench.workspace.keep_draft(SET_ASIDE, [*self._shelf, self.form])

    def on_drop(self, event: Event) -> None:
        form = event.item(self._shelf)
        self.bench.workspace.keep_draft(SET_ASIDE, [other for other in self._shelf if other != form] or None)

    def on_bring_back(self, event: Event) -> None:
        if form := event.item(self._shelf):
            self.on_drop(event)
            self._clear_desk()
            self._rewrite(form)

    def _start_copy(self, hand: Hand) -> None:
        self._clear_desk()
        self._as_opened = form_of(hand) | {"id": self._new_id()}
        self._rewrite(self._as_opened)

    def on_open(self, event: Event) -> None:
        if hand := next((hand for hand in self.settings.hands if hand.id == event.value), None):
            self._clear_desk()
            self._rewrite(form_of(hand))

    def on_copy(self, event: Event) -> None:
        game = self.bench.bound
        number = event.whole_number("deal-number", "The number")
        options = {name: event.text(f"deal-{name}") for name in ("difficulty", "type")}
        deal = game.deal_for(event.text("deal-seed"), number, **options)

        async def work() -> None:
            self._start_copy((await asyncio.to_thread(game.puzzle, deal)).hand)
            self._keep_draft()
            self.refresh()

        self.bench.tasks.start((self, "deal"), work, self.complain)

    def on_upload(self, event: Event) -> None:
        name, content = event.file(LARGEST_FILE_BYTES)
        data = read_yaml(decode(content, name), name).data
        if not isinstance(data, dict):
            raise InputError(f"{name} must hold one hand, as a JSON object.")
        settings = self.settings
        stated, hand = read_hand_file(settings, data)
        terms = {name: getattr(stated, name)(hand) for name in _STATED}
        self._start_copy(edited(hand, terms))
        notes = list(islice(unused_keys(data), _MOST_KEYS_NAMED))
        gains_effect = (
            not terms["effect"] and hand.difficulty in settings.difficulties and settings.effect(hand)
        )
        if gains_effect or any(getattr(stated, group) != getattr(settings, group) for group in STATED_GROUPS):
            notes.append("It was proved under other rules. Here it is checked under this design's.")
        if notes:
            self.bench.tell(f"{name}: {' '.join(notes)}")

    def on_add(self, event: Event) -> None:
        group, stem = ("cards", "card") if event.value == "cards" else ("counters", "counter")
        name = unused_id(stem, (item["id"] for item in self.form[group]))
        if group == "cards":
            item = card_form(Card(id=name, name="New card", power=10))
        else:
            item = _as_text(dict(Counter(id=name, name="New counter")))
        self._rewrite(self.form | {group: [*self.form[group], item]})

    def on_from_deck(self, event: Event) -> None:
        cards = self.form["cards"]
        found = next((card for card in self.settings.deck if card.id == event.value), None)
        if found and len(cards) < MOST_CARDS_IN_HAND:
            taken = [card["id"] for card in cards]
            face = {name: getattr(found, name) for name in CardFace.model_fields}
            face["id"] = unused_id(found.id[:50], taken) if found.id in taken else found.id
            card = Card(**face, power=(found.min_power + found.max_power) // 2)
            self._rewrite(self.form | {"cards": [*cards, card_form(card)]})

    def on_remove(self, event: Event) -> None:
        group, _, name = event.value.partition(":")
        form = dict(self.form)
        if group in ("cards", "counters"):
            form[group] = [item for item in form[group] if item["id"] != name]
        left = [counter["id"] for counter in form["counters"]]
        form["cards"] = [
            c | {"refutes": [name for name in c["refutes"] if name in left]} for c in form["cards"]
        ]
        self._rewrite(form)

    def on_fix(self, event: Event) -> None:
        check = event.item(self.analysis.checks if self.analysis else ())
        if check and check.fix:
            self._rewrite(form_of(check.fix.applied(self._hand())))

    def _with_hand(self) -> TestimonySettings:
        settings, hand = self.settings, self._hand()
        hands = {written.id: written for written in settings.hands} | {hand.id: hand}
        return edited(settings, {"hands": list(hands.values())})

    def on_save(self, _: Event) -> None:
        self.bench.workspace.set_settings(self.bench.game.name, self._with_hand())
        self._rewrite(form_of(self._hand()))
        self.bench.tell("The hand is in the design. Choose it under Hand in Play.")

    def on_delete(self, _: Event) -> None:
        kept = [hand for hand in self.settings.hands if hand.id != self.form["id"]]
        self.edit("hands", kept)

    def on_play(self, _: Event) -> None:
        game, form = self.bench.game(self._with_hand()), self.form
        self.bench.play(game.deal_for("1", hand=form["id"], difficulty=form["difficulty"]), game.settings)

    def on_download(self, _: Event) -> None:
        data = write_hand(self.settings, self._hand())
        self.surface.download("hand.json", json.dumps(data, indent=2).encode())

    def refresh(self) -> None:
        self.faults = {}
        try:
            hand, settings = self._hand(), self.settings
            # Its difficulty's effect may not fit so many cards.
            edited(hand, {"effect": settings.effect(hand)})
        except InvalidSettings as error:
            self.bench.tasks.cancel((self, "analysis"))
            self.faults = {input_name(fault): fault.message for fault in error.faults}
            self.analysis = None
            self.show()
            return
        if self.analysis is None:
            self.show()
        self.work_out("analysis", partial(_analysed, settings, hand))

    def show(self) -> None:
        settings = self.settings
        kept = self._kept_form()
        table = settings.contradictions
        self.paint(
            "hand_desk.html",
            shelf=self._shelf,
            deck={"": "Choose a card…"} | {card.id: card.name for card in settings.deck},
            voice=settings.voice,
            written={hand.id: hand.name for hand in settings.hands},
            usual=settings.difficulties.get(self.form["difficulty"]),  # It may have been renamed since.
            is_kept=kept is not None,
            is_changed=kept != self.form,
            options={option.name: option for option in self.bench.bound.deal_options()},
            proofs=PROOFS,
            trusts={trust: trust.capitalize() for trust in TRUSTS},
            largest=LARGEST_FILE_BYTES,
            places=["HOME", *table.rooms, *table.from_home],
            states=["ASLEEP", "DROWSY", *table.waking_states, "IDLE"],
            most_cards=MOST_CARDS_IN_HAND,
            most_counters=MOST_COUNTERS_IN_HAND,
        )


def _analysed(settings: TestimonySettings, hand: Hand) -> "Analysis":
    from workbench.games.testimony.balance.xray import Analysis

    return Analysis(settings, hand)
