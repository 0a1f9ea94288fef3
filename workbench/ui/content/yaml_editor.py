"""A game's files as text, with their comments. The design takes them whenever they have no errors."""

import asyncio
import re
from dataclasses import dataclass
from functools import partial
from typing import Any

import panel as pn

from workbench.design.designs import content_folder
from workbench.design.loading import cuts_in, settings_from_texts
from workbench.design.merging import spliced
from workbench.design.saving import Texts, game_texts, stored_texts
from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.editing.sheets import Record
from workbench.engine.errors import InputError
from workbench.engine.game import GameType
from workbench.ui.content import LOOK
from workbench.ui.contracts import Bench
from workbench.ui.kit.layout import stack
from workbench.ui.kit.surface import Event, surface
from workbench.ui.workspace import LAYOUTS

_DRAFT_VERSION = 1
_TYPING_PAUSE_SECONDS = 0.5
_PLACE = re.compile(r"([^,:]+), line (\d+)(?:, column \d+)?: (.*)")
_FRAME = {"border": "1px solid var(--line)", "min-height": "max(300px, 100vh - 280px)", "overflow": "hidden"}


@dataclass(frozen=True, slots=True)
class Annotation:
    severity: str
    message: str
    file: str = ""
    line: int = 0


class YamlEditor:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._game = bench, bench.game.name
        self._draft_key = f"{self._game}.files"
        self._shown, self._behind = True, False
        self._applied = self._layout()
        """Texts that mean the design's settings."""
        self._typed = self._kept_drafts()
        """For each file with a draft: its `text`, and the `base` text that the draft started from."""
        self.problems: list[Annotation] = []
        self.editors: dict[str, Any] = {}
        self.chosen = next(iter(self._typed or self._applied))
        handlers = {"file": self._choose, "discard": self._discard, "overwrite": self._overwrite}
        self.surface = surface(LOOK, handlers, bench.tell)
        self.report = surface(LOOK, handlers, bench.tell)
        self._frame = stack(gap=0)
        self._follow()
        bench.workspace.watch_draft(self._draft_key, self._follow_another_tab)
        bench.workspace.watch_draft(LAYOUTS, self._follow_comments)
        bench.workspace.watch(self._game, self._follow)

    def panel(self) -> Any:
        return stack(self.surface, self._frame, self.report, gap=8)

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        if shown and self._behind:
            self._follow()

    def _layout(self) -> Texts:
        workspace = self._bench.workspace
        try:
            own = stored_texts(self._game, content_folder(workspace.folder)) if workspace.folder else None
            like = workspace.layouts.get(self._game) or own or stored_texts(self._game)
            return game_texts(self._game, self._bench.settings, like)
        except InputError:  # the folder has been broken since it was opened
            return game_texts(self._game, self._bench.settings, stored_texts(self._game))

    def _kept_drafts(self) -> dict[str, dict[str, str]]:
        draft = self._bench.workspace.drafts.get(self._draft_key) or {}
        kept = draft["files"] if draft.get("version") == _DRAFT_VERSION else {}
        return {name: kept[name] for name in self._applied if name in kept}

    def _keep_drafts(self) -> None:
        kept = {"version": _DRAFT_VERSION, "files": dict(self._typed)}
        self._bench.workspace.keep_draft(self._draft_key, kept if self._typed else None)

    def _follow_another_tab(self) -> None:
        self._typed = self._kept_drafts()
        self._follow()

    def _follow_comments(self) -> None:
        self._applied = self._layout()
        self._follow()

    def _text(self, name: str) -> str:
        return self._typed[name]["text"] if name in self._typed else _with_newlines(self._applied[name])

    def _overtaken(self) -> list[str]:
        """The files with a draft whose settings have since been changed somewhere else."""
        return [name for name, draft in self._typed.items() if draft["base"] != self._applied[name]]

    def _follow(self) -> None:
        """A draft is checked even out of sight, since a change elsewhere may mend it."""
        self._behind = not (self._shown or self._typed)
        if self._behind:
            return
        self._applied = game_texts(self._game, self._bench.settings, self._applied)
        for name in self._overtaken():
            sides = (self._typed[name]["base"], self._typed[name]["text"], self._applied[name])
            if (lines := spliced(*(_with_newlines(side).splitlines(True) for side in sides))) is not None:
                self._typed[name] = {"text": "".join(lines), "base": self._applied[name]}
                self._keep_drafts()
        self._paint()
        self._check()

    def _on_typing(self, name: str, event: Any) -> None:
        if event.new == self._text(name):
            return
        base = self._typed[name]["base"] if name in self._typed else self._applied[name]
        self._typed[name] = {"text": event.new, "base": base}
        if event.new == _with_newlines(self._applied[name]):
            del self._typed[name]
        self._keep_drafts()
        self._check(_TYPING_PAUSE_SECONDS)

    def _check(self, pause: float = 0) -> None:
        self._bench.tasks.start(self, partial(self._judge, pause))

    async def _judge(self, pause: float) -> None:
        await asyncio.sleep(pause)
        texts, based_on = dict(self._applied), self._bench.settings
        for name, draft in self._typed.items():
            texts[name] = draft["text"].replace("\n", "\r\n") if "\r\n" in texts[name] else draft["text"]
        settings, self.problems = await asyncio.to_thread(_judged, self._bench.game, texts)
        workspace = self._bench.workspace
        if settings is not None and self._typed and not self._overtaken() and not self._behind:
            before, self._applied, self._typed = self._applied, texts, {}
            workspace.keep_layout(self._game, texts, before)
            workspace.set_settings(self._game, settings, based_on)
            self._keep_drafts()
        self._paint()

    def _choose(self, event: Event) -> None:
        if event.value in self._applied:
            self.chosen = event.value
            self._paint()

    def _discard(self, _: Event) -> None:
        self._typed = {}
        self._keep_drafts()
        self._follow()

    def _overwrite(self, _: Event) -> None:
        self._typed = {name: {**draft, "base": self._applied[name]} for name, draft in self._typed.items()}
        self._keep_drafts()
        self._check()

    def _paint(self) -> None:
        if self.chosen not in self.editors:
            self._add_editor(self.chosen)
        for name, editor in self.editors.items():
            marks = [
                {"row": problem.line - 1, "column": 0, "text": problem.message, "type": problem.severity}
                for problem in self.problems
                if problem.file == name
            ]
            editor.param.update(value=self._text(name), annotations=marks, visible=name == self.chosen)
        state = {"problems": self.problems, "drafts": list(self._typed), "overtaken": self._overtaken()}
        self.surface.show("files.html", names=list(self._applied), chosen=self.chosen, **state)
        self.report.show("problems.html", **state)

    def _add_editor(self, name: str) -> None:
        """One a file, so that each has its own cursor and undo."""
        editor = self.editors[name] = pn.widgets.CodeEditor(
            value=self._text(name),
            # The editor fetches its YAML colouring from our server, which a notebook does not have.
            language="yaml" if self._bench.tasks.is_served else "text",
            theme="textmate",
            indent=2,
            soft_tabs=True,
            sizing_mode="stretch_width",
            margin=0,
            styles=_FRAME,
        )
        editor.param.watch(partial(self._on_typing, name), "value")
        self._frame.append(editor)


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n")


def _judged(game: GameType, texts: Texts) -> tuple[Any, list[Annotation]]:
    try:
        settings = settings_from_texts(game.name, texts)
    except InputError as error:
        problems = []
        for line in str(error).splitlines():
            place = _PLACE.fullmatch(line)
            found = (place[3], place[1], int(place[2])) if place and place[1] in texts else (line, "", 0)
            problems.append(Annotation("error", *found))
        return None, problems
    cuts = [
        Annotation("warning", message, name, line)
        for name, text in texts.items()
        for line, message in cuts_in(text, name).items()
    ]
    return settings, cuts + _row_problems(game, settings, texts)


def _row_problems(game: GameType, settings: Any, texts: Texts) -> list[Annotation]:
    """What the game's tables say of their rows. The settings are valid, so these hold nothing back."""
    problems = []
    for sheet in game.sheets:
        records = [Record(index, cells) for index, cells in enumerate(sheet.write(settings))]
        found = sheet.read(settings, records)[1]
        places: dict[object, tuple[str, int]] = {
            place[-1]: (name, line)
            for name, text in (texts.items() if found and sheet.path else ())
            for place, line in read_yaml(text, name).lines.items()
            if ".".join(map(str, place[:-1])) == sheet.path
        }
        for it in (problem.citing(partial(_row_named, places)) for problem in found):
            problems.append(Annotation("warning", it.message, *places.get(it.line, ("", 0))))
    return problems


def _row_named(places: dict[object, tuple[str, int]], index: int) -> str:
    return f"line {places[index][1]}" if index in places else f"row {index + 1}"
