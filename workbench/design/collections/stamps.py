"""The `uid` and `origin` of an exported puzzle."""

import json
from typing import Any

from workbench.design.loading import settings_id
from workbench.engine.deals import Deal
from workbench.engine.game import AnyGame
from workbench.engine.settings import digest_of

# These say how a puzzle was come by, which two equal puzzles need not share.
_NOT_CONTENT = ("seed", "number", "attempts", "forced")


def uid_of(data: dict[str, Any]) -> str:
    return digest_of(_content_json(data))


def origin_of(deal: Deal, design_id: str) -> dict[str, Any]:
    return {"seed": deal.seed, "number": deal.number, "options": dict(deal.options), "design": design_id}


def stamped(game: AnyGame, deal: Deal, puzzle: Any) -> dict[str, Any]:
    """The puzzle as JSON data for other programs."""
    data = game.publisher().export(puzzle, deal)
    return {**data, "uid": uid_of(data), "origin": origin_of(deal, settings_id(game.name, game.settings))}


def stamped_json(game: AnyGame, deal: Deal, puzzle: Any) -> str:
    """The same as one line of JSON. The text that the uid is made from is written only once."""
    data = game.publisher().export(puzzle, deal)
    content, rest = _content_json(data), {key: data[key] for key in _NOT_CONTENT if key in data}
    rest |= {"uid": digest_of(content), "origin": origin_of(deal, settings_id(game.name, game.settings))}
    return f"{content[:-1]}, {json.dumps(rest)[1:]}"


def _content_json(data: dict[str, Any]) -> str:
    return json.dumps(
        {key: value for key, value in data.items() if key not in _NOT_CONTENT}, check_circular=False
    )
