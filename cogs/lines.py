"""Speaking to one player alone, which Discord allows only in answer to an interaction."""

import asyncio
from collections.abc import Iterable
from typing import Literal

import discord

from cogs.faults import ALREADY_ACKNOWLEDGED
from cogs.pages import Page
from engine.posts import Address, File


class Line:
    """One interaction. All that is said on it is ephemeral, from its first response on."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._state: Literal["new", "thinking", "open"] = "new"
        # A round's private post may arrive while the command's own reply is on its way.
        self._lock = asyncio.Lock()

    @property
    def expired(self) -> bool:
        return self.interaction.is_expired()

    async def acknowledge(self) -> None:
        """Stop Discord's three-second clock. A button shows nothing meanwhile."""
        if self._state != "new":
            return
        thinking = self.interaction.type is not discord.InteractionType.component
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=thinking)
        except discord.HTTPException as error:
            # discord.py tries again after a 5xx, and the first try may have got through.
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
        self._state = "thinking" if thinking else "open"

    async def say(self, pages: Iterable[Page]) -> None:
        async with self._lock:
            for page in pages:
                if self._state == "new":
                    await self.interaction.response.send_message(**page.fields(), ephemeral=True)
                elif self._state == "thinking":
                    await self.interaction.edit_original_response(**page.fields())
                else:
                    await self.interaction.followup.send(**page.fields(), ephemeral=True)
                self._state = "open"

    async def turn_to(self, page: Page) -> None:
        """Replace the private message whose button was pressed."""
        await self.interaction.edit_original_response(**page.fields())

    async def hand_over(self, file: File) -> None:
        """One file a message, since Discord also limits the size of a whole request."""
        async with self._lock:
            upload = discord.File(file.path, file.name)
            if self._state == "thinking":
                await self.interaction.edit_original_response(attachments=[upload])
            else:
                await self.interaction.followup.send(file=upload, ephemeral=True)
            self._state = "open"

    async def finish(self) -> None:
        """Clear away "thinking" if there was nothing to say. The line stays open."""
        async with self._lock:
            if self._state == "thinking":
                # Answered first: a followup would otherwise try to fill the deleted placeholder.
                await self.interaction.edit_original_response(content="✓")
                self._state = "open"
                await self.interaction.delete_original_response()


class Lines:
    """Each player's latest interaction in each channel, for the 15 minutes that it lasts."""

    def __init__(self) -> None:
        self._latest: dict[tuple[Address, str], Line] = {}
        self._pointed: set[tuple[Address, str]] = set()

    def heard(self, address: Address, player: str, line: Line | None = None) -> None:
        self._pointed.discard((address, player))
        if line:
            self._latest.pop((address, player), None)
            self._latest[address, player] = line
        while self._latest and self._latest[oldest := next(iter(self._latest))].expired:
            del self._latest[oldest]

    def to(self, address: Address, player: str) -> Line | None:
        line = self._latest.get((address, player))
        return None if line is None or line.expired else line

    def needs_pointer(self, address: Address, player: str) -> bool:
        """True once, until the player is next heard from: one pointer serves a whole inbox."""
        needed = (address, player) not in self._pointed
        self._pointed.add((address, player))
        return needed
