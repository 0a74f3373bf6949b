"""Static files with no collectstatic step: compressed, and cached until their content changes."""

import gzip
import hashlib
import re
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware

HTMX = "django_htmx/htmx-4.min.js"  # the one file that is served from a library


def _sources() -> dict[str, Path]:
    own = settings.ASSET_DIR / "static"
    files = {p.relative_to(own).as_posix(): p for p in sorted(own.rglob("*")) if p.is_file()}
    return files | {HTMX: Path(str(finders.find(HTMX)))}


def _as_served(path: Path) -> bytes:
    """A style sheet loses its comments, which respondents on a slow line would pay for."""
    data = path.read_bytes()
    return re.sub(rb"(?s)/\*.*?\*/", b"", data) if path.suffix == ".css" else data


@cache
def edition() -> str:
    """One digest for all the files, so that modules can import each other by relative path."""
    digest = hashlib.sha256()
    for name, path in _sources().items():
        digest.update(name.encode() + _as_served(path))
    return digest.hexdigest()[:10]


def _collect() -> Path:
    folder: Path = settings.DATA_DIR / "static" / edition()
    if not folder.is_dir():
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            copy = Path(scratch) / "copy"
            for name, path in _sources().items():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                (copy / name).write_bytes(_as_served(path))
                (copy / f"{name}.gz").write_bytes(gzip.compress(_as_served(path)))
            try:
                copy.rename(folder)
            except OSError:
                if not folder.is_dir():  # otherwise another process got there first
                    raise
    return folder


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        """No file's name needs quoting, and Django's way is a twentieth of a page's time."""
        return f"{self.base_url}{name}" if settings.DEBUG else f"{self.base_url}{edition()}/{name}"


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        super().__init__(get_response)
        if not settings.DEBUG:
            self.add_files(_collect(), prefix=f"{self.static_prefix}{edition()}/")

    def immutable_file_test(self, path: str, url: str) -> bool:
        return not settings.DEBUG
