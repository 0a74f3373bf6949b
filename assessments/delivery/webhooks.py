"""An author's changes to their webhooks."""

from django.db import transaction

from assessments.delivery import outbox
from assessments.delivery.posting import new_secret
from assessments.models import Assessment, Webhook
from config.llm.sealing import seal

MOST_WEBHOOKS = 5


class NotAdded(Exception):
    """The message says why, to the author."""


@transaction.atomic
def add(assessment: Assessment, url: str) -> Webhook:
    outbox.lock(assessment.pk)
    if assessment.webhooks.filter(url=url).exists():
        raise NotAdded("This address is in the list already.")
    if assessment.webhooks.count() >= MOST_WEBHOOKS:
        raise NotAdded(f"There can be {MOST_WEBHOOKS} webhooks at most. Remove one first.")
    Assessment.objects.filter(pk=assessment.pk).update(has_webhooks=True)
    return assessment.webhooks.create(url=url, sealed_secret=seal(new_secret()))


@transaction.atomic
def remove(webhook: Webhook) -> None:
    assessment = webhook.assessment
    outbox.lock(assessment.pk)
    webhook.delete()
    Assessment.objects.filter(pk=assessment.pk).update(has_webhooks=assessment.webhooks.exists())


def replace_secret(webhook: Webhook) -> None:
    webhook.sealed_secret = seal(new_secret())
    webhook.save(update_fields=["sealed_secret"])
