"""Regrading for an author: at once, or in the background if the exam is large."""

from datetime import datetime

from django.template.defaultfilters import pluralize
from django.urls import reverse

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


def regrade_as(
    user: User, assessment: Assessment, asked_at: datetime, tell: tasks.Tell | None = None
) -> str:
    """Returns what to tell them. Run again with the same time, it goes on with the same count."""
    action, _ = assessment.actions.get_or_create(
        kind=Action.Kind.REGRADED, actor=user, created_at=asked_at, defaults={"count": 0}
    )
    regrade(assessment, tell, action)
    action.refresh_from_db()
    return f"Regraded. {action.count:,} mark{pluralize(action.count)} changed."


def _work(task: BackgroundTask, tell: tasks.Tell) -> str:
    assessment = require(task.user, task.job.payload["assessment"], Right.EDIT)
    return regrade_as(task.user, assessment, task.job.created_at, tell)


REGRADE = tasks.task_handler("regrade", _work)
