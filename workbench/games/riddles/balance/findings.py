"""What a designer should know about a design, from a sample of runs."""

from collections.abc import Iterator

from workbench.engine.estimates import mean, rate
from workbench.engine.words import counted
from workbench.games.riddles.balance.metrics import Runs
from workbench.games.riddles.content.kitchen import LEVELS
from workbench.games.riddles.content.settings import COOKS
from workbench.games.riddles.generator.generator import pool_notes
from workbench.games.riddles.lint.bank import menu

_MIX_DRIFT = 0.05


def findings(sample: Runs) -> list[str]:
    return [*pool_notes(sample.settings), *_pace(sample), *_out_of_reach(sample), *_coverage(sample)]


def _pace(sample: Runs) -> Iterator[str]:
    frame = sample.frame
    yield f"The average cook's run lasts {mean(frame['average_minutes']).text()} minutes."
    by_level = {level: rate(frame[f"novice_solved_L{level}"]) for level in LEVELS}
    level, hardest = min(((n, e) for n, e in by_level.items() if e.n), key=lambda pair: pair[1].value)
    yield f"The novice does worst on level {level}, getting {hardest.text(percent=True)} of plates right."
    for cook in COOKS:
        if not frame[f"{cook}_boss"].all():
            reached = rate(frame[f"{cook}_boss"]).text(percent=True)
            yield f"The {cook} cook reaches the boss before closing time in {reached} of runs."


def _out_of_reach(sample: Runs) -> Iterator[str]:
    rows = sample.exact["riddles"]
    for level in LEVELS:
        own = [row for row in rows if row["level"] == level]
        late = {cook: sum(row[f"{cook}_margin"] <= 0 for row in own) for cook in ("average", "novice")}
        if any(late.values()):
            yield (
                f"On level {level}, "
                f"{late['novice']} of {len(own)} riddles take the novice longer than their own "
                f"timer, and {late['average']} take the average cook longer."
            )
        elif own:
            spare = min(row["novice_margin"] for row in own)
            yield (
                f"Level {level}'s timer never stops a steady novice, who has at least {spare:.1f} s to spare."
            )
    unhelped = sum(row["bonus"] > 0 and row["novice_margin"] <= 0 for row in rows)
    if unhelped and sample.settings.bonus.granted == "after_solving":
        yield (
            "A bonus helps the riddle after the one that earns it, so the novice cannot finish "
            f"{counted(unhelped, 'cooking riddle')} without one carried in. Try granting it on appearing."
        )


def _coverage(sample: Runs) -> Iterator[str]:
    stocked = menu(sample.settings).pools
    names = {ingredient.id: ingredient.name for ingredient in sample.settings.kitchen.ingredients}
    for table, column, verb in (("ingredients", "ingredient", "uses"), ("types", "type", "is of the type")):
        for level in stocked:
            unused = [
                row[column] for row in sample.exact[table] if row["level"] == level and not row["riddles"]
            ]
            if unused:
                yield f"No level {level} riddle {verb} {' or '.join(names.get(n, n) for n in unused)}."
    for row in sample.exact["types"]:
        seen = rate(sample.frame[f"L{row['level']}_{row['type']}"])
        if row["level"] in stocked and max(seen.low - row["asked"], row["asked"] - seen.high) > _MIX_DRIFT:
            yield (
                f"Level {row['level']} serves {row['type']} {seen.value:.0%} of the time, "
                f"not the {row['asked']:.0%} "
                "asked, because a pool is used up before it repeats and sandwiches are kept apart."
            )
