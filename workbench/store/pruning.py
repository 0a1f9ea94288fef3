"""Clearing the history of working designs that nobody named or uses, and what only it needed."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from workbench.store.database import Database

_FIND = """CREATE TEMP TABLE old AS
    SELECT id, is_from_link, used, number AS steps, drafts, drafts > 0 OR NOT is_saved AS is_kept FROM (
        SELECT id, is_from_link, used, max(number) AS number,
            (SELECT count(*) FROM drafts WHERE work_id = id) AS drafts,
            design_id IS base_id OR design_id IN (SELECT design_id FROM snapshots) AS is_saved
        FROM working_designs JOIN steps ON work_id = id
        WHERE name = '' AND used <= :before AND id NOT IN (
            SELECT work_id FROM daily_links JOIN playtests USING (id) WHERE is_open) GROUP BY id
    ) WHERE steps > 0 OR NOT is_kept ORDER BY used"""
_SPENT = "SELECT id FROM old WHERE NOT is_kept"
_REMOVALS = (
    "DELETE FROM steps WHERE number < (SELECT steps + (NOT is_kept) FROM old WHERE id = work_id)",
    """UPDATE steps SET number = 0, kind = 'start', words = 'The start', games = '', undo = 0, redo = 0
        WHERE work_id IN (SELECT id FROM old)""",
    f"DELETE FROM browsers WHERE work_id IN ({_SPENT})",
    f"DELETE FROM working_designs WHERE id IN ({_SPENT})",
    "DELETE FROM puzzles WHERE NOT is_linked AND used <= :before",
    # A new table that names designs belongs in this list.
    """DELETE FROM designs WHERE NOT is_linked AND id NOT IN (
        SELECT design_id FROM snapshots UNION SELECT design_id FROM arms
        UNION SELECT design_id FROM steps UNION SELECT base_id FROM steps WHERE base_id IS NOT NULL)""",
    """WITH named AS (SELECT value FROM designs, json_each(settings_ids))
        DELETE FROM settings WHERE id NOT IN named AND id NOT IN (
        SELECT differs_from FROM settings WHERE id IN named AND differs_from IS NOT NULL)""",
    """DELETE FROM collections WHERE id NOT IN (SELECT value FROM designs, json_each(collection_ids)
        UNION SELECT collection_id FROM daily_links UNION SELECT collection_id FROM arms)""",
    "DELETE FROM collection_lines WHERE id NOT IN (SELECT value FROM collections, json_each(line_ids))",
)


@dataclass(frozen=True, slots=True)
class OldWork:
    id: str
    is_from_link: bool
    used: str
    steps: int
    drafts: int
    is_kept: bool
    """It is saved nowhere else, so only its earlier steps go."""


def prune(database: Database, days: int, delete: bool) -> list[OldWork]:
    """Lists the unnamed working designs that lay unopened that long, and with `delete` clears them."""
    before = {"before": (datetime.now(UTC) - timedelta(days=days)).isoformat(timespec="seconds")}
    with database.transaction() as connection:
        connection.execute(_FIND, before)
        old = [
            OldWork(key, bool(is_copy), used, steps, drafts, bool(is_kept))
            for key, is_copy, used, steps, drafts, is_kept in connection.execute("SELECT * FROM old")
        ]
        for removal in _REMOVALS if delete else ():
            connection.execute(removal, before)
        connection.execute("DROP TABLE old")
    if delete:
        database.compact()
    return old
