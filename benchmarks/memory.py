"""One real web process does every kind of thing, and its memory is printed after each."""

import html
import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import django
import psutil

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from assessments.document.languages import NAMES  # noqa: E402
from config.server.processes import LEAN, web_server  # noqa: E402
from tests.releases.record import Recording, call_api  # noqa: E402
from tests.support import imports, office_files, programs  # noqa: E402
from tests.support.installation import Site  # noqa: E402
from tests.support.model import ScriptedModel  # noqa: E402
from tests.support.visitor import Visitor  # noqa: E402

PEOPLE, STATEMENTS = 10_000, 20
MOST_PAGES = 150  # from one starting page
KINDS = ("assessment", "consultation", "exam", "survey", "report", "learn", "anonymous")
TYPED = "1. Which is a gas?\na) Iron\n*b) Neon\n\n2. Which is a metal?\n*a) Iron\nb) Neon\n"
ROWS = [["Question", "A", "B", "Answer"], ["Which is a gas?", "Iron", "Neon", "B"]]
UNITS = """
planType: exam
description: Bewegung
language: de
questions: [{type: number, text: 'Wie weit ist $\\frac{4}{2}$ km?', answer: 2, unit: km}]
"""
CROWD = "planType: assessment\ndescription: Staff\nanswerScale: [Never, Often]\nquestions:\n"
CROWD += "".join(
    f"  - {{text: I do task {n}., dimension: Area {n % 4}}}\n" for n in range(STATEMENTS)
)


class Tour:
    def __init__(self, site: Site, model: ScriptedModel, token: str) -> None:
        self.author, self.model, self.token = site.author, model, token
        self.recording = Recording(site)

    def settings(self) -> None:
        model = self.model
        connection = {"provider": "compatible", "base_url": model.url, "api_key": model.key}
        self.open("/settings/models/new/", connection)  # it lists the service's models
        self.open("/settings/models/new/", connection | {"model": model.name})
        self.walk("/settings/")

    def every_plan_type(self) -> None:
        for kind in KINDS:
            getattr(self.recording, kind)()
        self.recording.pulse(self.token)

    def every_page_and_export(self) -> None:
        self.walk("/", within="/starters/")
        for seen in self.recording.plans.values():
            self.walk(seen["plan"])
        for link in (seen["link"] for seen in self.recording.plans.values() if seen["link"]):
            self.author.open(f"{link}/card.png")

    def the_api(self) -> None:
        plan = self.recording.plans["assessment"]["plan"]
        self.open("/api/v1/docs")
        for path in ("/openapi.json", "/schemas/plan-file", "/schemas/edits", "/skills", "/plans"):
            call_api(self.author, self.token, path)
        for part in ("file", "responses", "summary", "groups", "invitations", "rounds"):
            call_api(self.author, self.token, plan + part)

    def units_and_languages(self) -> None:
        plan, link = self.recording.publish("units", UNITS)
        paper = self.recording.send(Visitor().open(link))
        self.recording.send(paper, "finish", q1="2000 Meter")
        assert [row["points"] for row in self.author.results(plan)] == ["1"]
        for language in NAMES.keys() - {"de"}:
            self.open(f"{plan}languages/add/", {"language": language})

    def every_import_format(self) -> None:
        plan = self.recording.plans["exam"]["plan"]
        lines = (office_files.paragraph(office_files.run(line)) for line in TYPED.splitlines())
        drawn = b"".join(
            b"(%s) Tj 0 -20 Td " % line.replace(")", ".").encode() for line in TYPED.splitlines()
        )
        files = [
            TYPED.encode(),
            TYPED.replace("gas", "gas très léger").encode("cp1252"),
            "\n".join(map(",".join, ROWS)).encode(),
            b"#separator:tab\nuno\tone\ndos\ttwo\n",
            b"::Gas:: Which is a gas? {=Neon ~Iron}\n",
            b"Which is a gas?\nA. Iron\nB. Neon\nANSWER: B\n",
            self.open(f"{plan}exam/moodle.xml").content,
            office_files.word_file("".join(lines)),
            imports.saved(imports.workbook(Questions=ROWS)),
            office_files.pdf_file(b"BT /F 12 Tf 50 700 Td %s ET" % drawn),
        ]
        for data in files:
            assert re.search(r"/import/\d+/", self.upload(f"{plan}import/", data).url), data[:40]

    def many_results(self) -> None:
        plan, _ = self.recording.publish("crowd", CROWD)
        dice = random.Random(1)
        rows = [[f"I do task {n}." for n in range(STATEMENTS)]]
        rows += [dice.choices(["Never", "Often"], k=STATEMENTS) for _ in range(PEOPLE)]
        review = self.upload(f"{plan}results/import/", imports.saved(imports.workbook(All=rows)))
        added = self.open(review.url, review.filled(add="yes", column=[]))
        assert f"Added {PEOPLE:,} responses" in added.text
        self.walk(f"{plan}results/", within=f"{plan}results")

    def open(self, *request: Any) -> Any:
        page = self.author.open(*request)
        assert page.status == 200, (page.status, page.url)
        return page

    def upload(self, address: str, data: bytes) -> Any:
        head = b'--part\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
        media_type = {"Content-Type": "multipart/form-data; boundary=part"}
        return self.open(address, head + data + b"\r\n--part--\r\n", media_type)

    def walk(self, start: str, within: str = "") -> None:
        """Follows links, but only one of those that differ in an id or in a query's values."""
        waiting, seen = [start], set()
        while waiting and len(seen) < MOST_PAGES:
            address = waiting.pop(0)
            shape = re.sub(r"=[^&]*|[\w-]{36}|\d+|(?<=starters/)[\w-]+", "", address)
            if shape not in seen:
                seen.add(shape)
                page = self.author.open(address)
                assert page.status < 500, address
                links = re.findall(rb'(?:href|src|action)="(/[^"#]*)', page.content)
                found = (html.unescape(link.decode()) for link in links)
                waiting += [link for link in found if link.startswith(within or start)]


@contextmanager
def one_web_process(site: Site) -> Iterator[psutil.Process]:
    """In place of the site's own, which share the requests between them."""
    site.stop()
    site.environment["FORMWRIGHT_BASE_URL"] = site.url
    site.start("worker")
    arguments = web_server("config.wsgi:front", "127.0.0.1", site.port, "rsgi")
    command = [sys.executable, "-P", "-m", *arguments, "--workers=1"]
    with subprocess.Popen(command, env=site.environment | LEAN, cwd=site.folder) as server:
        try:
            programs.wait_for(lambda: _answers(site), "the server")
            yield max(psutil.Process(server.pid).children(), key=lambda p: p.memory_info().rss)
        finally:
            server.terminate()


def _answers(site: Site) -> bool:
    try:
        return bool(site.author.open("/healthz").status == 200)
    except OSError:
        return False


def main() -> None:
    with programs.scratch_folder() as folder, ScriptedModel() as model, Site(folder) as site:
        tour = Tour(site.open(), model, site.run("token").stdout.strip())
        with one_web_process(site) as web:
            print(f"{web.memory_info().rss / 2**20:4.0f} MB at the start")
            for step in (
                tour.settings,
                tour.every_plan_type,
                tour.every_page_and_export,
                tour.the_api,
                tour.units_and_languages,
                tour.every_import_format,
                tour.many_results,
            ):
                step()
                name = step.__name__.replace("_", " ")
                print(f"{web.memory_info().rss / 2**20:4.0f} MB after {name}", flush=True)


if __name__ == "__main__":
    main()
