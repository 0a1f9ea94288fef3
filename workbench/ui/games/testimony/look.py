from workbench.games.testimony.content.pieces import spoken
from workbench.games.testimony.play.wording import explain, span
from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "cards.css", "table.css", "analysis.css", "table.js")
LOOK.environment.filters.update(spoken=spoken, span=span, explain=explain)
