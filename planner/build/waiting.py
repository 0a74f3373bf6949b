"""Starting a build as soon as a model has finished planning."""

from datetime import timedelta

from django.utils import timezone

from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, register
from planner.build.engine import prepare_build
from planner.changing import PlanChange, changing_for
from planner.models import Plan
from planner.planning.new_plans import is_being_planned
from planner.store import lock_for_job

PAUSE = timedelta(seconds=2)


def build_when_planned(change: PlanChange) -> str:
    plan_id, start = change.plan.pk, prepare_build(change)

    def write() -> None:
        if is_being_planned(plan_id):
            BUILD_LATER.enqueue_for(timezone.now() + PAUSE, plan=str(plan_id))
        else:
            start()

    change.then(write)
    return ""


def is_build_waiting(plan: Plan) -> bool:
    waiting = Job.objects.filter(kind=BUILD_LATER.kind, state__in=Job.OPEN)
    return waiting.filter(payload__plan=str(plan.pk)).exists()


def _work(job: Job) -> Commit:
    return changing_for(job, build_when_planned)


BUILD_LATER = register(Handler("build later", Queue.BUILD, _work, lock=lock_for_job))
