"""Claiming a job, doing it, and recording how it ended."""

import logging
import uuid
from collections.abc import Callable

from django.db import OperationalError
from django.db.models import F, QuerySet
from django.utils import timezone

from config.database.staging import staged
from config.jobs.lanes import pass_on
from config.jobs.models import Job
from config.jobs.registry import HANDLERS, Commit, JobFailed, lease_end

logger = logging.getLogger(__name__)

# The leases that this process is working under, which its keeper renews.
held_leases: set[uuid.UUID] = set()


class Postponed(Exception):
    """The job has no lane yet. It is woken when its turn comes, and has used no attempt."""


def run(job_id: int) -> None:
    lease = uuid.uuid4()
    claimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
        state=Job.State.RUNNING,
        lease=lease,
        lane="",
        due_at=lease_end(),
        attempts=F("attempts") + 1,
    )
    if not claimed:  # a doubled message, or a job cancelled while it waited
        return
    job = Job.objects.get(pk=job_id)
    job.lease = lease
    held_leases.add(lease)
    try:
        _commit(job, HANDLERS[job.kind].work(job))
    except Postponed:
        _leased(job).update(state=Job.State.QUEUED, lease=None, attempts=F("attempts") - 1)
    except JobFailed as failure:
        fail(job, str(failure))
    except OperationalError:
        logger.exception("The database failed during %s, which will be tried again", job)
    except Exception:
        logger.exception("%s crashed", job)
        fail(job, "Something went wrong on the server. Try again; the server's log has details.")
    finally:
        held_leases.discard(lease)
        pass_on(job)


def still_held(job: Job) -> bool:
    """False once the job is cancelled or given to another worker, so slow work can stop early."""
    return _leased(job).exists()


def fail(job: Job, message: str) -> None:
    handler = HANDLERS.get(job.kind)

    def record(write: Callable[[], object]) -> None:
        if _finish(job, Job.State.FAILED, message):
            write()
            if handler and handler.on_failure:
                handler.on_failure(job)

    slow = handler and handler.staged_failure
    (slow(job) if slow else staged(lambda: None)).within(record)


def _commit(job: Job, commit: Commit) -> None:
    def record(write: Commit) -> None:
        if _finish(job, Job.State.DONE, "") and (message := write()):
            Job.objects.filter(pk=job.pk).update(message=message)

    staged(commit).within(record)


def _finish(job: Job, state: Job.State, message: str) -> bool:
    handler = HANDLERS.get(job.kind)
    if handler and handler.lock:
        handler.lock(job)
    job.message = message
    return bool(
        _leased(job).update(state=state, message=message, lease=None, finished_at=timezone.now())
    )


def _leased(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, lease=job.lease)
