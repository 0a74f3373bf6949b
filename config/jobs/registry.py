"""Kinds of job, and putting one on a queue. Workers import each app's `handlers` module."""

import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from config.database.staging import Staged
from config.jobs.models import Job
from config.jobs.queues import Queue

logger = logging.getLogger(__name__)

# The quick, final part of a job. It runs in the transaction that marks the job done, and
# returns the job's closing message. One that is `Staged` is prepared before that transaction.
Commit = Callable[[], str]


class JobFailed(Exception):
    """A permanent failure, which is not retried. The message is shown to the job's owner."""


@dataclass(frozen=True)
class Handler:
    kind: str
    queue: Queue
    work: Callable[[Job], Commit]
    on_failure: Callable[[Job], None] | None = None
    # Takes the row locks that `Commit` and `on_failure` need. They come before the job's own,
    # as they do in a request that cancels the job, so that the two cannot deadlock.
    lock: Callable[[Job], object] | None = None
    hourly: bool = False  # a chore, which workers start by themselves
    is_due: Callable[[], bool] | None = None  # asked each minute, for a chore that cannot wait
    staged_failure: Callable[[Job], Staged[Any]] | None = None  # an `on_failure` with slow work

    def enqueue(self, **payload: Any) -> Job:
        job = Job.objects.create(
            kind=self.kind, payload=payload, queue=self.queue.own, due_at=lease_end()
        )
        transaction.on_commit(partial(wake_worker, job.pk, job.queue))
        return job

    def enqueue_for(self, when: datetime, **payload: Any) -> Job:
        """A job that is due later wakes no worker now. The sweep sends it when it is due."""
        if when <= timezone.now():
            return self.enqueue(**payload)
        return Job.objects.create(
            kind=self.kind, payload=payload, queue=self.queue.own, due_at=when
        )


HANDLERS: dict[str, Handler] = {}


def register(handler: Handler) -> Handler:
    HANDLERS[handler.kind] = handler
    return handler


def lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


# After a failure the broker is not tried for a while, so a request with many jobs waits only once.
_broker_rests_until = 0.0


def rest_broker(seconds: float) -> None:
    global _broker_rests_until
    _broker_rests_until = time.monotonic() + seconds


def wake_worker(job_id: int, queue: str) -> None:
    from config.jobs.broker import app  # most web requests never need Celery loaded

    if time.monotonic() < _broker_rests_until:
        return
    try:
        app.signature("run_job", (job_id,)).apply_async(queue=queue)
    except Exception as error:  # whatever is wrong with the broker, the sweep covers it
        rest_broker(settings.JOB_LEASE_SECONDS / 3)
        logger.warning("The broker did not take job %s, which will be resent: %s", job_id, error)


def cancel(job_ids: Iterable[int]) -> None:
    Job.objects.filter(pk__in=job_ids, state__in=Job.OPEN).update(
        state=Job.State.CANCELLED, lease=None, finished_at=timezone.now()
    )
