"""Most reads take less time than a trip to a thread would, so they are made on the spot."""

import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from storage.sqlite import connect, driver

LONGEST_SECONDS = 0.005
SLOW_AFTER = 3
"""A query that is late so often in a row always goes to a thread. Once may be a busy machine."""
STEPS_BETWEEN_CHECKS = 2000


class Glances:
    """A connection on the event loop's own thread, which waits for no lock and no long query."""

    def __init__(self, path: Path) -> None:
        """The file must have been migrated."""
        self._connection = connect(path)
        self._connection.execute("PRAGMA busy_timeout = 0")
        # In KiB. Every write empties it, so it holds only what one round has read.
        self._connection.execute("PRAGMA cache_size = -4000")
        self._connection.set_progress_handler(self._is_late, STEPS_BETWEEN_CHECKS)
        self._until = 0.0
        self._late: Counter[str] = Counter()

    def rows(self, sql: str, values: Mapping[str, object]) -> list[Any] | None:
        """None if the query is one for a thread, which also reports any error in it."""
        if self._late[sql] >= SLOW_AFTER or sql.startswith("PRAGMA"):
            return None
        self._until = time.perf_counter() + LONGEST_SECONDS
        try:
            return list(self._connection.execute(sql, values).fetchall())
        except driver().Error:
            return None
        finally:
            if self._is_late():
                self._late[sql] += 1
            else:
                self._late.pop(sql, None)

    def close(self) -> None:
        self._connection.close()

    def _is_late(self) -> bool:
        return time.perf_counter() > self._until
