"""Fills in the lines of the design's voice."""

from string import Template

from workbench.engine.words import counted
from workbench.games.testimony.content.effects.readings import deed, timed
from workbench.games.testimony.content.pieces import Claim, night_minute, spoken
from workbench.games.testimony.content.settings import Voice
from workbench.games.testimony.play.contradictions import Conflict
from workbench.games.testimony.play.rules import Happening, State, Turn


def span(claim: Claim) -> str:
    return claim.start if claim.start == claim.end else f"{claim.start}–{claim.end}"


def claim_in_words(claim: Claim) -> str:
    return ", ".join([*(spoken(part) for part in (claim.state, claim.location) if part), span(claim)])


def explain(found: Conflict, voice: Voice) -> str:
    """Which two cards contradict each other, and why, the earlier claim first."""
    claims = [(card, card.claim) for card in (found.first, found.second) if card.claim]
    claims.sort(key=lambda pair: night_minute(pair[1].start))
    values = {}
    for role, (card, claim) in zip(("first", "second"), claims, strict=True):
        values[role] = card.name
        values[f"{role}_claim"] = spoken(getattr(claim, found.about))
        values[f"{role}_time"] = span(claim)
    timing = fill(voice.gap if found.gap else voice.overlap, gap=counted(found.gap, "minute"))
    line = voice.state_conflict if found.about == "state" else voice.place_conflict
    return fill(line, timing=timing, needed=counted(found.needed, "minute"), **values)


def what_happened(effect: Happening) -> str:
    return f"{effect.name}: {(timed if effect.waits else deed)(effect.effect, effect.times)}"


def still_to_come(state: State) -> list[str]:
    """The effects that are due on the coming turn."""
    due = ((state.referee.effects[source], times) for source, times in state.story.lasting.waiting)
    return [f"{each.name}: {deed(each.effect, times)}" for each, times in due]


def reply(state: State) -> str:
    """What AURA says at this point of the game."""
    voice, scenario = state.voice, state.hand.scenario
    if not state.turns:
        return (scenario and scenario.opening) or voice.opening
    endings = {
        "won": (scenario and scenario.granted) or voice.won,
        "scrutiny": voice.lost_scrutiny,
        "turns": voice.lost_turns,
        "stuck": voice.lost_stuck,
    }
    return endings[ending] if (ending := state.ending) else " ".join(_remarks(state, state.turns[-1]))


def fill(line: str, **values: str) -> str:
    return Template(line).safe_substitute(values)


def _remarks(state: State, turn: Turn) -> list[str]:
    voice = state.voice

    def say(lines: tuple[str, ...], **values: str) -> str:
        return fill(lines[(len(state.turns) + turn.cards[0].power) % len(lines)], **values)

    remarks = [say(voice.refuted, counter=counter.name) for counter in turn.refuted]
    remarks += [counter.objection or say(voice.contested, counter=counter.name) for counter in turn.raised]
    if turn.conflicts:
        found = turn.conflicts[0]
        remarks.append(say(voice.minor, first=found.first.name, second=found.second.name))
    elif doubted := [card for card in turn.cards if card.trust == "SKETCHY"]:
        remarks.append(say(voice.sketchy, card=doubted[0].name))
    elif turn.corroborated_on:
        remarks.append(say(voice.corroborated, claim=spoken(turn.corroborated_on)))
    if state.damage >= state.hand.resistance:
        remarks.append(say(voice.unconvinced, concern=spoken(state.open_concerns[0])))
    return remarks or [say(voice.accepted)]
