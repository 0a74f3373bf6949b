"""The published versions that this process has read, kept together by assessment.

Results read every version in turn, so a cache that held only some of them would never have the
next. Versions share the questions that they have in common.
"""

import json
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from uuid import UUID

from assessments.document.document import Document
from assessments.document.question import Question
from assessments.models import Version
from assessments.questions.units import registry

KEPT_QUESTIONS = 2000  # about 20 MB; more are kept only while they are in use
IN_USE_SECONDS = 10

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Published:
    id: UUID
    number: int
    document: Document


@dataclass
class _Shelf:
    """What is kept of one assessment."""

    versions: dict[UUID, Published] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)  # by their JSON
    derived: dict[Hashable, Any] = field(default_factory=dict)
    used_at: float = field(default_factory=time.monotonic)

    def read(self, version: Version) -> None:
        questions = [*map(self._question, version.document.get("questions", ()))]
        document = Document.model_validate(version.document | {"questions": questions})
        if any(question.unit for question in questions):
            registry()  # it takes a second, and answers are read inside a transaction
        self.versions.setdefault(version.pk, Published(version.pk, version.number, document))

    @property
    def size(self) -> int:
        """A version, or a document made from one, counts as five questions."""
        return len(self.questions) + 5 * (len(self.versions) + len(self.derived))

    def _question(self, stored: dict[str, Any]) -> Question:
        key = json.dumps(stored)
        if key not in self.questions:
            self.questions[key] = Question.model_validate(stored)
        return self.questions[key]


_by_assessment: dict[UUID, _Shelf] = {}
_by_version: dict[UUID, _Shelf] = {}
_lock = threading.Lock()


def load(version_id: UUID | str) -> Published:
    version_id = version_id if isinstance(version_id, UUID) else UUID(version_id)
    return _shelf_of(version_id).versions[version_id]


def per_version(function: Callable[Concatenate[UUID, P], T]) -> Callable[Concatenate[UUID, P], T]:
    """Caches a function of a version's id, for as long as that version is kept."""

    @wraps(function)
    def cached(version_id: UUID, /, *args: P.args, **kwargs: P.kwargs) -> T:
        derived = _shelf_of(version_id).derived
        key = function, version_id, args, *kwargs.items()
        if key not in derived:
            derived.setdefault(key, function(version_id, *args, **kwargs))
        value: T = derived[key]
        return value

    return cached


def _shelf_of(version_id: UUID) -> _Shelf:
    shelf = _by_version.get(version_id) or _fetch(version_id)
    shelf.used_at = time.monotonic()
    return shelf


def _fetch(version_id: UUID) -> _Shelf:
    version = Version.objects.get(pk=version_id)
    with _lock:
        shelf = _by_assessment.setdefault(version.assessment_id, _Shelf())
    shelf.read(version)
    with _lock:
        _by_version[version_id] = _by_assessment[version.assessment_id] = shelf
        shelf.used_at = time.monotonic()
        _make_room()
    return shelf


def _make_room() -> None:
    kept = sum(shelf.size for shelf in _by_assessment.values())
    for key, shelf in sorted(_by_assessment.items(), key=lambda pair: pair[1].used_at):
        if kept <= KEPT_QUESTIONS or shelf.used_at > time.monotonic() - IN_USE_SECONDS:
            return
        kept -= shelf.size
        del _by_assessment[key]
        for version_id in list(shelf.versions):
            _by_version.pop(version_id, None)
