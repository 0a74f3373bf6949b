"""Giving people their personal links, and taking them back."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from assessments.actions import record
from assessments.erasure import erase_responses
from assessments.grouping.adding import add_groups
from assessments.models import Action, Assessment, Group, Invitation
from assessments.permissions import require_to_erase
from assessments.publishing import load
from assessments.sharing.matching import identities, match
from assessments.sharing.people import Person
from config.accounts.models import User
from config.scrubbing import scrub_soon


def invite(assessment: Assessment, people: list[Person]) -> int:
    """Returns how many links are new. Raises BadGroup.

    Someone listed again keeps their link, with any id, group, language or time that the list gives.
    """
    new, extended, changed = [], [], {}
    with transaction.atomic():
        Assessment.lock(assessment.pk)  # or a double click would give everyone two
        groups = add_groups(assessment, (person.group for person in people))
        lines = list(zip(identities(people), people, strict=True))
        known = match(dict(lines), assessment.invitations.all(), groups)
        for identity, person in lines:
            group, invitation = groups.get(person.group), known.get(identity)
            if invitation is None:
                known[identity] = _new_invitation(assessment, person, group)
                new.append(known[identity])
                continue
            if person.name and not invitation.name:
                invitation.name = person.name
                changed[invitation.token] = invitation
            if person.extra_minutes or (person.drops_extra_time and invitation.extra_minutes):
                extended.append((invitation, person.extra_minutes))
            if person.student_id not in ("", invitation.student_id):
                invitation.student_id = person.student_id
                changed[invitation.token] = invitation
            if person.language not in ("", invitation.language):
                invitation.language = person.language
                changed[invitation.token] = invitation
            if group and group.pk != invitation.group_id:
                invitation.group = group
                changed[invitation.token] = invitation
        Invitation.objects.bulk_create(new)
        columns = ["name", "student_id", "group", "language"]
        Invitation.objects.bulk_update(changed.values(), columns, batch_size=200)
    # Outside the lock, which a hand-in takes only after its response's own.
    for invitation, extra_minutes in extended:
        _grant_time(invitation, extra_minutes)
    return len(new)


@transaction.atomic
def withdraw_invitation(invitation: Invitation) -> None:
    """Its unfinished attempts are erased. Those sent are kept, as are anonymous ones."""
    erase_responses(invitation.responses.filter(submitted_at=None))
    invitation.delete()
    scrub_soon()


def withdraw_as(user: User, invitation: Invitation) -> None:
    """Raises PermissionDenied if it would erase answers that the user may not."""
    if begun := invitation.responses.filter(submitted_at=None).count():
        require_to_erase(user, invitation.assessment, "the answers that they have begun")
    withdraw_invitation(invitation)
    record(invitation.assessment, Action.Kind.ERASED_UNFINISHED, user, begun)


def _new_invitation(assessment: Assessment, person: Person, group: Group | None) -> Invitation:
    return Invitation(
        assessment=assessment,
        name=person.name,
        email=person.email,
        extra_minutes=person.extra_minutes,
        student_id=person.student_id,
        group=group,
        language=person.language,
    )


def remove_extra_time(invitation: Invitation) -> None:
    """An exam that is under way keeps the time that its clock shows."""
    _grant_time(invitation, 0)


def _grant_time(invitation: Invitation, extra_minutes: int) -> None:
    """Sets the extra time. It also extends an exam that is under way, but never shortens one."""
    invitation.extra_minutes = extra_minutes
    invitation.save(update_fields=["extra_minutes"])
    running = invitation.responses.filter(submitted_at=None, deadline__gt=timezone.now())
    for response in running:
        minutes = load(response.version_id).document.settings.exam.minutes or 0
        deadline = response.started_at + timedelta(minutes=minutes + extra_minutes)
        running.filter(pk=response.pk, deadline__lt=deadline).update(deadline=deadline)
