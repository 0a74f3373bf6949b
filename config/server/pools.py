"""Which threads answer a request. Each kind of work has its own, so none can hold up another."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

THREADS = {"opening": 2, "sending": 2, "answering": 4, "drawing": 1, "authors": 4}
SHARING_COMMITS = {"answering": 10}  # on SQLite, where most of these only wait
PATIENCE = 1.5  # seconds for which a page waits its turn behind posts
KINDS = {
    "drawing": re.compile(r"/[sir]/.*\.(?:pdf|png)$"),
    "answering": re.compile(r"/[ir]/"),
    "opening": re.compile(r"/(?:s/|static/|pictures/|embed\.js$|healthz$)"),
}

T = TypeVar("T")


def kind_of(method: str, path: str) -> str:
    kind = next((kind for kind, paths in KINDS.items() if paths.match(path)), "authors")
    return "answering" if (kind, method) == ("opening", "POST") else kind


class Pools:
    def __init__(self) -> None:
        threads = THREADS | SHARING_COMMITS if connection.vendor == "sqlite" else THREADS
        self._pools = {kind: ThreadPoolExecutor(count, kind) for kind, count in threads.items()}

    async def run(self, kind: str, method: str, work: Callable[[], T]) -> T:
        """People who are answering are served in turn, unless posts are stuck at the database."""
        queued = self._pools[kind].submit(work)
        outcome = asyncio.wrap_future(queued)
        if kind == "answering" and method != "POST":
            await asyncio.wait([outcome], timeout=PATIENCE)
            if queued.cancel():
                return await self.run("opening", method, work)
        # It is seen through even if the client gives up, since what it posted came in time.
        return await asyncio.shield(outcome)
