"""A subject's report as a page, as a PDF and in an email. All draw the plan's blocks."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from assessments import wording
from assessments.flows.rating.panel import Panel
from assessments.flows.rating.report import combine, round_name
from assessments.reports.email import EmailedReport, report_for_email
from assessments.reports.parts import on_page, parts_of
from assessments.reports.pdf import pdf_response, render_report
from assessments.responding.screens import show


def report_page(
    request: HttpRequest, panel: Panel, always: str = "", **context: Any
) -> HttpResponse:
    """A preview names one block to show `always`, whatever its conditions."""
    with wording.speaking(panel.document.language):
        report = combine(panel)
        context |= on_page(parts_of(panel.document, report, always))
    return show(request, "respond/rating/report.html", panel.document, report=report, **context)


def report_body(panel: Panel) -> EmailedReport:
    with wording.speaking(panel.document.language):
        return report_for_email(panel.document, combine(panel))


def report_pdf(panel: Panel) -> HttpResponse:
    with wording.speaking(panel.document.language):
        report = combine(panel)
        named = report.person in report.title
        parts = ["" if named else report.person, report.title, round_name(panel.round)]
    return pdf_response(render_report(panel.document, report), " - ".join(filter(None, parts)))
