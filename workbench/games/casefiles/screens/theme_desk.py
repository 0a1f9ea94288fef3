"""The desk at which a theme is put together, beside what a player would read of it."""

import re
from datetime import date, timedelta
from itertools import chain, count
from typing import Any

from workbench.engine.editing.edits import InvalidSettings, edited, validated
from workbench.engine.errors import InputError
from workbench.engine.streams import Stream
from workbench.engine.words import humanised
from workbench.games.casefiles.case.people_and_things import RESERVED_IDS
from workbench.games.casefiles.case.themes import MODIFIERS
from workbench.games.casefiles.case.vocabulary import ANY, NONE, WEEKLY
from workbench.games.casefiles.case.world import Recipe
from workbench.games.casefiles.content.lines import PLACEHOLDERS
from workbench.games.casefiles.content.themes import Theme
from workbench.games.casefiles.generator.generator import attempt_world, theme_of_week
from workbench.games.casefiles.generator.timeline import Draw
from workbench.games.casefiles.play.wording import Narrator
from workbench.games.casefiles.screens.look import LOOK
from workbench.ui.contracts import Bench
from workbench.ui.kit.surface import Event, surface

_LONGEST_ID = 24
_LINE_LABELS = {
    "opening": "KOA's greeting",
    **{f"rule_{name}": f"{humanised(name)}: its rule" for name in MODIFIERS},
    "strays_cat": "Prowls: what a search finds",
    "parcel_signed": "Parcels: a slip that was signed",
    "parcel_missed": "Parcels: a slip left in an empty room",
    "noise": "Noise: what a witness says",
    "outage": "Outage: what a log says",
    "too_dark": "Dark: a search with no flashlight",
    "flashlight": "Dark: finding the flashlight",
    "stranger": "Guest: when asked who else was there",
}


class ThemeDesk:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._chosen, self._tries = "", 0
        self._refused: dict[str, str] = {}
        """The form as it was typed, while the design will not take it."""
        handlers = {
            "choose": self._choose,
            "edit": self._edit,
            "add": self._add,
            "remove": self._remove,
            "try": self._try,
        }
        self.surface = surface(LOOK, handlers, on_error=self._paint)
        bench.workspace.watch(bench.game.name, self._start_afresh)
        self._paint()

    def panel(self) -> Any:
        return self.surface

    @property
    def _themes(self) -> tuple[Theme, ...]:
        return self._bench.settings.weekly_themes

    @property
    def _theme(self) -> Theme:
        return next((theme for theme in self._themes if theme.id == self._chosen), self._themes[0])

    def _start_afresh(self) -> None:
        self._refused = {}
        self._paint()

    def _paint(self, problem: str = "") -> None:
        settings, theme, today = self._bench.settings, self._theme, date.today()
        strengths = settings.strengths(theme.id)
        form = {"name": theme.name, "briefing": theme.briefing}
        form |= {f"on {name}": "on" for name in strengths}
        form |= {name: str(own) for name in MODIFIERS if (own := getattr(theme, name, None)) is not None}
        form |= {f"line {name}": "\n".join(phrasings) for name, phrasings in theme.lines.items()}
        offered = chain(*((f"rule_{name}", *MODIFIERS[name].lines) for name in strengths))
        mondays = (today + timedelta(weeks=weeks, days=-today.weekday()) for weeks in count())
        house = settings.households[0]
        recipe = Recipe(next(iter(settings.difficulties)), "classic", "confident_lie", "full", None, theme.id)
        world = attempt_world(Draw(Stream("preview"), settings, recipe), (house, house.objects[0]), 0, False)
        self.surface.show(
            "themes.html",
            themes=self._themes,
            theme=theme,
            form=self._refused or form,
            modifiers=MODIFIERS,
            usual=dict(settings.themes),
            lines={
                name: _LINE_LABELS.get(name, humanised(name)) for name in ("opening", *offered, *theme.lines)
            },
            shared=settings.lines,
            placeholders=PLACEHOLDERS,
            monday=next(day for day in mondays if theme_of_week(settings, day) == theme.id),
            book=Narrator(world.stage, settings.lines),
            problem=problem,
        )

    def _save(self, themes: list[Theme]) -> None:
        self._bench.workspace.edit({f"{self._bench.game.name}.weekly_themes": themes})
        self._start_afresh()

    def _choose(self, event: Event) -> None:
        self._chosen = event.value
        self._start_afresh()

    def _edit(self, event: Event) -> None:
        theme, form = self._theme, {name: event.text(name) for name in event.fields}
        if form.get("theme") != theme.id:
            return self._start_afresh()  # The form is that of a theme which has gone meanwhile.
        self._refused, was_on = form, self._bench.settings.strengths(theme.id)
        # A number turns its modifier on, and goes when the tick does.
        numbers = {name: form.get(name, "").strip() for name, it in MODIFIERS.items() if it.unit}
        on = [
            name for name in MODIFIERS if form.get(f"on {name}") or (numbers.get(name) and name not in was_on)
        ]
        typed = {key.removeprefix("line "): text for key, text in form.items() if key.startswith("line ")}
        lines = theme.lines | {name: tuple(filter(str.strip, typed[name].splitlines())) for name in typed}
        changes = {
            "name": form.get("name", ""),
            "briefing": " ".join(form.get("briefing", "").split()),
            "modifiers": on,
            "lines": {name: phrasings for name, phrasings in lines.items() if phrasings},
            **{name: text if text and name in on else None for name, text in numbers.items()},
        }
        try:
            changed = edited(theme, changes)
        except InvalidSettings as error:
            raise InputError(f"Not saved yet. {error.in_words}") from None
        return self._save([changed if each is theme else each for each in self._themes])

    def _add(self, event: Event) -> None:
        if not (name := event.text("new").strip()):
            raise InputError("Give the new theme a name.")
        taken = (*(it.id for it in (*self._themes, *self._bench.settings.households)), *RESERVED_IDS)
        stem = "_".join(re.findall(r"[a-z0-9]+", name.lower()))[:_LONGEST_ID] or "theme"
        ids = chain([stem], (f"{stem}_{number}" for number in count(2)))
        free = next(each for each in ids if each not in (*taken, ANY, NONE, WEEKLY))
        self._save([*self._themes, validated(Theme, {"id": free, "name": name})])
        self._choose(Event(free))

    def _remove(self, event: Event) -> None:
        if len(self._themes) == 1:
            raise InputError("Keep at least one theme.")
        self._save([theme for theme in self._themes if theme.id != event.value])

    def _try(self, event: Event) -> None:
        self._tries += 1
        self._bench.play(self._bench.bound.deal_for("1", self._tries, theme=self._theme.id), None)
