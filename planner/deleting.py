"""Deleting a plan with very many responses in the background."""

from django.urls import reverse

from assessments.background import tasks
from assessments.models import BackgroundTask
from assessments.sharing.links import set_closed
from config.accounts.models import User
from planner.models import Plan
from planner.store import delete_plan

FEW_RESPONSES = 3000  # about a second's work


def has_many_responses(plan: Plan) -> bool:
    return plan.assessment.responses.all()[FEW_RESPONSES:].exists()


def start_deleting(plan: Plan, user: User) -> BackgroundTask:
    set_closed(plan.assessment, True)
    home = reverse("home")
    about = {"heading": "Deleting", "unit": "responses", "back_url": home, "next_url": home}
    return tasks.start(DELETE, {"assessment": str(plan.pk)}, user, None, **about)


def _work(task: BackgroundTask, tell: tasks.Tell) -> str:
    plan = Plan.objects.filter(pk=task.job.payload["assessment"]).first()
    if plan:
        delete_plan(plan, tell)
    return "The plan is deleted."


DELETE = tasks.task_handler("delete plan", _work)
