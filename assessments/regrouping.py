"""Renaming, moving, merging, retiring and deleting groups.

A cohort of anonymous responses is always in one group. No change here divides a cohort, and none
depends on responses that are still held back.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from django.db import transaction
from django.db.models import F, Q

from assessments.batching import Batch, work_through
from assessments.document.values import clean_line, fold
from assessments.grouping.paths import MOST_LEVELS, TOO_DEEP, BadGroup, check_path
from assessments.groups import GroupTree
from assessments.models import Assessment, Group, Invitation, MergedGroup, Response
from assessments.results.anonymity.releasing import readable

BATCH = 500  # responses moved in one transaction
GONE = "“{}” has just been merged or deleted."


@transaction.atomic
def change_group(group: Group, name: str, parent: Group | None) -> None:
    """Renames it and puts it inside `parent`, with all that it holds. Raises BadGroup."""
    tree, name = _locked_tree(group, parent), clean_line(name)
    check_path((name,))
    group, parent = tree.by_id[group.pk], parent and tree.by_id[parent.pk]
    if parent and parent.pk != group.parent_id:
        _check_destination(tree, group, parent, levels_added=1)
    twin = _child_named(tree, parent, name)
    if twin and twin != group:
        raise BadGroup(
            f"There is already a group called “{tree.path(twin)}”. Merge the two, or choose "
            "another name."
        )
    group.name, group.parent = name, parent
    group.save(update_fields=["name", "parent"])


def merge_group(group: Group, into: Group) -> None:
    """Its link goes on working, for the other. Inner groups of one name merge too.

    Very many responses go ahead in batches. If that stops, merging again finishes it.
    Raises BadGroup.
    """
    with transaction.atomic():
        pairs = _checked_pairs(group, into)
    completed = Response.objects.completed()
    if completed.filter(group__in=[source for source, _ in pairs])[BATCH:].exists():
        for source, target in pairs:
            own = completed.filter(group=source)
            work_through(own, BATCH, partial(_move_batch, source, target))
    with transaction.atomic():
        _lock_responses(group, [source for source, _ in pairs])
        for source, target in _checked_pairs(group, into):
            _merge(source, target)


def _checked_pairs(group: Group, into: Group) -> list[tuple[Group, Group]]:
    tree = _locked_tree(group, into)
    group, into = tree.by_id[group.pk], tree.by_id[into.pk]
    _check_destination(tree, group, into, levels_added=0)
    return list(_pairs(tree, group, into))


def _pairs(tree: GroupTree, group: Group, into: Group) -> Iterator[tuple[Group, Group]]:
    """Each group that ends, innermost first, with the one that it becomes part of."""
    for child in tree.children(group):
        twin = _child_named(tree, into, child.name)
        if twin and twin != group:
            yield from _pairs(tree, child, twin)
    yield group, into


def _move_batch(source: Group, target: Group, batch: Batch) -> None:
    Assessment.lock(target.assessment_id)
    if not Group.objects.filter(pk=target.pk).exists():
        raise BadGroup(GONE.format(target))
    whole = Q(pk__in=batch) | Q(cohort__in=set(filter(None, batch.values())))
    Response.objects.filter(whole).update(group=target, revision=F("revision") + 1)


def _merge(group: Group, into: Group) -> None:
    Group.objects.filter(parent=group).update(parent=into)
    if into.retired and not group.retired:
        Group.objects.filter(pk=into.pk).update(retired=False)
    _move_people([group.pk], into.pk)
    group.merged.update(into=into)
    MergedGroup.objects.create(into=into, code=group.code, option=group.option)
    Group.objects.filter(pk=group.pk).delete()


@transaction.atomic
def set_retired(group: Group, retired: bool) -> None:
    """The groups inside it follow it, and one that is brought back brings those around it."""
    tree = _locked_tree(group)
    around = [] if retired else [outer.pk for outer in tree.line_to(tree.by_id[group.pk])]
    Group.objects.filter(pk__in=[*around, *tree.ids_within(group)]).update(retired=retired)


def is_empty(tree: GroupTree, group: Group) -> bool:
    """Responses that are held back do not count, or this would tell which groups have some."""
    return not readable(group.assessment).filter(group__in=tree.ids_within(group)).exists()


@transaction.atomic
def delete_group(group: Group) -> None:
    """Also deletes those inside it. Whoever is left goes to the one around it. Raises BadGroup."""
    _lock_responses(group)
    tree = _locked_tree(group)
    if not is_empty(tree, group):
        raise BadGroup(f"“{group}” has responses. Retire it, or merge it into another group.")
    _move_people(tree.ids_within(group), tree.by_id[group.pk].parent_id)
    Group.objects.filter(pk=group.pk).delete()


def _move_people(sources: list[int], target: int | None) -> None:
    responses = Response.objects.filter(group__in=sources)
    responses.filter(submitted_at=None).update(group=target)
    responses.update(group=target, revision=F("revision") + 1)
    Invitation.objects.filter(group__in=sources).update(group=target)


def _lock_responses(group: Group, moved: Sequence[Group] = ()) -> None:
    unfinished = Q(submitted_at=None, group__isnull=False)
    group.assessment.responses.filter(unfinished | Q(group__in=moved)).lock()


def _locked_tree(group: Group, other: Group | None = None) -> GroupTree:
    Assessment.lock(group.assessment_id)
    tree = GroupTree.of(group.assessment)
    for wanted in filter(None, (group, other)):
        if wanted.pk not in tree.by_id:
            raise BadGroup(GONE.format(wanted))
    return tree


def _check_destination(tree: GroupTree, group: Group, target: Group, levels_added: int) -> None:
    if target.pk in tree.ids_within(group):
        raise BadGroup(f"Choose a group that is outside “{group}”.")
    if target.retired:
        raise BadGroup(f"“{target}” is retired. Bring it back first.")
    below = max((depth + 1 for _, depth in tree.inside(group)), default=0)
    if len(tree.line_to(target)) + levels_added + below > MOST_LEVELS:
        raise BadGroup(TOO_DEEP)


def _child_named(tree: GroupTree, parent: Group | None, name: str) -> Group | None:
    return next((child for child in tree.children(parent) if fold(child.name) == fold(name)), None)
