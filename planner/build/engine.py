"""Runs a build. Whenever a step ends, `_advance` starts whatever that has made ready.

That happens under the plan's lock, so a build needs no coordinating process.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from pydantic import ValidationError

from config.database.staging import Staged
from config.jobs import registry
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, JobFailed
from config.llm.asking import Asker
from config.llm.endpoints import has_model
from config.llm.faults import ModelFault
from config.llm.models import Call
from planner import history
from planner.build.steps import decompose
from planner.changing import PlanChange, changing, changing_for
from planner.draft.draft import Draft
from planner.entries import log
from planner.models import Build, Entry, Plan, Step
from planner.publishing import NotReady, check_decided, check_translated, prepare_publishing
from planner.skills import SKILLS
from planner.skills.base import Outcome, StepSpec
from planner.store import fetch, load_draft, lock, lock_for_job

State = Step.State


def start_build(plan_id: UUID, *, asks_first: bool = False) -> Build:
    """Pressing Build during a build gives the steps that need the author another try.

    With `asks_first` it stops short of publishing a question that could identify people.
    """
    builds: list[Build] = []

    def work(change: PlanChange) -> None:
        start = prepare_build(change, asks_first=asks_first)
        change.then(lambda: builds.append(start()))

    changing(plan_id, work)()
    return builds[-1]


def prepare_build(change: PlanChange, *, asks_first: bool = False) -> Callable[[], Build]:
    """Does the slow part of `start_build`, and returns the rest, for the change to write."""
    plan, advance = change.plan, _prepare_advance(change)

    def start() -> Build:
        build, _ = plan.builds.get_or_create(
            state=Build.State.RUNNING, defaults={"asks_first": asks_first}
        )
        plan.steps.exclude(state=State.WORKING).update(state=State.WAITING)
        advance()
        return build

    return start


@transaction.atomic
def cancel_build(plan_id: UUID) -> None:
    """Stops the build, and keeps what it has written."""
    plan = lock(plan_id)
    working = plan.steps.filter(state=State.WORKING)
    registry.cancel([step.job_id for step in working if step.job_id])
    working.update(state=State.WAITING)
    _finish(plan, Build.State.CANCELLED)


def needs_running(draft: Draft, spec: StepSpec, row: Step | None, model: bool) -> bool:
    unchanged = row is not None and row.fingerprint == spec.fingerprint
    return not unchanged or SKILLS[spec.skill].has_work(draft, spec, model=model)


def _prepare_advance(change: PlanChange) -> Callable[[], None]:
    draft = change.draft
    specs, model = decompose(draft), has_model()
    with_work = {s.key for s in specs if SKILLS[s.skill].has_work(draft, s, model=model)}
    return partial(_advance, change.plan, specs, with_work)


def _advance(plan: Plan, specs: Sequence[StepSpec], with_work: set[str]) -> None:
    rows = {row.key: row for row in plan.steps.all()}
    gone = [rows.pop(key) for key in set(rows) - {spec.key for spec in specs}]
    registry.cancel([row.job_id for row in gone if row.job_id])
    plan.steps.filter(pk__in=[row.pk for row in gone]).delete()
    for spec in specs:
        row = rows.setdefault(spec.key, Step(plan=plan, key=spec.key))
        if row.state != State.WAITING:
            continue
        needed = {rows[key].state for key in spec.needs}
        if needed & {State.NEEDS_YOU, State.HELD}:
            row.state = State.HELD
        elif needed <= {State.DONE} and (
            row.fingerprint != spec.fingerprint or spec.key in with_work
        ):
            row.state, row.job = State.WORKING, STEP.enqueue(plan=str(plan.pk), step=spec.key)
        elif needed <= {State.DONE}:
            row.state = State.DONE
        if row.state != State.WAITING or row.pk is None:
            row.save()
    states = {row.state for row in rows.values()}
    if not states & {State.WAITING, State.WORKING}:
        _finish(plan, Build.State.DONE if states == {State.DONE} else Build.State.NEEDS_YOU)


def _finish(plan: Plan, state: Build.State) -> None:
    running = plan.builds.filter(state=Build.State.RUNNING)
    if running.update(state=state, finished_at=timezone.now()):
        log(plan, Entry.Kind.BUILT, state=state)


def _spec(draft: Draft, key: str) -> StepSpec | None:
    return next((spec for spec in decompose(draft) if spec.key == key), None)


def _work(job: Job) -> Commit:
    try:
        plan = fetch(job.payload["plan"])
    except Plan.DoesNotExist:
        return lambda: "The plan was deleted."
    draft = load_draft(plan)
    spec = _spec(draft, job.payload["step"])
    if spec is None:
        return changing_for(job, lambda change: _commit(change, job, "", Outcome("")))
    asker = _asker(plan, draft, spec, job) if has_model() else None
    try:
        outcome = SKILLS[spec.skill].run(draft, spec, asker)
    except ModelFault as fault:
        raise JobFailed(str(fault)) from None
    return changing_for(job, lambda change: _commit(change, job, spec.fingerprint, outcome))


def _asker(plan: Plan, draft: Draft, spec: StepSpec, job: Job) -> Asker:
    """Its predecessor is the model that wrote the nearest earlier step, or else the plan."""
    needs = {step.key: step.needs for step in decompose(draft)}
    earlier = [*spec.needs, *(key for need in spec.needs for key in needs[need]), ""]
    passed = Call.objects.filter(topic=str(plan.pk), step__in=earlier, outcome=Call.Outcome.PASSED)
    last = passed.filter(purpose__in=["plan", *SKILLS]).order_by("pk").last()
    predecessor = last.model if last else ""
    return Asker(spec.skill, plan.assessment.owner_id, job, str(plan.pk), spec.key, predecessor)


def _commit(change: PlanChange, job: Job, fingerprint: str, outcome: Outcome) -> str:
    """Whatever else changes a working step's row also cancels its job, and so this write."""
    row = Step.objects.filter(job=job).first()
    if row is None:
        return ""
    spec = _spec(change.draft, row.key)
    row.state = State.WAITING  # to run again, if its inputs changed while it worked
    if spec and spec.fingerprint == fingerprint:
        row.message = _store(change, outcome)
        row.fingerprint = fingerprint
        if not (outcome.batch and SKILLS[spec.skill].has_work(change.draft, spec, model=True)):
            row.state = State.DONE
    change.then(row.save)
    change.then(_prepare_advance(change))
    return row.message


def _store(change: PlanChange, outcome: Outcome) -> str:
    plan = change.plan
    with _failing_the_job():
        history.save_built(change, outcome.change(change.draft))
        if not (outcome.publishes and plan.publish_when_built):
            return outcome.message
        if plan.builds.filter(state=Build.State.RUNNING, asks_first=True).exists():
            check_decided(change.draft)
            check_translated(change.draft)
        publish = prepare_publishing(plan, change.draft)
    change.then(_failing_the_job()(publish))
    return "Published."


@contextmanager
def _failing_the_job() -> Iterator[None]:
    try:
        yield
    except NotReady as fault:
        raise JobFailed(str(fault)) from None
    except ValidationError:
        raise JobFailed("This would make the plan larger than a plan can be.") from None


def _failed(job: Job) -> Staged[str]:
    def work(change: PlanChange) -> str:
        change.then(record, _prepare_advance(change))
        return ""

    def record(advance: Callable[[], None]) -> None:
        failed = Step.objects.filter(job=job)
        if failed.update(state=State.NEEDS_YOU, message=job.message, fingerprint=""):
            advance()

    return changing_for(job, work)


STEP = registry.register(
    Handler("step", Queue.BUILD, _work, lock=lock_for_job, staged_failure=_failed)
)
