"""An estimate as it is shown, and its gap from another."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from assessments.results.analysis.estimates import Estimate, differ_clearly, effect
from assessments.results.analysis.indicators import Indicator
from assessments.results.percents import grouped

TONES = {1: "good", -1: "poor", 0: "neutral"}


@dataclass(frozen=True)
class Figure:
    indicator: Indicator
    estimate: Estimate

    def __str__(self) -> str:
        return self.indicator.text(self.estimate.mean)

    @property
    def likely(self) -> str:
        return self.indicator.range_text(self.estimate)

    @property
    def place(self) -> float:
        """Where it lies on its scale, from 0 to 1."""
        return self.indicator.place(self.estimate.mean)

    @property
    def band(self) -> tuple[float, float] | None:
        """Where its likely range begins on its scale, and how wide it is."""
        if self.estimate.likely is None:
            return None
        low, high = map(self.indicator.place, self.estimate.likely)
        return low, high - low

    @property
    def answers(self) -> str:
        return _("%(count)s answered") % {"count": grouped(self.estimate.count)}


@dataclass(frozen=True)
class Gap:
    """A figure less another, which is of other people or another round."""

    figure: Figure
    other: Figure
    tests: int  # how many gaps were looked through with it

    def __str__(self) -> str:
        return self.figure.indicator.gap_text(self.size)

    @property
    def size(self) -> float:
        return self.figure.estimate.mean - self.other.estimate.mean

    @property
    def effect(self) -> float:
        return effect(self.figure.estimate, self.other.estimate)

    @property
    def is_clear(self) -> bool:
        return differ_clearly(self.figure.estimate, self.other.estimate, self.tests)

    @property
    def tone(self) -> str:
        return TONES[self.figure.indicator.sign * (1 if self.size > 0 else -1)]


def figure_of(indicator: Indicator, estimate: Estimate | None) -> Figure | None:
    return Figure(indicator, estimate) if estimate else None


def gap_between(figure: Figure | None, other: Figure | None, tests: int) -> Gap | None:
    return Gap(figure, other, tests) if figure and other else None
