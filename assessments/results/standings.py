"""Where one person's scores lie among those of their round. Every result page may ask."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import monotonic

from assessments.attempt import Attempt
from assessments.reports.report import FEWEST_OTHERS, Standing
from assessments.scoring.result import Result
from assessments.scoring.tally import Span

CROWD = 100  # from this many responses, their scores are kept for a while
KEPT_SECONDS = 60
MOST_KEPT = 32

Scores = Mapping[str, tuple[Span, Sequence[float]]]  # each one's range, and its values in order


@dataclass(frozen=True)
class Kept:
    until: float
    scores: Scores


_kept: dict[tuple[object, ...], Kept] = {}


def standings_of(attempt: Attempt, result: Result) -> dict[str, Standing]:
    """By score. Someone who was spared questions may have a narrower range, and is not placed."""
    scores = result.by_id
    return {
        name: _standing(score.value, others)
        for name, (span, others) in _everyone(attempt).items()
        if (score := scores.get(name)) and score.value is not None and score.span == span
        if len(others) >= FEWEST_OTHERS
    }


def _standing(value: float, others: Sequence[float]) -> Standing:
    count = len(others)
    return Standing(
        below=bisect_left(others, value) / count,
        above=(count - bisect_right(others, value)) / count,
        middle=others[(count - 1) // 2],  # a score that someone really has
        count=count,
    )


def _everyone(attempt: Attempt) -> Scores:
    """A few responses cost one count of an index, and a crowd costs no query."""
    response = attempt.response
    key = response.version_id, response.scored_version_id, response.round
    if (kept := _kept.get(key)) and monotonic() < kept.until:
        return kept.scores
    count = attempt.assessment.responses.completed().count()
    if count < FEWEST_OTHERS:
        return {}
    if kept:  # other threads go on with it while this one reads
        _kept[key] = Kept(monotonic() + KEPT_SECONDS * (count >= CROWD), kept.scores)
    from assessments.results.analysis.standing import scores_in_round

    scores = scores_in_round(attempt)
    if count >= CROWD:
        if len(_kept) >= MOST_KEPT:
            _kept.clear()
        _kept[key] = Kept(monotonic() + KEPT_SECONDS, scores)
    return scores
