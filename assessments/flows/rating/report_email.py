"""Emailing a subject their report, at the address that is listed for their own rating."""

from django.db import transaction

from assessments.delivery import mail, outbox
from assessments.delivery.faults import NotQueued
from assessments.models import Delivery, Rater, Subject
from assessments.models.rating import SELF


def own_rater(subject: Subject) -> Rater | None:
    return Rater.objects.filter(assignments__subject=subject, assignments__group=SELF).first()


@transaction.atomic
def email_report(subject: Subject) -> str:
    """Returns the address. It adds none while one is on its way. Raises NotQueued."""
    outbox.lock(subject.assessment_id)
    rater = own_rater(subject)
    if not mail.is_set_up():
        raise NotQueued("Email is not set up.")
    if not subject.released:
        raise NotQueued("Release the report first.")
    if rater is None or not rater.email:
        raise NotQueued(f"No address is listed for {subject}. Add it on their “self” line.")
    if not subject.deliveries.filter(state=Delivery.State.WAITING).exists():
        # A failure that this replaces must not be tried again as well.
        subject.deliveries.filter(state=Delivery.State.FAILED).delete()
        delivery = Delivery(
            assessment=subject.assessment,
            kind=Delivery.Kind.REPORT,
            subject=subject,
            address=rater.email,
        )
        outbox.queue(subject.assessment, [delivery])
    return rater.email
