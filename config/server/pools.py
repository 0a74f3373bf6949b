"""Which threads answer a request. Each kind of work has its own, so none can hold up another."""

import re
from concurrent.futures import ThreadPoolExecutor

THREADS = {
    "reading": 3,
    "posting": 10,  # most of them wait, for a commit that they share
    "drawing": 1,
    "authors": 4,
}
RESPONDENTS = re.compile(r"/(?:[sir]/|static/|pictures/|embed\.js$|healthz$)")
DRAWN = re.compile(r"/[sir]/.*\.(?:pdf|png)$")


def kind_of(method: str, path: str) -> str:
    if not RESPONDENTS.match(path):
        return "authors"
    if DRAWN.match(path):
        return "drawing"
    return "posting" if method == "POST" else "reading"


def new_pools() -> dict[str, ThreadPoolExecutor]:
    return {kind: ThreadPoolExecutor(count, kind) for kind, count in THREADS.items()}
