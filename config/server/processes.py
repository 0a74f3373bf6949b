"""Child processes that stop with their parent: the web server and the worker."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator, Mapping

from django.conf import settings

from config.jobs.queues import own_queues

WORKER_THREADS = 32  # jobs spend their time waiting for a model; builds get `lanes.MOST_HERE`
PR_SET_PDEATHSIG = 1
# Or glibc has each thread keep freed memory to itself, and keeps large blocks too.
LEAN = {
    "MALLOC_ARENA_MAX": "2",
    "MALLOC_MMAP_THRESHOLD_": str(2**20),
    "MALLOC_TRIM_THRESHOLD_": str(2**22),
}


class Child:
    def __init__(
        self, name: str, arguments: list[str], environment: Mapping[str, str], quiet: bool = False
    ) -> None:
        self.name, self._quiet = name, quiet
        # -P keeps a `config` folder in the current directory from shadowing ours.
        self._command = [sys.executable, "-P", "-m", *arguments]
        self._environment = {**os.environ, **environment}
        self.start()

    def start(self) -> None:
        self.started = time.monotonic()
        self._process = subprocess.Popen(
            self._command,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL if self._quiet else sys.__stderr__,
            start_new_session=True,  # Ctrl-C reaches the parent alone, which then stops these
            preexec_fn=_stop_with_parent if sys.platform == "linux" else None,
        )

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def stop(self, patience: float = 3) -> None:
        """Stops the process and its group. Interrupted jobs run again when their leases expire."""
        self._process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


def _stop_with_parent() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


def web_server(application: str, host: str, port: int, interface: str = "wsgi") -> list[str]:
    threads = ["--blocking-threads=4"] if interface == "wsgi" else []
    return [
        "granian", application, f"--interface={interface}", f"--host={host}", f"--port={port}",
        f"--workers={min(os.cpu_count() or 1, 2)}", *threads, "--backlog=4096",
        "--no-ws", "--log-level=error", "--respawn-failed-workers", "--workers-kill-timeout=2",
    ]  # fmt: skip


def start_web(host: str, port: int, environment: Mapping[str, str]) -> Child:
    arguments = web_server("config.wsgi:front", host, port, "rsgi")
    lean = {**LEAN, **environment}
    return Child("web server", [*arguments, f"--working-dir={settings.DATA_DIR}"], lean)


def start_worker(environment: Mapping[str, str]) -> Child:
    arguments = [
        "celery", "--quiet", "--app=config.celery", f"--workdir={settings.DATA_DIR}", "worker",
        "--pool=threads", f"--concurrency={WORKER_THREADS}", f"--queues={','.join(own_queues())}",
        "--without-gossip", "--without-mingle", "--without-heartbeat",
    ]  # fmt: skip
    return Child("worker", arguments, environment, quiet=True)  # it logs to standard error


@contextlib.contextmanager
def private_worker() -> Iterator[Child]:
    """A worker for one command's jobs alone, which see that command's environment and model."""
    before, settings.QUEUE_PREFIX = settings.QUEUE_PREFIX, f"{uuid.uuid4().hex[:12]}-"
    worker = start_worker({"FORMWRIGHT_QUEUE_PREFIX": settings.QUEUE_PREFIX})
    try:
        yield worker
    finally:
        worker.stop(patience=0.2)
        settings.QUEUE_PREFIX = before
