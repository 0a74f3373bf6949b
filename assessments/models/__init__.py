from assessments.models.assessment import Assessment, Invitation, Picture, Version
from assessments.models.chat import ChatTurn
from assessments.models.release import Release
from assessments.models.response import Response

__all__ = ["Assessment", "ChatTurn", "Invitation", "Picture", "Release", "Response", "Version"]
