import pytest

from tests.cogs.tavern import Tavern


@pytest.fixture
async def tavern(tmp_path):
    async with Tavern(tmp_path / "data") as tavern:
        yield tavern


@pytest.fixture
async def told_tavern(tmp_path, model):
    async with Tavern(tmp_path / "data", model) as tavern:
        yield tavern
