"""Starting up, a thousand people beginning one exam, a warm PDF, and memory afterwards."""

import asyncio
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.load import Figures, Line, found, request
from benchmarks.throughput import PLAN, TICKET, answers_on
from tests.support.installation import Installation

CANDIDATES, WITHIN = 1000, 10
EXAM = """
planType: exam
description: Sums
paging: all
contact: {name: required}
exam: {minutes: 30, shuffleQuestions: true, shuffleOptions: true}
questions:
""" + "".join(
    f"  - {{text: Add {n} and 7., options: {list(range(n + 5, n + 9))}, answer: {n + 7}}}\n"
    for n in range(20)
)


def start_up(site: Installation) -> float:
    start = time.perf_counter()
    site.serve()
    return time.perf_counter() - start


async def rush(port: int, path: str) -> Figures:
    """Each opens the cover, gives a name and gets their paper. Any error stops the benchmark."""

    async def candidate(number: int) -> float:
        await asyncio.sleep(WITHIN * number / CANDIDATES)
        arrived = time.perf_counter()
        async with Line(port) as line:
            ticket = found(TICKET, (await line.send(request(path), 200)).body)
            form = {"ticket": ticket, "page": "1", "name": f"Candidate {number}"}
            begun = await line.send(request(path, form), 302)
            assert len(answers_on(await line.send(request(begun.location), 200))) == 20
        return time.perf_counter() - arrived

    start = time.perf_counter()
    waits = await asyncio.gather(*map(candidate, range(CANDIDATES)))
    return Figures(time.perf_counter() - start, waits)


async def pdf_times(port: int, path: str) -> tuple[float, float]:
    """The medians for a new person's PDF and for the same one again, in milliseconds."""
    dice, times = random.Random(1), []
    async with Line(port) as line:
        for _ in range(60):
            page = await line.send(request(path), 200)
            form = answers_on(page, dice) | {"page": "1", "ticket": found(TICKET, page.body)}
            result = (await line.send(request(path, form), 302)).location
            await line.send(request(result), 200)
            for _ in range(2):
                start = time.perf_counter()
                reply = await line.send(request(result.replace("result/", "report.pdf")), 200)
                times.append(1000 * (time.perf_counter() - start))
                assert reply.body.startswith(b"%PDF")
    return statistics.median(times[40::2]), statistics.median(times[41::2])


def web_memory(site: Installation) -> str:
    """Of the larger process that answers requests. The rest is files that all processes share."""
    server = site.children()["granian"]
    workers = subprocess.check_output(["pgrep", "-P", str(server)], text=True).split()
    sizes = [Path(f"/proc/{pid}/status").read_bytes() for pid in workers]
    resident, own = (
        max(int(found(rf"{name}:\s+(\d+)", status)) for status in sizes) // 1024
        for name in ("VmRSS", "RssAnon")
    )
    return f"A web process is now {resident} MB resident, of which {own} MB are its own"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(folder) as site:
        first = start_up(site)
        site.stop()
        print(f"Ready in {start_up(site):.1f} s; the very first time, {first:.1f} s")

        exam, check = (site.publish(plan).removeprefix(site.url) for plan in (EXAM, PLAN))
        crowd = asyncio.run(rush(site.port, exam))
        print(f"{CANDIDATES} began in {crowd.seconds:.1f} s with no error; ", end="")
        print(f"99% had their paper within {crowd.p99:.0f} ms")
        print(web_memory(site))

        new, again = asyncio.run(pdf_times(site.port, check))
        print(f"A warm PDF: {new:.0f} ms for a new person, and {again:.0f} ms asked for again")
        print(web_memory(site))


if __name__ == "__main__":
    main()
