"""A whole response that a program hands in for someone, with its answers in words."""

from collections.abc import Mapping

from django.db.models import F

from assessments.attempt import Attempt
from assessments.document.document import Document
from assessments.document.values import fold
from assessments.models import Assessment, Group, Invitation, Response
from assessments.publishing import Published
from assessments.questions import type_of
from assessments.questions.base import Answers, BadAnswer
from assessments.responding.submitting import check_limits, submit
from assessments.sharing.gate import check_group

CANNOT_COUNT = (
    "An anonymous plan keeps no address, so it can limit only invited people's responses. "
    "Invite this address first, or leave it out."
)


class Unreadable(ValueError):
    """The message names each answer that could not be read."""


def answers_in(document: Document, texts: Mapping[str, str | None]) -> Answers:
    """`texts` are by the column names of an export. Raises Unreadable."""
    columns = {question.id: type_of(question).columns(question) for question in document.questions}
    known = {name for names in columns.values() for name in names}
    faults = [f"{name}: there is no such question." for name in texts if name not in known]
    answers = {}
    for question in document.questions:
        cells = [texts.get(name) or "" for name in columns[question.id]]
        try:
            if (answer := type_of(question).from_cells(question, cells)) is not None:
                answers[question.id] = answer
        except BadAnswer as bad:
            faults.append(f"{question.id}: {bad}")
    if faults:
        raise Unreadable(" ".join(faults))
    return answers


def hand_in(
    assessment: Assessment,
    live: Published,
    answers: Answers,
    *,
    group: Group | None,
    name: str,
    email: str,
    limit: int | None,
) -> Response:
    """Call it inside a transaction. Raises Refused and Unreadable."""
    invitation = _invitation_of(assessment, name, email)
    response = Response(
        assessment=assessment,
        version_id=live.id,
        answers=answers,
        invitation=invitation,
        group=group or (invitation.group if invitation else None),
        by_program=True,
    )
    check_group(response.group)
    attempt = Attempt.of(response)
    if not live.document.settings.keeps_no_identity:
        response.name, response.email = name or (invitation.name if invitation else ""), email
        submit(attempt, limit)
    elif invitation:
        _submit_untied(attempt, invitation, limit)
    elif limit and email:
        raise Unreadable(CANNOT_COUNT)
    else:
        submit(attempt, limit)
    return response


def _submit_untied(attempt: Attempt, invitation: Invitation, limit: int | None) -> None:
    """It uses the invitation, but nothing that is stored leads back to it."""
    check_limits(attempt, limit)
    attempt.response.invitation = None
    submit(attempt, limit)
    Invitation.objects.filter(pk=invitation.pk).update(uses=F("uses") + 1, unfinished=False)


def _invitation_of(assessment: Assessment, name: str, email: str) -> Invitation | None:
    invited = list(assessment.invitations.filter(email=email)) if email else []
    if len(invited) > 1:
        invited = [one for one in invited if fold(one.name) == fold(name)]
        if len(invited) != 1:
            raise Unreadable("Several invited people have that address. Give this one's name.")
    return next(iter(invited), None)
