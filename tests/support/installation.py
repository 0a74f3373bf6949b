"""A real installation in a folder of its own, driven through the `formwright` program."""

import os
import re
import shutil
import signal
import subprocess
import sys
import textwrap
import uuid
from contextlib import ExitStack
from pathlib import Path

import psycopg

from tests.support import programs

PROGRAM = Path(sys.executable).with_name("formwright")


class Installation:
    def __init__(self, folder, program=PROGRAM):
        self.folder, self.program = Path(folder), program
        self.environment = os.environ | {"FORMWRIGHT_DATA_DIR": str(self.folder / "data")}
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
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
        self.stop()
        self._stack.close()

    def use_services(self, postgres, redis):
        name = f"installation_{uuid.uuid4().hex}"
        with psycopg.connect(f"{postgres}postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        self.environment |= {"DATABASE_URL": postgres + name, "REDIS_URL": redis}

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
        done = self.run("build", self.write("plan.yaml", *parts), "--publish")
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def start(self, *arguments):
        with (self.folder / "serve.log").open("w") as log:
            self.server = subprocess.Popen(
                [self.program, *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        return self.server

    def serve(self, *arguments):
        self.start("serve", "--port", str(self.port), *arguments)
        programs.wait_for(
            lambda: "Ctrl-C" in self.log or self.server.poll() is not None, "the server"
        )
        assert self.server.poll() is None, self.log
        return self

    def stop(self):
        if self.server and self.server.poll() is None:
            self.server.send_signal(signal.SIGINT)
            self.server.wait(30)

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
