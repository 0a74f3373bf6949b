"""The text of a PDF."""

import io

from assessments.document.values import clean_text
from config.files.office import READING
from config.files.text import UnreadableFile

MAX_PAGES = 300
MAX_DRAWING = 15 * 2**20  # the unpacked instructions that draw its pages, pictures apart
MAX_PAGE_DRAWING = 3 * 2**20
TOO_DETAILED = "This PDF has too much drawn on its pages. Attach just the part to use, or paste it."
NO_TEXT = "There is no text in this file. If it is a scan, it needs typing up."


def pdf_text(data: bytes) -> str:
    """Raises UnreadableFile, whose message names the cause."""
    if not (text := clean_text(READING.call(_text_in, data))):
        raise UnreadableFile(NO_TEXT)
    return text


def _text_in(data: bytes) -> str:
    try:
        return "\n\n".join(_pages(data))
    except UnreadableFile:
        raise
    except Exception:  # the library has many ways to choke on a damaged file
        message = "This is not a PDF that can be read. Paste its text instead."
        raise UnreadableFile(message) from None


def _pages(data: bytes) -> list[str]:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise UnreadableFile("This PDF has a password. Save a copy without one.")
    if len(reader.pages) > MAX_PAGES:
        raise UnreadableFile(f"This PDF has over {MAX_PAGES} pages. Attach just the part to use.")
    drawn = 0
    for page in reader.pages:
        contents = page.get_contents()
        own = 0 if contents is None else len(contents.get_data())
        drawn += own
        if own > MAX_PAGE_DRAWING or drawn > MAX_DRAWING:
            raise UnreadableFile(TOO_DETAILED)
    return [page.extract_text() for page in reader.pages]
