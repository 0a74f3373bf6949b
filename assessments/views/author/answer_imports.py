"""Bringing answers in from a file: choosing it, checking it, and taking its people out again."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from assessments.actions import record
from assessments.flows import flow_for
from assessments.importing import batches
from assessments.importing.forms import AnswersForm
from assessments.importing.review import Review
from assessments.models import Action, Assessment
from assessments.permissions import Right, require
from assessments.publishing import Published, load
from config.accounts.access import AuthorRequest

CHANGED = "Nothing is added yet, since this is now read differently. Check it, and add them again."


def start(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    sent = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = AnswersForm(_live(assessment).document, *sent)
    if form.is_valid():
        batch = batches.keep(assessment, form.cleaned_data["file"].name, form.text)
        return redirect("answers-review", assessment_id, batch.pk)
    context = {"assessment": assessment, "form": form, "batches": batches.batches_of(assessment)}
    return render(request, "results/importing/start.html", context)


def review(request: AuthorRequest, assessment_id: UUID, batch_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    batch = get_object_or_404(assessment.answer_imports, pk=batch_id)
    if not batch.text:
        return redirect("answers-import", assessment_id)
    it = Review(batch, _live(assessment), request.POST)
    problem = it.obstacle
    if "add" in request.POST and not problem:
        if request.POST.get("seen") == it.digest:
            added = batches.add(it)
            messages.success(request, f"Added {added:,} response{pluralize(added)} from {batch}.")
            return redirect("results", assessment_id)
        problem = CHANGED
    context = {"assessment": assessment, "it": it, "problem": problem}
    return render(request, "results/importing/review.html", context)


@require_POST
def take_out(request: AuthorRequest, assessment_id: UUID, batch_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.MANAGE)
    size = batches.take_out(get_object_or_404(assessment.answer_imports, pk=batch_id))
    record(assessment, Action.Kind.ERASED_IMPORTED, request.user, size)
    messages.success(request, f"Took out {size:,} response{pluralize(size)}.")
    return redirect("answers-import", assessment_id)


def _live(assessment: Assessment) -> Published:
    """Raises Http404 for a deck or a rating, whose results are not a list of responses."""
    live = load(assessment.live_id) if assessment.live_id else None
    if live is None or not flow_for(live.document).results.lists_responses:
        raise Http404
    return live
