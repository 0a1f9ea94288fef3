"""A game of one case: its state, the moves that are allowed, and what each of them does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

from workbench.engine.errors import IllegalAction
from workbench.games.casefiles.case.evidence import (
    Exhibit,
    Sources,
    asks_for_another_look,
    is_barred,
    opens_up,
)
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.world import Case, World
from workbench.games.casefiles.content.settings import CasefileSettings, Rulebook, RuleSection
from workbench.games.casefiles.play.accusation import Ruling
from workbench.games.casefiles.play.compare import compare
from workbench.games.casefiles.play.moves import (
    FORM_PARTS,
    NO_CRIME,
    UNFINISHED,
    find,
    form_choices,
    named_moves,
)
from workbench.games.casefiles.play.view import MAP, Note, View
from workbench.games.casefiles.play.wording import Narrator, names_of_move


@dataclass(frozen=True)
class State:
    case: Case
    sources: Sources = field(compare=False, repr=False)
    """With the clues that have been worked out so far, as by the proof."""
    lines: Mapping[str, Sequence[str]]
    rulebook: Rulebook
    tell_delay: int
    actions_left: int
    actions_used: int = 0
    notes: tuple[Note, ...] = ()
    """What the player's own moves have given."""
    verdict: Ruling | None = None
    form: tuple[str, ...] = ()

    @property
    def world(self) -> World:
        return self.case.world

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.world.stage, self.lines)

    @cached_property
    def view(self) -> View:
        """KOA's briefing and tell are worded here, so that a case which nobody plays costs no words."""
        sources, book = self.sources, self.narrator
        briefing, tell = sources.briefing(), sources.tell()
        notes = [Exhibit("briefing", "KOA's briefing", book.briefing(briefing), briefing), *self.notes]
        if self.actions_used >= self.tell_delay:
            places = [place for place, note in enumerate(notes, 1) if isinstance(note, Exhibit)]
            notes.insert(places[self.tell_delay], Exhibit("tell", "KOA's tell", book.tell(tell), tell))
        return View(book.stage, self.rulebook, self.actions_left, tuple(notes), self.verdict, self.form)

    def noting(self, note: Note) -> "State":
        """A comparison that is made again moves to the end, so the notebook cannot grow without limit."""
        return replace(self, notes=(*(other for other in self.notes if other != note), note))


def opening(settings: CasefileSettings, case: Case, sources: Sources) -> State:
    settings = settings.at(case.world.recipe.difficulty)
    rulebook = settings.rulebook
    if case.world.stage.week:
        rulebook = _with_tonights_rules(rulebook, Narrator(case.world.stage, settings.lines))
    return State(case, sources, settings.lines, rulebook, settings.rules.tell_delay, settings.rules.actions)


def _with_tonights_rules(rulebook: Rulebook, book: Narrator) -> Rulebook:
    # A rule is filled in again when it is shown, and a room's name may hold a brace.
    rules = tuple(rule.replace("{", "{{").replace("}", "}}") for rule in book.theme_rules())
    tonight = RuleSection.model_construct(id="theme", title=f"Tonight: {book.stage.theme_name}", rules=rules)
    return rulebook.model_copy(update={"sections": (tonight, *rulebook.sections)}) if rules else rulebook


def legal_moves(view: View) -> list[str]:
    """The paid actions, and then the next steps of an accusation."""
    if view.verdict:
        return []
    stage, people = view.stage, tuple(person.id for person in view.stage.people)
    paid = [name for name, move in named_moves(stage) if not refusal(view, move)]
    # Only a later part of the form may be filled in, so that every bot ends.
    choices = {"who": (*people, *map("+".join, combinations(people, 2)), NO_CRIME)}
    choices |= {part: tuple(names) for part, (_, names) in form_choices(view.stage).items()}
    filled = FORM_PARTS.index(view.form[-1].partition("=")[0]) + 1 if view.form else 0
    so_far = " ".join(("accuse", *view.form))
    steps = [f"{so_far} {part}={name} {UNFINISHED}" for part in FORM_PARTS[filled:] for name in choices[part]]
    return [*paid, so_far, *steps] if view.form else paid + steps


def refusal(view: View, move: Move) -> str | None:
    """Why a paid action is not allowed now, if it is not."""
    if view.actions_left == 0:
        return "No actions are left. You can still compare, take the hint and accuse."
    earlier = [item for item in view.evidence if item.move == move]
    if not earlier:
        return None
    clue = earlier[-1].clue
    if earlier[-1].barred:
        worth_repeating = not is_barred(view.stage, move, view.done)
    else:
        worth_repeating = asks_for_another_look(move, clue) or opens_up(move, clue, view.tips)
    return None if worth_repeating else f"That is already in the notebook, as {earlier[-1].id}."


def investigated(state: State, move: Move) -> State:
    view = state.view
    if reason := refusal(view, move):
        raise IllegalAction(reason)
    clue, used = state.sources.ask(move, view.done), state.actions_used + 1
    text, barred = state.narrator.clue_text(move, clue), is_barred(view.stage, move, view.done)
    found = Exhibit(f"e{used}", names_of_move(view.stage, move).title, text, clue, move, barred)
    return replace(state.noting(found), actions_used=used, actions_left=state.actions_left - 1)


def compared(state: State, first: str, second: str) -> State:
    view = state.view
    if first == second:
        raise IllegalAction("Compare two different things: two pieces of evidence, or one and the map.")
    if first == MAP:
        first, second = second, first
    ids = [*(item.id for item in view.evidence), MAP]
    one = view.evidence[find("evidence", first, ids)]
    other = None if second == MAP else view.evidence[find("evidence", second, ids)]
    return state.noting(compare(view, one, other, state.narrator))
