"""Slow work first, with no transaction open, and then one short write.

On SQLite a transaction keeps every other writer waiting, respondents included.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from django.db import OperationalError, transaction

TRIES = 50
PATIENCE = 20  # seconds
T = TypeVar("T")
R = TypeVar("R")

_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_finding_turn = threading.Lock()


class Outdated(Exception):
    """What the work was based on has changed since it was read."""


@dataclass(frozen=True)
class Staged(Generic[T]):
    """`prepare` only reads, and returns the write. Either raises Outdated to start again."""

    prepare: Callable[[], Callable[[], T]]
    subject: str = ""  # what it changes, if others may be changing that too

    def __call__(self) -> T:
        return self.within(lambda write: write())

    def within(self, wrapper: Callable[[Callable[[], T]], R]) -> R:
        """Hands the write to `wrapper`, which may skip it or add to its transaction."""
        with turn_at(self.subject):
            for _ in range(TRIES):
                with suppress(Outdated):
                    write = self.prepare()
                    with transaction.atomic():
                        return wrapper(write)
        raise OperationalError(f"{self.subject} changed each time that it was read")


def staged(write: Callable[[], T]) -> Staged[T]:
    """A write that needs no preparing is staged as it is."""
    return write if isinstance(write, Staged) else Staged(lambda: write)


@contextmanager
def turn_at(subject: str) -> Iterator[None]:
    """Spares one process's threads from outdating each other. Nothing relies on it."""
    with _finding_turn:
        turn = _turns.setdefault(subject, threading.Semaphore())
    has_it = subject and turn.acquire(timeout=PATIENCE)
    try:
        yield
    finally:
        if has_it:
            turn.release()
