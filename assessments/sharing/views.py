"""What an author does to a link, other than editing its settings."""

from datetime import timedelta
from typing import Any
from uuid import UUID

import segno
from django import forms
from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from assessments.models import Assessment, Invitation
from assessments.models.assessment import new_slug
from assessments.ownership import owned
from assessments.publishing import load
from assessments.results.downloads import csv_download
from assessments.results.sheet import Sheet
from assessments.sharing.people import Person, read_people
from config.accounts.access import AuthorRequest
from config.files import MAX_BYTES, UnreadableFile
from config.office import table_text
from config.tables import BadTable


class ListForm(forms.Form):
    """A list that is pasted or uploaded. `read` makes `entries` of its text."""

    text = forms.CharField(
        label="People",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
        help_text="One to a line: a name, an email address, or both. For a timed exam, add a "
        "comma and any extra minutes. You can paste columns from a spreadsheet.",
    )
    file = forms.FileField(label="Or upload a CSV or Excel file", required=False)

    def read(self, text: str) -> list[Any]:
        return read_people(text)

    def clean(self) -> None:
        upload = self.cleaned_data.get("file")
        typed = self.cleaned_data.get("text", "").encode()
        try:
            self.entries = self.read(table_text(upload.read(MAX_BYTES + 1) if upload else typed))
        except BadTable as bad:
            self.add_error("file" if upload else "text", f"Line {bad.line}: {bad}")
        except UnreadableFile as bad:
            self.add_error("file", str(bad))
        else:
            if not self.entries and not self.errors:
                self.add_error("text", "There is nobody in this list.")


def invitations(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = owned(request, assessment_id)
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        added = invite(assessment, form.entries)
        again = len(form.entries) - added
        note = f" {again} had one already." if again else ""
        messages.success(request, f"Made {added} personal link{'s' * (added != 1)}.{note}")
        return redirect("invitations", assessment_id)
    context = {"assessment": assessment, "form": form, "invitations": assessment.invitations.all()}
    return render(request, "results/share/invitations.html", context)


def invite(assessment: Assessment, people: list[Person]) -> int:
    """Someone who is listed again keeps their link, and takes any new extra time."""
    known = {i.email or i.name.casefold(): i for i in assessment.invitations.all()}
    new = []
    for person in people:
        key = person.email or person.name.casefold()
        if key not in known:
            known[key] = Invitation(assessment=assessment, **vars(person))
            new.append(known[key])
        elif person.extra_minutes:
            _grant_time(known[key], person.extra_minutes)
    return len(Invitation.objects.bulk_create(new))


def _grant_time(invitation: Invitation, extra_minutes: int) -> None:
    """A clock that is running gains the time too, but never loses any."""
    invitation.extra_minutes = extra_minutes
    if invitation.pk is None:  # listed twice in one list
        return
    invitation.save(update_fields=["extra_minutes"])
    running = invitation.responses.filter(submitted_at=None, deadline__gt=timezone.now())
    for response in running:
        minutes = load(response.version_id).document.settings.exam.minutes or 0
        deadline = response.started_at + timedelta(minutes=minutes + extra_minutes)
        running.filter(pk=response.pk, deadline__lt=deadline).update(deadline=deadline)


@require_safe
def invitations_csv(request: AuthorRequest, assessment_id: UUID) -> StreamingHttpResponse:
    everyone = owned(request, assessment_id).invitations.all()
    rows = [[i.name, i.email, i.url, "yes" if i.uses else "no"] for i in everyone]
    return csv_download(Sheet(["name", "email", "link", "used"], rows), "personal links")


@require_POST
def withdraw(request: AuthorRequest, assessment_id: UUID, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(owned(request, assessment_id).invitations, pk=invitation_id)
    invitation.responses.filter(submitted_at=None).delete()
    invitation.delete()
    return redirect("invitations", assessment_id)


@require_POST
def set_closed(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = owned(request, assessment_id)
    assessment.closed = request.POST.get("closed") == "yes"
    assessment.save(update_fields=["closed"])
    return redirect("share", assessment_id)


@require_POST
def replace_link(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = owned(request, assessment_id)
    assessment.slug = new_slug()
    assessment.save(update_fields=["slug"])
    messages.success(request, "The old link no longer works. People who are half-way can finish.")
    return redirect("share", assessment_id)


@require_safe
def qr_code(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    response = HttpResponse(content_type="image/png")
    code = segno.make_qr(owned(request, assessment_id).share_url, error="m")
    code.save(response, kind="png", scale=16)  # type: ignore[arg-type]
    return response
