"""The hourly chore that erases what is past the retention period, and what has no more use."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from assessments.delivery.outbox import DELIVER
from assessments.erasure import BATCH, erase_responses
from assessments.models import AnswerImport, ChatTurn, Delivery, Memory, Rater, Response, Subject
from assessments.results.comments.jobs import SORT
from config.accounts.models import KeyedRequest
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import HANDLERS, Commit, Handler, register
from config.limits import rates
from config.llm.handlers import TEST
from config.scrubbing import SCRUB, scrub_soon

LOG_KEPT = timedelta(days=90)
JOBS_KEPT = timedelta(days=30)


def tidy(job: Job) -> Commit:
    now = timezone.now()
    if settings.RETENTION_DAYS:
        erase_before(now - timedelta(days=settings.RETENTION_DAYS))
    ended = Delivery.objects.exclude(state=Delivery.State.WAITING)
    # Invitations and reminders stay with their person: they say who has been invited.
    erase_in_batches(ended.filter(at__lt=now - LOG_KEPT, invitation=None, rater=None))
    chores = [kind for kind, handler in HANDLERS.items() if handler.hourly]
    routine = Job.objects.filter(kind__in=[DELIVER.kind, SCRUB.kind, SORT.kind, *chores])
    erase_in_batches(routine.filter(finished_at__lt=now - timedelta(days=1)))
    # A chat's jobs go with its response, and a model's test says whether that model works.
    others = Job.objects.exclude(kind=TEST.kind).filter(
        ~Exists(ChatTurn.objects.filter(job=OuterRef("pk")))
    )
    erase_in_batches(others.filter(finished_at__lt=now - JOBS_KEPT))
    erase_in_batches(Session.objects.filter(expire_date__lt=now))
    erase_in_batches(KeyedRequest.objects.filter(created_at__lt=now - timedelta(days=1)))
    files = AnswerImport.objects.filter(created_at__lt=now - timedelta(days=1))
    if files.exclude(text="").update(text=""):
        scrub_soon()
    erase_in_batches(files.filter(~Exists(Response.objects.filter(imported_with=OuterRef("pk")))))
    rates.forget_ended()
    return lambda: ""


def erase_before(cutoff: datetime) -> None:
    """Erases the responses and ratings that have had no activity since the cutoff."""
    own = {"response": OuterRef("pk")}
    active = (
        Q(started_at__gte=cutoff)
        | Q(submitted_at__gte=cutoff)
        | Q(deadline__gte=cutoff)
        # A cohort goes all at once, or the first to go would be known as the first to have come.
        | Exists(Response.objects.filter(cohort=OuterRef("cohort"), submitted_at__gte=cutoff))
        | Exists(Memory.objects.filter(**own, reviewed_at__gte=cutoff))
        | Exists(ChatTurn.objects.filter(**own, asked_at__gte=cutoff))
    )
    _erase_ratings(cutoff)
    erase_responses(Response.objects.exclude(active))


def _erase_ratings(cutoff: datetime) -> None:
    """Ratings have no time of their own, and a report with some missing could give the rest away.

    So a round's ratings go together, once the newest is old enough.
    """
    alike = Subject.objects.filter(assessment=OuterRef("assessment"), round=OuterRef("round"))
    recent = Exists(alike.filter(last_rated_on__gte=cutoff.date()))
    old = Subject.objects.exclude(last_rated_on=None).exclude(recent)
    if erase_in_batches(old) + erase_in_batches(Rater.objects.filter(assignments=None)):
        scrub_soon()


def erase_in_batches(rows: QuerySet[Any]) -> int:
    keys = list(rows.values_list("pk", flat=True))
    for first in range(0, len(keys), BATCH):
        with transaction.atomic():
            rows.filter(pk__in=keys[first : first + BATCH]).delete()
    return len(keys)


TIDY = register(Handler("tidy", Queue.BUILD, tidy, hourly=True))
