"""A command for each declared study."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.cli import common
from workbench.design.designs import Design
from workbench.design.user_code import check_same_rules
from workbench.engine.registry import game_named
from workbench.studies.measuring import STEPS
from workbench.studies.sampling.workers import Workers
from workbench.studies.study import Input, Study

_NOT_SAVED = "Nothing was saved, since no --design folder was named."


def command_for(study: Study[Any]) -> Callable[..., None]:
    usual = "the game's own" if study.count is None else f"{study.count}, or a one-file game's check_samples"

    def run(
        game_name: common.GameName,
        count: Annotated[
            int | None, typer.Option(help=f"{study.counted} Default: {study.usual or usual}.")
        ] = None,
        folder: common.DesignFolder = None,
        assignments: common.Assignments = None,
        *,
        seed: str,
        options: dict[str, str],
        workers: Workers,
        as_json: bool,
        **inputs: Any,
    ) -> None:
        for parameter, about in study.inputs:
            given = inputs[parameter.name]
            if parameter.annotation is Design:
                check_same_rules(game_name, folder, given)
                inputs[parameter.name] = common.design_from(given or (folder if assignments else None))
            elif about.repeatable:
                inputs[parameter.name] = given or []
        design = common.design_from(folder, assignments)
        loaded = common.design_from(folder) if study.applies else design
        with common.progress_bar(study.doing, STEPS) as progress:
            inputs |= {"seed": seed, "options": options, "count": count, "workers": workers}
            result = study(game_named(game_name), design, progress=progress, **inputs)
        if as_json:
            common.print_json(result.to_data())
        else:
            print(result.text())
        if study.applies and result.edits:
            if folder:  # It takes any --set along, since that was measured too.
                common.save_beside(design.edited(result.edits), loaded, folder)
            words = f"Saved in {folder}." if folder else _NOT_SAVED
            print(words, file=sys.stderr)
        if result.falls_short:
            raise typer.Exit(common.CHECK_FAILED)

    first, *shared, _ = inspect.signature(run).parameters.values()
    run.__signature__ = inspect.Signature([first, *(_flag(*each) for each in study.inputs), *shared])  # type: ignore[attr-defined]
    run.__doc__ = study.function.__doc__
    return run


def _flag(parameter: inspect.Parameter, about: Input) -> inspect.Parameter:
    kind, default = parameter.annotation, parameter.default
    if about.repeatable or kind is Design:
        kind, default = list[str] | None if about.repeatable else Path | None, None
    option = typer.Option(
        about.flag, metavar=about.metavar, help=about.help + " Repeatable." * about.repeatable
    )
    return parameter.replace(
        annotation=Annotated[kind, option], default=... if default is parameter.empty else default
    )
