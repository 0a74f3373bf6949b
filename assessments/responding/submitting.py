"""Completing an attempt. Caps and limits are checked under a lock, so a race cannot beat them."""

from datetime import datetime
from uuid import UUID

from django.db.models import F

from assessments.attempt import Attempt
from assessments.delivery.announcing import announce
from assessments.grouping.by_answer import AnswerGroups
from assessments.models import Invitation
from assessments.publishing import load
from assessments.questions import type_of
from assessments.questions.base import Answers
from assessments.questions.rules import shown
from assessments.responding.rereading import reread
from assessments.responding.rows import store
from assessments.sharing.gate import (
    AddressUsed,
    Refused,
    check_open,
    check_room,
    sent_this_round,
    used_up,
)
from config.server import arrival


def submit(attempt: Attempt, limit: int | None) -> None:
    """Call it inside a transaction. `limit` is how many times one person may. Raises Refused."""
    check_still_open(attempt)
    check_limits(attempt, limit)
    complete(attempt, max(arrival.now(), attempt.response.started_at))


def check_still_open(attempt: Attempt) -> None:
    """Raises Refused if the link has closed, unless the attempt has a deadline of its own."""
    if attempt.response.deadline is None:
        check_open(attempt.assessment)


def check_limits(attempt: Attempt, limit: int | None) -> None:
    """Raises Refused unless the cap and `limit` leave room. Its lock lasts the transaction."""
    assessment = attempt.assessment
    if assessment.cap or limit or assessment.round > 1:  # the round's start may be being undone
        assessment.lock_round()
        check_room(assessment)
    if limit and times_sent(attempt) >= limit:
        raise Refused(used_up(limit)) if attempt.response.invitation_id else AddressUsed()


def is_address_used(attempt: Attempt, limit: int | None) -> bool:
    return bool(limit and not attempt.response.invitation_id and times_sent(attempt) >= limit)


def complete(attempt: Attempt, when: datetime) -> None:
    """Scores and stores an attempt as it stands, without checking dates or limits."""
    response = attempt.response
    response.scored_version_id = _scoring_version(attempt)
    score(attempt)
    response.group_id = AnswerGroups(attempt.assessment).group_of(response)
    response.submitted_at, response.round = when, attempt.assessment.round
    store(attempt)
    announce(attempt)  # it may lock the assessment, which must come before the invitation
    if response.invitation_id:
        theirs = Invitation.objects.filter(pk=response.invitation_id)
        theirs.filter(assessment__round=response.round).update(uses=F("uses") + 1, unfinished=False)


def _scoring_version(attempt: Attempt) -> UUID:
    """The version that was shown, unless the exam has since been regraded by a later one."""
    shown, regraded = attempt.published, attempt.assessment.regraded_by_id
    if regraded and shown.document.kind.keyed and load(regraded).number > shown.number:
        return regraded
    return shown.id


def score(attempt: Attempt) -> None:
    """An exam keeps a number that could not be read, for the author or a later key to judge."""
    response, again = attempt.response, reread(attempt).response
    response.answers, unread = again.answers, again.unread
    response.answers = counted_answers(attempt)
    response.unread = {
        question.id: unread[question.id]
        for question in (shown(attempt.questions, response.answers) if unread else ())
        if question.id in unread
        and type_of(question).is_numeric
        and (question.answer is not None or attempt.document.kind.keyed)
    }
    result = attempt.score()
    response.scores, response.outcome = result.values, result.outcome


def counted_answers(attempt: Attempt) -> Answers:
    """Without those to questions that the rules now hide."""
    answers = attempt.response.answers
    path = {question.id for question in shown(attempt.questions, answers)}
    return {key: value for key, value in answers.items() if key in path}


def times_sent(attempt: Attempt) -> int:
    """In the open round."""
    response = attempt.response
    if response.invitation_id:
        return Invitation.objects.get(pk=response.invitation_id).uses
    if response.email:
        return sent_this_round(attempt.assessment).filter(email=response.email).count()
    return 0
