"""Every model call passes the meter, which logs its tokens, cost and time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from engine.clock import Clock
from engine.models.client import Request, Usage
from engine.models.prices import Price, price_of
from engine.services import Account
from storage import calls


class Meter:
    def __init__(self, prices: dict[str, Price], clock: Clock) -> None:
        self._prices, self._clock = prices, clock

    @asynccontextmanager
    async def call(self, account: Account, request: Request) -> AsyncIterator[Usage]:
        usage, started, ok = Usage(), self._clock.now(), False
        try:
            yield usage
            ok = True
        finally:
            call = calls.Call(
                at=started,
                role=request.role,
                model=request.model,
                dollars=price_of(request.model, self._prices).of(usage),
                seconds=self._clock.now() - started,
                ok=ok,
                **vars(usage),
            )
            await asyncio.shield(self._log(account, call))

    async def _log(self, account: Account, call: calls.Call) -> None:
        async with account.database.write(account.campaign) as tx:
            await calls.add(tx, call)
