"""A theme as a designer writes it, and what a case takes from it."""

from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from workbench.engine.errors import InputError, quoted
from workbench.engine.settings import Settings
from workbench.games.casefiles.case.people_and_things import Id, Name, unless_given
from workbench.games.casefiles.case.themes import (
    FIRST_THEMES,
    MODIFIERS,
    ModifierName,
    ThemeBriefing,
    Voice,
    Week,
)
from workbench.games.casefiles.case.vocabulary import ANY, NONE, WEEKLY, label
from workbench.games.casefiles.content.households import OwnMaterial


def _not_an_option(name: str) -> str:
    if name in (ANY, NONE, WEEKLY):
        raise InputError(f"{quoted(name)} has a meaning of its own as a theme. Choose another id.")
    return name


def _strength(low: int, high: int) -> Any:
    return Field(None, ge=low, le=high, exclude_if=lambda value: value is None)


class Theme(OwnMaterial):
    """A number is the theme's own strength for the modifier of that name, and turns it on."""

    id: Annotated[Id, AfterValidator(_not_an_option)]
    name: Name
    modifiers: tuple[ModifierName, ...] = unless_given(())
    briefing: ThemeBriefing = unless_given("")
    prowls: int | None = _strength(1, 6)
    parcels: int | None = _strength(1, 6)
    crowds: int | None = _strength(0, 100)
    glimpses: int | None = _strength(0, 100)
    blur: int | None = _strength(0, 100)
    noise: int | None = _strength(1, 6)
    dark: int | None = _strength(1, 4)

    @property
    def dealing_place(self) -> tuple[int, str]:
        """Where the order of rows is ignored, the spec's six come in its order, and others after them."""
        return [*FIRST_THEMES, self.id].index(self.id), self.id

    def strengths(self, usual: Settings) -> dict[str, int]:
        """Those of the modifiers that are on. One that has no strength is 1."""
        return _week(self, usual).modifiers

    def week(self, usual: Settings) -> Week | None:
        """None where the id says it all, so that a case of an earlier release keeps its uid."""
        week = _week(self, usual)
        is_plain = self.name == label(self.id) and not self.briefing
        is_first = is_plain and tuple(week.modifiers) == FIRST_THEMES.get(self.id)
        return None if is_first else week


@lru_cache(maxsize=256)
def _week(theme: Theme, usual: Settings) -> Week:
    own: dict[str, Any] = {name: getattr(theme, name, None) for name in MODIFIERS}
    strengths = {
        name: getattr(usual, modifier.usual, 1) if own[name] is None else own[name]
        for name, modifier in MODIFIERS.items()
        if name in theme.modifiers or own[name] is not None
    }
    return Week(name=theme.name, briefing=theme.briefing, modifiers=strengths)


@lru_cache(maxsize=256)
def voice_of(household: OwnMaterial, theme: Theme | None) -> Voice | None:
    """Where both have a line, the theme's is said."""
    lines = household.lines | (theme.lines if theme else {})
    return Voice(lines={name: tuple(sorted(lines[name])) for name in sorted(lines)}) if lines else None
