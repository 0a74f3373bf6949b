from itertools import chain
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from assessments import wording
from assessments.flows import flow_for, flow_named
from assessments.flows.base import Flow
from assessments.models import Assessment
from assessments.ownership import owned
from assessments.publishing import live_document
from assessments.responding.attempt import Attempt
from assessments.results.sheet import Sheet
from config.accounts.access import AuthorRequest
from config.tables import csv_lines


def live_flow(assessment: Assessment) -> Flow:
    document = live_document(assessment)
    return flow_for(document) if document else flow_named("assessment")


def owned_attempt(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> Attempt:
    completed = owned(request, assessment_id).responses.completed()
    return Attempt.of(get_object_or_404(completed, public_id=response_id))


def csv_download(sheet: Sheet, name: str) -> StreamingHttpResponse:
    """The byte-order mark is how Excel tells that a file is in UTF-8."""
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True)[:80]}.csv")
    return StreamingHttpResponse(
        chain(["\ufeff"], csv_lines(sheet.header, sheet.rows)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


@require_safe
def overview(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = owned(request, assessment_id)
    return live_flow(assessment).results_page(request, assessment)


@require_safe
def export(request: AuthorRequest, assessment_id: UUID) -> StreamingHttpResponse:
    assessment = owned(request, assessment_id)
    document = live_document(assessment)
    name = f"{document.title} responses" if document else "responses"
    return csv_download(live_flow(assessment).sheet(assessment), name)


@require_safe
def detail(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> HttpResponse:
    attempt = owned_attempt(request, assessment_id, response_id)
    return flow_for(attempt.document).response_page(request, attempt)


@require_safe
def report(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> HttpResponse:
    attempt = owned_attempt(request, assessment_id, response_id)
    with wording.speaking(attempt.document.language):
        return flow_for(attempt.document).pdf(attempt, for_author=True)


@require_POST
def erase(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> HttpResponse:
    owned_attempt(request, assessment_id, response_id).response.delete()
    messages.success(request, "The response is erased.")
    return redirect("results", assessment_id)
