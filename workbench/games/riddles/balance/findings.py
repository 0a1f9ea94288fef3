"""What a designer should know about a design, from a sample of runs."""

from collections.abc import Iterator

from workbench.engine.estimates import mean, rate
from workbench.engine.words import counted
from workbench.games.riddles.balance.metrics import Runs
from workbench.games.riddles.generator.generator import pool_notes
from workbench.games.riddles.lint import menu

_MIX_DRIFT = 0.05


def findings(sample: Runs) -> list[str]:
    parts = (_orders, _chains, _pace, _out_of_reach, _coverage)
    return [*pool_notes(sample.settings), *(line for part in parts for line in part(sample))]


def _orders(sample: Runs) -> Iterator[str]:
    frame, cook = sample.frame, sample.settings.standards.cooks.weakest
    for row in (row for row in sample.exact["types"] if row["type"] == "ORDERED" and row["riddles"]):
        served, riddles = rate(frame[f"L{row['level']}_ORDERED"]), counted(row["riddles"], "ORDERED riddle")
        if served.n:
            yield f"Level {row['level']} has {riddles}, for {served.text(percent=True)} of its plates."
    ordered, plain = (rate(frame[f"{cook}_solved_{kind}"]) for kind in ("ORDERED", "COUNT"))
    if ordered.n:
        beside = f", and {plain.text(percent=True)} of COUNT plates" if plain.n else ""
        yield f"The {cook} cook gets {ordered.text(percent=True)} of ORDERED plates right{beside}."


def _chains(sample: Runs) -> Iterator[str]:
    kitchen, riddles = sample.settings.kitchen, menu(sample.settings).riddles
    rows = [row for row in sample.exact["riddles"] if riddles[row["id"]].order.further_steps(kitchen)]
    if rows:
        cook = sample.settings.standards.cooks.weakest
        worst = min(rows, key=lambda row: row[f"{cook}_margin"])
        yield (
            f"The bank has {counted(len(rows), 'riddle')} with a chain of stations. The tightest for the "
            f'{cook} cook is "{worst["text"]}", with {worst[f"{cook}_margin"]:+.1f} s to spare.'
        )


def _pace(sample: Runs) -> Iterator[str]:
    frame, settings = sample.frame, sample.settings
    typical, weakest = settings.standards.cooks.typical, settings.standards.cooks.weakest
    yield f"The {typical} cook's run lasts {mean(frame[f'{typical}_minutes']).text()} minutes."
    by_level = {level: rate(frame[f"{weakest}_solved_L{level}"]) for level in settings.level_numbers}
    level, hardest = min(((n, e) for n, e in by_level.items() if e.n), key=lambda pair: pair[1].value)
    right = hardest.text(percent=True)
    yield f"The {weakest} cook does worst on level {level}, getting {right} of plates right."
    for cook in settings.cooks:
        if not frame[f"{cook}_boss"].all():
            reached = rate(frame[f"{cook}_boss"]).text(percent=True)
            yield f"The {cook} cook reaches the boss before closing time in {reached} of runs."


def _out_of_reach(sample: Runs) -> Iterator[str]:
    rows, settings = sample.exact["riddles"], sample.settings
    typical, weakest = settings.standards.cooks.typical, settings.standards.cooks.weakest
    for level in settings.level_numbers:
        own = [row for row in rows if row["level"] == level]
        late = {cook: sum(row[f"{cook}_margin"] <= 0 for row in own) for cook in (typical, weakest)}
        if any(late.values()):
            yield (
                f"On level {level}, {late[weakest]} of {len(own)} riddles take the {weakest} cook longer "
                f"than their own timer, and {late[typical]} take the {typical} cook longer."
            )
        elif own:
            spare = min(row[f"{weakest}_margin"] for row in own)
            yield f"Level {level}'s timer leaves a steady {weakest} cook at least {spare:.1f} s to spare."
    unhelped = sum(row["bonus"] > 0 and row[f"{weakest}_margin"] <= 0 for row in rows)
    if unhelped and settings.bonus.granted == "after_solving":
        yield (
            f"A bonus helps the riddle after the one that earns it, so the {weakest} cook cannot finish "
            f"{counted(unhelped, 'cooking riddle')} without one carried in. "
            "Try a longer head start, or granting it on appearing."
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
