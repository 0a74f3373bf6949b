"""A small HTTP client for crowds. It shares the cores with the server, so it does very little."""

import asyncio
import gzip
import re
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

CONNECTIONS = 32
LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Reply:
    head: bytes
    sent: bytes

    @cached_property
    def body(self) -> bytes:
        is_compressed = b"content-encoding: gzip" in self.head.lower()
        return gzip.decompress(self.sent) if is_compressed else self.sent

    @property
    def status(self) -> int:
        return int(self.head[9:12])

    @property
    def location(self) -> str:
        return found(r"(?i)location: (\S+)", self.head)


@dataclass(frozen=True)
class Figures:
    seconds: float
    waits: list[float]

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    @property
    def p99(self) -> float:
        """In milliseconds."""
        return 1000 * sorted(self.waits)[int(0.99 * len(self.waits))]


def found(pattern: str, text: bytes) -> str:
    match = re.search(pattern.encode(), text)
    if match is None:
        raise LookupError(f"No {pattern} in {text[:300]!r}")
    return match[1].decode()


def request(path: str, form: Mapping[str, str] | None = None, headers: str = "") -> bytes:
    start = f"{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n{headers}"
    if form is None:
        return f"GET {start}\r\n".encode()
    body = urlencode(form)
    kind = "Content-Type: application/x-www-form-urlencoded"
    return f"POST {start}{kind}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


class Line:
    """One kept-alive connection to a server on this machine."""

    def __init__(self, port: int) -> None:
        self._port = port

    async def __aenter__(self) -> "Line":
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.close()

    async def send(self, message: bytes, status: int) -> Reply:
        self._writer.write(message)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = LENGTH.search(head)
        if length is None:
            raise RuntimeError(f"A reply had no length: {head!r}")
        reply = Reply(head, await self._reader.readexactly(int(length[1])))
        if reply.status != status:
            raise RuntimeError(f"Expected {status}, got {reply.head!r}")
        return reply


def drive(
    port: int,
    messages: Iterator[bytes],
    status: int,
    seconds: float,
    each: Callable[[Reply], object] = bool,
) -> Figures:
    """Sends as fast as the server answers, until the time or the messages run out."""
    waits: list[float] = []

    async def one_line() -> None:
        async with Line(port) as line:
            for message in messages:
                sent = time.perf_counter()
                each(await line.send(message, status))
                waits.append(time.perf_counter() - sent)
                if sent > start + seconds:
                    return

    async def all_lines() -> None:
        await asyncio.gather(*(one_line() for _ in range(CONNECTIONS)))

    start = time.perf_counter()
    asyncio.run(all_lines())
    return Figures(time.perf_counter() - start, waits)
