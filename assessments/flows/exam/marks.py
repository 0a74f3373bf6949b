"""A marked attempt put into words: its outcome, and how each question went."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.utils.translation import gettext as _

from assessments.attempt import Attempt
from assessments.document.dimension import Tone
from assessments.document.question import Question
from assessments.document.values import Image
from assessments.questions import type_of
from assessments.questions.base import posted_for
from assessments.questions.rules import shown
from assessments.reports.report import Report, ShownMark, build_report, local_number
from assessments.reports.rounding import shortest
from assessments.scoring.result import Mark
from assessments.scoring.tally import points_of

Verdict = Literal["right", "partly", "wrong", "blank", "waiting", "marked", "unscored"]
TONES: dict[bool | None, Tone] = {True: "good", False: "poor", None: "neutral"}


@dataclass(frozen=True)
class Line:
    question: Question
    given: str
    key: str
    points: float
    out_of: float
    verdict: Verdict
    comment: str = ""  # the author's
    computed: float | None = None  # the points by the key, where the author has overridden them
    given_pictures: Sequence[Image] = ()
    key_pictures: Sequence[Image] = ()

    @property
    def label(self) -> str:
        return {
            "right": _("Correct"),
            "partly": _("Partly correct"),
            "wrong": _("Incorrect"),
            "blank": _("Not answered"),
            "waiting": _("Waiting to be marked"),
            "marked": _("Marked"),
            "unscored": _("Not scored"),
        }[self.verdict]


def mark_of(attempt: Attempt) -> Mark:
    """The mark, which is 0 out of 0 for a response from before its plan became an exam."""
    return attempt.score().mark or Mark(0, 0, None, ())


def percent_text(mark: Mark) -> str:
    """Rounded, but never across the pass mark: 69.96 must not read as 70 beside “Not passed”."""
    needed = mark.pass_mark or 0
    percent = shortest(mark.percent, 1, lambda shown: (shown >= needed) == (mark.percent >= needed))
    return f"{local_number(percent)}%"


def points_text(mark: Mark) -> str:
    figures = {"score": local_number(mark.points), "most": local_number(mark.out_of)}
    return _("%(score)s of %(most)s") % figures


def outcome_text(mark: Mark) -> str:
    if mark.unmarked:
        return _("Provisional")
    return {True: _("Passed"), False: _("Not passed"), None: ""}[mark.passed]


def earns_certificate(attempt: Attempt, mark: Mark) -> bool:
    return bool(mark.passed) and attempt.scoring_document.settings.exam.certificate


def with_mark(report: Report, attempt: Attempt) -> Report:
    """Heads a report with the mark, and leaves out topics from which nothing was drawn."""
    result, mark = attempt.score(), mark_of(attempt)
    asked = tuple(score for score in result.scores if score.span.high != score.span.low)
    topics = build_report(attempt.scoring_document, replace(result, scores=asked))
    return replace(
        report,
        headline=" · ".join(filter(None, [outcome_text(mark), percent_text(mark)])),
        lead=_standing(mark),
        readings=topics.readings,
        radar=topics.radar,
        mark=ShownMark(
            outcome_text(mark), percent_text(mark), mark.percent / 100, TONES[mark.passed]
        ),
    )


def review_of(attempt: Attempt) -> list[Line]:
    keyed = attempt.scoring_document.questions_by_id
    asked = shown(attempt.questions, attempt.response.answers)
    return [_line(attempt, keyed[question.id]) for question in asked]


def _standing(mark: Mark) -> str:
    sentences = [_("Points: %(points)s.") % {"points": points_text(mark)}]
    if mark.pass_mark is not None:
        needed = f"{local_number(mark.pass_mark)}%"
        sentences.append(_("The pass mark is %(percent)s.") % {"percent": needed})
    if mark.unmarked:
        sentences.append(_("Your mark may rise once your written answers have been marked."))
    return " ".join(sentences)


def _line(attempt: Attempt, question: Question) -> Line:
    response, question_type = attempt.response, type_of(question)
    points, out_of = points_of(attempt.scoring_document, question, response.answers, response.marks)
    answer = response.answers.get(question.id)
    unread = posted_for(question, response.unread.get(question.id, {}))
    pictures = question_type.option_pictures(question)
    computed = None
    if out_of and question.id in response.marks and not question_type.marked_by_author(question):
        computed = points_of(attempt.scoring_document, question, response.answers, {})[0]
    return Line(
        question,
        given=unread if answer is None else question_type.show(question, answer),
        key=question_type.key_text(question) if out_of and question_type.has_key(question) else "",
        points=points,
        out_of=out_of,
        verdict=_verdict(attempt, question, points, out_of),
        comment=response.comments.get(question.id, ""),
        computed=computed,
        given_pictures=question_type.pictures_chosen(question, answer),
        key_pictures=[pictures[o.id] for o in question.options if o.correct and o.id in pictures],
    )


def _verdict(attempt: Attempt, question: Question, points: float, out_of: float) -> Verdict:
    if not out_of:
        return "unscored"
    response = attempt.response
    if not (question.id in response.answers or question.id in response.unread or points):
        return "blank"
    if type_of(question).marked_by_author(question):
        return "marked" if question.id in response.marks else "waiting"
    return "right" if points >= out_of else "partly" if points > 0 else "wrong"
