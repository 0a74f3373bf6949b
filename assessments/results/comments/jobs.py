"""The jobs that sort comments and name their themes, and asking for them."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from assessments.models import Assessment, CommentSorting
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, JobFailed, register

RETRY_AFTER = timedelta(minutes=10)


def keep_sorted(assessment: Assessment, question_id: str, digest: str) -> CommentSorting:
    """Starts a sorting if the comments are not those of the last one."""
    # The jobs are read before the themes, so a page that lacks their work goes on polling.
    sortings = assessment.comment_sortings.select_related("job", "naming_job")
    known = sortings.filter(question=question_id).first()
    if known and not _is_due(known, digest):
        return known
    with transaction.atomic():
        Assessment.lock(assessment.pk)
        sorting, _ = sortings.get_or_create(assessment=assessment, question=question_id)
        if _is_due(sorting, digest):
            sorting.digest, sorting.job = digest, SORT.enqueue(sorting=sorting.pk)
            sorting.save(update_fields=["digest", "job"])
    return sorting


@transaction.atomic
def start_naming(sorting: CommentSorting) -> None:
    if not is_open(sorting.naming_job):
        sorting.naming_job = NAME.enqueue(sorting=sorting.pk)
        sorting.save(update_fields=["naming_job"])


def is_open(job: Job | None) -> bool:
    return job is not None and job.state in Job.OPEN


def _is_due(sorting: CommentSorting, digest: str) -> bool:
    job, long_ago = sorting.job, timezone.now() - RETRY_AFTER
    if job and job.state == Job.State.FAILED and job.finished_at and job.finished_at < long_ago:
        return True
    return sorting.digest != digest and not is_open(job)


def _sort(job: Job) -> Commit:
    from assessments.results.comments.sorting import sort_comments

    return sort_comments(_sorting_of(job))


def _name(job: Job) -> Commit:
    from assessments.results.comments.naming import name_themes

    return name_themes(_sorting_of(job), job)


def _sorting_of(job: Job) -> CommentSorting:
    if sorting := CommentSorting.objects.filter(pk=job.payload["sorting"]).first():
        return sorting
    raise JobFailed("The plan has been deleted.")


SORT = register(Handler("sort-comments", Queue.BUILD, _sort))
NAME = register(Handler("name-themes", Queue.BUILD, _name))
