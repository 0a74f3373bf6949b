"""Several raters' score, worked out from each question's average and from nothing else.

An average of their own scores would weigh one who skipped a question apart from the rest, and
figures that weigh the same raters differently can be solved together for a few of them.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean

from assessments.document.dimension import Dimension
from assessments.document.document import Document
from assessments.flows.rating.ballot import ItemKey
from assessments.scoring.result import counted_in_total, is_opposed
from assessments.scoring.tally import PLACES, Term, terms_for

Given = Mapping[ItemKey, Sequence[float]]  # the answers that may be counted, as shares of a scale


class Averages:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.terms = {d.id: terms_for(d.id, document.questions, {}) for d in document.dimensions}

    def share(self, dimension: Dimension, given: Given) -> float | None:
        """Of the score's range. A question with no average counts as the rest of its area does."""
        areas, got, reach = self._areas(dimension), 0.0, 0.0
        if not areas:
            return None
        for area in areas:
            terms = self.terms[area.id]
            rated = [term for term in terms if (area.id, term.id) in given]
            if len(rated) < max(area.min_answered, 1):
                return None
            turned = area is not dimension and is_opposed(area, dimension)
            gains = sum(_gain(dimension, t, given[area.id, t.id], turned) for t in rated)
            whole = _reach(dimension, terms)
            got += whole * gains / (_reach(dimension, rated) or 1)
            reach += whole
        share = min(max(got / reach, 0), 1) if reach else 0
        return 1 - share if reach and dimension.multiplier < 0 else share

    def _areas(self, dimension: Dimension) -> list[Dimension]:
        areas = self.document.dimensions
        is_total = dimension is self.document.total
        counted = counted_in_total(dimension, areas) if is_total else [dimension.id]
        return [area for area in areas if area.id in counted and self.terms[area.id]]


def _worth(dimension: Dimension, term: Term, points: float) -> float:
    return round(points, PLACES) > 0 if dimension.format == "count" else points * term.weight


def _reach(dimension: Dimension, terms: Sequence[Term]) -> float:
    return sum(_worth(dimension, t, t.high) - _worth(dimension, t, t.low) for t in terms)


def _gain(dimension: Dimension, term: Term, shares: Sequence[float], turned: bool) -> float:
    """What the answers add on average, over the lowest answer."""
    if turned:
        shares = [1 - min(max(share, 0), 1) for share in shares]
    worths = [_worth(dimension, term, term.low + s * (term.high - term.low)) for s in shares]
    return fmean(worths) - _worth(dimension, term, term.low)
