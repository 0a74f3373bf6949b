"""Erasing responses so that nothing of them is left. Whatever erases one does it here."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from assessments.batching import Batch, work_through
from assessments.document.values import fold
from assessments.models import (
    AnswerImport,
    Assessment,
    BackgroundTask,
    ChatTurn,
    CommentSorting,
    CommentTheme,
    FilePiece,
    Response,
    Snapshot,
)
from config.jobs import registry
from config.jobs.models import Job
from config.llm.models import Call
from config.scrubbing import scrub_soon

BATCH = 100  # erased in one transaction, during which SQLite lets nobody else write


@transaction.atomic
def withdraw(assessment: Assessment) -> None:
    """Puts it and its trials out of everyone's reach, for as long as it takes to delete them."""
    withdrawn = Assessment.objects.filter(Q(pk=assessment.pk) | Q(trial_of=assessment))
    withdrawn.update(is_deleted=True, closed=True, live=None)
    assessment.subjects.update(released=False)


def erase_responses(
    responses: QuerySet[Response], tell: Callable[[int, int], None] | None = None
) -> int:
    """Their chats, study records and deliveries go with them. Returns how many there were.

    `tell` hears how many have gone so far, and of how many.
    """
    return work_through(responses, BATCH, _erase_batch, tell)


def _erase_batch(keys: Batch) -> None:
    batch = Response.objects.filter(pk__in=keys)
    forget_chats(batch)
    forget_themes(batch)
    _forget_snapshots(batch)
    forget_exports(batch.values("assessment"))
    batch.only("pk").delete()  # or their answers would be parsed
    scrub_soon()


@transaction.atomic
def erase_response(response: Response) -> None:
    erase_responses(Response.objects.filter(pk=response.pk))
    empty_files(response.assessment, [response.name, response.email])


def forget_chats(responses: QuerySet[Response]) -> None:
    """Stops their replies, and forgets why any failed: a model's refusal can quote the message."""
    turns = ChatTurn.objects.filter(response__in=responses)
    jobs = Job.objects.filter(pk__in=turns.values("job"))
    list(turns.select_for_update().values_list("pk"))  # a worker locks the turn before its job
    _forget_jobs(jobs)


def forget_themes(responses: QuerySet[Response]) -> None:
    """Themes are in people's words, so they are found again from the comments that are left."""
    plans = responses.exclude(submitted_at=None).values("assessment")
    sortings = CommentSorting.objects.filter(assessment__in=plans)
    sortings.update(digest="")
    either = Q(pk__in=sortings.values("job")) | Q(pk__in=sortings.values("naming_job"))
    _forget_jobs(Job.objects.filter(either))
    CommentTheme.objects.filter(sorting__in=sortings, is_kept=False).delete()


def forget_exports(assessments: Iterable[Any]) -> None:
    """Stops the files that are being prepared from their results, and deletes those that were."""
    exports = BackgroundTask.objects.filter(assessment__in=assessments, next_url="")
    if jobs := list(exports.values_list("job", flat=True)):
        registry.cancel(jobs)
        FilePiece.objects.filter(task__job__in=jobs).delete()
        scrub_soon()


def _forget_jobs(jobs: QuerySet[Job]) -> None:
    registry.cancel(jobs.filter(state__in=Job.OPEN).values_list("pk", flat=True))
    jobs.update(message="")
    Call.objects.filter(job__in=jobs).update(detail="")


def files_naming(assessment: Assessment, names: Collection[str]) -> list[AnswerImport]:
    """The files still waiting to be brought in that have all the words of a name on one line."""
    wanted = [words for name in names if (words := fold(name).split())]
    return [
        file
        for file in assessment.answer_imports.exclude(text="")
        if any(
            all(word in line for word in words)
            for line in map(fold, file.text.splitlines())
            for words in wanted
        )
    ]


def empty_files(assessment: Assessment, names: Collection[str]) -> None:
    keys = [file.pk for file in files_naming(assessment, names)]
    if assessment.answer_imports.filter(pk__in=keys).update(text=""):
        scrub_soon()


def _forget_snapshots(responses: QuerySet[Response]) -> None:
    sent = responses.exclude(submitted_at=None)
    for key in sorted(set(sent.values_list("assessment", flat=True))):
        Assessment.lock(key)  # or one that is being stored would be missed
        Snapshot.objects.filter(assessment=key).delete()
