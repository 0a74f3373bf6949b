"""An assessment's completed responses as columns, kept in memory between pages.

The database stays the truth. Each use asks it which responses exist and which have been revised,
and reads only those that this process has not seen, so sending a response does no work for it.
"""

import threading
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any
from uuid import UUID

import numpy as np

from assessments.document.dimension import Dimension
from assessments.document.document import Document
from assessments.models import Assessment
from assessments.publishing import load
from assessments.questions import type_of
from assessments.results.fetching import Batch, batches, keys_of, outcomes_of, versions_of
from assessments.scoring.columns import Array, Codes, Columns, Encoder, paths_of
from config.machines import last_restore

KEPT_TABLES, KEPT_BYTES = 16, 24 * 2**20  # the latest is kept whatever its size
FIELDS = "revision version scored_version started_at submitted_at answers scores outcome"

# Columns besides the answers
KEY, REVISION, SENT, SECONDS = "key", "revision", "sent", "seconds"
VERSIONS = "versions"  # the ids of the one shown and the one that scored it
PERCENT, PASSED, PROVISIONAL = "percent", "passed", "provisional"


def score_key(dimension: Dimension) -> Hashable:
    """A score in other units is another column, and is never averaged with today's."""
    return "score", dimension.id, dimension.units


def level_key(dimension: Dimension) -> Hashable:
    return "level", dimension.id


def unmarked_key(question_id: str) -> Hashable:
    return "unmarked", question_id


class Table:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.lock = threading.Lock()
        self.encoder = Encoder(_worded(documents))
        self.columns = Columns(0, {}, self.encoder.books)
        self.fields = FIELDS.split()
        self.fields += ["marks"] * any(
            type_of(q).marked_by_author(q) for document in documents for q in document.questions
        )
        self.fields += ["dealt"] * any(document.settings.exam.draw for document in documents)

    @property
    def bytes(self) -> int:
        return sum(array.nbytes for array in self.columns.arrays.values())

    def refresh(self, assessment: Assessment) -> Columns:
        with self.lock:
            stored = np.asarray(keys_of(assessment.responses.completed()))
            revised = assessment.responses.filter(revision__gt=0).values_list("pk", "revision")
            keys, revisions = map(self.columns.integers, (KEY, REVISION))
            known = zip(
                keys[revisions > 0].tolist(), revisions[revisions > 0].tolist(), strict=True
            )
            stale = [key for key, _ in set(revised).difference(known)]
            current = self.columns.take(np.isin(keys, stored) & ~np.isin(keys, stale))
            unseen = np.sort(stored[~np.isin(stored, current.integers(KEY))]).tolist()
            parts = [
                self._encoded(part)
                for batch in batches(unseen, *self.fields)
                for part in _by_version(batch)
            ]
            books = self.encoder.books
            self.columns = Columns.joined([current, *parts], books) if parts else current
            return self.columns

    def _encoded(self, batch: Batch) -> Columns:
        versions, size = (batch["version"][0], batch["scored_version"][0]), len(batch["pk"])
        published, scoring = versions_of(*versions)
        books, outcomes = self.encoder.books, outcomes_of(batch)
        questions = [scoring.questions_by_id[q.id] for q in published.document.questions]
        asked = _asked(published.document, batch)
        sent = seconds_of(batch["submitted_at"])
        arrays = self.encoder.encode(questions, batch["answers"], batch.get("marks"), asked) | {
            KEY: np.array(batch["pk"]),
            REVISION: np.array(batch["revision"], np.uint32),
            VERSIONS: books[VERSIONS].encode([versions]).repeat(size),
            SENT: sent,
            SECONDS: (sent - seconds_of(batch["started_at"])).astype(np.float32),
        }
        for dimension in scoring.scored_dimensions:
            values = np.array(list(map(dict.get, batch["scores"], repeat(dimension.id))), float)
            arrays |= scored(dimension, values, books, outcomes)
        return Columns(size, arrays | (_marks(outcomes) if scoring.kind.keyed else {}), books)


_tables: dict[tuple[UUID | None, str], Table] = {}  # by live version, the latest used last
_tables_lock = threading.Lock()


def table_of(assessment: Assessment) -> Columns:
    documents = [load(pk).document for pk in assessment.versions.values_list("pk", flat=True)]
    key = assessment.live_id, last_restore()
    with _tables_lock:
        table = _tables.pop(key, None) or Table(documents)
        while _tables and (
            len(_tables) >= KEPT_TABLES or sum(t.bytes for t in _tables.values()) > KEPT_BYTES
        ):
            del _tables[next(iter(_tables))]
        _tables[key] = table
    return table.refresh(assessment)


def scored(
    dimension: Dimension,
    values: Array,
    books: Mapping[Hashable, Codes],
    outcomes: Sequence[Mapping[str, Any]] = (),
) -> dict[Hashable, Array]:
    """The columns of one score, and of the level that each person's own version gave them."""
    if not dimension.bands:
        return {score_key(dimension): values}
    places = np.zeros(len(values), int)
    for place, band in enumerate(dimension.bands):
        places[values >= band.start] = place
    for person, outcome in enumerate(outcomes if any(outcomes) else ()):
        if "levels" in outcome and dimension.id in outcome["levels"]:
            places[person] = outcome["levels"][dimension.id] or 0
    places[np.isnan(values)] = len(dimension.bands)
    codes = books[level_key(dimension)].encode([*(band.id for band in dimension.bands), None])
    return {score_key(dimension): values, level_key(dimension): codes[places]}


def _worded(documents: Sequence[Document]) -> set[str]:
    """The short texts whose words are counted: those that are marked, or that name a group."""
    return {
        question.id
        for document in documents
        for question in document.questions
        if question.type == "text" and (question.grouping or type_of(question).has_key(question))
    }


def _by_version(batch: Batch) -> Iterator[Batch]:
    if len(set(batch["version"])) == len(set(batch["scored_version"])) == 1:
        yield batch
        return
    places = defaultdict(list)
    for place, versions in enumerate(zip(batch["version"], batch["scored_version"], strict=True)):
        places[versions].append(place)
    for some in places.values():
        yield {name: [values[place] for place in some] for name, values in batch.items()}


def _asked(document: Document, batch: Batch) -> list[set[str]] | None:
    """Only an exam needs to tell a skipped question, which is wrong, from one never asked."""
    if document.kind.keyed and document.settings.exam.draw:
        pool = document.questions_by_id
        papers = (
            [pool[key] for key, _ in dealt] if dealt else document.questions
            for dealt in batch["dealt"]
        )
        return paths_of(papers, batch["answers"])
    if document.kind.keyed and any(question.show_if for question in document.questions):
        return paths_of(repeat(document.questions), batch["answers"])
    return None


def _marks(outcomes: Sequence[Mapping[str, Any]]) -> dict[Hashable, Array]:
    unmarked = [outcome.get("unmarked") or () for outcome in outcomes]
    return {
        PERCENT: np.array([o["percent"] if o.get("out_of") else None for o in outcomes], float),
        PASSED: np.array([outcome.get("passed") for outcome in outcomes], np.float32),
        PROVISIONAL: np.array(list(map(bool, unmarked))),
        **{
            unmarked_key(essay): np.array([essay in waiting for waiting in unmarked])
            for essay in set().union(*unmarked)
        },
    }


def seconds_of(moments: Sequence[str]) -> Array:
    """Both databases write UTC as “2030-12-31 23:59:59”, and differ only in what follows."""
    return np.array(moments, "S19").astype("datetime64[s]").astype(np.int64)
