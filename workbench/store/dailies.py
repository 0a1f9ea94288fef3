"""Daily links. Each is a playtest of the same id, whose puzzles are the days of a calendar."""

import json
import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from workbench.design.collections.collection import PuzzleCollection
from workbench.design.collections.files import CollectionFile
from workbench.design.working_design import now
from workbench.engine.errors import InputError
from workbench.store.collections import CollectionStore, write_collection
from workbench.store.database import Database

_LINKS = """SELECT id, name, collection_id, zone, is_open
    FROM daily_links AS link JOIN playtests USING (id)"""
# A link is also closed while its working design lacks the calendar, or the folder had it and has lost it.
_LIVE = f"""{_LINKS} WHERE is_open AND NOT EXISTS (
    SELECT 1 FROM (SELECT * FROM steps WHERE work_id = link.work_id ORDER BY number DESC LIMIT 1) AS last
    WHERE link.name NOT IN (SELECT key FROM designs, json_each(collection_ids) WHERE designs.id = design_id)
    OR link.name IN (SELECT key FROM designs, json_each(collection_ids) WHERE designs.id = base_id)
        AND link.name NOT IN (SELECT value FROM json_each(?1)))"""
_WITHOUT_PLAYTEST = """SELECT id, name, collection_id,
        coalesce((SELECT design_id FROM steps WHERE work_id = link.work_id ORDER BY number DESC), ''),
        coalesce((SELECT created FROM working_designs WHERE id = link.work_id), ?)
    FROM daily_links AS link WHERE id NOT IN (SELECT id FROM playtests)"""
_ADD_PLAYTEST = """INSERT INTO playtests VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6, ?7, 1, ?8, ?9, 0, ?10, '')
    ON CONFLICT DO UPDATE SET
        (game, design_id, seed, options, puzzles, first_day) = (?3, ?4, ?5, ?6, ?7, ?10)"""


@dataclass(frozen=True, slots=True)
class DailyLink:
    id: str
    name: str
    collection_id: str
    """The calendar as it was published. What is played may differ on the days that people had met."""
    zone: str
    is_open: bool


class DailyStore:
    """Its changes are on disk when they return, so call them through `off_the_loop`."""

    def __init__(self, database: Database) -> None:
        self._database, self._collections = database, CollectionStore(database)
        # The second release recorded nothing of a daily link, and SQL cannot read a calendar to upgrade it.
        for key, name, collection_id, design_id, created in database.rows(_WITHOUT_PLAYTEST, now()):
            with suppress(InputError), database.transaction() as connection:  # it may be damaged
                _write_playtest(connection, key, design_id, self._calendar(name, collection_id), created)

    def publish(self, work_id: str, design_id: str, file: CollectionFile) -> list[int]:
        """An open link keeps its address. Gives the days that stay as they were, since people met them."""
        self._database.outbox.settle()  # the design that has the calendar goes first, and so do the runs
        link, calendar = self.link_of(work_id, file.name), file.opened()
        key = link.id if link and link.is_open else secrets.token_hex(10)
        with self._database.transaction() as connection:
            played = self._keeping_played_days(key, calendar)
            values = (key, work_id, file.name, write_collection(connection, file))
            connection.execute("REPLACE INTO daily_links VALUES (?, ?, ?, ?)", values)
            _write_playtest(connection, key, design_id, played, now())
        return [
            day for day, entry in enumerate(played.entries, 1) if entry not in calendar.entries[day - 1 : day]
        ]

    def set_zone(self, key: str, zone: str) -> None:
        self._database.write("UPDATE playtests SET zone = ? WHERE id = ?", zone, key)

    def link_of(self, work_id: str, name: str) -> DailyLink | None:
        row = self._database.row(f"{_LINKS} WHERE work_id = ? AND name = ?", work_id, name)
        return DailyLink(*row) if row else None

    def live(self, in_folder: Iterable[str]) -> dict[str, DailyLink]:
        """By id. `in_folder` names the collections of the served design."""
        rows = self._database.rows(_LIVE, json.dumps(list(in_folder)))
        return {row["id"]: DailyLink(*row) for row in rows}

    def played_days(self, key: str) -> set[int]:
        query = "SELECT DISTINCT number FROM runs WHERE playtest_id = ?"
        return {day for (day,) in self._database.rows(query, key)}

    def _calendar(self, name: str, collection_id: str) -> PuzzleCollection:
        return self._collections.get(name, collection_id).opened(needs_game=False)

    def _keeping_played_days(self, key: str, calendar: PuzzleCollection) -> PuzzleCollection:
        """A day that people have met takes new wording, but no other puzzle."""
        if not (played := self.played_days(key)):
            return calendar
        (arm,) = self._database.rows("SELECT collection_id FROM arms WHERE playtest_id = ?", key)
        old = self._calendar(calendar.name, arm[0])
        if (calendar.game, calendar.date_of(1)) != (old.game, old.date_of(1)):
            raise InputError(
                f"People have played this link, so its first date stays {old.date_of(1)}. "
                "Set that date again under Plan a calendar, or close the link and make a new one."
            )
        entries = [*calendar.entries, *old.entries[len(calendar.entries) : max(played)]]
        for day in played:
            if entries[day - 1].kept.deal != old.entry(day).kept.deal:
                entries[day - 1] = old.entry(day)
        return replace(calendar, entries=tuple(entries))


def _write_playtest(
    connection: sqlite3.Connection, key: str, design_id: str, calendar: PuzzleCollection, created: str
) -> None:
    if not (first_day := calendar.date_of(1)):
        raise InputError("A daily link needs a first date. Give it one under Plan a calendar.")
    name, deal = calendar.name, calendar.entry(1).kept.deal
    about = (key, f"{name} (daily)", calendar.game, design_id, deal.seed, json.dumps(dict(deal.options)))
    connection.execute(_ADD_PLAYTEST, (*about, len(calendar.entries), created, name, str(first_day)))
    arm = (key, design_id, write_collection(connection, CollectionFile.of(calendar)))
    connection.execute("REPLACE INTO arms VALUES (?, 'A', ?, ?)", arm)
