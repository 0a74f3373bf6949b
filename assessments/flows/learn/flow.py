"""A deck of flashcards. A learner is a response that never completes."""

from typing import TYPE_CHECKING

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from fsrs import Rating

from assessments.attempt import Attempt
from assessments.document.document import Document
from assessments.flows.base import Flow
from assessments.flows.learn.agenda import Agenda
from assessments.flows.learn.results import learners_sheet
from assessments.flows.learn.scheduling import reschedule, unseen
from assessments.flows.learn.screens import card_page, rest_page
from assessments.flows.parts.admission import Admission
from assessments.flows.parts.answering import Answering
from assessments.flows.parts.feedback import Feedback
from assessments.flows.parts.results import Results
from assessments.flows.parts.screens import Screens
from assessments.models import Assessment, Invitation
from assessments.publishing import load, load_in
from assessments.questions.base import Posted
from assessments.responding.pages import Page
from assessments.results.sheet import EVERYTHING, Sheet, Wanted

if TYPE_CHECKING:
    from assessments.results.analysis.report import GroupReport
    from assessments.results.analysis.study import Study


class LearnAdmission(Admission):
    has_rounds = False
    holds_a_place = True

    def attempt_limit(self, assessment: Assessment, document: Document) -> int | None:
        return None

    def asks_on_cover(self, document: Document) -> bool:
        return False

    def begin(self, attempt: Attempt) -> None:
        """Marks a named person's link as used now, since a learner never submits."""
        invitation_id = attempt.response.invitation_id
        if invitation_id and not attempt.document.settings.keeps_no_identity:
            Invitation.objects.filter(pk=invitation_id).update(uses=1)


class LearnAnswering(Answering):
    def catch_up(self, attempt: Attempt) -> None:
        """A learner always studies the deck as it was last published."""
        live_id = attempt.assessment.live_id
        if live_id and load(live_id).document.kind.has_cards:
            language = attempt.response.language or attempt.document.language
            attempt.published = load_in(live_id, language)

    def pages(self, attempt: Attempt) -> list[Page]:
        return [Page(1, (), asks_contact=True)] if attempt.document.settings.contact.asked else []

    def last_stop(self, attempt: Attempt, posted: Posted) -> str | None:
        """Always leads to the cards, so that the response is never submitted."""
        return attempt.url("study")


class LearnScreens(Screens):
    cover_template = "respond/learn/cover.html"

    def resume(self, request: HttpRequest, attempt: Attempt) -> HttpResponse:
        return redirect(attempt.url("study"))


class LearnFeedback(Feedback):
    has_pdf = False


class LearnResults(Results):
    lists_responses = False

    def results_page(self, request: HttpRequest, assessment: Assessment) -> HttpResponse:
        from assessments.flows.learn.summary import learners_page

        return learners_page(request, assessment)

    def study(self, assessment: Assessment, query: QueryDict) -> "Study":
        raise Http404

    def group_report(self, assessment: Assessment, query: QueryDict) -> "GroupReport":
        from assessments.flows.learn.summary import report_on_deck

        return report_on_deck(assessment, query.get("lang", ""))

    def sheet(self, assessment: Assessment, wanted: Wanted = EVERYTHING) -> Sheet:
        return learners_sheet(assessment, wanted)


class LearnFlow(Flow):
    admission_class = LearnAdmission
    answering_class = LearnAnswering
    screens_class = LearnScreens
    feedback_class = LearnFeedback
    results_class = LearnResults

    def preview(self, request: HttpRequest, attempt: Attempt, screen: str) -> HttpResponse:
        if screen == "cover" or not attempt.questions:
            return self.screens.cover(request, attempt, {})
        first_day = Agenda.of(attempt)
        clock = first_day.clock
        if screen != "result":
            return card_page(request, attempt, first_day, unseen(screen, clock))
        for memory in first_day.ready:
            reschedule(memory, Rating.Good, clock)
        return rest_page(request, attempt, Agenda(attempt.document, clock, first_day.ready))
