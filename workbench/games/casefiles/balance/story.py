"""Whether a case reads as a detective story: a lie that is caught, and evidence that says something."""

from itertools import permutations

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.evidence import Exhibit, Sources
from workbench.games.casefiles.case.world import Case, World
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.play.compare import compare
from workbench.games.casefiles.play.view import View
from workbench.games.casefiles.play.wording import Narrator

_TOLD_ONCE = (f.Untouched, f.LeftIn, f.Happened)


def proof_evidence(case: Case) -> list[Exhibit]:
    """With no words, which cost more than the facts."""
    sources = Sources(case.world)
    clues = [sources.ask(move, case.proof[:place]) for place, move in enumerate(case.proof)]
    return [
        Exhibit(f"e{n}", "", "", *found) for n, found in enumerate(zip(clues, case.proof, strict=True), 1)
    ]


def breaks_the_lie(settings: CasefileSettings, world: World, evidence: list[Exhibit]) -> bool | None:
    """Whether a culprit's account, beside some other piece, gives the spec's signal. None if it is true."""
    liar = world.recipe.liar_model
    if liar.evasive:
        return None
    view, book = (
        View(world.stage, settings.rulebook, 0, tuple(evidence)),
        Narrator(world.stage, settings.lines),
    )
    signal = "hesitant_contradiction" if liar.hesitant else "contradiction"
    return any(
        compare(view, account, other, book).signal == signal
        for account, other in permutations(evidence, 2)
        if account.clue.speaker in world.deed.culprits and other.clue.speaker not in world.deed.culprits
    )


def names_everybody(world: World) -> bool:
    """Whether a rumour or the mark does. A constraint case's motive may, since only access counts there."""
    lists = [] if world.recipe.kind.wiped else [*world.gossip.holders, world.leavings.marked]
    return (1 << len(world.stage.people)) - 1 in lists


def repeats_itself(evidence: list[Exhibit]) -> bool:
    """Whether a room or a window is pointed at twice, or an action brings only facts already heard."""
    heard: set[tuple[type, object]] = set()
    for item in evidence:
        facts = {(type(it), it) for it in (*item.clue.facts, *item.clue.asides) if type(it) is not f.Remark}
        if (facts and facts <= heard) or any(kind in _TOLD_ONCE for kind, _ in facts & heard):
            return True
        heard |= facts
    return False
