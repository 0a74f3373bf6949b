"""The hourly chore that starts rounds on their schedule, and sends reminders."""

import logging
from datetime import date
from itertools import islice

from django.db import transaction
from django.utils import timezone

from assessments.actions import record_round
from assessments.delivery.next_round import invite_again
from assessments.delivery.reminders import send_reminders
from assessments.models import Action, Assessment, Round, Schedule
from assessments.rounds import rounds_of
from assessments.sharing.rounds import RoundRefused, has_rounds, next_name, start_round
from assessments.sharing.schedules import closing_time, coming_starts, day_of, morning_of, name_for
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, register

logger = logging.getLogger(__name__)


def run_schedules(job: Job) -> Commit:
    published = Schedule.objects.exclude(assessment__live=None).select_related("assessment__owner")
    for key in list(published.values_list("pk", flat=True)):
        if schedule := published.filter(pk=key).first():  # as it is now, however long the rest took
            try:
                start_if_due(schedule)
            except RoundRefused as refusal:
                logger.warning("A scheduled round of %s did not start: %s", key, refusal)
            send_reminders(schedule)
    return lambda: ""


def start_if_due(schedule: Schedule) -> None:
    """Raises RoundRefused, having changed nothing."""
    assessment, rounds = schedule.assessment, rounds_of(schedule.assessment)
    days = list(islice(coming_starts(schedule, rounds[-1]), 2))
    if not days or timezone.now() < morning_of(assessment, days[0]) or not has_rounds(assessment):
        return
    name = name_for(schedule, days[0])
    if is_unused(assessment, rounds[-1]):
        _start_first(schedule, name, days[1])
    else:
        name = next_name(rounds, name)
        start_round(
            assessment, name, after=rounds[-1].number, then=lambda: _open(schedule, days[1])
        )


def is_unused(assessment: Assessment, open_round: Round) -> bool:
    """Whether it is a first round that a schedule can take over, rather than leave empty."""
    emails = assessment.deliveries.exclude(invitation=None, rater=None)
    return not (open_round.opened_at or assessment.responses.exists() or emails.exists())


@transaction.atomic
def _start_first(schedule: Schedule, name: str, following: date) -> None:
    assessment = schedule.assessment
    assessment.lock_round()
    first = rounds_of(assessment)[-1]
    if is_unused(assessment, first):
        first.name, first.opened_at = name if first.name == "1" else first.name, timezone.now()
        first.save()
        record_round(Action.Kind.SCHEDULED_ROUND, None, first)
        _open(schedule, following)


def _open(schedule: Schedule, following: date) -> None:
    assessment, now = schedule.assessment, timezone.now()
    unchanged = Schedule.objects.filter(
        pk=schedule.pk, every=schedule.every, next_on=schedule.next_on
    )
    if not unchanged.update(next_on=following):
        raise RoundRefused("Its schedule has just changed.")
    ahead = assessment.closes_at if assessment.closes_at and assessment.closes_at > now else None
    assessment.closed, assessment.opens_at = False, None
    assessment.closes_at = closing_time(schedule, day_of(assessment, now), following) or ahead
    assessment.save(update_fields=["closed", "opens_at", "closes_at"])
    if schedule.invites:
        invite_again(assessment, schedule.note)


RUN_SCHEDULES = register(Handler("schedules", Queue.BUILD, run_schedules, hourly=True))
