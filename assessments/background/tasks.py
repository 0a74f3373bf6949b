"""Starting a task, running it as a job, and forgetting it afterwards."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from assessments.models import Assessment, BackgroundTask
from config.accounts.models import User
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, JobFailed, register
from config.jobs.running import still_held

KEPT_FOR = timedelta(hours=1)
TELL_EVERY = 0.5  # seconds
GONE = "What you asked for is no longer there."

Tell = Callable[[int, int], None]  # how many are done, and of how many


def task_handler(kind: str, work: Callable[[BackgroundTask, Tell], str]) -> Handler:
    """`work` returns the closing message. It is run again if its worker dies."""

    def run(job: Job) -> Commit:
        task = BackgroundTask.objects.filter(job=job).select_related("user", "assessment").first()
        if task is None:
            return lambda: ""
        task.job = job  # with its lease
        try:
            with timezone.override(task.user.zone):
                message = work(task, _teller(task))
        except Http404:
            raise JobFailed(GONE) from None
        except PermissionDenied as refusal:
            raise JobFailed(str(refusal)) from None
        return lambda: message

    return register(Handler(kind, Queue.INTERACTIVE, run))


@transaction.atomic
def start(
    handler: Handler,
    payload: dict[str, Any],
    user: User,
    assessment: Assessment | None,
    **about: str,
) -> BackgroundTask:
    """Asking again for what is under way, as by a double click, gives the same task."""
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).exists()
    own = BackgroundTask.objects.filter(user=user, assessment=assessment, job__kind=handler.kind)
    for task in own.filter(job__state__in=Job.OPEN).select_related("job"):
        if task.job.payload == payload:
            return task
    return own.create(job=handler.enqueue(**payload), user=user, assessment=assessment, **about)


def take_message(task: BackgroundTask) -> str:
    """Its closing message, just once: a page may poll again before it has moved on."""
    is_untold = Job.objects.filter(pk=task.job_id).exclude(message="").update(message="")
    return task.job.message if is_untold else ""


def check_held(task: BackgroundTask) -> None:
    """Ends the work of a job that has been cancelled, or given to another worker."""
    if not still_held(task.job):
        raise JobFailed("It was stopped.")


def _teller(task: BackgroundTask) -> Tell:
    due = 0.0

    def tell(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due or done == total:
            due = time.monotonic() + TELL_EVERY
            check_held(task)
            BackgroundTask.objects.filter(pk=task.pk).update(done=min(done, total), total=total)

    return tell


def _forget_old(job: Job) -> Commit:
    for task in BackgroundTask.objects.filter(job__finished_at__lt=timezone.now() - KEPT_FOR):
        for key in list(task.pieces.values_list("pk", flat=True)):
            task.pieces.filter(pk=key).delete()
        Job.objects.filter(pk=task.job_id).delete()
    return lambda: ""


FORGET_TASKS = register(Handler("forget tasks", Queue.BUILD, _forget_old, hourly=True))
