"""The Rounds tab: starting, renaming and undoing a round, and the schedule.

Its days and times are the owner's, as on the Share tab.
"""

from collections.abc import Callable
from functools import wraps
from itertools import islice
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from assessments.delivery import inviting
from assessments.delivery.next_round import start_and_invite
from assessments.delivery.scheduled import is_unused
from assessments.models import Assessment, Round
from assessments.permissions import Right, require
from assessments.publishing import live_document
from assessments.results.privacy import SMALLEST_GROUP
from assessments.rounds import rounds_of
from assessments.sharing import rounds
from assessments.sharing.gate import state_of
from assessments.sharing.round_forms import ScheduleForm, StartForm
from assessments.sharing.schedules import coming_starts, schedule_of
from config.accounts.access import AuthorRequest
from config.server import address

View = Callable[..., HttpResponse]


def rounds_view(view: View) -> View:
    @wraps(view)
    def found(request: AuthorRequest, assessment_id: UUID, **kwargs: Any) -> HttpResponse:
        assessment = require(request.user, assessment_id, Right.EDIT)
        with timezone.override(assessment.owner.zone):
            return view(request, assessment, **kwargs)

    return found


@require_http_methods(["GET", "HEAD", "POST"])
@rounds_view
def overview(request: AuthorRequest, assessment: Assessment) -> HttpResponse:
    form = _schedule_form(assessment, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("rounds", assessment.pk)
    return _overview(request, assessment, form)


@require_http_methods(["GET", "HEAD", "POST"])
@rounds_view
def start(request: AuthorRequest, assessment: Assessment) -> HttpResponse:
    if assessment.live_id is None or not rounds.has_rounds(assessment):
        return redirect("rounds", assessment.pk)
    opens, closes = (
        moment if moment and moment > timezone.now() else None
        for moment in (assessment.opens_at, assessment.closes_at)
    )
    initial = {
        "after": assessment.round,
        "name": Round(name=rounds.next_name(rounds_of(assessment))),
        "closes": closes,
        "invites": True,
        "note": inviting.last_note(assessment),
    }
    form = StartForm(assessment, request.POST or None, initial=initial)
    if form.is_valid():
        try:
            emailed = start_and_invite(assessment, **form.cleaned_data, actor=request.user)
        except rounds.RoundRefused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _started(assessment, emailed))
            return redirect("rounds", assessment.pk)
    unfinished = assessment.responses.filter(submitted_at=None).count()
    context = _context(assessment) | {"form": form, "unfinished": unfinished, "not_before": opens}
    return render(request, "rounds/start.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@rounds_view
def rename(request: AuthorRequest, assessment: Assessment) -> HttpResponse:
    if request.method != "POST":  # a reload, after a refusal
        return redirect("rounds", assessment.pk)
    name, number = request.POST.get("name", ""), _number(request)
    try:
        rounds.rename_round(assessment, number, name, request.user)
    except rounds.RoundRefused as refusal:
        if 1 <= number <= assessment.round:
            refused = {"number": number, "name": name, "error": str(refusal)}
            return _overview(request, assessment, _schedule_form(assessment), refused=refused)
        messages.error(request, str(refusal))
    return redirect("rounds", assessment.pk)


@require_POST
@rounds_view
def undo(request: AuthorRequest, assessment: Assessment) -> HttpResponse:
    try:
        rounds.undo_start(assessment, _number(request), request.user)
    except rounds.RoundRefused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"The current round is “{rounds_of(assessment)[-1]}”.")
    return redirect("rounds", assessment.pk)


def _number(request: AuthorRequest) -> int:
    """Of the round that a form is about, or 0."""
    try:
        return int(request.POST.get("round", ""))
    except ValueError:
        return 0


def _schedule_form(assessment: Assessment, posted: QueryDict | None = None) -> ScheduleForm:
    schedule = schedule_of(assessment)
    coming = next(coming_starts(schedule, rounds_of(assessment)[-1]), None)
    return ScheduleForm(posted, instance=schedule, initial={"next_on": coming})


def _overview(
    request: AuthorRequest, assessment: Assessment, form: ScheduleForm, **extra: object
) -> HttpResponse:
    context = _context(assessment) | {
        "form": form,
        "can_undo": rounds.can_undo_start(assessment),
        "first_version": assessment.versions.defer("document").first(),
    }
    return render(request, "rounds/overview.html", context | extra)


def _context(assessment: Assessment) -> dict[str, object]:
    every, schedule = rounds_of(assessment), schedule_of(assessment)
    counts = dict(assessment.responses.completed().values_list("round").annotate(Count("pk")))
    people = inviting.recipients_of(assessment)
    return {
        "assessment": assessment,
        "document": live_document(assessment),
        "state": state_of(assessment),
        "has_rounds": rounds.has_rounds(assessment),
        "rounds": [(each, counts.get(each.number, 0)) for each in reversed(every)],
        "current": every[-1],
        "count": counts.get(assessment.round, 0),
        "is_unused": is_unused(assessment, every[-1]),
        "schedule": schedule,
        "coming": list(islice(coming_starts(schedule, every[-1]), 3)),
        "smallest_group": SMALLEST_GROUP,
        "today": timezone.localdate(),
        "people": inviting.Headcount.of(people),
        "reach": address.reach(address.base_url()),
    }


def _started(assessment: Assessment, emailed: int | None) -> str:
    current = rounds_of(assessment)[-1]
    if emailed is None:
        return f"Nothing more was started. The current round is “{current}”."
    sending = f" Sending {emailed:,} email{pluralize(emailed)}." if emailed else ""
    return f"“{current}” has started.{sending}"
