"""Where bands begin, which one a score is in, and how their ranges read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import floor

from assessments.document.values import format_number, rounded
from assessments.scoring.tally import Span


def spread_starts(given: Sequence[float | None], span: Span) -> list[float]:
    """Keeps the starts that are given, and shares the room between them evenly among the rest."""
    if not given:
        return []
    whole = span.whole and span.high - span.low + 1 >= len(given)
    known = {0: span.low, len(given): span.high + 1 if whole else span.high}
    known |= {index: start for index, start in enumerate(given) if start is not None}
    starts = []
    for (first, start), (last, end) in pairwise(sorted(known.items())):
        starts.append(start)
        for step in range(1, last - first):
            exact = start + (end - start) * step / (last - first)
            starts.append(floor(exact + 0.5) if whole else round(exact, 2))
    return starts


def index_of(value: float, starts: Sequence[float]) -> int:
    """A band runs from its start up to, but not including, the next, so no score falls between."""
    return max((index for index, start in enumerate(starts) if value >= start), default=0)


@dataclass(frozen=True)
class RangeWords:
    """How a range is put. Signs are mirrored in right-to-left text, so respondents get words."""

    between: str = "%(low)s–%(high)s"
    between_signed: str = "%(low)s … %(high)s"  # a dash beside a minus would be misread
    first: str = "< %(high)s"
    middle: str = "≥ %(low)s"
    last: str = "≥ %(low)s"
    number: Callable[[float, int], str] = format_number


def range_labels(
    starts: Sequence[float], span: Span, words: RangeWords | None = None, *, rough: bool = False
) -> list[str]:
    """“5–11” where scores are whole numbers; otherwise “< 2.5”, “≥ 2.5” and so on, or `words`.

    Bands that merely share out a range are `rough`: they read “33–67”, not “≥ 33.33”.
    """
    words = words or RangeWords()
    if span.whole and all(float(start).is_integer() for start in starts):
        lows = [span.low, *starts[1:]]
        highs = [*(start - 1 for start in starts[1:]), span.high]
        return [_between(*ends, words) for ends in zip(lows, highs, strict=False)][: len(starts)]
    if len(starts) < 2:
        return [_between(span.low, span.high, words)] * len(starts)
    if rough:
        return [_between(low, high, words) for low, high in pairwise(rough_edges(starts, span))]
    later = [words.number(start, 2) for start in starts[1:]]
    middles = (words.middle % {"low": low, "high": high} for low, high in pairwise(later))
    return [words.first % {"high": later[0]}, *middles, words.last % {"low": later[-1]}]


def rough_edges(starts: Sequence[float], span: Span) -> list[float]:
    places = 0 if span.high - span.low >= 20 else 1 if span.high - span.low >= 2 else 2
    return [rounded(edge, places) for edge in (span.low, *starts[1:], span.high)]


def _between(low: float, high: float, words: RangeWords) -> str:
    ends = {"low": words.number(low, 2), "high": words.number(high, 2)}
    if low >= high:
        return ends["low"]
    return (words.between_signed if low < 0 else words.between) % ends
