"""`rushlight import`. What a file is, is told by its content."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot import settings
from bot.options import Campaign, Config, Data, Guild
from bot.terminal import opening
from bot.terminal.table import Table
from engine.memory import archive, importing
from engine.session import Session
from game.errors import Refusal
from storage import logs, worlds


def import_file(
    file: Annotated[Path, typer.Argument(help="A game log.")],
    campaign: Campaign = None,
    guild: Guild = None,
    data: Data = None,
    config: Config = None,
) -> None:
    """Bring a game log into a campaign, which is created if need be."""
    loaded = settings.load(config, data)

    async def bring_in() -> str:
        async with opening.open_table(loaded, campaign, guild) as table:
            return await _import_log(table, partial(logs.read_log, file))

    try:
        typer.echo(asyncio.run(bring_in()))
    except OSError as error:
        raise Refusal(f"{file}: {error.strerror}. Check the path.") from None


async def _import_log(table: Table, lines: importing.Lines) -> str:
    session = await table.game.session(table.address)
    if session is None:
        # A broken log must not leave a new, empty campaign behind.
        await asyncio.to_thread(importing.survey, lines)
        session = await _start(table)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True)) as bars:

        def stage(name: str, steps: int) -> archive.Progress:
            bar = bars.add_task(name, total=steps)
            return lambda left: bars.update(bar, completed=steps - left)

        done = await importing.import_log(session, lines, stage)
    report = (
        f"Imported {done.messages:,} messages in {done.scenes:,} scenes, "
        f"as days {done.first_day} to {done.last_day} of “{session.campaign.name}”."
    )
    return report if done.embedded else f"{report} Without the embedder, search is by keywords."


async def _start(table: Table) -> Session:
    world = worlds.load(table.game.services.default_world)
    return await table.game.start(table.address, world, gm="", name=table.address.channel)
