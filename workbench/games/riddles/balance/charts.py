"""The questions that Tune answers about riddles."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache, partial

from workbench.engine.charts import Band, Chart, Mark, Plot
from workbench.engine.estimates import proportion, rate
from workbench.engine.metrics import Row
from workbench.engine.words import humanised
from workbench.games.riddles.balance.checks import deals_opening_with
from workbench.games.riddles.balance.metrics import Runs
from workbench.games.riddles.lint import menu

_MOST_RIDDLES_PLOTTED = 40
_MOST_BINS = 20
_GAP_BIN = 5
_STEADY = "With no slip, and no bonus carried in."
_IN_TIME = Band(0, math.inf, "In time")


def _rows_of(sample: Runs, level: int, cook: str) -> list[Row]:
    """A level's riddles, the tightest first."""
    rows = (row for row in sample.exact["riddles"] if row["level"] == level)
    return sorted(rows, key=lambda row: row[f"{cook}_margin"])


def _tightest(sample: Runs) -> Plot:
    marks = [
        Mark(
            sample.settings.level_title(level),
            rows[0][f"{cook}_margin"],
            humanised(cook),
            deals_opening_with(sample, (row["id"] for row in rows)),
            note=rows[0]["text"],
        )
        for level in sample.settings.level_numbers
        for cook in sample.settings.cooks
        if (rows := _rows_of(sample, level, cook))
    ]
    return Plot("bars", marks, "Level", "Seconds to spare", bands=[_IN_TIME], caption=_STEADY)


def _solved(sample: Runs) -> Plot:
    marks = []
    for level in sample.settings.level_numbers:
        for cook in sample.settings.cooks:
            shares = sample.frame[f"{cook}_solved_L{level}"].astype(float).dropna()
            if len(shares):
                worst = sample.frame.loc[shares.nsmallest(30).index]
                marks.append(
                    Mark(
                        sample.settings.level_title(level), rate(shares), humanised(cook), sample.deals(worst)
                    )
                )
    return Plot("bars", marks, "Level", "Plates right in a run", percent=True)


def _to_the_boss(column: str, label: str, widths: tuple[float, ...], sample: Runs) -> Plot:
    frame = sample.frame
    reached = {
        cook: frame.loc[frame[f"{cook}_boss"], ["number", f"{cook}_{column}"]]
        for cook in sample.settings.cooks
    }
    ends = [end(rows.iloc[:, 1]) for rows in reached.values() if len(rows) for end in (min, max)]
    spread = max(ends, default=0) - min(ends, default=0)
    width = next((width for width in widths if spread / width <= _MOST_BINS), widths[-1])
    middle = (width - 1) / 2 if column == "plates" else width / 2
    marks = [
        Mark(
            low + middle,
            proportion(len(rows), len(frame)),
            humanised(cook),
            sample.deals(rows),
            bin=f"{low:g} to {low + 2 * middle:g}" if middle else "",
        )
        for cook, finished in reached.items()
        for low, rows in finished.groupby(finished.iloc[:, 1] // width * width)
    ]
    caption = ""
    if short := [cook for cook, rows in reached.items() if len(rows) < len(frame)]:
        caption = f"Runs that never reach the boss are left out ({', '.join(short)})."
    return Plot("bars", marks, label, "Share of runs", percent=True, caption=caption)


def _margins(level: int, sample: Runs) -> Plot:
    rows = _rows_of(sample, level, sample.settings.standards.cooks.weakest)
    shown = rows[:_MOST_RIDDLES_PLOTTED]
    texts = Counter(row["text"] for row in shown)
    marks = [
        Mark(
            row["text"] if texts[row["text"]] == 1 else f"{row['id']}: {row['text']}",
            row[f"{cook}_margin"],
            humanised(cook),
            deals_opening_with(sample, [row["id"]]),
            note=f"{row['type']}, with a timer of {row['timer']:g} s",
        )
        for row in shown
        for cook in sample.settings.cooks
    ]
    cut = f" These are the {len(shown)} tightest of {len(rows)}." if len(rows) > len(shown) else ""
    caption = _STEADY + cut if rows else f"Level {level} has no riddles."
    return Plot(
        "points", marks, "Riddle", "Seconds to spare", bands=[_IN_TIME], horizontal=True, caption=caption
    )


def _mix(level: int, sample: Runs) -> Plot:
    marks = []
    pool = menu(sample.settings).pools.get(level, ())
    for row in (row for row in sample.exact["types"] if row["level"] == level and pool):
        shares = sample.frame[f"L{level}_{row['type']}"].astype(float).dropna()
        riddles = deals_opening_with(sample, (riddle.id for riddle in pool if riddle.type == row["type"]))
        marks.append(Mark(row["type"], row["asked"], "Asked", riddles))
        if len(shares):
            richest = sample.frame.loc[shares.nlargest(30).index]
            marks.append(Mark(row["type"], rate(shares), "Delivered", sample.deals(richest)))
    caption = (
        f"In the {sample.settings.standards.cooks.typical} cook's runs."
        if pool
        else f"Level {level} has no riddles."
    )
    return Plot("bars", marks, "Type", "Share of riddles", percent=True, horizontal=True, caption=caption)


def _gaps(sample: Runs) -> Plot:
    frame, wanted = sample.frame.dropna(subset="stay_one_gap"), sample.settings.selection.repeat_gap
    marks = []
    for level, stays in frame.groupby("stay_level"):
        options = {**sample.options, "level": str(int(level))}
        # The bins start at the wanted gap, so that none straddles it.
        bins = (stays["stay_one_gap"] - wanted) // _GAP_BIN * _GAP_BIN + wanted
        for low, rows in stays.groupby(bins):
            deals = tuple(replace(deal, options=options) for deal in sample.deals(rows))
            share = proportion(len(rows), len(stays))
            span = f"{max(low, 0):g} to {low + _GAP_BIN - 1:g}"
            marks.append(Mark(low + _GAP_BIN // 2, share, f"Level {level:g}", deals, bin=span))
    caption = "If one never scores."
    return Plot(
        "bars",
        marks,
        "Plates between two servings",
        "Share of repeats",
        percent=True,
        bands=[Band(wanted + _GAP_BIN // 2, math.inf, f"{wanted} or more", axis="x")],
        caption=caption if marks else "No riddle repeated.",
    )


def _coverage(column: str, sample: Runs) -> Plot:
    settings = sample.settings

    def mark(row: Row) -> Mark:
        name = row[column]
        ids = (
            riddle.id
            for riddle in menu(settings).riddles.values()
            if riddle.level == row["level"]
            and (riddle.type == name if column == "type" else riddle.order.uses(name, settings.kitchen))
        )
        label = name if column == "type" else settings.kitchen.items[name].name
        deals = deals_opening_with(sample, ids)
        return Mark(
            f"Level {row['level']}", row["riddles"], deals=deals, row=label, flagged=not row["riddles"]
        )

    marks = [mark(row) for row in sample.exact[f"{column}s"]]
    return Plot("heat", marks, "Level", "Riddles", row_label=column.capitalize(), flag_label="Never used")


@cache
def charts(levels: int) -> tuple[Chart, ...]:
    return (
        Chart("tightest", "Pace", "What is each level's tightest time margin?", _tightest),
        Chart("solved", "Pace", "How many plates does each cook get right?", _solved),
        Chart(
            "minutes",
            "Pace",
            "How long does it take to reach the boss?",
            partial(_to_the_boss, "minutes", "Minutes", (0.25, 0.5, 1, 2, 5, 30)),
        ),
        Chart(
            "plates",
            "Pace",
            "How many plates does it take to reach the boss?",
            partial(_to_the_boss, "plates", "Plates", (1, 2, 5, 10, 20)),
        ),
        *(
            Chart(
                f"margins_{n}",
                "Each riddle",
                f"How much time does each level {n} riddle leave?",
                partial(_margins, n),
                wide=True,
            )
            for n in range(1, levels + 1)
        ),
        *(
            Chart(f"mix_{n}", "Selection", f"Does level {n} serve the types asked for?", partial(_mix, n))
            for n in range(1, levels + 1)
        ),
        Chart("gaps", "Selection", "How soon does a riddle come round again?", _gaps),
        Chart(
            "ingredients",
            "Coverage",
            "How many riddles use each ingredient?",
            partial(_coverage, "ingredient"),
        ),
        Chart("types", "Coverage", "How many riddles are of each type?", partial(_coverage, "type")),
    )
