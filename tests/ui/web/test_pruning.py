"""Pruning makes room, and takes neither anybody's only copy nor what a link needs."""

import random

import pytest

import workbench as wb
from tests.ui.web.test_failing_store import SECONDS, open_page
from workbench.store.database import FILE_NAME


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


def test_old_steps_give_their_room_back(make_site, prune, tmp_path):
    site, rng = make_site(), random.Random(1)
    page = open_page(site)
    plain = [place for place, card in enumerate(site.design()["testimony"].deck) if not card.tell]
    for _ in range(8):
        edit(page, {f"testimony.deck.{card}.flavor": rng.randbytes(30).hex() for card in plain})
    site.outbox.settle()
    site._database.compact()
    before = (tmp_path / "data" / FILE_NAME).stat().st_size
    prune(site, "--delete")
    assert before - (tmp_path / "data" / FILE_NAME).stat().st_size > 60_000
    assert open_page(make_site()).workspace.design == page.workspace.design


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
    planned.calendar("testimony", "March", days=2, start="2027-03-01")
    page.workspace.replace(planned._design)
    design = page.workspace.design
    site.playtests.dailies.publish(
        page.visit.history.heading.id, site.designs.put(design), design.collections["March"]
    )
    prune(site, "--delete")
    assert list(open_page(make_site()).workspace.design.collections) == ["March"]
