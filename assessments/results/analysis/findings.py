"""What results open with: the strongest, the weakest, what changed and where groups differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from assessments import wording
from assessments.models import Round
from assessments.results.analysis.estimates import (
    FEWEST_FOR_A_RANGE,
    Estimate,
    is_clearly_positive,
)
from assessments.results.analysis.figures import Figure, Gap
from assessments.results.analysis.heat import HeatMap
from assessments.scoring.columns import Columns


@dataclass(frozen=True)
class Finding:
    kind: str
    subject: str
    figure: str = ""
    unit: str = ""
    detail: str = ""
    sureness: str = ""
    tone: str = "quiet"

    def __str__(self) -> str:
        figure = f" ({self.figure} {self.unit})".replace(" )", ")") * bool(self.figure)
        return " ".join(
            f"{self.kind}: {self.subject}{figure}. {self.detail} {self.sureness}".split()
        )


def extremes(figures: Sequence[Figure], people: Columns) -> Iterator[Finding]:
    """The strongest and the weakest, unless all are level or none is better for being high."""
    merits = {
        figure: float(figure.indicator.merit(np.array(figure.estimate.mean)))
        for figure in figures
        if figure.indicator.sign
    }
    ranked = sorted(merits, key=merits.__getitem__, reverse=True)
    if len(ranked) > 1 and merits[ranked[0]] - merits[ranked[-1]] > 1e-9:
        yield _extreme(ranked[0], ranked[1], people, 1)
        yield _extreme(ranked[-1], ranked[-2], people, -1)


def change(areas: Sequence[Gap], questions: Sequence[Gap], since: Round) -> Finding:
    """The clearest change of an area, or failing that of a question."""
    kind = _("Since %(round)s") % {"round": since}
    clear = [gap for gap in areas if gap.is_clear] or [gap for gap in questions if gap.is_clear]
    unit = [*areas, *questions][0].figure.indicator.share_of
    alike = [gap for gap in (*areas, *questions) if gap.figure.indicator.share_of == unit]
    largest = max(alike, key=lambda gap: abs(gap.size))
    first = max(clear, key=lambda gap: abs(gap.effect), default=largest)
    indicator = first.figure.indicator
    if not clear:
        move = _("The largest move is %(gap)s in “%(name)s”.") % {
            "gap": first,
            "name": indicator.label,
        }
        return _nothing(kind, _("No clear change"), [*areas, *questions], move * bool(first.effect))
    moved = _("It was %(before)s, and is now %(now)s.")
    return Finding(
        kind,
        indicator.label,
        str(first),
        _("percentage points") * bool(indicator.share_of),
        moved % {"before": first.other, "now": f"{first.figure} {indicator.unit}"},
        _beyond_chance(len(clear) - 1),
        first.tone,
    )


def difference(heat: HeatMap) -> Finding:
    """The group that is furthest from the rest. Of two that mirror each other, the one behind."""
    gaps = [
        (line.part.name, cell.from_rest)
        for line in heat.lines
        for cell in line.cells
        if line.part and cell and cell.from_rest
    ]
    clear = [(name, gap) for name, gap in gaps if gap.is_clear]
    if not clear:
        return _nothing(_("Groups"), _("No group stands out"), [gap for _name, gap in gaps])
    name, gap = max(clear, key=lambda one: (round(abs(one[1].effect), 9), one[1].tone == "poor"))
    indicator = gap.figure.indicator
    return Finding(
        _("Groups differ"),
        f"{name}: {indicator.label}",
        str(gap.figure),
        indicator.unit,
        _("Against %(figure)s for the rest.") % {"figure": gap.other},
        _beyond_chance(len(clear) - 1),
        gap.tone,
    )


def _extreme(figure: Figure, neighbour: Figure, people: Columns, side: int) -> Finding:
    """`side` is 1 for the top of the ranking, and -1 for its bottom."""
    indicator = figure.indicator
    own, other = (one.merit(one.read(people)) for one in (indicator, neighbour.indicator))
    if is_clearly_positive(Estimate.of(side * (own - other))):
        sureness = _("Clearly ahead of the next.") if side > 0 else _("Clearly behind the next.")
    else:
        sureness = _("Too close to “%(name)s” to be sure of the order.")
        sureness %= {"name": neighbour.indicator.label}
    detail = f"{capfirst(figure.likely)}."
    if indicator.sign > 0:
        kind = _("Strongest") if side > 0 else _("Weakest")
    else:
        kind = _("Least concern") if side > 0 else _("Most concern")
        detail += f" {wording.direction_text('negative')}"
    return Finding(
        kind,
        indicator.label,
        str(figure),
        indicator.unit,
        detail,
        sureness if figure.estimate.likely else "",
        "good" if side > 0 else "poor",
    )


def _nothing(kind: str, subject: str, gaps: Sequence[Gap], detail: str = "") -> Finding:
    sizes = (min(gap.figure.estimate.count, gap.other.estimate.count) for gap in gaps)
    if max(sizes, default=0) < FEWEST_FOR_A_RANGE:
        why = _("It takes five answers on each side to tell a difference from chance.")
        return Finding(kind, _("Too few to tell"), sureness=why)
    return Finding(
        kind, subject, detail=detail, sureness=_("Chance alone could give such differences.")
    )


def _beyond_chance(others: int) -> str:
    more = _("Other such differences: %(count)s.") % {"count": others}
    return " ".join([_("That is more than chance would give."), *[more] * bool(others)])
