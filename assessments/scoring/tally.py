"""One dimension's arithmetic: reverse, fill blanks, weigh, format, multiply and offset."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from assessments.document.dimension import Scoring
from assessments.document.document import Document
from assessments.document.question import Question
from assessments.questions import type_of
from assessments.questions.base import Answer, Answers

# Sums of tenths are not exact in binary; without rounding, a score can miss its own cut-off.
PLACES = 9


@dataclass(frozen=True, slots=True)
class Term:
    """An item after reversal."""

    id: str
    points: float | None
    low: float
    high: float
    weight: float
    blank: bool

    def at(self, points: float) -> "Term":
        return Term(self.id, points, self.low, self.high, self.weight, blank=False)

    def mirrored(self) -> "Term":
        """The term reversed. Points outside its range, as a filled blank's may be, are clamped."""
        if self.points is None:
            return self
        points = self.low + self.high - min(max(self.points, self.low), self.high)
        return Term(self.id, points, self.low, self.high, self.weight, self.blank)


@dataclass(frozen=True, slots=True)
class Span:
    low: float
    high: float
    whole: bool = False  # complete answers can only give whole numbers

    def share(self, value: float) -> float:
        """Where a value lies, from 0 at the lowest score to 1 at the highest."""
        if self.high == self.low:
            return 0
        return min(max((value - self.low) / (self.high - self.low), 0), 1)

    def at(self, share: float) -> float:
        return round(self.low + share * (self.high - self.low), PLACES)


def terms_for(
    dimension: str | None,
    questions: Iterable[Question],
    answers: Answers,
    marks: Mapping[str, float] | None = None,
) -> list[Term]:
    """`marks` are the author's own, by question id, and stand in for computed points."""
    terms: list[Term] = []
    for question in questions:
        if question.feeds(dimension):
            own = _terms_of(question, answers.get(question.id), dimension)
            if marks and question.id in marks:
                own = [_marked(term, marks[question.id], *range_of(question)) for term in own]
            terms += own
    return terms


def _terms_of(question: Question, answer: Answer, dimension: str | None) -> list[Term]:
    """Those of one option are worked out once, and kept with the question."""
    question_type = type_of(question)
    is_option = question_type.picks_one and isinstance(answer, str)
    if is_option and (known := question.known_terms.get((dimension, answer))) is not None:
        return known
    terms = []
    for item in question_type.items(question, answer, dimension):
        term = Term(item.id, item.points, item.low, item.high, question.weight, item.points is None)
        terms.append(term.mirrored() if item.reverse else term)
    if is_option:
        question.known_terms[dimension, answer] = terms
    return terms


def range_of(question: Question) -> tuple[float, float]:
    """The least and the most that it gives all dimensions together, before its weight."""
    fed = {question.dimension, *(key for option in question.options for key in option.points_to)}
    items = [item for key in fed for item in type_of(question).items(question, None, key)]
    return sum(item.low for item in items), sum(item.high for item in items)


def _marked(term: Term, mark: float, low: float, high: float) -> Term:
    """Each of a question's items gets the same share of its own range."""
    share = (min(max(mark, low), high) - low) / (high - low) if high > low else 0
    return term.at(term.low + share * (term.high - term.low))


def points_of(
    document: Document, question: Question, answers: Answers, marks: Mapping[str, float]
) -> tuple[float, float]:
    """What one question of an exam earned, and what it is worth."""
    topics = (None, *(dimension.id for dimension in document.dimensions))
    terms = [term for topic in topics for term in terms_for(topic, [question], answers, marks)]
    worth = sum(term.high * term.weight for term in terms)
    return round(_weighted_sum(terms), PLACES), round(worth, PLACES)


def fill_blanks(terms: Sequence[Term], blanks: str) -> list[Term]:
    answered = [term for term in terms if term.points is not None]
    if len(answered) == len(terms):
        return answered
    weight = sum(term.weight for term in answered)
    mean = _weighted_sum(answered) / weight if weight else 0

    def filler(term: Term) -> float:
        return {"prorate": mean, "zero": 0, "midpoint": (term.low + term.high) / 2}[blanks]

    return [replace(t, points=filler(t)) if t.points is None else t for t in terms]


def value_of(scoring: Scoring, filled: Sequence[Term]) -> float:
    counted = (term.points or 0 for term in filled if not term.blank)
    return _formatted(scoring, filled, _weighted_sum(filled), counted)


def _formatted(
    scoring: Scoring, terms: Sequence[Term], total: float, points: Iterable[float]
) -> float:
    """`total` is weighted, and `points` are those that a count looks at."""
    match scoring.format:
        case "sum":
            raw = total
        case "mean":
            raw = total / sum(term.weight for term in terms)
        case "percent":
            low, high = _ends(terms)
            raw = 100 * (total - low) / (high - low) if high > low else 0
        case _:
            raw = sum(round(given, PLACES) > 0 for given in points)
    return round(raw * scoring.multiplier + scoring.offset, PLACES)


def _ends(terms: Sequence[Term]) -> tuple[float, float]:
    return sum(t.low * t.weight for t in terms), sum(t.high * t.weight for t in terms)


def span_of(scoring: Scoring, terms: Sequence[Term]) -> Span:
    """The lowest and highest scores that complete answers can give."""
    if not terms:
        return Span(0, 0)
    low, high = _ends(terms)
    lowest = _formatted(scoring, terms, low, (term.low for term in terms))
    highest = _formatted(scoring, terms, high, (term.high for term in terms))
    numbers = [lowest, highest, scoring.multiplier, *(term.weight for term in terms)]
    whole = scoring.format in ("sum", "count") and all(float(n).is_integer() for n in numbers)
    return Span(min(lowest, highest), max(lowest, highest), whole)


def _weighted_sum(terms: Iterable[Term]) -> float:
    return sum((term.points or 0) * term.weight for term in terms)
