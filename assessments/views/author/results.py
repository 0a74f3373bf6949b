"""The author's pages of results, and erasing a response."""

from typing import TYPE_CHECKING
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from assessments.actions import record
from assessments.attempt import Attempt
from assessments.erasure import erase_response
from assessments.flows import flow_for, live_flow
from assessments.models import Action
from assessments.permissions import Right, require
from assessments.results.anonymity.releasing import release
from assessments.results.opening import readable_attempt
from assessments.sharing.results_links import make_results_link, revoke_results_link
from config.accounts.access import AuthorRequest
from config.accounts.models import User

if TYPE_CHECKING:
    from assessments.results.analysis.study import Study


def require_attempt(user: User, assessment_id: UUID, response_id: UUID, right: Right) -> Attempt:
    return readable_attempt(require(user, assessment_id, right), response_id)


def owned_attempt(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> Attempt:
    """Kept for programs written against an earlier release. Use `require_attempt`."""
    return require_attempt(request.user, assessment_id, response_id, Right.MANAGE)


@require_safe
def overview(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.SEE)
    if assessment.live_id is None:
        return render(request, "results/unpublished.html", {"assessment": assessment})
    return live_flow(assessment).results.results_page(request, assessment)


@require_safe
def people(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    from assessments.results.analysis import pages

    context = pages.people(_listed(request, assessment_id), request.GET)
    return render(request, "results/people.html", context)


@require_safe
def compare(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    from assessments.results.analysis import pages

    context = pages.compare(_listed(request, assessment_id), request.GET)
    return render(request, "results/compare.html", context)


@require_safe
def trend(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    from assessments.results.analysis import pages

    context = pages.trend(_listed(request, assessment_id), request.GET)
    return render(request, "results/trend.html", context)


@require_safe
def written(request: AuthorRequest, assessment_id: UUID, question_id: str) -> HttpResponse:
    from assessments.results.comments.counting import written_page

    context = written_page(_listed(request, assessment_id), question_id, request.GET)
    return render(request, "results/written.html", context)


@require_safe
def quality(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    from assessments.results.analysis import pages

    assessment = require(request.user, assessment_id, Right.SEE)
    study = live_flow(assessment).results.study(assessment, request.GET)
    return render(request, "results/quality.html", pages.quality(study))


@require_safe
def detail(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> HttpResponse:
    attempt = require_attempt(request.user, assessment_id, response_id, Right.SEE)
    return flow_for(attempt.document).results.response_page(request, attempt)


@require_POST
def erase(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> HttpResponse:
    attempt = require_attempt(request.user, assessment_id, response_id, Right.MANAGE)
    erase_response(attempt.response)
    record(attempt.assessment, Action.Kind.ERASED_RESPONSES, request.user)
    messages.success(request, "The response is erased.")
    return redirect(reverse("results", args=[assessment_id], query=request.GET))


@require_POST
def show_waiting(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    release(require(request.user, assessment_id, Right.EDIT), everything=True)
    return redirect("results", assessment_id)


@require_POST
def set_link(request: AuthorRequest, assessment_id: UUID, group_id: int) -> HttpResponse:
    group = get_object_or_404(require(request.user, assessment_id, Right.EDIT).groups, pk=group_id)
    if "revoke" in request.POST:
        revoke_results_link(group)
        messages.success(request, f"The results link of {group} no longer works.")
    else:
        make_results_link(group)
    return redirect(reverse("groups", args=[assessment_id], fragment=f"group-{group_id}"))


def _listed(request: AuthorRequest, assessment_id: UUID) -> "Study":
    assessment = require(request.user, assessment_id, Right.SEE)
    results = live_flow(assessment).results
    if not results.lists_responses:
        raise Http404
    return results.study(assessment, request.GET)
