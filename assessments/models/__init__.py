from assessments.models.assessment import Assessment, Invitation, Picture, Version
from assessments.models.response import Response

__all__ = ["Assessment", "Invitation", "Picture", "Response", "Version"]
