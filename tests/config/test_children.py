import errno
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from config import children
from config.children import ChildFailed, ChildPool
from config.files.text import UnreadableFile
from tests.config.test_providers import models, service  # noqa: F401  (a fixture)
from tests.support.office_files import paragraph, pdf_file, run, sheet_row, word_file, workbook


@pytest.fixture
def pool():
    return ChildPool(1)


def wait_until(is_so):
    for _ in range(600):
        if is_so():
            return
        time.sleep(0.05)
    raise AssertionError("It never happened")


def test_a_small_child_is_used_again_whatever_it_prints(pool):
    pid = pool.call(os.getpid)
    assert pool.call(print, "noise", flush=True) is None
    assert os.getpid() != pid == pool.call(os.getpid)


@pytest.mark.parametrize(("patience", "count"), [(60, 1), (0, 2)])
def test_another_child_starts_only_if_the_first_stays_busy(tmp_path, monkeypatch, patience, count):
    monkeypatch.setattr(children, "PATIENCE", patience)
    pool, gate = ChildPool(2), tmp_path / "gate"
    os.mkfifo(gate)
    first = pool.call(os.getpid)
    with ThreadPoolExecutor() as threads:
        threads.submit(pool.call, gate.read_bytes)
        with gate.open("wb"):  # the first child is busy until this closes
            second = threads.submit(pool.call, os.getpid)
            if not patience:
                second.result()
    assert len({first, second.result()}) == count


def test_a_child_that_has_grown_ends_with_its_call(pool, monkeypatch):
    monkeypatch.setattr(children, "LARGEST", 1)
    assert not psutil.pid_exists(pool.call(os.getpid))


def test_an_idle_child_ends(pool, monkeypatch):
    monkeypatch.setattr(children, "IDLE", 0)
    pid = pool.call(os.getpid)
    wait_until(lambda: not psutil.pid_exists(pid))
    assert pool.call(os.getpid) != pid


def test_a_fault_is_raised_here_and_the_next_call_works(pool):
    with pytest.raises(ChildFailed, match="invalid literal"):
        pool.call(int, "seven")
    with pytest.raises(FileNotFoundError) as raised:
        pool.call(Path("no such file").read_bytes)
    assert raised.value.errno == errno.ENOENT
    with pytest.raises(ChildFailed, match="stopped"):
        pool.call(os._exit, 1)
    assert pool.call(int, "7") == 7


def test_a_child_that_was_killed_while_idle_is_replaced(pool):
    pid = pool.call(os.getpid)
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: psutil.Process(pid).status() == psutil.STATUS_ZOMBIE)
    assert pool.call(os.getpid) != pid


def test_the_web_application_loads_none_of_the_large_libraries():
    script = (
        "import sys, config.wsgi, config.urls; from planner.languages import language_of;"
        "from assessments.reports.fonts import undrawable;"
        "print(language_of('Un examen sobre los ríos y las montañas de España'), undrawable('é'),"
        "*{'typst', 'py3langid', 'pandas', 'pypdfium2'} & set(sys.modules))"
    )
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.split() == ["es"]


def test_only_the_errors_that_a_pool_names_are_raised_as_they_are():
    with pytest.raises(ValueError, match="invalid literal"):
        ChildPool(1, raises=(ValueError,)).call(int, "x")
    with pytest.raises(ChildFailed, match="TypeError"):
        ChildPool(1, raises=(ValueError,)).call(int, None)


def test_reading_files_and_listing_models_load_no_large_library(tmp_path, service):  # noqa: F811
    service.answer = models
    files = [word_file(paragraph(run("Word"))), workbook(sheet_row(["Excel"]))]
    for number, data in enumerate([*files, pdf_file(b"BT /F 12 Tf (PDF) Tj ET")]):
        (tmp_path / str(number)).write_bytes(data)
    script = (
        "import sys, config.wsgi; from planner.material import text_of;"
        "from config.llm.listing import PROVIDERS, models_at;"
        "print(*(text_of(open(name, 'rb').read()) for name in sys.argv[1:]));"
        f"print(*models_at(PROVIDERS['compatible'], {service.url!r}, ''));"
        "print(*{'docx', 'openpyxl', 'lxml', 'pypdf', 'httpx'} & set(sys.modules))"
    )
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    command = [sys.executable, "-c", script, *sorted(tmp_path.iterdir())]
    printed = subprocess.check_output(command, env=environment, text=True)
    assert printed.split() == ["Word", "Excel", "PDF", "newer", "older"]


def test_a_child_that_dies_is_told_of_as_an_error_that_the_caller_shows():
    with pytest.raises(UnreadableFile, match="lack of memory"):
        ChildPool(1, raises=(UnreadableFile,)).call(os._exit, 1)
