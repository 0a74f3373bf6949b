"""Answering the posts that wait for one share link in a row, on one thread, with one commit.

Threads that take turns at the interpreter cost a third of a submit's time. No reply leaves before
the commit. A post that would write or lock anything else is answered again, by itself, and so is
one whose row could not be stored.
"""

import logging
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import DatabaseError, IntegrityError, transaction
from django.db.models import Model

from config.database import bulk
from config.database.reading_only import WouldWrite, reading_only

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

logger = logging.getLogger(__name__)


@dataclass
class Batch:
    rows: list[Model] = field(default_factory=list)
    found: dict[Hashable, Any] = field(default_factory=dict)


_batch: ContextVar[Batch | None] = ContextVar("batch", default=None)


def found_once(find: Callable[[K], T], key: K) -> T:
    """The whole batch had arrived before it began, so one reading is fresh enough for all."""
    if (batch := _batch.get()) is None:
        return find(key)
    if (find, key) not in batch.found:
        batch.found[find, key] = find(key)
    found: T = batch.found[find, key]
    return found


def put_off(row: Model) -> bool:
    """Whether a batch will insert this row, which must be its request's only write."""
    if batch := _batch.get():
        batch.rows.append(row)
    return batch is not None


def answer_together(posts: Sequence[Callable[[], T]]) -> list[T | None]:
    """A reply for each of the first few. None for one that must be answered again.

    It stops at a post that puts off no row, since the rest are likely to be the same.
    """
    batch, replies = Batch(), []
    token = _batch.set(batch)
    try:
        with suppress(WouldWrite), reading_only():
            for post in posts:
                replies.append(post())
                if len(batch.rows) < len(replies):
                    break
    finally:
        _batch.reset(token)
    rows = batch.rows[: len(replies)]
    return [*replies] if _insert(rows) else [*[None] * len(rows), *replies[len(rows) :]]


def _insert(rows: list[Model]) -> bool:
    if rows:
        write = bulk.insert(type(rows[0]), rows)
        try:
            with transaction.atomic():
                write()
        except IntegrityError:  # one of them had been posted before
            return False
        except DatabaseError as error:
            logger.warning("A batch of posts was not stored, so each is tried alone: %s", error)
            return False
    return True
