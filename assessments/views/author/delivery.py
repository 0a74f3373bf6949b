"""The author's pages for email and webhooks, and the log of what was sent."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from assessments.delivery import inviting, outbox, webhooks
from assessments.delivery.announcing import choose_emails, has_report, is_discreet
from assessments.delivery.faults import NotQueued
from assessments.delivery.forms import EmailsForm, NoteForm, WebhookForm
from assessments.flows.letters import invitation_words
from assessments.models import Webhook
from assessments.permissions import Right, require
from assessments.publishing import every_version, live_document
from config.accounts.access import AuthorRequest
from config.server import address

LOG_PAGE = 50
PEOPLE_PAGE = 200


@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.MANAGE)
    form = WebhookForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            webhooks.add(assessment, form.cleaned_data["url"])
        except webhooks.NotAdded as refusal:
            form.add_error("url", str(refusal))
        else:
            messages.success(request, "The webhook is added. It hears of responses from now on.")
            return redirect("delivery", assessment_id)
    document = live_document(assessment)
    context = {
        "assessment": assessment,
        "document": document,
        "form": form,
        "has_report": document is None or has_report(document),
        "discreet": document is not None and is_discreet(document),
        "webhooks": webhooks.with_secrets(assessment),
    }
    return render(request, "delivery/overview.html", context)


@require_POST
def set_emails(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.MANAGE)
    form = EmailsForm(request.POST)
    if form.is_valid():
        choose_emails(assessment, **form.cleaned_data)
        messages.success(request, "Saved. It applies to responses from now on.")
    return redirect("delivery", assessment_id)


@require_POST
def test_email(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    outbox.queue_test(require(request.user, assessment_id, Right.MANAGE))
    return redirect("delivery-log", assessment_id)


@require_POST
def test_webhook(request: AuthorRequest, assessment_id: UUID, webhook_id: int) -> HttpResponse:
    try:
        webhooks.send_test(_webhook(request, assessment_id, webhook_id))
    except NotQueued as refusal:
        messages.error(request, str(refusal))
        return redirect("delivery", assessment_id)
    return redirect("delivery-log", assessment_id)


@require_POST
def replace_secret(request: AuthorRequest, assessment_id: UUID, webhook_id: int) -> HttpResponse:
    webhooks.replace_secret(_webhook(request, assessment_id, webhook_id))
    messages.success(request, "It has a new signing secret. Give that to the other program.")
    return redirect("delivery", assessment_id)


@require_POST
def remove_webhook(request: AuthorRequest, assessment_id: UUID, webhook_id: int) -> HttpResponse:
    webhooks.remove(_webhook(request, assessment_id, webhook_id))
    messages.success(request, "The webhook is removed.")
    return redirect("delivery", assessment_id)


@require_safe
def log(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    newest = outbox.log_of(assessment, only_troubled="trouble" in request.GET)
    page = Paginator(newest, LOG_PAGE).get_page(request.GET.get("page"))
    context = {
        "assessment": assessment,
        "page": page,
        "discreet": [v.id for v in every_version(assessment) if is_discreet(v.document)],
        "busy": any(delivery.is_imminent for delivery in page),  # read before the count
        "troubled": outbox.troubled(assessment.deliveries.all()).count(),
    }
    return render(request, "delivery/log.html", context)


@require_POST
def send_again(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    count = outbox.send_again(assessment, assessment.deliveries.all())
    messages.success(request, f"Trying {count:,} again.")
    return redirect("delivery-log", assessment_id)


@require_http_methods(["GET", "HEAD", "POST"])
def email_links(request: AuthorRequest, assessment_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.EDIT)
    form = NoteForm(
        request.POST if request.method == "POST" else None,
        initial={"note": inviting.last_note(assessment)},
    )
    if form.is_valid():
        who, note = request.POST.get("who", ""), form.cleaned_data["note"]
        with suppress(NotQueued):  # the page says why
            if count := inviting.email_links(assessment, who, note):
                messages.success(request, f"Sending {count:,} email{pluralize(count)}.")
            return redirect(request.get_full_path())
    everyone, document = inviting.recipients_of(assessment), live_document(assessment)
    to_invite = sum(recipient.to_invite for recipient in everyone)
    silent = [recipient for recipient in everyone if recipient.awaited_by_email]
    example = max(silent, key=lambda r: r.to_invite).person if silent else None
    context = {
        "assessment": assessment,
        "obstacle": inviting.obstacle(assessment),
        "form": form,
        "page": Paginator(everyone, PEOPLE_PAGE).get_page(request.GET.get("page")),
        "to_invite": to_invite,
        "to_remind": sum(recipient.to_remind for recipient in everyone),
        "unreachable": sum(not recipient.person.email for recipient in everyone),
        "opted_out": sum(recipient.opted_out for recipient in everyone),
        "words": example and document and invitation_words(example, document, "", not to_invite),
        "document": document,
        "reach": address.reach(address.base_url()),
        "busy": any(recipient.last and recipient.last.is_imminent for recipient in everyone),
    }
    return render(request, "delivery/links.html", context)


def _webhook(request: AuthorRequest, assessment_id: UUID, webhook_id: int) -> Webhook:
    assessment = require(request.user, assessment_id, Right.MANAGE)
    return get_object_or_404(assessment.webhooks, pk=webhook_id)
