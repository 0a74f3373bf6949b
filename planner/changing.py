"""Changing a stored plan: worked out with no lock held, and written only if it is still current."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, TypeVar
from uuid import UUID

from django.db import DatabaseError
from django.db.models import OuterRef, Subquery

from assessments.grouping.adding import paths_in_use
from assessments.grouping.paths import BadGroup, GroupPath
from config.database.staging import Outdated, Staged
from config.jobs.models import Job
from planner.draft.draft import Draft
from planner.edits.base import BadEdit
from planner.models import Entry, Plan
from planner.store import SHARING_COLUMNS, fetch, load_draft, lock_row, prepare_saving

T = TypeVar("T")

# Any change to a draft raises the revision, except to these, which are the assessment's.
SHARED = (*SHARING_COLUMNS.values(), "group_question", "live", "owner")
WATCHED = ("revision", "publish_when_built", *(f"assessment__{column}" for column in SHARED))


class PlanChange:
    """A plan as it was read, and the writes that are to be made to it."""

    def __init__(self, plan_id: UUID) -> None:
        self._seen = _state_of(plan_id)
        self._groups_seen: list[GroupPath] = []
        self._changes_groups = False
        self._writes: list[Callable[[], object]] = []
        self.plan = fetch(plan_id)

    @cached_property
    def draft(self) -> Draft:
        """As it will be after the writes so far."""
        draft = load_draft(self.plan)
        self._groups_seen = list(draft.groups)
        return draft

    def save(self, after: Draft) -> None:
        """Raises BadPicture."""
        self._changes_groups |= after.groups != self.draft.groups
        self.draft, write = prepare_saving(self.plan, self.draft, after)
        self.then(write)

    def then(self, write: Callable[..., object], /, *args: Any, **kwargs: Any) -> None:
        """Adds a write, which must be quick. It is made with the plan locked."""
        self._writes.append(partial(write, *args, **kwargs))

    def check_current(self) -> None:
        if _state_of(self.plan.pk) != self._seen:
            raise Outdated
        if self._changes_groups and paths_in_use(self.plan.assessment) != self._groups_seen:
            raise Outdated

    def write(self) -> None:
        """Raises Outdated, and BadEdit."""
        lock_row(self.plan.pk)
        self.check_current()
        try:
            for write in self._writes:
                write()
        except BadGroup as bad:
            raise BadEdit(str(bad)) from None


def changing(plan_id: UUID, work: Callable[[PlanChange], T]) -> Staged[T]:
    """`work` may be run more than once, so it stores nothing but through the change."""

    def prepare() -> Callable[[], T]:
        change = PlanChange(plan_id)
        try:
            result = work(change)
        except DatabaseError:
            raise
        except Exception:
            change.check_current()  # it may have read half of someone else's change
            raise

        def write() -> T:
            change.write()
            return result

        return write

    return Staged(prepare, f"Plan {plan_id}")


def changing_for(job: Job, work: Callable[[PlanChange], str]) -> Staged[str]:
    """The commit of a job, whose plan may have been deleted while it worked."""
    staged = changing(job.payload["plan"], work)

    def prepare() -> Callable[[], str]:
        try:
            return staged.prepare()
        except Plan.DoesNotExist:
            return lambda: "The plan was deleted."

    return Staged(prepare, staged.subject)


def _state_of(plan_id: UUID) -> object:
    last_entry = Entry.objects.filter(plan=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    return Plan.objects.filter(pk=plan_id).values_list(*WATCHED, Subquery(last_entry)).first()
