"""Dates and times as the services write them, in any country's order."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo

ORDERS = {"day": "The day is first, as in 31/12", "month": "The month is first, as in 12/31"}
MOMENT = re.compile(
    r"(?P<a>\d{4}|\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?P=mark)(?P<c>\d{4}|\d\d?)"
    r"(?:[ ,T]+(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:\.\d+)?)?"
    r"\s*(?:(?P<half>[ap])\.?\s?m\b\.?)?\s*(?P<zone>[a-z]{1,5})?(?P<offset>[+-]\d\d?(?::?\d\d)?)?)?",
    re.I,
)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"(?:{'|'.join(MONTHS)})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\.?"
SPELLED = re.compile(rf"(?:(\d\d?)[ -]({MONTH})|({MONTH}) (\d\d?)),?[ -](\d{{4}})", re.I | re.A)


class UnclearOrder(ValueError):
    """Nothing says whether the day or the month is first."""


def in_figures(text: str) -> str:
    """“25 Mar 2024” and “March 25, 2024” become 2024-3-25, and keep any time that follows."""
    if not (match := SPELLED.match(text)):
        return text
    month = MONTHS.index((match[2] or match[3])[:3].casefold()) + 1
    return f"{match[5]}-{month}-{match[1] or match[4]}{text[match.end() :]}"


def order_in(texts: Iterable[str]) -> str:
    """A key of ORDERS, if the dates show which it is."""
    found = set()
    for match in filter(None, map(MOMENT.fullmatch, texts)):
        if len(match["a"]) < 4:
            found |= {"day"} if int(match["a"]) > 12 or match["mark"] == "." else set()
            found |= {"month"} if int(match["b"]) > 12 else set()
    return found.pop() if len(found) == 1 else ""


def read_moment(text: str, order: str, zone: tzinfo = UTC) -> datetime | None:
    """None if it is no date. `zone` is for one that gives no offset. Raises UnclearOrder."""
    if not (match := MOMENT.fullmatch(in_figures(text))):
        return None
    first, second, third = (int(match[name]) for name in "abc")
    if len(match["a"]) == 4:
        year, month, day = first, second, third
    elif not order and first != second:
        raise UnclearOrder(text)
    else:
        day, month = (first, second) if order == "day" else (second, first)
        year = third if len(match["c"]) == 4 else third + (2000 if third < 69 else 1900)
    try:
        return datetime(year, month, day, *clock_of(match), tzinfo=_zone(match) or zone)
    except ValueError:
        return None


def clock_of(match: re.Match[str]) -> tuple[int, int, int]:
    """The hour, of 24, the minute and the second in a match of MOMENT."""
    hour, minute, second = (int(match[name] or 0) for name in ("hour", "minute", "second"))
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"].lower() == "p")
    return hour, minute, second


def _zone(match: re.Match[str]) -> tzinfo | None:
    """An abbreviation such as CST stands for several zones, so it is not used."""
    if offset := re.fullmatch(r"([+-])(\d\d?):?(\d\d)?", match["offset"] or ""):
        span = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(span if offset[1] == "+" else -span)
    return UTC if (match["zone"] or "").upper() in ("Z", "UTC", "GMT") else None
