"""Zip archives, which Word and Excel files are too: what is in one, and whether it is too much."""

import io
import zipfile
from collections.abc import Iterator

from config.files.text import MAX_BYTES, UnreadableFile

ZIP = b"PK\x03\x04"
ENTRY = b"PK\x01\x02"  # starts each entry of an archive's index
MAX_PARTS = 10_000
MAX_UNPACKED = 100 * 2**20
MAX_MARKUP = 30 * 2**20  # the part that is not pictures, which grows many times when parsed


def office_parts(data: bytes) -> list[str]:
    """The names inside, if this is an archive. Raises UnreadableFile if it is too large."""
    if not data.startswith(ZIP) or len(data) > MAX_BYTES:
        return []
    if data.count(ENTRY) > MAX_PARTS:
        raise UnreadableFile(
            f"This file has more than {MAX_PARTS:,} parts inside it. Split it into smaller files."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return []
    markup = sum(entry.file_size for entry in entries if _is_markup(entry))
    if markup > MAX_MARKUP or sum(entry.file_size for entry in entries) > MAX_UNPACKED:
        raise UnreadableFile(
            f"This file is too large once it is unpacked: it may hold {MAX_UNPACKED // 2**20} MB, "
            f"of which {MAX_MARKUP // 2**20} MB is not pictures. Split it into smaller files."
        )
    return [entry.filename for entry in entries]


def markup_in(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The parts that are not pictures, of an archive that `office_parts` has passed.

    Searching these takes a hundredth of the time that parsing does, so limits are checked here.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in filter(_is_markup, archive.infolist()):
            with archive.open(entry) as part:
                yield entry.filename, part.read(entry.file_size)


def count_elements(markup: bytes) -> int:
    return markup.count(b"<") - markup.count(b"</")


def _is_markup(entry: zipfile.ZipInfo) -> bool:
    return "media/" not in entry.filename or entry.filename.endswith(".xml")
