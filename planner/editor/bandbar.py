"""The geometry of the bar on which an author drags the boundaries between levels."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10

from assessments.document.values import format_number
from assessments.scoring.tally import Span


@dataclass(frozen=True)
class BandBar:
    low: float
    end: float  # where a level after the last would start
    step: float
    places: list[str]  # how far along each level starts, in percent


def bar_for(span: Span, starts: Sequence[float]) -> BandBar | None:
    """None where there is no boundary to drag, or one lies off the bar."""
    if len(starts) < 2 or not all(span.low < start <= span.high for start in starts[1:]):
        return None
    end = span.high + 1 if span.whole else span.high
    step = 1 if span.whole else 10 ** floor(log10((end - span.low) / 20))
    shares = (max(start - span.low, 0) / (end - span.low) for start in (span.low, *starts[1:]))
    return BandBar(span.low, end, step, [format_number(100 * share, 2) for share in shares])
