"""Most reads take less time than a trip to a thread would, so they are made on the spot."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from storage.sqlite import connect, driver

LONGEST_SECONDS = 0.002
STEPS_BETWEEN_CHECKS = 2000


class Glances:
    """A connection on the event loop's own thread, which waits for no lock and no long query."""

    def __init__(self, path: Path) -> None:
        """The file must have been migrated."""
        self._connection = connect(path)
        self._connection.execute("PRAGMA busy_timeout = 0")
        self._connection.set_progress_handler(self._is_late, STEPS_BETWEEN_CHECKS)
        self._until = 0.0
        self._slow: set[str] = set()

    def rows(self, sql: str, values: Mapping[str, object]) -> list[Any] | None:
        """None if the query is one for a thread, which also reports any error in it."""
        if sql in self._slow or sql.startswith("PRAGMA"):
            return None
        self._until = time.thread_time() + LONGEST_SECONDS
        try:
            return list(self._connection.execute(sql, values).fetchall())
        except driver().Error:
            return None
        finally:
            if self._is_late():
                self._slow.add(sql)

    def close(self) -> None:
        self._connection.close()

    def _is_late(self) -> bool:
        return time.thread_time() > self._until
