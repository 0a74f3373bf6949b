"""Applying an author's edits to a stored plan, with undo and redo.

Each edit says which revision its browser tab was showing. Where another tab has changed the same
thing since, Conflict is raised so that the author can be asked. A revision of None overrules.
Nobody undoes or redoes a colleague's change.
"""

from uuid import UUID

from django.db.models import Q, QuerySet

from assessments.pictures import BadPicture
from assessments.publishing import every_version
from config.accounts.models import User
from planner.changing import PlanChange, changing
from planner.draft.draft import Draft
from planner.draft.parts import DraftQuestion
from planner.draft.switching import without_strays
from planner.edits import edited, tidied
from planner.edits.base import BadEdit, Edit, Gone, moved
from planner.edits.patch import Patch, difference, overlap, parts_changed, patched
from planner.edits.questions import SetQuestion
from planner.edits.unused_ids import with_unused_ids
from planner.entries import log
from planner.models import Entry, Plan

Kind = Entry.Kind


class Conflict(BadEdit):
    def __init__(
        self, message: str, go_on: str = "Keep mine", give_way: str = "Use the other tab’s"
    ) -> None:
        super().__init__(message)
        self.choices = (go_on, give_way)


def apply(
    plan_id: UUID,
    edit: Edit,
    revision: int | None,
    tab: str = "",
    nonce: str = "",
    *,
    actor: User | None = None,
    offer: tuple[int, int] | None = None,
) -> Plan:
    """An edit that is sent again with the same nonce does nothing."""

    def work(change: PlanChange) -> Plan:
        add_edit(change, edit, revision, tab, nonce, actor=actor, offer=offer)
        return change.plan

    return changing(plan_id, work)()


def add_edit(
    change: PlanChange,
    edit: Edit,
    revision: int | None = None,
    tab: str = "",
    nonce: str = "",
    *,
    actor: User | None = None,
    offer: tuple[int, int] | None = None,
) -> None:
    """Does what `apply` does, as one part of a larger change."""
    plan = change.plan
    if nonce and plan.history.filter(nonce=nonce).exists():
        return
    before = change.draft
    try:
        after = edited(before, edit)
    except Gone as gone:
        can_ask = tab and isinstance(edit, SetQuestion) and edit.id == gone.item_id
        if not (can_ask and (removal := _removal(plan, gone.item_id))):
            raise
        after = edited(_brought_back(before, gone.item_id, removal, revision, actor), edit)
    after = with_unused_ids(
        before, after, lambda: [version.document for version in every_version(plan.assessment)]
    )
    if after == before:
        return
    patch = difference(before, after)
    if revision is not None and revision < plan.revision:
        unseen = plan.history.filter(revision__gt=revision).exclude(tab=tab or "-")
        if clash := _touching(unseen, patch):
            if clash.data.get("edit") == {"do": "fill-translations"}:
                message = "A translation of this arrived while you were typing yours."
                raise Conflict(message, give_way="Use that one")
            if name := _colleague(clash, actor):
                message = f"{name} changed this while you were editing it."
                raise Conflict(message, give_way="Use theirs")
            raise Conflict("This was changed in another tab while you were editing it.")
    data = {"edit": {"do": vars(edit)["do"]}, "offer": offer, "parts": parts_changed(patch)}
    _record(change, after, kind=Kind.EDIT, data=data, tab=tab, nonce=nonce, actor=actor)


def _touching(entries: QuerySet[Entry], patch: Patch) -> Entry | None:
    """The latest that changed any of the same things."""
    return next((entry for entry in entries.reverse() if overlap(entry.inverse, patch)), None)


def _colleague(entry: Entry, actor: User | None) -> str:
    """The name of whoever made the entry, if that was someone else."""
    return "" if actor and entry.actor_id == actor.pk else entry.actor_name


def _by(actor: User | None) -> Q:
    """Entries that name nobody are anyone's, as they were when a plan had one author."""
    return Q(actor=actor) | Q(actor=None, former_actor="")


def _removal(plan: Plan, question_id: str) -> Entry | None:
    """The entry that last took this question out of the plan."""
    latest = plan.history.order_by("-pk")[:200]
    return next((entry for entry in latest if _holding(entry.inverse, question_id)), None)


def _holding(patch: Patch, question_id: str) -> Patch:
    return [c for c in patch if c["path"] == ["questions", question_id] and "value" in c]


def _brought_back(
    draft: Draft, question_id: str, removal: Entry, revision: int | None, actor: User | None
) -> Draft:
    if revision is not None:
        built = removal.kind == Kind.REPLACED
        cause = "A build replaced this" if built else "This was deleted in another tab"
        if name := _colleague(removal, actor):
            cause = f"{name} deleted this"
        raise Conflict(f"{cause} while you were editing it.", "Keep mine", "Discard mine")
    [change] = _holding(removal.inverse, question_id)
    question = DraftQuestion.model_validate(change["value"])
    home = question.dimension if draft.dimension(question.dimension) else None
    back = draft.with_new_questions(home, [question.but(dimension=home)])
    order: list[str] = next(
        (c["value"] for c in removal.inverse if c["path"] == ["order", "questions"]), []
    )
    if question_id not in order:
        return back
    earlier = order[: order.index(question_id)]
    place = max((n + 1 for n, q in enumerate(draft.questions) if q.id in earlier), default=0)
    return back.but(questions=moved(back.questions, question_id, place))


def save_built(change: PlanChange, after: Draft) -> None:
    """Stores what a build wrote, and keeps the questions it replaced: one may be being edited."""
    before = change.draft
    if after == before:
        return
    change.save(after)
    if gone := {q.id for q in before.questions} - {q.id for q in after.questions}:
        inverse = difference(change.draft, before)
        kept = [part for key in gone for part in _holding(inverse, key)]
        change.then(_add_entry, change.plan, kind=Kind.REPLACED, inverse=kept)


def undoable(plan: Plan) -> QuerySet[Entry]:
    return plan.history.filter(kind__in=[Kind.EDIT, Kind.REDO], reverted=False)


def undoable_by(plan: Plan, actor: User | None) -> QuerySet[Entry]:
    return undoable(plan).filter(_by(actor)) if actor else undoable(plan)


def redoable(plan: Plan, actor: User | None = None) -> QuerySet[Entry]:
    """What they have undone since their last edit."""
    theirs = plan.history.filter(_by(actor)) if actor else plan.history.all()
    last_edit = theirs.filter(kind=Kind.EDIT).order_by("-pk").values("pk")[:1]
    return theirs.filter(kind=Kind.UNDO, reverted=False, pk__gt=last_edit)


def revert(
    plan_id: UUID,
    kind: Entry.Kind,
    tab: str = "",
    nonce: str = "",
    *,
    revision: int | None = None,
    actor: User | None = None,
) -> Plan:
    """Undoes or redoes, according to `kind`: this tab's last change, or else the actor's."""
    return changing(plan_id, lambda change: _revert(change, kind, tab, nonce, revision, actor))()


def _revert(
    change: PlanChange,
    kind: Entry.Kind,
    tab: str,
    nonce: str,
    revision: int | None,
    actor: User | None,
) -> Plan:
    plan = change.plan
    entries = undoable_by(plan, actor) if kind == Kind.UNDO else redoable(plan, actor)
    others = ~Q(tab__in=["", tab]) & ~Q(tab__startswith="suggestion") if tab else Q(pk=None)
    own = entries.exclude(others).last()
    entry = own or entries.last()
    if entry is None or (nonce and plan.history.filter(nonce=nonce).exists()):
        return plan
    choices = (f"{kind.label} it anyway", "Leave it")
    later = undoable(plan).filter(others | ~_by(actor) if actor else others, pk__gt=entry.pk)
    if revision is not None and (clash := _touching(later, entry.inverse)):
        if name := _colleague(clash, actor):
            message = f"{name} has changed that since, and their change would be lost."
            raise Conflict(message, *choices)
        message = "Another tab has changed that since, and its change would be lost."
        raise Conflict(message, *choices)
    if revision is not None and own is None:
        raise Conflict("Your last change was made in another tab, or on another visit.", *choices)
    entry.reverted = True
    change.then(entry.save, update_fields=["reverted"])
    after = tidied(without_strays(change.draft, patched(change.draft, entry.inverse)))
    _record(change, after, kind=kind, data=entry.data, tab=tab, nonce=nonce, actor=actor)
    if offer := entry.data.get("offer"):
        verdict = "undone" if kind == Kind.UNDO else "accepted"
        decision = {"suggestion": offer[0], "change": offer[1], "verdict": verdict}
        change.then(log, plan, Kind.DECIDED, actor, **decision)
    return plan


def _record(change: PlanChange, after: Draft, **entry: object) -> None:
    before = change.draft
    try:
        change.save(after)
    except BadPicture as bad:
        raise BadEdit(str(bad)) from None
    change.then(_add_entry, change.plan, inverse=difference(change.draft, before), **entry)


def _add_entry(plan: Plan, **entry: object) -> None:
    plan.history.create(revision=plan.revision, **entry)
