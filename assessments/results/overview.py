"""The author's pages of results: everyone together, and one response."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from assessments.document.dimension import Dimension
from assessments.document.document import Document
from assessments.models import Assessment, Response
from assessments.publishing import live_document, load
from assessments.questions import type_of
from assessments.questions.base import Answers
from assessments.questions.rules import shown
from assessments.reports.report import Report, figure_of
from assessments.responding.attempt import Attempt
from assessments.results.tallies import tallies_of
from assessments.scoring.bands import index_of

PAGE_SIZE = 50


@dataclass(frozen=True)
class Level:
    name: str
    tone: str
    count: int


@dataclass(frozen=True)
class Summary:
    name: str
    mean: float | None
    count: int
    levels: list[Level]


def results_page(
    request: HttpRequest,
    assessment: Assessment,
    template: str = "results/overview.html",
    **extra: Any,
) -> HttpResponse:
    document = live_document(assessment)
    completed = assessment.responses.completed()
    page = Paginator(completed.order_by("-submitted_at", "-pk"), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    dimensions = document.scored_dimensions if document else ()
    context = {
        "assessment": assessment,
        "document": document,
        "page": page,
        "unfinished": assessment.responses.filter(submitted_at=None).count(),
        "dimensions": dimensions,
        "rows": [_row(Attempt.of(response), document) for response in page],
        "summaries": _summaries(
            dimensions, list(completed.values_list("scored_version_id", "scores"))
        ),
        "tallies": tallies_of(document, _answers(completed)) if document else [],
    }
    return render(request, template, context | extra)


def response_page(
    request: HttpRequest,
    attempt: Attempt,
    report: Report,
    template: str = "results/response.html",
    **extra: Any,
) -> HttpResponse:
    answers = attempt.response.answers
    context = {
        "assessment": attempt.assessment,
        "document": attempt.document,
        "attempt": attempt,
        "response": attempt.response,
        "report": report,
        "answers": [
            (q, type_of(q).show(q, answers[q.id]) if q.id in answers else "")
            for q in shown(attempt.questions, answers)
        ],
    }
    return render(request, template, context | extra)


def _answers(responses: QuerySet[Response]) -> Iterator[tuple[Document, Answers]]:
    for version_id, answers in (
        responses.order_by("pk").values_list("version_id", "answers").iterator()
    ):
        yield load(version_id).document, answers


def _row(attempt: Attempt, document: Document | None) -> dict[str, Any]:
    result = attempt.score()
    scores = {s.dimension.id: s for s in (*result.scores, result.total) if s}
    columns = [scores.get(d.id) for d in (document.scored_dimensions if document else ())]
    first = next((q for q in attempt.questions if q.id in attempt.response.answers), None)
    return {
        "response": attempt.response,
        "result": result,
        "cells": [(figure_of(score), score) if score else ("", None) for score in columns],
        "opening": type_of(first).show(first, attempt.response.answers[first.id]) if first else "",
    }


def _summaries(dimensions: tuple[Dimension, ...], everyone: list[tuple[Any, Any]]) -> list[Summary]:
    """Each person is in the level that their own version gave them. The average takes in only
    those whose score is in today's units."""
    versions = {
        version_id: {d.id: d for d in load(version_id).document.scored_dimensions}
        for version_id in {version_id for version_id, _ in everyone}
    }
    summaries = []
    for dimension in dimensions:
        scored = [
            (versions[version_id][dimension.id], scores[dimension.id])
            for version_id, scores in everyone
            if scores.get(dimension.id) is not None
        ]
        counts = Counter(
            then.bands[index_of(value, [band.start for band in then.bands])].id
            for then, value in scored
            if then.bands
        )
        levels = [
            Level(band.name, dimension.tone(index, len(dimension.bands)), counts[band.id])
            for index, band in enumerate(dimension.bands)
        ]
        values = [value for then, value in scored if then.units == dimension.units]
        mean = sum(values) / len(values) if values else None
        summaries.append(Summary(dimension.name, mean, len(scored), levels))
    return summaries
