"""The kinds of job that published work needs. Workers import this module to learn them."""

from assessments.background.tasks import FORGET_TASKS
from assessments.delivery.cohorts import RELEASE
from assessments.delivery.outbox import DELIVER
from assessments.delivery.scheduled import RUN_SCHEDULES
from assessments.exports import EXPORT
from assessments.flows import letters  # noqa: F401  (registers the writers of emails)
from assessments.flows.consultation.replying import REPLY
from assessments.flows.exam.abandoned import COLLECT
from assessments.flows.exam.regrading import REGRADE
from assessments.grouping.by_answer import PLACE
from assessments.results.comments.jobs import NAME, SORT
from assessments.results.snapshots import PACK
from assessments.retention import TIDY
from config.scrubbing import SCRUB

__all__ = [
    "COLLECT",
    "DELIVER",
    "EXPORT",
    "FORGET_TASKS",
    "NAME",
    "PACK",
    "PLACE",
    "REGRADE",
    "RELEASE",
    "REPLY",
    "RUN_SCHEDULES",
    "SCRUB",
    "SORT",
    "TIDY",
]
