from assessments.models.assessment import Assessment, Invitation, Picture, Version
from assessments.models.chat import ChatTurn
from assessments.models.learning import Memory, Quiz
from assessments.models.release import Release
from assessments.models.response import Response

__all__ = [
    "Assessment",
    "ChatTurn",
    "Invitation",
    "Memory",
    "Picture",
    "Quiz",
    "Release",
    "Response",
    "Version",
]
