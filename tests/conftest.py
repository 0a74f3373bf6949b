import io
from pathlib import Path

import hypothesis
import pytest
from django.core.management import call_command
from django.test import Client

from config.accounts.models import User
from tests.support import lock_guard
from tests.support.installation import Installation
from tests.support.model import ScriptedModel

WITH_DATABASE = {"db", "transactional_db", "installation", "server"}
SLOWEST = ("tests/browser/", "tests/faults/", "tests/test_project", "tests/test_commands")

hypothesis.settings.register_profile("repeatable", derandomize=True)
hypothesis.settings.load_profile("repeatable")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """Tests in a browser, and those with no database, need not be marked `once` by hand."""
    for item in items:
        stores = WITH_DATABASE & set(item.fixturenames) or item.get_closest_marker("django_db")
        if not stores or "browser" in item.fixturenames:
            item.add_marker(pytest.mark.once)
    yield
    if hasattr(config, "workerinput"):  # so that no process is left alone with a slow file
        items.sort(key=lambda item: not item.nodeid.startswith(SLOWEST))


@pytest.fixture(autouse=True)
def nothing_slow_under_the_lock():
    """It fails the test afterwards, since a job or a view might swallow an exception."""
    lock_guard.install()
    lock_guard.faults.clear()
    yield
    if lock_guard.faults:
        pytest.fail(f"Every other writer would wait for {lock_guard.faults[0]}", pytrace=False)


@pytest.fixture
def author(db):
    return User.objects.create(email="author@example.org", time_zone="Europe/Madrid")


@pytest.fixture
def outsider(db):
    return User.objects.create(email="outsider@example.org")


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def as_author(author):
    return signed_in(author)


@pytest.fixture
def as_outsider(outsider):
    return signed_in(outsider)


@pytest.fixture
def as_admin(db):
    return signed_in(User.objects.create(email="admin@example.org", is_admin=True))


@pytest.fixture
def scripted():
    """A scripted model's server, not yet connected to anything."""
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def model(scripted, settings, monkeypatch):
    """The scripted model, connected as the environment variables would connect it."""
    settings.MODEL, settings.MODEL_BASE_URL = "openai/scripted", scripted.url
    settings.MODEL_API_KEY = scripted.key
    monkeypatch.setattr("config.llm.asking.sleep", scripted.pauses.append)
    return scripted


@pytest.fixture
def installation(tmp_path):
    """A fresh installation, for running the real commands. It is not yet serving."""
    with Installation(tmp_path) as fresh:
        yield fresh


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs a command in this process, where a test with no `db` fixture cannot open a database."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        out, err, code = io.StringIO(), io.StringIO(), 0
        try:
            call_command(*arguments, stdout=out, stderr=err)
        except SystemExit as stop:
            code = stop.code
        return code, out.getvalue(), err.getvalue()

    return run
