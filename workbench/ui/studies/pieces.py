"""Which pieces matter: each piece's effect, the puzzles that show it, and a button that deletes it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from workbench.engine.deals import Deal
from workbench.engine.words import humanised
from workbench.studies.basis import Adoption
from workbench.studies.pieces.findings import VERDICT_WORDS, PieceEffects
from workbench.studies.pieces.tables import pieces_of, tables_of
from workbench.ui.kit.surface import Event, Handler
from workbench.ui.plots.cards import PlotCard
from workbench.ui.studies.pickers import metric_choices
from workbench.ui.studies.section import StudySection

SIZES = (200, 1000, 3000, 10_000, 30_000)

_MOST_OTHERS_LISTED = 400


class PiecesSection(StudySection):
    """It needs more puzzles than Tune's plots do, so it has a sample size of its own."""

    @cached_property
    def card(self) -> PlotCard:
        # Under the design that was measured, since a designer may by now have deleted the piece.
        return PlotCard(
            lambda deal: self._bench.play(deal, self._measured_under(deal)),
            self._describe,
            plays_as_measured=True,
            keep=self._bench.keeping(self._measured_under),
        )

    def _measured_under(self, _: Deal) -> Any:
        settings = self.run.game.settings
        return None if settings == self._bench.settings else settings

    def _describe(self, deal: Deal) -> str:
        return self.run.result.describe(deal.number) if self.run.result else ""

    def _handlers(self) -> dict[str, Handler]:
        return {"run": self._start, "puzzles": self._list_puzzles, "delete": self._delete}

    def _start(self, event: Event) -> None:
        self._typed = {name: event.text(name) for name in ("metric", "table", "size")}
        asked = {name: self._typed[name] or None for name in ("metric", "table")}
        study: Callable[..., PieceEffects] = self._bound(self._study, **asked)
        size = next((size for size in SIZES if str(size) == self._typed["size"]), None)
        self.run.start(self._study.doing, lambda count, **how: study(count=size, **how))

    def _list_puzzles(self, event: Event) -> None:
        if mark := event.item(self.card.plot.marks):
            self.card.pick(mark)
            self.card.head.reveal()

    def _delete(self, event: Event) -> None:
        """From the table as it is now, so that other edits since the study are kept."""
        if not (self.run.result and (effect := event.item(self.run.result.leading))):
            return
        pieces = pieces_of(self._bench.bound, self.run.result.table_name)
        if effect.piece in pieces.all:
            self._adopt(Adoption(f"the design without “{effect.piece.name}”", pieces.without(effect.piece)))

    def _draw(self) -> None:
        game, result, outdated = self._bench.bound, self.run.result, not self.run.is_current
        tables = tables_of(game)
        self.form.show(
            "pieces.html",
            game=game,
            tables={name: f"{pieces.noun}s" for name, pieces in tables.items()},
            metrics=metric_choices(self._bench, with_shortcuts=False),
            sizes={"": f"enough {game.noun}s"} | {str(size): f"{size:,} {game.noun}s" for size in SIZES},
            typed=self._typed,
            result=result,
            outdated=outdated,
        )
        has_figures = result is not None and bool(result.compared)
        self._draw_plot(result if has_figures else None, outdated)
        self.answer.visible = has_figures
        if result is not None and has_figures:
            self.answer.show(
                "pieces_found.html",
                result=result,
                noun=humanised(result.noun),
                others=result.effects[len(result.leading) :][:_MOST_OTHERS_LISTED],
                present=tables[result.table_name].all if result.table_name in tables else (),
                words=VERDICT_WORDS,
            )
