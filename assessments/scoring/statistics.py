"""How well a dimension's questions hang together. Blanks are deleted pair by pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import TYPE_CHECKING

from assessments.document.dimension import Dimension
from assessments.document.document import Document
from assessments.questions.base import Answers
from assessments.questions.rules import shown
from assessments.scoring.result import score_answers
from assessments.scoring.tally import terms_for

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

    Matrix = NDArray[float64]

NO_VARIANCE = 1e-12


@dataclass(frozen=True)
class ItemFigures:
    mean: float | None
    item_total: float | None  # its correlation with the sum of the others
    alpha_if_dropped: float | None


@dataclass(frozen=True)
class Figures:
    n: int
    mean: float | None
    sd: float | None
    alpha: float | None
    items: dict[str, ItemFigures]


def figures_for(document: Document, people: Sequence[Answers]) -> dict[str, Figures]:
    """By dimension id. None stands for a figure that these answers leave undefined."""
    results = [score_answers(document, answers).values for answers in people]
    return {
        dimension.id: _figures(document, dimension, people, [r[dimension.id] for r in results])
        for dimension in document.dimensions
        if document.kind.scored
    }


def _figures(
    document: Document,
    dimension: Dimension,
    people: Sequence[Answers],
    values: Sequence[float | None],
) -> Figures:
    import numpy as np

    terms = terms_for(dimension.id, document.questions, {})
    rows = [_points(document, dimension, answers) for answers in people]
    points = np.array([[row.get(t.id, np.nan) for t in terms] for row in rows], dtype=float)
    points = points.reshape(len(rows), len(terms))
    covariance = _covariance(points * np.array([term.weight for term in terms]))
    items = {}
    for index, term in enumerate(terms):
        answered = points[:, index][~np.isnan(points[:, index])]
        rest = np.delete(np.delete(covariance, index, 0), index, 1)
        spread = covariance[index, index] * rest.sum()
        shared = covariance[index].sum() - covariance[index, index]
        items[term.id] = ItemFigures(
            mean=float(answered.mean()) if answered.size else None,
            item_total=float(shared / np.sqrt(spread)) if spread > NO_VARIANCE else None,
            alpha_if_dropped=_alpha(rest),
        )
    scores = [value for value in values if value is not None]
    return Figures(
        n=len(scores),
        mean=fmean(scores) if scores else None,
        sd=stdev(scores) if len(scores) > 1 else None,
        alpha=_alpha(covariance),
        items=items,
    )


def _points(document: Document, dimension: Dimension, answers: Answers) -> dict[str, float]:
    """After reversal. In an exam a skipped question is a wrong one, not a missing one."""
    terms = terms_for(dimension.id, shown(document.questions, answers), answers)
    wrong = document.kind.keyed and dimension.blanks in (None, "zero")
    wrong = wrong and any(not term.blank for term in terms)
    return {term.id: term.points or 0 for term in terms if wrong or not term.blank}


def _covariance(points: "Matrix") -> "Matrix":
    import numpy as np

    given = (~np.isnan(points)).astype(float)
    filled = np.nan_to_num(points)
    pairs, sums = given.T @ given, filled.T @ given
    with np.errstate(divide="ignore", invalid="ignore"):
        covariance = (filled.T @ filled - sums * sums.T / pairs) / (pairs - 1)
    return np.where(pairs > 1, covariance, np.nan)


def _alpha(covariance: "Matrix") -> float | None:
    count, variance = len(covariance), covariance.sum()
    if count < 2 or not variance > NO_VARIANCE:
        return None
    return float(count / (count - 1) * (1 - covariance.trace() / variance))
