"""The numbers in `content/playtests.yaml`."""

from functools import cache

from pydantic import BaseModel

from workbench.design.text.yaml_reading import read_yaml
from workbench.engine.paths import CONTENT


class PlaytestRules(BaseModel):
    stall_seconds: dict[str, float]
    idle_minutes: float
    gap_points: int
    power_percent: int
    fewest_in_an_arm: int
    fewest_to_fit: int


@cache
def playtest_rules() -> PlaytestRules:
    path = CONTENT / "playtests.yaml"
    return PlaytestRules(**read_yaml(path.read_text(encoding="utf-8"), str(path)).data)
