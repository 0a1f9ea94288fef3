"""A design's folder and games, and a method for each declared study."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import pandas as pd
import param

from workbench.api.extras import metric_of
from workbench.design.designs import Design
from workbench.design.user_code import check_same_rules, load_extras
from workbench.engine.apart import pickled
from workbench.engine.game import AnyGame
from workbench.engine.registry import game_named, load_games
from workbench.engine.user_code import extras_of, using
from workbench.studies.sampling.workers import open_workers
from workbench.studies.study import Study, studies
from workbench.ui.workspace import Workspace

T = TypeVar("T")


class Studies(param.Parameterized):
    _own_workspace: Workspace
    _is_in_a_page = False

    @property
    def _workspace(self) -> Workspace:
        """With its own folder's games in force as their files now stand, whatever was loaded since."""
        if folder := self._own_workspace.folder:
            load_games(folder)
        return self._own_workspace

    @property
    def _design(self) -> Design:
        return self._workspace.design

    def _game(self, name: str) -> AnyGame:
        """Under this design, and with its folder's metrics and bots."""
        load_extras(self._workspace.folder)
        return game_named(name)(self._design[name])

    def _reused(self, game: str, asked: object, work: Callable[[], T]) -> T:
        """A page runs again for every visitor, and measures again only if its design or code has changed."""
        if not self._is_in_a_page:
            return work()
        chosen = self._game(game)
        code = chosen.__module__, [(each.label, each.sealed().function) for each in extras_of(game)]
        if not (kept := _result_for(pickled((game, chosen.settings.digest, code, asked)))):
            kept.append(work())
        return kept[0].copy() if isinstance(kept[0], pd.DataFrame) else kept[0]


@lru_cache(maxsize=64)
def _result_for(_: bytes) -> list[Any]:
    """Empty until there is one."""
    return []


def _method_for(study: Study[Any]) -> Callable[..., Any]:
    def method(
        self: Studies,
        game: str,
        *inputs: Any,
        seed: str | int = "1",
        count: int | None = None,
        workers: int = 1,
        scheduler: str | None = None,
        **options: Any,
    ) -> Any:
        named = {each.name: options.pop(each.name) for each, _ in study.inputs if each.name in options}
        kind, design = type(self._game(game)), self._design
        extras = {extra.column: extra for extra in extras_of(game)}

        def read(given: Any) -> Any:
            """A function serves as a metric for this study alone, unless it is one already."""
            if isinstance(given, Studies):
                check_same_rules(game, self._own_workspace.folder, given._own_workspace.folder)
                return given._own_workspace.design
            if isinstance(given, list | tuple) and any(map(callable, given)):
                return [read(each) for each in given]
            if not inspect.isfunction(given):
                return given
            extra = metric_of(game, given)
            if getattr(extras.get(extra.column, extra).function, "args", None) != (given,):
                del extras[extra.column]
            return extras.setdefault(extra.column, extra).column

        placed, named = [*map(read, inputs)], {name: read(given) for name, given in named.items()}

        def work() -> Any:
            with open_workers(workers, scheduler) as pool:
                return study(
                    kind, design, *placed, seed=str(seed), options=options, count=count, workers=pool, **named
                )

        asked = [each.digest if isinstance(each, Design) else each for each in (*placed, *named.values())]
        with using(extras.values()):
            result = self._reused(game, (method.__name__, asked, [*named], seed, count, options), work)
        if study.applies:
            self._workspace.edit(result.edits)
        return result

    me, game, _, *shared = inspect.signature(method).parameters.values()
    own = [
        each.replace(annotation="LiveDesign") if each.annotation is Design else each
        for each, _ in study.inputs
    ]
    method.__signature__ = inspect.signature(study.function).replace(parameters=[me, game, *own, *shared])  # type: ignore[attr-defined]
    method.__name__ = method.__qualname__ = study.function.__name__
    helps = (f"{each.name}: {about.help}" for each, about in study.inputs)
    method.__doc__ = "\n".join((f"{study.function.__doc__}\n", *helps, f"count: {study.counted}\n", _RESULT))
    return method


_RESULT = "The result has `summary`, `frame()` and `to_data()`, and `workbench.plot` draws it."

for _study in studies().values():
    setattr(Studies, _study.function.__name__, _method_for(_study))
