"""Calling a function in a child process, for libraries that never give their memory back.

A child is used again while it is small, and ends once it has grown or been left idle.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, ParamSpec, TypeVar, cast

IDLE = 120  # seconds
LARGEST = 200 * 2**20  # bytes of memory that an idle child may hold
P = ParamSpec("P")
T = TypeVar("T")


class ChildFailed(Exception):
    pass


class ChildPool:
    """At most `size` calls run at once. With `needs_django` they may import models."""

    def __init__(self, size: int, *, needs_django: bool = False) -> None:
        self._room, self._needs_django = threading.Semaphore(size), needs_django
        self._idle: dict[_Child, threading.Timer] = {}
        self._changing = threading.Lock()

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The function is a module's own, and takes and returns what can be pickled."""
        with self._room:
            child = self._take()
            try:
                result = child.call((function, args, kwargs))
            except BaseException:
                child.end()
                raise
            self._put_back(child)
        return cast(T, result)

    def _take(self) -> "_Child":
        with self._changing:
            while self._idle:
                child, timer = self._idle.popitem()
                timer.cancel()
                if child.process.poll() is None:
                    return child
                child.end()
        return _Child(self._needs_django)

    def _put_back(self, child: "_Child") -> None:
        import psutil

        if psutil.Process(child.process.pid).memory_info().rss > LARGEST:
            child.end()
            return
        timer = threading.Timer(IDLE, self._end_if_idle, [child])
        timer.daemon = True
        with self._changing:
            self._idle[child] = timer
            timer.start()

    def _end_if_idle(self, child: "_Child") -> None:
        with self._changing:
            if self._idle.pop(child, None):
                child.end()


class _Child:
    def __init__(self, needs_django: bool) -> None:
        settings = "config.settings" if needs_django else ""
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join(sys.path), "DJANGO_SETTINGS_MODULE": settings},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is not for it: it ends when its input closes
        )
        self._calls = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)

    def call(self, call: object) -> object:
        try:
            pickle.dump(call, self._calls)
            self._calls.flush()
            result, fault = pickle.load(self._replies)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            raise ChildFailed("A child process stopped, perhaps for lack of memory.") from None
        if fault:
            raise result if isinstance(result, OSError) else ChildFailed(fault)
        return result

    def end(self) -> None:
        self.process.kill()
        with suppress(BrokenPipeError), self.process:  # which closes its pipes, and waits
            pass


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not be read as a reply
    if os.environ["DJANGO_SETTINGS_MODULE"]:
        import django

        django.setup()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        function, args, kwargs = pickle.load(sys.stdin.buffer)
        try:
            reply = function(*args, **kwargs), ""
        except Exception as error:  # a full disk is reported as such
            reply = error if isinstance(error, OSError) else None, traceback.format_exc()
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve()
