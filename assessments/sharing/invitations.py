"""Giving people their personal links."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from assessments.models import Assessment, Invitation
from assessments.publishing import load
from assessments.sharing.people import Person


@transaction.atomic
def invite(assessment: Assessment, people: list[Person]) -> int:
    """Someone who is listed again keeps their link, and takes any new extra time."""
    Assessment.lock(assessment.pk)  # or a double click would give everyone two
    known = {i.email or i.name.casefold(): i for i in assessment.invitations.all()}
    new = []
    for person in people:
        key = person.email or person.name.casefold()
        if key not in known:
            known[key] = Invitation(assessment=assessment, **vars(person))
            new.append(known[key])
        elif person.extra_minutes:
            _grant_time(known[key], person.extra_minutes)
    return len(Invitation.objects.bulk_create(new))


def _grant_time(invitation: Invitation, extra_minutes: int) -> None:
    """A clock that is running gains the time too, but never loses any."""
    invitation.extra_minutes = extra_minutes
    if invitation.pk is None:  # listed twice in one list
        return
    invitation.save(update_fields=["extra_minutes"])
    running = invitation.responses.filter(submitted_at=None, deadline__gt=timezone.now())
    for response in running:
        minutes = load(response.version_id).document.settings.exam.minutes or 0
        deadline = response.started_at + timedelta(minutes=minutes + extra_minutes)
        running.filter(pk=response.pk, deadline__lt=deadline).update(deadline=deadline)
