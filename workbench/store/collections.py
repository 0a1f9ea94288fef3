"""Collections by id. Each line of their files is stored once."""

import json
import sqlite3
import zlib
from functools import lru_cache

from workbench.design.collections.files import CollectionFile
from workbench.engine.settings import digest_of
from workbench.store.database import Database


class CollectionStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.get = lru_cache(maxsize=32)(self._read)

    def _read(self, name: str, key: str) -> CollectionFile:
        query = """SELECT zipped FROM collections, json_each(line_ids) AS listed
            JOIN collection_lines ON collection_lines.id = listed.value
            WHERE collections.id = ? ORDER BY listed.key"""
        try:
            lines = [zlib.decompress(row[0]).decode() for row in self._database.rows(query, key)]
        except zlib.error:
            return CollectionFile(name, (), "Its copy in the server's store is damaged.")
        return CollectionFile(name, tuple(lines))


def write_collection(connection: sqlite3.Connection, file: CollectionFile) -> str:
    if not connection.execute("SELECT 1 FROM collections WHERE id = ?", (file.digest,)).fetchone():
        ids = [digest_of(line) for line in file.lines]
        for key, line in zip(ids, file.lines, strict=True):
            if not connection.execute("SELECT 1 FROM collection_lines WHERE id = ?", (key,)).fetchone():
                zipped = zlib.compress(line.encode())
                connection.execute("INSERT INTO collection_lines VALUES (?, ?)", (key, zipped))
        connection.execute("INSERT INTO collections VALUES (?, ?)", (file.digest, json.dumps(ids)))
    return file.digest
