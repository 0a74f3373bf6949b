"""One person's report as the body of an email. Call it while speaking their language."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from assessments.document.document import Document
from assessments.reports.parts import parts_of
from assessments.reports.prose import Prose
from assessments.reports.report import Report


@dataclass(frozen=True)
class EmailedReport:
    html: SafeString
    text: str


def report_for_email(document: Document, report: Report) -> EmailedReport:
    parts = [part for part in parts_of(document, report) if part.type.on_screen]
    paragraphs = [Prose(alert).plain for alert in report.alerts]
    for part in parts:
        heading = part.title and f"{part.title}\n{'-' * min(len(part.title), 60)}"
        paragraphs += [heading, part.text.plain, *part.type.paragraphs(part.content)]
    paragraphs += [Prose(report.closing).plain, report.caution]
    context = {"report": report, "parts": parts, "paper": document.theme.paper}
    html = render_to_string("mail/report.html", context | {"theme": document.theme})
    return EmailedReport(html, "\n\n".join(filter(None, paragraphs)))
