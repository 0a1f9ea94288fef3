"""What the workbench assumes about the private parts of Panel and Bokeh."""

import asyncio
import gc
import json
import sys
import weakref
from types import SimpleNamespace
from unittest.mock import Mock

from bokeh.document import Document
from bokeh.settings import settings
from panel.io import document, notebook
from panel.io.server import get_server

from tests.waiting import next_turn, until
from workbench.ui.kit import bokeh_patches
from workbench.ui.kit.bokeh_patches import (
    WatchedColumn,
    bokeh_core_scripts,
    collect_garbage_in_turn,
    finish_pages_with,
    keep_prompt,
    sign_with,
)
from workbench.ui.kit.looks import KIT_LOOK, Look
from workbench.ui.kit.surface import surface


def with_server(check):
    async def run():
        server = get_server({"/": lambda: "A page"}, port=0, address="127.0.0.1")
        try:
            await check(server)
        finally:
            server.unlisten()

    asyncio.run(run())


def test_pages_can_be_finished_and_signed_after_the_server_is_made():
    async def check(server):
        finished = []
        finish_pages_with(server, lambda page: finished.append(len(page.roots)))
        server._tornado.applications["/"].application.create_document()
        sign_with(server._tornado, "a secret")
        assert finished[0] > 0
        assert (server._tornado.sign_sessions, server._tornado.secret_key) == (True, b"a secret")

    with_server(check)


def test_a_new_session_waits_for_its_turn(monkeypatch):
    turns = []

    async def take_turn():
        turns.append("waited")

    async def before_page(request):
        turns.append(request)

    async def check(server):
        keep_prompt(server, before_page)
        for context in server._tornado.applications.values():
            for handler in context.application.handlers[-1:]:
                await handler.on_session_created(SimpleNamespace(request="asked"))

    monkeypatch.setattr(bokeh_patches, "quiet_moment", take_turn)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    with_server(check)
    assert (turns, settings.perform_document_validation()) == (["asked", "waited"], False)
    settings.perform_document_validation.unset_value()


def test_surfaces_with_different_scripts_share_one_data_model(tmp_path):
    (tmp_path / "extra.js").write_text("// another script")
    surfaces = [surface(KIT_LOOK), surface(Look(str(tmp_path / "look.py"), "extra.js"))]
    first, second = (each.get_root(Document()) for each in surfaces)
    assert first.esm != second.esm
    assert type(first.data) is type(second.data)


def test_bokehs_core_is_one_script_with_no_extension():
    (script,) = bokeh_core_scripts()
    assert "BEGIN bokeh.min.js" in script


def test_a_column_knows_when_its_last_output_is_cleared():
    shown = []
    column = WatchedColumn("text", shown.append)
    for output in [column.get_root(Document()), column.get_root(Document())]:
        column._cleanup(output)
    assert shown == [True, True, True, False]


def test_old_garbage_goes_at_the_collectors_turn_and_not_at_panels(monkeypatch):
    # This also fails if Panel renames the function.
    monkeypatch.setattr(document, "_garbage_collect", document._garbage_collect)
    thresholds = gc.get_threshold()

    class Page:
        def __init__(self):
            self.itself = self

    async def serve():
        collecting = asyncio.create_task(collect_garbage_in_turn(every_seconds=0))
        await next_turn()
        page = Page()
        gc.collect()
        page = weakref.ref(page)
        document._garbage_collect()
        assert page() is not None
        await until(lambda: page() is None)
        collecting.cancel()

    asyncio.run(serve())
    assert gc.get_threshold() == thresholds


def test_a_change_queued_just_as_an_earlier_one_is_sent_still_reaches_the_browser(monkeypatch):
    page, sent = Document(), []
    connection = Mock(_socket=object())
    connection.protocol.create = lambda _, events: events

    async def write(change):
        sent.extend(change)
        if change == ["address"]:
            document.schedule_write_events(page, [connection], ["cards"])

    async def serve():
        document.schedule_write_events(page, [connection], ["address"])
        while senders := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.gather(*senders)

    monkeypatch.setitem(document.extra_socket_handlers, object, lambda _, msg: [write(msg)])
    asyncio.run(serve())
    assert sent == ["address", "cards"]


def test_changes_made_before_a_notebook_cell_connects_reach_it_in_order():
    bokeh_patches.keep_early_changes()
    doc, sent = Document(), []
    doc.hold()
    comm = SimpleNamespace(send=sent.append, _comm=None)

    async def run_cell():
        doc.title = "early"
        notebook.push(doc, comm)
        comm._comm = "open"
        doc.title = "late"
        notebook.push(doc, comm)
        await until(lambda: len(sent) == 6)

    asyncio.run(run_cell())
    assert [json.loads(part)["events"][0]["title"] for part in sent[2::3]] == ["early", "late"]
