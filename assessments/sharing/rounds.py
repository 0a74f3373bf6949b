"""Closing one round and opening the next on the same link, and taking that back."""

import re
from collections.abc import Callable
from datetime import datetime
from itertools import count
from typing import Protocol

from django.db import transaction
from django.utils import timezone

from assessments.actions import record_round
from assessments.document.values import clean_line
from assessments.models import Action, Assessment, Delivery, Round
from assessments.rounds import rounds_of
from assessments.sharing.gate import sent_this_round
from config.accounts.models import User

NAME_LENGTH = 60
LINK_FIELDS = ["round", "closed", "opens_at", "closes_at"]


class RoundRefused(Exception):
    """The message is for the author."""


class RoundHooks(Protocol):
    """What a plan type does about rounds. `assessments.flows.parts.admission` describes each."""

    has_rounds: bool

    def settle_round(self, assessment: Assessment) -> None: ...
    def round_closed(self, assessment: Assessment, closed: Round) -> None: ...
    def round_reopened(self, assessment: Assessment, reopened: Round) -> None: ...


# Each gives the hooks of an assessment's plan type. `assessments.flows` fills it in.
HOOKS: list[Callable[[Assessment], RoundHooks]] = []


def has_rounds(assessment: Assessment) -> bool:
    return all(hooks_of(assessment).has_rounds for hooks_of in HOOKS)


def start_round(
    assessment: Assessment,
    name: str = "",
    *,
    after: int | None = None,
    then: Callable[[], object] | None = None,
    actor: User | None = None,
) -> Round:
    """Closes the open round and returns the next, which is open. Raises RoundRefused.

    A repeated call changes nothing, and returns the open round. It is known by `after`, the number
    of the round that the caller saw open, or else by naming the open round or a stale `assessment`.
    `then` runs in the transaction that opens the round, so once for each round.
    `actor` is None for a schedule.
    """
    name, seen = stored_name(name), after or assessment.round
    hooks = [hooks_of(assessment) for hooks_of in HOOKS]
    if not has_rounds(assessment):
        raise RoundRefused("This type of plan has no rounds.")
    for each in hooks:
        each.settle_round(assessment)
    with transaction.atomic():
        rounds = _locked_rounds(assessment)
        closing = rounds[-1]
        if closing.number != seen or (after is None and name == closing.name):
            return closing
        name = name or next_name(rounds)
        _check_name(name, rounds)
        closing.closed_at, closing.link = _closing_time(assessment), _link_state(assessment)
        closing.save()
        for each in hooks:
            each.round_closed(assessment, closing)
        opened = assessment.rounds.create(
            number=closing.number + 1, name=name, opened_at=timezone.now()
        )
        assessment.invitations.exclude(uses=0).update(uses=0)
        assessment.round, assessment.closed = opened.number, False
        if assessment.closes_at and assessment.closes_at <= timezone.now():
            assessment.closes_at = None
        assessment.save(update_fields=LINK_FIELDS)
        kind = Action.Kind.STARTED_ROUND if actor else Action.Kind.SCHEDULED_ROUND
        record_round(kind, actor, opened)
        if then:
            then()
        return opened


@transaction.atomic
def undo_start(assessment: Assessment, number: int, actor: User | None = None) -> None:
    """Removes that round if it is still open, and puts the link back. Raises RoundRefused."""
    *earlier, latest = _locked_rounds(assessment)
    if latest.number != number or not earlier:
        return
    if not can_undo_start(assessment):
        raise RoundRefused(f"Someone has already answered in {latest}, so it has to stay.")
    reopened = earlier[-1]
    _restore_link(assessment, reopened)
    for hooks_of in HOOKS:
        hooks_of(assessment).round_reopened(assessment, reopened)
    reopened.closed_at, reopened.link = None, {}
    reopened.save()
    record_round(Action.Kind.UNDID_ROUND, actor, latest)
    latest.delete()
    emails = assessment.deliveries.filter(round=number)
    emails.exclude(state=Delivery.State.SENT).update(round=0)  # so that they are never sent
    emails.update(round=reopened.number)


def can_undo_start(assessment: Assessment) -> bool:
    return assessment.round > 1 and not sent_this_round(assessment).exists()


@transaction.atomic
def rename_round(assessment: Assessment, number: int, name: str, actor: User | None = None) -> None:
    """Raises RoundRefused."""
    rounds, name = _locked_rounds(assessment), stored_name(name)
    renamed = next((each for each in rounds if each.number == number), None)
    if renamed is None:
        raise RoundRefused("That round no longer exists.")
    _check_name(name, [each for each in rounds if each is not renamed])
    if name != renamed.name:
        renamed.name = name
        renamed.save()
        record_round(Action.Kind.RENAMED_ROUND, actor, renamed)


def next_name(rounds: list[Round], wanted: str = "") -> str:
    """`wanted`, or else the next round's number, made to differ from the others' names."""
    wanted, taken = wanted or str(rounds[-1].number + 1), {r.name.casefold() for r in rounds}
    names = (wanted if n == 1 else f"{wanted} ({n})" for n in count(1))
    return next(name for name in names if name.casefold() not in taken)


def stored_name(name: str) -> str:
    """A name that is a number reads as “Round 2”, so that is taken for the same name."""
    return re.sub(r"(?i)^round (\d+)$", r"\1", clean_line(name))


def _locked_rounds(assessment: Assessment) -> list[Round]:
    Assessment.lock(assessment.pk)
    assessment.refresh_from_db(fields=LINK_FIELDS)
    return rounds_of(assessment)


def _check_name(name: str, others: list[Round]) -> None:
    if not name:
        raise RoundRefused("Give the round a name.")
    if len(name) > NAME_LENGTH:
        raise RoundRefused(f"A round’s name can have up to {NAME_LENGTH} characters.")
    if name.casefold() in {each.name.casefold() for each in others}:
        raise RoundRefused(f"There is already a round called “{name}”. Choose another name.")


def _closing_time(assessment: Assessment) -> datetime:
    now = timezone.now()
    return min(assessment.closes_at or now, now)


def _link_state(assessment: Assessment) -> dict[str, object]:
    used = assessment.invitations.exclude(uses=0).values_list("pk", "uses")
    return {
        "closed": assessment.closed,
        "opens_at": assessment.opens_at and assessment.opens_at.isoformat(),
        "closes_at": assessment.closes_at and assessment.closes_at.isoformat(),
        "uses": {str(pk): uses for pk, uses in used},
    }


def _restore_link(assessment: Assessment, reopened: Round) -> None:
    """Uses since the start are kept: they belong to anonymous attempts that are under way."""
    state = reopened.link
    assessment.round, assessment.closed = reopened.number, state.get("closed", False)
    for field in ("opens_at", "closes_at"):
        setattr(assessment, field, state.get(field) and datetime.fromisoformat(state[field]))
    assessment.save(update_fields=LINK_FIELDS)
    used = [each for each in assessment.invitations.all() if reopened.uses_of(each.pk)]
    for invitation in used:
        invitation.uses += reopened.uses_of(invitation.pk)
    assessment.invitations.bulk_update(used, ["uses"], batch_size=200)
