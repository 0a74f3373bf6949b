"""Single questions in a report: the gaps, the highest and lowest, and what raters wrote."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256

from assessments.document.dimension import Dimension
from assessments.document.document import Document
from assessments.document.question import Question
from assessments.flows.rating.ballot import Ballot
from assessments.flows.rating.panel import Panel
from assessments.questions import type_of
from assessments.questions.base import Item
from assessments.reports.combined import Comments
from assessments.reports.report import local_number
from assessments.scoring.tally import PLACES, Span

LISTED = 3
LEAST_GAP = 0.15  # of the scale: on five steps, a little over half a step
ALL_BUT_TIED = 0.06  # of the scale: on five steps, a quarter of a step


@dataclass(frozen=True)
class Statement:
    """A question or a matrix row. Its shares are turned so that higher is better."""

    text: str
    area: str
    span: Span
    own: float | None
    others: float
    turned: bool
    judged: bool  # its dimension has a good end

    @property
    def gap(self) -> float:
        return 0 if self.own is None or not self.judged else round(self.own - self.others, PLACES)

    def figure(self, share: float) -> str:
        return local_number(self.span.at(share), 1)


def statements_of(panel: Panel) -> list[Statement]:
    """The statements that enough others rated. One in several dimensions is listed once."""
    found: dict[str, Statement | None] = {}
    for question in panel.document.questions:
        for dimension, item, text in _items(panel.document, question):
            if item.id not in found or dimension.id == question.dimension:
                found[item.id] = _statement(panel, dimension, item, text)
    return [statement for statement in found.values() if statement]


def blind_spots(statements: Sequence[Statement]) -> list[Statement]:
    return sorted((s for s in statements if s.gap >= LEAST_GAP), key=lambda s: -s.gap)[:LISTED]


def hidden_strengths(statements: Sequence[Statement]) -> list[Statement]:
    """A statement of a fault would read as an accusation under this heading, so none is listed."""
    found = (s for s in statements if s.gap <= -LEAST_GAP and not s.turned)
    return sorted(found, key=lambda s: s.gap)[:LISTED]


def extremes(statements: Sequence[Statement]) -> tuple[list[Statement], list[Statement]]:
    """The highest and the lowest. Statements that tie, or all but tie, are never set apart."""
    ranked = sorted([s for s in statements if s.judged] or statements, key=lambda s: -s.others)
    count = min(LISTED, len(ranked) // 2)
    highest = [s for s in ranked[:count] if s.others > ranked[-1].others + ALL_BUT_TIED]
    lowest = [s for s in ranked[::-1][:count] if highest and s.others < highest[-1].others]
    return [s for s in highest if not s.turned], lowest


def is_scored(document: Document, question: Question) -> bool:
    return not type_of(question).is_free_text and any(_items(document, question))


def comment_questions(document: Document) -> list[Question]:
    """The unscored questions, except any whose answers would identify a rater."""
    return [
        question
        for question in document.questions
        if not (question.grouping or type_of(question).is_personal or is_scored(document, question))
    ]


def comments_of(panel: Panel) -> Iterator[Comments]:
    for question in comment_questions(panel.document):
        original = (panel.original or panel.document).questions_by_id[question.id]
        said = _said(panel.others, question, original)
        own = "".join(_said(panel.own, question, original))
        shown = _arranged(said, question) if len(said) >= panel.floor else ()
        if shown or own or panel.has_enough:
            yield Comments(question.text, shown, own)


def _items(document: Document, question: Question) -> Iterator[tuple[Dimension, Item, str]]:
    rows = {f"{question.id}.{row.id}": f"{question.text} – {row.text}" for row in question.rows}
    for dimension in document.dimensions:
        for item in type_of(question).items(question, None, dimension.id):
            yield dimension, item, rows.get(item.id, question.text)


def _statement(panel: Panel, dimension: Dimension, item: Item, text: str) -> Statement | None:
    means = panel.item_means((dimension.id, item.id))
    if means.others is None:
        return None
    judged = dimension.direction != "neutral"
    worse = judged and (dimension.direction == "negative") != (dimension.multiplier < 0)

    def merit(share: float) -> float:
        return round(1 - share if worse else share, PLACES)

    return Statement(
        text=text,
        area=dimension.name,
        span=Span(item.low, item.high),
        own=None if means.own is None else merit(means.own),
        others=merit(means.others),
        turned=worse != item.reverse,
        judged=judged,
    )


def _said(ballots: Sequence[Ballot], question: Question, original: Question) -> list[str]:
    """Their answers in words, skipping versions with other choices, which would date an answer."""
    return [
        type_of(question).show(question, ballot.answers[question.id])
        for ballot in ballots
        if question.id in ballot.answers and is_asked_alike(ballot.document, original)
    ]


def is_asked_alike(document: Document, question: Question) -> bool:
    asked = document.questions_by_id[question.id]
    return all(
        getattr(asked, name) == getattr(question, name) for name in ("type", "options", "rows")
    )


def _arranged(said: list[str], question: Question) -> tuple[str, ...]:
    """Sorts comments by their hash, so the order is stable and reveals nothing of the raters."""
    shuffled = sorted(said, key=lambda text: sha256(text.encode()).digest())
    if type_of(question).is_free_text:
        return tuple(shuffled)
    return tuple(f"{text} × {count}" for text, count in Counter(shuffled).most_common())
