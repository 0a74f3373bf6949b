"""Answers that reach a busy server in time are kept."""

import asyncio
import resource
import socket
import sqlite3
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode, urlsplit

import pytest

from assessments.flows.exam.clock import GRACE
from tests.support.exams import EXAM
from tests.support.installation import Site
from tests.support.visitor import Visitor

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as installation:
        yield installation.open()


def sitting(site, pupils, seconds):
    """Papers that all end in so many seconds. Returns the plan, their addresses and a save."""
    plan = site.author.start_plan(EXAM, "exam: {minutes: 20}")
    link, first = site.author.publish(plan), Visitor()
    page = first.open(link, first.open(link).filled())
    token = urlsplit(page.url).path.split("/")[2]
    tokens = [uuid.uuid4().hex for _ in range(pupils - 1)]
    with site.write_lock() as database, closing(sqlite3.connect(database)) as rows, rows:
        names = [row[1] for row in rows.execute("PRAGMA table_info(assessments_response)")]
        same = ", ".join(name for name in names if name not in ("id", "token", "public_id"))
        rows.executemany(
            f"INSERT INTO assessments_response (token, public_id, {same})"
            f" SELECT ?1, ?1, {same} FROM assessments_response WHERE token = ?2",
            [(other, token) for other in tokens],
        )
        end = datetime.now(UTC).replace(tzinfo=None) + timedelta(seconds=seconds)
        rows.execute(
            "UPDATE assessments_response SET deadline = ? WHERE submitted_at IS NULL", [f"{end}"]
        )
    paths = [f"/r/{each}/1/" for each in (token, *tokens)]
    return plan, paths, {"go": "save", "a.q1": "a"}


def post_all(site, paths, form):
    """Each on a connection of its own, all at once. Returns their statuses."""
    body = urlencode(form)
    head = f"Host: 127.0.0.1\r\nContent-Length: {len(body)}\r\nConnection: close\r\n"
    head += "Content-Type: application/x-www-form-urlencoded\r\n"

    async def post(path):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(f"POST {path} HTTP/1.1\r\n{head}\r\n{body}".encode())
        reply = await reader.read()
        writer.close()
        return int(reply[9:12])

    async def together():
        return await asyncio.wait_for(asyncio.gather(*map(post, paths)), 240)

    return asyncio.run(together())


def test_saves_that_wait_for_the_write_lock_are_kept(site):
    """They wait past the end, past the grace, and past one thread's patience for the lock."""
    plan, paths, save = sitting(site, 30, seconds=2)
    with ThreadPoolExecutor() as pool:
        with site.write_lock():
            in_time = pool.submit(post_all, site, paths[1:], save)
            time.sleep(GRACE.seconds + 4)
            late = pool.submit(post_all, site, paths[:1], save)
            looking = pool.submit(site.author.results, plan)
            time.sleep(8)
        assert (in_time.result(), late.result()) == ([200] * 29, [409])
        looking.result()
    assert sorted(row["points"] for row in site.author.results(plan)) == ["0"] + ["1"] * 29


def test_a_crowd_that_ends_together_keeps_every_last_change(site):
    """The author looks as the grace runs out, which hands papers in while saves are queued."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    plan, paths, save = sitting(site, 3000, seconds=0)
    with ThreadPoolExecutor() as pool:
        with site.write_lock():
            saves = pool.submit(post_all, site, paths[::3], save)
            time.sleep(GRACE.seconds + 1)
            looking = pool.submit(site.author.results, plan)
        assert saves.result() == [200] * 1000
        looking.result()
    marks = [row["points"] for row in site.author.results(plan)]
    assert (len(marks), marks.count("1")) == (3000, 1000)


def test_a_post_arrives_when_its_end_does(site):
    plan, [path], save = sitting(site, 1, seconds=1 - GRACE.seconds)
    body = urlencode(save)
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n"
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as line:
        line.sendall(f"{head}Content-Type: application/x-www-form-urlencoded\r\n\r\n".encode())
        time.sleep(2)
        line.sendall(body.encode())
        assert line.recv(12) == b"HTTP/1.1 409"
    assert [row["points"] for row in site.author.results(plan)] == ["0"]


@pytest.mark.parametrize("length", [1000, 400_000])
def test_a_post_that_is_cut_off_stores_nothing_and_stops_no_process(site, length):
    plan, [path], save = sitting(site, 1, seconds=600)
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {length}\r\n"
    head += "Content-Type: application/x-www-form-urlencoded\r\n"
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as line:
        line.sendall(f"{head}\r\n{urlencode(save)}&more=".encode())
        time.sleep(0.5)
    time.sleep(1)
    site.author.edit(plan, "sharing", set={"closes": "2020-01-01T00:00"})
    assert [row["points"] for row in site.author.results(plan)] == ["0"]
    assert "Unexpected exit" not in site.log
