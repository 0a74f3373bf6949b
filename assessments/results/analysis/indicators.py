"""The figures that findings, heat maps and trends are made of: one for each area and question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from assessments.document.dimension import Dimension
from assessments.document.values import rounded
from assessments.reports.report import local_number
from assessments.results.analysis.estimates import Estimate
from assessments.results.analysis.facets import Facet
from assessments.results.analysis.favour import Favour, favour_of
from assessments.results.analysis.study import Study
from assessments.results.analysis.table import PERCENT, score_key
from assessments.results.percents import percent_text
from assessments.scoring.columns import BLANK, MARKS, Array, Columns
from assessments.scoring.restating import LEAST_SHARED
from assessments.scoring.result import span_in

SIGNS = {"positive": 1, "negative": -1, "neutral": 0}
FAVOURABLE, RIGHT = "favourable", "right"


@dataclass(frozen=True, eq=False)
class Indicator:
    key: str
    label: str
    read: Callable[[Columns], Array]  # each person's value, or NaN
    share_of: str = ""  # FAVOURABLE or RIGHT, unless it is a score
    span: tuple[float, float] = (0, 1)
    sign: int = 1  # 1 where more is better, -1 where less is, and 0 where neither
    area: str | None = None  # a question's
    favour: Favour | None = None
    has_questions: bool = False  # an area's, if any of them is an indicator
    averaged: int = 0  # how many questions it is the average of, if it is

    def estimate(self, people: Columns) -> Estimate:
        return Estimate.of(self.read(people), bool(self.share_of))

    def merit(self, values: Array) -> Array:
        """From 0, the worst possible, to 1, so that unlike scales can be ranked."""
        places: Array = (values - self.span[0]) / ((self.span[1] - self.span[0]) or 1)
        return places if self.sign >= 0 else 1 - places

    def place(self, value: float) -> float:
        return min(max((value - self.span[0]) / ((self.span[1] - self.span[0]) or 1), 0), 1)

    def text(self, value: float) -> str:
        return percent_text(value) if self.share_of else _signed(value, self._places, "")

    def gap_text(self, gap: float) -> str:
        """A share's is in percentage points."""
        return _signed(100 * gap, 0, "+") if self.share_of else _signed(gap, self._places, "+")

    def likely(self, estimate: Estimate) -> tuple[float, float] | None:
        """The estimate's range, kept within what is possible."""
        if estimate.likely is None:
            return None
        low, high = (min(max(end, self.span[0]), self.span[1]) for end in estimate.likely)
        return low, high

    def range_text(self, estimate: Estimate) -> str:
        if (likely := self.likely(estimate)) is None:
            return _("too few answers to be sure")
        low, high = likely
        return _("likely %(low)s to %(high)s") % {"low": self.text(low), "high": self.text(high)}

    @property
    def unit(self) -> str:
        if self.share_of:
            return _("favourable") if self.share_of == FAVOURABLE else pgettext("answers", "right")
        return _("out of %(most)s") % {"most": local_number(self.span[1])}

    @property
    def _places(self) -> int:
        return 2 if self.span[1] - self.span[0] <= 6 else 1


@dataclass(frozen=True)
class Indicators:
    whole: Indicator | None
    areas: Sequence[Indicator]
    questions: Sequence[Indicator]

    def __iter__(self) -> Iterator[Indicator]:
        yield from (*self.broad, *self.questions)

    @property
    def broad(self) -> list[Indicator]:
        return [*filter(None, [self.whole]), *self.areas]

    @property
    def main(self) -> Sequence[Indicator]:
        """The areas, or the questions if there are not two areas to compare."""
        return self.areas if len(self.areas) > 1 or not self.questions else self.questions

    def find(self, key: str | None) -> Indicator | None:
        return next((indicator for indicator in self if indicator.key == key), None)

    def is_narrower_than(self, full: "Indicators") -> bool:
        """Whether a section here leaves out questions that it has there."""
        counts = {one.key: one.averaged for one in full.broad}
        return any(one.averaged < counts.get(one.key, 0) for one in self.broad)


def indicators_of(study: Study, across: Columns | None = None) -> Indicators:
    """With `across`, a section has only the questions that all those people had on one scale."""
    document, whole = study.document, None
    facets = (facet for facet in study.facets.values() if not study.guards(facet))
    questions = [found for facet in facets if (found := _question(study, facet))]
    if document.kind.scored:
        # A score that rests on a grouping question would say which group gave an opinion.
        telling = study.privacy.telling if study.is_by_answer else frozenset()
        areas = [_score(study, d) for d in document.dimensions if d.id not in telling]
        if document.kind.keyed and not telling:
            whole = Indicator("mark", _("Whole exam"), lambda p: p.numbers(PERCENT) / 100, RIGHT)
        elif document.total and not telling:
            whole = _score(study, document.total)
    else:
        alike = [q for q in questions if across is None or not _lacking(q, across).any()]
        sections = [(d, [q for q in alike if q.area == d.id]) for d in document.dimensions]
        areas = [_average(f"area.{d.id}", study.say(d.name), some) for d, some in sections if some]
        homes = {question.area for question in questions}
        if alike and len(questions) > 1 and (len(homes) > 1 or not areas):
            whole = _average("all", _("All questions"), alike)
    asked = {f"area.{question.area}" for question in questions}
    return Indicators(whole, [replace(a, has_questions=a.key in asked) for a in areas], questions)


def credit_for(facet: Facet, people: Columns) -> Array:
    """The share of a keyed question's points that each person earned. A blank earned none, and
    an essay has NaN until it is marked."""
    question, column = facet.question, facet.column(people)
    if facet.type.marked_by_author(question):
        credit = np.full(people.size, np.nan)
    else:
        credit = column.numbers(partial(facet.type.credit, question))
    credit[column.codes == BLANK] = 0
    if worth := facet.type.worth(question):
        given = people.of(question, MARKS).numbers(float)
        credit = np.where(np.isnan(given), credit, given / worth)
    return credit


def _is_marked(study: Study, facet: Facet) -> bool:
    """An essay has a figure once all are marked. Until then the blanks would pull it down."""
    if not (study.document.kind.keyed and facet.type.marked_by_author(facet.question)):
        return facet.type.has_key(facet.question)
    answered = facet.column(study.people).answered
    return not np.isnan(credit_for(facet, study.people)[answered]).any()


def _question(study: Study, facet: Facet) -> Indicator | None:
    question = facet.question
    if _is_marked(study, facet) and facet.row in (None, *question.rows[:1]):
        label, read = facet.numbered(study.say(question.text)), partial(credit_for, facet)
        return Indicator(facet.id, label, read, RIGHT, area=question.dimension)
    if favour := favour_of(facet, study.document, study.say):
        label = study.say(facet.row.text if facet.row else question.text)
        return Indicator(
            facet.id, label, favour.favourable, FAVOURABLE, area=question.dimension, favour=favour
        )
    return None


def _score(study: Study, dimension: Dimension) -> Indicator:
    span, key = span_in(study.document, dimension), score_key(dimension)
    return Indicator(
        f"area.{dimension.id}",
        study.say(dimension.name),
        lambda people: people.numbers(key),
        span=(span.low, span.high),
        sign=SIGNS[dimension.direction],
    )


def _average(key: str, label: str, questions: Sequence[Indicator]) -> Indicator:
    """Each person's share of favourable answers, among those that they gave."""

    def read(people: Columns) -> Array:
        favourable, given = np.zeros((2, people.size))
        lacking = sum(_lacking(question, people).astype(int) for question in questions)
        for values in (question.read(people) for question in questions):
            favourable += values == 1
            given += ~np.isnan(values)
        given[lacking > (1 - LEAST_SHARED) * len(questions)] = 0
        shares: Array = favourable / np.where(given, given, np.nan)
        return shares

    return Indicator(key, label, read, FAVOURABLE, averaged=len(questions))


def _lacking(question: Indicator, people: Columns) -> Array:
    """Whose version did not have it on its present scale."""
    return (
        question.favour.facet.lacked_by(people) if question.favour else np.zeros(people.size, bool)
    )


def _signed(number: float, places: int, plus: str) -> str:
    shown = rounded(number, places)
    digits = f"{abs(shown):.{places}f}".replace(".", get_format("DECIMAL_SEPARATOR"))
    return ("−" if shown < 0 else plus * (shown > 0)) + digits
