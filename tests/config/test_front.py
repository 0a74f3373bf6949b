import asyncio
import gc
import gzip
import re
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from config.server import bodies, memory
from config.server.copies import ASKED_BY, Reply, copies_of
from config.server.crowds import MOST, Crowds
from config.server.pools import kind_of
from config.server.splicing import gzip_between
from tests.support.plans import published

PLAN = """
planType: survey
description: Lunch
questions: [{text: "Was it warm?", options: [Warm, Cold]}]
translations: {de: {Lunch: Mittagessen, "Was it warm?": "War es warm?", Warm: Warm, Cold: Kalt}}
"""


def run(coroutine):
    """On a thread of its own, since a browser test may have left a loop running on this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


@pytest.mark.parametrize(
    ("method", "route", "arguments", "kind"),
    [
        ("GET", "healthz", [], "opening"),
        ("GET", "share-link", ["abc"], "opening"),
        ("POST", "invitation-link", ["abc"], "answering"),
        ("POST", "page", ["abc", 1], "answering"),
        ("POST", "share-link", ["abc"], "answering"),
        ("GET", "page", ["abc", 1], "answering"),
        ("GET", "picture", ["abc"], "opening"),
        ("GET", "report", ["abc"], "drawing"),
        ("GET", "link-card", ["abc"], "drawing"),
        ("GET", "group-results", ["abc"], "authors"),
        ("POST", "sign-in", [], "authors"),
    ],
)
def test_each_kind_of_work_has_its_threads(method, route, arguments, kind):
    assert kind_of(method, reverse(route, args=arguments)) == kind


def test_a_body_that_stalls_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "SECONDS", 0)
    assert run(bodies.whole_body(asyncio.Event().wait, 10)) is None


def test_a_crowd_shares_only_a_pass_that_began_after_it_came():
    async def scene():
        passes, begun, go = [], asyncio.Event(), asyncio.Event()

        async def answer(crowd):
            passes.append(crowd)
            begun.set()
            await go.wait()
            return [len(passes)] * len(crowd)

        crowds = Crowds(answer)
        first = asyncio.create_task(crowds.reply_to("a", "link"))
        await begun.wait()
        later = asyncio.gather(*(crowds.reply_to(name, "link") for name in "bcd"))
        await asyncio.sleep(0)
        go.set()
        return [await first, *await later], passes

    assert run(scene()) == ([1, 2, 2, 2], [("a",), ("b", "c", "d")])


def test_those_whom_a_pass_leaves_out_are_told_so():
    async def scene():
        async def answer(crowd):
            return crowd[:1]

        crowds = Crowds(answer)
        return await asyncio.gather(*(crowds.reply_to(n, "link") for n in range(MOST + 2)))

    assert run(scene()) == [0, *[None] * (MOST - 1), MOST, None]


def test_only_a_newcomers_cover_is_copied(client, author):
    link = published(author, PLAN).share_url
    cover = client.get(link)
    reply = Reply(200, list(cover.items()), cover.content)
    (copy,) = copies_of(cover, reply, 1)
    assert copy.body != reply.body
    secrets = rb'(nonce|name="ticket" value)="[^"]+'
    assert re.sub(secrets, b"", copy.body) == re.sub(secrets, b"", reply.body)
    varies = {f"HTTP_{name.upper().replace('-', '_')}" for name in cover["Vary"].split(", ")}
    assert varies <= set(ASKED_BY)

    ticket = re.search(rb'name="ticket" value="([^"]+)', copy.body)[1].decode()
    client.post(link, {"ticket": ticket, "page": "1", "go": "save"})
    assert copies_of(client.get(link), reply, 1) == []


@pytest.mark.parametrize(
    "pieces",
    [[b""], [b"", b"secret", b""], ["é".encode() * 90_000, b"one", b"<p>" * 9, b"two", b"</p>"]],
)
def test_a_spliced_page_is_one_gzip_file_with_its_secrets_uncompressed(pieces):
    spliced = gzip_between(pieces)
    assert gzip.decompress(spliced) == b"".join(pieces)
    assert all(secret in spliced for secret in pieces[1::2])
    assert len(spliced) < 400


@pytest.mark.parametrize(("size", "is_freed"), [(0, False), (8 * memory.GROWTH, True)])
def test_what_a_request_leaves_behind_is_freed_once_it_is_large(size, is_freed):
    class Context:
        pass

    def request():
        context = Context()
        context.itself, context.file = context, b"x" * size
        return weakref.ref(context)

    gc.disable()
    try:
        with ThreadPoolExecutor(1) as thread:
            left = thread.submit(memory.Trimmer().after, request).result()
        assert (left() is None) == is_freed
    finally:
        gc.enable()
