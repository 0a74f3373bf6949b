"""Gathering those who are waiting for one share link, so that they can be answered together.

That begins after the last of them arrived, so nobody gets a page that is out of date.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from itertools import zip_longest
from typing import Generic, TypeVar

from config.server.copies import Reply

MOST = 50  # or the first would wait long for the last

T = TypeVar("T")


class Crowds(Generic[T]):
    """`answer` is given a crowd's requests, and returns replies to as many as it can, in order."""

    def __init__(self, answer: Callable[[Sequence[T]], Awaitable[Sequence[Reply | None]]]) -> None:
        self._answer = answer
        self._waiting: dict[Hashable, list[tuple[T, asyncio.Future[Reply | None]]]] = {}
        self._serving: dict[Hashable, asyncio.Task[None]] = {}

    async def reply_to(self, request: T, key: Hashable) -> Reply | None:
        """None if this request has to be answered by itself."""
        reply: asyncio.Future[Reply | None] = asyncio.Future()
        self._waiting.setdefault(key, []).append((request, reply))
        if key not in self._serving:
            self._serving[key] = asyncio.create_task(self._serve(key))
        return await asyncio.shield(reply)

    async def _serve(self, key: Hashable) -> None:
        queue = self._waiting[key]
        while queue:
            requests, waiting = zip(*queue[:MOST], strict=True)
            del queue[:MOST]
            try:
                replies = await self._answer(requests)
            except Exception:  # each then meets it again, and granian logs it
                replies = []
            for future, reply in zip_longest(waiting, replies):
                future.set_result(reply)
        del self._waiting[key], self._serving[key]
