"""People who talk to real servers over HTTP."""

import csv
import io
import itertools
import json
import re
from dataclasses import dataclass
from functools import cached_property
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import (
    HTTPCookieProcessor,
    HTTPRedirectHandler,
    ProxyHandler,
    Request,
    build_opener,
)

from tests.support.programs import wait_for
from tests.support.respondent import Form

EMAIL, PASSWORD = "author@example.org", "a quiet orchard gate"


@dataclass
class Page:
    url: str
    status: int
    content: bytes
    location: str | None

    @cached_property
    def text(self):
        return self.content.decode()

    def filled(self, pick=-1, **fields):
        """Its form's data, with the same option of every question picked."""
        form = Form(self.text)
        picked = {name: list(options.values())[pick] for name, options in form.choices.items()}
        return form.values | picked | fields


class Unfollowed(HTTPRedirectHandler):
    def redirect_request(self, *_):
        return None


class Visitor:
    """Keeps cookies. Given servers, it sends each request to the next, as a load balancer does."""

    def __init__(self, *servers):
        self.cookies, self._servers = CookieJar(), itertools.cycle(servers or [""])
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies), Unfollowed)

    def open(self, url, data=None, headers=(), follow=True):
        if server := next(self._servers):
            url = server + urlsplit(url)._replace(scheme="", netloc="").geturl()
        body = urlencode(data, doseq=True).encode() if isinstance(data, dict) else data
        token = {"X-CSRFToken": {c.name: c.value for c in self.cookies}.get("formwright_csrf", "")}
        try:
            reply = self._opener.open(Request(url, body, token | dict(headers)), timeout=60)
        except HTTPError as refusal:
            reply = refusal
        with reply:
            location = reply.headers["Location"] and urljoin(url, reply.headers["Location"])
            page = Page(url, reply.status, reply.read(), location)
        return self.open(location, headers=headers) if follow and location else page

    def answer(self, link, pick=-1, **fields):
        """Fills in and sends a one-page form."""
        return self.open(link, self.open(link).filled(pick, **fields))

    def report(self, result):
        return self.open(urljoin(result.url, "../report.pdf")).content


class Author(Visitor):
    """A plan is known by its path in the editor."""

    def make_account(self, welcome_link):
        self.open(welcome_link)
        account = {"email": EMAIL, "new_password": PASSWORD, "zone": "Europe/Madrid"}
        assert "What do you want to find out?" in self.open(welcome_link, account).text
        return self

    def sign_in(self):
        self.open("/sign-in/")
        home = self.open("/sign-in/", {"username": EMAIL, "password": PASSWORD})
        assert "What do you want to find out?" in home.text
        return self

    def start_plan(self, *parts):
        started = self.open("/", {"request": "\n".join(parts)}, follow=False)
        assert started.location, started.text
        return urlsplit(started.location).path

    def edit(self, plan, do, **arguments):
        body = json.dumps({"edit": {"do": do, **arguments}}).encode()
        return self.open(f"{plan}edit/", body, {"Content-Type": "application/json"})

    def build(self, plan):
        assert self.open(f"{plan}build/", {}, follow=False).status == 302

    def wait_until_built(self, plan):
        wait_for(lambda: "data-poll" not in self.open(f"{plan}build/").text, "the build", pause=0.3)

    def publish(self, plan):
        """Returns the share link, which is not on offer where people need one of their own."""
        page = self.open(f"{plan}publish/", {})
        assert "cannot be published" not in page.text
        return next(iter(re.findall(r"http://[\w.:]+/s/\w+", page.text)), None)

    def invite(self, plan, name):
        page = self.open(f"{plan}invitations/", {"text": name})
        return re.findall(r"http://[\w.:]+/i/\w+", page.text)[-1]

    def delete_every_plan(self):
        for listing in ("/", "/?archived"):
            for plan in set(re.findall(r"/plans/[\w-]{36}/", self.open(listing).text)):
                assert self.open(f"{plan}delete/", {}).status == 200

    def results(self, plan):
        export = self.open(f"{plan}results.csv").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(export)))


def fetch(url, data=None, host=None):
    page = Visitor().open(url, data, {"Host": host} if host else {})
    if page.status != 200:
        raise HTTPError(page.url, page.status, page.text, {}, None)
    return page


def answer_over_http(link):
    """Picks the last option of every question on a one-page form."""
    return fetch(link, fetch(link).filled())
