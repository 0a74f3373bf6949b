"""Who may see or change an assessment. No other module decides that."""

from enum import StrEnum
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from assessments.models import Assessment, Colleague
from config.accounts.access import AuthorRequest
from config.accounts.models import User


class Right(StrEnum):
    SEE = "see"  # read the plan and its results
    EDIT = "edit"  # change and publish the plan, hand out its links, mark and release results
    MANAGE = "manage"  # erase it or its responses, say where they are sent, and choose colleagues


RIGHTS: dict[str, set[Right]] = {
    Colleague.Role.EDITOR: {Right.SEE, Right.EDIT},
    Colleague.Role.VIEWER: {Right.SEE},
}


def visible_to(user: User) -> QuerySet[Assessment]:
    """The assessments over which a user has any right. Trial copies are left out."""
    shared = Colleague.objects.filter(user=user).values("assessment")
    theirs = Q(owner=user) | Q(pk__in=shared)
    return Assessment.objects.filter(theirs, trial_of=None, is_deleted=False)


def rights_of(user: User, assessment: Assessment) -> set[Right]:
    if assessment.owner_id == user.pk:
        return set(Right)
    colleague = assessment.colleagues.filter(user=user).first()
    return set(RIGHTS[colleague.role]) if colleague else set()


def may_open(user: User | AnonymousUser, assessment: Assessment) -> bool:
    """A trial shows an unpublished draft with no password, so it is for the plan's own people."""
    if assessment.trial_of_id is None:
        return not assessment.is_deleted
    return isinstance(user, User) and visible_to(user).filter(pk=assessment.trial_of_id).exists()


def require(user: User, assessment_id: UUID, right: Right) -> Assessment:
    """Returns the assessment if the user has that right over it.

    Raises Http404 if they may not see it, so as not to reveal that it exists, and
    PermissionDenied if they may see it but lack the right.
    """
    assessment = get_object_or_404(visible_to(user), pk=assessment_id)
    if right not in rights_of(user, assessment):
        raise PermissionDenied(_refusal(assessment.owner, right))
    return assessment


def require_to_erase(user: User, assessment: Assessment, what: str) -> None:
    """For a change that is an editor's to make, unless it takes someone's answers with it."""
    if Right.MANAGE not in rights_of(user, assessment):
        raise PermissionDenied(f"That would erase {what}. {_refusal(assessment.owner)}")


def _refusal(owner: User, right: Right = Right.MANAGE) -> str:
    if right == Right.MANAGE:
        return f"Only {owner}, who owns this plan, can do that."
    return f"You can view this plan, but not change it. {owner} can make you an editor."


def owned(request: AuthorRequest, assessment_id: UUID) -> Assessment:
    """Kept for programs written against an earlier release. Use `require`."""
    return require(request.user, assessment_id, Right.MANAGE)
