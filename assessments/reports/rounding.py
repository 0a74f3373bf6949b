"""How many decimals a respondent's score is shown with."""

from collections.abc import Callable
from math import floor, inf

from assessments.document.values import rounded
from assessments.scoring.bands import index_of, rough_edges
from assessments.scoring.result import Score
from assessments.scoring.tally import PLACES

MOST_PLACES = 2


def shortest(value: float, places: int, fits: Callable[[float], bool]) -> float:
    """Rounded, or else rounded down. It gets more places only while neither `fits`."""
    for own in range(places, MOST_PLACES + 1):
        for shown in (rounded(value, own), floor(round(value * 10**own, PLACES)) / 10**own):
            if fits(shown):
                return shown
    return rounded(value, MOST_PLACES)


def is_percentage(score: Score) -> bool:
    dimension = score.dimension
    return dimension.format == "percent" and (dimension.multiplier, dimension.offset) == (1, 0)


def places_for(number: float, score: Score) -> int:
    """On a long scale a quarter of a point is kept, and a third is cut short."""
    if is_percentage(score):
        return 0
    is_exact = rounded(number, MOST_PLACES) == round(number, PLACES)
    return MOST_PLACES if is_exact or score.span.high - score.span.low < 10 else 1


def shown_value(score: Score) -> float:
    """It always lies in the range that is printed for its level."""
    value, index = score.value or 0, score.band_index
    places = places_for(value, score)
    if index is None:
        return rounded(value, places)
    is_counted = score.span.whole and all(float(start).is_integer() for start in score.starts)
    if is_counted or not score.dimension.spread:
        return shortest(value, places, lambda shown: index_of(shown, score.starts) == index)
    low, high = [-inf, *rough_edges(score.starts, score.span)[1:-1], inf][index : index + 2]
    return min(max(rounded(value, places), low), high)
