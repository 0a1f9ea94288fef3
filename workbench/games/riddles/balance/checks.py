"""The spec's QA list, from a sample of runs."""

from collections.abc import Iterable

from workbench.engine.deals import Deal
from workbench.engine.metrics import MOST_DEALS_LISTED, Check, verdict_of
from workbench.games.riddles.balance.metrics import Runs
from workbench.games.riddles.generator.generator import riddle_option
from workbench.games.riddles.lint import menu
from workbench.games.riddles.solver.solver import Answers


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
    sizes = {
        level: len(menu(sample.settings).pools.get(level, ())) for level in sample.settings.level_numbers
    }
    detail = f"The pools hold {', '.join(f'{size} on level {n}' for n, size in sizes.items())}."
    fewest = min(sizes.values())
    return Check("levels_stocked", "Every level has riddles", verdict_of(fewest > 0), detail, fewest)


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
    late, cook = _warned(sample, "too_slow"), sample.settings.standards.cooks.fastest
    worst = min(sample.exact["riddles"], key=lambda row: row[f"{cook}_margin"])
    margin, deals = worst[f"{cook}_margin"], deals_opening_with(sample, late or [worst["id"]])
    detail = f'{len(late)} run over. The tightest is "{worst["text"]}", at {margin:+.1f} s.'
    title = f"The {cook} cook can finish every riddle"
    return Check("in_time", title, verdict_of(not late), detail, margin, deals)


def _bonuses(sample: Runs) -> Check:
    odd, standards = _warned(sample, "bonus_range"), sample.settings.standards
    simple, advanced = (
        f"{span.low:g} to {span.high:g} s" for span in (standards.simple_bonus, standards.advanced_bonus)
    )
    detail = (
        f"{len(odd)} are outside {simple} for simple cooking, {advanced} for advanced, and none otherwise."
    )
    deals = deals_opening_with(sample, odd)
    return Check("bonuses", "Bonuses are in range", verdict_of(not odd), detail, len(odd), deals)


def _no_repeats(sample: Runs) -> Check:
    frame, wanted = sample.frame, sample.settings.selection.repeat_gap
    title = f"No riddle repeats within {wanted} plates"
    gaps = frame[["stay_gap", *(f"{cook}_gap" for cook in sample.settings.cooks)]].astype(float).min(axis=1)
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
    pairs = frame[["stay_sandwich_pairs", *(f"{cook}_sandwich_pairs" for cook in sample.settings.cooks)]].sum(
        axis=1
    )
    bad = frame[pairs > 0]
    detail = f"{len(bad):,} of {len(frame):,} runs had two in a row."
    title = "Sandwiches never come back to back"
    return Check("sandwiches_apart", title, verdict_of(bad.empty), detail, len(bad), sample.deals(bad))
