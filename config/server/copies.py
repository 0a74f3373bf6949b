"""A page that can be copied for others who ask for it in the same way, with new secrets in it."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from config.server.splicing import gzip_between

ASKED_BY = (
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HOST",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_COOKIE",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_HX_REQUEST",
)


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


@dataclass(frozen=True)
class Original:
    markup: bytes
    nonce: str
    ticket: str
    new_ticket: Callable[[], str]

    @cached_property
    def pieces(self) -> list[bytes]:
        """Every second one is a secret."""
        either = f"({re.escape(self.nonce)}|{re.escape(self.ticket)})"
        return re.split(either.encode(), self.markup)

    def copy_of(self, reply: Reply) -> Reply:
        """`reply` is this page as the middleware left it."""
        nonce = secrets.token_urlsafe(18)
        new = {self.nonce: nonce, self.ticket: self.new_ticket()}
        pieces = self.pieces.copy()
        pieces[1::2] = [new[secret.decode()].encode() for secret in pieces[1::2]]
        headers = {name: value.replace(self.nonce, nonce) for name, value in reply.headers}
        body = gzip_between(pieces) if "Content-Encoding" in headers else b"".join(pieces)
        headers["Content-Length"] = str(len(body))
        return Reply(reply.status, list(headers.items()), body)


def allow_copies(
    request: HttpRequest, page: HttpResponse, ticket: str, new_ticket: Callable[[], str]
) -> None:
    """For a page that depends on nothing in the request but `ASKED_BY`."""
    nonce = str(vars(request)["csp_nonce"])
    vars(page)["original"] = Original(page.content, nonce, ticket, new_ticket)


def copies_of(page: HttpResponse, reply: Reply, count: int) -> list[Reply]:
    """That many, or none where the page does not allow it."""
    original: Original | None = vars(page).get("original")
    if original is None or page.cookies:
        return []
    return [original.copy_of(reply) for _ in range(count)]
