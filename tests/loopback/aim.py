"""Pointing discord.py at a loopback Discord."""

from contextlib import contextmanager
from unittest.mock import patch

import discord
import yarl


@contextmanager
def aimed_at(address):
    """All three addresses change: with REST alone, the client would still dial the real gateway."""
    url = yarl.URL(f"http://{address}")
    if url.host != "127.0.0.1":
        raise ValueError(f"{address} is not on 127.0.0.1")
    gateway = url.with_scheme("ws") / "gateway"
    with (
        patch.object(discord.http.Route, "BASE", str(url / "api/v10")),
        patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway),
        patch.object(discord.Asset, "BASE", str(url / "cdn")),
    ):
        yield
