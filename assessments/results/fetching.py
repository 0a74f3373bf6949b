"""Reading many responses quickly: by key, in batches, and with no model instances."""

from array import array
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet
from pydantic_core import from_json

from assessments.attempt import Attempt
from assessments.document.document import Document
from assessments.models import Assessment, Response
from assessments.publishing import Published, load, load_rekeyed
from assessments.results.anonymity.masks import Masks
from assessments.version_cache import per_version
from config.database.lookups import KEYS_A_QUERY

BATCH = KEYS_A_QUERY
JSON = ("answers", "scores", "outcome", "marks", "dealt", "carried")
GATHER = {
    "sqlite": {
        "json": "'[' || group_concat(coalesce({}, 'null')) || ']'",  # it is JSON text already
        "other": "json_group_array({})",
    },
    "postgresql": {"json": "json_agg({})::text", "other": "json_agg({})::text"},
}
NO_OUTCOME: dict[str, Any] = {}

Batch = dict[str, Sequence[Any]]  # by field, then by response


def keys_of(responses: QuerySet[Response]) -> Sequence[int]:
    keys = array("q")
    with connection.cursor() as cursor:
        cursor.execute(*responses.values_list("pk").query.sql_with_params())
        while rows := cursor.fetchmany(BATCH):
            keys.extend(map(itemgetter(0), rows))
    return keys


def responses_in(assessment: Assessment, keys: Sequence[int]) -> list[Response]:
    """The responses with those keys, in the same order, and masked if they are anonymous."""
    found = Response.objects.in_bulk(list(map(int, keys)))
    Masks(assessment).over(list(found.values()))
    for response in found.values():
        response.assessment = assessment
    return [found[key] for key in keys if key in found]


def batches(keys: Sequence[int], *fields: str) -> Iterator[Batch]:
    """In the order of `keys`, less any since erased. No cursor stays open between batches.

    The database gathers each field into one JSON array, since building rows costs Python more than
    all the rest does. Ids and times therefore come as text.
    """
    names, gather = ("id", *fields), GATHER[connection.vendor]
    columns = {field.name: field.column for field in Response._meta.concrete_fields}
    selected = ", ".join(
        gather["json" if name in JSON else "other"].format(f'"{columns[name]}"') for name in names
    )
    for first in range(0, len(keys), BATCH):
        wanted = list(keys[first : first + BATCH])
        places = ",".join(["%s"] * len(wanted))
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT {selected} FROM {Response._meta.db_table} WHERE id IN ({places})", wanted
            )
            found, *values = (from_json(text or "[]") for text in cursor.fetchone())
        if found != wanted:
            place_of = {key: place for place, key in enumerate(found)}
            order = [place_of[key] for key in wanted if key in place_of]
            found, *values = (list(map(some.__getitem__, order)) for some in (found, *values))
        if found:
            yield dict(zip(("pk", *fields), (found, *values), strict=True))


def versions_of(shown: str, scored: str | None) -> tuple[Published, Document]:
    """From a batch's two ids: what was shown, and the document that scored it."""
    published = load(UUID(shown))
    if scored in (None, shown):
        return published, published.document
    return published, load_rekeyed(published.id, UUID(scored))


def asked_in(shown: str, scored: str | None) -> Document:
    """The document that scored it, less any questions that were added after it was shown."""
    if scored in (None, shown):
        return load(UUID(shown)).document
    return _asked_when_rekeyed(UUID(shown), UUID(scored))


@per_version
def _asked_when_rekeyed(shown: UUID, scored: UUID) -> Document:
    scoring = load_rekeyed(shown, scored)
    return scoring.but(questions=scoring.questions[: len(load(shown).document.questions)])


def outcomes_of(batch: Batch) -> list[dict[str, Any]]:
    """Each response's stored outcome. An exam's that has none is scored again."""
    outcomes = [outcome or NO_OUTCOME for outcome in batch["outcome"]]
    exams = {v for v in set(batch["version"]) if versions_of(v, None)[1].kind.keyed}
    if exams and not all(outcomes):
        rows = enumerate(zip(batch["pk"], batch["version"], outcomes, strict=True))
        lacking = {
            key: n for n, (key, version, outcome) in rows if version in exams and not outcome
        }
        for response in Response.objects.filter(pk__in=lacking).select_related("assessment"):
            outcomes[lacking[response.pk]] = Attempt.of(response).score().outcome or NO_OUTCOME
    return outcomes
