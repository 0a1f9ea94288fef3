"""One declaration gives a study its command, its method and its section."""

import inspect
from dataclasses import dataclass
from typing import Annotated

import pytest

import workbench as wb
from tests.ui.studies.test_sections import Page, text
from workbench.api.studies import _method_for
from workbench.engine.charts import Mark, Plot
from workbench.studies import study as declaring
from workbench.studies.basis import Adoption, StudyResult


@dataclass(frozen=True, repr=False)
class Doubling(StudyResult):
    study, question = "double", "What is twice that?"
    value: int
    summary = property(lambda self: f"Twice is {self.value}.")
    falls_short = property(lambda self: self.value > 10)

    def rows(self):
        return [{"twice": self.value}]

    def details(self):
        return {}

    def plot(self):
        return Plot("bars", [Mark("Twice", self.value)], "", "")

    def adoptions(self):
        return [Adoption("twice", {"toy.wall": self.value})]


@pytest.fixture
def double(monkeypatch):
    monkeypatch.setattr(declaring, "_declared", declaring.studies())

    @declaring.study("double", "Double", "Doubling", 50)
    def double(job, start: Annotated[int, declaring.Input("--start", "Where to start.")] = 1):
        """Double a number."""
        return Doubling(job.basis(), 2 * start)

    return double


def test_it_is_a_command(double, cli):
    assert "Where to start." in cli("double", "--help").out
    assert cli("double", "riddles", "--start", 3, "--workers", 1).out == "twice\n6\n\nTwice is 6.\n"
    done = cli("double", "riddles", "--start", 6, "--workers", 1, "--json")
    assert (done.status, done.json["count"], done.json["rows"]) == (1, 50, [{"twice": 12}])


def test_it_is_a_method(double):
    method = _method_for(double)
    assert list(inspect.signature(method).parameters)[:5] == ["self", "game", "start", "seed", "count"]
    assert "start: Where to start." in method.__doc__
    assert method(wb.load(), "riddles", start=4).summary == "Twice is 8."


def test_it_is_a_section_whose_plot_adopts_a_change(double, toy):
    page = Page(toy)
    section = page.open("Double")
    section.form.act("run", start="many")
    assert 'Start cannot be "many"' in text(section.run.status)
    section.form.act("run", start="3")
    assert "Twice is 6." in text(section.form)
    section.card.pick(section.card.plot.marks[0])
    assert page.bench.settings.wall == 6
    assert "have changed" in text(section.form)
