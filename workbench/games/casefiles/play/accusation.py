"""Judging an accusation, and telling what really happened."""

from dataclasses import dataclass

from workbench.games.casefiles.case.bitsets import bits
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.vocabulary import WINDOWS, joined
from workbench.games.casefiles.case.world import Answer, ByWindow, Stage, World
from workbench.games.casefiles.play.moves import FORM_PARTS, Accusation
from workbench.games.casefiles.play.wording import Phrasebook

_VERDICT_TOPIC = 9


@dataclass(frozen=True, slots=True)
class JudgedPart:
    """One part of the form that this shape asked for."""

    part: str
    given: str
    truth: str
    right: bool


@dataclass(frozen=True, slots=True)
class Step:
    evidence: Exhibit
    conclusion: str
    answers_left: int
    technique: str


@dataclass(frozen=True, slots=True)
class Ruling:
    """The rules leave out the par, the grade and the steps. `solver.review` adds them when it is shown."""

    won: bool
    remark: str
    story: str
    shape: str
    parts: tuple[JudgedPart, ...]
    timeline: ByWindow
    culprits: tuple[int, ...]
    when: int
    par: int | None = None
    actions: int = 0
    grade: str | None = None
    """For a win, against par."""
    steps: tuple[Step, ...] = ()
    """The solver's proof."""


def true_answer(world: World) -> Answer:
    deed, shape, kind = world.deed, world.recipe.shape, world.recipe.kind
    truth = {
        "when": deed.when,
        "where": deed.scene,
        "how": deed.method,
        "why": deed.motive,
        "planted": world.leavings.owner,
        "item": deed.resting,
    }
    who = () if kind.harmless else deed.culprits
    return Answer(shape, who, **{part: truth[part] for part in kind.must_prove if part != "who"})


def _marks(world: World, form: Accusation) -> dict[str, bool]:
    """For each part that the shape asks for, whether the form has it right."""
    truth = Accusation.of(true_answer(world))
    # A reverse case has named its culprit, so "who" may be left blank, though not got wrong.
    excused = "who" if world.recipe.kind.named and form.who is None else None
    asked = [part for part in FORM_PARTS if getattr(truth, part) != -1 and part != excused]
    return {part: getattr(form, part) == getattr(truth, part) for part in asked}


def wins(world: World, form: Accusation) -> bool:
    return all(_marks(world, form).values())


def part_text(stage: Stage, form: Accusation, part: str) -> str:
    if getattr(form, part) in (None, -1):
        return "left blank"
    owner = stage.people[form.planted]
    return {
        "who": joined([stage.people[person].name for person in form.who or ()])
        or "nobody: there was no crime",
        "when": WINDOWS[form.when],
        "where": f"the {stage.rooms[form.where].name}",
        "how": stage.methods[form.how].name,
        "why": stage.motives[form.why].name,
        "planted": f"{owner.name}'s {owner.belonging}",
    }[part]


def story(world: World, book: Phrasebook) -> str:
    stage, deed = world.stage, world.deed
    framed = stage.people[world.leavings.owner]
    book.begin(_VERDICT_TOPIC)
    deed_told = book.say(
        f"reveal_{world.recipe.shape}",
        culprit=book.people(bits(deed.culprits)),
        item=stage.incident.item,
        room=book.rooms[deed.scene],
        when=WINDOWS[deed.when],
        effect=WINDOWS[deed.effect],
        method=stage.methods[deed.method].name,
        motive=stage.motives[deed.motive].name,
        framed=framed.name,
        belonging=framed.belonging,
        resting=book.rooms[deed.resting],
    )
    lie_told = book.say(f"reveal_{world.recipe.liar}", room=book.rooms[deed.cover], when=WINDOWS[deed.when])
    return f"{deed_told} {lie_told}"


def judge(world: World, form: Accusation, book: Phrasebook) -> Ruling:
    stage, truth = world.stage, Accusation.of(true_answer(world))
    parts = tuple(
        JudgedPart(part, part_text(stage, form, part), part_text(stage, truth, part), right)
        for part, right in _marks(world, form).items()
    )
    won, told = wins(world, form), story(world, book)
    remark = book.say("won" if won else "lost")
    return Ruling(
        won, remark, told, world.recipe.shape, parts, world.timeline, world.deed.culprits, world.deed.when
    )
