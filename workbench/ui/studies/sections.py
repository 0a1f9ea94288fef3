"""The studies that Tune offers, by title."""

from collections.abc import Callable

from workbench.ui.contracts import Bench, Scope
from workbench.ui.kit.layout import Part
from workbench.ui.studies.autotune import AutoTuneSection
from workbench.ui.studies.compare import CompareSection
from workbench.ui.studies.players import PlayersSection
from workbench.ui.studies.rank import RankSection
from workbench.ui.studies.shortcuts import ShortcutsSection
from workbench.ui.studies.sweep import SweepSection
from workbench.ui.studies.variety import VarietySection

SECTIONS: dict[str, Callable[[Bench, Scope], Part]] = {
    "Shortcuts": ShortcutsSection,
    "Compare": CompareSection,
    "Sweep": SweepSection,
    "What matters": RankSection,
    "Auto-tune": AutoTuneSection,
    "Variety map": VarietySection,
    "Players": PlayersSection,
}
