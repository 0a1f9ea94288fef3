"""The weekly rotation."""

from workbench.engine.deals import Deal
from workbench.engine.errors import ImpossibleSettings
from workbench.engine.streams import Stream
from workbench.games.testimony.content.settings import DAYS, DEALT, TestimonySettings
from workbench.games.testimony.generator.generator import obstacles
from workbench.games.testimony.generator.rejections import impossible

WEEKLY_TYPE = "eat_the_contest"


def week_deals(settings: TestimonySettings, seed: str, difficulty: str | None = None) -> list[Deal]:
    """A deal a day: one day at least eats the contest, and no type comes twice running."""
    stream = Stream(seed, "testimony week")
    levels = [difficulty or level for level in settings.week]
    possible = [day for day, level in enumerate(levels) if not obstacles(settings, level, WEEKLY_TYPE)]
    if not possible:
        reason = impossible(settings, levels[0], WEEKLY_TYPE, obstacles(settings, levels[0], WEEKLY_TYPE))
        raise ImpossibleSettings(f"Every week needs an {WEEKLY_TYPE} puzzle. {reason}")
    fixed = stream.choice(possible)
    types = {fixed: WEEKLY_TYPE}
    # Working outwards from the fixed day leaves each day only one neighbour to differ from.
    for day in (*range(fixed + 1, len(DAYS)), *reversed(range(fixed))):
        neighbour = types[day - 1 if day > fixed else day + 1]
        types[day] = _other_type(settings, levels[day], neighbour, stream)
    return [
        Deal(seed, day + 1, {"difficulty": level, "type": types[day], "hand": DEALT})
        for day, level in enumerate(levels)
    ]


def _other_type(settings: TestimonySettings, difficulty: str, neighbour: str, stream: Stream) -> str:
    asked = {name: weight for name, weight in settings.difficulties[difficulty].types.items() if weight}
    mix = {name: weight for name, weight in asked.items() if name != neighbour}
    if not mix:
        raise ImpossibleSettings(
            f"A week never deals the same type two days running, but "
            f"testimony.difficulties.{difficulty}.types has only {neighbour}. Give a second type some weight."
        )
    dealable = {name: weight for name, weight in mix.items() if not obstacles(settings, difficulty, name)}
    if not dealable:
        name = next(iter(mix))
        raise impossible(settings, difficulty, name, obstacles(settings, difficulty, name))
    return stream.weighted(dealable)
