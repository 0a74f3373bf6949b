"""No thread waits on a client, and no kind of work takes the threads of another."""

import gzip
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest

from config.server import bodies
from tests.support.installation import Site
from tests.support.visitor import Visitor

pytestmark = pytest.mark.once

PLAN = """
planType: survey
description: Lunch
questions:
  - {text: "Was it warm?", options: [Warm, Cold]}
  - {text: "Why?", type: long_text, required: false}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as installation:
        yield installation.open()


def send(lines, site, path, body, length):
    line = lines.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=30))
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {length}\r\n"
    line.sendall(f"{head}Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode())
    return line


@pytest.mark.parametrize("length", [1000, bodies.BUFFERED + 1])
def test_half_sent_posts_hold_nobody_up_and_can_still_be_finished(site, length):
    link = site.publish(PLAN)
    form = urlencode(Visitor().open(link).filled(), doseq=True) + "&more="
    with ExitStack() as lines:
        stalled = [send(lines, site, urlsplit(link).path, form, length) for _ in range(30)]
        assert Visitor().open(f"{site.url}/healthz").text == "ok"
        assert Visitor().answer(link).url.endswith("/result/")
        assert site.author.open("/").status == 200
        stalled[0].sendall(b"x" * (length - len(form)))
        assert stalled[0].recv(12) == b"HTTP/1.1 302"


def test_an_upload_that_is_too_large_is_refused_before_it_is_sent(site):
    with ExitStack() as lines:
        assert send(lines, site, "/s/any", "", 10**9).recv(12) == b"HTTP/1.1 413"


def test_pages_open_while_posts_wait_for_the_database(site):
    link = site.publish(PLAN)
    forms = [urlencode(Visitor().open(link).filled(), doseq=True) for _ in range(40)]
    result = Visitor().answer(link).url
    with ExitStack() as lines:
        with site.write_lock():
            posts = [send(lines, site, urlsplit(link).path, form, len(form)) for form in forms]
            assert Visitor().open(link).status == Visitor().open(result).status == 200
            assert Visitor().open(f"{site.url}/healthz").text == "ok"
        assert [post.recv(12) for post in posts] == [b"HTTP/1.1 302"] * 40


def test_everyone_in_a_crowd_gets_a_cover_of_their_own(site):
    link = site.publish(PLAN)

    def cover(encoding):
        line = HTTPConnection("127.0.0.1", site.port, timeout=30)
        line.request("GET", urlsplit(link).path, headers={"Accept-Encoding": encoding})
        reply = line.getresponse()
        body = gzip.decompress(reply.read()) if encoding == "gzip" else reply.read()
        line.close()
        nonce = re.search(r"'nonce-([^']+)'", reply.headers["Content-Security-Policy"])[1]
        assert f'nonce="{nonce}"' in body.decode()
        return nonce, re.search(r'name="ticket" value="([^"]+)', body.decode())[1]

    with ThreadPoolExecutor(40) as pool:
        nonces, tickets = zip(*pool.map(cover, ["gzip", "identity"] * 150), strict=True)
    assert len(set(nonces)) == len(set(tickets)) == 300
    form = Visitor().open(link).filled()
    assert len({Visitor().open(link, form | {"ticket": one}).url for one in tickets[::10]}) == 30


def test_a_crowd_that_posts_twice_is_stored_once_each(site):
    plan = site.author.start_plan(PLAN)
    site.author.build(plan)
    site.author.wait_until_built(plan)
    link = site.author.publish(plan)
    forms = [Visitor().open(link).filled(number % 2) for number in range(120)]

    def post(form):
        return Visitor().open(link, form, follow=False).location

    with ThreadPoolExecutor(40) as pool:
        results = list(pool.map(post, [*forms[:60], *(form for form in forms for _ in "ab")]))
    assert results[:60] == results[60:180:2]
    assert results[60::2] == results[61::2]
    assert len(set(results)) == 120
    rows = site.author.results(plan)
    assert (len(rows), sum("Warm" in row.values() for row in rows)) == (120, 60)
