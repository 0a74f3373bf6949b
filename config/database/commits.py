"""Short transactions that share a commit, and so one wait for SQLite's write lock and the disk.

In the web server one thread runs all that are waiting. Nobody hears back before the commit.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from django.db import close_old_connections, connection, transaction

from config.database.reading_only import refuse_if_reading_only

T = TypeVar("T")
Waiting = tuple[Callable[[], Any], Future[Any]]

_waiting: SimpleQueue[Waiting] | None = None


def start_sharing() -> None:
    """PostgreSQL has no write lock, and shares its own flushes."""
    global _waiting
    if connection.vendor == "sqlite":
        _waiting = SimpleQueue()
        threading.Thread(target=_keep_writing, args=[_waiting], name="commits", daemon=True).start()


def committed(work: Callable[[], T]) -> T:
    """Runs `work` in a transaction. It may be rolled back and run again, on another thread."""
    refuse_if_reading_only()
    if _waiting is None or connection.in_atomic_block:
        with transaction.atomic():
            return work()
    outcome: Future[T] = Future()
    _waiting.put((partial(copy_context().run, work), outcome))
    return outcome.result()


def _keep_writing(waiting: SimpleQueue[Waiting]) -> None:
    while True:
        commit_together(waiting.get(), _all_in(waiting))


def _all_in(waiting: SimpleQueue[Waiting]) -> Iterator[Waiting]:
    """Among them those that come while the first waits for the lock."""
    while not waiting.empty():
        yield waiting.get()


def commit_together(first: Waiting, others: Iterable[Waiting] = ()) -> None:
    """If one fails, no more are taken, and each so far is run again by itself."""
    batch = [first]
    try:
        close_old_connections()
        with transaction.atomic():
            results = [first[0]()]
            for work, outcome in others:
                batch.append((work, outcome))
                results.append(work())
            connection.validate_no_broken_transaction()  # or it would roll back with no error
    except Exception as error:
        if len(batch) == 1:
            first[1].set_exception(error)
        else:
            for one in batch:
                commit_together(one)
    else:
        for (_, outcome), result in zip(batch, results, strict=True):
            outcome.set_result(result)
