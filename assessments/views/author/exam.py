"""What an author does with an exam that has been published."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from assessments.actions import record
from assessments.attempt import Attempt
from assessments.exports import has_many_answers
from assessments.flows import flow_for
from assessments.flows.exam import grading, regrading, release
from assessments.flows.exam.essays import MarkingForm, posted_essays
from assessments.flows.exam.overriding import OverrideForm, overridable_line
from assessments.models import Action, Assessment
from assessments.permissions import Right, require
from assessments.publishing import Published, load
from assessments.results.fetching import responses_in
from assessments.rounds import round_in
from assessments.views.author.downloads import export
from assessments.views.author.results import require_attempt
from assessments.views.author.tasks import can_watch
from config.accounts.access import AuthorRequest
from config.accounts.models import User

ESSAYS_PER_PAGE = 25


def _require_exam(user: User, assessment_id: UUID, right: Right) -> tuple[Assessment, Published]:
    assessment = require(user, assessment_id, right)
    live = load(assessment.live_id) if assessment.live_id else None
    if live is None or not live.document.kind.keyed:
        raise Http404
    return assessment, live


@require_POST
def set_released(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment, _ = _require_exam(request.user, assessment_id, Right.EDIT)
    number = round_in(assessment, request.POST.get("round")).number
    shown = request.POST.get("released") == "yes"
    release.set_released(assessment, shown, number)
    kind = Action.Kind.RELEASED_MARKS if shown else Action.Kind.WITHHELD_MARKS
    record(assessment, kind, request.user)
    return redirect("results" if number == assessment.round else "rounds", assessment_id)


@require_POST
def regrade(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment, _ = _require_exam(request.user, assessment_id, Right.EDIT)
    if can_watch(request) and has_many_answers(assessment):
        return redirect("task", regrading.start_regrade(assessment, request.user).pk)
    messages.success(request, regrading.regrade_as(request.user, assessment, timezone.now()))
    return redirect("results", assessment_id)


@require_POST
def override(
    request: AuthorRequest, assessment_id: UUID, response_id: UUID, question_id: str
) -> HttpResponse:
    attempt = require_attempt(request.user, assessment_id, response_id, Right.EDIT)
    line = overridable_line(attempt, question_id)
    if line is None:
        raise Http404
    form = OverrideForm(attempt, line, request.POST)
    if not form.is_valid():
        return flow_for(attempt.document).results.response_page(request, attempt, refused=form)
    grading.override_mark(attempt, question_id, form.mark, form.cleaned_data["comment"])
    record(attempt.assessment, Action.Kind.MARKED, request.user)
    return redirect(f"{reverse('response', args=[assessment_id, response_id])}#mark-{question_id}")


def paper(request: AuthorRequest, assessment_id: UUID, with_key: bool = False) -> HttpResponseBase:
    return export("key" if with_key else "paper")(request, assessment_id)


@require_http_methods(["GET", "HEAD", "POST"])
def essays(request: AuthorRequest, assessment_id: UUID, question_id: str) -> HttpResponse:
    from assessments.flows.exam.pending_marks import essays_in

    assessment, live = _require_exam(request.user, assessment_id, Right.EDIT)
    study = flow_for(live.document).results.study(assessment, QueryDict())
    written = essays_in(study).get(question_id)
    if written is None:
        raise Http404
    page = Paginator(written.keys(study), ESSAYS_PER_PAGE).get_page(request.GET.get("page"))
    if request.method == "POST":
        form = MarkingForm(
            question_id, posted_essays(assessment, question_id, request.POST), request.POST
        )
        if form.is_valid():
            grading.mark_essays(assessment, question_id, form.marks)
            record(assessment, Action.Kind.MARKED, request.user, len(form.marks))
            messages.success(request, f"Saved {len(form.marks)} mark{pluralize(len(form.marks))}.")
            return redirect("exam-essays", assessment_id, question_id)
    else:
        form = MarkingForm(question_id, list(map(Attempt.of, responses_in(assessment, list(page)))))
    context = {
        "assessment": assessment,
        "study": study,
        "question": written.question,
        "waiting": written.waiting,
        "page": page,
        "form": form,
    }
    return render(request, "results/exam/essays.html", context)
