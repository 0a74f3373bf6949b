"""What a subject's report holds beyond a personal one. Its scores are those that others gave."""

from dataclasses import dataclass
from typing import Self

from assessments.reports.charts import Point, radar_of
from assessments.reports.report import Reading, Report
from assessments.scoring.result import Result


@dataclass(frozen=True)
class Bar:
    label: str
    figure: str
    share: float | None
    kind: str  # own, others or group


@dataclass(frozen=True)
class Area(Reading):
    """The others' score, beside the subject's own and each group's."""

    bars: tuple[Bar, ...]

    @property
    def reading(self) -> Self:
        """Kept for programs written against an earlier release."""
        return self


@dataclass(frozen=True)
class ReportLine:
    text: str
    note: str
    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class Ranking:
    title: str
    about: str
    entries: tuple[ReportLine, ...]


@dataclass(frozen=True)
class Comments:
    question: str
    others: tuple[str, ...]
    own: str


@dataclass(frozen=True, kw_only=True)
class CombinedReport(Report):
    own: Result
    legend: tuple[str, str]  # what others and the subject are called
    raters: tuple[tuple[str, int], ...]
    privacy: str
    gaps: tuple[Ranking, ...] | None  # None unless both the subject and enough others have rated
    extremes: tuple[Ranking, ...]
    comments: tuple[Comments, ...]

    def own_shape_over(self, readings: list[Reading]) -> tuple[Point, ...] | None:
        """None with a corner missing, since the other corners would be on the wrong axes."""
        own = [self.own.by_id[r.dimension] for r in readings if r.share is not None]
        radar = radar_of(own) if all(score.value is not None for score in own) else None
        return radar.shape if radar else None

    # The rest are kept for programs written against release 0.1.0.

    @property
    def areas(self) -> tuple[Area, ...]:
        return tuple(reading for reading in self.readings if isinstance(reading, Area))

    @property
    def own_shape(self) -> tuple[Point, ...] | None:
        return self.own_shape_over(list(self.readings))

    @property
    def radar_alt(self) -> str:
        return " ".join(
            f"{area.name}: {', '.join(f'{bar.label} {bar.figure}' for bar in area.bars)}."
            for area in self.areas
        )

    @property
    def rankings(self) -> tuple[Ranking, ...]:
        return (*(self.gaps or ()), *self.extremes)
