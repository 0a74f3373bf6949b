"""Queues the webhook calls and emails that follow a completed response."""

import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from assessments.attempt import Attempt
from assessments.batching import batches_of
from assessments.delivery import mail, outbox
from assessments.delivery.chats import chat_at
from assessments.document.document import Document
from assessments.models import Assessment, Cohort, Delivery, Response
from assessments.publishing import live_document
from assessments.results.privacy import Privacy
from config.limits import rates

BATCH = 500  # responses whose calls are queued in one transaction
NOTICE_GAP = timedelta(minutes=15)
# Anyone can type anyone's address, so a link must not become a way to flood one.
REPORTS_A_DAY = 5
HELD_BACK = (
    "Held back: in a day, only {most:,} results go to addresses that people typed. "
    "If these responses are real, press Try again now."
)


def announce(attempt: Attempt) -> None:
    """Call it in the transaction that completes the attempt, so that both happen or neither."""
    assessment = attempt.assessment
    if assessment.tells_anyone:
        outbox.lock(assessment.pk)
        outbox.queue(assessment, [*_calls(attempt), *_report(attempt), *_notice(attempt)])


def announce_correction(attempt: Attempt) -> None:
    """Tells again those who have been told a score, once a late answer has changed it."""
    announce_marks(attempt.assessment, [attempt])
    if attempt.assessment.emails_reports:
        outbox.lock(attempt.assessment.pk)
        waiting = attempt.response.deliveries.filter(webhook=None, state=Delivery.State.WAITING)
        if not waiting.filter(at__gt=timezone.now()).exists():
            outbox.queue(attempt.assessment, list(_report(attempt)))


def announce_marks(assessment: Assessment, attempts: Sequence[Attempt]) -> None:
    """Tells each webhook that has heard of these responses that their marks have changed.

    Call it in the transaction that changes them. Chats are left out, or a regrade would flood them.
    """
    if not (attempts and assessment.has_webhooks):
        return
    outbox.lock(assessment.pk)
    privacy, now = Privacy.of(assessment), timezone.now()
    # That a hidden mark has changed would say what the person answered.
    shown = [a.response for a in attempts if not privacy.hides_scores(a.response.version_id)]
    programs = [webhook for webhook in assessment.webhooks.all() if not chat_at(webhook.url)]
    calls = Delivery.objects.filter(response__in=shown, webhook__in=programs)
    # A call is composed as it is sent, so one that has not begun will have the new mark.
    not_begun = Q(scheduled=False) | Q(at__gt=now)
    coming = calls.filter(not_begun, state=Delivery.State.WAITING, tries=0)
    pair = "webhook", "response"
    updates = [
        Delivery(
            assessment=assessment,
            kind=Delivery.Kind.UPDATE,
            webhook_id=webhook,
            response_id=key,
            at=now,
        )
        for webhook, key in set(calls.values_list(*pair)) - set(coming.values_list(*pair))
    ]
    outbox.queue(assessment, updates)


def choose_emails(assessment: Assessment, *, emails_author: bool, emails_reports: bool) -> None:
    assessment.emails_author, assessment.emails_reports = emails_author, emails_reports
    assessment.save(update_fields=["emails_author", "emails_reports"])


def has_report(document: Document) -> bool:
    """Whether those who answer get a result of their own."""
    return document.kind.scored and not document.kind.rates_others


def emails_report(attempt: Attempt) -> bool:
    return attempt.assessment.emails_reports and has_report(attempt.document) and mail.is_set_up()


def is_past_daily_cap(assessment: Assessment) -> bool:
    """Whether a result for an address that someone typed would now be held back."""
    return assessment.emails_reports and rates.RESULT_EMAILS.of(assessment.pk).is_used_up()


def will_email_report(attempt: Attempt) -> bool:
    """As far as can be told before they finish."""
    return emails_report(attempt) and (
        _has_invited_address(attempt.response) or not is_past_daily_cap(attempt.assessment)
    )


def report_not_sent(attempt: Attempt) -> bool:
    """Whether they gave an address for their result, and it was held back or refused."""
    response = attempt.response
    if attempt.preview or not (response.email and response.submitted_at and emails_report(attempt)):
        return False
    if response.submitted_at < timezone.now() - timedelta(days=1):  # the log is not kept for ever
        return False
    reports = response.deliveries.filter(kind=Delivery.Kind.REPORT)
    return not reports.exclude(state=Delivery.State.FAILED).exists()


def _has_invited_address(response: Response) -> bool:
    return bool(
        response.email and response.invitation and response.invitation.email == response.email
    )


def who_gets_reports(assessment: Assessment) -> str:
    """The end of “The result is emailed to …”, or an empty string if nobody's can be."""
    document = live_document(assessment)
    if document is None or not has_report(document) or document.settings.keeps_no_identity:
        return ""
    if document.settings.contact.email != "off":
        return "the address that they give"
    invited = assessment.invitations.exclude(email="").exists()
    return "those who were invited with an address" if invited else ""


def is_discreet(document: Document) -> bool:
    """Whether a message sent at once would reveal when an anonymous person answered."""
    return document.settings.keeps_no_identity or document.kind.rates_others


def _when(document: Document) -> datetime:
    now = timezone.now()
    if not is_discreet(document):
        return now
    on_the_hour = now.replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)
    return on_the_hour + timedelta(seconds=random.SystemRandom().random())  # hides the order


def announce_cohorts(assessment: Assessment) -> None:
    """Tells the webhooks of the anonymous responses that have been released, in no order."""
    new, now = assessment.cohorts.filter(to_announce=True), timezone.now()
    for batch in batches_of(Response.objects.filter(cohort__in=new), BATCH):
        _announce_whole(assessment, new.filter(pk__in=set(batch.values())), now)
    new.filter(responses=None).update(to_announce=False)


@transaction.atomic
def _announce_whole(assessment: Assessment, new: QuerySet[Cohort], now: datetime) -> None:
    outbox.lock(assessment.pk)
    keys = list(Response.objects.filter(cohort__in=new).values_list("pk", flat=True))
    calls = [
        Delivery(
            assessment=assessment,
            kind=Delivery.Kind.RESPONSE,
            webhook=webhook,
            response_id=key,
            at=now,
        )
        for webhook in assessment.webhooks.all()
        for key in keys
    ]
    outbox.queue(assessment, calls)
    new.update(to_announce=False)


def _calls(attempt: Attempt) -> Iterator[Delivery]:
    document = attempt.document
    if document.holds_back_responses and not attempt.response.cohort_id:
        return
    for webhook in attempt.assessment.webhooks.all() if attempt.assessment.has_webhooks else ():
        yield Delivery(
            assessment=attempt.assessment,
            kind=Delivery.Kind.RESPONSE,
            webhook=webhook,
            response=attempt.response,
            at=_when(attempt.document),
        )


def _report(attempt: Attempt) -> Iterator[Delivery]:
    assessment, response = attempt.assessment, attempt.response
    if not (response.email and emails_report(attempt)):
        return
    theirs = assessment.deliveries.filter(kind=Delivery.Kind.REPORT, address=response.email)
    if theirs.filter(at__gt=timezone.now() - timedelta(days=1)).count() >= REPORTS_A_DAY:
        return
    report = Delivery(
        assessment=assessment, kind=Delivery.Kind.REPORT, response=response, address=response.email
    )
    if not (_has_invited_address(response) or rates.RESULT_EMAILS.of(assessment.pk).take()):
        report.state = Delivery.State.FAILED
        report.outcome = HELD_BACK.format(most=rates.RESULT_EMAILS.most)
    yield report


def _notice(attempt: Attempt) -> Iterator[Delivery]:
    """The notice to the author. Responses that arrive close together share one."""
    assessment = attempt.assessment
    if not (assessment.emails_author and mail.is_set_up()):
        return
    notices = assessment.deliveries.filter(kind=Delivery.Kind.NOTICE)
    not_yet_due = notices.filter(state=Delivery.State.WAITING, tries=0, at__gt=timezone.now())
    if not_yet_due.update(count=F("count") + 1):
        return
    when = _when(attempt.document)
    if last := notices.order_by("-at").first():
        when = max(when, last.at + NOTICE_GAP)
    yield Delivery(assessment=assessment, kind=Delivery.Kind.NOTICE, at=when)
