"""The live preview, drawn by the respondents' own templates. It stores nothing."""

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import HttpResponse
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from assessments import wording
from assessments.flows import flow_for
from config.accounts.access import AuthorRequest
from planner.editor.workspace import Workspace, editor_view
from planner.preview import preview_attempt


@require_safe
@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})
@editor_view
def preview(request: AuthorRequest, work: Workspace) -> HttpResponse:
    screen, at = request.GET.get("screen", "cover"), request.GET.get("at", "")
    share = min(int(at), 100) / 100 if at.isdecimal() and len(at) < 4 else None
    attempt = preview_attempt(work.plan.assessment, work.draft, share, screen in ("result", "pdf"))
    document = attempt.document
    if screen not in ("cover", "result", "pdf", *document.questions_by_id):
        screen = next(iter(document.questions_by_id), "cover")
    with wording.speaking(document.language):
        if screen == "pdf":
            return flow_for(document).pdf(attempt, for_author=True)
        return flow_for(document).preview(request, attempt, screen)
