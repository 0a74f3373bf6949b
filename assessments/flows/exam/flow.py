from dataclasses import replace
from datetime import timedelta
from random import SystemRandom
from typing import TYPE_CHECKING, Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from assessments.attempt import Attempt
from assessments.document.document import Document
from assessments.flows.base import Flow
from assessments.flows.exam import (
    clock,
    grading,
    marks,
    ordering,
    overriding,
    release,
    results,
    shuffle,
    sitting,
)
from assessments.flows.exam.limits import attempts_allowed
from assessments.flows.parts.admission import Admission
from assessments.flows.parts.answering import Answering
from assessments.flows.parts.feedback import Feedback
from assessments.flows.parts.results import Results
from assessments.flows.parts.screens import Screens
from assessments.grouping.links import link_of
from assessments.models import Assessment, Round
from assessments.publishing import live_document
from assessments.questions.base import Posted, posted_text
from assessments.reports.report import Report
from assessments.responding.pages import Page
from assessments.responding.submitting import check_limits, times_sent
from assessments.results.overview import results_page
from assessments.results.privacy import Privacy
from assessments.results.sheet import EVERYTHING, Sheet, Wanted, keys_for, responses_sheet
from assessments.sharing.gate import is_full, state_of
from config.server import arrival

if TYPE_CHECKING:
    from assessments.results.analysis.study import Study


class ExamAdmission(Admission):
    def attempt_limit(self, assessment: Assessment, document: Document) -> int | None:
        return attempts_allowed(assessment, document)

    def asks_on_cover(self, document: Document) -> bool:
        return False

    def begin(self, attempt: Attempt) -> None:
        clock.start(attempt)
        attempt.response.dealt = shuffle.deal(attempt.document, SystemRandom())

    def settle_round(self, assessment: Assessment) -> None:
        clock.collect_abandoned(assessment)

    def round_closed(self, assessment: Assessment, closed: Round) -> None:
        release.close_round(assessment, closed)

    def round_reopened(self, assessment: Assessment, reopened: Round) -> None:
        release.reopen_round(assessment, reopened)


class ExamAnswering(Answering):
    contact_first = writes_other_rows = True

    def catch_up(self, attempt: Attempt) -> None:
        clock.collect_if_over(attempt)

    def pages(self, attempt: Attempt) -> list[Page]:
        return sitting.exam_pages(attempt.questions, attempt.document.settings)

    def take(self, attempt: Attempt, page: Page, posted: Posted) -> None:
        clock.check_time(attempt)
        page = ordering.without_overtaken(attempt, page, posted)
        super().take(attempt, page, posted)
        sitting.take_flags(attempt, page, posted)

    def take_after_sending(self, attempt: Attempt, page: Page, posted: Posted) -> bool:
        if not ordering.came_before_hand_in(attempt):
            return super().take_after_sending(attempt, page, posted)
        self.take(attempt, page, posted)
        ordering.store_correction(attempt)
        return True

    def detour(self, attempt: Attempt, page: Page, posted: Posted) -> str | None:
        if clock.is_over(attempt, grace=timedelta()):
            clock.collect(attempt)
            return attempt.url("result")
        if page.asks_contact:  # so that a refusal comes before the exam, not after it
            limit = self.admission.attempt_limit(attempt.assessment, attempt.document)
            check_limits(attempt, limit)
        return {
            "overview": attempt.url("exam-overview"),
            "time-up": attempt.url("page", page.number),  # the device was early, or time was added
        }.get(posted_text(posted, "go"))

    def last_stop(self, attempt: Attempt, posted: Posted) -> str | None:
        if posted_text(posted, "go") != "finish":
            return attempt.url("exam-overview")
        attempt.response.ended_at = arrival.now()
        return None


class ExamScreens(Screens):
    cover_template = "respond/exam/cover.html"
    page_template = "respond/exam/page.html"

    def cover(
        self, request: HttpRequest, attempt: Attempt, context: dict[str, Any]
    ) -> HttpResponse:
        limit = self.admission.attempt_limit(attempt.assessment, attempt.document)
        return super().cover(request, attempt, sitting.cover_of(attempt, limit) | context)

    def page(
        self, request: HttpRequest, attempt: Attempt, page: Page, **extra: Any
    ) -> HttpResponse:
        if not attempt.preview:
            clock.check_time(attempt)
        if page.questions and sitting.owes_contact(attempt, self.answering.pages(attempt)):
            return redirect(attempt.url("page", 1) + "?check")
        return super().page(request, attempt, page, countdown=clock.countdown(attempt), **extra)


class ExamFeedback(Feedback):
    result_template = "respond/exam/result.html"

    def report(self, attempt: Attempt) -> Report:
        return marks.with_mark(super().report(attempt), attempt)

    def is_final(self, attempt: Attempt) -> bool:
        released = release.is_released(attempt.assessment, attempt.response.round)
        return released and not marks.mark_of(attempt).unmarked

    def result(self, request: HttpRequest, attempt: Attempt, **extra: Any) -> HttpResponse:
        if not attempt.preview:
            end = clock.ends_at(attempt)
            extra |= {
                "again": self._way_to_try_again(attempt),
                "timed_out": end is not None and end == attempt.response.submitted_at,
            }
            if not release.is_released(attempt.assessment, attempt.response.round):
                return self._withheld(request, attempt, **extra)
        mark = marks.mark_of(attempt)
        return super().result(
            request,
            attempt,
            mark=mark,
            lines=marks.review_of(attempt),
            certified=marks.earns_certificate(attempt, mark),
            **extra,
        )

    def pdf(self, attempt: Attempt, *, for_author: bool) -> HttpResponse:
        if not for_author and not release.is_released(attempt.assessment, attempt.response.round):
            raise Http404
        return super().pdf(attempt, for_author=for_author)

    def _withheld(self, request: HttpRequest, attempt: Attempt, **extra: Any) -> HttpResponse:
        """The page for unreleased marks. Its template gets no report, so it cannot show a score."""
        return self.screens.show(
            request,
            "respond/exam/withheld.html",
            attempt,
            when=release.when_marks_come(attempt.assessment, attempt.response.round),
            alerts=dict.fromkeys(alert.text for alert in attempt.score().alerts),
            **extra,
        )

    def _way_to_try_again(self, attempt: Attempt) -> str | None:
        assessment, invitation = attempt.assessment, attempt.response.invitation
        is_open = state_of(assessment) == "open" and not is_full(assessment)
        if not is_open or not self.admission.admits(assessment, invitation):
            return None
        limit = self.admission.attempt_limit(
            assessment, live_document(assessment) or attempt.document
        )
        number = attempt.response.number if attempt.response.round == assessment.round else 0
        if limit and max(number, times_sent(attempt)) >= limit:
            return None
        group = invitation.group if invitation else attempt.response.group
        if group and group.retired:
            return None
        if invitation:
            return reverse("invitation-link", args=[invitation.token])
        if attempt.response.slug != assessment.slug:
            return None
        # A group that came from an answer is found again from the next one.
        return link_of(assessment, group if group and not group.option else None)


class ExamResults(Results):
    response_template = "results/exam/response.html"

    def results_page(self, request: HttpRequest, assessment: Assessment) -> HttpResponse:
        from assessments.flows.exam.pending_marks import standing_of

        study = self.study(assessment, request.GET)
        return results_page(
            request,
            study,
            "results/exam/overview.html",
            standing=standing_of(study),
            released=release.is_released(assessment),
            at_closing=release.comes_at_closing(assessment),
        )

    def study(self, assessment: Assessment, query: QueryDict) -> "Study":
        clock.collect_abandoned(assessment)
        return super().study(assessment, query)

    def response_page(self, request: HttpRequest, attempt: Attempt, **extra: Any) -> HttpResponse:
        from assessments.results.analysis.progress import time_taken

        mark, lines = marks.mark_of(attempt), marks.review_of(attempt)
        extra |= {
            "mark": mark,
            "is_stale": grading.stored_mark(attempt) not in (None, mark),
            "lines": lines,
            "rows": overriding.rows_for(attempt, lines, extra.get("refused")),
        }
        return super().response_page(request, attempt, took=time_taken(attempt.response), **extra)

    def sheet(self, assessment: Assessment, wanted: Wanted = EVERYTHING) -> Sheet:
        clock.collect_abandoned(assessment)
        return responses_sheet(assessment, results.MARK_COLUMNS, results.mark_cells, wanted)

    def workbook(self, assessment: Assessment, wanted: Wanted) -> dict[str, Sheet]:
        """Both sheets list the same people, whoever hands in while they are written."""
        clock.collect_abandoned(assessment)
        wanted = replace(wanted, keys=keys_for(assessment, Privacy.of(assessment), wanted))
        marks = self.sheet(assessment, replace(wanted, marks=True))
        return {"Marks": marks} | super().workbook(assessment, wanted)


class ExamFlow(Flow):
    admission_class = ExamAdmission
    answering_class = ExamAnswering
    screens_class = ExamScreens
    feedback_class = ExamFeedback
    results_class = ExamResults
