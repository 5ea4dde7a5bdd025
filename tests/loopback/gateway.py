"""The gateway: identify, heartbeat and events, for any number of shards."""

import asyncio
import itertools
import json

from aiohttp import WSMsgType, web

from tests.loopback.model import BOT, TOKEN

PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15


class Shard:
    def __init__(self, socket, number, count):
        self.socket, self.number, self.count = socket, number, count
        self._sequence = itertools.count(1)
        self._outbox = asyncio.Queue()
        self.writer = asyncio.create_task(self._write())

    def holds(self, guild):
        return (guild.id >> 22) % self.count == self.number

    def dispatch(self, event, data):
        self._outbox.put_nowait({"op": 0, "s": next(self._sequence), "t": event, "d": data})

    async def _write(self):
        while not self.socket.closed:
            await self.socket.send_json(await self._outbox.get())


class Gateway:
    def __init__(self, guilds):
        self.guilds = guilds
        self.shards = {}

    def dispatch(self, guild, event, data):
        """Send an event to the shard that holds the guild. With none connected it is lost."""
        for shard in self.shards.values():
            if shard.holds(guild):
                shard.dispatch(event, data)

    async def drop(self, code=4000):
        for shard in list(self.shards.values()):
            await shard.socket.close(code=code)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, json.loads(frame.data), request.host)
        finally:
            if shard := self.shards.pop(id(socket), None):
                shard.writer.cancel()
                await asyncio.gather(shard.writer, return_exceptions=True)
        return socket

    async def _receive(self, socket, frame, host):
        match frame["op"], frame.get("d"):
            case 1, _:
                await socket.send_json({"op": 11})
            case 2, hello if hello["token"] != TOKEN:
                await socket.close(code=4004)
            case 2, hello if hello["intents"] & PRIVILEGED:
                await socket.close(code=4014)
            case 2, hello:
                self.shards[id(socket)] = shard = Shard(socket, *hello.get("shard", (0, 1)))
                self._welcome(shard, host)
            case 6, _:
                # No session is kept, so the client must identify afresh.
                await socket.send_json({"op": 9, "d": False})

    def _welcome(self, shard, host):
        held = [guild for guild in self.guilds if shard.holds(guild)]
        ready = {
            "user": BOT.user(),
            "application": {"id": str(BOT.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in held],
            "shard": [shard.number, shard.count],
            "session_id": "session",
            "resume_gateway_url": f"ws://{host}/gateway",
        }
        shard.dispatch("READY", ready)
        for guild in held:
            shard.dispatch("GUILD_CREATE", guild.wire())
