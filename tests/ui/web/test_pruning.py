"""Pruning makes room, and takes neither anybody's only copy nor what a link needs."""

import pytest

import workbench as wb
from tests.ui.web.test_failing_store import SECONDS, open_page


@pytest.fixture
def prune(cli, tmp_path):
    def run(site, *flags):
        site.outbox.settle()
        return cli("prune", "--data", tmp_path / "data", "--days", 0, "--json", *flags).json["designs"]

    return run


def edit(page, changes):
    """The address bar follows each edit."""
    page.workspace.edit(changes)
    return page.addresses.current(lasting=False).query()


def test_unsaved_work_drafts_and_addresses_in_use_stay(make_site, prune):
    site = make_site()
    tuner, drafter, idler = (open_page(site, visitor=name) for name in ("tuner", "drafter", "idler"))
    sent = edit(tuner, {SECONDS: 17})
    open_page(site, sent, "colleague")
    newest = edit(tuner, {SECONDS: 18})
    drafter.visit.history.keep_draft("notes", "half a thought")
    edit(idler, {SECONDS: 19})
    idler.workspace.undo()
    prune(site, "--delete")

    later = make_site()
    assert [open_page(later, link, "new").workspace.design.value(SECONDS) for link in (sent, newest)] == [
        17,
        18,
    ]
    back = open_page(later, visitor="tuner")
    edit(back, {SECONDS: 20})
    back.workspace.undo()
    assert back.workspace.design.value(SECONDS) == 18
    assert open_page(later, visitor="drafter").visit.history.drafts == {"notes": "half a thought"}
    assert later.work.headings("idler") == []


def test_a_published_calendar_can_still_be_edited(make_site, prune):
    site = make_site()
    page = open_page(site)
    planned = wb.load()
    planned.calendar("testimony", "March", days=2)
    page.workspace.replace(planned._design)
    site.designs.collections.publish(
        page.visit.history.heading.id, page.workspace.design.collections["March"]
    )
    prune(site, "--delete")
    assert list(open_page(make_site()).workspace.design.collections) == ["March"]
