"""Figures from round to round, by area, by question and by group."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from assessments.models import Round
from assessments.results.analysis.breakdown import Breakdown
from assessments.results.analysis.figures import Figure, Gap, figure_of
from assessments.results.analysis.indicators import Indicator, Indicators, indicators_of
from assessments.results.analysis.splits import Part, usual_split
from assessments.results.analysis.study import Study
from assessments.results.analysis.table import ROUND

MOST_ROUNDS, ROOMY = 12, 4
LEAST_HEIGHT = 0.3  # of its scale that a chart covers, so that a wobble does not look like a cliff


@dataclass(frozen=True)
class Point:
    """In shares of a chart's width and height, from its top left."""

    figure: Figure
    x: float
    y: float
    top: float  # of its likely range
    bottom: float


@dataclass(frozen=True)
class Series:
    label: str
    rounds: Sequence[Round]
    figures: Sequence[Figure | None]
    tests: int
    part: Part | None = None

    @property
    def by_round(self) -> list[tuple[Round, Figure | None]]:
        return list(zip(self.rounds, self.figures, strict=True))

    @property
    def by_label(self) -> list[tuple[str, Figure | None]]:
        """Under a chart. “Round 1” is shortened to “1” only where there is no room."""
        has_room = len(self.rounds) <= ROOMY
        return [(str(one) if has_room else one.name, figure) for one, figure in self.by_round]

    @property
    def change(self) -> Gap | None:
        """Between the last two rounds."""
        before, latest = self.figures[-2:]
        return Gap(latest, before, self.tests) if latest and before else None

    @property
    def whole_change(self) -> Gap | None:
        first, latest = self.figures[0], self.figures[-1]
        return Gap(latest, first, self.tests) if latest and first else None

    @property
    def points(self) -> list[Point]:
        placed = [(n, f, f.band or (f.place, 0)) for n, f in enumerate(self.figures) if f]
        low, high = min(b[0] for *_, b in placed), max(b[0] + b[1] for *_, b in placed)
        height = max(high - low, LEAST_HEIGHT)
        top = (low + high + height) / 2
        return [
            Point(
                figure,
                (number + 0.5) / len(self.figures),
                *((top - place) / height for place in (figure.place, start + width, start)),
            )
            for number, figure, (start, width) in placed
        ]

    @property
    def strokes(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))


@dataclass(frozen=True)
class Trend:
    rounds: Sequence[Round]
    areas: Sequence[Series]
    questions: Sequence[Series]
    groups: Sequence[Series]
    of: Indicator  # what the groups' series measure
    indicators: Indicators
    is_narrowed: bool = False  # a section leaves out questions that not every round had


def trend_of(study: Study, full: Indicators, key: str | None = None) -> Trend | None:
    """None until two rounds have something to show. `full` are the study's own indicators."""
    sums = Breakdown(study, [None], usual_split(study))
    rounds = [one for one in study.rounds if sums.size(one) >= sums.floor][-MOST_ROUNDS:]
    shown = np.isin(sums.people.integers(ROUND), [one.number for one in rounds])
    indicators = indicators_of(study, across=sums.people.take(shown))
    chosen = indicators.find(key) or next(iter(indicators), None)
    if len(rounds) < 2 or chosen is None:
        return None

    def series(lines: Sequence[tuple[Indicator, Part | None]]) -> list[Series]:
        found = (
            Series(
                part.name if part else what.label,
                rounds,
                [figure_of(what, sums.of(what, one, part)) for one in rounds],
                len(lines),
                part,
            )
            for what, part in lines
        )
        return [one for one in found if any(one.figures)]

    return Trend(
        rounds,
        series([(area, None) for area in indicators.broad]),
        series([(question, None) for question in indicators.questions]),
        series([(chosen, part) for part in sums.split.parts]),
        chosen,
        indicators,
        indicators.is_narrower_than(full),
    )
