"""Releasing anonymous responses. Nothing else lets an author or a viewer read one."""

import math
import random
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, QuerySet

from assessments.document.document import Document
from assessments.models import Assessment, Cohort, Response
from assessments.publishing import every_version
from assessments.results.anonymity.cohorts import (
    SMALLEST_GROUP,
    Member,
    at_closing,
    by_traits,
    while_open,
)
from assessments.results.anonymity.traits import Traits, grouping_in
from assessments.sharing.gate import is_full, state_of
from config.database.lookups import KEYS_A_QUERY
from config.database.staging import TRIES, turn_at

BATCH = 500  # responses released in one transaction, and so the most in a new cohort
COHORTS_A_BATCH = 25


@dataclass(frozen=True)
class Planned:
    cohort: Cohort
    group: int | None
    keys: Sequence[int]


def anonymous_versions(assessment: Assessment) -> list[UUID]:
    return [v.id for v in every_version(assessment) if v.document.holds_back_responses]


def waiting(assessment: Assessment) -> QuerySet[Response]:
    versions = anonymous_versions(assessment)
    return assessment.responses.completed().filter(cohort=None, version__in=versions)


def readable(assessment: Assessment) -> QuerySet[Response]:
    """The completed responses that are named, or have been released."""
    completed, versions = assessment.responses.completed(), anonymous_versions(assessment)
    return completed.exclude(cohort=None, version__in=versions) if versions else completed


def waiting_by_round(assessment: Assessment) -> dict[int, int]:
    return dict(waiting(assessment).values_list("round").annotate(Count("pk")))


def is_taking_answers(assessment: Assessment) -> bool:
    return state_of(assessment) != "closed" and not is_full(assessment)


def release(assessment: Assessment, *, everything: bool = False) -> None:
    """Releases what may be. `everything` does in an open round what its closing would."""
    _divide_by_new_questions(assessment)
    for number, count in waiting_by_round(assessment).items():
        if count >= SMALLEST_GROUP:
            closed = everything or number < assessment.round or not is_taking_answers(assessment)
            with turn_at(f"Cohorts of {assessment.pk}"):
                _release_round(assessment, number, closed)


def _release_round(assessment: Assessment, number: int, closed: bool) -> None:
    """Whole cohorts are stored a few at a time, so stopping anywhere exposes nobody."""
    for _ in range(TRIES):
        batches = _in_batches(list(_plan(assessment, number, closed)))
        if all(_store(assessment, batch) for batch in batches):
            return


def _in_batches(planned: Sequence[Planned]) -> Iterator[list[Planned]]:
    batch: list[Planned] = []
    size = 0
    for one in planned:
        if size + len(one.keys) > BATCH or len(batch) == COHORTS_A_BATCH:
            yield batch
            batch, size = [], 0
        batch.append(one)
        size += len(one.keys)
    if batch:
        yield batch


def _in_parts(members: Sequence[Member]) -> list[list[int]]:
    """The keys in parts that each fit a batch. It is by lot, so a part says nothing of time."""
    keys = random.SystemRandom().sample([member.key for member in members], len(members))
    count = math.ceil(len(keys) / BATCH)
    return [keys[part::count] for part in range(count)]


def _plan(assessment: Assessment, number: int, closed: bool) -> Iterator[Planned]:
    documents = {version.id: version.document for version in every_version(assessment)}
    traits, version_of = Traits.of(documents), {}
    apart: dict[tuple[UUID | None, bool, Hashable], list[Member]] = defaultdict(list)
    rows = waiting(assessment).filter(round=number).order_by("pk")
    for key, version, group, file, by_program, answers in rows.values_list(
        "pk", "version", "group", "imported_with", "by_program", "answers"
    ).iterator():
        version_of[key] = version
        member = Member(key, group, traits(version, answers))
        # The author knows what their files and programs hold, so those would hide nobody.
        apart[file, by_program, _kind_of(version, documents)].append(member)
    parents = dict(assessment.groups.values_list("pk", "parent"))
    for (source, _, _), members in apart.items():
        if closed or source:  # no more will join a file's rows
            released = assessment.responses.filter(round=number, cohort__isnull=False)
            begun = set(released.values_list("group", flat=True).distinct()) if parents else ()
            cohorts = at_closing(members, parents, begun)
        else:
            cohorts = list(while_open(members))
        for counted_in, some in cohorts:
            cohort = _cohort_of(assessment, traits, some, version_of)
            cohort.to_announce = assessment.has_webhooks and not source
            for keys in _in_parts(some):
                yield Planned(copy(cohort), counted_in, keys)


def _cohort_of(
    assessment: Assessment, traits: Traits, some: list[Member], version_of: Mapping[int, UUID]
) -> Cohort:
    shown = {version_of[member.key] for member in some}
    return Cohort(
        assessment=assessment,
        versions=[str(version) for version in traits.forms if version in shown],
        shared=traits.shared_by([member.traits for member in some]),
        grouping_count=len(traits.grouping),
    )


def _divide_by_new_questions(assessment: Assessment) -> None:
    """A question that is marked as grouping late still shows its large groups."""
    documents = {version.id: version.document for version in every_version(assessment)}
    count = len(grouping_in(documents.values()))
    outdated = assessment.cohorts.filter(grouping_count__lt=count)
    if not (keys := list(outdated.values_list("pk", flat=True)) if count else []):
        return
    traits = Traits.of(documents)
    for key in keys:
        with transaction.atomic():
            Response.objects.filter(cohort=key).lock()
            Assessment.lock(assessment.pk)
            if old := outdated.filter(pk=key).first():
                _divide(assessment, old, traits)


def _divide(assessment: Assessment, old: Cohort, traits: Traits) -> None:
    rows = list(Response.objects.filter(cohort=old).values_list("pk", "version", "answers"))
    members = [Member(key, None, traits(version, answers)) for key, version, answers in rows]
    for some in by_traits(members) if members else ():
        cohort = _cohort_of(assessment, traits, some, {key: version for key, version, _ in rows})
        cohort.to_announce = old.to_announce
        cohort.save()
        _update([member.key for member in some], cohort=cohort, revision=F("revision") + 1)
    old.delete()


def _update(keys: Sequence[int], **fields: object) -> None:
    for first in range(0, len(keys), KEYS_A_QUERY):
        Response.objects.filter(pk__in=keys[first : first + KEYS_A_QUERY]).update(**fields)


def _kind_of(version: UUID, documents: Mapping[UUID, Document]) -> Hashable:
    """Only responses of one kind can share a cohort. An exam's mark rests on its own version."""
    return version if documents[version].kind.keyed else documents[version].plan_type


@transaction.atomic
def _store(assessment: Assessment, planned: Sequence[Planned]) -> bool:
    """False if someone else has released, erased or locked some, or has merged their group."""
    Assessment.lock(assessment.pk)
    keys, groups = [key for one in planned for key in one.keys], {one.group for one in planned}
    # By key alone, or SQLite would go through everyone who is waiting.
    members = Response.objects.filter(pk__in=keys)
    # A regrade or an erasure locks them before the assessment, so to wait would be a deadlock.
    free = members.select_for_update(no_key=True, skip_locked=True)
    cohorts = list(free.values_list("cohort", flat=True))
    there = {None, *assessment.groups.filter(pk__in=groups).values_list("pk", flat=True)}
    if len(cohorts) < len(keys) or any(cohorts) or groups - there:
        return False
    Cohort.objects.bulk_create([one.cohort for one in planned])
    for one in planned:
        _update(one.keys, cohort=one.cohort, group=one.group)
    return True
