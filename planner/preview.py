"""A draft as a respondent would meet it, with its gaps marked and with made-up answers."""

import uuid

from django.utils import timezone

from assessments.document.document import Document
from assessments.document.question import Question
from assessments.models import Assessment, Response
from assessments.publishing import Published
from assessments.questions import type_of
from assessments.questions.base import Answer
from assessments.responding.attempt import Attempt
from assessments.scoring.tally import terms_for
from planner.assemble import assemble
from planner.defaults import plans_scale
from planner.draft.draft import Draft
from planner.draft.options import options_from
from planner.draft.parts import MAX_QUESTIONS, DraftQuestion

VARIETY = (0.25, -0.2, 0.05, -0.35, 0.35)  # so that a sample result has a shape


def with_gaps_marked(draft: Draft) -> Draft:
    """A marked stand-in for each question still to be written, so that score ranges are real."""
    right, *wrong = options_from(["Answer 1", "Answer 2", "Answer 3", "Answer 4"])
    for dimension in draft.dimensions:
        missing = min(draft.shortfall(dimension), MAX_QUESTIONS - len(draft.questions))
        if not missing:
            continue
        options = (
            (right.but(correct=True), *wrong)
            if draft.kind.keyed
            else plans_scale(draft, dimension.id)
        )
        stand_in = DraftQuestion(
            id="gap",
            type=draft.kind.question_type,
            dimension=dimension.id,
            text=f"[A {draft.kind.item} about “{dimension.name}” goes here]",
            back="[Its answer goes here]",
            options=options,
        )
        gaps = [stand_in.but(id=f"gap-{dimension.id}-{n}") for n in range(missing)]
        draft = draft.with_new_questions(dimension.id, gaps)
    return draft


def preview_attempt(
    assessment: Assessment, draft: Draft, share: float | None, finished: bool
) -> Attempt:
    """`share` is how far up every score should lie, from 0 to 1; None gives a mixture."""
    document = assemble(with_gaps_marked(draft))
    published = Published(uuid.uuid4(), 0, document)
    response = Response(assessment=assessment, version_id=published.id)
    if finished:
        response.answers, response.submitted_at = _answers(document, share), timezone.now()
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
