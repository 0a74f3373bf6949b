"""What an author does: list the raters, hand out their links, and release the reports."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from assessments.delivery.faults import NotQueued
from assessments.flows.rating import closing, renaming, roster
from assessments.flows.rating.changes import report_panel
from assessments.flows.rating.forms import MergeForm, NameForm, RatersForm
from assessments.flows.rating.grid import grid_of
from assessments.flows.rating.report_email import email_report
from assessments.flows.rating.report_pages import report_page, report_pdf
from assessments.flows.rating.scope import Scope
from assessments.models import Assessment, Assignment, Subject
from assessments.models.rating import SELF
from assessments.permissions import Right, require, require_to_erase
from assessments.views.author.downloads import csv_download
from config.accounts.access import AuthorRequest
from config.accounts.models import User


@require_http_methods(["GET", "HEAD", "POST"])
def raters(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    form = RatersForm(request.POST, request.FILES) if request.method == "POST" else RatersForm()
    if form.is_valid():
        try:
            added = roster.enrol(assessment, form.entries)
        except roster.Conflicts as conflicts:
            form.refuse(conflicts.faults)
        else:
            again = len(form.entries) - added
            note = f" {again} {'was' if again == 1 else 'were'} listed already." if again else ""
            messages.success(request, f"Added {added} rating{pluralize(added)} to do.{note}")
            return redirect("raters", assessment_id)
    context = {
        "assessment": assessment,
        "form": form,
        "raters": roster.raters_of(assessment),
        "grid": grid_of(assessment),
        "scope": Scope.of(assessment, None),
    }
    return render(request, "results/rating/raters.html", context)


@require_safe
def raters_csv(request: AuthorRequest, assessment_id: UUID) -> StreamingHttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    return csv_download(roster.raters_sheet(assessment), "raters")


@require_POST
def remove_rater(request: AuthorRequest, assessment_id: UUID, rater_id: int) -> HttpResponse:
    rater = get_object_or_404(require(request.user, assessment_id, Right.EDIT).raters, pk=rater_id)
    _check_may_remove(request, rater.assessment, roster.asked_of(rater))
    had_own = roster.asked_of(rater).filter(group=SELF, done=True).exists()
    roster.remove_rater(rater)
    erased = " Their self-rating is erased." if had_own else ""
    messages.success(request, f"{rater} is removed, and their link no longer works.{erased}")
    return redirect("raters", assessment_id)


@require_POST
def remove_assignment(
    request: AuthorRequest, assessment_id: UUID, assignment_id: int
) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    waiting = Assignment.objects.filter(subject__assessment=assessment, done=False)
    assignment = get_object_or_404(waiting, pk=assignment_id)
    _check_may_remove(request, assessment, waiting.filter(pk=assignment_id))
    messages.success(request, f"{assignment.rater} no longer rates {assignment.subject}.")
    roster.unassign(assessment, waiting.filter(pk=assignment_id))
    return redirect("raters", assessment_id)


@require_POST
def remove_subject(request: AuthorRequest, assessment_id: UUID, subject_id: int) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.MANAGE)
    subject = get_object_or_404(assessment.subjects, pk=subject_id)
    roster.remove_subject(subject)
    messages.success(request, f"{subject} is removed, with their ratings and report.")
    return redirect("raters", assessment_id)


@require_http_methods(["GET", "HEAD", "POST"])
def rename_subject(request: AuthorRequest, assessment_id: UUID, subject_id: int) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    subject = get_object_or_404(assessment.subjects, pk=subject_id, by_link=False)
    is_merge = "into" in request.POST
    name_form = NameForm(None if is_merge else request.POST or None, initial={"name": subject.name})
    merge_form = MergeForm(subject, request.POST if is_merge else None)
    form = merge_form if is_merge else name_form
    if form.is_valid():
        try:
            if is_merge:
                renaming.merge(subject, form.cleaned_data["into"])
                said = f"“{subject}” is merged into “{form.cleaned_data['into']}”."
            else:
                renaming.rename(subject, form.cleaned_data["name"])
                said = f"“{subject}” is now “{form.cleaned_data['name']}”."
        except renaming.NotRenamed as refusal:
            form.add_error("into" if is_merge else "name", str(refusal))
        else:
            messages.success(request, said)
            return redirect("raters", assessment_id)
    context = {
        "assessment": assessment,
        "subject": subject,
        "name_form": name_form,
        "merge_form": merge_form,
    }
    return render(request, "results/rating/rename.html", context)


@require_POST
def close(request: AuthorRequest, assessment_id: UUID, subject_id: int) -> HttpResponse:
    closing.close(_subject(request.user, assessment_id, subject_id, Right.EDIT))
    return redirect("subject-preview", assessment_id, subject_id)


@require_POST
def reopen(request: AuthorRequest, assessment_id: UUID, subject_id: int) -> HttpResponse:
    subject = _subject(request.user, assessment_id, subject_id, Right.EDIT)
    if closing.reopen(subject):
        messages.success(request, f"The ratings of {subject} are open again.")
    else:
        why = "has a report" if closing.has_report(subject) else "was rated in an earlier round"
        messages.error(request, f"{subject} {why}, so their ratings stay closed.")
    return redirect(subject.results_url)


@require_POST
def release(request: AuthorRequest, assessment_id: UUID, subject_id: int) -> HttpResponse:
    subject = _subject(request.user, assessment_id, subject_id, Right.EDIT)
    closing.release(subject)
    messages.success(request, f"The report is released. Copy its link and send it to {subject}.")
    return redirect(subject.results_url)


@require_POST
def email(request: AuthorRequest, assessment_id: UUID, subject_id: int) -> HttpResponse:
    subject = _subject(request.user, assessment_id, subject_id, Right.EDIT)
    try:
        messages.success(request, f"Sending the report to {email_report(subject)}.")
    except NotQueued as refusal:
        messages.error(request, str(refusal))
    return redirect(subject.results_url)


@require_POST
def withdraw(request: AuthorRequest, assessment_id: UUID, subject_id: int) -> HttpResponse:
    subject = _subject(request.user, assessment_id, subject_id, Right.EDIT)
    closing.withdraw(subject)
    messages.success(request, f"The link to the report on {subject} no longer works.")
    return redirect(subject.results_url)


@require_safe
def preview(request: AuthorRequest, assessment_id: UUID, subject_id: int) -> HttpResponse:
    subject = _subject(request.user, assessment_id, subject_id, Right.SEE)
    if not subject.readable:
        return _not_yet(request, subject)
    return report_page(request, report_panel(subject), reviewed=subject)


@require_safe
def preview_pdf(request: AuthorRequest, assessment_id: UUID, subject_id: int) -> HttpResponse:
    subject = _subject(request.user, assessment_id, subject_id, Right.SEE)
    return report_pdf(report_panel(subject)) if subject.readable else _not_yet(request, subject)


@require_safe
def together(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    from assessments.flows.rating.all_subjects import Together

    assessment = require(request.user, assessment_id, Right.SEE)
    context = Together(assessment, request.GET).context(request.GET.get("sort", "name"))
    return render(request, "results/rating/together.html", context)


def _subject(user: User, assessment_id: UUID, subject_id: int, right: Right) -> Subject:
    assessment = require(user, assessment_id, right)
    if assessment.live_id is None:
        raise Http404
    return get_object_or_404(assessment.subjects, pk=subject_id)


def _not_yet(request: AuthorRequest, subject: Subject) -> HttpResponse:
    messages.error(request, f"Close the ratings of {subject} to read their report.")
    return redirect(subject.results_url)


def _check_may_remove(
    request: AuthorRequest, assessment: Assessment, assignments: QuerySet[Assignment]
) -> None:
    begun = Q(done=False, sittings__isnull=False)
    if assignments.filter(begun | Q(done=True, group=SELF)).exists():
        require_to_erase(request.user, assessment, "their self-rating or a rating that they began")
