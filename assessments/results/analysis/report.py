"""The group report of a deck or a rating: its figures, with no names and no written answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from assessments import wording
from assessments.document.document import Document
from assessments.reports.typeset import formatted, typeset
from assessments.results.analysis.charts import Chart, Tile
from assessments.results.analysis.tallies import Tally
from assessments.results.percents import grouped
from assessments.text import to_plain

NOTHING_YET = "There is nothing to report yet."
ACROSS = 6  # columns of figures that fit on a page


@dataclass(frozen=True)
class Grid:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[tuple[str, str]]]  # a text and a tone; a lone cell heads those below
    note: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    charts: Sequence[Chart] = ()
    grids: Sequence[Grid] = ()


@dataclass(frozen=True)
class GroupReport:
    document: Document
    covers: str
    tiles: Sequence[Tile]
    sections: Sequence[Section]
    note: str = ""
    is_translated: bool = False  # whether its words are in the document's language

    def as_pdf(self) -> bytes:
        if self.is_translated:
            with wording.speaking(self.document.language):
                return typeset("group.typ", self.document, self._data(date_format(localdate())))
        # Like the author's pages it is in English, and so reads from the left.
        document = (
            self.document.but(language="en") if self.document.direction == "rtl" else self.document
        )
        return typeset("group.typ", document, self._data(date_format(localdate(), "j F Y")))

    def _data(self, day: str) -> dict[str, Any]:
        return {
            "words": {"report": _("Group report"), "glance": _("At a glance")},
            "facts": [(_("Covers"), Truncator(self.covers).chars(300)), (_("Date"), day)],
            "tiles": self.tiles,
            "note": self.note,
            "sections": [
                {"title": s.title, "charts": list(map(_drawn, s.charts)), "grids": s.grids}
                for s in self.sections
                if s.charts or s.grids
            ],
        }


def shortened(text: str, most: int) -> list[dict[str, Any]]:
    """Formatted if it fits whole, since a cut could fall inside a formula."""
    plain = to_plain(text, "wording")
    return formatted(text if len(plain) <= most else f"{plain[:most].strip()}…")


def _drawn(chart: Chart) -> dict[str, Any]:
    histogram = chart.histogram
    # Only options are formatted. What people typed stays as typed.
    has_options = isinstance(chart, Tally) and chart.facet.question.options
    return {
        "title": shortened(chart.title, 400),
        "caption": formatted(chart.caption),
        "figures": chart.figures,
        "note": chart.note,
        "ranged": bool(histogram and histogram.ranged),
        "pillars": histogram.pillars if histogram else [],
        "bars": [
            vars(bar)
            | {"label": shortened(bar.label, 160) if has_options else bar.label}
            | {"share": bar.share, "percent": bar.percent, "count": grouped(bar.count)}
            for bar in chart.bars
        ],
    }
