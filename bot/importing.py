"""`rushlight import` and `rushlight world check`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot import settings
from bot.options import Campaign, Config, Data, Guild
from bot.terminal import opening
from bot.terminal.table import Table
from engine.importing import bringing
from engine.memory import archive
from game.doubts import doubts
from game.text import listing
from storage import decoding, worlds

world_commands = typer.Typer(help="For authors of worlds.", no_args_is_help=True)


def import_file(
    file: Annotated[Path, typer.Argument(help="What it is, is told by its content.")],
    campaign: Campaign = None,
    guild: Guild = None,
    data: Data = None,
    config: Config = None,
) -> None:
    """Bring in a world, card, lorebook, log or archive. Creates the campaign if need be."""
    loaded = settings.load(config, data)

    async def bring_in() -> str:
        async with opening.open_table(loaded, campaign, guild) as table:
            return await _bring(table, file.expanduser())

    with decoding.reading(file):
        typer.echo(asyncio.run(bring_in()))


async def _bring(table: Table, file: Path) -> str:
    game, address = table.game, table.address
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as bars:

        def stage(name: str, steps: int) -> archive.Progress:
            bar = bars.add_task(name, total=steps)
            return lambda left: bars.update(bar, completed=steps - left)

        session = await game.session(address)
        into = bringing.Destination(game, address, session, "", address.channel, stage=stage)
        return (await bringing.bring(file, file.name, into)).text


@world_commands.command()
def check(
    file: Annotated[str, typer.Argument(help="A world file, or a bundled world's name.")],
    data: Data = None,
    config: Config = None,
) -> None:
    """Check a world file, and say what is wrong with it or doubtful."""
    rules = settings.load(config, data).rules
    world = worlds.load(file)
    typer.echo(f"“{world.title}” can be played: {listing(bringing.contents(world))}.")
    for doubt in doubts(world, rules):
        typer.echo(f"Warning: {doubt}")
