import pytest

from workbench.engine.shortcuts import Lineup
from workbench.engine.streams import Stream
from workbench.players.shortcuts.guesses import learn_guess

FIVE = range(5)


def noise(stream):
    return {f"noise {number}": [stream.between(0, 99) for _ in FIVE] for number in range(8)}


def nothing(stream, guilty):
    return {}


def a_middle_band(stream, guilty):
    return {"sureness": [stream.between(40, 49) if one == guilty else stream.between(0, 99) for one in FIVE]}


def the_highest(stream, guilty):
    base = stream.between(0, 1000)
    return {"height": [base + (one == guilty) for one in FIVE]}


def two_together(stream, guilty):
    both = [(1, 1) if one == guilty else stream.choice([(0, 1), (1, 0)]) for one in FIVE]
    return {"a hat": [hat for hat, _ in both], "a coat": [coat for _, coat in both]}


def sample(seed, leak, count=400):
    stream, lineups = Stream(seed), []
    for _ in range(count):
        guilty = stream.below(5)
        lineups.append(Lineup([one == guilty for one in FIVE], noise(stream) | leak(stream, guilty)))
    return lineups


def plain_hits(rule, lineup):
    def shows(sign, one):
        values = lineup.features[sign.feature]
        if sign.reading == "value":
            return sign.low <= values[one] <= sign.high
        return min(values) < max(values) and values[one] == {"highest": max, "lowest": min}[sign.reading](
            values
        )

    scores = [
        sum(points for cue, points in rule.points.items() if all(shows(sign, one) for sign in cue))
        for one in FIVE
    ]
    picked = [one for one in FIVE if scores[one] == max(scores)]
    return sum(lineup.right[one] for one in picked) / len(picked)


@pytest.mark.parametrize(
    ("leak", "best", "word"),
    [
        (nothing, 0.2, ""),
        (a_middle_band, (1 - 0.9**5) / 0.5, "sureness"),
        (the_highest, 1, "height"),
        (two_together, 1, "a coat"),
    ],
)
def test_a_rule_gets_all_that_a_leak_gives_and_no_more(leak, best, word):
    rule, fresh = learn_guess(sample("learn", leak)), sample("score", leak)
    hits = rule.hits(fresh)
    assert hits.mean() == pytest.approx(best, abs=0.06)
    assert word in str(rule)
    assert hits.tolist() == pytest.approx([plain_hits(rule, lineup) for lineup in fresh])


def test_a_feature_of_the_whole_puzzle_can_point_at_a_named_candidate():
    def lineups(seed):
        stream = Stream(seed)
        for rain in (stream.chance(0.5) for _ in range(200)):
            yield Lineup([rain, not rain], {"rain": [rain, rain]}, ["flood", "fire"])

    assert learn_guess(list(lineups("learn"))).hits(list(lineups("score"))).mean() == 1


def test_with_nothing_to_learn_from_a_rule_picks_blindly():
    assert learn_guess([]).hits(sample("score", nothing, 3)).tolist() == [0.2] * 3
