"""Regrading for an author: at once, or in the background if the exam is large."""

from django.template.defaultfilters import pluralize
from django.urls import reverse

from assessments.actions import record
from assessments.background import tasks
from assessments.flows.exam.grading import regrade
from assessments.models import Action, Assessment, BackgroundTask
from assessments.permissions import Right, require
from config.accounts.models import User


def start_regrade(assessment: Assessment, user: User) -> BackgroundTask:
    """The version is in the payload so that a regrade by an older one is not taken for this."""
    asked = {"assessment": str(assessment.pk), "version": str(assessment.live_id)}
    results = reverse("results", args=[assessment.pk])
    about = {"heading": "Regrading", "unit": "responses", "back_url": results, "next_url": results}
    return tasks.start(REGRADE, asked, user, assessment, **about)


def regrade_as(user: User, assessment: Assessment, tell: tasks.Tell | None = None) -> str:
    """Returns what to tell them."""
    changed = regrade(assessment, tell)
    record(assessment, Action.Kind.REGRADED, user, changed)
    return f"Regraded. {changed:,} mark{pluralize(changed)} changed."


def _work(task: BackgroundTask, tell: tasks.Tell) -> str:
    assessment = require(task.user, task.job.payload["assessment"], Right.EDIT)
    return regrade_as(task.user, assessment, tell)


REGRADE = tasks.task_handler("regrade", _work)
