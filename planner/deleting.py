"""Deleting a plan with very many responses in the background."""

from django.db import transaction
from django.urls import reverse

from assessments.background import tasks
from assessments.erasure import withdraw
from assessments.models import BackgroundTask
from config.accounts.models import User
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, register
from planner.build.engine import cancel_build
from planner.models import Plan
from planner.store import delete_plan

FEW_RESPONSES = 3000  # about a second's work


def has_many_responses(plan: Plan) -> bool:
    return plan.assessment.responses.all()[FEW_RESPONSES:].exists()


@transaction.atomic
def start_deleting(plan: Plan, user: User) -> BackgroundTask:
    cancel_build(plan.pk)  # or it might publish the plan again
    withdraw(plan.assessment)
    home = reverse("home")
    about = {"heading": "Deleting", "unit": "responses", "back_url": home, "next_url": home}
    return tasks.start(DELETE, {"assessment": str(plan.pk)}, user, None, **about)


def _work(task: BackgroundTask, tell: tasks.Tell) -> str:
    plan = Plan.objects.filter(pk=task.job.payload["assessment"]).first()
    if plan:
        delete_plan(plan, tell)
    return "The plan is deleted."


def _finish_stopped(job: Job) -> Commit:
    """Nobody can ask again for a deletion that stopped halfway, since nobody can see the plan."""
    under_way = Job.objects.filter(kind=DELETE.kind, state__in=Job.OPEN)
    for plan in Plan.objects.filter(assessment__is_deleted=True).select_related("assessment"):
        if not under_way.filter(payload__assessment=str(plan.pk)).exists():
            delete_plan(plan)
    return lambda: ""


DELETE = tasks.task_handler("delete plan", _work)
FINISH_DELETING = register(Handler("finish deleting", Queue.BUILD, _finish_stopped, hourly=True))
