"""Settings as Parameters, which follow the design and edit it."""

import re
from collections.abc import Mapping
from typing import Any

import param

from workbench.design.designs import Design, split_path
from workbench.design.tunable import Setting, inherited_settings, tunables
from workbench.engine.errors import InputError
from workbench.engine.registry import game_names
from workbench.engine.words import humanised
from workbench.ui.workspace import Workspace


def settings_under(design: Design, path: str) -> list[Setting]:
    """The setting at `path`, or all beneath it. Rules that a difficulty inherits count only if asked for."""
    game = path if path in game_names() else split_path(path)[0]
    own, inherited = tunables(game, design[game]), inherited_settings(game, design[game])
    asked = [setting for setting in inherited if path in (setting.path, setting.path.rpartition(".")[0])]
    found = [setting for setting in (*own, *asked) if f"{setting.path}.".startswith(f"{path}.")]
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
            values = {
                setting.path: setting.value for setting in settings_under(self._workspace.design, self._path)
            }
        except InputError:  # Its difficulty was removed, and an undo may bring it back.
            return
        self._followed = {name: values[path] for name, path in self._paths.items() if path in values}
        try:
            with param.parameterized.edit_constant(self):  # as they are on a view-only page
                self.param.update(self._followed)
        finally:
            self._followed = {}


def params_under(workspace: Workspace, path: str) -> SettingParams:
    """A nested setting is named by the rest of its path, such as `types_trap`."""
    found = {
        re.sub(r"\W", "_", setting.path.removeprefix(path)[1:] or setting.path.rpartition(".")[2]): setting
        for setting in settings_under(workspace.design, path)
    }
    parameters = {name: _parameter(setting, workspace.view_only) for name, setting in found.items()}
    kind = type("Settings", (SettingParams,), parameters)
    return kind(workspace, path, {name: setting.path for name, setting in found.items()})


def _parameter(setting: Setting, locked: bool) -> Any:
    about = {"default": setting.value, "label": setting.label, "doc": setting.description, "constant": locked}
    if setting.kind == "switch":
        return param.Boolean(**about)
    if setting.kind == "choice":
        return param.Selector(objects=list(setting.choices), **about)
    if setting.kind == "text":
        return param.String(**about)
    kind = param.Integer if setting.kind == "integer" else param.Number
    slider = (min(setting.slider[0], setting.value), max(setting.slider[1], setting.value))
    return kind(bounds=setting.bounds, softbounds=slider, step=setting.step, **about)
