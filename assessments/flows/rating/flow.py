from typing import TYPE_CHECKING, Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from assessments.attempt import Attempt
from assessments.delivery import mail
from assessments.document.document import Document
from assessments.flows.base import Flow
from assessments.flows.parts.admission import Admission
from assessments.flows.parts.answering import Answering
from assessments.flows.parts.feedback import Feedback
from assessments.flows.parts.results import Results
from assessments.flows.parts.screens import Screens
from assessments.flows.rating import closing, next_round
from assessments.flows.rating.grid import grid_of
from assessments.flows.rating.report_pages import report_page, report_pdf
from assessments.flows.rating.sample import sample_attempt, sample_name, sample_panel
from assessments.flows.rating.scope import Scope
from assessments.flows.rating.sheet import WantedRatings, ratings_sheet
from assessments.flows.rating.statements import is_scored
from assessments.flows.rating.subject_names import NOBODY, about, load_about, stand_in
from assessments.models import Assessment, Invitation, Response, Round, Sitting
from assessments.questions.base import Posted
from assessments.responding.pages import Page
from assessments.results.sheet import EVERYTHING, Sheet, Wanted

if TYPE_CHECKING:
    from assessments.results.analysis.report import GroupReport
    from assessments.results.analysis.study import Study


class RatingAdmission(Admission):
    def admits(self, assessment: Assessment, invitation: Invitation | None) -> bool:
        """Once raters are listed, they come in by their own links, which say whom they rate."""
        by_link = invitation is None and super().admits(assessment, None)
        return by_link and not assessment.raters.exists()

    def for_anyone(self, document: Document) -> Document:
        return about(document, NOBODY)

    def begin(self, attempt: Attempt) -> None:
        closing.check_link_wanted(attempt.assessment)

    def round_closed(self, assessment: Assessment, closed: Round) -> None:
        next_round.carry_over(assessment, closed)

    def round_reopened(self, assessment: Assessment, reopened: Round) -> None:
        next_round.take_back(assessment, reopened)


class RatingAnswering(Answering):
    writes_other_rows = True

    def catch_up(self, attempt: Attempt) -> None:
        """Puts the subject's name into the attempt's document."""
        response = attempt.response
        sittings = Sitting.objects.select_related("assignment__subject", "assignment__rater")
        if not response.slug:
            response.sitting = get_object_or_404(sittings, response=response)
        attempt.published = load_about(
            response.version_id, _subject_name(attempt), attempt.document.language
        )

    def take(self, attempt: Attempt, page: Page, posted: Posted) -> None:
        _check_wanted(attempt.response)
        super().take(attempt, page, posted)

    def take_after_sending(self, attempt: Attempt, page: Page, posted: Posted) -> bool:
        return True  # what was sent is kept apart from its rater, so there is nothing to compare

    def submitted(self, attempt: Attempt) -> None:
        if attempt.response.slug:
            closing.take_link_rating(attempt.response)
        else:
            closing.take_rating(attempt.response)


class RatingScreens(Screens):
    cover_template = "respond/rating/cover.html"
    page_template = "respond/rating/page.html"
    has_one_cover = False

    def cover(
        self, request: HttpRequest, attempt: Attempt, context: dict[str, Any]
    ) -> HttpResponse:
        if "subject" not in context:
            closing.check_link_wanted(attempt.assessment)
            language = attempt.document.language
            name = stand_in(attempt.published.id, language)
            attempt.published = load_about(attempt.published.id, name, language)
            context = context | {"subject": name, "by_link": True}
        comments = not all(is_scored(attempt.document, q) for q in attempt.document.questions)
        return super().cover(request, attempt, context | {"takes_comments": comments})

    def page(
        self, request: HttpRequest, attempt: Attempt, page: Page, **extra: Any
    ) -> HttpResponse:
        if attempt.preview:
            return super().page(request, attempt, page, subject=sample_name(), **extra)
        _check_wanted(attempt.response)
        name = _subject_name(attempt)
        return super().page(request, attempt, page, subject=name, **extra)


class RatingFeedback(Feedback):
    result_template = "respond/rating/thanks.html"

    def result(self, request: HttpRequest, attempt: Attempt, **extra: Any) -> HttpResponse:
        if attempt.response.slug:
            return self.screens.show(request, "respond/thanks.html", attempt)
        rater = attempt.response.sitting.assignment.rater
        waiting = rater.assignments.filter(done=False, subject__closed_under=None)
        following = waiting.select_related("subject").first()
        return self.screens.show(
            request, self.result_template, attempt, rater=rater, following=following
        )

    def pdf(self, attempt: Attempt, *, for_author: bool) -> HttpResponse:
        if not attempt.preview:
            raise Http404
        return report_pdf(sample_panel(attempt))


class RatingResults(Results):
    lists_responses = False

    def results_page(self, request: HttpRequest, assessment: Assessment) -> HttpResponse:
        scope = Scope.of(assessment, request.GET.get("round"))
        context = {
            "assessment": assessment,
            "scope": scope,
            "grid": grid_of(assessment, scope.round),
            "can_email": mail.is_set_up(),
        }
        return render(request, "results/rating/overview.html", context)

    def response_page(self, request: HttpRequest, attempt: Attempt, **extra: Any) -> HttpResponse:
        raise Http404

    def study(self, assessment: Assessment, query: QueryDict) -> "Study":
        from assessments.flows.rating.all_subjects import Together

        return Together(assessment, query).study

    def group_report(self, assessment: Assessment, query: QueryDict) -> "GroupReport":
        from assessments.flows.rating.all_subjects import Together

        return Together(assessment, query, query.get("lang", "")).report

    def wanted(self, assessment: Assessment, query: QueryDict) -> Wanted:
        """Every round, unless the query names one."""
        return WantedRatings(query.get("values") == "points", scope=Scope.asked(assessment, query))

    def sheet(self, assessment: Assessment, wanted: Wanted = EVERYTHING) -> Sheet:
        scope = wanted.scope if isinstance(wanted, WantedRatings) else None
        return ratings_sheet(assessment, wanted.points, scope)


class RatingFlow(Flow):
    admission_class = RatingAdmission
    answering_class = RatingAnswering
    screens_class = RatingScreens
    feedback_class = RatingFeedback
    results_class = RatingResults
    share_template = "results/rating/share.html"

    def preview(self, request: HttpRequest, attempt: Attempt, screen: str) -> HttpResponse:
        if screen == "result":
            always = request.GET.get("block", "")
            panel = sample_panel(attempt, again=always == "change")
            return report_page(request, panel, always, attempt=attempt)
        if screen == "cover" or not attempt.questions:
            return self.screens.cover(request, sample_attempt(attempt), {"subject": sample_name()})
        return super().preview(request, sample_attempt(attempt), screen)


def _subject_name(attempt: Attempt) -> str:
    response = attempt.response
    if response.slug:
        return stand_in(response.version_id, attempt.document.language)
    return response.sitting.assignment.subject.name


def _check_wanted(response: Response) -> None:
    if response.slug:
        closing.check_link_wanted(response.assessment)
    else:
        closing.check_wanted(response.sitting.assignment)
