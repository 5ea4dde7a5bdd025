"""Anthropic's Messages API on a local port, as far as the real SDK needs it."""

import asyncio
import json
from collections import deque

from aiohttp import web

from tests.scripted import plainest


class LoopbackClaude:
    """Each scripted reply is a dict: `text` or `fields`, `stop`, `status`, `breaks` or `stalls`."""

    def __init__(self):
        self.requests, self.script = [], deque()
        self.always = {}

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/v1/messages", self._answer)
        self._runner = web.AppRunner(app, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _answer(self, request):
        body = await request.json()
        self.requests.append(body)
        plan = self.script.popleft() if self.script else self.always
        if status := plan.get("status"):
            error = {"type": "error", "error": {"type": "api_error", "message": "scripted"}}
            headers = plan.get("headers", {"x-should-retry": "false"})
            return web.json_response(error, status=status, headers=headers)
        schema = body["output_config"]["format"]["schema"]
        text = plan.get("text") or json.dumps(plainest(schema) | plan.get("fields", {}))
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)

        async def send(kind, **fields):
            data = json.dumps({"type": kind, **fields})
            await response.write(f"event: {kind}\ndata: {data}\n\n".encode())

        usage = {"input_tokens": 100, "cache_read_input_tokens": 1000, "output_tokens": 1}
        opening = {"id": "m", "type": "message", "role": "assistant", "model": body["model"]}
        await send("message_start", message={**opening, "content": [], "usage": usage})
        await send("content_block_start", index=0, content_block={"type": "thinking"})
        await send(
            "content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": "{"}
        )
        await send("content_block_start", index=1, content_block={"type": "text", "text": ""})
        for at in range(0, len(text), 16):
            piece = {"type": "text_delta", "text": text[at : at + 16]}
            await send("content_block_delta", index=1, delta=piece)
        match plan.get("breaks"):
            case "stall":
                await asyncio.Event().wait()
            case "error":
                await send("error", error={"type": "overloaded_error", "message": "scripted"})
            case "socket":
                request.transport.abort()
            case "garbage":
                await response.write(b"event: message_delta\ndata: {oops\n\n")
            case None:
                stop = {"stop_reason": plan.get("stop", "end_turn")}
                await send("message_delta", delta=stop, usage={"output_tokens": 50})
                await send("message_stop")
        return response
