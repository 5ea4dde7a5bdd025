"""Reads that are made on the event loop's own thread."""

import pytest

from storage import glances
from storage.database import Database

COUNT = "WITH n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < :to) SELECT max(i) FROM n"


@pytest.fixture
async def database(tmp_path):
    yield (database := Database(tmp_path / "1.db"))
    await database.close()


async def test_a_long_query_is_broken_off_and_answered_by_a_thread(database, monkeypatch):
    await database.read().value("SELECT 1")
    quick = glances.Glances(database.path)
    monkeypatch.setattr(glances, "LONGEST_SECONDS", 60)
    assert quick.rows(COUNT, {"to": 3})[0][0] == 3
    monkeypatch.setattr(glances, "LONGEST_SECONDS", 0)
    assert quick.rows(COUNT, {"to": 10**12}) is None
    assert await database.read().value(COUNT, to=10_000) == 10_000
    quick.close()
