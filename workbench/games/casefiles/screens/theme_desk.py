"""The desk at which a theme is put together, beside what a player would read of it."""

import re
from datetime import date, timedelta
from itertools import chain, count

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
from workbench.ui.desk import Desk
from workbench.ui.kit.surface import Event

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


class ThemeDesk(Desk):
    def __init__(self, bench: Bench) -> None:
        super().__init__(LOOK, bench)
        self._chosen, self._tries = "", 0
        self._refused: dict[str, str] = {}
        """The form as it was typed, while the design will not take it."""

    @property
    def _themes(self) -> tuple[Theme, ...]:
        return self.settings.weekly_themes

    @property
    def _theme(self) -> Theme:
        return next((theme for theme in self._themes if theme.id == self._chosen), self._themes[0])

    def design_changed(self) -> None:
        self._refused = {}
        super().design_changed()

    def show(self) -> None:
        settings, theme, today = self.settings, self._theme, date.today()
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
        self.paint(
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
        )

    def on_choose(self, event: Event) -> None:
        self._chosen, self._refused = event.value, {}

    def on_edit(self, event: Event) -> None:
        theme, form = self._theme, {name: event.text(name) for name in event.fields}
        if form.get("theme") != theme.id:
            self._refused = {}  # The form is that of a theme which has gone meanwhile.
            return
        self._refused, was_on = form, self.settings.strengths(theme.id)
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
        self.edit("weekly_themes", [changed if each is theme else each for each in self._themes])
        self._refused = {}

    def on_add(self, event: Event) -> None:
        if not (name := event.text("new").strip()):
            raise InputError("Give the new theme a name.")
        taken = (*(it.id for it in (*self._themes, *self.settings.households)), *RESERVED_IDS)
        stem = "_".join(re.findall(r"[a-z0-9]+", name.lower()))[:_LONGEST_ID] or "theme"
        ids = chain([stem], (f"{stem}_{number}" for number in count(2)))
        free = next(each for each in ids if each not in (*taken, ANY, NONE, WEEKLY))
        self.edit("weekly_themes", [*self._themes, validated(Theme, {"id": free, "name": name})])
        self.on_choose(Event(free))

    def on_remove(self, event: Event) -> None:
        if len(self._themes) == 1:
            raise InputError("Keep at least one theme.")
        self.edit("weekly_themes", [theme for theme in self._themes if theme.id != event.value])

    def on_try(self, event: Event) -> None:
        self._tries += 1
        self.bench.play(self.bench.bound.deal_for("1", self._tries, theme=self._theme.id), None)
