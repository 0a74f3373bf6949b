"""The text of a file that an author attaches: plain text, Word, Excel or PDF."""

from assessments.document.values import clean_text
from config.files.archives import ZIP
from config.files.office import office_kind, sheets_of
from config.files.tables import Size
from config.files.text import MAX_BYTES, UnreadableFile, decode
from planner.draft.parts import MAX_SOURCE
from planner.importers.pdf import NO_TEXT, pdf_text
from planner.importers.word import word_text

SHEETS = Size("Source material", rows=MAX_SOURCE, columns=2500, cells=MAX_SOURCE)


def text_of(data: bytes) -> str:
    """Raises UnreadableFile, whose message names the cause."""
    if len(data) > MAX_BYTES or not data.startswith((b"%PDF-", ZIP)):
        return clean_text(decode(data))
    if data.startswith(b"%PDF-"):
        return pdf_text(data)
    match office_kind(data):
        case "excel":
            rows = (row for sheet in sheets_of(data, SHEETS) for row in sheet.rows)
            text = "\n".join("\t".join(row.cells) for row in rows)
        case "word":
            text = word_text(data)
        case _:
            raise UnreadableFile("This is not a Word (.docx) file. Paste its text instead.")
    if not (text := clean_text(text)):
        raise UnreadableFile(NO_TEXT)
    return text
