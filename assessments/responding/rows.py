"""The queries that every respondent's request makes."""

from assessments.attempt import Attempt
from assessments.models import Assessment, Invitation, Response
from config.database.lookups import Lookup, Saver

assessment_by_slug = Lookup(Assessment, "slug")
insert_or_update = Saver(
    Response, never_changed=("public_id", "token", "assessment", "imported_with")
)

_assessment = Lookup(Assessment, "id")
_invitation = Lookup(Invitation, "token")
_response = Lookup(Response, "token")
_locked_response = Lookup(Response, "token", for_update=True)


def store(attempt: Attempt) -> None:
    if not attempt.is_stored_later:
        insert_or_update(attempt.response)


def response_with(token: str, *, lock: bool = False) -> Response:
    """With its assessment. Raises Http404."""
    response = (_locked_response if lock else _response)(token)
    response.assessment = _assessment(response.assessment_id)
    return response


def invitation_with(token: str) -> Invitation:
    """With its assessment. Raises Http404."""
    invitation = _invitation(token)
    invitation.assessment = _assessment(invitation.assessment_id)
    return invitation
