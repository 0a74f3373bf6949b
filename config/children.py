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
PATIENCE = 2  # seconds to wait for a busy child, before starting another
LARGEST = 200 * 2**20  # bytes of memory that an idle child may hold
STOPPED = "The server stopped partway through this, perhaps for lack of memory. Try again."
P = ParamSpec("P")
T = TypeVar("T")


class ChildFailed(Exception):
    pass


class ChildPool:
    """At most `size` calls run at once. With `needs_django` they may import models.

    An OSError, as for a full disk, reaches the caller as it is, and so do the errors in `raises`.
    The first of those is also what tells the user that a child died.
    """

    def __init__(
        self, size: int, *, needs_django: bool = False, raises: tuple[type[Exception], ...] = ()
    ) -> None:
        self._room, self._needs_django = threading.Semaphore(size), needs_django
        self._raises, self._stopped = (OSError, *raises), next(iter(raises), ChildFailed)
        self._idle: dict[_Child, threading.Timer] = {}
        self._busy = 0
        self._changing = threading.Condition()

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The function is a module's own, and takes and returns what can be pickled."""
        with self._room:
            child = self._take()
            try:
                return cast(T, child.call((function, args, kwargs, self._raises)))
            except (BrokenPipeError, EOFError, pickle.UnpicklingError):
                raise self._stopped(STOPPED) from None
            finally:
                self._put_back(child)

    def _take(self) -> "_Child":
        with self._changing:
            self._changing.wait_for(lambda: self._idle or not self._busy, PATIENCE)
            child = self._take_idle() or _Child(self._needs_django)
            self._busy += 1
            return child

    def _take_idle(self) -> "_Child | None":
        while self._idle:
            child, timer = self._idle.popitem()
            timer.cancel()
            if child.process.poll() is None:
                return child
            child.end()
        return None

    def _put_back(self, child: "_Child") -> None:
        if not (is_kept := child.is_reusable):
            child.end()
        with self._changing:
            if is_kept:
                self._idle[child] = timer = threading.Timer(IDLE, self._end_if_idle, [child])
                timer.daemon = True
                timer.start()
            self._busy -= 1
            self._changing.notify_all()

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
        self._has_replied = False

    def call(self, call: object) -> object:
        self._has_replied = False
        pickle.dump(call, self._calls)
        self._calls.flush()
        result, fault = pickle.load(self._replies)
        self._has_replied = True
        if fault:
            raise result or ChildFailed(fault)
        return result

    @property
    def is_reusable(self) -> bool:
        import psutil

        try:
            size = psutil.Process(self.process.pid).memory_info().rss
        except psutil.Error:
            return False
        return self._has_replied and size < LARGEST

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
        function, args, kwargs, raises = pickle.load(sys.stdin.buffer)
        try:
            reply = function(*args, **kwargs), ""
        except Exception as error:
            reply = error if isinstance(error, raises) else None, traceback.format_exc()
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve()
