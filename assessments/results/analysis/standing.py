"""The scores that one person's are placed among."""

from array import array
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from django.db.models import Count, Sum

from assessments.attempt import Attempt
from assessments.document.dimension import Dimension
from assessments.document.document import Document
from assessments.models import Assessment
from assessments.results.analysis.retakes import counted_among
from assessments.results.analysis.table import PROVISIONAL, ROUND, score_key, table_of
from assessments.results.fetching import asked_in
from assessments.scoring.result import span_in
from assessments.scoring.tally import Span
from config.server.machines import last_restore

Scores = dict[str, tuple[Span, Sequence[float]]]


def scores_in_round(attempt: Attempt) -> Scores:
    """Each one's range and its values in order, as the attempt's version scores them."""
    assessment, response = attempt.assessment, attempt.response
    sent = assessment.responses.completed()
    state = sent.aggregate(Count("pk"), Count("cohort"), Sum("revision"), Sum("pk"))
    scored = response.scored_version_id
    ids = str(response.version_id), str(scored) if scored else None
    return _scores(assessment, ids, response.round, (*state.values(), last_restore()))


@lru_cache(maxsize=8)
def _scores(
    assessment: Assessment, ids: tuple[str, str | None], number: int, state: object
) -> Scores:
    """The table has only those anonymous responses that are released. `state` is for the cache."""
    document = asked_in(*ids)
    table = table_of(assessment, document)
    is_final = table.integers(PROVISIONAL) == 0
    people = table.take(counted_among(table) & (table.integers(ROUND) == number) & is_final)
    return {
        dimension.id: (span_in(document, dimension), array("d", np.sort(values[~np.isnan(values)])))
        for dimension in document.scored_dimensions
        if _has_one_range(document, dimension)
        for values in [people.numbers(score_key(dimension))]
    }


def _has_one_range(document: Document, dimension: Dimension) -> bool:
    """A sum of questions that only some people are asked cannot rank them all."""
    areas = document.dimensions if dimension is document.total else [dimension]
    asked_of_some = (question for question in document.questions if question.show_if)
    return dimension.format not in ("sum", "count") or not any(
        question.feeds(area.id) for question in asked_of_some for area in areas
    )
