"""Makes the attempt that a preview shows: a draft with its gaps marked, and made-up answers."""

import uuid

from django.utils import timezone

from assessments.attempt import Attempt
from assessments.document.document import Document
from assessments.document.question import Question
from assessments.document.translating import translated
from assessments.models import Assessment, Response
from assessments.publishing import Published
from assessments.questions import type_of
from assessments.questions.base import Answer
from assessments.scoring.tally import terms_for
from assessments.text.placeholders import greets
from planner.assemble import assemble
from planner.draft.draft import Draft
from planner.gaps import with_gaps_marked

VARIETY = (0.25, -0.2, 0.05, -0.35, 0.35)  # so that a sample result has a shape


def preview_attempt(
    assessment: Assessment, draft: Draft, share: float | None, finished: bool, language: str = ""
) -> Attempt:
    """`share` is how far up every score should lie, from 0 to 1; None gives a mixture."""
    document = translated(assemble(with_gaps_marked(draft)), language)
    published = Published(uuid.uuid4(), 0, document)
    response = Response(assessment=assessment, version_id=published.id)
    if finished:
        response.answers, response.submitted_at = _answers(document, share), timezone.now()
    if finished and not document.settings.keeps_no_identity and any(map(greets, document.report)):
        response.name = "[Their name]"
    return Attempt(assessment, response, published, preview=True)


def _answers(document: Document, share: float | None) -> dict[str, Answer]:
    order = [dimension.id for dimension in document.dimensions]
    answers: dict[str, Answer] = {}
    behind: dict[str | None, float] = {}  # how far each dimension has fallen short of its aim
    for question in document.questions:
        dimension = question.dimension or next(iter(order), None)
        place = order.index(dimension) if dimension in order else 0
        aim = 0.55 + VARIETY[place % len(VARIETY)] if share is None else share
        owed = behind.get(dimension, 0)
        gaps = [
            (owed + _shortfall(question, a, dimension, aim), a)
            for a in type_of(question).samples(question)
        ]
        if gaps:
            behind[dimension], answers[question.id] = min(gaps, key=lambda gap: abs(gap[0]))
    return answers


def _shortfall(question: Question, answer: Answer, dimension: str | None, aim: float) -> float:
    terms = terms_for(dimension, [question], {question.id: answer})
    return sum((t.low + aim * (t.high - t.low) - (t.points or 0)) * t.weight for t in terms)
