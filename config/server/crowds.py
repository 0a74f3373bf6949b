"""Answering everyone who is waiting for one share link by a single pass through Django.

That pass begins after the last of them arrived, so nobody gets a page that is out of date.
"""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import zip_longest

from config.server.copies import Reply
from config.server.environ import Environ

ASKED_BY = (
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HOST",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_COOKIE",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_HX_REQUEST",
)

Answer = Callable[[int], Awaitable[list[Reply]]]  # its reply, and perhaps so many copies of it
Key = tuple[str | None, ...]


class Crowds:
    def __init__(self) -> None:
        self._waiting: dict[Key, list[tuple[Answer, asyncio.Future[Reply | None]]]] = {}
        self._serving: dict[Key, asyncio.Task[None]] = {}

    async def reply_to(self, environ: Environ, answer: Answer) -> Reply | None:
        """None if the page could not be copied, so that this request needs a pass of its own."""
        key = tuple(map(environ.get, ASKED_BY))
        reply: asyncio.Future[Reply | None] = asyncio.Future()
        self._waiting.setdefault(key, []).append((answer, reply))
        if key not in self._serving:
            self._serving[key] = asyncio.create_task(self._serve(key))
        return await asyncio.shield(reply)

    async def _serve(self, key: Key) -> None:
        while crowd := self._waiting.pop(key, None):
            answers, waiting = zip(*crowd, strict=True)
            try:
                replies = await answers[0](len(crowd) - 1)
            except Exception:  # each then meets it again, and granian logs it
                replies = []
            for future, reply in zip_longest(waiting, replies):
                future.set_result(reply)
        del self._serving[key]
