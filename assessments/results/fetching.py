"""Reading many responses quickly: by key, in batches, and with no model instances."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

from assessments.document.document import Document
from assessments.models import Assessment, Response
from assessments.publishing import Published, load, load_rekeyed
from assessments.responding.attempt import Attempt

BATCH = 1000
JSON = ("answers", "scores", "outcome", "marks", "dealt")
TEXT = ("public_id", "version", "scored_version", "started_at", "submitted_at")  # left unparsed

Batch = dict[str, Sequence[Any]]  # by field, then by response


def keys_of(responses: QuerySet[Response]) -> Sequence[int]:
    return array("q", responses.values_list("pk", flat=True).iterator(10 * BATCH))


def responses_in(assessment: Assessment, keys: Sequence[int]) -> list[Response]:
    """A page of them, in the order of `keys`."""
    found = Response.objects.in_bulk(list(map(int, keys)))
    for response in found.values():
        response.assessment = assessment
    return [found[key] for key in keys if key in found]


def batches(keys: Sequence[int], *fields: str) -> Iterator[Batch]:
    """In the order of `keys`, less any since erased. No cursor stays open between batches."""
    selected = [Cast(name, TextField()) if name in JSON + TEXT else name for name in fields]
    for first in range(0, len(keys), BATCH):
        wanted = keys[first : first + BATCH]
        # By key alone: with any other condition, SQLite may walk that one's whole index each time.
        low, high = min(wanted), max(wanted)
        close = high - low < 2 * len(wanted)
        found = Response.objects.filter(
            **{"pk__range": (low, high)} if close else {"pk__in": wanted}
        )
        rows = {row[0]: row for row in found.values_list("pk", *selected)}
        if kept := list(filter(None, map(rows.get, wanted))):
            batch: Batch = dict(zip(("pk", *fields), zip(*kept, strict=True), strict=True))
            for name in batch.keys() & JSON:
                batch[name] = from_json(f"[{','.join([text or 'null' for text in batch[name]])}]")
            yield batch


@lru_cache(maxsize=128)
def versions_of(shown: str, scored: str | None) -> tuple[Published, Document]:
    """From a batch's two ids: what was shown, and the document that scored it."""
    published = load(UUID(shown))
    if scored in (None, shown):
        return published, published.document
    return published, load_rekeyed(published.id, UUID(scored))


def outcomes_of(batch: Batch) -> list[dict[str, Any]]:
    """An exam that was stored without its outcome is scored again."""
    rows = zip(batch["pk"], batch["version"], batch["outcome"], strict=True)
    exams = {v for v in set(batch["version"]) if versions_of(v, None)[1].kind.keyed}
    if not exams:
        return [outcome or {} for outcome in batch["outcome"]]
    lacking = [key for key, version, outcome in rows if not outcome and version in exams]
    responses = Response.objects.filter(pk__in=lacking).select_related("assessment")
    scored = {response.pk: Attempt.of(response).score().outcome for response in responses}
    return [
        outcome or scored.get(key) or {}
        for key, outcome in zip(batch["pk"], batch["outcome"], strict=True)
    ]
