"""The questions that Tune answers about riddles."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache, partial

import numpy as np

from workbench.engine.charts import Band, Chart, Mark, Plot, binned_marks, mean_mark, spread_marks, win_mark
from workbench.engine.deals import Deal
from workbench.engine.metrics import Row
from workbench.engine.words import humanised
from workbench.games.riddles.balance.checks import deals_opening_with
from workbench.games.riddles.balance.metrics import Runs
from workbench.games.riddles.content.settings import TYPES
from workbench.games.riddles.lint import menu

_MOST_RIDDLES_PLOTTED = 40
_MOST_BINS = 20
_GAP_BIN = 5
_SPARE = "Seconds to spare"
_STEADY = "With no slip, and no bonus carried in."
_IN_TIME = Band(0, math.inf, "In time")
_right_mark = partial(win_mark, worded="{:.0%} right".format)


def _rows_of(sample: Runs, level: int, cook: str) -> list[Row]:
    """A level's riddles, the tightest first."""
    rows = (row for row in sample.exact["riddles"] if row["level"] == level)
    return sorted(rows, key=lambda row: row[f"{cook}_margin"])


def _with_margins(sample: Runs, rows: list[Row], cook: str) -> tuple[Deal, ...]:
    listed = zip(deals_opening_with(sample, (row["id"] for row in rows)), rows, strict=False)
    return tuple(replace(deal, why=f"{row[f'{cook}_margin']:z.1f} s") for deal, row in listed)


def _tightest(sample: Runs) -> Plot:
    marks = [
        Mark(
            sample.settings.level_title(level),
            rows[0][f"{cook}_margin"],
            humanised(cook),
            _with_margins(sample, rows, cook),
            note=rows[0]["text"],
        )
        for level in sample.settings.level_numbers
        for cook in sample.settings.cooks
        if (rows := _rows_of(sample, level, cook))
    ]
    return Plot("bars", marks, "Level", _SPARE, bands=[_IN_TIME], caption=_STEADY)


def _solved(sample: Runs) -> Plot:
    marks = [
        _right_mark(sample, sample.frame, column, sample.settings.level_title(level), humanised(cook))
        for level in sample.settings.level_numbers
        for cook in sample.settings.cooks
        if sample.frame[column := f"{cook}_solved_L{level}"].notna().any()
    ]
    return Plot("bars", marks, "Level", "Plates right in a run", percent=True)


def _solved_by_type(sample: Runs) -> Plot:
    cook = sample.settings.standards.cooks.weakest
    marks = [
        _right_mark(sample, sample.frame, column, kind)
        for kind in TYPES
        if sample.frame[column := f"{cook}_solved_{kind}"].notna().any()
    ]
    caption = f"The {cook} cook, in the runs that served the type."
    return Plot("bars", marks, "Type", "Plates right in a run", True, horizontal=True, caption=caption)


def _to_the_boss(column: str, sample: Runs) -> Plot:
    frame, cooks = sample.frame, sample.settings.cooks
    reached = {
        humanised(cook): (frame, np.where(frame[f"{cook}_boss"], frame[f"{cook}_{column}"], np.nan))
        for cook in cooks
    }
    short = ", ".join(cook for cook in cooks if not frame[f"{cook}_boss"].all())
    caption = f"Runs that never reach the boss are left out ({short})." if short else ""
    marks = spread_marks(sample, reached, _MOST_BINS)
    return Plot("bars", marks, humanised(column), "Share of runs", percent=True, caption=caption)


def _margins(level: int, sample: Runs) -> Plot:
    rows = _rows_of(sample, level, sample.settings.standards.cooks.weakest)
    shown = rows[:_MOST_RIDDLES_PLOTTED]
    texts = Counter(row["text"] for row in shown)
    marks = [
        Mark(
            row["text"] if texts[row["text"]] == 1 else f"{row['id']}: {row['text']}",
            row[f"{cook}_margin"],
            humanised(cook),
            _with_margins(sample, [row], cook),
            note=f"{row['type']}, with a timer of {row['timer']:g} s",
        )
        for row in shown
        for cook in sample.settings.cooks
    ]
    cut = f" These are the {len(shown)} tightest of {len(rows)}." if len(rows) > len(shown) else ""
    caption = _STEADY + cut if rows else f"Level {level} has no riddles."
    return Plot("points", marks, "Riddle", _SPARE, bands=[_IN_TIME], horizontal=True, caption=caption)


def _mix(level: int, sample: Runs) -> Plot:
    pool, marks = menu(sample.settings).pools.get(level, ()), []
    for row in (row for row in sample.exact["types"] if row["level"] == level and pool):
        riddles = deals_opening_with(sample, (riddle.id for riddle in pool if riddle.type == row["type"]))
        marks.append(Mark(row["type"], row["asked"], "Asked", riddles))
        if sample.frame[column := f"L{level}_{row['type']}"].notna().any():
            marks.append(mean_mark(sample, sample.frame, column, row["type"], "Delivered", is_rate=True))
    cook = sample.settings.standards.cooks.typical
    caption = f"In the {cook} cook's runs." if pool else f"Level {level} has no riddles."
    return Plot("bars", marks, "Type", "Share of riddles", percent=True, horizontal=True, caption=caption)


def _gaps(sample: Runs) -> Plot:
    wanted, marks = sample.settings.selection.repeat_gap, []
    for level, stays in sample.frame.dropna(subset="stay_one_gap").groupby("stay_level"):
        on_level, gaps = (
            replace(sample, options={**sample.options, "level": f"{level:g}"}),
            stays["stay_one_gap"],
        )
        # A bin starts at the wanted gap, so that none straddles it.
        marks += binned_marks(on_level, stays, gaps.to_numpy(float), _GAP_BIN, f"Level {level:g}", wanted)
    bands = [Band(wanted - 0.5, math.inf, f"{wanted} or more", axis="x")]
    caption = "If one never scores." if marks else "No riddle repeated."
    return Plot(
        "bars", marks, "Plates between two servings", "Share of repeats", True, bands, caption=caption
    )


def _coverage(column: str, sample: Runs) -> Plot:
    kitchen, bank, marks = sample.settings.kitchen, menu(sample.settings).riddles.values(), []
    for row in sample.exact[f"{column}s"]:
        name, count, riddles = row[column], row["riddles"], [it for it in bank if it.level == row["level"]]
        if column == "type":
            label, ids = name, (it.id for it in riddles if it.type == name)
        else:
            label, ids = kitchen.items[name].name, (it.id for it in riddles if it.order.uses(name, kitchen))
        deals = deals_opening_with(sample, ids)
        marks.append(Mark(f"Level {row['level']}", count, deals=deals, row=label, flagged=not count))
    return Plot("heat", marks, "Level", "Riddles", row_label=column.capitalize(), flag_label="Never used")


@cache
def charts(levels: int) -> tuple[Chart, ...]:
    minutes, plates = partial(_to_the_boss, "minutes"), partial(_to_the_boss, "plates")
    ingredients, types = partial(_coverage, "ingredient"), partial(_coverage, "type")
    margins, mixes = [], []
    for n in range(1, levels + 1):
        question = f"How much time does each level {n} riddle leave?"
        margins.append(Chart(f"margins_{n}", "Each riddle", question, partial(_margins, n), wide=True))
        question = f"Does level {n} serve the types asked for?"
        mixes.append(Chart(f"mix_{n}", "Selection", question, partial(_mix, n)))
    return (
        Chart("tightest", "Pace", "What is each level's tightest time margin?", _tightest),
        Chart("solved", "Pace", "How many plates does each cook get right?", _solved),
        Chart("minutes", "Pace", "How long does it take to reach the boss?", minutes),
        Chart("plates", "Pace", "How many plates does it take to reach the boss?", plates),
        Chart("solved_types", "Pace", "Which types does the weakest cook get right?", _solved_by_type),
        *margins,
        *mixes,
        Chart("gaps", "Selection", "How soon does a riddle come round again?", _gaps),
        Chart("ingredients", "Coverage", "How many riddles use each ingredient?", ingredients),
        Chart("types", "Coverage", "How many riddles are of each type?", types),
    )
