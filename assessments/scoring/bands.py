"""Where bands begin, which one a score is in, and how their ranges read."""

from collections.abc import Sequence
from itertools import pairwise
from math import floor

from assessments.document.values import format_number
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


def range_labels(starts: Sequence[float], span: Span) -> list[str]:
    """“5–11” where scores are whole numbers; otherwise “< 2.5”, “≥ 2.5” and so on."""
    if span.whole and all(float(start).is_integer() for start in starts):
        lows = [span.low, *starts[1:]]
        highs = [*(start - 1 for start in starts[1:]), span.high]
        return [_between(low, high) for low, high in zip(lows, highs, strict=False)][: len(starts)]
    if len(starts) < 2:
        return [_between(span.low, span.high)] * len(starts)
    later = [format_number(start, 2) for start in starts[1:]]
    return [f"< {later[0]}", *(f"≥ {start}" for start in later)]


def _between(low: float, high: float) -> str:
    first, last = format_number(low, 2), format_number(high, 2)
    return first if low >= high else f"{first} … {last}" if low < 0 else f"{first}–{last}"
