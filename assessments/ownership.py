from uuid import UUID

from django.shortcuts import get_object_or_404

from assessments.models import Assessment
from config.accounts.access import AuthorRequest


def owned(request: AuthorRequest, assessment_id: UUID) -> Assessment:
    """The one door to an author's work. Anyone else's is a 404, as if it did not exist."""
    return get_object_or_404(Assessment, pk=assessment_id, owner=request.user, trial_of=None)
