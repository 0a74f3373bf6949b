"""An attempt's own pages, each reached by its private token."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from assessments.attempt import Attempt
from assessments.document.document import Document
from assessments.flows import flow_for
from assessments.flows.navigation import TOO_LATE, page_to_show, turn
from assessments.pictures import find_picture
from assessments.publishing import load_in
from assessments.responding.changed_fields import baseline_after
from assessments.responding.languages import drawn_in, switch_language
from assessments.responding.rows import response_with
from assessments.responding.screens import show
from assessments.sharing.finishing import redeem
from assessments.sharing.gate import AddressUsed, Refused
from assessments.views.respondent.public import View, forget, public, recall, speaking_to

FINISHING = "formwright_invitation"  # a cookie: see assessments.sharing.finishing


def attempt_view(view: Callable[..., HttpResponse]) -> View:
    """Gives the view the token's attempt, brought up to date, and speaks its language."""

    @public
    @wraps(view)
    def found(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponse:
        attempt = Attempt.as_read(response_with(token))
        with speaking_to(request, attempt.document.language):
            flow_for(attempt.document).answering.catch_up(attempt)
            try:
                return view(request, attempt, **kwargs)
            except Refused as refusal:
                return refusal_page(request, attempt.document, refusal)

    return found


@attempt_view
@require_safe
def resume(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    return flow_for(attempt.document).screens.resume(request, attempt)


@attempt_view
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, attempt: Attempt, number: int) -> HttpResponse:
    if request.method == "POST":
        return after_post(request, attempt, turn(attempt, number, dict(request.POST.lists())))
    if attempt.response.submitted_at:
        return redirect(attempt.url("result"))
    nearest = page_to_show(attempt, number)
    if nearest.number != number:
        return redirect(attempt.url("page", nearest.number))
    response = flow_for(attempt.document).screens.page(request, attempt, nearest)
    add_never_cache_headers(response)  # Back must not bring up a form with an old baseline
    return response


@attempt_view
@require_POST
def language(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    """For pages with no answers on them. The others switch by posting their own form."""
    switch_language(attempt, request.POST.get("switch", ""))
    back = request.POST.get("back", "")
    is_theirs = re.fullmatch(rf"{attempt.url()}[\w/]*", back, re.ASCII)
    return redirect(back if is_theirs else attempt.url())


@attempt_view
@require_safe
def result(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    if not attempt.response.submitted_at:
        return redirect(attempt.url())
    response = flow_for(attempt.document).feedback.result(request, attempt)
    if note := recall(request, FINISHING):
        redeem(note, attempt.response)
        forget(response, FINISHING, attempt.url())
    return response


@attempt_view
@require_safe
def report(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    if not attempt.response.submitted_at or not attempt.document.settings.pdf:
        raise Http404
    return flow_for(attempt.document).feedback.pdf(attempt, for_author=False)


@public
@require_safe
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    stored = find_picture(digest)
    if stored is None:
        raise Http404
    response = HttpResponse(bytes(stored.data), stored.media_type)
    patch_cache_control(response, private=True, max_age=365 * 24 * 3600, immutable=True)
    return response


def after_post(request: HttpRequest, attempt: Attempt, destination: str) -> HttpResponse:
    """A redirect or, for a background save, JSON that says where and what to post next."""
    if request.POST.get("go") == "save":
        posted = dict(request.POST.lists())
        drawn = load_in(attempt.published.id, drawn_in(posted) or attempt.document.language)
        was = baseline_after(drawn.document.questions, posted)
        sent = destination.startswith(attempt.url("result"))
        status = 409 if destination.endswith(TOO_LATE) else 200
        return JsonResponse({"url": destination, "sent": sent, "was": was}, status=status)
    return HttpResponseRedirect(destination)


def refusal_page(
    request: HttpRequest, document: Document, refusal: Refused, **context: Any
) -> HttpResponse:
    context["can_go_back"] = isinstance(refusal, AddressUsed)
    return show(request, "respond/refused.html", document, 403, message=str(refusal), **context)
