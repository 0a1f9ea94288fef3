"""Settings as Parameters, which follow the design and edit it."""

import re
from collections.abc import Mapping
from typing import Any

import param

from workbench.design.designs import Design, split_path
from workbench.design.knobs import Knob, inherited_knobs, knobs
from workbench.engine.errors import InputError
from workbench.engine.words import humanised
from workbench.games import GAME_NAMES
from workbench.ui.workspace import Workspace


def knobs_under(design: Design, path: str) -> list[Knob]:
    """The setting at `path`, or all beneath it. Rules that a difficulty inherits count only if asked for."""
    game = path if path in GAME_NAMES else split_path(path)[0]
    own, inherited = knobs(game, design[game]), inherited_knobs(game, design[game])
    asked = [knob for knob in inherited if path in (knob.path, knob.path.rpartition(".")[0])]
    found = [knob for knob in (*own, *asked) if f"{knob.path}.".startswith(f"{path}.")]
    if not found:
        design.value(path)  # Names the nearest path, if there is no such one.
        raise InputError(f"{path} holds content, and no setting that a slider can move.")
    return found


class SettingParams(param.Parameterized):
    """Assigning goes through the design, so a value that it refuses changes neither."""

    def __init__(self, workspace: Workspace, path: str, paths: Mapping[str, str]) -> None:
        super().__init__(name=humanised(path.rpartition(".")[2]))
        self._workspace, self._path, self._paths = workspace, path, paths
        self._followed: dict[str, Any] = {}
        workspace.param.watch(self._follow, "design")

    def __setattr__(self, name: str, value: Any) -> None:
        if name in vars(self).get("_paths", ()) and not (
            name in self._followed and self._followed[name] is value
        ):
            self._workspace.edit({self._paths[name]: value})
        else:
            super().__setattr__(name, value)

    def _follow(self, _: object) -> None:
        try:
            values = {knob.path: knob.value for knob in knobs_under(self._workspace.design, self._path)}
        except InputError:  # Its difficulty was removed, and an undo may bring it back.
            return
        self._followed = {name: values[path] for name, path in self._paths.items() if path in values}
        try:
            self.param.update(self._followed)
        finally:
            self._followed = {}


def params_under(workspace: Workspace, path: str) -> SettingParams:
    """A nested setting is named by the rest of its path, such as `types_trap`."""
    found = {
        re.sub(r"\W", "_", knob.path.removeprefix(path)[1:] or knob.path.rpartition(".")[2]): knob
        for knob in knobs_under(workspace.design, path)
    }
    parameters = {name: _parameter(knob, workspace.view_only) for name, knob in found.items()}
    kind = type("Settings", (SettingParams,), parameters)
    return kind(workspace, path, {name: knob.path for name, knob in found.items()})


def _parameter(knob: Knob, locked: bool) -> Any:
    about = {"default": knob.value, "label": knob.label, "doc": knob.description, "constant": locked}
    if knob.kind == "switch":
        return param.Boolean(**about)
    if knob.kind == "choice":
        return param.Selector(objects=list(knob.choices), **about)
    kind = param.Integer if knob.kind == "integer" else param.Number
    slider = (min(knob.slider[0], knob.value), max(knob.slider[1], knob.value))
    return kind(bounds=knob.bounds, softbounds=slider, step=knob.step, **about)
