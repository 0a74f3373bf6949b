"""What blocks share as plain text, for the email's text version."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from assessments.document.values import Link
from assessments.reports.combined import Area, Bar
from assessments.reports.prose import Prose
from assessments.reports.quotes import Quote
from assessments.reports.report import Reading


def listed(lines: Iterable[str]) -> str:
    return "\n".join(f"• {line}" for line in lines)


def link(action: Link | None) -> str:
    return f"{action.label or _('Find out more')}:\n{action.url}" if action else ""


def scores(readings: Iterable[Reading]) -> str:
    return listed(map(_score, readings))


def bars(some: Iterable[Bar]) -> str:
    return " · ".join(f"{bar.label} {bar.figure}" for bar in some)


def quoted(quotes: Iterable[Quote]) -> str:
    return listed(
        f"{quote.label}: " * bool(quote.label) + f"{quote.question.plain} – {quote.answer.plain}"
        for quote in quotes
    )


def in_full(reading: Reading, quotes: Iterable[Quote]) -> list[str]:
    advice = reading.advice and f"{_('What to try next')}:\n{Prose(reading.advice).plain}"
    compared = bars(reading.bars) if isinstance(reading, Area) else ""
    heading = "\n".join(filter(None, [_score(reading), reading.measures, compared]))
    return [heading, Prose(reading.text).plain, quoted(quotes), advice, link(reading.action)]


def _score(reading: Reading) -> str:
    outcome = " · ".join(filter(None, [reading.figure, reading.level]))
    return f"{reading.name}: {outcome or _('No score')}"
