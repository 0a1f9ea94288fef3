"""A kept puzzle, with the settings that it was proved under, and the `uid` and `origin` that name it."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any

from workbench.design.loading import read_settings, settings_id
from workbench.engine.apart import is_apart
from workbench.engine.deals import Deal
from workbench.engine.errors import GameFault, InputError
from workbench.engine.faults import Blame
from workbench.engine.game import AnyGame, GameType
from workbench.engine.registry import game_named
from workbench.engine.runs import Run
from workbench.engine.settings import Settings, digest_of
from workbench.players.publisher import Profile, Record, Traits

# These say how a puzzle was come by, which two equal puzzles need not share.
_NOT_CONTENT = ("seed", "number", "attempts", "forced")


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


class Origin(Record):
    seed: Annotated[str, "The seed of its series."]
    number: Annotated[int, "Its place in that series, from 1."]
    options: Annotated[dict[str, str], "The options that it was dealt with, by name."]
    design: Annotated[str, "The id of the game's settings and content that dealt it."]


@dataclass(frozen=True)
class Kept:
    game: str
    uid: str
    deal: Deal = field(hash=False)
    design_id: str
    profile: Profile = field(compare=False, repr=False)
    traits: Traits = field(compare=False, repr=False)
    puzzle_json: str = field(repr=False)
    rules_json: str = field(repr=False)
    """The game's settings as their release wrote them. They are upgraded when read, like any design's."""

    @classmethod
    def of(cls, game: AnyGame, deal: Deal, puzzle: Any) -> "Kept":
        if game.settings.follows_defaults and not is_apart():
            return Blame(game, deal).apart(lambda: cls.of(game, deal, puzzle), is_ahead=True)
        publisher = game.at(deal).publisher()
        with Blame(game, deal):
            frozen, traits = compact(publisher.freeze(puzzle)), publisher.traits(puzzle)
        if game.settings.follows_defaults and publisher.thaw(json.loads(frozen)) != puzzle:
            advice = "Annotate each field of its state in full, as in tuple[Card, ...]."
            raise GameFault(f"This {game.noun} would not be the same once it is kept. {advice}")
        uid = digest_of(_content_json(publisher.export(puzzle, deal)))
        design_id = settings_id(game.name, game.settings)
        profile = publisher.profile(deal, puzzle)
        return cls(game.name, uid, deal, design_id, profile, traits, frozen, _rules_json(game.settings))

    @classmethod
    def from_run(cls, run: Run) -> "Kept":
        return cls.of(run.game, run.deal, run.puzzle)

    @property
    def settings(self) -> Any:
        return _settings_in(game_named(self.game), self.rules_json)

    @property
    def puzzle(self) -> Any:
        return self.run().puzzle

    def run(self) -> Run:
        """At its start. Nothing is dealt."""
        kind = game_named(self.game)
        try:
            game = kind(self.settings)
            return Run.on(game, self.deal, game.publisher().thaw(json.loads(self.puzzle_json)))
        except (LookupError, TypeError, ValueError) as error:
            words = f"The kept {kind.noun} no longer fits the game, and is left as it is."
            raise InputError(f"{words} {error}") from None

    def __str__(self) -> str:
        return self.profile.title

    def stamp(self) -> dict[str, Any]:
        return {"uid": self.uid, "origin": origin_of(self.deal, self.design_id)}


@lru_cache(maxsize=16)
def _rules_json(settings: Settings) -> str:
    return compact(settings.model_dump(mode="json"))


@lru_cache(maxsize=32)
def _settings_in(game: GameType, text: str) -> Settings:
    return read_settings(game.name, json.loads(text), f"The rules of a kept puzzle, {game.name}")


def origin_of(deal: Deal, design_id: str) -> dict[str, Any]:
    return {"seed": deal.seed, "number": deal.number, "options": dict(deal.options), "design": design_id}


def stamped(game: AnyGame, deal: Deal, puzzle: Any) -> dict[str, Any]:
    """The puzzle as JSON data for other programs."""
    data = game.publisher().export(puzzle, deal)
    origin = origin_of(deal, settings_id(game.name, game.settings))
    return {**data, "uid": digest_of(_content_json(data)), "origin": origin}


def stamped_json(game: AnyGame, deal: Deal, puzzle: Any) -> str:
    """The same as one line of JSON. The text that the uid is made from is written only once."""
    data = game.publisher().export(puzzle, deal)
    content, rest = _content_json(data), {key: data[key] for key in _NOT_CONTENT if key in data}
    rest |= {"uid": digest_of(content), "origin": origin_of(deal, settings_id(game.name, game.settings))}
    return f"{content[:-1]}, {json.dumps(rest)[1:]}"


def _content_json(data: dict[str, Any]) -> str:
    content = {key: value for key, value in data.items() if key not in _NOT_CONTENT}
    return json.dumps(content, check_circular=False)
