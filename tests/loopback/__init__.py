"""A Discord on 127.0.0.1, for what simcord cannot do: races, rate limits, faults, real processes.

    async with Discord() as fake:
        guild = fake.add_guild()
        tavern, ann = guild.add_channel("tavern"), guild.add_member("Ann")
        with aimed_at(fake.address):
            ...  # start a discord.py client with TOKEN
            await fake.slash(ann, tavern, "act", text="I knock.").answered()

`python -m tests.loopback ADDRESS serve ...` runs the real command line against one.
"""

from tests.loopback.aim import aimed_at
from tests.loopback.faults import Fault, Limits
from tests.loopback.model import BOT, TOKEN, Channel, Guild, Interaction, Member, Message
from tests.loopback.server import Discord

__all__ = [
    "BOT",
    "TOKEN",
    "Channel",
    "Discord",
    "Fault",
    "Guild",
    "Interaction",
    "Limits",
    "Member",
    "Message",
    "aimed_at",
]
