"""The X-ray, the sheet to print, the notebook picture and the emblem of any game."""

from markupsafe import Markup

from workbench.engine.game import GameType
from workbench.engine.runs import Run, Sight, bot_stream
from workbench.players.exact import search_for
from workbench.players.stock import RANDOM
from workbench.ui.default_game.layout import Piece, fields_of, laid_out
from workbench.ui.default_game.story import story_of
from workbench.ui.default_game.template import LOOK, drawn


def _truth(run: Run) -> Piece:
    return laid_out(fields_of(run.state), fields_of(run.undone().state), {})


def xray(run: Run) -> Markup:
    return run.blamed().apart(lambda: _xray(run), is_ahead=True)


def _xray(run: Run) -> Markup:
    odds, choices = {}, {}
    if run.legal and (search := search_for(run.game)):
        odds = search.odds_by_move(run.state)
    if run.legal and not odds:
        bots = {name: bot for name, bot in run.game.bots().items() if name != RANDOM}
        choices = {name: bot(bot_stream(run.deal, name))(Sight(run)) for name, bot in bots.items()}
    return LOOK.render("xray.html", truth=_truth(run), odds=odds, choices=choices)


def display(run: Run) -> Markup:
    story = story_of(run)
    return LOOK.render("display.html", story=story, picture=drawn(story, {})[0])


def printable(run: Run) -> Markup:
    start = run.rewound(0)
    with start.blamed():
        win = start.replayed(run.game.solution(run.puzzle, run.deal))
    log = story_of(win).log[::-1]
    return LOOK.render("print.html", opening=display(start), truth=_truth(start), moves=win.moves, log=log)


def emblem(game: GameType) -> Markup:
    return LOOK.render("emblem.svg", title=game.title, number=sum(game.name.encode()))
