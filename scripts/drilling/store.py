"""Read a site's database directly, so that the verdict does not depend on the code that it judges."""

import json
import sqlite3
import threading
from collections.abc import Callable
from typing import Any

import psycopg

Row = tuple[Any, ...]
UNAVAILABLE = (psycopg.OperationalError, sqlite3.OperationalError)


class Store:
    def __init__(self, connect: Callable[[], Any], *, keeps_connection: bool) -> None:
        self._connect, self._keeps_connection = connect, keeps_connection
        self._connection: Any = None
        self._lock = threading.Lock()

    def rows(self, query: str) -> list[Row]:
        try:
            return self._rows(query)
        except UNAVAILABLE:
            # The connection may date from before a crash.
            return self._rows(query)

    def _rows(self, query: str) -> list[Row]:
        with self._lock:
            connection, self._connection = self._connection or self._connect(), None
            try:
                rows = list(connection.execute(query))
                if self._keeps_connection:
                    self._connection = connection
                return rows
            finally:
                if self._connection is None:
                    connection.close()

    def column(self, query: str) -> list[Any]:
        return [row[0] for row in self.rows(query)]

    def pending_jobs(self) -> list[int]:
        return self.column("SELECT id FROM campaign_job WHERE done_at IS NULL")

    def finished_jobs(self, count: int) -> list[int]:
        return self.column(f"SELECT id FROM campaign_job WHERE done_at IS NOT NULL ORDER BY id DESC LIMIT {count}")

    def last_job(self) -> int:
        return int(self.column("SELECT coalesce(max(id), 0) FROM campaign_job")[0])


def parsed(value: Any) -> Any:
    """SQLite hands JSON over as text."""
    return json.loads(value) if isinstance(value, str) else value
