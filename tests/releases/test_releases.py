"""Whatever an earlier release stored or wrote still opens, and still means the same."""

import json
import re
import sqlite3
from contextlib import closing
from urllib.parse import urljoin

import pytest

from config.llm.sealing import unseal
from planner.draft.matrix import MATRIX
from planner.planfile.reader import read_plan
from tests.releases.record import RELEASES, SECRET_KEY, VIEWER, call_api
from tests.support.installation import Installation
from tests.support.model import ScriptedModel
from tests.support.respondent import filled_in, text_of
from tests.support.visitor import Author, Visitor

pytestmark = pytest.mark.once
each_type = pytest.mark.parametrize("kind", MATRIX)
WITH_A_PULSE = sorted(path.parent for path in RELEASES.glob("*/pulse.yaml"))
PAGES = ["", "questions/", "report/", "share/", "versions/", "history/", "build/log/", "preview/"]


class Upgraded(Installation):
    """It has no worker, since the stored model's address is long gone."""

    def open(self, kept):
        self.kept, self.seen = kept, json.loads((kept / "seen.json").read_bytes())
        self.database = self.folder / "data/formwright.sqlite3"
        self.database.parent.mkdir()
        with closing(sqlite3.connect(self.database)) as database:
            database.executescript((kept / "database.sql").read_text(encoding="utf-8"))
        self.environment.pop("DATABASE_URL", None)
        self.environment["FORMWRIGHT_SECRET_KEY"] = SECRET_KEY
        self.start("web", "--port", self.port)
        self.author = Author(self.wait_until_ready().url).sign_in()
        return self

    def column(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as database:
            return [value for (value,) in database.execute(sql, values)]

    def plan_now(self, kind):
        return draft_in(self.author.open(f"{self.seen['plans'][kind]['plan']}yaml/?download").text)


@pytest.fixture(scope="module", params=sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def upgraded(request, tmp_path_factory):
    with Upgraded(tmp_path_factory.mktemp("upgraded")) as installation:
        yield installation.open(request.param)
        assert "Traceback" not in installation.log, installation.log


def draft_in(text):
    reading = read_plan(text)
    assert reading.errors == []
    return reading.draft


@each_type
def test_the_plan_is_what_its_file_said_and_its_history_undoes(upgraded, kind):
    author, plan = upgraded.author, upgraded.seen["plans"][kind]["plan"]
    kept = draft_in((upgraded.kept / f"{kind}.yaml").read_text(encoding="utf-8"))
    assert (kept.plan_type, kept.text("intro")) == (kind, "Welcome, all.")
    assert upgraded.plan_now(kind) == kept
    for page in PAGES:
        assert kept.title in author.open(plan + page).text, page
    assert "Publish the changes" not in author.open(f"{plan}share/").text

    assert author.edit(plan, "undo").status == 200
    assert upgraded.plan_now(kind) != kept
    assert author.edit(plan, "redo").status == 200
    assert upgraded.plan_now(kind) == kept


@each_type
def test_the_results_are_the_same(upgraded, kind):
    """A later release may add columns, and other tests add rows."""
    seen = upgraded.seen["plans"][kind]
    then, now = seen["results"], upgraded.author.results(seen["plan"])
    assert then
    if (upgraded.kept.name, kind) == ("0.1.0", "survey"):  # anonymous, so no time is given now
        then = [row | {"submitted_at": ""} for row in then]
    assert [row for row in then if not any(row.items() <= r.items() for r in now)] == []
    page = upgraded.author.open(f"{seen['plan']}results/")
    assert page.status == 200
    for path in set(re.findall(r'href="(/plans/[^"]+/(?:results|subjects)/[^"]+)"', page.text)):
        assert upgraded.author.open(path).status == 200, path


@each_type
def test_the_share_link_works(upgraded, kind):
    person, link = Visitor(upgraded.url), upgraded.seen["plans"][kind]["link"]
    page = person.open(link)
    if kind == "report":
        assert "by invitation" in page.text
        return
    if kind == "consultation":
        page = person.open(link, {"password": "orchard"})
    assert "Welcome, all." in page.text
    assert "/r/" in person.open(link, page.filled(name="Newcomer")).url


def test_peoples_own_links_pictures_and_reports_open(upgraded):
    person, files = Visitor(upgraded.url), set()
    for path, words in upgraded.seen["pages"].items():
        page = person.open(path)
        assert [word for word in words if word not in text_of(page)] == [], path
        files |= {urljoin(path, x) for x in re.findall(r'"([^"]+\.pdf|/pictures/\w+)"', page.text)}
    assert {person.open(path).content[:4] for path in files} == {b"%PDF", b"\x89PNG"}


def test_someone_who_was_halfway_finishes_on_their_own_version(upgraded):
    person = Visitor(upgraded.url)
    page = person.open(upgraded.seen["halfway"])
    assert "I wake at the same time." in page.text
    result = person.open(page.url, filled_in(page.text, q2="Never", q3="Never"))
    assert "Steady · 5 of 6" in text_of(result)


@pytest.mark.parametrize("upgraded", WITH_A_PULSE, indirect=True, ids=lambda path: path.name)
def test_groups_rounds_languages_colleagues_and_tokens_are_kept(upgraded):
    seen, kept = upgraded.seen, (upgraded.kept / "pulse.yaml").read_text(encoding="utf-8")
    assert upgraded.plan_now("pulse") == draft_in(kept)
    summaries = [call_api(Visitor(upgraded.url), seen["token"], path) for path in seen["api"]]
    assert [(one["n"], one["dimensions"]["Rest"]["mean"]) for one in summaries] == [(5, 1), (5, 2)]
    anonymous = seen["plans"]["anonymous"]
    then, now = anonymous["results"], upgraded.author.results(anonymous["plan"])
    assert sum(any(row.items() <= r.items() for r in now) for row in then) == len(now) == 6
    assert VIEWER in upgraded.author.open(f"{seen['plans']['pulse']['plan']}colleagues/").text


def test_nothing_that_a_model_wrote_has_gone_stale(upgraded):
    upgraded.author.build(upgraded.seen["plans"]["consultation"]["plan"])
    assert set(upgraded.column("SELECT key FROM planner_step WHERE state != 'done'")) <= {"share"}


def test_the_stored_api_key_can_be_read(upgraded, settings):
    settings.SECRET_KEY = SECRET_KEY
    [sealed] = upgraded.column("SELECT sealed_key FROM llm_connection")
    assert unseal(sealed) == ScriptedModel.key
