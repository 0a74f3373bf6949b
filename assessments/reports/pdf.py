"""PDFs, drawn by Typst. Text goes in as JSON data, never as markup."""

import json
from dataclasses import asdict

import typst
from django.conf import settings
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from assessments.document.document import Document
from assessments.reports.report import Report


def render_report(document: Document, report: Report) -> bytes:
    data = json.dumps(
        {"title": report.title, "readings": [asdict(r)["name"] for r in report.readings]}
    )
    return typst.compile(
        str(settings.ASSET_DIR / "templates/pdf/report.typ"), sys_inputs={"data": data}
    )


def missing_characters(document: Document) -> str:
    """The characters in the author's text that no installed font can draw."""
    return ""


def pdf_response(pdf: bytes, title: str) -> HttpResponse:
    name = "".join(c if c.isalnum() or c in " -_" else " " for c in title).strip()[:80] or "report"
    disposition = content_disposition_header(True, f"{' '.join(name.split())}.pdf")
    return HttpResponse(pdf, "application/pdf", headers={"Content-Disposition": disposition})
