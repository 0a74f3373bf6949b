from assessments.models.action import Action
from assessments.models.answer_import import AnswerImport
from assessments.models.assessment import Assessment, Invitation, Picture, Version
from assessments.models.chat import ChatTurn
from assessments.models.cohort import Cohort
from assessments.models.colleague import Colleague
from assessments.models.comment_theme import CommentSorting, CommentTheme
from assessments.models.delivery import Delivery, OptOut, Webhook
from assessments.models.group import Group, MergedGroup
from assessments.models.learning import Memory, Quiz
from assessments.models.rating import Assignment, Rater, Rating, Sitting, Subject
from assessments.models.release import Release
from assessments.models.response import Response
from assessments.models.round import Round
from assessments.models.schedule import Schedule
from assessments.models.snapshot import Snapshot
from assessments.models.task import BackgroundTask, FilePiece

__all__ = [
    "Action",
    "AnswerImport",
    "Assessment",
    "Assignment",
    "BackgroundTask",
    "ChatTurn",
    "Cohort",
    "Colleague",
    "CommentSorting",
    "CommentTheme",
    "Delivery",
    "FilePiece",
    "Group",
    "Invitation",
    "Memory",
    "MergedGroup",
    "OptOut",
    "Picture",
    "Quiz",
    "Rater",
    "Rating",
    "Release",
    "Response",
    "Round",
    "Schedule",
    "Sitting",
    "Snapshot",
    "Subject",
    "Version",
    "Webhook",
]
