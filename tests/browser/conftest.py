import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import programs
from tests.support.browsing import DESKTOP, PHONE
from tests.support.installation import Site
from tests.support.model import ScriptedModel

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """Django refuses to query inside Playwright's event loop, so it is not kept for long."""
    executable = programs.chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=QUIET)


@pytest.fixture
def open_page(browser):
    """Opens a page in a browser of its own. A script error or a CSP violation fails the test."""
    contexts, complaints = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            complaints.append(message.text)

    def opened(viewport=PHONE, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        contexts[-1].on("console", note)
        contexts[-1].on("weberror", lambda error: complaints.append(str(error.error)))
        return contexts[-1].new_page()

    yield opened
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture(scope="session")
def running_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as installation:
        yield installation.open()


@pytest.fixture(scope="session")
def running_site_with_model(tmp_path_factory):
    with ScriptedModel() as model, Site(tmp_path_factory.mktemp("site")) as installation:
        installation.model = model
        installation.environment |= model.environment
        yield installation.open()


@pytest.fixture(scope="module")
def site(request):
    """A running installation, which holds no plans when a module begins. See `with_model`."""
    with_model = getattr(request, "param", None) == "a model"
    running = request.getfixturevalue("running_site_with_model" if with_model else "running_site")
    yield running
    assert "Traceback" not in running.log, running.log
    running.author.delete_every_plan()


@pytest.fixture
def desk(site, open_page):
    """The author's own browser, signed in and at home."""
    page = open_page(DESKTOP, storage_state=site.cookies)
    page.goto(site.url)
    return page
