"""The list of unfinished responses, and finding and erasing one person."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from assessments.actions import record
from assessments.document.values import clean_line
from assessments.erasure import empty_files, erase_responses, files_naming
from assessments.models import Action
from assessments.permissions import Right, require
from assessments.personal_data import people, unfinished
from config.accounts.access import AuthorRequest

PAGE = 50


class SeenForm(forms.Form):
    seen = forms.DateTimeField()  # when the list was drawn, so that later arrivals are spared


@require_safe
def list_unfinished(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.SEE)
    page = Paginator(unfinished.listed_in(assessment), PAGE).get_page(request.GET.get("page"))
    total = unfinished.unfinished_in(assessment).count()
    context = {
        "assessment": assessment,
        "page": page,
        "rows": list(map(unfinished.Begun.of, page)),
        "total": total,
        "anonymous": max(total - page.paginator.count, 0),
        "seen": timezone.now().isoformat(),
    }
    return render(request, "personal_data/unfinished.html", context)


@require_POST
def erase_all_unfinished(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.MANAGE)
    form = SeenForm(request.POST)
    if form.is_valid():
        count = unfinished.erase_unfinished(assessment, form.cleaned_data["seen"])
        record(assessment, Action.Kind.ERASED_UNFINISHED, request.user, count)
        messages.success(request, f"Erased {count:,} unfinished response{pluralize(count)}.")
    return redirect("unfinished", assessment_id)


@require_POST
def erase_unfinished(
    request: AuthorRequest, assessment_id: UUID, response_id: UUID
) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.MANAGE)
    get_object_or_404(assessment.responses, public_id=response_id)
    if erase_responses(unfinished.listed_in(assessment).filter(public_id=response_id)):
        record(assessment, Action.Kind.ERASED_UNFINISHED, request.user)
        messages.success(request, "The unfinished response is erased.")
    else:
        messages.error(request, "That response is no longer unfinished, so it was kept.")
    return redirect("unfinished", assessment_id)


@require_safe
def find_person(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.MANAGE)
    words = clean_line(request.GET.get("q", ""))
    context = {
        "assessment": assessment,
        "words": words,
        "has_anonymous": bool(unfinished.discreet_versions(assessment)),
    }
    if words:
        found = people.find_people(assessment, words)
        context |= {
            "found": found[:PAGE],
            "more": len(found[PAGE:]),
            "mentions": people.find_mentions(assessment, words),
            "files": files_naming(assessment, [words]),
        }
    return render(request, "personal_data/find.html", context)


@require_POST
def erase_person(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.MANAGE)
    words, keys = clean_line(request.POST.get("q", "")), set(request.POST.getlist("person"))
    if "files" in request.POST:
        empty_files(assessment, [words])
        messages.success(request, "No waiting file has that name in it now.")
    elif erased := people.erase_people(assessment, keys):
        record(assessment, Action.Kind.ERASED_PEOPLE, request.user, erased)
        messages.success(request, "What you chose is erased. Anything that is left is shown below.")
    else:
        messages.error(request, "That was erased already." if keys else "Tick whom to erase.")
    return redirect(reverse("find-person", args=[assessment_id], query={"q": words}))
