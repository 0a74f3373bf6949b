"""A respondent who talks to a real server over HTTP."""

from dataclasses import dataclass
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.respondent import Form


@dataclass
class Page:
    url: str
    text: str


def fetch(url, data=None, host=None):
    body = urlencode(data, doseq=True).encode() if data else None
    request = Request(url, body, {"Host": host} if host else {})
    with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
        return Page(reply.url, reply.read().decode())


def answer_over_http(link):
    """Picks the last option of every question on a one-page form."""
    form = Form(fetch(link).text)
    return fetch(link, form.values | {k: list(v.values())[-1] for k, v in form.choices.items()})
