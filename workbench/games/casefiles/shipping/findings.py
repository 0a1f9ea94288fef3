"""Everything that a case can put in the notebook, whichever way it is played."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.games.casefiles.case.evidence import CAGEY, Exhibit, Sources, asks_for_another_look, is_barred
from workbench.games.casefiles.case.facts import Clue, Move
from workbench.games.casefiles.case.world import World
from workbench.games.casefiles.play.moves import named_moves
from workbench.games.casefiles.play.view import title_of
from workbench.games.casefiles.play.wording import Narrator


@dataclass(frozen=True)
class Finding:
    exhibit: Exhibit
    action: str = ""
    needs: tuple[str, ...] = ()


def findings_of(world: World, book: Narrator) -> Iterator[Finding]:
    """Each action's, from the one that needs most to the one that needs nothing."""
    stage, sources = world.stage, Sources(world, stays_warm=True)
    named = named_moves(tuple(person.id for person in stage.people), stage.plan, stage.sensors)
    names = {move: name for name, move in named}

    def found(move: Move, variant: str, clue: Clue, *needs: str) -> Finding:
        text, key = book.clue_text(move, clue._replace(asides=())), f"{names[move]} {variant}".strip()
        exhibit = Exhibit(key, title_of(stage, move), text, clue, move, variant == "barred")
        return Finding(exhibit, names[move], needs)

    for name, move in named:
        opener = Move("search", stage.flashlight) if move.verb == "search" else Move("gossip", move.target)
        done = [opener] if is_barred(stage, move, ()) else []
        clue, needs = sources.ask(move, done), [names[each] for each in done]
        if move.verb == "search" and asks_for_another_look(move, clue):
            yield found(move, "again", sources.ask(move, [*done, move]), name)
        is_cagey = move.verb == "interview" and world.signposts and world.signposts.cagey
        if is_cagey and CAGEY not in clue.facts and CAGEY in (untipped := sources.untipped(move)).facts:
            yield found(move, "", clue, *needs, f"tip {stage.people[move.target].id}")
            yield found(move, "untipped", untipped._replace(asides=clue.asides), *needs)
        else:
            yield found(move, "", clue, *needs)
        if done:
            yield found(move, "barred", sources.ask(move, ()))
