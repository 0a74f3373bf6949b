"""What a round of ratings found, for its group report. It averages the shown figures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Protocol

from django.utils.translation import gettext as _

from assessments.document.dimension import Dimension
from assessments.document.document import Document
from assessments.flows.rating.changes import Change
from assessments.reports.report import figure_of
from assessments.results.analysis.charts import Chart, Tile
from assessments.results.analysis.report import Section
from assessments.scoring.result import Score, span_in
from assessments.text import to_plain


class Scored(Protocol):
    """One subject, by dimension id."""

    @property
    def scores(self) -> Mapping[str, Score | None]: ...
    @property
    def changes(self) -> Mapping[str, Change | None]: ...


@dataclass(frozen=True)
class Area:
    score: Score
    change: Change | None  # of those who were also rated before, on the same scales

    @property
    def merit(self) -> float:
        share = self.score.share or 0
        return 1 - share if self.score.dimension.direction == "negative" else share

    def chart(self, title: str, note: str = "") -> Chart:
        score = self.score
        tile = Tile(figure_of(score), score.dimension.name, score.band.name if score.band else "")
        return Chart(title, figures=[tile], note=note)


def findings_in(document: Document, rated: Sequence[Scored]) -> Section:
    """The strongest and weakest areas, the largest change, and the advice for the weakest."""
    judged = (d for d in document.dimensions if d.direction != "neutral")
    areas = [area for dimension in judged if (area := _area(document, dimension, rated))]
    return Section(_("What was found"), list(_charts(areas)))


def _charts(areas: Sequence[Area]) -> Iterator[Chart]:
    if len({figure_of(area.score) for area in areas}) > 1:
        weakest, *_others, strongest = sorted(areas, key=lambda area: area.merit)
        method = _("Each person who was rated counts once. Close figures may differ by chance.")
        yield strongest.chart(_("Strongest"), method)
        yield weakest.chart(_("Weakest"))
        if (level := weakest.score.band) and level.advice:
            caption = f"{weakest.score.dimension.name} · {_('Advice for people at this level')}"
            yield Chart(_("Where to start"), caption, note=to_plain(level.advice))
    if changes := [area.change for area in areas if area.change and area.change.size]:
        largest = max(
            changes, key=lambda one: abs((one.after.share or 0) - (one.before.share or 0))
        )
        figures = {"before": figure_of(largest.before), "now": figure_of(largest.after)}
        yield Chart(
            _("Largest change, among those rated before"),
            figures=[Tile(largest.figure, largest.after.dimension.name)],
            note=_("It was %(before)s, and is now %(now)s.") % figures,
        )


def _area(document: Document, dimension: Dimension, rated: Sequence[Scored]) -> Area | None:
    span, starts = span_in(document, dimension), tuple(band.start for band in dimension.bands)

    def average(scores: Sequence[Score]) -> Score:
        return Score(dimension, span.at(fmean(one.share or 0 for one in scores)), span, starts)

    scores = [score for one in rated if (score := one.scores.get(dimension.id))]
    changes = [c for one in rated if (c := one.changes.get(dimension.id)) and c.is_like_for_like]
    if not scores:
        return None
    if not changes:
        return Area(average(scores), None)
    before, after = average([c.before for c in changes]), average([c.after for c in changes])
    return Area(average(scores), Change(before, after, is_like_for_like=True))
