"""Judging an accusation, and telling what really happened."""

from dataclasses import dataclass
from typing import NamedTuple

from workbench.engine.words import joined
from workbench.games.casefiles.case.bitsets import bits
from workbench.games.casefiles.case.evidence import Exhibit
from workbench.games.casefiles.case.facts import NOBODY, Place
from workbench.games.casefiles.case.vocabulary import WINDOWS
from workbench.games.casefiles.case.world import Answer, ByWindow, Deed, Recipe, Stage, World
from workbench.games.casefiles.play.moves import FORM_PARTS, Accusation
from workbench.games.casefiles.play.wording import Phrasebook

_VERDICT_TOPIC = 9
_PART_NOUNS = {"when": "time", "where": "room", "how": "method", "why": "motive", "planted": "planted object"}


@dataclass(frozen=True, slots=True)
class JudgedPart:
    """One part of the form that this shape asked for."""

    part: str
    given: str
    truth: str
    right: bool


Cards = tuple[Exhibit, ...]


class Clearing(NamedTuple):
    person: int
    why: str
    """Names a line, less its `why_`."""
    cards: Cards
    place: Place | None = None


@dataclass(frozen=True, slots=True)
class Step:
    evidence: Exhibit
    conclusion: str
    answers_left: int
    technique: str
    suspects: int
    windows: int
    """The people and windows that are left."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """The rules leave out the par and all that follows. `solver.review` adds them when it is shown."""

    won: bool
    remark: str
    story: str
    recipe: Recipe
    parts: tuple[JudgedPart, ...]
    timeline: ByWindow
    deed: Deed
    par: int | None = None
    actions: int = 0
    grade: str | None = None
    """For a win, against par."""
    steps: tuple[Step, ...] = ()
    """The solver's proof."""
    own_steps: tuple[Step, ...] = ()
    """What this player's evidence showed."""
    lie: str = ""
    """The cover story, if this player heard it, and what they found that breaks it."""
    cited: tuple[str, ...] = ()
    """The evidence in their notebook that `lie` speaks of."""
    lie_windows: int = 0
    cleared: str = ""
    """Which of their finds cleared each of the innocent and why, or else which of them dated the deed."""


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
    """What happened, whatever the player saw of it."""
    stage, deed, recipe = world.stage, world.deed, world.recipe
    framed, culprit = stage.people[world.leavings.owner], book.people(bits(deed.culprits))
    method, motive, incident = stage.methods[deed.method], stage.motives[deed.motive], stage.incident
    rooms = {"room": deed.scene, "resting": deed.resting, "before": deed.before, "after": deed.after}
    rooms["alibi"] = world.timeline[deed.culprits[0]][deed.effect]
    values = {name: book.rooms[room] for name, room in rooms.items()} | {
        "culprit": culprit,
        "when": WINDOWS[deed.when],
        "effect": WINDOWS[deed.effect],
        "method": method.name,
        "use": method.use.format(item=incident.item, method=method.name),
        "motive": motive.name,
        "reason": motive.reason.format(culprit=culprit, motive=motive.name),
        "flourish": incident.flourish,
        "note": incident.innocent_reason,
        "framed": framed.name,
        "belonging": framed.belonging,
    }
    book.begin(_VERDICT_TOPIC)
    is_dropped = world.leavings.owner != NOBODY and not recipe.kind.planted
    is_wronged = world.opening.named != NOBODY and recipe.kind.planted
    parts = (recipe.shape, recipe.twist, "dropped" * is_dropped, "wronged" * is_wronged)
    told = [book.say(f"reveal_{name}", **values) for name in parts if name]
    values |= {"room": book.rooms[deed.cover], "scene": book.rooms[deed.scene]}
    return " ".join(" ".join([*told, book.say(f"reveal_{recipe.liar}", **values)]).split())


def judge(world: World, form: Accusation, book: Phrasebook) -> Ruling:
    stage, truth = world.stage, Accusation.of(true_answer(world))
    parts = tuple(
        JudgedPart(part, part_text(stage, form, part), part_text(stage, truth, part), right)
        for part, right in _marks(world, form).items()
    )
    won, told = wins(world, form), story(world, book)
    missed = joined([_PART_NOUNS.get(part.part, "") for part in parts if not part.right])
    is_near = bool(truth.who) and form.who == truth.who
    remark = book.say("won" if won else "lost_narrowly" if is_near else "lost", parts=missed)
    return Ruling(won, remark, told, world.recipe, parts, world.timeline, world.deed)
