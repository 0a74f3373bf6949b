"""Stopping a request before it writes or locks anything, on a thread that must never wait."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection

_is_reading_only = ContextVar("is_reading_only", default=False)


class WouldWrite(BaseException):
    """Not an Exception, so that it passes through Django's handlers."""


@contextmanager
def reading_only() -> Iterator[None]:
    """Raises WouldWrite at the first write, or the first statement of a transaction."""
    depth = len(connection.atomic_blocks)

    def guard(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not sql.startswith("SELECT") or len(connection.atomic_blocks) > depth:
            raise WouldWrite
        return execute(sql, *rest)

    token = _is_reading_only.set(True)
    try:
        with connection.execute_wrapper(guard):
            yield
    finally:
        _is_reading_only.reset(token)


def refuse_if_reading_only() -> None:
    """For a write that another thread would make."""
    if _is_reading_only.get():
        raise WouldWrite
