"""Two web servers and two workers, which share a database and a broker and nothing else."""

import os
import signal
import time
from contextlib import ExitStack, contextmanager

import psycopg
from psycopg.rows import dict_row
from redis import Redis

from tests.support import programs
from tests.support.installation import Installation
from tests.support.model import ScriptedModel
from tests.support.programs import wait_for
from tests.support.visitor import Author, Visitor


class Cluster(ExitStack):
    _broker_back = 0

    def start(self, new_folder):
        """All four start at once, on an empty database and each with an empty data folder."""
        self.model = self.enter_context(ScriptedModel())
        self._redis, self._redis_port = self.enter_context(ExitStack()), programs.free_port()
        self.database = programs.new_database(self.enter_context(programs.postgres()))
        shared = self.model.environment | {
            "DATABASE_URL": self.database,
            "REDIS_URL": self._redis.enter_context(programs.redis(self._redis_port)),
            "FORMWRIGHT_JOB_LEASE_SECONDS": "3",
            "FORMWRIGHT_WEBHOOK_NETWORKS": "127.0.0.1",
        }
        self.broker = self.enter_context(Redis.from_url(shared["REDIS_URL"]))
        self.machines = [Installation(new_folder("machine")) for _ in range(4)]
        self.webs, self.workers = self.machines[:2], self.machines[2:]
        for machine in self.machines:
            machine.environment |= shared
            self.callback(machine.kill)
            machine.start(
                *(["web", "--port", machine.port] if machine in self.webs else ["worker"])
            )
        for machine in self.machines:
            machine.wait_until_ready()
        self.author = Author(*(web.url for web in self.webs))
        assert not any("/welcome/" in web.log for web in self.webs)
        self.author.make_account(self.workers[0].run("signin").stdout.strip())
        return self

    def visitor(self):
        return Visitor(*(web.url for web in self.webs))

    def query(self, sql, *values):
        with psycopg.connect(self.database, row_factory=dict_row) as connection:
            return connection.execute(sql, values).fetchall()

    def revive(self):
        """Web servers leave a broker alone for a third of a lease after it has failed them."""
        time.sleep(max(self._broker_back + 1 - time.monotonic(), 0))
        for worker in self.workers:
            if worker.server.poll() is not None:
                worker.start("worker")
                worker.wait_until_ready()

    @contextmanager
    def frozen(self, *workers):
        """Stops workers while they are idle, so that they hold no lock."""
        pids = [worker.children()["celery"] for worker in workers]
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        try:
            # Redis would hand a message to a worker that was already waiting for one.
            waiting = 2 - len(workers)
            wait_for(lambda: self.broker.info()["blocked_clients"] <= waiting, "quiet", pause=0.2)
            yield
        finally:
            for pid in pids:
                os.kill(pid, signal.SIGCONT)

    @contextmanager
    def redis_hanging(self):
        """It takes connections, and never answers."""
        pid = self.broker.info()["process_id"]
        os.kill(pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(pid, signal.SIGCONT)
            self._broker_back = time.monotonic()

    @contextmanager
    def without_redis(self):
        """It is killed, and comes back empty."""
        self._redis.close()
        try:
            yield
        finally:
            self._redis.enter_context(programs.redis(self._redis_port))
            self._broker_back = time.monotonic()
