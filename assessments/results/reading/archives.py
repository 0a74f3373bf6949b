"""Google Forms, Qualtrics and SurveyMonkey download their tables inside a zip archive."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from config.files.archives import office_parts
from config.files.office import office_kind, table_text
from config.files.tables import ANY_TABLE, Size
from config.files.text import UnreadableFile


def answers_text(data: bytes, size: Size = ANY_TABLE) -> str:
    """The text of a table of answers, which may be in an archive. Raises UnreadableFile."""
    names = office_parts(data)
    if not names or office_kind(data):
        return table_text(data, size)
    paths = [path for path in map(PurePosixPath, names) if not _is_extra(path)]
    tables = [p for p in paths if p.suffix.lower() in (".csv", ".tsv")] or [
        p for p in paths if p.suffix.lower() == ".xlsx"
    ]
    if len(tables) != 1:
        found = f"{len(tables)} tables" if tables else "no CSV or Excel file"
        raise UnreadableFile(f"This archive holds {found}. Unpack it, and choose the one to use.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return table_text(archive.read(str(tables[0])), size)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, KeyError, EOFError):
        raise UnreadableFile("This archive is damaged, or has a password.") from None


def _is_extra(path: PurePosixPath) -> bool:
    """What macOS and SurveyMonkey put beside the answers."""
    return path.name.startswith("._") or path.stem.lower() == "collectorlist"
