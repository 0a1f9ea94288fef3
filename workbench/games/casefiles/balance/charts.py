"""The questions that Tune answers. Behind every mark, the cases that take the most actions come first."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from workbench.engine.charts import Band, Chart, Mark, Plot, mean_mark, share_mark, share_marks, win_mark
from workbench.engine.estimates import mean, proportion, rate
from workbench.engine.metrics import each_figure, values_in
from workbench.engine.questions import Question
from workbench.games.casefiles.balance import analysis
from workbench.games.casefiles.balance.analysis import AXES, CaseSample, worst_first
from workbench.games.casefiles.balance.bots import NO_LOGIC
from workbench.games.casefiles.case.variations import SHAPES
from workbench.games.casefiles.case.vocabulary import ANY, TECHNIQUES, label
from workbench.games.casefiles.generator.series import overruling, relaxation

_STRIP_WIDTH, _STRIP_ROWS = 35, 4
_OPENERS_SHOWN = 6
_HARDEST = slice(-1, None)

_effort = partial(
    Question, metric="actions", label="Actions needed", caption="A click lists the longest cases first."
)
ACTIONS = _effort("How many actions does each difficulty need?")
_BY_SHAPE = _effort("Which shapes take longest?", name="by_shape", by=["shape"], worded=label)
_BY_AXIS = _effort("Which coverage, liars and twists take longest?", name="by_axis", by=AXES[1:])

SOLVED = Question(
    "How often is the first attempt proved?",
    "first_attempt",
    least="targets.difficulty_solve_percent",
    name="solve_rate_by_difficulty",
    label="Proved at once",
    rate=True,
    title="The solver proves {limit} of first attempts for every difficulty",
)
SHAPES_SOLVED = replace(
    SOLVED,
    least="targets.shape_solve_percent",
    name="solve_rate_by_shape",
    by=["shape"],
    worded=label,
    pooled=True,
    title="The solver proves {limit} of first attempts for every shape",
)
DEEP = Question(
    "Are the depths delivered as asked?",
    "deep",
    least="targets.deep_percent",
    held=_HARDEST,
    name="depth",
    label="Cases of depth 3 or 4",
    rate=True,
)
LIES = Question(
    "How often does the proof catch the liar out?",
    "lie_broken",
    least="targets.lie_percent",
    held=slice(1, None),
    name="lie",
    label="Lies broken",
    rate=True,
    title="The proof holds a false account and what contradicts it, for {limit} of lies{where}",
    caption="Counts only liars who say something false, and only the spec's signal in a comparison.",
)
NO_LOGIC_HITS = Question(
    "Does wording give the culprit away?",
    {label(hunch): f"{hunch}_hits" for hunch in NO_LOGIC},
    most="targets.no_logic_percent",
    held=slice(1, None),
    name="no_logic",
    label="Culprits named",
    rate=True,
    title="Each bot without logic names {limit} of culprits{where}",
    x_label="Accuses whoever is",
    caption="Counts only cases that hide a culprit. Blind luck gets about one in five.",
)
STALE = Question(
    "How often does each bot win?",
    {"Stale routine": "stale_wins"},
    # The solver wins every case that is kept.
    most=lambda settings: (100 - settings.targets.stale_gap_points) / 100,
    held=_HARDEST,
    name="stale_routine",
    label="Cases won",
    rate=True,
    title="The stale routine wins {limit} of cases{where}",
)


def _shortened(verbs: Sequence[str]) -> str:
    runs = ((verb, len(list(run))) for verb, run in groupby(verbs))
    return ", ".join(verb if count == 1 else f"{verb} ×{count}" for verb, count in runs)


def _actions(sample: CaseSample) -> Plot:
    return replace(ACTIONS.plot(sample), bands=[Band.line(sample.settings.rules.actions, "Budget")])


def _drivers(sample: CaseSample) -> Plot:
    groups = {name: worst_first(rows) for name, rows in sample.groups.items()}
    marks = []
    for part in analysis.drivers(sample):
        step, cases = f"{label(part.harder)} over {label(part.easier)}", part.among(groups[part.harder])
        mostly = f"Mostly from {part.axis} “{label(part.value).lower()}”"
        note = mostly if part.value else "No axis explains it"
        marks.append(Mark(label(part.axis), part.extra, step, sample.deals(cases), note=note))
    caption = "An axis adds actions by dealing its costly values more often. The bars add up to the gap."
    caption = caption if marks else "This needs two difficulties."
    return Plot("bars", marks, "Axis", "Extra actions", caption=caption)


def _first_attempts(sample: CaseSample) -> Plot:
    """The bars that are judged, beside each difficulty's own shapes."""
    marks = [replace(mark, x="All shapes", series=str(mark.x)) for mark in SOLVED.marks(sample)]
    marks += replace(SHAPES_SOLVED, pooled=False).marks(sample)
    pooled = [replace(mark, series="All difficulties") for mark in SHAPES_SOLVED.marks(sample)]
    bands = [band for mark in pooled for band in SHAPES_SOLVED.bands(sample, str(mark.x))]
    bands += SOLVED.bands(sample, "All shapes")
    caption = "A draw that fails is redrawn, so every case dealt is proved."
    return Plot("bars", marks + pooled, "Shape", SOLVED.label, True, bands, horizontal=True, caption=caption)


def _spare_actions(sample: CaseSample) -> Plot:
    marks = []
    for name, rows in sample.groups.items():
        marks += share_marks(sample, worst_first(rows), "spare_actions", series=label(name))
    return Plot("bars", marks, "Actions left when the solver accuses", "Share of cases", percent=True)


def _bots(sample: CaseSample) -> Plot:
    marks = []
    for name, rows in sample.groups.items():
        ranked, series = worst_first(rows), label(name)
        proved = sample.deals(ranked, why=lambda _: "won")
        marks.append(Mark("Solver", 1.0, series, proved, note="Only proved cases are dealt"))
        for title, column in (("Fallible", "fallible_wins"), ("Stale routine", "stale_wins")):
            marks.append(win_mark(sample, ranked, column, title, series))
    bands, caption = STALE.bands(sample, "Stale routine"), "A click lists its losses first."
    return Plot("bars", marks, "Player", STALE.label, True, bands, caption=caption)


def _mix_plot(marks: list[Mark], x_label: str, caption: str, *bands: Band) -> Plot:
    return Plot("bars", marks, x_label, "Share of cases", True, bands, horizontal=True, caption=caption)


def _asked_and_delivered(axes: tuple[str, ...], sample: CaseSample) -> Plot:
    rows, marks = worst_first(sample.focus), []
    for axis in axes if len(rows) else ():
        for value, asked in analysis.asked_mix(sample, sample.chosen, axis).items():
            name = label(value if len(axes) == 1 else f"{axis}: {value}")
            delivered = share_mark(sample, rows, rows[axis] == value, name, "Delivered")
            marks += [Mark(name, asked, "Asked", delivered.deals), delivered]
    caption = f"{label(sample.chosen)}."
    if axes == ("shape",) and (policy := analysis.rotation_of(sample, sample.chosen)):
        note = relaxation(policy, sample.settings.rotation, sample.chosen) or caption
        caption = f"{note} {overruling(policy, sample.settings.rotation)}"
    return _mix_plot(marks, ", ".join(axes).capitalize(), caption)


def _depths(sample: CaseSample) -> Plot:
    rows, asked, marks = worst_first(sample.focus), analysis.asked_mix(sample, sample.chosen, "depth"), []
    for depth, technique in TECHNIQUES.items() if len(rows) else ():
        delivered = share_mark(sample, rows, rows["depth"] == depth, f"{depth}: {technique}", "Delivered")
        if ANY not in asked:
            marks.append(Mark(delivered.x, asked.get(str(depth), 0.0), "Asked", delivered.deals))
        marks.append(delivered)
    caption = f"{label(sample.chosen)}. Depth is a rate: some shapes cannot be built for every depth."
    return _mix_plot(marks, "Hardest technique", caption)


def _strip(sample: CaseSample) -> Plot:
    rows = sample.focus.head(_STRIP_WIDTH * _STRIP_ROWS)
    marks = []
    for deal, shape, forced in zip(sample.deals(rows, len(rows)), rows["shape"], rows["forced"], strict=True):
        line, place = divmod(deal.number - 1, _STRIP_WIDTH)
        row = f"{line * _STRIP_WIDTH + 1}–{(line + 1) * _STRIP_WIDTH}"
        marks.append(Mark(str(place + 1), deal.number, label(shape), (deal,), row, bool(forced)))
    return Plot(
        "tiles", marks, "Place in the row", "Case number", row_label="Cases", flag_label="Forced by rotation"
    )


def opener_variance(sample: CaseSample, difficulty: str) -> Mark:
    """The share of cases that do not open the commonest way. It lists those that do."""
    rows = sample.groups[difficulty]
    alike = rows["opener"] == (commonest := rows["opener"].value_counts().index[0])
    others, deals = proportion(int((~alike).sum()), len(rows)), sample.deals(rows[alike])
    return Mark(label(difficulty), others, deals=deals, note=f"Its commonest is {commonest}.")


def _openers(sample: CaseSample) -> Plot:
    rows = worst_first(sample.focus)
    marks = [
        share_mark(sample, rows, rows["opener"] == opener, _shortened(opener.split(" → ")))
        for opener in rows["opener"].value_counts().index[:_OPENERS_SHOWN]
    ]
    most = 1 - sample.settings.targets.opener_variance_percent / 100
    caption = f"Opener variance: {opener_variance(sample, sample.chosen).value_text(True)}." if marks else ""
    return _mix_plot(marks, "First three verbs", caption, Band(most, most, "Most for one opener"))


def _opener_costs(sample: CaseSample) -> Plot:
    marks = []
    for shape in SHAPES:
        rows = analysis.opener_trials(sample, shape)
        for opener in sample.settings.openers if len(rows) else ():
            cost = mean_mark(sample, rows, f"opener_cost_{opener.id}", _shortened(opener.verbs))
            marks.append(replace(cost, row=label(shape), flagged=opener.id == shape))
    caption = "The solver takes over after the opener. All difficulties together."
    return Plot(
        "heat", marks, "Opener", "Actions", row_label="Shape", flag_label="Its own opener", caption=caption
    )


def _themes(sample: CaseSample) -> Plot:
    marks = []
    for theme in sample.settings.weekly_themes:
        rows = sample.frame[sample.frame["theme_tried"] == theme.id]
        if (effect := mean(extra := values_in(rows, "theme_extra_actions"))).n:
            themed = replace(sample, options={**sample.options, "theme": theme.id})
            note = f"Proved at once: {rate(rows['theme_first_attempt']).text(percent=True)}"
            deals = themed.deals(rows, by=extra, why=each_figure(extra))
            marks.append(Mark(theme.name, effect, deals=deals, note=note))
    caption = (
        "Against the same recipe with no theme." if marks else "Set Theme to None to compare the themes."
    )
    return Plot("bars", marks, "Theme", "Extra actions", horizontal=True, caption=caption)


_shapes, _mixes = partial(_asked_and_delivered, AXES[:1]), partial(_asked_and_delivered, AXES[1:])

# These need no bot to play, and no case to be solved again.
_OF_THE_CASE_ALONE = (
    Chart("actions", "Effort", ACTIONS.text, _actions),
    Chart("drivers", "Effort", "Why does a harder difficulty need more actions?", _drivers),
    _BY_SHAPE.chart("Effort"),
    _BY_AXIS.chart("Effort"),
    Chart("shapes", "Mix", "Are the shapes delivered as asked?", _shapes),
    Chart("mixes", "Mix", "Are liars, coverage and twists delivered as asked?", _mixes),
    Chart("depths", "Mix", DEEP.text, _depths, wide=True),
    Chart("strip", "Mix", "In what order do the shapes come?", _strip, wide=True),
)
CHARTS = (
    *(replace(chart, wanted=("depth",)) for chart in _OF_THE_CASE_ALONE),
    Chart("first_attempts", "Fairness", SOLVED.text, _first_attempts),
    Chart("spare_actions", "Fairness", "How many actions are to spare?", _spare_actions),
    Chart("bots", "Fairness", STALE.text, _bots),
    LIES.chart("Fairness"),
    NO_LOGIC_HITS.chart("Fairness"),
    Chart("openers", "Variety", "How does the solver open?", _openers),
    Chart("themes", "Variety", "What does each theme add?", _themes),
    Chart("opener_costs", "Variety", "What does each opener cost on each shape?", _opener_costs, wide=True),
)
