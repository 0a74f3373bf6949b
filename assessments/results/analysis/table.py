"""An assessment's readable responses as columns, kept in memory between pages.

The database stays the truth. Each use asks it which responses exist and which have been revised,
and reads only those that this process has not seen, so sending a response does no work for it.
A process begins from the assessment's `Snapshot`, if it has one.
"""

import threading
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b, sha256
from itertools import chain, repeat
from typing import Any
from uuid import UUID

import numpy as np

from assessments.document.dimension import Dimension
from assessments.document.document import Document
from assessments.models import Assessment, Snapshot
from assessments.publishing import every_version
from assessments.questions import type_of
from assessments.results.analysis.packing import unpacked
from assessments.results.anonymity.masks import Masks
from assessments.results.anonymity.releasing import readable, release
from assessments.results.anonymity.traits import grouping_in
from assessments.results.fetching import Batch, asked_in, batches, keys_of, outcomes_of, versions_of
from assessments.scoring.columns import Array, Codes, Columns, Encoder, paths_of
from assessments.scoring.restating import restated_scores, with_options_moved
from config.server.machines import last_restore

ENCODING = 1  # raise it whenever a column's meaning changes, so that no old snapshot is used
KEPT_TABLES, KEPT_BYTES = 16, 24 * 2**20  # the latest is kept whatever its size
FIELDS = (
    "revision version scored_version started_at submitted_at imported_with answers scores outcome "
    "round group cohort invitation email by_program"
)

# Columns besides the answers
KEY, REVISION, SENT, SECONDS = "key", "revision", "sent", "seconds"
VERSIONS = "versions"  # the ids of the one shown and the one that scored it
ROUND, GROUP = "round", "group"  # the group's id is 0 where there is none
PERSON = "person"  # the same for one invitation or email address, and otherwise 0
POINTS, OUT_OF = "points", "out of"
PERCENT, PASSED, PROVISIONAL, ALERTED = "percent", "passed", "provisional", "alerted"


def score_key(dimension: Dimension) -> Hashable:
    """Scores on the scale of the table's version. NaN for those that cannot be put on it."""
    return "score", dimension.id


def given_key(dimension: Dimension) -> Hashable:
    """The scores that people were given, each on the scale of their own version."""
    return "given", dimension.id


def level_key(dimension: Dimension) -> Hashable:
    return "level", dimension.id


def unmarked_key(question_id: str) -> Hashable:
    return "unmarked", question_id


class Table:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.lock = threading.Lock()
        self.latest = documents[-1]
        self.encoder = Encoder(_worded(documents))
        self.columns = Columns(0, {}, self.encoder.books)
        self._restated: tuple[Columns, Document, Columns] | None = None
        self.fields = FIELDS.split()
        self.fields += ["marks"] * any(
            document.kind.keyed or type_of(q).marked_by_author(q)
            for document in documents
            for q in document.questions
        )
        self.fields += ["dealt"] * any(document.settings.exam.draw for document in documents)
        self.reading = _reading(documents, self.fields)
        self.from_rows = 0  # how many responses it has read one by one

    @property
    def bytes(self) -> int:
        return sum(column.nbytes for column in self.columns.arrays.values())

    def refresh(self, assessment: Assessment) -> Columns:
        with self.lock:
            if not self.columns.size:
                self._begin_from_snapshot(assessment)
            stored = np.asarray(keys_of(readable(assessment)))
            revised = assessment.responses.filter(revision__gt=0).values_list("pk", "revision")
            keys, revisions = map(self.columns.integers, (KEY, REVISION))
            known = zip(
                keys[revisions > 0].tolist(), revisions[revisions > 0].tolist(), strict=True
            )
            stale = [key for key, _ in set(revised).difference(known)]
            current = self.columns.take(np.isin(keys, stored) & ~np.isin(keys, stale))
            unseen = np.sort(stored[~np.isin(stored, current.integers(KEY))])
            self.columns = current
            self.from_rows += unseen.size
            if unseen.size:
                raw = batches(array("q", unseen.tobytes()), *self.fields)
                self.columns = self.read(map(Masks(assessment).over_batch, raw), len(stored))
            return self.columns

    def read(self, some: Iterable[Batch], most: int) -> Columns:
        """Up to `most` responses: those that it has, and then these."""
        parts = (self._encoded(part) for batch in some for part in _by_version(batch))
        return Columns.joined(chain([self.columns], parts), most, self.columns.books)

    def restated(self, columns: Columns, document: Document) -> Columns:
        with self.lock:
            kept = self._restated
            if kept is None or kept[0] is not columns or kept[1] is not document:
                kept = self._restated = columns, document, _restated(columns, document)
            return kept[2]

    def _begin_from_snapshot(self, assessment: Assessment) -> None:
        if snapshot := Snapshot.objects.filter(assessment=assessment, reading=self.reading).first():
            self.columns = unpacked(bytes(snapshot.data), self.encoder.books)

    def _encoded(self, batch: Batch) -> Columns:
        versions, size = (batch["version"][0], batch["scored_version"][0]), len(batch["pk"])
        published, scoring = versions_of(*versions)
        books, outcomes = self.encoder.books, outcomes_of(batch)
        questions = [scoring.questions_by_id[q.id] for q in published.document.questions]
        asked = _asked(
            published.document,
            batch,
            self.latest.kind.scored and published.document is not self.latest,
        )
        sent = seconds_of(batch["submitted_at"])
        arrays = self.encoder.encode(questions, batch["answers"], batch.get("marks"), asked)
        arrays |= {
            KEY: np.array(batch["pk"], np.int64),
            REVISION: np.array(batch["revision"], np.uint32),
            VERSIONS: books[VERSIONS].encode([versions]).repeat(size),
            ROUND: np.array(batch["round"], np.uint16),
            GROUP: np.array([group or 0 for group in batch["group"]], np.uint32),
            PERSON: np.array(list(map(_person, batch["invitation"], batch["email"])), np.int64),
            SENT: sent,
            SECONDS: _seconds_taken(batch, sent),
        }
        if any(question.alert for question in scoring.questions):
            arrays[ALERTED] = _figures(outcomes, "alerted") == 1
        scaled = {place: o["levels"] for place, o in enumerate(outcomes) if "levels" in o}
        for dimension in scoring.scored_dimensions:
            values = arrays[given_key(dimension)] = _figures(batch["scores"], dimension.id)
            if dimension.bands:
                codes = books[level_key(dimension)].encode([*(b.id for b in dimension.bands), None])
                arrays[level_key(dimension)] = codes[_levels(dimension, values, scaled)]
        return Columns(size, arrays | (_marks(outcomes) if scoring.kind.keyed else {}), books)


_tables: dict[tuple[UUID | None, str], Table] = {}  # by live version, the latest used last
_tables_lock = threading.Lock()


def table_of(assessment: Assessment, document: Document | None = None) -> Columns:
    """Every readable response, in the terms of `document` or else of the live version."""
    release(assessment)
    documents = [version.document for version in every_version(assessment)]
    key = assessment.live_id, last_restore()
    with _tables_lock:
        table = _tables.pop(key, None) or Table(documents)
        while _tables and (
            len(_tables) >= KEPT_TABLES or sum(t.bytes for t in _tables.values()) > KEPT_BYTES
        ):
            del _tables[next(iter(_tables))]
        _tables[key] = table
    return table.restated(table.refresh(assessment), document or documents[-1])


def table_of_some(assessment: Assessment, keys: Sequence[int], document: Document) -> Columns:
    """Named responses in the terms of `document`, read afresh and not kept."""
    table = Table([*(version.document for version in every_version(assessment)), document])
    return _restated(table.read(batches(keys, *table.fields), len(keys)), document)


def versions_in(people: Columns) -> list[tuple[Document, Array]]:
    """Each version that any of them answered, as it scored them, and who did."""
    versions = people.coded(VERSIONS)
    codes = people.books.get(VERSIONS, Codes())
    return [(asked_in(*ids), versions.codes == codes[ids]) for ids, _ in versions.counts()]


def _restated(people: Columns, document: Document) -> Columns:
    dimensions = document.scored_dimensions
    scores = {dimension.id: np.full(people.size, np.nan) for dimension in dimensions}
    for then, members in versions_in(people):
        given = {d.id: people.numbers(given_key(d))[members] for d in then.scored_dimensions}
        if then is not document:
            people = with_options_moved(people, members, then, document)
            given = restated_scores(people.take(members), given, then, document) if scores else {}
        for key, values in given.items():
            scores[key][members] = values
    arrays = {score_key(dimension): scores[dimension.id] for dimension in dimensions}
    return Columns(people.size, {**people.arrays, **arrays}, people.books)


def _person(invitation: int | None, email: str) -> int:
    if invitation or not email:
        return invitation or 0
    return int.from_bytes(blake2b(email.casefold().encode(), digest_size=8).digest(), signed=True)


def _seconds_taken(batch: Batch, sent: Array) -> Array:
    """Not a number for a response from a program, or from a file that did not say."""
    seconds: Array = (sent - seconds_of(batch["started_at"])).astype(np.float32)
    seconds[np.array(batch["imported_with"], bool) & (seconds == 0)] = np.nan
    seconds[np.array(batch["by_program"], bool)] = np.nan
    return seconds


def _levels(dimension: Dimension, values: Array, scaled: Mapping[int, Mapping[str, int]]) -> Array:
    """Each person's place among the bands, and one past the last where they have no score."""
    places = np.zeros(len(values), int)
    for place, band in enumerate(dimension.bands):
        places[values >= band.start] = place
    for person, levels in scaled.items():
        places[person] = levels.get(dimension.id, places[person]) or 0
    places[np.isnan(values)] = len(dimension.bands)
    return places


def _worded(documents: Sequence[Document]) -> set[str]:
    """The questions whose typed answers are counted: those that are marked or name a group."""
    return {
        question.id
        for document in documents
        for question in document.questions
        if type_of(question).counts_typed_answers
        and (question.grouping or type_of(question).has_key(question))
    }


def _reading(documents: Sequence[Document], fields: Sequence[str]) -> str:
    """A digest of all that a later version can change about how earlier responses are encoded."""
    branching = any(question.show_if for document in documents for question in document.questions)
    worded, grouping = sorted(_worded(documents)), sorted(grouping_in(documents))
    # Which version is the latest matters only to who was not asked a question.
    return sha256(
        repr((ENCODING, fields, worded, grouping, len(documents) * branching)).encode()
    ).hexdigest()


def _by_version(batch: Batch) -> Iterator[Batch]:
    if len(set(batch["version"])) == len(set(batch["scored_version"])) == 1:
        yield batch
        return
    places = defaultdict(list)
    for place, versions in enumerate(zip(batch["version"], batch["scored_version"], strict=True)):
        places[versions].append(place)
    for some in places.values():
        yield {name: [values[place] for place in some] for name, values in batch.items()}


def _asked(document: Document, batch: Batch, superseded: bool) -> list[set[str]] | None:
    """Each person's question ids, where a skipped question must be told from one not shown: in an
    exam it counts as wrong, and in a score that is worked out again it is filled in."""
    if document.exam_rules.draw:
        pool = document.questions_by_id
        papers = (
            [pool[key] for key, _ in dealt] if dealt else document.questions
            for dealt in batch["dealt"]
        )
        return paths_of(papers, batch["answers"])
    if (document.kind.keyed or superseded) and any(q.show_if for q in document.questions):
        return paths_of(repeat(document.questions), batch["answers"])
    return None


def _marks(outcomes: Sequence[dict[str, Any]]) -> dict[Hashable, Array]:
    arrays: dict[Hashable, Array] = {
        PERCENT: np.where(_figures(outcomes, "out_of") > 0, _figures(outcomes, "percent"), np.nan),
        POINTS: _figures(outcomes, "points"),
        OUT_OF: _figures(outcomes, "out_of"),
        PASSED: _figures(outcomes, "passed").astype(np.float32),
    }
    unmarked = list(map(dict.get, outcomes, repeat("unmarked"), repeat(())))
    if any(unmarked):
        arrays[PROVISIONAL] = np.array(list(map(bool, unmarked)))
        for essay in set().union(*unmarked):
            arrays[unmarked_key(essay)] = np.array([essay in waiting for waiting in unmarked])
    return arrays


def _figures(people: Sequence[dict[str, Any]], name: str) -> Array:
    return np.array(list(map(dict.get, people, repeat(name))), float)


def seconds_of(moments: Sequence[str]) -> Array:
    """Unix times. Both databases give ISO 8601 in UTC, with whole seconds in 19 characters."""
    return np.array(moments, "S19").astype("datetime64[s]").astype(np.int64)
