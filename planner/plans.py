"""What an author does to a whole plan, as functions that any view or command can call."""

from uuid import UUID

from django.db.models import Count, Q, QuerySet

from assessments.kinds import KINDS
from assessments.permissions import visible_to
from config.accounts.models import User
from planner import history, publishing
from planner.changing import PlanChange, changing
from planner.draft.draft import Draft
from planner.draft.fingerprints import fingerprint
from planner.draft.parts import Sharing
from planner.edits import read_edit
from planner.edits.base import BadEdit
from planner.edits.from_file import ReplaceFromFile
from planner.material import text_of
from planner.models import Plan, Snapshot
from planner.planfile.reader import read_plan
from planner.store import create_plan, load_draft, with_pictures_inline
from planner.versions import Restore

# Where nobody ever hands in, as with a deck, a response counts from its start.
RESPONSES = Count(
    "assessment__responses",
    filter=Q(assessment__responses__submitted_at__isnull=False)
    | Q(plan_type__in=[kind.name for kind in KINDS.values() if kind.is_ongoing]),
)


class WouldIgnore(BadEdit):
    """A plan file has lines that would be left out. Passing `waiver` back accepts that."""

    @property
    def waiver(self) -> str:
        return fingerprint(str(self))


def plans_of(user: User) -> QuerySet[Plan]:
    return Plan.objects.filter(assessment__in=visible_to(user))


def plans_called(user: User, search: str, *, archived: bool) -> QuerySet[Plan]:
    """Latest first."""
    found = plans_of(user).filter(archived=archived, title__icontains=search)
    return found.order_by("-updated_at", "pk")


def find_plans(user: User, search: str, *, archived: bool) -> QuerySet[Plan]:
    """The user's matching plans, each with its number of `responses`."""
    found = plans_called(user, search, archived=archived)
    return found.select_related("assessment__owner", "look").annotate(responses=RESPONSES)


def count_responses(plan: Plan) -> int:
    return int(Plan.objects.filter(pk=plan.pk).aggregate(count=RESPONSES)["count"])


def duplicate_plan(plan: Plan, owner: User) -> Plan:
    draft = with_pictures_inline(load_draft(plan))
    sharing = Sharing(once=draft.sharing.once, carries=draft.sharing.carries)
    copy = draft.but(title=f"{draft.title[:490]} (copy)", sharing=sharing, aside=())
    return create_plan(owner, copy, source=plan.source)


def set_archived(plan_id: UUID, *, archived: bool) -> None:
    Plan.objects.filter(pk=plan_id).update(archived=archived)


def set_publish_when_built(plan_id: UUID, *, publish: bool) -> None:
    Plan.objects.filter(pk=plan_id).update(publish_when_built=publish)


def dismiss_notices(plan_id: UUID) -> None:
    Plan.objects.filter(pk=plan_id).update(notices=[])


def publish_plan(plan_id: UUID, actor: User, *, asks_first: bool = False) -> None:
    """Raises NotReady, which with `asks_first` may be Undecided."""

    def work(change: PlanChange) -> None:
        if asks_first:
            publishing.check_decided(change.draft)
        change.then(publishing.prepare_publishing(change.plan, change.draft, actor))

    changing(plan_id, work)()


def restore_version(plan_id: UUID, number: int, actor: User) -> None:
    """Raises Snapshot.DoesNotExist."""
    kept = Snapshot.objects.get(version__assessment=plan_id, version__number=number)
    history.apply(plan_id, Restore(earlier=Draft.model_validate(kept.draft)), None, actor=actor)


def attach_material(plan_id: UUID, data: bytes, actor: User) -> None:
    """Raises UnreadableFile and BadEdit."""
    edit = read_edit({"do": "plan", "set": {"material": text_of(data)}})
    history.apply(plan_id, edit, None, actor=actor)


def replace_from_file(
    plan_id: UUID, text: str, revision: int, actor: User, *, tab: str = "", waiver: str = ""
) -> None:
    """Raises BadEdit, with a line for each problem."""
    reading = read_plan(text)
    faults = [f for f in reading.findings if f.severity == "error" or f in reading.in_file]
    lines = "\n".join(fault.by_line for fault in faults)
    if reading.errors:
        raise BadEdit(lines)
    if faults and WouldIgnore(lines).waiver != waiver:
        raise WouldIgnore(lines)

    def work(change: PlanChange) -> None:
        if change.plan.revision != revision:
            raise BadEdit("The plan has changed since you opened this. Save again to overwrite it.")
        history.add_edit(change, ReplaceFromFile(text=text), tab=tab, actor=actor)

    changing(plan_id, work)()
