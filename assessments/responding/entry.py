"""The share link and the invitation link. Opening either writes nothing."""

from dataclasses import dataclass

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from assessments import wording
from assessments.document.values import fold
from assessments.flows import flow_for
from assessments.models import Assessment, Invitation, Response
from assessments.publishing import Published, load
from assessments.responding.attempt import Attempt
from assessments.responding.public import public, show
from assessments.responding.turning import turn
from assessments.responding.views import after_post, refusal_page
from assessments.sharing.gate import Refused, check_open, check_room, used_up
from assessments.sharing.tickets import Ticket

COOKIE = "formwright_attempts"  # one for each link, kept apart by its path
COOKIE_DAYS = 365
REMEMBERED = 20


@public
@require_http_methods(["GET", "HEAD", "POST"])
def share_link(request: HttpRequest, slug: str) -> HttpResponse:
    return _enter(request, get_object_or_404(Assessment, slug=slug.lower()), None)


@public
@require_http_methods(["GET", "HEAD", "POST"])
def invitation_link(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.select_related("assessment"), token=token)
    return _enter(request, invitation.assessment, invitation)


@public
@require_POST
def start_afresh(request: HttpRequest, slug: str) -> HttpResponse:
    """For a shared computer: this browser forgets its attempts, which stay stored."""
    link = reverse("share-link", args=[slug])
    response = redirect(link)
    response.delete_cookie(COOKIE, path=link, samesite="Lax")
    return response


def _enter(
    request: HttpRequest, assessment: Assessment, invitation: Invitation | None
) -> HttpResponse:
    if assessment.live_id is None:
        raise Http404
    visit = Visit(request, assessment, invitation, load(assessment.live_id))
    with wording.speaking(visit.live.document.language):
        try:
            return visit.respond()
        except Refused as refusal:
            document = flow_for(visit.live.document).for_anyone(visit.live.document)
            return refusal_page(request, document, refusal, **visit.way_back())


@dataclass
class Visit:
    request: HttpRequest
    assessment: Assessment
    invitation: Invitation | None
    live: Published

    def respond(self) -> HttpResponse:
        request, document = self.request, self.live.document
        flow = flow_for(document)
        ticket = Ticket.read(request.POST.get("ticket", ""), self.assessment)
        if ticket and (begun := Response.objects.filter(token=ticket.token).first()):
            return self.begin(Attempt.of(begun))
        earlier = self.earlier()
        self.check(earlier)
        if ticket:
            unfinished = next((r for r in earlier if not r.submitted_at), None)
            if unfinished and self.invitation:  # a second tab must not deal a second paper
                return self.begin(Attempt.of(unfinished))
            answered_here = "page" in request.POST and flow.asks_on_cover(
                load(ticket.version).document
            )
            attempt = self.attempt(load(ticket.version) if answered_here else self.live, ticket)
            attempt.response.number = 1 + sum(bool(r.submitted_at) for r in earlier)
            flow_for(attempt.document).begin(attempt)
            return self.begin(attempt)
        if self.locked():
            if "password" not in request.POST:
                return show(request, "respond/password.html", document)
            problem = _("That is not the password. Check it and try again.")
            return show(request, "respond/password.html", document, 403, problem=problem)
        ticket = Ticket.issue(self.live.id)
        context = {"ticket": ticket.sign(self.assessment), **self.way_back(earlier)}
        return flow.cover(request, self.attempt(self.live, ticket), context)

    def earlier(self) -> list[Response]:
        """This person's attempts so far, newest first, as far as they can be told."""
        tokens = self.remembered()
        if self.invitation:
            found = self.invitation.responses.all()
        elif tokens:
            found = self.assessment.responses.filter(token__in=tokens)
        else:
            return []
        responses = list(found.order_by("-pk"))
        for response in responses:
            attempt = Attempt.of(response)
            flow_for(attempt.document).catch_up(attempt)
        return responses

    def remembered(self) -> list[str]:
        return [t for t in self.request.COOKIES.get(COOKIE, "").split("-") if t.isalnum()]

    def check(self, earlier: list[Response]) -> None:
        flow = flow_for(self.live.document)
        check_open(self.assessment)
        check_room(self.assessment)
        if not flow.admits(self.assessment, self.invitation):
            raise Refused(
                _("This is by invitation. Please use the personal link that you were sent.")
            )
        if self.invitation and earlier:
            self.invitation.refresh_from_db(fields=["uses"])
        sent = (
            self.invitation.uses if self.invitation else sum(bool(r.submitted_at) for r in earlier)
        )
        limit = flow.attempt_limit(self.assessment, self.live.document)
        if limit and sent >= limit:
            raise Refused(used_up(limit))

    def locked(self) -> bool:
        if self.invitation or self.assessment.access != Assessment.Access.PASSWORD:
            return False
        given = fold(self.request.POST.get("password", ""))
        return not (given and constant_time_compare(given, fold(self.assessment.password)))

    def way_back(self, earlier: list[Response] | None = None) -> dict[str, object]:
        last = next(iter(self.earlier() if earlier is None else earlier), None)
        return {"earlier": last, "slug": None if self.invitation else self.assessment.slug}

    def attempt(self, published: Published, ticket: Ticket) -> Attempt:
        response = Response(
            token=ticket.token,
            assessment=self.assessment,
            version_id=published.id,
            invitation=self.invitation,
            started_at=ticket.issued_at,
        )
        if self.invitation and not published.document.settings.keeps_no_identity:
            response.name, response.email = self.invitation.name, self.invitation.email
        return Attempt(self.assessment, response, published)

    def begin(self, attempt: Attempt) -> HttpResponse:
        posted = dict(self.request.POST.lists())
        page = 1 if "page" in posted else None
        response = after_post(self.request, attempt, turn(attempt, page, posted))
        if not self.invitation:
            tokens = dict.fromkeys([attempt.response.token, *self.remembered()])
            response.set_cookie(
                COOKIE,
                "-".join(list(tokens)[:REMEMBERED]),
                max_age=COOKIE_DAYS * 24 * 3600,
                path=reverse("share-link", args=[self.assessment.slug]),
                secure=settings.BEHIND_TLS,
                httponly=True,
                samesite="Lax",
            )
        return response
