"""How a subject's scores have changed since an earlier round."""

from dataclasses import dataclass, replace

from assessments.document.dimension import Dimension, Tone
from assessments.document.document import Document
from assessments.document.question import Question
from assessments.document.values import find, rounded
from assessments.flows.rating.panel import Panel, panel_of
from assessments.models import Subject
from assessments.questions import type_of
from assessments.questions.base import Item
from assessments.reports.report import local_number
from assessments.reports.rounding import shown_value
from assessments.rounds import rounds_of
from assessments.scoring.result import Score, counted_in_total
from assessments.scoring.scale_changes import is_same_scale


@dataclass(frozen=True)
class Change:
    before: Score
    after: Score
    is_like_for_like: bool  # whether everyone was asked the same questions on the same scales

    @property
    def size(self) -> float:
        """Between the figures as they are shown, so that it is what a reader would work out."""
        return rounded(shown_value(self.after) - shown_value(self.before), 2)

    @property
    def figure(self) -> str:
        sign = "+" if self.size > 0 else "−" if self.size < 0 else "±"
        return sign + local_number(abs(self.size))

    @property
    def tone(self) -> Tone:
        direction = self.after.dimension.direction
        if not self.size or direction == "neutral":
            return "neutral"
        return "good" if (self.size > 0) == (direction == "positive") else "poor"


def change_in(then: Panel, now: Panel, dimension: Dimension, relation: str = "") -> Change | None:
    """For one pool, or else for all others. None unless both rounds may show that figure."""
    earlier = find(then.document.scored_dimensions, dimension.id)
    before = then.share_of(earlier, relation) if earlier else None
    after = now.share_of(dimension, relation)
    if before is None or after is None:
        return None
    ballots = (ballot for panel in (then, now) for own in panel.pools.values() for ballot in own)
    seen = {ballot.version: ballot.document for ballot in ballots}.values()
    alike = all(
        _asks_the_same(document, now.original or now.document, dimension) for document in seen
    )
    return Change(now.score(dimension, before), now.score(dimension, after), alike)


def report_panel(subject: Subject) -> Panel:
    """Compared only with a report that was released, since the subject may read this one."""
    rounds = {each.number: each for each in rounds_of(subject.assessment)}
    if len(rounds) == 1:
        return panel_of(subject)
    released = subject.assessment.subjects.filter(round__lt=subject.round, released=True)
    last = next((s for s in released.order_by("-round") if s.key == subject.key), None)
    panel = replace(panel_of(subject), round=rounds[subject.round])
    return replace(panel, last=replace(panel_of(last), round=rounds[last.round])) if last else panel


def _asks_the_same(then: Document, now: Document, dimension: Dimension) -> bool:
    if (then.questions, then.scored_dimensions) == (now.questions, now.scored_dimensions):
        return True
    before, after = _scoring(then, dimension.id), _scoring(now, dimension.id)
    return before == after and all(
        is_same_scale(then.questions_by_id[key], now.questions_by_id[key]) for _area, key in after
    )


def _scoring(document: Document, dimension_id: str) -> dict[tuple[str, str], object]:
    """What each answer counts for, by area and question. The total has all of its areas'."""
    areas = [dimension_id]
    if document.total and document.total.id == dimension_id:
        areas = counted_in_total(document.total, document.dimensions)
    return {
        (area, question.id): (question.weight, items)
        for area in areas
        for question in document.questions
        if any(items := _items(question, area))
    }


def _items(question: Question, area: str) -> list[list[Item]]:
    asked = type_of(question)
    return [
        list(asked.items(question, answer, area)) for answer in (None, *asked.samples(question))
    ]
