"""Questions from the most favourable to the least."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from assessments.results.analysis.figures import Figure, Gap
from assessments.results.percents import percent_text
from assessments.scoring.columns import Columns


@dataclass(frozen=True)
class Ranked:
    figure: Figure
    against: float  # the share that is unfavourable, or wrong
    change: Gap | None
    overall: Figure | None  # everyone's, under a filter
    axis: float = 0.5  # where the centre line is, as a share of the chart's width
    scale: float = 0.5  # the share of that width that a whole bar takes

    @property
    def between(self) -> float:
        return max(1 - self.figure.estimate.mean - self.against, 0)

    @property
    def reach(self) -> float:
        """The share of its bar that is left of the centre line."""
        return self.against + self.between / 2

    @property
    def pieces(self) -> list[tuple[str, float, float]]:
        """Each one's tone, left edge and width. The middle answers lie across the centre line."""
        shares = {"poor": self.against, "quiet": self.between, "good": self.figure.estimate.mean}
        left, pieces = self.axis - self.reach * self.scale, []
        for tone, share in shares.items():
            pieces += [(tone, left, share * self.scale)] * (share > 1e-9)
            left += share * self.scale
        return pieces

    @property
    def in_words(self) -> str:
        if self.figure.indicator.favour is None:
            return f"{self.figure} {self.figure.indicator.unit}"
        between, against = percent_text(round(self.between, 9)), percent_text(self.against)
        shares = {"good": self.figure, "between": between, "poor": against}
        return _("%(good)s favourable, %(between)s in the middle, %(poor)s unfavourable") % shares


def unfavourable_share(figure: Figure, people: Columns) -> float:
    favour = figure.indicator.favour
    return (
        favour.unfavourable(people) / figure.estimate.count if favour else 1 - figure.estimate.mean
    )


def in_order(questions: Sequence[Ranked]) -> list[Ranked]:
    """Their bars share one centre line, and together fill the chart."""
    reaches = [one.reach for one in questions] or [0]
    scale = 1 / (1 + max(reaches) - min(reaches))
    ordered = sorted(questions, key=lambda one: (-one.figure.estimate.mean, one.against))
    return [replace(one, axis=max(reaches) * scale, scale=scale) for one in ordered]
