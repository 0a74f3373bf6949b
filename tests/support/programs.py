"""Programs that some tests need. Each is started on a free port, and stopped afterwards."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import pytest


def need(what, present, install):
    """Skips the test, or fails it where nothing may be missing."""
    if not present:
        stop = pytest.fail if os.environ.get("FORMWRIGHT_TEST_NO_SKIPS") else pytest.skip
        stop(f"{what} is not installed. To install it: {install}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=60, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(pause)
    return result


def is_listening(port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False


@contextlib.contextmanager
def scratch_folder():
    """Unlike a TemporaryDirectory, it is not removed at exit ahead of the server that uses it."""
    folder = tempfile.mkdtemp(prefix="formwright-tests-")
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def chromium():
    """The headless shell if there is one: with no windows to draw, it is much the quickest."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    need("Chromium", found, "apt-get install chromium-headless-shell")
    return found


@contextlib.contextmanager
def redis(port=None, certificate=None):
    need("Redis", shutil.which("redis-server"), "apt-get install redis-server")
    port = port or free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    if certificate:
        command += ["--port", "0", "--tls-port", str(port), "--tls-auth-clients", "no"]
        command += ["--tls-cert-file", certificate, "--tls-key-file", certificate]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: is_listening(port), "Redis")
            yield f"{'rediss' if certificate else 'redis'}://127.0.0.1:{port}/0"
        finally:
            server.kill()


@contextlib.contextmanager
def postgres(fsync="off"):
    """Yields a URL that lacks only a database's name."""
    found = [
        *Path("/usr/lib/postgresql").glob("*/bin/initdb"),
        *filter(None, [shutil.which("initdb")]),
    ]
    need("PostgreSQL", found, "apt-get install postgresql")
    tools, port = Path(found[0]).resolve().parent, free_port()
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with scratch_folder() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run(tools / "initdb", "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync={fsync} -c max_connections=300"
        run(tools / "pg_ctl", "-D", "data", "-o", options, "-l", "log", "-w", "start")
        try:
            yield f"postgres://test@127.0.0.1:{port}/"
        finally:
            run(tools / "pg_ctl", "-D", "data", "-m", "immediate", "stop")


def new_database(server):
    name = f"installation_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server}postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return server + name
