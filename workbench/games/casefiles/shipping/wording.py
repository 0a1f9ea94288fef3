"""The words of a case, and putting newer ones into it."""

from dataclasses import fields, replace
from typing import Any

from workbench.engine.settings import Settings
from workbench.games.casefiles.case.world import World
from workbench.games.casefiles.content.households import OwnMaterial
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.content.themes import voice_of
from workbench.players.wording import Words, counterparts

_OWN = tuple(OwnMaterial.model_fields)
_ROWS = {
    "motives": ("name", "rumour", "reason"),
    "methods": ("name", "trace", "use"),
    "marks": ("trace", "shared_by"),
}
_OBJECT = ("item", "report", "innocent_reason", "flourish", "stand_in")
_OWNERS = ("households.*", "weekly_themes.*")

WORDING = (
    Words("lines"),
    Words("rulebook"),
    Words("tells.*", ("line",)),
    Words("tutorial.*", ("title", "text")),
    Words("households.*", ("name",), ("people", "rooms", "doors", "objects", *_OWN)),
    Words("households.*.people.*", ("name", "about", "belonging")),
    Words("households.*.rooms.*", ("name", "hiding_place", "preposition"), ("column", "row", "key_room")),
    Words("households.*.objects.*", _OBJECT, ("rooms",)),
    Words("weekly_themes.*", ("name", "briefing"), _OWN),
    *(Words(f"{owner}.lines") for owner in _OWNERS),
    *(Words(f"{owner}.{name}.*", words) for owner in ("material", *_OWNERS) for name, words in _ROWS.items()),
)


def reworded(world: World, old: CasefileSettings, new: CasefileSettings) -> World:
    """`new` is `old` with other words. A stage holds whole rows, so each gives way to its counterpart."""
    stage, rows = world.stage, counterparts(old.model_copy(update={"households": new.households}), new)
    parts: dict[str, Any] = {}
    own: dict[str, Any] = {}
    theme = new.theme(stage.theme)
    for was, now in zip(old.households, new.households, strict=True):
        if was.name == stage.house and stage.incident in was.objects:
            rows, parts["house"] = rows | counterparts(was, now), now.name
            own = {"voice": voice_of(now, theme), "week": theme and theme.week(new.themes)}
    for field in fields(stage):
        if isinstance(value := getattr(stage, field.name), Settings):
            parts[field.name] = rows.get(value, value)
        elif isinstance(value, tuple):
            parts[field.name] = tuple(rows.get(each, each) for each in value)
    for before, after in zip(old.tutorial, new.tutorial, strict=True):
        if stage.lesson and before.text in stage.lesson:
            parts["lesson"] = stage.lesson.replace(before.text, after.text).replace(before.title, after.title)
    tells = {tell.line: new.tells[shape].line for shape, tell in old.tells.items()}
    opening = replace(world.opening, tell_line=tells.get(world.opening.tell_line, world.opening.tell_line))
    return replace(world, stage=replace(stage, **parts | own), opening=opening)
