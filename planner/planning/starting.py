"""Making a new plan. Only one that a model must write waits for a worker."""

from django.db import transaction

from config.accounts.models import User
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, register
from config.llm.asking import Asker
from config.llm.endpoints import has_model
from planner.models import Plan
from planner.planning.planner import Planned, plan_request, plan_statically, read_only
from planner.planning.request import read_request
from planner.store import create_plan, fetch, load_draft, lock_row, save_draft


def store_planned(owner: User, planned: Planned, request: str = "") -> Plan:
    about = {"source": planned.source, "reason": planned.reason, "notices": planned.notices}
    return create_plan(owner, planned.draft, request=request, **about)


def start_from_request(owner: User, text: str, picked_type: str = "") -> Plan:
    """The plan holds the plain reading from the start, so it is whole however the job ends."""
    request = read_request(text, picked_type)
    static = plan_statically(request)
    planned = static if isinstance(static, Planned) else read_only(request)
    with transaction.atomic():
        plan = store_planned(owner, planned, request.text)
        if planned is not static and has_model():
            plan.planning = PLANNING.enqueue(plan=str(plan.pk), type=picked_type)
            plan.save(update_fields=["planning"])
    return plan


def _work(job: Job) -> Commit:
    plan = Plan.objects.filter(planning=job).select_related("assessment").first()
    if plan is None:
        return lambda: "The plan was deleted."
    asker = Asker("plan", plan.assessment.owner_id, job)
    planned = plan_request(read_request(plan.request, job.payload["type"]), asker)

    def commit() -> str:
        untouched = Plan.objects.filter(pk=plan.pk, revision=plan.revision)
        if untouched.update(source=planned.source, reason=planned.reason, notices=planned.notices):
            current = fetch(plan.pk)
            save_draft(current, load_draft(current), planned.draft)
        return ""

    return commit


PLANNING = register(
    Handler("plan", Queue.INTERACTIVE, _work, lock=lambda job: lock_row(job.payload["plan"]))
)
