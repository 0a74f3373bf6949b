"""Results as files. All but the gradebook take the page's filters."""

from collections.abc import Callable
from functools import wraps
from itertools import chain
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from assessments import wording
from assessments.background import tasks
from assessments.exports import EXPORT, EXPORTS, file_name, title_for
from assessments.flows import flow_for, live_flow
from assessments.flows.exam import gradebook as gradebooks
from assessments.models import Assessment
from assessments.permissions import Right, require
from assessments.publishing import live_document
from assessments.reports.pdf import pdf_response
from assessments.results.codebook import HEADER
from assessments.results.privacy import Privacy, Withheld
from assessments.results.sheet import Sheet, Wanted
from assessments.rounds import round_in
from assessments.views.author.results import require_attempt
from assessments.views.author.tasks import can_watch
from config.accounts.access import AuthorRequest
from config.files.tables import csv_lines


def download(
    view: Callable[[AuthorRequest, Assessment], HttpResponseBase],
) -> Callable[[AuthorRequest, UUID], HttpResponseBase]:
    @require_safe
    @wraps(view)
    def guarded(request: AuthorRequest, assessment_id: UUID) -> HttpResponseBase:
        try:
            return view(request, require(request.user, assessment_id, Right.SEE))
        except Withheld as withheld:
            messages.error(request, str(withheld))
            return redirect("results", assessment_id)

    return guarded


@download
def csv(request: AuthorRequest, assessment: Assessment) -> StreamingHttpResponse:
    results = live_flow(assessment).results
    sheet = results.sheet(assessment, results.wanted(assessment, request.GET))
    return csv_download(sheet, title_for(assessment, "responses"))


def export(name: str) -> Callable[[AuthorRequest, UUID], HttpResponseBase]:
    """The view of one of `EXPORTS`."""
    wanted = EXPORTS[name]

    @download
    def view(request: AuthorRequest, assessment: Assessment) -> HttpResponseBase:
        if can_watch(request) and wanted.is_large(assessment, request.GET):
            asked = {
                "export": name,
                "assessment": str(assessment.pk),
                "query": request.GET.urlencode(),
            }
            about = {"heading": "Preparing your file", "unit": wanted.unit}
            back = reverse("results", args=[assessment.pk])
            task = tasks.start(EXPORT, asked, request.user, assessment, back_url=back, **about)
            return redirect("task", task.pk)
        file = wanted.make(assessment, request.GET, lambda done, total: None)
        response = HttpResponse if isinstance(file.content, bytes) else StreamingHttpResponse
        disposition = content_disposition_header(True, file.name)
        return response(file.content, file.media_type, headers={"Content-Disposition": disposition})

    return view


xlsx, spss, group_reports = export("xlsx"), export("spss"), export("group reports")


@download
def codebook(request: AuthorRequest, assessment: Assessment) -> StreamingHttpResponse:
    entries = live_flow(assessment).results.sheet(assessment).codebook
    return csv_download(
        Sheet(HEADER, [e.cells for e in entries]), title_for(assessment, "codebook")
    )


@download
def gradebook(request: AuthorRequest, assessment: Assessment) -> StreamingHttpResponse:
    """It lists the whole class in one round, whatever the other filters."""
    document = live_document(assessment)
    if document is None or not document.kind.keyed:
        raise Http404
    of = round_in(assessment, request.GET.get("round"))
    which = f" ({of})" if assessment.round > 1 else ""  # Canvas keeps a column for each title
    if request.GET.get("for") == "canvas":
        sheet = gradebooks.canvas_gradebook(assessment, document.title + which, of)
        return csv_download(sheet, title_for(assessment, f"gradebook for Canvas{which}"))
    sheet = gradebooks.gradebook(assessment, of)
    return csv_download(sheet, title_for(assessment, f"gradebook{which}"))


@download
def group_report(request: AuthorRequest, assessment: Assessment) -> HttpResponse:
    report = live_flow(assessment).results.group_report(assessment, request.GET)
    return pdf_response(report.as_pdf(), title_for(assessment, "group report"))


@require_safe
def report(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> HttpResponse:
    attempt = require_attempt(request.user, assessment_id, response_id, Right.SEE)
    if Privacy.of(attempt.assessment).hides_scores(attempt.response.version_id):
        raise Http404
    with wording.speaking(attempt.document.language):
        return flow_for(attempt.document).feedback.pdf(attempt, for_author=True)


@require_safe
def answers(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> HttpResponseBase:
    attempt = require_attempt(request.user, assessment_id, response_id, Right.SEE)
    results = flow_for(attempt.document).results
    if not results.lists_responses:
        raise Http404
    sheet = results.sheet(attempt.assessment, Wanted(keys=[attempt.response.pk]))
    return csv_download(sheet, title_for(attempt.assessment, attempt.response.name or "response"))


def csv_download(sheet: Sheet, name: str) -> StreamingHttpResponse:
    """The byte-order mark is how Excel tells that a file is in UTF-8."""
    return StreamingHttpResponse(
        chain(["\ufeff"], csv_lines(sheet.header, sheet.rows)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, file_name(name, "csv"))},
    )
