"""What people really do, with 300 at once and none pausing to think.

Each opens an invitation, answers 20 questions on a page each with a background save, and reads the
result and the PDF. Another then takes their place.
"""

import asyncio
import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext, suppress

from benchmarks.load import Figures, Line, Reply, found, request
from benchmarks.serving import web_memory
from benchmarks.throughput import PLAN, TICKET, on_services
from tests.support.installation import Site

AT_ONCE, INVITED = 300, 2000
ARRIVING, SECONDS = 30, 40  # they arrive evenly, and the time after that is measured
RADIO = re.compile(rb'<input[^>]*type="radio"[^>]*>')


class Person:
    def __init__(self, line: Line, waits: dict[str, list[float]], measured_from: float) -> None:
        self._line, self._waits, self._from = line, waits, measured_from

    async def send(self, step: str, message: bytes, status: int) -> Reply:
        sent = time.perf_counter()
        if sent > self._from + SECONDS:
            raise TimeoutError
        reply = await self._line.send(message, status)
        if sent > self._from:
            self._waits[step].append(time.perf_counter() - sent)
        return reply

    async def answer(self, link: str, bent: int) -> None:
        cover = await self.send("Cover", request(link), 200)
        reply = await self.send("Start", request(link, {"ticket": found(TICKET, cover.body)}), 302)
        reply = await self.send("Start", request(reply.location), 302)
        while not (path := reply.location).endswith("result/"):
            radios = RADIO.findall((await self.send("Page", request(path), 200)).body)
            picked = radios[(bent := bent * 7 % 101) % len(radios)]
            form = {found('name="([^"]+)', picked): found('value="([^"]+)', picked)}
            await self.send("Save", request(path, form | {"go": "save"}), 200)
            reply = await self.send("Next", request(path, form | {"go": "next"}), 302)
        await self.send("Result", request(path), 200)
        pdf = await self.send("PDF", request(path.replace("result/", "report.pdf")), 200)
        assert pdf.body.startswith(b"%PDF")


async def crowd(port: int, links: Iterator[tuple[int, str]]) -> dict[str, list[float]]:
    waits: dict[str, list[float]] = defaultdict(list)
    measured_from = time.perf_counter() + ARRIVING

    async def place(number: int) -> None:
        await asyncio.sleep(ARRIVING * number / AT_ONCE)
        async with Line(port) as line:
            with suppress(TimeoutError):
                for bent, link in links:
                    await Person(line, waits, measured_from).answer(link, bent)
                raise RuntimeError("Too few were invited")

    await asyncio.gather(*map(place, range(AT_ONCE)))
    return waits


def measure(site: Site, services: bool) -> None:
    with on_services(site) if services else nullcontext(), site:
        author = site.open().author
        plan = author.start_plan(PLAN, "paging: question")
        author.build(plan)
        author.wait_until_built(plan)
        author.publish(plan)
        people = "\n".join(f"Person {n}, person{n}@example.org" for n in range(INVITED))
        author.open(f"{plan}invitations/", {"text": people})
        links = re.findall(r"/i/\w+", author.open(f"{plan}invitations.csv").text)
        waits = asyncio.run(crowd(site.port, enumerate(links, 1)))
        every = Figures(SECONDS, [wait for step in waits.values() for wait in step])
        print(f"{every.rate:,.0f} requests a second, 99% in {every.p99:,.0f} ms")
        for step, some in waits.items():
            print(f"  {step}: {len(some):,}, 99% in {Figures(SECONDS, some).p99:,.0f} ms")
        print(web_memory(site))


def main() -> None:
    for name, services in {"SQLite": False, "PostgreSQL and Redis": True}.items():
        print(name)
        with tempfile.TemporaryDirectory() as folder:
            measure(Site(folder), services)


if __name__ == "__main__":
    main()
