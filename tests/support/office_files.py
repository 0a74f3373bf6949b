"""Word, Excel and PDF files written from their markup, which is quick however large they are."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
EXCEL = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def zipped(parts: Mapping[str, str | bytes], base: bytes = b"") -> bytes:
    """An archive of these parts, and of the others that `base` has."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        if base:
            with zipfile.ZipFile(io.BytesIO(base)) as old:
                parts = {name: old.read(name) for name in old.namelist()} | dict(parts)
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def word_file(body: str, parts: Mapping[str, str | bytes] | None = None) -> bytes:
    from docx import Document

    blank = io.BytesIO()
    Document().save(blank)
    document = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document, **(parts or {})}, blank.getvalue())


def run(text: str, look: str = "") -> str:
    return f"<w:r>{look and f'<w:rPr>{look}</w:rPr>'}<w:t>{text}</w:t></w:r>"


def paragraph(runs: str) -> str:
    return f"<w:p>{runs}</w:p>"


def workbook(rows: str, parts: Mapping[str, str | bytes] | None = None) -> bytes:
    from openpyxl import Workbook

    blank = io.BytesIO()
    Workbook().save(blank)
    sheet = f'<worksheet xmlns="{EXCEL}"><sheetData>{rows}</sheetData></worksheet>'
    return zipped({"xl/worksheets/sheet1.xml": sheet, **(parts or {})}, blank.getvalue())


def sheet_row(cells: Iterable[str | int]) -> str:
    written = (
        f"<c><v>{cell}</v></c>" if isinstance(cell, int) else f'<c t="str"><v>{cell}</v></c>'
        for cell in cells
    )
    return f"<row>{''.join(written)}</row>"


def pdf_file(drawing: bytes, pages: int = 1) -> bytes:
    """Every page has the same drawing."""
    from pypdf import PdfWriter
    from pypdf.generic import DictionaryObject, NameObject, StreamObject

    def named(**entries: object) -> DictionaryObject:
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, file, stream = PdfWriter(), io.BytesIO(), StreamObject()
    stream.set_data(zlib.compress(drawing, 1))
    stream.update(named(Filter=NameObject("/FlateDecode")))
    font = named(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    content = named(Contents=writer._add_object(stream), Resources=named(Font=named(F=font)))
    for _ in range(pages):
        writer.add_blank_page(595, 842).update(content)
    writer.write(file)
    return file.getvalue()
