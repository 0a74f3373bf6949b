"""A cache of covers. Those of a link's newcomers differ only in their ticket and CSP nonce."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from django.http import HttpRequest, HttpResponse
from django.utils.html import escape

from assessments.delivery.announcing import is_past_daily_cap
from assessments.models import Assessment, Group
from assessments.models.assessment import new_token

COLUMNS = [field.attname for field in Assessment._meta.fields]
DRAWN_FROM = ("check", "more")  # the parts of a query string that a page reads
STAND_IN = (new_token(), new_token())  # for a group's code and name


@dataclass(frozen=True)
class Drawn:
    markup: bytes
    secrets: tuple[str, ...]

    def with_secrets(self, secrets: tuple[str, ...]) -> bytes:
        markup = self.markup
        for old, new in zip(self.secrets, secrets, strict=True):
            markup = markup.replace(old.encode(), new.encode())
        return markup


def shared_cover(
    request: HttpRequest,
    assessment: Assessment,
    ticket: str,
    draw: Callable[[], HttpResponse],
    link: str = "",
    language: str = "",
) -> HttpResponse:
    """The cached cover. The key has all the assessment's columns, so any change redraws it.

    Addresses that pass the same `link` share one cover in each language.
    """
    if any(name in request.GET for name in DRAWN_FROM):
        return draw()
    zone = assessment.closes_at and assessment.owner.time_zone  # an exam says when it ends
    columns = (getattr(assessment, column) for column in COLUMNS)
    kept = _place_for(link or request.path, language, zone, is_past_daily_cap(assessment), *columns)
    secrets = (ticket, str(vars(request)["csp_nonce"]))
    if not kept:
        kept.append(Drawn(draw().content, secrets))
    return HttpResponse(kept[0].with_secrets(secrets))


def group_cover(
    request: HttpRequest,
    assessment: Assessment,
    ticket: str,
    draw: Callable[[Group], HttpResponse],
    group: Group,
    language: str = "",
) -> HttpResponse:
    """One cached cover serves all of an assessment's groups. Each one's code and name is put in."""
    code, name = STAND_IN
    for_any = partial(draw, Group(code=code, name=name))
    cover = shared_cover(request, assessment, ticket, for_any, "any group's", language)
    cover.content = Drawn(cover.content, STAND_IN).with_secrets((group.code, escape(group.name)))
    return cover


@lru_cache(maxsize=128)
def _place_for(*key: object) -> list[Drawn]:
    return []
