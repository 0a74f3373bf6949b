"""One person's report as a PDF."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from assessments import wording
from assessments.document.document import Document
from assessments.reports.fonts import undrawable
from assessments.reports.parts import parts_of
from assessments.reports.prose import Prose
from assessments.reports.quotes import Quote
from assessments.reports.report import Reading, Report
from assessments.reports.typeset import drawable, prose, typeset


def render_report(document: Document, report: Report) -> bytes:
    with wording.speaking(document.language):
        return typeset("report.typ", document, _contents(document, report), report.title)


def missing_characters(document: Document) -> str:
    """The characters in the author's text, or the standard wording, that no font can draw."""
    with wording.speaking(document.language):
        standard = [*_labels().values(), *wording.level_names(5), wording.help_message()]
    return undrawable("".join([*_texts(document.model_dump()), *standard]))


def pdf_name(title: str) -> str:
    name = "".join(c if c.isalnum() or c in " -_" else " " for c in title).strip()[:80] or "report"
    return f"{' '.join(name.split())}.pdf"


def pdf_response(pdf: bytes, title: str) -> HttpResponse:
    disposition = content_disposition_header(True, pdf_name(title))
    return HttpResponse(pdf, "application/pdf", headers={"Content-Disposition": disposition})


def _labels() -> dict[str, str]:
    return {
        "report": _("Your report"),
        "person": _("Prepared for"),
        "day": _("Date"),
        "summary": _("Your result"),
        "alert": _("Please read this first"),
        "steps": _("What to try next"),
        "area": _("Area"),
        "score": _("Score"),
        "level": _("Level"),
        "you": _("You"),
        "typical": _("Typical"),
        "low": _("Lower"),
        "high": _("Higher"),
        "closing": _("Before you go"),
        "before": _("Before"),
        "now": _("Now"),
        "void": _("No score"),
    }


def _contents(document: Document, report: Report) -> dict[str, Any]:
    report, label = replace(report, person=drawable(report.person)), drawable(report.label)
    parts = [
        {"block": part.type.name, "title": part.title, "text": part.text, **part.content}
        for part in parts_of(document, report)
    ]
    return {
        "labels": _labels() | ({"report": label, "summary": label} if label else {}),
        "person": report.person,
        "day": report.day,
        "lead": report.lead,
        "is_marked": report.mark is not None,
        "radar": report.radar,
        "alerts": [prose(alert) for alert in report.alerts],
        "parts": _as_data(parts),
        "closing": prose(report.closing),
        "caution": report.caution,
    }


def _as_data(value: Any) -> Any:
    """With every passage parsed, at any depth."""
    if isinstance(value, Prose):
        return value.typst
    if isinstance(value, Reading):
        outcome = ", ".join(filter(None, [value.figure, value.level])) or _("No score")
        passages = {"text": prose(value.meaning), "advice": prose(value.advice)}
        return vars(value) | passages | {"alt": f"{value.name}: {outcome}"}
    if isinstance(value, dict | Quote):
        fields = value if isinstance(value, dict) else vars(value)
        return {key: _as_data(each) for key, each in fields.items()}
    return [*map(_as_data, value)] if isinstance(value, list) else value


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
