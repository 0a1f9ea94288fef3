import asyncio

from tests.waiting import next_turn
from workbench.ui.kit.pacing import quiet_moment


def test_a_click_that_takes_several_turns_is_answered_between_two_slow_pieces():
    order = []

    async def click():
        for _ in range(5):
            await next_turn()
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
