from functools import cache

from hypothesis import strategies as st

from workbench.design.loading import shipped
from workbench.engine.runs import Run
from workbench.engine.streams import Stream
from workbench.games.casefiles.case.evidence import Sources, all_moves, is_barred
from workbench.games.casefiles.case.facts import Move
from workbench.games.casefiles.case.variations import LIARS, SHAPES, TWISTS
from workbench.games.casefiles.case.vocabulary import COVERAGES
from workbench.games.casefiles.case.world import Case, Recipe
from workbench.games.casefiles.game import Casefiles
from workbench.games.casefiles.generator.generator import attempt_world
from workbench.games.casefiles.generator.series import nearest_depth
from workbench.games.casefiles.generator.timeline import Draw
from workbench.games.casefiles.play.moves import action_for
from workbench.games.casefiles.solver.deduction import Deduction
from workbench.studies.sampling.samples import survey

SETTINGS = shipped("casefiles")
THEMES = [theme.id for theme in SETTINGS.weekly_themes]


def world_of(
    seed,
    shape="classic",
    liar="confident_lie",
    coverage="full",
    twist=None,
    theme=None,
    depth=0,
    led=False,
    settings=SETTINGS,
):
    """A first attempt, which the solver has not filtered. A depth of 0 asks for none."""
    stream = Stream("test", seed)
    house = stream.choice(settings.households)
    recipe = Recipe("hard", shape, liar, coverage, twist, theme)
    depth = depth and int(nearest_depth(str(depth), shape))
    return attempt_world(Draw(stream, settings, recipe), (house, stream.choice(house.objects)), depth, led)


def worlds_of(count=25, **axes):
    return [world_of(seed, **axes) for seed in range(count)]


any_world = st.builds(
    world_of,
    st.integers(0, 10**6),
    st.sampled_from(list(SHAPES)),
    st.sampled_from(list(LIARS)),
    st.sampled_from(COVERAGES),
    st.sampled_from((None, *TWISTS)),
    st.sampled_from((None, *THEMES)),
    st.integers(0, 4),
    st.booleans(),
)


def moves_of(world):
    return list(all_moves(len(world.stage.people), world.stage.plan, world.stage.sensors))


def clues_of(world, order=None, stays_warm=False):
    """Every (move, clue), with each search twice, in the game's order or shuffled by `order`."""
    moves = moves_of(world)
    moves += [move for move in moves if move.verb == "search"]
    waiting = moves if order is None else Stream("order", order).shuffled(moves)
    sources, done = Sources(world), []
    while waiting:
        move = next(move for move in waiting if not is_barred(world.stage, move, done))
        waiting.remove(move)
        yield move, sources.warm(move, move in done) if stays_warm else sources.ask(move, done)
        done.append(move)


def facts_of(world, kind):
    return [(move, fact) for move, clue in clues_of(world) for fact in clue.facts if type(fact) is kind]


def ask(world, *move, after=()):
    return Sources(world).ask(Move(*move), list(after))


def kinds(clue):
    return [type(fact) for fact in clue.facts]


def briefed(world):
    deduction, sources = Deduction(world.stage), Sources(world)
    deduction.learn(sources.briefing())
    deduction.learn(sources.tell())
    return deduction


def played(world, *moves, settings=SETTINGS):
    """The state after paid moves, given as tuples, and other actions, given as text."""
    game = Casefiles(settings)
    state = game.opening(Case(world))
    for move in moves:
        text = move if isinstance(move, str) else action_for(world.stage, Move(*move))
        state = game.play(state, text, None)
    return state


def run_of(seed="1", number=1, settings=SETTINGS, **options):
    return Run.start(Casefiles(settings), Casefiles(settings).deal_for(seed, number, **options))


@cache
def shared_sample(count=300):
    return survey(Casefiles(SETTINGS), "1", count, {"difficulty": "hard"})
