"""Play while the model and Discord fail: `python -m benchmarks.faults`.

First the tables play. Then they stop, the faults stay and the game's clock races, until the bot
has fallen silent. Last, all that can be mended is, the players come back, and the audit is made.
"""

import argparse
import asyncio
import random
import time

from benchmarks.serving.audit import Audit
from benchmarks.serving.rig import BRISK, EVERY_KIND, Rig, rig
from benchmarks.serving.table import Table
from tests.loopback import Fault
from tests.loopback.model import BOT_PERMISSIONS

STREAM_SECONDS, LATENCY_SECONDS, MODEL_FAILS = 0.5, 0.02, 0.3
SILENT_SECONDS, MOST_SECONDS = 20, 300
"""Real seconds, each of which is an hour to the racing clock."""
MISHAPS = (
    "none",
    "tokens expire",
    "thread is archived",
    "thread is locked",
    "sending is denied",
    "webhooks are deleted",
    "access is lost",
    "channel is deleted",
)
LASTING = ("access is lost", "channel is deleted")
"""These strike once, in the second half. The others come and go."""


def weather() -> list[Fault]:
    """A fifth of all requests fail, some after they have taken effect."""
    kinds = [(429, False), (500, False), (503, False), (502, True), (503, True), (0, True)]
    return [Fault(".", status, times=None, chance=0.036, after=after) for status, after in kinds]


def strike(table: Table, mishap: str) -> None:
    fake, channel = table.fake, table.channel
    match mishap:
        case "tokens expire":
            for interaction in fake.interactions.values():
                interaction.expired |= interaction.channel is channel and bool(interaction.wait)
        case "thread is archived":
            channel.archived = True
        case "thread is locked":
            channel.archived = channel.locked = True
        case "sending is denied":
            channel.parent.deny("send_messages_in_threads", "manage_webhooks")
        case "webhooks are deleted":
            for hook in [hook for hook in fake.webhooks.values() if hook.channel is channel.parent]:
                del fake.webhooks[hook.id]
        case "access is lost":
            channel.parent.deny("view_channel")
        case "channel is deleted":
            channel.deleted = True


def mend(table: Table) -> None:
    table.channel.locked, table.channel.parent.allowed = False, BOT_PERMISSIONS


async def plague(table: Table, mishap: str, seconds: float, dice: random.Random) -> None:
    if mishap in LASTING:
        await asyncio.sleep(dice.uniform(0.5, 0.9) * seconds)
        # With a round under way, so that there is something to lose.
        moves = len(table.moves)
        await table.fake.until(lambda: len(table.moves) > moves and table.moves[-1].accepted, 90)
        strike(table, mishap)
        return
    while True:
        await asyncio.sleep(dice.uniform(2, 12))
        strike(table, mishap)
        await asyncio.sleep(dice.uniform(1, 8))
        mend(table)


async def hours_until_silent(under: Rig) -> float | None:
    """How long the bot goes on asking anything of Discord or the model. None if it never stops."""
    under.processes[0].hurry()
    began = heard = time.monotonic()
    requests = 0
    while time.monotonic() - heard < SILENT_SECONDS:
        await asyncio.sleep(0.5)
        if (now := under.fake.answers.total() + under.model.calls.total()) > requests:
            requests, heard = now, time.monotonic()
        if heard - began > MOST_SECONDS:
            return None
    return heard - began


async def main(minutes: float) -> None:
    async with rig(STREAM_SECONDS, seed=2) as under:
        fake, model, audit = under.fake, under.model, Audit()
        for mishap in MISHAPS:
            guild = fake.add_guild()
            for _ in range(2):
                under.add_table(guild.add_channel(mishap).add_thread("campaign"))
        under.add_process(BRISK)
        await under.begin()
        fake.latency, fake.faults, model.failing = LATENCY_SECONDS, weather(), MODEL_FAILS
        fake.answers.clear()
        model.calls.clear()
        tasks = []
        for seed, table in enumerate(under.tables):
            mishap, dice = table.channel.parent.name, random.Random(seed)
            tasks.append(asyncio.create_task(plague(table, mishap, minutes * 60, dice)))
            tasks.append(asyncio.create_task(table.play(EVERY_KIND, table.is_there)))
        await asyncio.sleep(minutes * 60)
        for task in tasks:
            task.cancel()
        hours = await hours_until_silent(under)
        print(f"Silent after {hours:.0f} hours by its clock" if hours else "It never fell silent")
        print(f"{under.waiting()} jobs were set aside")
        print(f"Model: {model.calls.total():,} requests; failed: {dict(model.failures)}")
        statuses = sorted({status for _, status in fake.answers})
        answers = {s: sum(n for (_, t), n in fake.answers.items() if t == s) for s in statuses}
        print(f"Discord's answers, 0 being a dropped connection: {answers}")
        audit.wrong["retrying for ever"] += hours is None

        fake.faults, model.failing = [], 0
        for table in under.tables:
            mend(table)
        await under.last_round([])
        await under.finish(audit)
        audit.show()
        if audit.wrong.total():
            raise SystemExit("Something was lost, doubled or never given up.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=4)
    asyncio.run(main(parser.parse_args().minutes))
