"""Playthroughs as text, made through the command line and the public API alone, so any release can run them.

A playthrough is a heading that names a deal, a `moves` line for each game played, and a line for each fact.
"""

import hashlib
import json

import workbench as wb

SEED = "golden"
LONGEST_VALUE = 500
SERIES_LENGTH = 100


class Keys:
    """The JSON keys that a release wrote. Later releases may add others, which are left out."""

    def __init__(self, known=None):
        self.recording, self.known = known is None, set(known or ())

    def kept(self, value, path):
        if isinstance(value, list):
            return [self.kept(item, path) for item in value]
        if not isinstance(value, dict):
            return value
        # Keys such as "search attic" are data, and always count.
        paths = {key: f"{path}.{key}" if key.isidentifier() else path for key in value}
        if self.recording:
            self.known |= set(paths.values())
        return {key: self.kept(value[key], place) for key, place in paths.items() if place in self.known}


def shown(value):
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_VALUE else f"sha256 {hashlib.sha256(text.encode()).hexdigest()[:20]}"


class Scribe:
    def __init__(self, game, content, keys, cli, scratch):
        self.game, self.content, self.keys, self.cli = game, content, keys, cli
        self.design, self.file = wb.load(content), scratch / "puzzle.json"

    def playthrough(self, options, number, games, bots):
        """`games` is a list of move lists."""
        puzzle = self.design.generate(self.game, seed=SEED, number=number, **options)
        self.file.write_text(json.dumps(puzzle.data))
        lines = [f"## {json.dumps(options)} number {number}", *self.facts("puzzle", puzzle.data)]
        if self.game == "testimony":
            lines += self.facts("solve", self.run("solve", self.file))
        for moves in games:
            lines.append(f"moves: {'; '.join(moves)}")
            for count in self.stops(moves):
                lines += self.seen(options, number, moves[:count])
        for bot in bots:
            outcome = puzzle.outcome(bot=bot)
            figures = self.keys.kept({slug(name): n for name, n in outcome.figures.items()}, "figures")
            lines.append(f"bot {bot}: {outcome.status} {json.dumps(figures)}")
        return lines

    def series(self, options, count=SERIES_LENGTH):
        """One digest for each ten puzzles, and the measurements of the first."""
        dealt = [self.design.generate(self.game, seed=SEED, number=n + 1, **options) for n in range(count)]
        data = [self.keys.kept(puzzle.data, "puzzle") for puzzle in dealt]
        row = json.loads(self.design.simulate(self.game, seed=SEED, count=1, **options).iloc[0].to_json())
        return [
            f"## {json.dumps(options)} series {count}",
            *(f"from {start + 1}: {shown(data[start : start + 10])}" for start in range(0, count, 10)),
            *self.facts("row", row),
        ]

    def facts(self, name, data):
        return [f"{name}.{key}: {shown(value)}" for key, value in self.keys.kept(data, name).items()]

    def stops(self, moves):
        """After how many moves to look. A case's notebook keeps everything, so one look is enough."""
        if self.game == "casefiles":
            return [len(moves)]
        if self.game == "riddles":
            return [count for count, move in enumerate(moves, 1) if move.startswith("serve")]
        return range(1, len(moves) + 1)

    def seen(self, options, number, moves):
        dealt = [self.file]
        if self.game == "riddles":
            dealt = ["--seed", SEED, "--number", number, *(f"--option={k}={v}" for k, v in options.items())]
        position = self.keys.kept(self.run("play", *dealt, "--moves", "; ".join(moves)), "play")
        notes = [*position.pop("evidence", ()), *position.pop("comparisons", ())]
        position.pop("choices", None)
        return [f"  {json.dumps(part, ensure_ascii=False)}" for part in (*notes, position)]

    def run(self, *words):
        done = self.cli(self.game, *words, "--design", self.content, "--json")
        assert done.status == 0, done.err
        return done.json

    def again(self, recorded):
        """What this release writes for the deal, moves and bots of a recorded playthrough."""
        options, kind, number = recorded[0].removeprefix("## ").rsplit(" ", 2)
        if kind == "series":
            return self.series(json.loads(options), int(number))
        games = [line.removeprefix("moves: ").split("; ") for line in recorded if line.startswith("moves: ")]
        bots = [line.split()[1].rstrip(":") for line in recorded if line.startswith("bot ")]
        return self.playthrough(json.loads(options), int(number), games, bots)


def slug(label):
    return label.lower().replace(" ", "_").replace("-", "_")
