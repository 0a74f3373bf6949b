"""What granian serves. It takes in each request whole, notes the time, and queues it for a thread
that runs Django. Under plain WSGI a slow client would hold a thread."""

import asyncio
import io
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any

from granian.rsgi import HTTPProtocol, ProtocolClosed, Scope  # type: ignore[attr-defined]

from config.database import commits
from config.server import bodies, pools
from config.server.arrival import STAMP
from config.server.copies import Reply, copies_of
from config.server.crowds import Crowds
from config.server.environ import Environ, environ_of
from config.server.memory import Trimmer

SWITCH_SECONDS = 0.003  # how long a busy thread may keep the interpreter from the others
TIMED_OUT = Reply(408, [], b"")
BUSY = Reply(
    503,
    [("Content-Type", "text/plain"), ("Retry-After", "30")],
    b"Too many files are being sent just now. Go back, and try again in a minute.",
)


class Front:
    def __init__(self, django: Callable[..., Any]) -> None:
        self._django = django
        self._pools = pools.Pools()
        self._crowds = Crowds()
        self._uploads = asyncio.Semaphore(bodies.UPLOADS_AT_ONCE)

    def __rsgi_init__(self, loop: asyncio.AbstractEventLoop) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        commits.start_sharing()
        self._trimmer = Trimmer()

    async def __rsgi__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        environ = environ_of(scope)
        length = int(environ.get("CONTENT_LENGTH") or 0)  # granian has checked it
        take = self._upload if length > bodies.BUFFERED else self._whole
        for reply in await take(environ, protocol, length):
            protocol.response_bytes(*reply)

    async def _upload(self, environ: Environ, protocol: HTTPProtocol, length: int) -> list[Reply]:
        """Django sees it first without its body, and may refuse it."""
        with suppress(bodies.BodyWanted):
            return await self._answer(environ | {"wsgi.input": bodies.Unread()}, protocol)
        if self._uploads.locked():
            return [BUSY]
        async with self._uploads:
            return await self._whole(environ, protocol, length)

    async def _whole(self, environ: Environ, protocol: HTTPProtocol, length: int) -> list[Reply]:
        body = await bodies.whole_body(protocol, length) if length else b""
        if body is None:
            return [TIMED_OUT]
        environ |= {"wsgi.input": io.BytesIO(body), STAMP: datetime.now(UTC)}
        answer = partial(self._answer, environ, protocol)
        opens_link = environ["REQUEST_METHOD"] == "GET" and environ["PATH_INFO"].startswith("/s/")
        if opens_link and (reply := await self._crowds.reply_to(environ, answer)):
            return [reply]
        return await answer()

    async def _answer(
        self, environ: Environ, protocol: HTTPProtocol, copies: int = 0
    ) -> list[Reply]:
        method = environ["REQUEST_METHOD"]
        kind = pools.kind_of(method, environ["PATH_INFO"])
        respond = partial(self._respond, environ, protocol, asyncio.get_running_loop(), copies)
        if kind == "authors":
            respond = partial(self._trimmer.after, respond)
        return await self._pools.run(kind, method, respond)

    def _respond(
        self, environ: Environ, protocol: HTTPProtocol, loop: asyncio.AbstractEventLoop, copies: int
    ) -> list[Reply]:
        """The reply and any copies of it. A stream is sent from here, since it makes queries.

        granian buffers a stream, so a slow reader does not hold this thread.
        """
        headers: list[tuple[str, str]] = []
        response = self._django(environ, lambda _, given: headers.extend(given))
        with closing(response):
            headers = [(name, value.strip()) for name, value in headers]
            if not response.streaming:
                reply = Reply(response.status_code, headers, response.content)
                return [reply, *copies_of(response, reply, copies)]
            stream = protocol.response_stream(response.status_code, headers)
            with suppress(ProtocolClosed):
                for chunk in response:
                    asyncio.run_coroutine_threadsafe(_send(stream, chunk), loop).result()
        return []


async def _send(stream: Any, chunk: bytes) -> None:
    await stream.send_bytes(chunk)
