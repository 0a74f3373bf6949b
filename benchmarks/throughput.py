"""Opening and submitting a form of 20 questions, beside django-survey-and-report and bare Django.

The peer is installed in an environment of its own, in the folder given or in a temporary one. The
sites take turns, in short rounds, so that a machine whose speed drifts favours none of them.
"""

import os
import random
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass
from importlib.metadata import version
from itertools import islice, repeat
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.load import Figures, Reply, drive, found, request
from config.server.processes import web_server
from tests.support import programs
from tests.support.installation import Installation

ROUNDS, SECONDS, WARM_UP, TICKETS = 6, 3, 1, 40_000
PEERS = Path(__file__).with_name("peers")
PLAN = "planType: assessment\ndescription: Week\ntotal: {}\nquestions:\n" + "".join(
    f"  - {{text: I notice thing {n} often., dimension: Area {n // 5}, reverse: {n % 4 == 0}}}\n"
    for n in range(20)
)
TICKET = r'name="ticket" value="([^"]+)'


def page_at(port: int, path: str) -> Reply:
    replies: list[Reply] = []
    drive(port, iter([request(path)]), 200, 0, replies.append)
    return replies[0]


def answers_on(page: Reply, dice: random.Random | None = None) -> dict[str, str]:
    """The last choice of each question, or any."""
    radios = re.findall(r'<input[^>]*type="radio"[^>]*>', page.body.decode())
    if dice:
        dice.shuffle(radios)
    answers = {
        found('name="([^"]+)', tag.encode()): found('value="([^"]+)', tag.encode())
        for tag in radios
    }
    assert len(answers) == 20, answers
    return answers


@dataclass
class Contender:
    port: int
    path: str
    posts: Iterator[bytes]
    database: Path | str  # a file of SQLite's, or the URL of a PostgreSQL database
    rows: str  # where a stored submission is to be found
    acknowledged: int = 0

    def run(self, seconds: float) -> tuple[Figures, Figures]:
        """Opening, then submitting. Every submission that was acknowledged must be stored."""
        opening = drive(self.port, repeat(request(self.path)), 200, seconds)
        submitting = drive(self.port, self.posts, 302, seconds)
        self.acknowledged += len(submitting.waits)
        connect: Any = sqlite3.connect if isinstance(self.database, Path) else psycopg.connect
        with closing(connect(self.database)) as stored:
            (count,) = stored.execute(f"SELECT COUNT(*) FROM {self.rows}").fetchone()
        assert count == self.acknowledged, count
        return opening, submitting


def pooled(runs: Sequence[Figures]) -> Figures:
    return Figures(sum(run.seconds for run in runs), [wait for run in runs for wait in run.waits])


@contextmanager
def on_services(site: Installation) -> Iterator[None]:
    """Gives it a PostgreSQL that syncs every commit, and a Redis, which share the cores too."""
    with programs.postgres(fsync="on") as postgres, programs.redis() as redis:
        site.use_services(postgres, redis)
        yield


@contextmanager
def formwright(folder: Path, services: bool = False) -> Iterator[Contender]:
    folder.mkdir()
    site = Installation(folder)
    with on_services(site) if services else nullcontext(), site:
        path = site.serve().publish(PLAN).removeprefix(site.url)
        answers = answers_on(page_at(site.port, path)) | {"page": "1", "go": "next"}
        posts: list[bytes] = []

        def fill_in(page: Reply) -> None:
            posts.append(request(path, answers | {"ticket": found(TICKET, page.body)}))

        drive(site.port, islice(repeat(request(path)), TICKETS), 200, 120, fill_in)
        scored = "assessments_response WHERE submitted_at IS NOT NULL AND scores != '{}'"
        database = site.environment.get("DATABASE_URL") or folder / "data/formwright.sqlite3"
        yield Contender(site.port, path, iter(posts), database, scored)


@contextmanager
def serving(python: Path, module: str, database: Path) -> Iterator[int]:
    port, environment = programs.free_port(), os.environ | {"PEER_DATABASE": str(database)}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    subprocess.run([python, f"{module}.py"], cwd=PEERS, env=environment, check=True)
    command = [python, "-m", *web_server(f"{module}:application", "127.0.0.1", port)]
    with subprocess.Popen(command, cwd=PEERS, env=environment) as server:
        try:
            programs.wait_for(lambda: _listens(port), module)
            yield port
        finally:
            server.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def peer(python: Path, database: Path) -> Iterator[Contender]:
    with serving(python, "survey_site", database) as port:
        page = page_at(port, "/1/")
        token = {"csrfmiddlewaretoken": found('csrfmiddlewaretoken" value="([^"]+)', page.body)}
        cookie = f"Cookie: {found('(csrftoken=[^;]+)', page.head)}\r\n"
        post = request("/1/", answers_on(page) | token, cookie)
        yield Contender(port, "/1/", repeat(post), database, "survey_response")


@contextmanager
def bare(python: Path, database: Path) -> Iterator[Contender]:
    with serving(python, "bare_site", database) as port:
        post = request("/", {f"q{number}": "agree" for number in range(20)})
        yield Contender(port, "/", repeat(post), database, "response")


def peers_python(folder: Path) -> Path:
    if not folder.exists():
        same = [f"{name}=={version(name)}" for name in ("django", "granian")]
        wanted = ["django-survey-and-report", "django-bootstrap-form", *same]
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", *wanted], check=True)
    return folder / "bin/python"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        folder = Path(scratch)
        python = peers_python(Path(sys.argv[1]).resolve() if sys.argv[1:] else folder / "peer")
        contenders = {
            "django-survey": running.enter_context(peer(python, folder / "peer.sqlite3")),
            "Bare Django": running.enter_context(bare(python, folder / "bare.sqlite3")),
            "Formwright": running.enter_context(formwright(folder / "alone")),
            "Formwright on PostgreSQL": running.enter_context(formwright(folder / "with", True)),
        }
        for contender in contenders.values():
            contender.run(WARM_UP)
        rounds = [{name: c.run(SECONDS) for name, c in contenders.items()} for _ in range(ROUNDS)]
    runs = {
        name: [pooled(part) for part in zip(*(one[name] for one in rounds), strict=True)]
        for name in contenders
    }
    for name, figures in runs.items():
        cells = [
            f"{ours.rate:,.0f}/s, {ours.rate / theirs.rate:.0f}×, 99% in {ours.p99:,.0f} ms"
            for ours, theirs in zip(figures, runs["django-survey"], strict=True)
        ]
        print(f"{name} | open: {cells[0]} | submit: {cells[1]}")


if __name__ == "__main__":
    main()
