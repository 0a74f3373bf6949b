"""What an author does to a deck's learners."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from assessments.actions import record
from assessments.erasure import erase_response
from assessments.models import Action
from assessments.permissions import Right, require
from assessments.sharing.gate import learners_of
from config.accounts.access import AuthorRequest


@require_POST
def erase_learner(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> HttpResponse:
    assessment = require(request.user, assessment_id, Right.MANAGE)
    erase_response(get_object_or_404(learners_of(assessment), public_id=response_id))
    record(assessment, Action.Kind.ERASED_RESPONSES, request.user)
    messages.success(request, "The learner’s progress is erased.")
    return redirect("results", assessment_id)
