"""How much of the narrator's input a prompt cache serves, over 100 rounds in scenes of eight.

    python -m benchmarks.recall_cache --url http://127.0.0.1:8090

The figures are the usage that the server reports, so it should be a stand-in for the Anthropic
API that accounts for a prefix cache.
"""

import argparse
import asyncio
import random

from benchmarks import recall_campaign as generated
from benchmarks.recall_rig import KeptVectors, bring_in, new_campaign

ROUNDS = 100
SCENES_A_DAY = 4
USAGE = """SELECT count(*), sum(input + cache_read + cache_write), sum(cache_read) FROM calls
           WHERE role = 'narrator'"""


async def measure(url, past_days, vectors):
    rng, server = random.Random(1), {"api_key": "stand-in", "base_url": url}
    async with new_campaign(KeptVectors(vectors), anthropic=server) as campaign:
        if past_days:
            await bring_in(campaign, generated.log(generated.Plot(past_days), 1))
        for number in range(1, ROUNDS + 1):
            scenes, rounds = divmod(number, generated.ROUNDS_A_SCENE)
            if rounds:
                await campaign.play(generated.say("action", rng, generated.PEOPLE))
            elif scenes % SCENES_A_DAY:
                await campaign.play(f"/go {campaign.state.here.exits[0]}")
            else:
                await campaign.play("/sleep")
        calls, total, read = await campaign.session.read.one(USAGE)
    print(
        f"after {past_days} days: {calls} calls of {total // calls:,} input tokens, "
        f"{100 * read / total:.1f}% read from the cache"
    )


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", required=True)
    parser.add_argument("--vectors", help="a file that keeps vectors between runs")
    given = parser.parse_args()
    for past_days in (0, 40):
        await measure(given.url, past_days, given.vectors)


if __name__ == "__main__":
    asyncio.run(main())
