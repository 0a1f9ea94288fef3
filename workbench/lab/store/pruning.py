"""Removing working designs that nobody named or uses, and the stored designs that only they needed."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from workbench.lab.store.database import Database

_OLD = "SELECT id FROM working_designs WHERE name = '' AND used <= :before"
_REMOVALS = (
    f"DELETE FROM steps WHERE work_id IN ({_OLD})",
    f"DELETE FROM drafts WHERE work_id IN ({_OLD})",
    f"DELETE FROM browsers WHERE work_id IN ({_OLD})",
    f"DELETE FROM working_designs WHERE id IN ({_OLD})",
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


def prune(database: Database, days: int, delete: bool) -> list[OldWork]:
    """Lists the unnamed working designs that lay unopened that long, and with `delete` removes them."""
    before = {"before": (datetime.now(UTC) - timedelta(days=days)).isoformat(timespec="seconds")}
    query = f"""SELECT id, is_from_link, used, (SELECT max(number) FROM steps WHERE work_id = id),
        (SELECT count(*) FROM drafts WHERE work_id = id)
        FROM working_designs WHERE id IN ({_OLD}) ORDER BY used"""
    with database.transaction() as connection:
        old = [
            OldWork(key, bool(is_copy), *rest) for key, is_copy, *rest in connection.execute(query, before)
        ]
        for removal in _REMOVALS if delete else ():
            connection.execute(removal, before)
    if delete:
        database.compact()
    return old
