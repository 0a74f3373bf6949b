"""How scores, levels and marks are spread."""

from functools import partial

import numpy as np

from assessments.document.dimension import Dimension
from assessments.document.document import Document
from assessments.document.values import format_number
from assessments.results.analysis.charts import (
    Bar,
    Chart,
    Tile,
    histogram_of,
    known,
    percent_text,
)
from assessments.results.analysis.study import Study
from assessments.results.analysis.table import PASSED, PERCENT, PROVISIONAL, level_key, score_key
from assessments.scoring.bands import index_of
from assessments.scoring.columns import Array, Columns
from assessments.scoring.result import total_span
from assessments.scoring.tally import Span, span_of, terms_for

BETTER = {"positive": "Higher is better.", "negative": "Lower is better.", "neutral": ""}


def spreads_of(study: Study) -> list[Chart]:
    """The whole comes first: an exam's marks, people's types, or the total."""
    document = study.document
    dimensions = [document.total, *document.dimensions] if document.kind.scored else []
    found = [_marks(study), _types(study), *(_scores(study, d) for d in dimensions if d)]
    return [spread for spread in found if spread]


def mark_tiles(study: Study) -> list[Tile]:
    if not study.document.kind.keyed:
        return []
    marks, outcomes = known(final_marks(study.people)), known(study.people.numbers(PASSED))
    waiting = int(study.people.integers(PROVISIONAL).sum())
    mean = f"{format_number(marks.mean(), 0)}%" if marks.size >= study.fewest else "–"
    tiles = [Tile("Average mark", mean, f"leaving out {waiting:,} provisional" * bool(waiting))]
    if outcomes.size >= study.fewest:
        passed = int(np.count_nonzero(outcomes))
        note = f"{passed:,} of {outcomes.size:,} passed"
        tiles.append(Tile("Pass rate", percent_text(passed / outcomes.size), note))
    elif study.document.settings.exam.pass_mark is not None:
        tiles.append(Tile("Pass rate", "–", "too few final marks yet"))
    return tiles


def final_marks(people: Columns) -> Array:
    return np.where(people.integers(PROVISIONAL), np.nan, people.numbers(PERCENT))


def span_in(document: Document, dimension: Dimension) -> Span:
    if dimension is document.total:
        return total_span(dimension, document.dimensions, document.questions)
    return span_of(dimension, terms_for(dimension.id, document.questions, {}))


def _marks(study: Study) -> Chart | None:
    marks, needed = known(final_marks(study.people)), study.document.settings.exam.pass_mark
    if not study.document.kind.keyed or marks.size < study.fewest:
        return None

    def tone_of(mark: float) -> str:
        return "" if needed is None else "good" if mark >= needed else "poor"

    outcomes = known(study.people.numbers(PASSED))
    passed = int(np.count_nonzero(outcomes))
    bars = [
        Bar("Not passed", outcomes.size - passed, outcomes.size, "poor"),
        Bar("Passed", passed, outcomes.size, "good"),
    ]
    return Chart(
        "Marks",
        "",
        [Tile("in the middle", f"{format_number(float(np.median(marks)), 0)}%")],
        histogram_of(marks, (0, 100), tone_of),
        bars if outcomes.size else [],
        "" if needed is None else f"The pass mark is {format_number(needed)}%.",
    )


def _types(study: Study) -> Chart | None:
    document = study.document
    if document.settings.outcome != "highest" or not document.scored_dimensions:
        return None
    values = np.array([study.people.numbers(score_key(d)) for d in document.dimensions])
    tops = values == np.fmax.reduce(values)
    if document.settings.ties == "first":
        tops &= tops.cumsum(axis=0) == 1
    people = int(tops.any(axis=0).sum())
    bars = [
        Bar((d.profile and d.profile.title) or d.name, int(top.sum()), people)
        for d, top in zip(document.dimensions, tops, strict=True)
    ]
    return Chart("Which type", bars=bars) if people >= study.fewest else None


def _scores(study: Study, dimension: Dimension) -> Chart | None:
    """Each person is in the level that their own version gave them."""
    values = known(study.people.numbers(score_key(dimension)))
    counts = dict(study.people.coded(level_key(dimension)).counts())
    levelled, span = sum(counts.values()), span_in(study.document, dimension)
    if max(values.size, levelled) < study.fewest:
        return None
    bars = [
        Bar(band.name, counts.pop(band.id, 0), levelled, dimension.tone(n, len(dimension.bands)))
        for n, band in enumerate(dimension.bands)
    ]
    if bars and counts:
        bars.append(Bar("Levels since removed", sum(counts.values()), levelled, "quiet"))
    note = BETTER[dimension.direction]
    if levelled > values.size:
        note += " Scores that were worked out in other units count only in the levels."
    if values.size < study.fewest:
        return Chart(dimension.name, bars=bars, note=note.strip())
    scale = f"from {format_number(span.low, 2)} to {format_number(span.high, 2)}"
    drawn = bool(study.document.kind.keyed and study.document.settings.exam.draw)
    return Chart(
        dimension.name,
        "",
        [Tile("on average", format_number(values.mean(), 1), "" if drawn else scale)],
        histogram_of(
            values, () if drawn else (span.low, span.high), partial(_tone, dimension, drawn)
        ),
        bars,
        note.strip(),
    )


def _tone(dimension: Dimension, drawn: bool, value: float) -> str:
    """On drawn papers, the same score can be in different levels."""
    starts = [band.start for band in dimension.bands]
    return "" if drawn or not starts else dimension.tone(index_of(value, starts), len(starts))
