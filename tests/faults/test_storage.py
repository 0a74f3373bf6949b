"""What is acknowledged is stored, once, and what cannot be stored is never acknowledged."""

import contextlib
import http.client
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.core.files.base import ContentFile
from django.db import OperationalError
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support.installation import Site
from tests.support.plans import SLEEP, published
from tests.support.programs import wait_for
from tests.support.respondent import Respondent
from tests.support.visitor import Visitor

NAMED = "contact: {name: required}"
LARGE_UPLOAD = encode_multipart(BOUNDARY, {"file": ContentFile(b"word " * 10**6, "notes.txt")})
SPANISH_FULL = "El servidor se ha quedado sin espacio."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("server")) as site:
        yield site.open()


def test_a_server_killed_under_load_keeps_what_it_acknowledged(server):
    plan = server.author.start_plan(SLEEP, NAMED)
    link, posted, acknowledged = server.author.publish(plan), {}, []

    def answer_until_it_dies(crowd):
        with contextlib.suppress(OSError, http.client.HTTPException):
            for name in (f"Person {crowd}-{number}" for number in range(500)):
                posted[name] = Visitor().open(link).filled(name=name)
                assert Visitor().open(link, posted[name], follow=False).status == 302
                acknowledged.append(name)

    with ThreadPoolExecutor(12) as pool:
        crowds = pool.map(answer_until_it_dies, range(12))
        wait_for(lambda: len(acknowledged) >= 60, "a crowd")
        server.kill()
        list(crowds)
    server.serve()

    def stored():
        rows = server.author.results(plan)
        assert {(row["q3"], row["Routine"], row["Worry"]) for row in rows} == {("Often", "4", "3")}
        return sorted(row["name"] for row in rows)

    assert set(acknowledged) <= set(stored())
    # Those who heard nothing send again, and so do a few who did hear.
    for name in {*posted} - {*acknowledged[:-5]}:
        assert "Your result" in Visitor().open(link, posted[name]).text
    assert stored() == sorted(posted)


@pytest.mark.once
def test_a_full_disk_is_owned_up_to_and_loses_nothing(server):
    author, person = server.author, Visitor()
    plan = author.start_plan(SLEEP, NAMED, "language: es")
    link = author.publish(plan)
    earlier = Visitor().answer(link, name="Before")
    form = person.open(link).filled(name="During <i>")

    with server.disk_full():
        autosave, refused = person.open(link, form | {"go": "save"}), person.open(link, form)
        for page in (autosave, refused):
            assert (page.status, SPANISH_FULL in page.text) == (507, True)
        invitation = author.open(f"{plan}invitations/", {"text": "Person One"})
        edit = author.edit(plan, "plan", set={"title": "Lost"})
        upload = author.open(f"{plan}material/", LARGE_UPLOAD, {"Content-Type": MULTIPART_CONTENT})
        for page in (invitation, edit, upload):
            assert (page.status, "disk is full" in page.text) == (507, True)
        assert person.report(earlier).startswith(b"%PDF")
        assert [row["name"] for row in author.results(plan)] == ["Before"]

    assert "/result/" in person.open(link, refused.filled()).url
    assert [row["name"] for row in author.results(plan)] == ["Before", "During <i>"]
    assert "/i/" in author.open(invitation.url, invitation.filled()).text
    assert "description: Sleep check" in author.open(f"{plan}yaml/?download").text


def sqlite_full():
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError) as caught:
            database.execute("CREATE TABLE more (room)")
    return caught.value


@pytest.mark.once
@pytest.mark.parametrize(
    ("cause", "status", "words"),
    [
        (sqlite_full, 507, SPANISH_FULL),
        (psycopg.errors.DiskFull, 507, SPANISH_FULL),
        (psycopg.errors.AdminShutdown, 503, "El servidor tiene problemas."),
    ],
)
def test_each_database_is_understood(author, monkeypatch, caplog, cause, status, words):
    def fail(*_, **__):
        raise OperationalError from cause()

    person = Respondent(published(author, SLEEP, "language: es").share_url)
    monkeypatch.setattr("config.database.lookups.Saver.__call__", fail)
    assert (person.send(q1="Often").status, words in person.text) == (status, True)
    assert ("The disk is full" in caplog.text) == (status == 507)
