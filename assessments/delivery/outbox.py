"""Sending deliveries in turn, and trying again.

An assessment's email is one line, and each of its webhooks is another. Only the delivery at the
head of a line gets a job, and each job hands on to the next. So 5,000 invitations, or a receiver
that has stopped answering, hold one of a worker's threads and never all of them.
"""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from assessments.delivery import mail, webhook_calls
from assessments.delivery.chats import body_for
from assessments.delivery.events import event_for
from assessments.delivery.faults import LockedOut, NotDelivered, NotWanted, Throttled, Undeliverable
from assessments.models import Assessment, Delivery, Webhook
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, register

PAUSES = [timedelta(seconds=s) for s in (10, 60, 300, 1800, 2 * 3600, 6 * 3600, 15 * 3600)]
LONGEST_PAUSE = timedelta(days=1)


def lock(assessment_id: UUID | str) -> None:
    """Take this lock to add or schedule a delivery, so that none is left without a job."""
    Assessment.lock(assessment_id)


@transaction.atomic(savepoint=False)
def queue(assessment: Assessment, deliveries: Sequence[Delivery]) -> None:
    lock(assessment.pk)
    Delivery.objects.bulk_create(deliveries)
    for webhook_id in {delivery.webhook_id for delivery in deliveries}:
        _advance(assessment.pk, webhook_id)


def queue_test(assessment: Assessment, webhook: Webhook | None = None) -> None:
    """Queues a test of the webhook, or else of email. It is sent exactly as real ones are."""
    fields = {"kind": Delivery.Kind.TEST, "webhook": webhook, "state": Delivery.State.WAITING}
    if not assessment.deliveries.filter(**fields).exists():
        queue(assessment, [Delivery(assessment=assessment, **fields)])


@transaction.atomic
def send_again(assessment: Assessment, deliveries: QuerySet[Delivery]) -> int:
    """Retries at once the deliveries that failed or await a retry, and returns how many."""
    lock(assessment.pk)
    stuck = troubled(deliveries)
    lines = set(stuck.values_list("webhook_id", flat=True))
    count = stuck.update(
        state=Delivery.State.WAITING, at=timezone.now(), scheduled=False, tries=0, outcome=""
    )
    for webhook_id in lines:
        _advance(assessment.pk, webhook_id)
    return count


def troubled(deliveries: QuerySet[Delivery]) -> QuerySet[Delivery]:
    paused = deliveries.filter(state=Delivery.State.WAITING, tries__gt=0, at__gt=timezone.now())
    failed = deliveries.filter(state=Delivery.State.FAILED)
    return (paused | failed).exclude(kind=Delivery.Kind.TEST)


def log_of(assessment: Assessment, *, only_troubled: bool = False) -> QuerySet[Delivery]:
    """Newest first."""
    deliveries = assessment.deliveries.all()
    shown = troubled(deliveries) if only_troubled else deliveries
    return shown.select_related("webhook", "response").defer("note").order_by("-at")


def _line(assessment_id: UUID | str, webhook_id: int | None) -> QuerySet[Delivery]:
    return Delivery.objects.filter(
        assessment__pk=assessment_id, webhook=webhook_id, state=Delivery.State.WAITING
    )


def _advance(assessment_id: UUID | str, webhook_id: int | None) -> None:
    line = _line(assessment_id, webhook_id)
    head = line.order_by("at", "pk").first()  # the key is random, so a tie shows no order
    if head and not head.scheduled:
        line.filter(pk=head.pk).update(scheduled=True)
        DELIVER.enqueue_for(
            head.at,
            assessment=str(assessment_id),
            webhook=webhook_id,
            delivery=str(head.pk),
            due=head.at.isoformat(),
        )


def _own(job: Job) -> QuerySet[Delivery]:
    """Empty if the job's delivery has since been erased, or given another time and job."""
    line = _line(job.payload["assessment"], job.payload["webhook"])
    return line.filter(pk=job.payload["delivery"], at=job.payload["due"])


def _work(job: Job) -> Commit:
    related = "assessment__owner", "webhook", "response", "invitation", "rater", "subject"
    delivery = _own(job).select_related(*related).first()  # any could be erased at any moment
    if delivery and delivery.assessment.is_deleted:
        return lambda: ""  # the rest of its line is given no job
    if delivery is None:
        return partial(_hand_on, job)
    try:
        if delivery.webhook:
            body = body_for(delivery.webhook.url, event_for(delivery))
            outcome = webhook_calls.post(delivery.webhook, delivery.pk, body)
        else:
            outcome = mail.send(mail.letter_for(delivery), delivery)
    except NotWanted:
        return partial(_drop, job)
    except NotDelivered as fault:
        return partial(_note_fault, job, delivery, fault)
    return partial(_end, job, Delivery.State.SENT, outcome, delivery.tries + 1)


def _note_fault(job: Job, delivery: Delivery, fault: NotDelivered) -> str:
    if isinstance(fault, Throttled) and delivery.kind != Delivery.Kind.TEST:
        return _pause_line(job, delivery, fault)
    if isinstance(fault, LockedOut):
        behind = _line(delivery.assessment_id, delivery.webhook_id).exclude(pk=delivery.pk)
        behind.update(state=Delivery.State.FAILED, outcome=str(fault), at=timezone.now())
    spent = delivery.kind == Delivery.Kind.TEST or delivery.tries >= len(PAUSES)
    if spent or isinstance(fault, Undeliverable):
        return _end(job, Delivery.State.FAILED, str(fault), delivery.tries + 1)
    pause = min(max(PAUSES[delivery.tries], fault.wait), LONGEST_PAUSE)
    _own(job).update(
        at=timezone.now() + pause, scheduled=False, tries=delivery.tries + 1, outcome=str(fault)
    )
    return _hand_on(job)


def _pause_line(job: Job, delivery: Delivery, fault: Throttled) -> str:
    """It uses up nobody's tries, since a long list may need several days' allowance."""
    resumes = timezone.now() + fault.wait
    line = _line(delivery.assessment_id, delivery.webhook_id).filter(at__lt=resumes)
    idle = line.filter(Q(scheduled=False) | Q(pk=delivery.pk))  # another job may be sending its own
    idle.update(at=resumes, scheduled=False, tries=Greatest("tries", 1), outcome=str(fault))
    return _hand_on(job)


def _end(job: Job, state: Delivery.State, outcome: str, tries: int) -> str:
    _own(job).update(state=state, outcome=outcome, tries=tries, at=timezone.now())
    return _hand_on(job)


def _drop(job: Job) -> str:
    _own(job).delete()
    return _hand_on(job)


def _hand_on(job: Job) -> str:
    """Gives the next delivery in the line a job. Returns this job's closing message: none."""
    _advance(job.payload["assessment"], job.payload["webhook"])
    return ""


def _crashed(job: Job) -> None:
    _end(job, Delivery.State.FAILED, job.message, job.attempts)


DELIVER = register(
    Handler("deliver", Queue.BUILD, _work, _crashed, lambda job: lock(job.payload["assessment"]))
)
