"""What pages and the group report draw: headline figures, bars and histograms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil, floor, log10

import numpy as np

from assessments.document.values import format_number
from assessments.scoring.columns import Array

BINS = 11


@dataclass(frozen=True)
class Tile:
    label: str
    figure: str
    note: str = ""


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    of: int
    tone: str = ""
    note: str = ""
    answer: str = ""  # the filter that keeps these people
    tick: str = ""  # its short label, in a histogram

    @property
    def share(self) -> float:
        return self.count / self.of if self.of else 0

    @property
    def percent(self) -> str:
        return percent_text(self.share)


@dataclass(frozen=True)
class Histogram:
    bars: Sequence[Bar]
    ranged: bool = False  # a tick is where its bar's range begins

    @property
    def columns(self) -> list[tuple[Bar, float, str]]:
        """Each bar, its height against the tallest, and its count in little room."""
        tallest = max(bar.count for bar in self.bars) or 1
        return [(bar, bar.count / tallest, _short(bar.count)) for bar in self.bars]


@dataclass
class Chart:
    title: str
    caption: str = ""
    figures: list[Tile] = field(default_factory=list)
    histogram: Histogram | None = None
    bars: Sequence[Bar] = ()
    note: str = ""


def percent_text(share: float) -> str:
    """Never 0% for somebody, nor 100% for less than everybody."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{floor(100 * share + 0.5)}%"


def known(values: Array) -> Array:
    numbers: Array = values[~np.isnan(values)]
    return numbers


def histogram_of(
    values: Array,
    span: Sequence[float] = (),
    tone_of: Callable[[float], str] = lambda value: "",
    facet_id: str = "",
) -> Histogram:
    """In round steps over the values and `span`. A range of whole numbers can be filtered for."""
    low, high = min([float(values.min()), *span]), max([float(values.max()), *span])
    whole = bool((values % 1 == 0).all()) and float(low).is_integer()
    step = _round_step(max((high - low) / (BINS - 1), whole or 1e-4))
    first = floor(round(low / step, 9)) * step
    single = whole and step == 1
    count = max(ceil(round((high - first) / step, 9)) + single, 1)
    places = np.minimum(np.round((values - first) / step, 9).astype(int), count - 1)
    bars = []
    for place, people in enumerate(np.bincount(places, minlength=count).tolist()):
        start, last = round(first + place * step, 9), place == count - 1
        end = high if last else start + step - (1 if whole else step * 1e-6)
        label = tick = format_number(start)
        if not single:
            label += f" to {'' if whole or last else 'under '}{format_number(end)}"
        tone = tone_of(max(start, low)) if tone_of(max(start, low)) == tone_of(end) else "mixed"
        answer = f"{facet_id}:{label}" if facet_id and whole else ""
        bars.append(Bar(label, people, len(values), tone, answer=answer, tick=tick))
    return Histogram(bars, ranged=not single)


def _round_step(least: float) -> float:
    power = 10.0 ** floor(log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least * (1 - 1e-9))


def _short(count: int) -> str:
    return str(count) if count < 1000 else f"{format_number(count / 1000, int(count < 10_000))}k"
