"""What an author does to a link, other than editing its settings."""

from uuid import UUID

import segno
from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from assessments.grouping.paths import BadGroup, key_of
from assessments.groups import GroupTree
from assessments.models import Assessment, Invitation
from assessments.permissions import Right, require
from assessments.publishing import live_document
from assessments.results.sheet import Sheet
from assessments.sharing import links
from assessments.sharing.correcting import CorrectionForm, correct, second_links
from assessments.sharing.forms import ListForm
from assessments.sharing.invitations import invite, remove_extra_time, withdraw_as
from assessments.sharing.people import Person
from assessments.views.author.downloads import csv_download
from config.accounts.access import AuthorRequest

REPLACED = (
    "Nobody new can start at the old link. People who are half-way can finish in the browser that "
    "they began in, or at their “Continue later” link."
)
SECOND_LINK = (
    "{} has the address of someone who had a link already. If they are the same person, press "
    "Edit beside the new link."
)


def invitations(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        before = dict(assessment.invitations.values_list("pk", "email"))
        try:
            added = invite(assessment, form.entries)
        except BadGroup as bad:
            form.add_error(None, str(bad))
        else:
            messages.success(request, _invited(added, form.entries))
            if second := second_links(assessment, before):
                messages.info(request, SECOND_LINK.format(second[0]))
            return redirect("invitations", assessment_id)
    document = live_document(assessment)
    context = {
        "assessment": assessment,
        "form": form,
        "invitations": _with_groups(assessment),
        "anonymous": document and document.settings.keeps_no_identity,
        "under_way": set(
            assessment.responses.filter(submitted_at=None).values_list("invitation", flat=True)
        ),
    }
    return render(request, "results/share/invitations.html", context)


def _invited(added: int, people: list[Person]) -> str:
    notes = [f"Made {added} personal link{pluralize(added)}."]
    if again := len(people) - added:
        notes.append(f"{again} had one already or came twice.")
    if left_out := next((cell for person in people for cell in person.left_out), None):
        notes.append(
            f"A column with no heading was left out (“{left_out[:40]}”). To make groups of it, "
            "paste the list again under headings such as Name, Email and Team."
        )
    if groups := len({key_of(person.group) for person in people if person.group}):
        notes.append(f"The list puts people in {groups} group{pluralize(groups)}.")
    return " ".join(notes)


def _with_groups(assessment: Assessment) -> list[tuple[Invitation, str]]:
    """Each invitation, with its group's path."""
    tree = GroupTree.of(assessment)
    paths = {key: tree.path(group) for key, group in tree.by_id.items()}
    everyone = assessment.invitations.select_related("group")
    return [(each, paths.get(each.group_id or 0, "")) for each in everyone]


@require_safe
def invitations_csv(request: AuthorRequest, assessment_id: UUID) -> StreamingHttpResponse:
    everyone = _with_groups(require(request.user, assessment_id, Right.EDIT))
    header = ["name", "email", "link", "used", "group"]
    width = len(header) if any(path for _, path in everyone) else -1
    rows = [[i.name, i.email, i.url, "yes" if i.uses else "no", path] for i, path in everyone]
    return csv_download(Sheet(header[:width], [row[:width] for row in rows]), "personal links")


@require_http_methods(["GET", "HEAD", "POST"])
def correct_invitation(
    request: AuthorRequest, assessment_id: UUID, invitation_id: int
) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    invitation = get_object_or_404(assessment.invitations, pk=invitation_id)
    form = CorrectionForm(invitation, request.POST.dict() if request.method == "POST" else None)
    if form.is_valid():
        correct(invitation, **form.cleaned_data)
        messages.success(request, "Corrected.")
        return redirect("invitations", assessment_id)
    context = {"assessment": assessment, "invitation": invitation, "form": form}
    return render(request, "results/share/correct.html", context)


@require_POST
def withdraw(request: AuthorRequest, assessment_id: UUID, invitation_id: int) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    invitation = get_object_or_404(assessment.invitations, pk=invitation_id)
    withdraw_as(request.user, invitation)
    return redirect("invitations", assessment_id)


@require_POST
def remove_time(request: AuthorRequest, assessment_id: UUID, invitation_id: int) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    remove_extra_time(get_object_or_404(assessment.invitations, pk=invitation_id))
    messages.success(request, "The extra time is removed. An exam that is under way keeps it.")
    return redirect("invitations", assessment_id)


@require_POST
def set_closed(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    if request.POST.get("closed") == "yes":
        links.set_closed(assessment, True)
    elif links.reopen(assessment):
        messages.success(request, "Its closing date had passed, so it now has none.")
    return redirect("share", assessment_id)


@require_POST
def replace_link(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    links.replace_link(require(request.user, assessment_id, Right.EDIT))
    messages.success(request, REPLACED)
    return redirect("share", assessment_id)


@require_safe
def qr_code(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    return qr_image(require(request.user, assessment_id, Right.SEE).share_url)


def qr_image(url: str) -> HttpResponse:
    response = HttpResponse(content_type="image/png")
    code = segno.make_qr(url, error="m")
    code.save(response, kind="png", scale=16)  # type: ignore[arg-type]
    return response
