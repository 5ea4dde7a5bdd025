"""The loopback Discord itself, and what its users can do."""

import asyncio
import json
import random
from collections import Counter
from functools import partial

from aiohttp import web

from tests.loopback.faults import Rejected
from tests.loopback.gateway import Gateway
from tests.loopback.model import BOT, TOKEN, Guild, Interaction, Message, snowflake
from tests.loopback.rest import ROUTES, Call


class Discord:
    """Append a `Fault` to `faults` to inject it. With no `limits`, nothing is rate limited."""

    def __init__(self, *, limits=None, shards=1, latency=0.0, seed=0):
        self.limits, self.shards, self.latency = limits, shards, latency
        self.guilds, self.faults = [], []
        self.channels, self.webhooks, self.interactions, self.commands = {}, {}, {}, {}
        self.answers = Counter()
        """How often each route, by its handler's name, gave each status."""
        self.on_message = lambda message: None
        self.gateway = Gateway(self.guilds)
        self._uploads = {}
        self._random = random.Random(seed)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/cdn/{upload}/{name}", self._download)
        for method, path, handler in ROUTES:
            app.router.add_route(method, f"/api/v10{path}", partial(self._answer, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error):
        await self.gateway.drop(1001)
        await self._runner.cleanup()

    async def until(self, condition, timeout=10):
        """Wait for something to become true, and return it."""
        async with asyncio.timeout(timeout):
            while not (found := condition()):
                await asyncio.sleep(0.01)
        return found

    async def connected(self, timeout=30):
        await self.until(lambda: self.commands and len(self.gateway.shards) >= self.shards, timeout)

    def add_guild(self, name="Guild"):
        # Consecutive guilds fall to consecutive shards.
        guild = Guild(name, (10**11 + len(self.guilds)) << 22, self.channels)
        self.guilds.append(guild)
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.wire())
        return guild

    def remove_guild(self, guild):
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})
        for channel in guild.channels:
            channel.deny("view_channel")

    def slash(self, member, channel, command, /, **options):
        """Use a synced command. A file is given as `(name, bytes)`."""
        return self._interact(member, channel, 2, self._invocation(command, options))

    def autocomplete(self, member, channel, command, option, typed):
        data = self._invocation(command, {option: typed}, focused=True)
        return self._interact(member, channel, 4, data)

    def press(self, member, message, label):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return self._interact(member, message.channel, 3, data, message)

    def submit(self, shown, *values):
        """Fill in the form that an interaction opened, field by field."""
        fields = [label["component"] for label in shown.modal["components"]]
        filled = [
            {"type": 18, "component": {"type": 4, "custom_id": field["custom_id"], "value": value}}
            for field, value in zip(fields, values, strict=True)
        ]
        data = {"custom_id": shown.modal["custom_id"], "components": filled}
        return self._interact(shown.member, shown.channel, 5, data)

    def mention(self, member, channel, text):
        message = Message(channel, member, f"<@{BOT.id}> {text}")
        channel.messages[message.id] = message
        extra = {"member": member.wire(), "mentions": [BOT.user()]}
        self.gateway.dispatch(channel.guild, "MESSAGE_CREATE", message.wire() | extra)
        return message

    def _invocation(self, command, values, **extra):
        root, *path = command.split()
        declared = self.commands[root]
        given, attachments = [], {}
        data = {"id": declared["id"], "name": root, "type": 1, "options": given}
        for name in path:
            declared = next(option for option in declared["options"] if option["name"] == name)
            given.append({"name": name, "type": declared["type"], "options": []})
            given = given[0]["options"]
        types = {option["name"]: option["type"] for option in declared.get("options", [])}
        for name, value in values.items():
            if isinstance(value, tuple):
                upload = self._upload(*value)
                attachments[value := upload["id"]] = upload
            given.append({"name": name, "type": types[name], "value": value, **extra})
        return data | {"resolved": {"attachments": attachments}}

    def _upload(self, name, content):
        key = str(snowflake())
        self._uploads[key] = content
        url = f"http://{self.address}/cdn/{key}/{name}"
        return {"id": key, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    async def _download(self, request):
        return web.Response(body=self._uploads[request.match_info["upload"]])

    def _interact(self, member, channel, kind, data, source=None):
        interaction = Interaction(member, channel, source)
        self.interactions[interaction.token] = interaction
        event = {
            "id": str(interaction.id),
            "application_id": str(BOT.id),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "guild_id": str(channel.guild.id),
            "channel": channel.wire(),
            "member": member.wire(),
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": 10 << 20,
            "data": data,
        } | ({"message": source.wire()} if source else {})
        self.gateway.dispatch(channel.guild, "INTERACTION_CREATE", event)
        return interaction

    async def _answer(self, handler, request):
        try:
            call = await _read(request)
        except ConnectionError:  # The bot was killed half way through asking.
            return web.Response(status=400)
        if self.latency:
            await asyncio.sleep(self.latency)
        line = f"{request.method} {request.path.removeprefix('/api/v10')}"
        fault = next((f for f in self.faults if f.strikes(line, self._random)), None)
        headers = {}
        try:
            if fault and not fault.after:
                raise fault.rejection()
            headers = self._admit(handler, request, call)
            body = handler(self, call)
            if fault:
                raise fault.rejection()
            status = 204 if body is None else 200
        except Rejected as rejected:
            status, body = rejected.status, rejected.body
        if self.latency:
            await asyncio.sleep(self.latency)
        self.answers[handler.__name__, status] += 1
        if status == 0 and request.transport:
            request.transport.abort()
        if status in (0, 204):
            return web.Response(status=204, headers=headers)
        # discord.py wants this content type exactly, and takes a 429 without Via for a ban.
        headers |= {"Content-Type": "application/json", "Via": "1.1 loopback"}
        return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)

    def _admit(self, handler, request, call):
        token = call.path.get("token")
        if not token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Rejected(401, 0, "401: Unauthorized")
        if not self.limits or "interaction" in call.path:
            return {}
        return self.limits.admit(handler.__name__, token or call.path.get("channel"), not token)


async def _read(request):
    body, files = {}, {}
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            if part.filename:
                files[part.filename] = bytes(await part.read())
            else:
                body = json.loads(await part.text())
    elif request.can_read_body:
        body = json.loads(await request.read())
    return Call(dict(request.match_info), dict(request.query), body, files)
