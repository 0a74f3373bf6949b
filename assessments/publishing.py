"""Freezing a document as a version, and reading one back."""

from collections.abc import Callable
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from assessments.document.document import Document
from assessments.document.translating import translated
from assessments.models import Assessment, Version
from assessments.scoring.rekeying import rekeyed
from assessments.version_cache import Published as Published
from assessments.version_cache import load as load
from assessments.version_cache import per_version
from config.accounts.models import User


def load_in(version_id: UUID, language: str) -> Published:
    """The version in that language if it has it, and otherwise in its own."""
    published = load(version_id)
    has_it = language in published.document.translations
    return _load_translated(version_id, language) if has_it else published


@per_version
def _load_translated(version_id: UUID, language: str) -> Published:
    published = load(version_id)
    return replace(published, document=translated(published.document, language))


@per_version
def load_rekeyed(shown_id: UUID, later_id: UUID, language: str = "") -> Document:
    return translated(rekeyed(load(shown_id).document, load(later_id).document), language)


def every_version(assessment: Assessment) -> list[Published]:
    """Oldest first."""
    return [load(pk) for pk in assessment.versions.order_by("number").values_list("pk", flat=True)]


def live_document(assessment: Assessment) -> Document | None:
    return load(assessment.live_id).document if assessment.live_id else None


def publish(assessment: Assessment, document: Document) -> Version:
    """Makes the document live, as a new version if it differs. Attempts under way keep theirs."""
    return prepare_version(assessment, document)()


def prepare_version(assessment: Assessment, document: Document) -> Callable[[], Version]:
    """Does the slow part of `publish`, and returns the rest."""
    stored = document.model_dump(mode="json")
    compared, is_same = assessment.live_id, live_document(assessment) == document

    @transaction.atomic
    def write() -> Version:
        current = Assessment.objects.select_for_update().get(pk=assessment.pk)
        is_live = is_same if current.live_id == compared else live_document(current) == document
        if is_live:
            version = current.versions.defer("document").get(pk=str(current.live_id))
        else:
            version = current.versions.create(number=current.versions.count() + 1, document=stored)
            current.live = version
            current.save(update_fields=["live"])
        assessment.live = version
        return version

    return write


def start_trial(assessment: Assessment, document: Document, user: User | None = None) -> Assessment:
    """Publishes a throwaway copy with its own link, in place of the last one of this user's."""
    trial = Assessment(trial_of=assessment, owner_id=assessment.owner_id, tried_by=user)
    make_live = prepare_version(trial, document)
    with transaction.atomic():
        Assessment.lock(assessment.pk)
        assessment.trials.filter(Q(tried_by=user) | Q(tried_by=None)).delete()
        trial.save(force_insert=True)
        make_live()
    return trial
