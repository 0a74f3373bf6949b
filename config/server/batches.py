"""Answering the posts that wait for one share link in a row, on one thread, with one commit.

Threads that take turns at the interpreter cost a third of a submit's time. No reply leaves before
the commit, and a post whose row could not be stored is answered again, by itself.
"""

from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import DatabaseError, transaction
from django.db.models import Model

from config.database import bulk

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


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

    It stops after a post that puts off no row, since the link's posts may wait for locks.
    """
    batch, replies = Batch(), []
    token = _batch.set(batch)
    try:
        for post in posts:
            replies.append(post())
            if len(batch.rows) < len(replies):
                break
    finally:
        _batch.reset(token)
    stored = len(batch.rows)
    return [*replies] if _insert(batch.rows) else [*[None] * stored, *replies[stored:]]


def _insert(rows: list[Model]) -> bool:
    if rows:
        write = bulk.insert(type(rows[0]), rows)
        try:
            with transaction.atomic():
                write()
        except DatabaseError:
            return False
    return True
