"""The share link, a group's link and the invitation link.

Opening one creates no response, though it does hand in that person's overdue exam.
"""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from assessments.attempt import Attempt
from assessments.document.carrying import carried_in
from assessments.flows import flow_for
from assessments.flows.entering import Visitor
from assessments.grouping.links import group_with_code
from assessments.models import Assessment, Group, Invitation, Response
from assessments.permissions import may_open
from assessments.publishing import Published, load, load_in
from assessments.responding.covers import group_cover, shared_cover
from assessments.responding.languages import language_among, only_switches, switch_in
from assessments.responding.rows import assessment_by_slug, invitation_with
from assessments.sharing.finishing import note_for
from assessments.sharing.gate import Refused
from assessments.sharing.tickets import Ticket
from assessments.views.respondent.attempts import FINISHING, after_post, refusal_page
from assessments.views.respondent.passwords import ask_password
from assessments.views.respondent.public import (
    forget,
    language_for,
    public,
    recall,
    remember,
    speaking_to,
)
from config.server.batches import found_once
from config.server.copies import allow_copies
from config.server.routes import address_of

COOKIE = "formwright_attempts"  # one for each link, kept apart by its path
COOKIE_DAYS = 400  # as long as browsers allow, so that it lasts from one yearly round to the next
REMEMBERED = 20


@public
@require_http_methods(["GET", "HEAD", "POST"])
def share_link(request: HttpRequest, slug: str, code: str = "") -> HttpResponse:
    try:
        assessment = found_once(assessment_by_slug, slug.lower())
    except Http404:
        return _replaced(request, slug.lower())
    group = group_with_code(assessment, code.lower()) if code else None
    return _enter(request, assessment, None, group)


@public
@require_http_methods(["GET", "HEAD", "POST"])
def invitation_link(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitation_with(token)
    return _enter(request, invitation.assessment, invitation, invitation.group)


@public
@require_POST
def start_afresh(request: HttpRequest, slug: str, code: str = "") -> HttpResponse:
    """For a shared computer: this browser forgets its attempts, which stay stored."""
    link = reverse("share-link", args=[slug])
    query = urlencode(
        {key: values for key, values in request.GET.lists() if key != "attempts"}, doseq=True
    )
    response = redirect((f"{link}/{code}" if code else link) + (query and f"?{query}"))
    forget(response, COOKIE, link)
    return response


def _remembered(request: HttpRequest) -> list[str]:
    """From the cookie or, in a frame that may have none, from its script."""
    tokens = f"{recall(request, COOKIE)}-{request.GET.get('attempts', '')}".split("-")
    return [token for token in dict.fromkeys(tokens) if token.isalnum()][:REMEMBERED]


def _replaced(request: HttpRequest, slug: str) -> HttpResponse:
    """A link that was replaced leads back to what this browser began at it. Raises Http404."""
    last = Response.objects.filter(token__in=_remembered(request), slug=slug).order_by("pk").last()
    if last is None:
        raise Http404
    document = Attempt.as_read(last).document
    with speaking_to(request, document.language):
        refusal = Refused(_("This link has been replaced, but your answers are kept."))
        return refusal_page(request, document, refusal, earlier=last, can_resume=True)


def _enter(
    request: HttpRequest, assessment: Assessment, invitation: Invitation | None, group: Group | None
) -> HttpResponse:
    if assessment.live_id is None or not may_open(request.user, assessment):
        raise Http404
    language = language_for(request, load(assessment.live_id).document)
    visit = Visit(request, assessment, invitation, load_in(assessment.live_id, language), group)
    with speaking_to(request, visit.live.document.language):
        try:
            return visit.respond()
        except Refused as refusal:
            document = flow_for(visit.live.document).admission.for_anyone(visit.live.document)
            return refusal_page(request, document, refusal, group=group, **visit.way_back())


class Visit(Visitor):
    """One request to a link, which is answered with the cover or starts an attempt."""

    def __init__(
        self,
        request: HttpRequest,
        assessment: Assessment,
        invitation: Invitation | None,
        live: Published,
        group: Group | None = None,
    ) -> None:
        self.request = request
        posted = dict(request.POST.lists())
        super().__init__(assessment, live, invitation, self.remembered(), posted, group)

    def remembered(self) -> list[str]:
        return _remembered(self.request)

    def respond(self) -> HttpResponse:
        self.catch_up()
        if ticket := Ticket.read(self.request.POST.get("ticket", ""), self.assessment):
            is_untouched = only_switches(load(ticket.version).document, self.posted)
            return self.switch(ticket) if is_untouched else self.start(ticket)
        earlier = self.earlier()
        self.check(earlier, resuming=bool(earlier) and not earlier[0].submitted_at)
        document = self.live.document
        if self.is_locked and (page := ask_password(self.request, self.assessment, document)):
            return page
        return self.cover(earlier)

    @property
    def is_locked(self) -> bool:
        return self.assessment.access == Assessment.Access.PASSWORD and not self.invitation

    def switch(self, ticket: Ticket) -> HttpResponse:
        """The cover in another language. Their ticket shows that any password has been given."""
        language = language_among(self.live.document, [switch_in(self.posted)])
        if not self.is_locked:
            return redirect(f"{self.request.path}?{urlencode(ticket.carried | {'lang': language})}")
        self.live, earlier = load_in(self.live.id, language), self.earlier()
        self.check(earlier, resuming=bool(earlier) and not earlier[0].submitted_at)
        with speaking_to(self.request, language):
            return self.cover(earlier, ticket.carried)

    def cover(self, earlier: list[Response], carried: dict[str, str] | None = None) -> HttpResponse:
        carried = carried or carried_in(self.request.GET, self.assessment.carries)
        screens, ticket = flow_for(self.live.document).screens, Ticket.issue(self.live.id, carried)
        signed = ticket.sign(self.assessment)

        def draw(group: Group | None = self.group) -> HttpResponse:
            context = self.way_back(earlier) | {"ticket": signed, "group": group}
            return screens.cover(self.request, self.attempt(self.live, ticket), context)

        if earlier or self.invitation or not screens.has_one_cover:
            return draw()
        language = self.live.document.language
        if self.group:
            page = group_cover(self.request, self.assessment, signed, draw, self.group, language)
        else:
            page = shared_cover(self.request, self.assessment, signed, draw, language=language)
        issue = partial(Ticket.issue, self.live.id, carried)
        allow_copies(self.request, page, signed, lambda: issue().sign(self.assessment))
        return page

    def start(self, ticket: Ticket) -> HttpResponse:
        return self.answer(*self.start_attempt(ticket))

    def answer(self, attempt: Attempt, destination: str) -> HttpResponse:
        response = after_post(self.request, attempt, destination)
        if not attempt.response.invitation_id:
            tokens = list(dict.fromkeys([attempt.response.token, *self.tokens]))
            remember(response, COOKIE, "-".join(tokens[:REMEMBERED]), self.link(), COOKIE_DAYS)
            if self.invitation and not attempt.response.submitted_at:
                note = note_for(self.invitation, attempt.response)
                remember(response, FINISHING, note, attempt.url(), COOKIE_DAYS)
        return response

    def link(self) -> str:
        """The cookie's path. Every group's link is below the share link, so they all have one."""
        if self.invitation:
            return address_of("invitation-link", self.invitation.token)
        return address_of("share-link", self.assessment.slug)

    def way_back(self, earlier: list[Response] | None = None) -> dict[str, object]:
        last = next(iter(self.earlier() if earlier is None else earlier), None)
        return {
            "earlier": last,
            "new_round": bool(last and last.submitted_at and last.round != self.assessment.round),
            "slug": None if self.invitation else self.assessment.slug,
        }
