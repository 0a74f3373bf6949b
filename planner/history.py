"""The one door through which authors change a plan, with undo and redo."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from assessments.pictures import BadPicture
from planner.draft.draft import Draft
from planner.draft.switching import without_strays
from planner.edits import edited, tidied
from planner.edits.base import BadEdit, Edit
from planner.edits.patch import difference, overlap, patched
from planner.models import Entry, Plan
from planner.store import load_draft, lock, save_draft


class Conflict(BadEdit):
    pass


@transaction.atomic
def apply(plan_id: UUID, edit: Edit, revision: int | None, tab: str = "", nonce: str = "") -> Plan:
    """`revision` is the one that the author was looking at, or None to overrule other tabs."""
    plan = lock(plan_id)
    if nonce and plan.history.filter(nonce=nonce).exists():
        return plan
    before = load_draft(plan)
    after = edited(before, edit)
    if after == before:
        return plan
    if revision is not None and revision < plan.revision:
        mine = difference(before, after)
        unseen = plan.history.filter(revision__gt=revision).exclude(tab=tab or "-")
        if any(overlap(entry.inverse, mine) for entry in unseen):
            raise Conflict("This was changed in another tab while you were editing it.")
    data = {"edit": {"do": vars(edit)["do"]}}  # what it changed is in its inverse
    _record(plan, before, after, kind=Entry.Kind.EDIT, data=data, tab=tab, nonce=nonce)
    return plan


def undoable(plan: Plan) -> QuerySet[Entry]:
    return plan.history.filter(kind__in=[Entry.Kind.EDIT, Entry.Kind.REDO], reverted=False)


def redoable(plan: Plan) -> QuerySet[Entry]:
    """A fresh edit closes the way forward."""
    last_edit = plan.history.filter(kind=Entry.Kind.EDIT).order_by("-pk").values("pk")[:1]
    return plan.history.filter(kind=Entry.Kind.UNDO, reverted=False, pk__gt=last_edit)


@transaction.atomic
def revert(plan_id: UUID, kind: Entry.Kind, tab: str = "", nonce: str = "") -> Plan:
    """Undoes or redoes, according to `kind`."""
    plan = lock(plan_id)
    entry = (undoable(plan) if kind == Entry.Kind.UNDO else redoable(plan)).last()
    if entry is None or (nonce and plan.history.filter(nonce=nonce).exists()):
        return plan
    entry.reverted = True
    entry.save(update_fields=["reverted"])
    before = load_draft(plan)
    after = tidied(without_strays(before, patched(before, entry.inverse)))
    _record(plan, before, after, kind=kind, data=entry.data, tab=tab, nonce=nonce)
    return plan


def _record(plan: Plan, before: Draft, after: Draft, **entry: object) -> None:
    try:
        after = save_draft(plan, before, after)
    except BadPicture as bad:
        raise BadEdit(str(bad)) from None
    plan.history.create(revision=plan.revision, inverse=difference(after, before), **entry)
