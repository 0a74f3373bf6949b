"""What an author does with an exam that has been published."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from assessments import wording
from assessments.flows.exam import clock, grading, release
from assessments.flows.exam.essays import MarkingForm, box_name, essays_for
from assessments.flows.exam.printing import render_paper
from assessments.flows.exam.results import essay_of
from assessments.models import Assessment
from assessments.ownership import owned
from assessments.publishing import Published, load
from assessments.reports.pdf import pdf_response
from config.accounts.access import AuthorRequest

ESSAYS_PER_PAGE = 25


def _owned_exam(request: AuthorRequest, assessment_id: UUID) -> tuple[Assessment, Published]:
    assessment = owned(request, assessment_id)
    live = load(assessment.live_id) if assessment.live_id else None
    if live is None or not live.document.kind.keyed:
        raise Http404
    return assessment, live


@require_POST
def set_released(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment, _ = _owned_exam(request, assessment_id)
    release.set_released(assessment, request.POST.get("released") == "yes")
    return redirect("results", assessment_id)


@require_POST
def regrade(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment, _ = _owned_exam(request, assessment_id)
    changed = grading.regrade(assessment)
    messages.success(request, f"Regraded. {changed} mark{pluralize(changed)} changed.")
    return redirect("results", assessment_id)


@require_safe
def paper(request: AuthorRequest, assessment_id: UUID, with_key: bool = False) -> HttpResponse:
    _, live = _owned_exam(request, assessment_id)
    with wording.speaking(live.document.language):
        pdf = render_paper(live, with_key=with_key)
    return pdf_response(pdf, f"{'Key' if with_key else 'Paper'} - {live.document.title}")


@require_http_methods(["GET", "HEAD", "POST"])
def essays(request: AuthorRequest, assessment_id: UUID, question_id: str) -> HttpResponse:
    assessment, _ = _owned_exam(request, assessment_id)
    clock.collect_abandoned(assessment)
    attempts = essays_for(assessment, question_id)
    if not attempts:
        raise Http404
    page = Paginator(attempts, ESSAYS_PER_PAGE).get_page(request.GET.get("page"))
    if request.method == "POST":
        posted = [attempt for attempt in attempts if box_name(attempt) in request.POST]
        form = MarkingForm(question_id, posted, request.POST)
        if form.is_valid():
            grading.mark_essays(assessment, question_id, form.marks)
            messages.success(request, f"Saved {len(form.marks)} mark{pluralize(len(form.marks))}.")
            return redirect("exam-essays", assessment_id, question_id)
    else:
        form = MarkingForm(question_id, list(page))
    context = {
        "assessment": assessment,
        "question": essay_of(attempts[0], question_id),
        "waiting": sum(question_id not in attempt.response.marks for attempt in attempts),
        "page": page,
        "form": form,
    }
    return render(request, "results/exam/essays.html", context)
