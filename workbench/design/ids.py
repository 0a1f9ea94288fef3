"""The id by which links name a design. An upgrade leaves it as it was."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from typing import Any

from workbench.design.loading import first_release
from workbench.design.upgrade import later_settings, matches
from workbench.engine.editing.edits import Place
from workbench.engine.settings import Settings, digest_of


@lru_cache(maxsize=256)
def settings_id(game: str, settings: Settings) -> str:
    """A later setting counts only where it differs from what the upgrade would fill in."""
    left_out: dict[Any, Any] = {}
    filled_in = [place for place, is_filled_in in _later_places(game, settings) if is_filled_in]
    # The deepest first, so that a whole group can take the place of its parts.
    for *parents, last in sorted(filled_in, key=len, reverse=True):
        reduce(lambda branch, step: branch.setdefault(step, {}), parents, left_out)[last] = True
    return digest_of(settings.model_dump_json(exclude=left_out)) if left_out else settings.digest


def uses_later_settings(game: str, settings: Settings) -> bool:
    return not all(is_filled_in for _, is_filled_in in _later_places(game, settings))


def _later_places(game: str, settings: Settings) -> Iterator[tuple[Place, bool]]:
    for pattern in later_settings(game):
        # The upgrade's own value is still text. The first release's design holds it validated.
        _, filled_in = next(matches(first_release(game), pattern))
        for place, value in matches(settings, pattern):
            yield place, value == filled_in
