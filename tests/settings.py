"""The product's own settings, kept away from the real data folder, database and model.

With FORMWRIGHT_TEST_SERVICES=1, every test runs on a PostgreSQL and a Redis started here.
"""

import atexit
import os
from contextlib import ExitStack

from tests.support import programs

for name in list(os.environ):
    own = name.startswith("FORMWRIGHT_") and not name.startswith("FORMWRIGHT_TEST_")
    if own or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]

_started = ExitStack()
atexit.register(_started.close)
os.environ["FORMWRIGHT_DATA_DIR"] = _started.enter_context(programs.scratch_folder())
if os.environ.get("FORMWRIGHT_TEST_SERVICES"):
    os.environ["DATABASE_URL"] = _started.enter_context(programs.postgres()) + "postgres"
    os.environ["REDIS_URL"] = _started.enter_context(programs.redis())

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if "DATABASE_URL" not in os.environ:  # a file, so that threads and locks behave as they really do
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
