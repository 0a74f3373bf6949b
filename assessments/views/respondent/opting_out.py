"""The page at which someone stops a plan's invitations and reminders."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from assessments.delivery import opting_out
from assessments.document.translating import translated
from assessments.flows import flow_for
from assessments.publishing import live_document
from assessments.views.respondent.public import language_for, public, speaking_to


@public
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def opt_out(request: HttpRequest, token: str) -> HttpResponse:
    """Opening it changes nothing, since scanners open every link in an email.

    A mail program's one-click post may not be redirected (RFC 8058).
    """
    theirs = opting_out.opt_out_for(token)
    document = live_document(theirs.assessment) if theirs else None
    if theirs is None or document is None:
        raise Http404
    if request.method == "POST":
        opting_out.set_stopped(theirs, "undo" not in request.POST)
    document = translated(document, language_for(request, document))
    context = {
        "document": flow_for(document).admission.for_anyone(document),
        "stopped": opting_out.is_stopped(theirs),
        "is_for_several": opting_out.is_for_several(theirs),
    }
    with speaking_to(request, document.language):
        return render(request, "respond/opt_out.html", context)
