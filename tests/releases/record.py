"""Uses a release as people would, and keeps what it stored for later releases to open.

python -m tests.releases NAME [CHECKOUT]
"""

import argparse
import ast
import io
import json
import re
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from PIL import Image

from assessments.pictures import data_uri
from tests.assessments.responding.test_answering import EVERY_ANSWER, EVERY_TYPE
from tests.support import exams, programs
from tests.support.installation import Site
from tests.support.model import ScriptedModel
from tests.support.plans import SLEEP
from tests.support.respondent import filled_in, text_of
from tests.support.visitor import Visitor

RELEASES = Path(__file__).parent.parent / "fixtures/releases"
PACKAGES = ("assessments", "config", "planner")
SECRET_KEY = "for the kept releases only"
VIEWER = "viewer@example.org"
CONSULTATION = """
planType: consultation
description: Shift check
dimensions: [{name: Fatigue, measures: How drained people are, questions: 2, direction: negative}]
share: {access: password, password: orchard}
"""
RATING = """
planType: report
description: Team feedback
answerScale: [Never, Sometimes, Often]
questions: [{text: "{subject} explains.", dimension: Clarity}]
"""
DECK = """
planType: learn
description: Números
language: es
questions: [{text: uno, back: one}, {text: dos, back: two}]
"""
PULSE = """
planType: assessment
description: Shift pulse
answerScale: [Never, Often]
questions: [{text: I rest., dimension: Rest}]
groups: [Sales, Warehouse, {name: Night shift, parent: Warehouse}]
report: [{block: cover}, {block: text, text: "You scored {score:Rest} in all."}, {block: areas}]
translations: {de: {Shift pulse: Schichtpuls, I rest.: Ich ruhe mich aus., Rest: Erholung}}
"""


class Recording:
    """`seen` holds each plan's link and results, and words from pages that people may keep."""

    def __init__(self, site):
        self.author, self.plans, self.pages = site.author, {}, {}
        self.seen = {"plans": self.plans, "pages": self.pages}

    def publish(self, kind, *parts):
        plan = self.author.start_plan(*parts)
        self.author.build(plan)
        self.author.wait_until_built(plan)
        self.edit(plan, "passage", id="intro", text="An earlier introduction.")
        self.edit(plan, "passage", id="intro", text="Welcome, all.")
        link = self.author.publish(plan)
        self.plans[kind] = {"plan": plan, "link": urlsplit(link).path}
        return plan, link

    def edit(self, plan, do, **arguments):
        reply = self.author.edit(plan, do, **arguments)
        assert reply.status == 200, reply.text

    def keep(self, url, *words):
        text = text_of(Visitor().open(url))
        assert [word for word in words if word not in text] == [], text
        self.pages[urlsplit(url)._replace(scheme="", netloc="").geturl()] = words

    def send(self, page, go="next", **answers):
        return Visitor().open(page.url, filled_in(page.text, **answers) | {"go": go})

    def assessment(self):
        plan, link = self.publish("assessment", SLEEP, "contact: {name: optional}")
        self.keep(Visitor().answer(link, name="Zoë").url, "Zoë", "Irregular · 4 of 6", "5 of 9")
        halfway = self.send(Visitor().open(link), q1="Sometimes")
        self.seen["halfway"] = urlsplit(halfway.url).path
        wall = io.BytesIO()
        Image.new("RGB", (24, 8), "teal").save(wall, "PNG")
        picture = {"src": data_uri(wall.getvalue()), "alt": "A teal wall"}
        self.edit(plan, "question", id="q1", set={"text": "I wake on time.", "image": picture})
        self.edit(plan, "look", set={"logo": picture, "theme": "Warm"})
        self.author.publish(plan)
        self.keep(Visitor().answer(link, pick=0).url, "Irregular · 4 of 6", "7 of 9")

    def consultation(self):
        _, link = self.publish("consultation", CONSULTATION)
        cover = Visitor().open(link, {"password": "orchard"})
        chat = urljoin(Visitor().open(link, cover.filled()).url, "../chat/")
        Visitor().open(chat, {"message": "Where do I begin?"})
        programs.wait_for(lambda: "how it goes" in Visitor().open(chat).text, "the reply")
        self.keep(chat, "Where do I begin?", "Start with one small change")
        self.keep(urljoin(chat, "../result/"), "Fatigue", "6 of 10")

    def exam(self):
        rules = "exam: {passMark: 50, certificate: true, shuffleOptions: true}"
        plan, _ = self.publish("exam", exams.EXAM, rules, exams.NAMED)
        paper = self.send(Visitor().open(self.author.invite(plan, "Candidate One")))
        self.keep(self.send(paper, "finish", **exams.RIGHT | {"q5": "1"}).url, "7 of 8")
        self.keep(self.author.invite(plan, "Candidate Two"), "Plants", "Welcome, all.")

    def survey(self):
        _, link = self.publish("survey", EVERY_TYPE)
        self.keep(self.send(Visitor().open(link), **EVERY_ANSWER).url, "Thank you")

    def anonymous(self):
        plan, link = self.publish("anonymous", SLEEP, "anonymous: true")
        for number in range(6):
            Visitor().answer(link, pick=number % 3)
        self.author.open(f"{plan}link/closed/", {"closed": "yes"})

    def report(self):
        plan, _ = self.publish("report", RATING)
        listed = "".join(f"Person One, Rater {number}, peer\n" for number in range(3))
        page = self.author.open(f"{plan}raters/", {"text": listed})
        for link in dict.fromkeys(re.findall(r"http://[\w.:]+/i/\w+/rate/", page.text)):
            form = re.search(r"/i/\w+/rate/\d+/", Visitor().open(link).text)[0]
            Visitor().answer(urljoin(link, form))
            self.keep(link, "Person One")
        self.author.open(f"{plan}subjects/1/close/", {})
        page = self.author.open(f"{plan}subjects/1/release/", {})
        self.keep(re.search(r"http://[\w.:]+/shared/\w+/feedback/", page.text)[0], "Clarity")

    def learn(self):
        _, link = self.publish("learn", DECK)
        card = Visitor().answer(link)
        self.keep(Visitor().open(card.url, card.filled(rating=4)).url, "dos")

    def pulse(self, token):
        """Groups, rounds, blocks, a language, a colleague and the API."""
        plan, link = self.publish("pulse", PULSE)
        self.keep(f"{link}?lang=de", "Schichtpuls")
        self.keep(Visitor().answer(link).url, "You scored 2 of 2 in all.")
        self.author.open(f"{plan}colleagues/invite/", {"new-email": VIEWER, "new-role": "viewer"})
        api = partial(call_api, self.author, token)
        for answer, following in (("Never", "Autumn"), ("Often", "")):
            for _ in range(5):
                api(f"{plan}responses", {"answers": {"q1": answer}, "group": "Night shift"})
            if following:
                api(f"{plan}rounds", {"name": following})
        night = re.findall(r'id="group-(\d+)"', self.author.open(f"{plan}groups/").text)[-1]
        page = self.author.open(f"{plan}results/links/{night}/", {})
        self.keep(re.search(r"http://[\w.:]+/shared/[\w-]+/results/", page.text)[0], "Night shift")
        summaries = [f"{plan}summary?round={name}&group=Warehouse" for name in ("1", "Autumn")]
        self.seen |= {"token": token, "api": {path: api(path) for path in summaries}}


def call_api(visitor, token, path, body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    reply = visitor.open(f"/api/v1{path}", body and json.dumps(body).encode(), headers)
    assert reply.status < 300, reply.text
    return json.loads(reply.text)


def record(site, model, folder):
    connection = {"provider": "compatible", "model": model.name, "base_url": model.url}
    site.author.open("/settings/models/new/", connection | {"api_key": model.key})
    recording = Recording(site)
    for kind in ("assessment", "consultation", "exam", "survey", "report", "learn", "anonymous"):
        getattr(recording, kind)()
    recording.pulse(site.run("token").stdout.strip())
    folder.mkdir(parents=True)
    for kind, seen in recording.plans.items():
        seen["results"] = site.author.results(seen["plan"])
        download = site.author.open(f"{seen['plan']}yaml/?download")
        (folder / f"{kind}.yaml").write_bytes(download.content)
    site.stop()
    seen = json.dumps(recording.seen, ensure_ascii=False, indent=1)
    (folder / "seen.json").write_text(f"{seen}\n", encoding="utf-8")
    with closing(sqlite3.connect(site.folder / "data/formwright.sqlite3")) as database:
        dump = "".join(f"{line}\n" for line in database.iterdump())
    (folder / "database.sql").write_text(dump, encoding="utf-8")


def names_in(checkout):
    """Each module, with the public names that it defines."""
    for path in sorted(p for package in PACKAGES for p in (checkout / package).rglob("*.py")):
        parts = path.relative_to(checkout).with_suffix("").parts
        if "migrations" in parts or parts[-1] == "__main__":
            continue
        names = set()
        for node in ast.parse(path.read_bytes()).body:
            targets = getattr(node, "targets", [getattr(node, "target", node)])
            names |= {getattr(one, "id", getattr(one, "name", "_")) for one in targets}
        module = ".".join(parts).removesuffix(".__init__")
        yield " ".join([module, *sorted(name for name in names if not name.startswith("_"))])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="the release's version")
    parser.add_argument("checkout", nargs="?", default=".", type=Path, help="(default: this one)")
    given = parser.parse_args()
    if (RELEASES / given.name).exists():
        parser.error(f"{given.name} is kept already, and a kept release never changes.")
    with programs.scratch_folder() as scratch, ScriptedModel() as model, Site(scratch) as site:
        site.environment["PYTHONPATH"] = str(given.checkout.resolve())
        site.environment["FORMWRIGHT_SECRET_KEY"] = SECRET_KEY
        site.migrates = True
        record(site.open(), model, RELEASES / given.name)
    listing = RELEASES.with_name("names") / f"{given.name}.txt"
    listing.write_text("".join(f"{line}\n" for line in names_in(given.checkout)))
