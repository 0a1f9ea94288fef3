"""Whether a case reads as a detective story: a lie that is caught, and evidence that says something."""

from collections.abc import Sequence

from workbench.games.casefiles.case import facts as f
from workbench.games.casefiles.case.evidence import Exhibit, Sources
from workbench.games.casefiles.case.world import World
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.play.compare import strongest
from workbench.games.casefiles.play.view import View

_TOLD_ONCE = (f.Untouched, f.LeftIn, f.Happened)


def proof_evidence(sources: Sources, proof: Sequence[f.Move]) -> list[Exhibit]:
    """With no words, which cost more than the facts."""
    return [Exhibit(f"e{n + 1}", "", "", sources.ask(move, proof[:n]), move) for n, move in enumerate(proof)]


def breaks_the_lie(settings: CasefileSettings, world: World, evidence: list[Exhibit]) -> bool | None:
    """Whether a culprit's account, beside some other piece, gives the spec's signal. None if it is true."""
    liar = world.recipe.liar_model
    if liar.evasive:
        return None
    view, culprits = View(world.stage, settings.rulebook, 0, tuple(evidence)), world.deed.culprits
    accounts = [item for item in evidence if item.clue.speaker in culprits]
    # What breaks a lie is usually found late.
    others = [item for item in reversed(evidence) if item.clue.speaker not in culprits]
    signal = "hesitant_contradiction" if liar.hesitant else "contradiction"
    return any(strongest(view, account, other).signal == signal for other in others for account in accounts)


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
