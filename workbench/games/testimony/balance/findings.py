"""What the sample says about the design, and which settings would change it."""

from collections.abc import Iterator

from workbench.engine.estimates import rate
from workbench.engine.words import counted, first_few
from workbench.games.testimony.balance import effects
from workbench.games.testimony.balance.charts import POWER, Hands, cap_of, card_usage, level_of
from workbench.games.testimony.balance.checks import FEWEST_TO_COMPARE
from workbench.games.testimony.balance.metric_names import RESTRICTIONS
from workbench.games.testimony.content.pieces import spoken
from workbench.games.testimony.generator.generator import obstacles
from workbench.games.testimony.generator.rejections import FAULTS

# Where a figure becomes worth a sentence. They word the findings and change nothing in the game.
_MOST = 0.5
_RARE = 0.01
_SHORT_GAME = 2
_MANY_TRIES = 50
_HANDS_A_CARD_TO_JUDGE = 5
_DEALS_TO_JUDGE = 20
_MOST_NAMED = 5


def findings(sample: Hands) -> list[str]:
    if sample.focus.empty:
        return []
    parts = effects.findings, _luck, _short_paths, POWER.findings, _dealing, _turns, _tactics, _idle_cards
    return [sentence for part in parts for sentence in part(sample)]


def _luck(sample: Hands) -> Iterator[str]:
    rows, bot = sample.focus, sample.settings.typical_bot
    if len(rows) < FEWEST_TO_COMPARE:
        yield (
            "Whether the novice wins less as the difficulty rises is not checked: that takes "
            f"{FEWEST_TO_COMPARE} hands a difficulty, and this sample has {len(rows)}."
        )
    wins, tops = rate(rows["random_win"]), rows["random_top_grade"].mean()
    yield (
        f"Random play wins {wins.text(percent=True)} of {sample.chosen} hands, and earns the top grade in "
        f"{tops:.0%}. The {bot} wins {rows[f'{bot}_win'].mean():.0%}, and earns it in "
        f"{rows[f'{bot}_top_grade'].mean():.0%}."
    )
    if tops > _MOST:
        yield "The top grade takes no thought. Turn on “Deal for the grade”, and lower “Tidy lines that win”."


def _short_paths(sample: Hands) -> Iterator[str]:
    rows, level, low = sample.focus, level_of(sample), sample.settings.fairness.margin_low
    short, pathless = (rows["margin"] < low).sum(), rows["margin"].isna().sum()
    if short or pathless:
        without = f", and {pathless:,} have no safe path" if pathless else ""
        yield (
            f"The safe path's margin is under {low} in {short:,} of {counted(len(rows), 'hand')}{without}. "
            f"The turns leave room for {counted(level.turns * level.cards_per_turn, 'card')}, and the dealer "
            "counts on more. Raise “Turn limit” or “Cards a turn”, or turn on “Deal for the grade”."
        )


def _turns(sample: Hands) -> Iterator[str]:
    turns = sample.focus["best_turns"].dropna()
    if (short := (turns < _SHORT_GAME).mean()) > _MOST:
        yield (
            f"{short:.0%} of hands can be won in one move. For longer games lower “Cards a turn”, "
            "and set “Best line, at least” to the number of turns that you want."
        )
    elif not turns.empty:
        yield f"The best line takes {turns.mean():.1f} turns on average, and at least {turns.min():.0f}."
    limit, size = level_of(sample).turns, sample.settings.dealer.hand_size
    out_of_turns = sample.focus["random_lost_turns"].mean()
    if limit >= size:
        yield (
            f"The turn limit of {limit} never binds: {size} cards run out first. "
            f"It starts to matter at {size - 1} turns or fewer."
        )
    elif out_of_turns < _RARE:
        yield f"The turn limit of {limit} hardly binds: it ends {out_of_turns:.2%} of random games."
    else:
        yield f"The turn limit of {limit} ends {out_of_turns:.0%} of random games."


def _tactics(sample: Hands) -> Iterator[str]:
    rows, cap, bot = sample.focus, cap_of(sample), sample.settings.typical_bot
    reachable = (rows["random_lost_scrutiny"] > 0).mean()
    if not reachable:
        yield (
            f"The scrutiny cap of {cap} never binds: no line reaches it in {counted(len(rows), 'hand')}. "
            "Lower the cap or raise the SKETCHY rate."
        )
    else:
        yield (
            f"The scrutiny cap of {cap} can be reached in {reachable:.0%} of hands. It ends "
            f"{rows['random_lost_scrutiny'].mean():.0%} of random games and "
            f"{rows[f'{bot}_lost_scrutiny'].mean():.0%} of the {bot}'s."
        )
    for name, verb in RESTRICTIONS.items():
        worse, lost = rows[f"{name}_worse"].mean(), 1 - rows[f"{name}_wins"].mean()
        if worse:
            ruin = f"and cannot win {lost:.1%} at all" if lost else "but can still win them all"
            yield f"A best player who may never {verb} does worse in {worse:.0%} of hands, {ruin}."
        else:
            yield f"It never pays to {verb}: the best line is as good without it in every hand."


def _dealing(sample: Hands) -> Iterator[str]:
    rows, difficulty = sample.focus, sample.chosen
    mix, dealt = level_of(sample).types, set(rows["type"])
    absent = [name for name in mix if mix[name] and name not in dealt and sample.options["type"] not in mix]
    if ruled_out := [spoken(name) for name in absent if obstacles(sample.settings, difficulty, name)]:
        yield (
            f"These settings rule out puzzles of type {', '.join(ruled_out)}, so other types take their "
            "share. Ask for such a puzzle in Play to see which setting stands in the way."
        )
    if (tries := rows["tries"].mean()) > _MANY_TRIES:
        check = max(FAULTS, key=lambda name: rows[f"rejected_{name}"].sum())
        yield (
            f"Dealing is slow: {tries:,.0f} candidates are drawn for each hand. "
            f"The commonest fault is “{FAULTS[check]}”."
        )


def _idle_cards(sample: Hands) -> Iterator[str]:
    usage = card_usage(sample)
    if len(sample.focus) < _HANDS_A_CARD_TO_JUDGE * len(usage):
        return
    never_dealt = [use for use in usage if not use.dealt]
    useless = [use for use in usage if use.dealt >= _DEALS_TO_JUDGE and not (use.useful or use.card.tell)]
    for uses, fate in ((never_dealt, "Never dealt"), (useless, "Often dealt but never in a best line")):
        if uses:
            names = first_few([f"“{use.card.name}”" for use in uses], _MOST_NAMED)
            yield f"{fate}, in {counted(len(sample.focus), 'hand')}: {names}."
