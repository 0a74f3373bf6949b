"""The author's changes to marks: marking essays, overriding a mark, and regrading."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import F

from assessments.attempt import Attempt
from assessments.delivery.announcing import announce_marks
from assessments.document.document import Document
from assessments.models import Action, Assessment, Response
from assessments.publishing import load, load_rekeyed
from assessments.responding.rereading import reread
from assessments.scoring.result import Mark
from assessments.scoring.tally import range_of
from assessments.version_cache import per_version
from config.database import bulk
from config.database.staging import Outdated, Staged

BATCH = 200  # stored in one transaction, during which SQLite lets nobody else write


def regraded(attempt: Attempt) -> Attempt | None:
    """An unsaved copy scored by the live version, if that marks any of its questions otherwise."""
    response, live = attempt.response, attempt.assessment.live_id
    if live is None or not attempt.document.kind.keyed:
        return None
    scored = response.scored_version_id or response.version_id
    changed = changed_keys(response.version_id, scored, live)
    if not any(question.id in changed for question in attempt.questions):
        return None
    moved = copy(response)
    moved.scored_version_id = live
    after = Attempt(attempt.assessment, moved, attempt.published)
    moved.marks = {key: _rescaled(key, attempt, after) for key in response.marks}
    return after


def _rescaled(question_id: str, before: Attempt, after: Attempt) -> float:
    """A mark given by hand keeps its share of the question's points: 8 of 10 becomes 4 of 5."""
    mark = before.response.marks[question_id]
    then, now = (
        range_of(attempt.scoring_document.questions_by_id[question_id])[1]
        for attempt in (before, after)
    )
    if then == now or then <= 0 or now <= 0:
        return float(mark)
    return float(round(min(mark, then) * now / then, 12))


def stored_mark(attempt: Attempt) -> Mark | None:
    """The mark in results and exports. It differs from the live one if an earlier release of this
    program, with other rules for typed answers, worked it out."""
    mark, outcome = attempt.score().mark, attempt.response.outcome or {}
    if mark is None or "points" not in outcome:
        return mark
    return replace(mark, points=outcome["points"], out_of=outcome["out_of"])


def regrade(
    assessment: Assessment,
    tell: Callable[[int, int], None] | None = None,
    action: Action | None = None,
) -> int:
    """Scores all by the live version and today's rules. Returns how many marks changed.

    `tell` hears how many have been done so far, and of how many. The `action` counts each changed
    mark as it is stored.
    """
    assessment.regraded_by_id = assessment.live_id
    assessment.save(update_fields=["regraded_by"])
    # By lot, or the batches and their webhook calls would show in what order people came.
    shuffled = assessment.responses.completed().order_by("public_id")
    keys, changed = list(shuffled.values_list("pk", flat=True)), 0
    for first in range(0, len(keys), BATCH):
        batch = keys[first : first + BATCH]
        changed += Staged(partial(_prepare_regrade, assessment, batch, action))()
        if tell:
            tell(min(first + BATCH, len(keys)), len(keys))
    return changed


def _prepare_regrade(
    assessment: Assessment, keys: Sequence[int], action: Action | None
) -> Callable[[], int]:
    rescored, changed = [], 0
    for before in map(Attempt.of, assessment.responses.filter(pk__in=keys)):
        after = reread(regraded(before) or before)
        differs = stored_mark(before) != after.score().mark
        changed += differs and not _is_held_back(before)
        if differs or after is not before:
            rescored.append(after)
    seen = {attempt.response.pk: attempt.response.revision for attempt in rescored}
    store = _rescore(assessment, rescored, "scored_version", "marks", "answers", "unread")

    def write() -> int:
        locked = Response.objects.filter(pk__in=seen).select_for_update().order_by("pk")
        if dict(locked.values_list("pk", "revision")) != seen:
            raise Outdated
        Assessment.lock(assessment.pk)
        if not Assessment.objects.filter(pk=assessment.pk, regraded_by=assessment.live_id).exists():
            return 0  # a regrade by a later version has begun
        store()
        if action and changed:
            Action.objects.filter(pk=action.pk).update(count=F("count") + changed)
        return changed

    return write


def _is_held_back(attempt: Attempt) -> bool:
    """Whether its mark changed would say what an anonymous person answered."""
    return attempt.document.holds_back_responses and not attempt.response.cohort_id


@transaction.atomic
def override_mark(attempt: Attempt, question_id: str, points: float | None, comment: str) -> None:
    """`points` are before the question's weight. None goes back to the computed mark."""
    for current in _locked(attempt.assessment, pk=attempt.response.pk):
        response = current.response
        response.marks.pop(question_id, None)
        response.comments.pop(question_id, None)
        if points is not None:
            response.marks[question_id] = points
        if comment:
            response.comments[question_id] = comment
        _rescore(attempt.assessment, [current], "marks", "comments")()


@transaction.atomic
def mark_essays(
    assessment: Assessment, question_id: str, marks: Mapping[UUID, float | None]
) -> None:
    """`marks` is by the responses' public ids. None takes a mark back."""
    attempts = list(_locked(assessment, public_id__in=marks))
    for response in (attempt.response for attempt in attempts):
        response.marks.pop(question_id, None)
        if (points := marks[response.public_id]) is not None:
            response.marks[question_id] = points
    _rescore(assessment, attempts, "marks")()


def _locked(assessment: Assessment, **lookup: object) -> Iterator[Attempt]:
    return map(Attempt.of, assessment.responses.filter(**lookup).select_for_update().order_by("pk"))


def _rescore(
    assessment: Assessment, attempts: Iterable[Attempt], *changed_fields: str
) -> Callable[[], None]:
    """Returns the write."""
    responses, changed = [], []
    for attempt in attempts:
        response, result = attempt.response, attempt.score()
        if (response.scores, response.outcome) != (result.values, result.outcome):
            changed.append(attempt)
        response.scores, response.outcome = result.values, result.outcome
        response.revision += 1
        responses.append(response)
    update = bulk.update(Response, responses, [*changed_fields, "scores", "outcome", "revision"])

    def write() -> None:
        update()
        announce_marks(assessment, changed)

    return write


@per_version
def changed_keys(shown: UUID, scored: UUID, live: UUID) -> frozenset[str]:
    """The ids of the questions whose marking has changed. A new pass mark changes them all."""
    before, after = load_rekeyed(shown, scored), load_rekeyed(shown, live)
    asked = load(shown).document.questions_by_id
    return frozenset(key for key in asked if _marking(before, key) != _marking(after, key))


def _marking(document: Document, question_id: str) -> object:
    question = document.questions_by_id[question_id]
    return question.but(explanation="", language="", languages=()), document.settings.exam.pass_mark
