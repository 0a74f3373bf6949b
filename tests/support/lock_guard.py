"""Notes any slow kind of work that starts inside a transaction which the product opened.

It is on in every test. Transactions that a test or pytest-django opens do not count.
"""

import sys
import threading
import traceback
from functools import cache, wraps
from pkgutil import resolve_name

from django.db.transaction import Atomic

PRODUCT = ("assessments.", "config.", "planner.")
SLOW = {
    "parsing YAML": ["yaml:load", "yaml:compose", "yaml:parse"],
    "writing YAML": ["yaml:dump"],
    "decoding a picture": ["PIL.Image:open"],
    "calling Typst, or another child": ["config.children:ChildPool.call"],
    "running a program": ["subprocess:Popen.__init__"],
    "opening a Word, Excel or zip file": ["zipfile:ZipFile.open"],
    "reading a table": ["config.files.tables:read_rows"],
    "importing questions": ["planner.importers.formats:read_questions"],
    "hashing a password": ["django.contrib.auth.hashers:MD5PasswordHasher.encode"],
    "calling a model": ["config.llm.client:complete", "config.llm.client:embed"],
    "using the network": ["socket:socket.connect", "socket:getaddrinfo"],
    "sending email": ["django.core.mail:EmailMessage.message"],
    "loading a plan": ["planner.store:load_draft"],
    "checking a plan": ["planner.checks:check", "planner.build.steps:decompose"],
    "assembling a plan": ["planner.assemble:assemble"],
    "comparing plans": ["planner.edits.patch:difference"],
    "making a plan's rows": ["planner.store:prepare_saving"],
}

faults: list[str] = []


class _Open(threading.local):
    def __init__(self):
        self.openers = []  # the module that opened each of this thread's atomic blocks


_open = _Open()


def holder():
    """The module of the product that has a transaction open in this thread, if any has."""
    return next((module for module in _open.openers if module.startswith(PRODUCT)), None)


@cache
def install():
    _follow_transactions()
    for kind, names in SLOW.items():
        for name in names:
            _watch(kind, name)


def _follow_transactions():
    enter, leave = Atomic.__enter__, Atomic.__exit__

    def entering(self):
        enter(self)
        caller = sys._getframe(1)
        module = caller.f_globals.get("__name__", "")
        is_decorator = module == "contextlib" and "func" in caller.f_locals
        _open.openers.append(caller.f_locals["func"].__module__ if is_decorator else module)

    def leaving(self, *outcome):
        # First, since `on_commit` callbacks run as it is left. A fixture's may predate the guard.
        del _open.openers[-1:]
        return leave(self, *outcome)

    Atomic.__enter__, Atomic.__exit__ = entering, leaving


def _watch(kind, name):
    module, _, path = name.partition(":")
    inside, _, attribute = path.rpartition(".")
    owner = resolve_name(f"{module}:{inside}")
    slow = getattr(owner, attribute)

    @wraps(slow)
    def watched(*args, **kwargs):
        if opener := holder():
            calls = "".join(traceback.format_stack(limit=12)[:-1])
            faults.append(f"{kind}, inside a transaction of {opener}\n{calls}")
        return slow(*args, **kwargs)

    setattr(owner, attribute, watched)
    for loaded, importer in list(sys.modules.items()):  # those that have imported it by name
        if loaded.startswith(PRODUCT) and vars(importer).get(attribute) is slow:
            setattr(importer, attribute, watched)
