"""Letting someone in by a share link or an invitation, and starting their attempt.

An author holds every invitation link. So an anonymous response is never tied to its invitation,
and only the respondent's cookie or private link leads back to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import IntegrityError
from django.db.models import F, Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from assessments.attempt import Attempt
from assessments.flows import flow_for
from assessments.flows.navigation import advance, arrived, turn
from assessments.models import Assessment, Group, Invitation, Response
from assessments.publishing import Published, load, load_in
from assessments.questions.base import Posted
from assessments.responding.previous import remember_previous
from assessments.responding.rows import insert_or_update
from assessments.sharing.finishing import mark_finished
from assessments.sharing.gate import Refused, check_group, check_open, check_room, used_up
from assessments.sharing.tickets import Ticket
from config.database.commits import committed
from config.server.batches import put_off


@dataclass
class Visitor:
    """Someone who has opened a link, or posted its cover."""

    assessment: Assessment
    live: Published  # in their language
    invitation: Invitation | None = None
    tokens: Sequence[str] = ()  # of the attempts that their browser remembers
    posted: Posted = field(default_factory=dict)
    group: Group | None = None  # whose link it is, or the invitation's

    def earlier(self) -> list[Response]:
        """Their attempts so far, newest first, as far as those are known."""
        if not self.invitation and not self.tokens:
            return []
        theirs = Q(token__in=self.tokens)
        if self.invitation:
            theirs |= Q(invitation=self.invitation)
        return list(self.assessment.responses.filter(theirs).order_by("-pk"))

    def catch_up(self) -> None:
        """Brings their earlier attempts up to date, which hands in an exam that is overdue."""
        for attempt in map(Attempt.of, self.earlier()):
            flow_for(attempt.document).answering.catch_up(attempt)
            self.count_carried_over(attempt)
            self.note_if_sent(attempt)

    def note_if_sent(self, attempt: Attempt) -> None:
        if self.invitation and self.invitation.unfinished and attempt.response.submitted_at:
            mark_finished(self.invitation.pk, attempt.response)

    def count_carried_over(self, attempt: Attempt) -> None:
        """An anonymous attempt that was begun in an earlier round uses its invitation in this."""
        response, invitation = attempt.response, self.invitation
        if invitation is None or invitation.uses or response.invitation_id:
            return
        if not response.submitted_at or response.round == self.assessment.round:
            invitation.uses, invitation.unfinished = 1, not response.submitted_at
            unused = Invitation.objects.filter(pk=invitation.pk, uses=0)
            unused.update(uses=1, unfinished=invitation.unfinished)

    def times_sent(self, earlier: list[Response]) -> int:
        """In the open round."""
        return sum(bool(r.submitted_at) and r.round == self.assessment.round for r in earlier)

    def check(self, earlier: list[Response], *, resuming: bool) -> None:
        """Raises Refused unless the link's dates, cap, access and limit on attempts let them in."""
        admission = flow_for(self.live.document).admission
        check_open(self.assessment)
        if not resuming:
            check_group(self.group)
        if not (resuming and admission.holds_a_place):
            check_room(self.assessment)
        if not admission.admits(self.assessment, self.invitation):
            raise Refused(
                _("This is by invitation. Please use the personal link that you were sent.")
            )
        limit = admission.attempt_limit(self.assessment, self.live.document)
        if limit and not (resuming and self.invitation):
            self.check_limit(limit, earlier)

    def check_limit(self, limit: int, earlier: list[Response]) -> None:
        if self.times_sent(earlier) >= limit:
            raise Refused(used_up(limit))
        if self.invitation and self.invitation.uses >= limit:
            raise Refused(
                _(
                    "This link has been used. If you have not finished, carry on in the browser "
                    "that you began in, or at your “Continue later” link."
                )
                if self.live.document.settings.keeps_no_identity
                else used_up(limit)
            )

    def attempt(self, published: Published, ticket: Ticket) -> Attempt:
        """The blank attempt that the ticket names, not yet saved."""
        response = Response(
            token=ticket.token,
            assessment=self.assessment,
            version_id=published.id,
            invitation=self.invitation,
            group=self.group,
            slug="" if self.invitation else self.assessment.slug,
            started_at=ticket.issued_at,
        )
        if self.invitation and not published.document.settings.keeps_no_identity:
            response.name, response.email = self.invitation.name, self.invitation.email
        if ticket.carried and not published.document.settings.keeps_no_identity:
            response.carried = ticket.carried
        return Attempt(self.assessment, response, published)

    def start_attempt(self, ticket: Ticket) -> tuple[Attempt, str]:
        """Takes what the cover posted, and returns the attempt and the address to go to.

        Raises Refused, having stored nothing, if they are not let in. With no cap or invitation it
        costs one insert, and a repeated post is caught by the uniqueness of the token.
        """
        page = 1 if "page" in self.posted else None
        limited = self.invitation or self.assessment.cap

        def begin() -> tuple[Attempt, str] | Response:
            if limited and (under_way := self.under_way(ticket)):
                return under_way
            attempt = self.admit(ticket)
            destination = arrived(advance(attempt, page, self.posted))
            self.note_if_sent(attempt)
            return attempt, destination

        try:
            begun = committed(begin) if self.needs_lock(ticket) else self.begin_alone(ticket, page)
        except (IntegrityError, Refused):
            if (repeated := self.begun_with(ticket)) is None:
                raise
            begun = repeated
        if not isinstance(begun, Response):
            return begun
        # Outside the assessment's lock, since submitting takes that after the attempt's own.
        attempt = Attempt.as_read(begun, self.live.document.language)
        return attempt, turn(attempt, page, self.posted)

    def needs_lock(self, ticket: Ticket) -> bool:
        """Whether the first post may count other rows, or write any besides its response."""
        assessment = self.assessment
        if self.invitation or assessment.cap or assessment.round > 1 or assessment.tells_anyone:
            return True
        documents = (self.live.document, load(ticket.version).document)
        return any(
            flow.answering.writes_other_rows or flow.admission.attempt_limit(assessment, document)
            for document in documents
            for flow in [flow_for(document)]
        )

    def begin_alone(self, ticket: Ticket, page: int | None) -> tuple[Attempt, str]:
        """Reads, checks and scores with no transaction open."""
        attempt = self.admit(ticket)
        attempt.is_stored_later = True
        destination = arrived(advance(attempt, page, self.posted))

        def insert() -> None:
            attempt.response.pk = None  # it may have been given one, and been rolled back
            insert_or_update(attempt.response)

        if not put_off(attempt.response):
            committed(insert)
        attempt.is_stored_later = False
        return attempt, destination

    def lock(self) -> None:
        """Locks the assessment, then locks their invitation and reads it afresh."""
        self.assessment.lock_round()
        if self.invitation:
            invitations = Invitation.objects.select_for_update(no_key=True)
            self.invitation = get_object_or_404(invitations, pk=self.invitation.pk)

    def under_way(self, ticket: Ticket) -> Response | None:
        """The attempt to carry on with, after a repeated post or in an invitation's second tab."""
        self.lock()
        if begun := self.begun_with(ticket):
            return begun
        earlier = self.earlier() if self.invitation else []
        if unfinished := next((r for r in earlier if not r.submitted_at), None):
            self.check(earlier, resuming=True)
        return unfinished

    def begun_with(self, ticket: Ticket) -> Response | None:
        return self.assessment.responses.filter(token=ticket.token).first()

    def admit(self, ticket: Ticket) -> Attempt:
        """A new attempt. Someone who answered on the cover keeps the version that it showed."""
        earlier = self.earlier()
        self.check(earlier, resuming=False)
        shown = load_in(ticket.version, self.live.document.language)
        asked_there = flow_for(self.live.document).admission.asks_on_cover(shown.document)
        answered = asked_there and "page" in self.posted
        attempt = self.attempt(shown if answered else self.live, ticket)
        attempt.response.number = 1 + self.times_sent(earlier)
        remember_previous(attempt, earlier)
        flow_for(attempt.document).admission.begin(attempt)
        if self.invitation and attempt.document.settings.keeps_no_identity:
            # Nothing will lead back to the invitation, so its use has to be counted now.
            attempt.response.invitation = None
            has_an_end = not attempt.document.kind.is_ongoing
            self.invitation.unfinished = has_an_end and not self.invitation.has_answered
            theirs = Invitation.objects.filter(pk=self.invitation.pk)
            theirs.update(uses=F("uses") + 1, unfinished=self.invitation.unfinished)
        return attempt
