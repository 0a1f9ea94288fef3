"""A kept puzzle: the puzzle itself and the settings that it was proved under, which no edit can reach."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from workbench.design.collections.stamps import origin_of, uid_of
from workbench.design.loading import read_settings, settings_id
from workbench.engine.deals import Deal
from workbench.engine.errors import InputError
from workbench.engine.game import AnyGame, GameType
from workbench.engine.registry import game_named
from workbench.engine.runs import Run
from workbench.engine.settings import Settings
from workbench.players.publisher import Profile, Traits


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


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
        publisher = game.publisher()
        return cls(
            game.name,
            uid_of(publisher.export(puzzle, deal)),
            deal,
            settings_id(game.name, game.settings),
            publisher.profile(deal, puzzle),
            publisher.traits(puzzle),
            compact(publisher.freeze(puzzle)),
            _rules_json(game.settings),
        )

    @classmethod
    def from_run(cls, run: Run) -> "Kept":
        return cls.of(run.game, run.deal, run.puzzle)

    @property
    def settings(self) -> Any:
        return _settings_in(game_named(self.game), self.rules_json)

    @property
    def puzzle(self) -> Any:
        game = game_named(self.game)(self.settings)
        try:
            return game.publisher().thaw(json.loads(self.puzzle_json))
        except (LookupError, TypeError, ValueError) as error:
            raise InputError(f"The kept {game.noun} {self.uid} cannot be read: {error}") from None

    def run(self) -> Run:
        """At its start. Nothing is dealt."""
        return Run.on(game_named(self.game)(self.settings), self.deal, self.puzzle)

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
