"""Reading a request's body on the event loop, with a deadline, so that no thread waits for it."""

import asyncio
from contextlib import suppress
from typing import NoReturn

from granian.rsgi import HTTPProtocol, ProtocolClosed  # type: ignore[attr-defined]

BUFFERED = 256 * 1024  # a larger body is an upload, which Django may refuse unread
UPLOADS_AT_ONCE = 32  # each is held in memory
SECONDS = 60
SLOWEST = 20_000  # bytes a second, for which a body is given more time


class BodyWanted(BaseException):
    """Not an Exception, so that it passes through Django's handlers to the front."""


class Unread:
    """Stands in for an upload until Django has accepted the request and begins to read it."""

    def read(self, size: int = -1) -> NoReturn:
        raise BodyWanted

    readline = read


async def whole_body(protocol: HTTPProtocol, length: int) -> bytes | None:
    """None if it stalls or is cut off.

    It is read whole, since granian's process dies if a body that is read in chunks is cut off.
    """
    with suppress(TimeoutError, ProtocolClosed):
        async with asyncio.timeout(SECONDS + length / SLOWEST):
            body = await protocol()
        return body if len(body) == length else None
    return None
