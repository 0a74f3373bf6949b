from datetime import date, datetime

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from assessments.document.languages import name_of
from assessments.document.values import rounded
from assessments.models import Group
from assessments.results.percents import grouped, percent_text
from config.server.address import absolute

register = template.Library()


@register.filter
def moment(when: datetime | date | None) -> str:
    if when is None:
        return ""
    if isinstance(when, datetime):
        return date_format(timezone.localtime(when), "j M Y, H:i")
    return date_format(when, "j M Y")


@register.filter
def thousands(count: int) -> str:
    return grouped(count)


@register.filter
def statistic(value: float | None) -> str:
    return "–" if value is None else f"{rounded(value, 2):.2f}".replace("-", "−")


@register.filter
def whole_percent(share: float | None) -> str:
    return "–" if share is None else percent_text(share)


@register.filter
def results_url(group: Group) -> str:
    return absolute(reverse("group-results", args=[group.results_token]))


@register.filter
def language_name(code: str) -> str:
    return name_of(code)


@register.simple_tag
def loader_url() -> str:
    return absolute(reverse("embed-loader"))
