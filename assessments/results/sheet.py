"""Responses as rows: one for each, with a column for everything that any version asked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC
from typing import Any

from django.db.models import QuerySet

from assessments.document.document import Document
from assessments.document.values import format_number
from assessments.models import Assessment, Response
from assessments.publishing import load
from assessments.questions import type_of
from assessments.questions.base import Answers

BATCH = 1000


@dataclass(frozen=True)
class Sheet:
    header: list[str]
    rows: Iterable[list[str]]


def responses_sheet(
    assessment: Assessment,
    last_columns: Sequence[str] = (),
    last_cells: Callable[[Response], Sequence[str]] = lambda response: (),
) -> Sheet:
    newest_first = assessment.versions.order_by("-number").values_list("pk", flat=True)
    documents = [load(version_id).document for version_id in newest_first]
    contact = _contact_columns(assessment, documents)
    asked = list(dict.fromkeys(column for d in documents for column in answer_cells(d, {})))
    scored: dict[tuple[str, Any], str] = {}  # a score in other units gets a column of its own
    for dimension in (dimension for d in documents for dimension in d.scored_dimensions):
        scored.setdefault((dimension.id, dimension.units), dimension.name)

    def row(response: Response) -> list[str]:
        published = load(response.version_id)
        cells = answer_cells(published.document, response.answers)
        scoring = load(response.scored_version_id or response.version_id).document
        scores = {(d.id, d.units): response.scores.get(d.id) for d in scoring.scored_dimensions}
        sent = (response.submitted_at or response.started_at).astimezone(UTC)
        return [
            str(response.public_id),
            sent.isoformat(timespec="seconds"),
            str(published.number),
            *(getattr(response, column) for column in contact),
            *(cells.get(column, "") for column in asked),
            *(score_cell(scores.get(column)) for column in scored),
            *last_cells(response),
        ]

    header = ["response_id", "submitted_at", "version", *contact, *asked, *scored.values()]
    return Sheet(_distinct([*header, *last_columns]), map(row, completed_in_batches(assessment)))


def _distinct(header: list[str]) -> list[str]:
    """A question may be called “email”, and a program that reads by heading would lose one."""
    return [
        f"{name} ({header[:index].count(name) + 1})" if name in header[:index] else name
        for index, name in enumerate(header)
    ]


def answer_cells(document: Document, answers: Answers) -> dict[str, str]:
    """In the words of the version that was shown, whatever its options are called now."""
    cells: dict[str, str] = {}
    for question in document.questions:
        question_type = type_of(question)
        shown = question_type.to_cells(question, answers.get(question.id))
        cells.update(zip(question_type.columns(question), shown, strict=True))
    return cells


def score_cell(value: float | None) -> str:
    return "" if value is None else format_number(value)


def completed_in_batches(assessment: Assessment) -> Iterator[Response]:
    return in_batches(assessment.responses.completed())


def in_batches(responses: QuerySet[Response]) -> Iterator[Response]:
    """By key, so that memory stays flat and no cursor is held open while a client reads."""
    ordered, last = responses.order_by("pk"), 0
    while batch := list(ordered.filter(pk__gt=last)[:BATCH]):
        yield from batch
        last = batch[-1].pk


def _contact_columns(assessment: Assessment, documents: list[Document]) -> list[str]:
    contacts = [document.settings.contact for document in documents]
    named = assessment.responses.completed().exclude(name="", email="").exists()
    invited = named and assessment.invitations.exists()
    wanted = {
        "name": invited or any(contact.name != "off" for contact in contacts),
        "email": invited or any(contact.email != "off" for contact in contacts),
        "consent": any(contact.consent for contact in contacts),
    }
    return [column for column, asked in wanted.items() if asked]
