"""Reading many responses quickly: by key, in batches, and with no model instances."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

from assessments.document.document import Document
from assessments.models import Assessment, Response
from assessments.publishing import Published, load, load_rekeyed
from assessments.responding.attempt import Attempt

BATCH = 900
JSON = ("answers", "scores", "outcome", "marks", "dealt")
TEXT = ("public_id", "version", "scored_version", "started_at", "submitted_at")  # left unparsed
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
    """A page of them, in the order of `keys`."""
    found = Response.objects.in_bulk(list(map(int, keys)))
    for response in found.values():
        response.assessment = assessment
    return [found[key] for key in keys if key in found]


def batches(keys: Sequence[int], *fields: str) -> Iterator[Batch]:
    """In the order of `keys`, less any since erased. No cursor stays open between batches."""
    selected = [Cast(name, TextField()) if name in JSON + TEXT else name for name in fields]
    select, _ = Response.objects.values_list("pk", *selected).query.sql_with_params()
    for first in range(0, len(keys), BATCH):
        wanted = list(map(int, keys[first : first + BATCH]))
        # The ORM takes longer to prepare this many keys than the database does to find them.
        with connection.cursor() as cursor:
            cursor.execute(f"{select} WHERE id IN ({','.join(['%s'] * len(wanted))})", wanted)
            found = cursor.fetchall()
        rows = dict(zip(map(itemgetter(0), found), found, strict=True))
        if kept := list(filter(None, map(rows.get, wanted))):
            batch: Batch = dict(zip(("pk", *fields), zip(*kept, strict=True), strict=True))
            yield batch | {name: _parsed(batch[name]) for name in batch.keys() & JSON}


@lru_cache(maxsize=128)
def versions_of(shown: str, scored: str | None) -> tuple[Published, Document]:
    """From a batch's two ids: what was shown, and the document that scored it."""
    published = load(UUID(shown))
    if scored in (None, shown):
        return published, published.document
    return published, load_rekeyed(published.id, UUID(scored))


def outcomes_of(batch: Batch) -> list[dict[str, Any]]:
    """An exam that was stored without its outcome is scored again."""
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


def _parsed(texts: Sequence[str | None]) -> list[Any]:
    """Equal texts share one value, so treat them as read-only."""
    distinct = dict.fromkeys(texts)
    values = from_json(f"[{','.join([text or 'null' for text in distinct])}]")
    if len(values) == len(texts):
        return list(values)
    return list(map(dict(zip(distinct, values, strict=True)).__getitem__, texts))
