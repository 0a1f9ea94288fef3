"""The keys of a shipped run, and of a state in its test vectors."""

from typing import Annotated, Any, Literal

from workbench.games.riddles.content.settings import Bonus, Judging, LevelPlay, Pace
from workbench.players.publisher import Record

_Type = Literal["COUNT", "EXCLUDE", "SANDWICH3", "TOTALCOUNT", "UNIQUE", "COOKING", "ORDERED"]


class Level(LevelPlay):
    level: Annotated[int, "Its number, from 1."]
    name: Annotated[str, "Its name in all_levels."]
    pool: Annotated[str, "The key in pools that it draws from: the number of those riddles' own level."]


class Riddle(Record):
    version: Annotated[int, "The version of this format, 1."]
    id: Annotated[str, "Its id."]
    text: Annotated[str, "What the customer says."]
    type: Annotated[_Type, "The rule that it goes by first. Its other clauses hold too."]
    level: Annotated[int, "The level that it was written for."]
    counts: Annotated[dict[str, int], "By item id, how many it names. README.md says how they are judged."]
    exclude: Annotated[list[str], "Ingredients that the plate may not hold in any form."]
    total: Annotated[int | None, "The number of items that the plate must hold."]
    unique: Annotated[bool, "No ingredient may come twice."]
    sandwichMiddle: Annotated[str | None, "For a sandwich, the id of the filling, or any. Otherwise null."]
    bonus: Annotated[float, "Seconds that it earns. Use this, and not the usual figures of the puzzle."]
    head_start: Annotated[float, "Seconds on its own timer. Use this too."]
    sequence: Annotated[
        list[str | None] | None,
        "For an ORDERED riddle, the id of the item for each slot, or null for an open slot. Otherwise null.",
    ] = None


class Item(Record):
    id: Annotated[str, "Its name in moves."]
    name: Annotated[str, "What to call it."]
    ingredient: Annotated[str, "What exclude and unique go by: tomato for cut_tomato."]
    level: Annotated[int, "The first level that has it."]
    source: Annotated[str, "What its station is given, which may be a made item too. From a bin, its own id."]
    station: Annotated[str | None, "The station that makes it, or null if it comes from a bin."]


class Station(Record):
    id: Annotated[str, "Its name in moves."]
    name: Annotated[str, "What to call it."]
    level: Annotated[int, "The first level that has it."]
    ms: Annotated[int, "How long it takes, in milliseconds. Use this, and not the usual time in pace."]


class Kitchen(Record):
    bread: Annotated[str, "The id of the item on the outside of a sandwich."]
    ingredients: Annotated[list[dict[str, Any]], "With any keys, pictures and colours. Rules use items."]
    equipment: Annotated[list[dict[str, Any]], "With its verbs and any pictures. Rules use stations."]


class Puzzle(Record):
    version: Annotated[
        int, "The version of this format: 2 with ORDERED riddles or chains of stations, else 1."
    ]
    timed: Annotated[bool, "If false, riddles have no deadline."]
    levels: Annotated[list[Level], "Those that the run goes through, in order. It starts at the first."]
    pools: Annotated[dict[str, list[str]], "By pool, the ids of its riddles in the order of serving."]
    riddles: Annotated[list[Riddle], "Every riddle that a pool names."]
    all_levels: Annotated[dict[str, LevelPlay], "Every level of the game by name, in order from level 1."]
    pace: Annotated[Pace, "How long things take."]
    bonus: Annotated[Bonus, "When a riddle's bonus is given."]
    judging: Annotated[Judging, "Where a riddle can be read in two ways."]
    kitchen: Annotated[Kitchen, "The kitchen as the designer wrote it."]
    text: Annotated[dict[str, Any], "The player's words by name, such as time_up. `customers` is a list."]
    start_score: Annotated[int, "The score that the run starts with."]
    items: Annotated[list[Item], "Everything that can lie on a plate."]
    stations: Annotated[list[Station], "The equipment."]


class KitchenState(Record):
    riddle: Annotated[str, "The id of the riddle being served."]
    level: Annotated[int, "The level's number."]
    now: Annotated[int, "When the cook finishes the last action, in milliseconds."]
    deadline: Annotated[int | None, "When the riddle's time is up, in milliseconds. Null if it is not timed."]
    place: Annotated[str, "Where the cook stands: table, or the id of a bin's item or of a station."]
    hand: Annotated[str | None, "The id of the item in hand."]
    plate: Annotated[list[str], "The ids of the items on the plate, in order."]


class State(Record):
    score: Annotated[int, "The score."]
    plates: Annotated[int, "The riddles that have ended, in any way."]
    verdict: Annotated[str | None, "How the last ended: correct, time_up, skipped, or the plate's fault."]
    kitchen: Annotated[KitchenState | None, "Null once the run is over."]
