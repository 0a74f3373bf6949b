"""A real installation in a folder of its own, driven through the `formwright` program."""

import fcntl
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import textwrap
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import pytest

from tests.support import programs
from tests.support.visitor import Author

PROGRAM = Path(sys.executable).with_name("formwright")


class Installation:
    def __init__(self, folder, program=PROGRAM):
        self.folder, self.program = Path(folder), program
        self.environment = os.environ | {"FORMWRIGHT_DATA_DIR": str(self.folder / "data")}
        # Without bytecode, each of its processes would compile the whole product again.
        for name in ("DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE"):
            self.environment.pop(name, None)
        self.migrates = program != PROGRAM  # else it is given a ready-made database
        self.server, self._stack = None, ExitStack()
        self.port = programs.free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        if shared := os.environ.get("DATABASE_URL"):
            self.use_services(
                shared.removesuffix("postgres"), self._stack.enter_context(programs.redis())
            )
        return self

    def __exit__(self, *_):
        if shutil.which("ps"):
            self.kill()  # stopping in good order takes seconds
        self.stop()
        self._stack.close()

    def use_services(self, postgres, redis):
        self.environment |= {"DATABASE_URL": programs.new_database(postgres), "REDIS_URL": redis}

    def write(self, name, *parts):
        (self.folder / name).write_text("\n".join(map(textwrap.dedent, parts)), encoding="utf-8")
        return name

    def run(self, *arguments):
        return subprocess.run(
            [self.program, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=180,
        )

    def publish(self, *parts):
        """Builds a plan file with the real command, and returns its share link."""
        self.skip_migrating()
        done = self.run("build", self.write("plan.yaml", *parts), "--publish")
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def start(self, *arguments):
        with (self.folder / "serve.log").open("w") as log:
            self.server = subprocess.Popen(
                [self.program, *map(str, arguments)],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        return self.server

    def skip_migrating(self):
        database = self.folder / "data/formwright.sqlite3"
        if not (self.migrates or "DATABASE_URL" in self.environment or database.exists()):
            database.parent.mkdir(mode=0o700, exist_ok=True)
            database.write_bytes(_empty_database())

    def serve(self, *arguments):
        self.skip_migrating()
        self.start("serve", "--port", self.port, *arguments)
        return self.wait_until_ready()

    def wait_until_ready(self):
        programs.wait_for(
            lambda: "Ctrl-C" in self.log or self.server.poll() is not None, "the server"
        )
        assert self.server.poll() is None, self.log
        return self

    def stop(self):
        if self.server and self.server.poll() is None:
            self.server.send_signal(signal.SIGINT)
            self.server.wait(30)

    def kill(self):
        """As kill -9 of all its processes at once: nothing has time to tidy up."""
        if self.server and self.server.poll() is None:
            self.server.send_signal(signal.SIGSTOP)
            for pid in self.children().values():
                os.killpg(pid, signal.SIGKILL)
            self.server.kill()
            self.server.wait()

    @contextmanager
    def write_lock(self):
        """Takes its turn as a writer, as an author's long transaction would."""
        database = self.folder / "data/formwright.sqlite3"
        with Path(f"{database}-turn").open("ab") as turn:
            fcntl.flock(turn, fcntl.LOCK_EX)
            yield database

    @contextmanager
    def disk_full(self):
        """None of its processes can write to a file meanwhile."""
        if not hasattr(resource, "prlimit"):
            pytest.skip("Only Linux lets one process set the limits of another")
        groups = self.children().values()
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=,pgid="], text=True)
        pairs = (map(int, line.split()) for line in listing.splitlines())
        pids = [pid for pid, group in pairs if group in groups]
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        for pid in pids:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        try:
            yield
        finally:
            for pid in pids:
                resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)

    @property
    def log(self):
        return (self.folder / "serve.log").read_text()

    @property
    def welcome_link(self):
        return re.search(r"http\S+/welcome/\S+", self.log)[0]

    def children(self):
        """The ids of the processes that the server started, by the module that each runs."""
        programs.need("ps", shutil.which("ps"), "apt-get install procps")
        listing = subprocess.run(
            ["ps", "-Aww", "-o", "pid=,ppid=,args="], capture_output=True, text=True
        )
        found = re.findall(rf"(?m)^\s*(\d+)\s+{self.server.pid} .* -m (\w+)", listing.stdout)
        return {name: int(pid) for pid, name in found}


@cache
def _empty_database():
    with programs.scratch_folder() as folder:
        assert "No share link" in Installation(folder).run("export", "nothing").stderr
        return Path(folder, "data/formwright.sqlite3").read_bytes()


class Site(Installation):
    """One that is serving and has an author, for many tests to share."""

    model = None

    def open(self):
        self.serve()
        self.author = Author(self.url).make_account(self.welcome_link)
        return self

    def publish(self, *parts):
        """Through the running server, which is many times quicker than a command."""
        plan = self.author.start_plan(*map(textwrap.dedent, parts))
        self.author.build(plan)
        self.author.wait_until_built(plan)
        return self.author.publish(plan)

    @property
    def cookies(self):
        """The author's, as Playwright takes them."""
        cookies = [{"name": c.name, "value": c.value} for c in self.author.cookies]
        return {"cookies": [cookie | {"domain": "127.0.0.1", "path": "/"} for cookie in cookies]}
