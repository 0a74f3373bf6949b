"""Makes new plans, and plans a request again. A job is queued only if a model is needed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from assessments.document.values import Value
from config.accounts.models import User
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, cancel, register
from config.limits import rates
from config.llm.asking import Asker
from config.llm.builtin.jobs import install_during
from config.llm.endpoints import has_model
from planner.changing import PlanChange, changing, changing_for
from planner.draft.draft import Draft
from planner.draft.parts import MAX_REQUEST_LENGTH, DraftDimension
from planner.entries import log
from planner.history import undoable
from planner.models import Entry, Plan
from planner.planning.planner import (
    CHOSEN,
    Planned,
    Unplannable,
    plan_request,
    plan_statically,
    read_only,
)
from planner.planning.request import Request, read_request
from planner.store import create_plan, load_draft, lock, lock_for_job, prepare_plan

CHOICES = ("title", "language", "audience", "look", "cover", "tasks", "groups")


def start_from_request(owner: User, text: str, picked_type: str = "", material: str = "") -> Plan:
    """The request is first read with no model, so there is a plan even if the model's job fails."""
    return prepare_from_request(owner, text, picked_type, material)()


def prepare_from_request(
    owner: User, text: str, picked_type: str = "", material: str = ""
) -> Callable[[], Plan]:
    """Does the slow part of `start_from_request`, and returns the rest. Raises Unplannable."""
    if not rates.PLANNING.of(owner.pk).take():
        raise Unplannable(rates.TOO_MUCH_PLANNING)
    request = read_request(text, picked_type, material)
    static = plan_statically(request)
    planned = static if isinstance(static, Planned) else read_only(request)
    said = request.text[:MAX_REQUEST_LENGTH]
    create = prepare_plan(owner, planned.draft, request=said, **planned.about)

    @transaction.atomic
    def write() -> Plan:
        plan = create()
        if planned.source != Plan.Source.FILE:
            log(plan, Entry.Kind.SAID, owner, text=plan.request)
        if planned is not static and has_model():
            _enqueue(plan, type=picked_type)
        else:
            _log_planned(plan, planned)
        return plan

    return write


def start_blank(owner: User, plan_type: str) -> Plan:
    draft = Draft.model_validate({"plan_type": plan_type})
    first = DraftDimension(id="d1", name=f"{draft.kind.area.capitalize()} 1")
    return create_plan(owner, draft.with_dimension(first).with_settings(paging="question"))


def request_of(plan: Plan) -> Request:
    """The plan's request, with the type that the author picked or later switched to."""
    request = read_request(plan.request, "", plan.material)
    corrected = plan.source == Plan.Source.REQUEST and plan.plan_type != request.plan_type
    if plan.reason == CHOSEN or corrected:
        return read_request(plan.request, plan.plan_type, plan.material)
    return request


def is_as_planned(plan: Plan) -> bool:
    """Whether it came from a request, and planning it again would lose nothing."""
    changed = undoable(plan).exists() or plan.questions.exists()
    return bool(plan.request) and plan.source != Plan.Source.FILE and not changed


def is_bare(plan: Plan, draft: Draft) -> bool:
    """Whether a model has yet to plan it: the request left much open, and nothing is written."""
    if plan.source != Plan.Source.REQUEST or not plan.request or draft.questions or draft.passages:
        return False
    request = request_of(plan)
    if isinstance(plan_statically(request), Planned):
        return False
    return _areas(draft) == _areas(read_only(request).draft)


def with_authors_choices(plan: Plan, planned: Planned) -> Planned:
    """Keeps what the author changed in a bare plan, such as its title, theme or closing date."""
    if plan.source != Plan.Source.REQUEST:
        return planned
    plain, now = read_only(request_of(plan)).draft, load_draft(plan)
    settings = planned.draft.settings.but(**_changed(plain.settings, now.settings))
    chosen = {name: value for name, value in _changed(plain, now).items() if name in CHOICES}
    return replace(planned, draft=planned.draft.but(settings=settings, **chosen))


def _changed(before: Value, after: Value) -> dict[str, Any]:
    return {name: value for name, value in after if value != getattr(before, name)}


def _areas(draft: Draft) -> list[tuple[str, str, int]]:
    return [(d.name, d.measures, d.count) for d in draft.dimensions]


def plan_again(plan_id: UUID, plan_type: str = "", *, install: bool = False) -> None:
    """With `install`, the built-in model is fetched first. A plan that has been worked on stays
    as it is. Raises Unplannable."""

    def work(change: PlanChange) -> None:
        plan = change.plan
        wanted = is_as_planned(plan) if plan_type else is_bare(plan, change.draft)
        picked = plan_type or (plan.plan_type if request_of(plan).picked else "")
        change.then(start, plan, picked, wanted)

    def start(plan: Plan, picked: str, wanted: bool) -> None:
        if is_being_planned(plan_id):
            return
        if not rates.PLANNING.of(plan.assessment.owner_id).take():
            raise Unplannable(rates.TOO_MUCH_PLANNING)
        if wanted or install:
            _enqueue(plan, type=picked, install=install, keep=not wanted)

    changing(plan_id, work)()


def is_being_planned(plan_id: UUID) -> bool:
    return Plan.objects.filter(pk=plan_id, planning__state__in=Job.OPEN).exists()


def keep_type(plan_id: UUID) -> None:
    """The author says that the plan's type is the one that they meant."""
    Plan.objects.filter(pk=plan_id).update(other_type="", reason=CHOSEN)


@transaction.atomic
def stop_planning(plan_id: UUID) -> None:
    cancel(filter(None, [lock(plan_id).planning_id]))


def adopt(change: PlanChange, planned: Planned, revision: int) -> bool:
    """Replaces the plan's draft, and returns False instead if it has changed since `revision`."""
    if change.plan.revision != revision:
        return False
    change.then(Plan.objects.filter(pk=change.plan.pk).update, **planned.about)
    change.save(planned.draft)
    change.then(_log_planned, change.plan, planned)
    return True


def _enqueue(plan: Plan, **payload: object) -> None:
    plan.planning = PLANNING.enqueue(plan=str(plan.pk), **payload)
    plan.save(update_fields=["planning"])


def _log_planned(plan: Plan, planned: Planned) -> None:
    names = ", ".join(dimension.name for dimension in planned.draft.dimensions)
    covering = f", covering {names}." if names else "."
    summary = f"{planned.draft.kind.label}: “{planned.draft.title}”{covering}"
    log(plan, Entry.Kind.PLANNED, summary=summary, reason=planned.reason)


def _work(job: Job) -> Commit:
    plan = Plan.objects.filter(planning=job).select_related("assessment").first()
    if plan is None:
        return lambda: "The plan was deleted."
    if job.payload.get("install"):
        install_during(job)
    if job.payload.get("keep"):
        return lambda: ""
    asker = Asker("plan", plan.assessment.owner_id, job, topic=str(plan.pk))
    request = read_request(plan.request, job.payload["type"], plan.material)
    with timezone.override(plan.assessment.owner.zone):  # for “close on Friday”
        planned = with_authors_choices(plan, plan_request(request, asker))

    def commit(change: PlanChange) -> str:
        if plan.source != Plan.Source.MODEL:
            adopt(change, planned, plan.revision)
            return ""
        failed = planned.source == Plan.Source.REQUEST
        if failed or not adopt(change, planned, plan.revision):
            why = "The model could not plan it again" if failed else "It was changed meanwhile"
            notices = [f"{why}, so it is as it was."]
            change.then(Plan.objects.filter(pk=plan.pk).update, notices=notices)
        return ""

    return changing_for(job, commit)


PLANNING = register(Handler("plan", Queue.INTERACTIVE, _work, lock=lock_for_job))
