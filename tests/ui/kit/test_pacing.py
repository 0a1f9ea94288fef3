import asyncio
import gc
import weakref

from panel.io import document

from workbench.ui.kit.bokeh_patches import collect_garbage_in_turn
from workbench.ui.kit.pacing import quiet_moment


def test_a_click_that_takes_several_turns_is_answered_between_two_slow_pieces():
    order = []

    async def click():
        for _ in range(5):
            await asyncio.sleep(0)
        order.append("click")

    async def build(clicks):
        await quiet_moment()
        order.append("build")
        clicks.create_task(click())

    async def crowd():
        async with asyncio.TaskGroup() as tasks:
            for _ in range(3):
                tasks.create_task(build(tasks))

    asyncio.run(crowd())
    assert order == ["build", "click"] * 3


def test_old_garbage_goes_at_the_collectors_turn_and_not_at_panels(monkeypatch):
    # This also fails if Panel renames the function.
    monkeypatch.setattr(document, "_garbage_collect", document._garbage_collect)
    thresholds = gc.get_threshold()

    class Page:
        def __init__(self):
            self.itself = self

    async def serve():
        collecting = asyncio.create_task(collect_garbage_in_turn(every_seconds=0))
        await asyncio.sleep(0)
        page = Page()
        gc.collect()
        page = weakref.ref(page)
        document._garbage_collect()
        assert page() is not None
        async with asyncio.timeout(60):
            while page() is not None:
                await asyncio.sleep(0.01)
        collecting.cancel()

    asyncio.run(serve())
    assert gc.get_threshold() == thresholds
