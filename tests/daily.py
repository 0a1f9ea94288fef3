"""Daily links for tests, and a server whose clock they set: `python -m tests.daily FILE serve ...`."""

import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

from workbench.store.database import Database
from workbench.store.designs import DesignStore
from workbench.store.playtests import PlaytestStore
from workbench.studies.calendars import days


def publish(design, name, data, zone=""):
    """The id of a link to that calendar of a `LiveDesign`. It is the same each time."""
    with closing(Database(data)) as database:
        dailies, design_id = PlaytestStore(database).dailies, DesignStore(database).put(design._design)
        dailies.publish("work", design_id, design._design.collections[name])
        key = dailies.link_of("work", name).id
        dailies.set_zone(key, zone)
    return key


def set_clock(monkeypatch, moment):
    monkeypatch.setattr(days, "now", lambda: datetime.fromisoformat(moment))


def arrive(site, key, visitor="player", zone="UTC", minutes=0, **arguments):
    from workbench.ui.playtests.daily_page import DailyPage

    page = DailyPage(site, visitor, {"daily": key, **arguments})
    page.banner.act("clock", zone, minutes=str(minutes))
    return page


if __name__ == "__main__":
    from workbench.cli.main import main

    clock = Path(sys.argv.pop(1))
    days.now = lambda: datetime.fromisoformat(clock.read_text())
    main()
