"""The loopback must be as strict as it claims, or the tests that rest on it prove nothing."""

import discord
import pytest

from tests.loopback import TOKEN, Discord, Fault, Limits, aimed_at


@pytest.fixture
async def wired():
    async with Discord() as fake:
        channel = fake.add_guild().add_channel("tavern")
        with aimed_at(fake.address):
            async with discord.Client(intents=discord.Intents.none()) as client:
                await client.login(TOKEN)
                yield fake, channel, client.get_partial_messageable(channel.id)


async def test_a_mention_pings_unless_it_is_forbidden(wired):
    _, channel, remote = wired
    await remote.send("@everyone <@7>")
    await remote.send("@everyone <@7>", allowed_mentions=discord.AllowedMentions.none())
    assert [message.pinged for message in channel.public] == [["everyone", "7"], []]


async def test_a_lost_answer_leaves_the_message_and_its_nonce_finds_it(wired):
    fake, channel, remote = wired
    fake.faults.append(Fault("POST", after=True))
    with pytest.raises(discord.DiscordServerError):
        await remote.send("once", nonce="n")
    assert len(channel.public) == 1
    assert [(await remote.send("once", nonce="n")).id] == list(channel.messages)


async def test_an_oversized_message_is_refused(wired):
    _, _, remote = wired
    await remote.send(embeds=[discord.Embed(description="x\n" * 1500)] * 2)
    with pytest.raises(discord.HTTPException, match="6001"):
        await remote.send(embeds=[discord.Embed(description="x" * n) for n in (3000, 3001)])


async def test_passing_the_rate_limit_draws_a_429(wired):
    fake, channel, remote = wired
    fake.faults.append(Fault("POST", 429))
    fake.limits = Limits(overall=1)
    await remote.send("one")
    await remote.send("two")
    assert fake.answers["send", 429] == 2 and len(channel.public) == 2
