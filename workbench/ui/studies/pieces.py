"""Which pieces matter: each piece's effect, the puzzles that show it, and a button that deletes it."""

from typing import Any

from workbench.engine.deals import Deal
from workbench.studies.basis import Adoption
from workbench.studies.pieces.findings import VERDICT_WORDS
from workbench.studies.pieces.tables import pieces_of, tables_of
from workbench.ui.kit.surface import Event, Handler
from workbench.ui.studies.section import StudySection

SIZES = (200, 1000, 3000, 10_000, 30_000)

_MOST_OTHERS_LISTED = 400


class PiecesSection(StudySection):
    """It needs more puzzles than Tune's plots do, so it has a sample size of its own."""

    form_template, answer_template, pick_hint = "pieces.html", "pieces_found.html", ""
    plays_as_measured = True

    def _settings_of(self, deal: Deal) -> Any:
        """The design that was measured, since a designer may by now have deleted the piece."""
        settings = self.run.game.settings
        return None if settings == self._bench.settings else settings

    def _describe(self, deal: Deal) -> str:
        return self.run.result.describe(deal.number) if self.run.result else ""

    def _handlers(self) -> dict[str, Handler]:
        return {"puzzles": lambda event: self.card.pick_row(event), "delete": self._delete}

    def _inputs(self) -> dict[str, Any]:
        size = next((size for size in SIZES if str(size) == self._typed["size"]), None)
        return {"metric": self._typed["metric"] or None, "table": self._typed["table"] or None, "count": size}

    def _delete(self, event: Event) -> None:
        """From the table as it is now, so that other edits since the study are kept."""
        if not (self.run.result and (effect := event.item(self.run.result.leading))):
            return
        pieces = pieces_of(self._bench.bound, self.run.result.table_name)
        if effect.piece in pieces.all:
            self._adopt(Adoption(f"the design without “{effect.piece.name}”", pieces.without(effect.piece)))

    def _context(self) -> dict[str, Any]:
        found, tables, noun = self.run.result, tables_of(self._bench.bound), self._bench.game.noun
        return {
            "tables": {name: f"{pieces.noun}s" for name, pieces in tables.items()},
            "metrics": self._offer.plain_metrics,
            "sizes": {"": f"enough {noun}s"} | {str(size): f"{size:,} {noun}s" for size in SIZES},
            "paragraphs": found and found.paragraphs,
            "result": found if found and found.compared else None,
            "others": found and found.effects[len(found.leading) :][:_MOST_OTHERS_LISTED],
            "present": tables[found.table_name].all if found and found.table_name in tables else (),
            "words": VERDICT_WORDS,
        }
