"""Starting the next round together with its closing time and its invitations."""

from contextlib import suppress
from datetime import datetime

from assessments.delivery.faults import NotQueued
from assessments.delivery.inviting import email_links
from assessments.models import Assessment
from assessments.sharing.rounds import start_round
from config.accounts.models import User


def start_and_invite(
    assessment: Assessment,
    *,
    after: int,
    name: str,
    closes: datetime | None,
    invites: bool,
    note: str,
    actor: User,
) -> int | None:
    """Returns how many are being emailed, or None if round `after` had already been closed.

    Raises RoundRefused.
    """
    emailed: int | None = None

    def finish() -> None:
        nonlocal emailed
        assessment.closes_at = closes
        assessment.save(update_fields=["closes_at"])
        emailed = invite_again(assessment, note) if invites else 0

    start_round(assessment, name, after=after, then=finish, actor=actor)
    return emailed


def invite_again(assessment: Assessment, note: str) -> int:
    with suppress(NotQueued):  # the Rounds page says why
        return email_links(assessment, "invite", note)
    return 0
