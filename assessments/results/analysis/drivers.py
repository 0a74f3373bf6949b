"""Which questions go most with a chosen outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import atanh, sqrt, tanh

import numpy as np

from assessments.results.analysis.estimates import NO_SPREAD, critical
from assessments.results.analysis.figures import Figure
from assessments.results.analysis.indicators import Indicator, Indicators
from assessments.scoring.columns import Array, Columns

FEWEST, SHOWN = 20, 6
STRENGTHS = ((0.5, "Strong"), (0.3, "Moderate"), (0, "Weak"))


@dataclass(frozen=True)
class Driver:
    figure: Figure
    correlation: float
    likely: tuple[float, float]
    is_clear: bool

    @property
    def strength(self) -> str:
        if not self.is_clear:
            return "Possible" if self.likely[0] > 0 else "Could be chance"
        return next(word for least, word in STRENGTHS if self.correlation >= least)


@dataclass(frozen=True)
class Drivers:
    outcomes: Sequence[Indicator]
    outcome: Indicator
    strongest: Sequence[Driver]
    too_few: bool = False  # answered the outcome on its present scale


def drivers_of(indicators: Indicators, people: Columns, key: str | None) -> Drivers | None:
    """By default the outcome is the question about recommending, or else the first area."""
    rated = [question for question in indicators.questions if question.favour]
    if people.size < FEWEST or len(rated) < 3:
        return None
    outcomes = [*(a for a in indicators.areas if a.sign and _outside(a, rated)), *rated]
    preferred = sorted(
        outcomes,
        key=lambda o: (o.key != key, not (o.favour and o.favour.facet.is_about_recommending)),
    )
    usable = (o for o in preferred if o.key == key or _is_enough(o, people))
    outcome = next(usable, preferred[0])
    others, wanted = _outside(outcome, rated), _graded(outcome, people)
    found = [one for q in others if (one := _driver(q, people, wanted, len(others)))]
    strongest = sorted(found, key=lambda d: -d.correlation)[:SHOWN]
    return Drivers(outcomes, outcome, strongest, not (found or _is_enough(outcome, people)))


def _is_enough(outcome: Indicator, people: Columns) -> bool:
    return bool(np.count_nonzero(~np.isnan(_graded(outcome, people))) >= FEWEST)


def _outside(outcome: Indicator, questions: Sequence[Indicator]) -> list[Indicator]:
    """An area's own questions would go with it whatever people thought."""
    return [q for q in questions if outcome.key not in (q.key, f"area.{q.area}")]


def _graded(indicator: Indicator, people: Columns) -> Array:
    """Higher is better, and a question keeps every step of its scale."""
    favour = indicator.favour
    return favour.places(people) if favour else indicator.merit(indicator.read(people))


def _driver(question: Indicator, people: Columns, outcome: Array, tests: int) -> Driver | None:
    given = _graded(question, people)
    both = ~np.isnan(given + outcome)
    given, outcome = given[both], outcome[both]
    if given.size < FEWEST or min(given.std(), outcome.std()) <= NO_SPREAD:
        return None
    correlation = float(np.corrcoef(given, outcome)[0, 1])
    if correlation <= 0:
        return None
    fisher, error = atanh(min(correlation, 1 - NO_SPREAD)), 1 / sqrt(given.size - 3)
    likely = tanh(fisher - critical(1) * error), tanh(fisher + critical(1) * error)
    figure = Figure(question, question.estimate(people))
    return Driver(figure, correlation, likely, fisher > critical(tests) * error)
