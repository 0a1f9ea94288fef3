from workbench.games.testimony.content.pieces import spoken
from workbench.games.testimony.content.settings import addressed_by
from workbench.games.testimony.play.wording import explain, span
from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "cards.css", "table.css", "analysis.css", "table.js")
LOOK.environment.globals.update(addressed_by=addressed_by)
LOOK.environment.filters.update(spoken=spoken, span=span, explain=explain)
