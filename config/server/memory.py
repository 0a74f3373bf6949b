"""Giving back the memory that a large request has left behind.

A template's context is freed only by a full collection, which few large objects never set off.
glibc then keeps the freed pages until it is asked for them.
"""

import ctypes
import gc
from collections.abc import Callable
from typing import TypeVar

import psutil
from django.db import connections

GROWTH = 8 * 2**20  # bytes
T = TypeVar("T")


class Trimmer:
    def __init__(self) -> None:
        self._process = psutil.Process()
        self._lean = self._size()

    def after(self, work: Callable[[], T]) -> T:
        """Does the work, and then trims the process if it has grown."""
        result, size = work(), self._size()
        if size > self._lean + GROWTH:
            connections.close_all()  # SQLite's statements keep the last values bound to them
            gc.collect()
            if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
                trim(0)
            self._lean = self._size()
        else:
            self._lean = min(self._lean, size)
        return result

    def _size(self) -> int:
        return int(self._process.memory_info().rss)
