"""Which threads answer a request. Each kind of work has its own, so none can hold up another."""

import re
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

THREADS = {"reading": 3, "posting": 3, "drawing": 1, "authors": 4}
SHARING_COMMITS = {"posting": 10}  # on SQLite, where most of these only wait
RESPONDENTS = re.compile(r"/(?:[sir]/|static/|pictures/|embed\.js$|healthz$)")
DRAWN = re.compile(r"/[sir]/.*\.(?:pdf|png)$")


def kind_of(method: str, path: str) -> str:
    if not RESPONDENTS.match(path):
        return "authors"
    if DRAWN.match(path):
        return "drawing"
    return "posting" if method == "POST" else "reading"


def new_pools() -> dict[str, ThreadPoolExecutor]:
    threads = THREADS | SHARING_COMMITS if connection.vendor == "sqlite" else THREADS
    return {kind: ThreadPoolExecutor(count, kind) for kind, count in threads.items()}
