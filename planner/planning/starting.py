"""Making a new plan. Only one that a model must write waits for a worker."""

from django.db import transaction
from django.utils import timezone

from config.accounts.models import User
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, register
from config.limits import rates
from config.llm.asking import Asker
from config.llm.endpoints import has_model
from planner.conversation.entries import log
from planner.models import Entry, Plan
from planner.planning.planner import Planned, Unplannable, plan_request, plan_statically, read_only
from planner.planning.request import MAX_LENGTH, read_request
from planner.store import create_plan, fetch, load_draft, lock_row, save_draft


def start_from_request(owner: User, text: str, picked_type: str = "", material: str = "") -> Plan:
    """The plan holds the plain reading from the start, so it is whole however the job ends."""
    if not rates.PLANNING.of(owner.pk).take():
        raise Unplannable(rates.TOO_MUCH_PLANNING)
    request = read_request(text, picked_type, material)
    static = plan_statically(request)
    planned = static if isinstance(static, Planned) else read_only(request)
    with transaction.atomic():
        plan = create_plan(
            owner, planned.draft, request=request.text[:MAX_LENGTH], **_about(planned)
        )
        if planned.source != Plan.Source.FILE:
            log(plan, Entry.Kind.SAID, text=plan.request)
        if planned is not static and has_model():
            plan.planning = PLANNING.enqueue(plan=str(plan.pk), type=picked_type)
            plan.save(update_fields=["planning"])
        else:
            _log_planned(plan, planned)
    return plan


def _about(planned: Planned) -> dict[str, object]:
    return {"source": planned.source, "reason": planned.reason, "notices": planned.notices}


def _log_planned(plan: Plan, planned: Planned) -> None:
    names = ", ".join(dimension.name for dimension in planned.draft.dimensions)
    summary = f"{planned.draft.kind.label}: “{planned.draft.title}”" + (
        f", covering {names}." if names else "."
    )
    log(plan, Entry.Kind.PLANNED, summary=summary, reason=planned.reason)


def _work(job: Job) -> Commit:
    plan = Plan.objects.filter(planning=job).select_related("assessment").first()
    if plan is None:
        return lambda: "The plan was deleted."
    asker = Asker("plan", plan.assessment.owner_id, job, topic=str(plan.pk))
    request = read_request(plan.request, job.payload["type"], plan.material)
    with timezone.override(plan.assessment.owner.zone):  # for “close on Friday”
        planned = plan_request(request, asker)

    def commit() -> str:
        untouched = Plan.objects.filter(pk=plan.pk, revision=plan.revision)
        if untouched.update(**_about(planned)):
            current = fetch(plan.pk)
            save_draft(current, load_draft(current), planned.draft)
            _log_planned(current, planned)
        return ""

    return commit


PLANNING = register(
    Handler("plan", Queue.INTERACTIVE, _work, lock=lambda job: lock_row(job.payload["plan"]))
)
