"""What granian serves. It takes in each request whole, notes the time, and queues it for a thread
that runs Django. Under plain WSGI a slow client would hold a thread."""

import asyncio
import io
import sys
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from granian.rsgi import HTTPProtocol, ProtocolClosed, Scope  # type: ignore[attr-defined]

from config.database import commits
from config.server import bodies, pools
from config.server.arrival import STAMP
from config.server.batches import answer_together
from config.server.copies import ASKED_BY, Reply, copies_of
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


class Request(NamedTuple):
    environ: Environ
    protocol: HTTPProtocol
    body: bytes | None  # None for an upload that has not been read


class Front:
    def __init__(self, django: Callable[..., Any]) -> None:
        self._django = django
        self._pools = pools.Pools()
        self._opening = Crowds(self._answer_with_copies)
        self._sending = Crowds(self._answer_in_a_batch)
        self._uploads = asyncio.Semaphore(bodies.UPLOADS_AT_ONCE)

    def __rsgi_init__(self, loop: asyncio.AbstractEventLoop) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        commits.start_sharing()
        self._loop, self._trimmer = loop, Trimmer()

    async def __rsgi__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        environ = environ_of(scope)
        length = int(environ.get("CONTENT_LENGTH") or 0)  # granian has checked it
        take = self._upload if length > bodies.BUFFERED else self._whole
        for reply in await take(environ, protocol, length):
            protocol.response_bytes(*reply)

    async def _upload(self, environ: Environ, protocol: HTTPProtocol, length: int) -> list[Reply]:
        """Django sees it first without its body, and may refuse it."""
        with suppress(bodies.BodyWanted):
            return await self._answer(Request(environ, protocol, None))
        if self._uploads.locked():
            return [BUSY]
        async with self._uploads:
            return await self._whole(environ, protocol, length)

    async def _whole(self, environ: Environ, protocol: HTTPProtocol, length: int) -> list[Reply]:
        body = await bodies.whole_body(protocol, length) if length else b""
        if body is None:
            return [TIMED_OUT]
        environ[STAMP] = datetime.now(UTC)
        request = Request(environ, protocol, body)
        method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
        if path.startswith("/s/") and method == "GET":
            return await self._among(self._opening, tuple(map(environ.get, ASKED_BY)), request)
        if path.startswith("/s/") and method == "POST" and length <= bodies.BUFFERED:
            # It is seen through even if the client gives up, since what it posted came in time.
            return await asyncio.shield(self._among(self._sending, path, request))
        return await self._answer(request)

    async def _among(self, crowds: Crowds[Request], key: Hashable, request: Request) -> list[Reply]:
        reply = await crowds.reply_to(request, key)
        return [reply] if reply else await self._answer(request)

    async def _answer_with_copies(self, crowd: Sequence[Request]) -> list[Reply]:
        return await self._answer(crowd[0], copies=len(crowd) - 1)

    async def _answer_in_a_batch(self, crowd: Sequence[Request]) -> list[Reply | None]:
        posts = [partial(self._respond, request) for request in crowd]
        answered = await self._pools.run("sending", "POST", partial(answer_together, posts))
        return [replies[0] if replies else None for replies in answered]

    async def _answer(self, request: Request, copies: int = 0) -> list[Reply]:
        method = request.environ["REQUEST_METHOD"]
        kind = pools.kind_of(method, request.environ["PATH_INFO"])
        respond = partial(self._respond, request, copies)
        if kind == "authors":
            respond = partial(self._trimmer.after, respond)
        return await self._pools.run(kind, method, respond)

    def _respond(self, request: Request, copies: int = 0) -> list[Reply]:
        """The reply and any copies of it. A stream is sent from here, since it makes queries.

        granian buffers a stream, so a slow reader does not hold this thread.
        """
        body = bodies.Unread() if request.body is None else io.BytesIO(request.body)
        environ = request.environ | {"wsgi.input": body}
        headers: list[tuple[str, str]] = []
        response = self._django(environ, lambda _, given: headers.extend(given))
        with closing(response):
            headers = [(name, value.strip()) for name, value in headers]
            if not response.streaming:
                reply = Reply(response.status_code, headers, response.content)
                return [reply, *copies_of(response, reply, copies)]
            stream = request.protocol.response_stream(response.status_code, headers)
            with suppress(ProtocolClosed):
                for chunk in response:
                    asyncio.run_coroutine_threadsafe(_send(stream, chunk), self._loop).result()
        return []


async def _send(stream: Any, chunk: bytes) -> None:
    await stream.send_bytes(chunk)
