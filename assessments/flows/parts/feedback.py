from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from assessments.attempt import Attempt
from assessments.flows.parts.admission import Admission
from assessments.flows.parts.screens import Screens
from assessments.reports.change import describe_change
from assessments.reports.email import EmailedReport, report_for_email
from assessments.reports.parts import needs_of, on_page, parts_of
from assessments.reports.pdf import pdf_response, render_report
from assessments.reports.report import FEWEST_OTHERS, Change, Report, Standing, build_report
from assessments.responding.previous import previous_of
from assessments.results.standings import standings_of
from assessments.scoring.result import Result


class Feedback:
    """What one respondent gets at the end: a report, its page and its PDF."""

    result_template = "respond/result.html"
    has_pdf = True

    def __init__(self, admission: Admission, screens: Screens) -> None:
        self.admission = admission
        self.screens = screens

    def report(self, attempt: Attempt) -> Report:
        response = attempt.response
        sent = None if attempt.document.settings.keeps_no_identity else response.submitted_at
        report = build_report(
            attempt.scoring_document,
            attempt.score(),
            person=response.name,
            day=sent and sent.astimezone(attempt.assessment.owner.zone).date(),
        )
        return replace(report, answers=response.answers)

    def change(self, attempt: Attempt) -> Change | None:
        """Since the person's previous round or take, if there is one that they may see."""
        previous = previous_of(attempt) if attempt.document.kind.scored else None
        if previous is None:
            return None
        earlier = Attempt.of(previous)
        if earlier.document.kind.keyed != attempt.document.kind.keyed:
            return None
        if not (self.is_final(attempt) and self.is_final(earlier)):
            return None
        from assessments.results.analysis.own_change import movements_of

        movements = movements_of(attempt, previous)
        since = timezone.localdate(previous.submitted_at, attempt.assessment.owner.zone)
        return describe_change(movements, since) if movements else None

    def is_final(self, attempt: Attempt) -> bool:
        """Whether its scores are complete, and its respondent may see them."""
        return True

    def standings(self, attempt: Attempt, result: Result) -> dict[str, Standing]:
        """A preview's are made up, as its answers are."""
        if attempt.preview:
            return {
                key: Standing(score.share, 1 - score.share, score.span.at(0.5), FEWEST_OTHERS)
                for key, score in result.by_id.items()
                if score.share is not None
            }
        return standings_of(attempt, result) if self.is_final(attempt) else {}

    def own_report(self, attempt: Attempt) -> Report:
        """With whatever its blocks need to know of other responses."""
        report, document = self.report(attempt), attempt.scoring_document
        needs = needs_of(document) if document.kind.scored else set()
        return replace(
            report,
            change=self.change(attempt) if "change" in needs else None,
            standings=self.standings(attempt, report.result) if "standings" in needs else {},
        )

    def email(self, attempt: Attempt) -> EmailedReport | None:
        """None while marks are withheld or may still rise, since a sent email cannot change."""
        if not (attempt.document.kind.scores_respondent and self.is_final(attempt)):
            return None
        return report_for_email(attempt.scoring_document, self.own_report(attempt))

    def result(self, request: HttpRequest, attempt: Attempt, **extra: Any) -> HttpResponse:
        report, document = self.own_report(attempt), attempt.scoring_document
        always = request.GET.get("block", "") if attempt.preview else ""
        parts = parts_of(document, report, always) if document.kind.scored else []
        extra |= {"report": report} | on_page(parts)
        return self.screens.show(request, self.result_template, attempt, **extra)

    def pdf(self, attempt: Attempt, *, for_author: bool) -> HttpResponse:
        """Raises Http404 where there is none for this reader."""
        if not self.has_pdf:
            raise Http404
        document = attempt.scoring_document
        return pdf_response(render_report(document, self.own_report(attempt)), document.title)
