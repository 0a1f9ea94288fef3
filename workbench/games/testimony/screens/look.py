from workbench.games.testimony.content.effects.readings import reading
from workbench.games.testimony.content.pieces import spoken
from workbench.games.testimony.content.settings import addressed_by
from workbench.games.testimony.play.wording import explain, span, still_to_come, what_happened
from workbench.ui.kit.looks import Look

LOOK = Look(__file__, "cards.css", "table.css", "analysis.css", "table.js")
LOOK.environment.globals.update(addressed_by=addressed_by, reading=reading, still_to_come=still_to_come)
LOOK.environment.filters.update(spoken=spoken, span=span, explain=explain, what_happened=what_happened)
