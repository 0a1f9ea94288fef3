"""The spec's QA list, and findings about a design, from a sample of runs."""

from collections.abc import Iterable, Iterator

from workbench.engine.deals import Deal
from workbench.engine.estimates import mean, rate
from workbench.engine.metrics import MOST_DEALS_LISTED, Check, Sample, verdict_of
from workbench.engine.words import counted
from workbench.games.riddles.kitchen import LEVELS
from workbench.games.riddles.menu import menu, pool_notes, riddle_option
from workbench.games.riddles.plates import Answers
from workbench.games.riddles.settings import COOKS, RiddleSettings

Runs = Sample[RiddleSettings]

_MIX_DRIFT = 0.05


def deals_opening_with(sample: Runs, riddle_ids: Iterable[str]) -> tuple[Deal, ...]:
    options = ({**sample.options, "riddle": riddle_option(name)} for name in riddle_ids)
    return tuple(Deal(sample.seed, 1, chosen) for chosen in options)[:MOST_DEALS_LISTED]


def checks(sample: Runs) -> list[Check]:
    return [
        _clean_bank(sample),
        _stocked(sample),
        _readable(sample),
        _judged_right(sample),
        _in_time(sample),
        _bonuses(sample),
        _no_repeats(sample),
        _sandwiches_apart(sample),
        Check(
            "clear_to_newcomers",
            "A new player knows what to build, and input feels instant",
            "needs people",
            "Send a playtest link, and have five riddles read aloud.",
        ),
    ]


def _warned(sample: Runs, rule: str) -> list[str]:
    problems = (problem for review in menu(sample.settings).reviews for problem in review.problems)
    return [problem.id for problem in problems if problem.rule == rule and problem.id]


def _clean_bank(sample: Runs) -> Check:
    reviews = menu(sample.settings).reviews
    broken = [review for review in reviews if review.riddle is None]
    detail = f"{len(broken)} of {len(reviews)} riddles have an error."
    if broken:
        fault = next(problem for problem in broken[0].problems if problem.severity == "error")
        detail += f" They are not served. {fault.id}: {fault.message}"
    return Check("bank_lints", "The bank has no errors", verdict_of(not broken), detail, len(broken))


def _stocked(sample: Runs) -> Check:
    sizes = [len(menu(sample.settings).pools.get(level, ())) for level in LEVELS]
    detail = "The pools hold " + ", ".join(
        f"{size} on level {n}" for n, size in zip(LEVELS, sizes, strict=True)
    )
    return Check(
        "levels_stocked", "Every level has riddles", verdict_of(all(sizes)), f"{detail}.", min(sizes)
    )


def _readable(sample: Runs) -> Check:
    slow, limit = _warned(sample, "slow_to_read"), sample.settings.standards.reading_seconds
    worst = max(sample.exact["riddles"], key=lambda row: row["reading_seconds"])
    detail = f'The longest is "{worst["text"]}", at about {worst["reading_seconds"]:.1f} s by its syllables.'
    title = f"Every riddle reads aloud in under {limit:g} s"
    deals = deals_opening_with(sample, slow or [worst["id"]])
    return Check("readability", title, verdict_of(not slow), detail, worst["reading_seconds"], deals)


def _judged_right(sample: Runs) -> Check:
    unsound, tried = [], 0
    for riddle in menu(sample.settings).riddles.values():
        answers = Answers.of(riddle.order, sample.settings, riddle.level)
        right, misses = answers.quickest(), answers.near_misses()
        tried += 1 + len(misses)
        if answers.verdict(right) or not any(plate for _, plate, _ in misses):
            unsound.append(riddle.id)
    detail = f"{tried} plates judged, and {len(unsound)} riddles lack a right or a wrong plate."
    title = "Each riddle accepts a right plate and rejects a near miss"
    return Check(
        "judging", title, verdict_of(not unsound), detail, len(unsound), deals_opening_with(sample, unsound)
    )


def _in_time(sample: Runs) -> Check:
    late = _warned(sample, "too_slow")
    worst = min(sample.exact["riddles"], key=lambda row: row["perfect_margin"])
    detail = f'{len(late)} run over. The tightest is "{worst["text"]}", at {worst["perfect_margin"]:+.1f} s.'
    title, deals = "A perfect cook can finish every riddle", deals_opening_with(sample, late or [worst["id"]])
    return Check("in_time", title, verdict_of(not late), detail, worst["perfect_margin"], deals)


def _bonuses(sample: Runs) -> Check:
    odd, standards = _warned(sample, "bonus_range"), sample.settings.standards
    simple, advanced = (
        f"{span.low:g} to {span.high:g} s" for span in (standards.simple_bonus, standards.advanced_bonus)
    )
    detail = (
        f"{len(odd)} are outside {simple} for simple cooking, {advanced} for advanced, and none otherwise."
    )
    return Check(
        "bonuses",
        "Bonuses are in range",
        verdict_of(not odd),
        detail,
        len(odd),
        deals_opening_with(sample, odd),
    )


def _no_repeats(sample: Runs) -> Check:
    frame, wanted = sample.frame, sample.settings.selection.repeat_gap
    title = f"No riddle repeats within {wanted} plates"
    gaps = frame[["stay_gap", *(f"{cook}_gap" for cook in COOKS)]].astype(float).min(axis=1)
    if gaps.isna().all():
        return Check("no_repeats", title, "pass", f"Nothing repeated in {len(frame):,} runs.")
    early = frame[gaps < wanted]
    detail = (
        f"At least {gaps.min():.0f} plates lay between repeats in {len(frame):,} runs, "
        "with or without scoring."
    )
    if len(early):
        detail += f" A level needs {wanted + 1} riddles, at most half of them sandwiches."
    return Check("no_repeats", title, verdict_of(early.empty), detail, float(gaps.min()), sample.deals(early))


def _sandwiches_apart(sample: Runs) -> Check:
    frame = sample.frame
    pairs = frame[["stay_sandwich_pairs", *(f"{cook}_sandwich_pairs" for cook in COOKS)]].sum(axis=1)
    bad = frame[pairs > 0]
    detail = f"{len(bad):,} of {len(frame):,} runs had two in a row."
    title = "Sandwiches never come back to back"
    return Check("sandwiches_apart", title, verdict_of(bad.empty), detail, len(bad), sample.deals(bad))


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
