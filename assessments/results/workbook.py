"""A sheet as an Excel workbook: numbers are numbers, times are times, and all else stays text."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain, count, islice
from typing import IO, Any

from assessments.results import codebook
from assessments.results.codebook import PLAIN_NUMBER
from assessments.results.sheet import Sheet

MOST_ROWS = 1_048_575  # under a header; Excel opens no longer sheet, so the rest go on another
LONGEST_TEXT = 32_767
CODEBOOK_WIDTHS = (18, 56, 16, 18, 56, 10, 56)
ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read _x0041_ as “A”


def write_workbook(sheet: Sheet, file: IO[bytes]) -> None:
    """Rows pass through a temporary file, so memory stays flat."""
    from openpyxl import Workbook

    book, rows = Workbook(write_only=True), iter(sheet.rows)
    forms = [entry.form for entry in sheet.codebook]
    widths = [{"time": 20, "number": 11}.get(form, 20) for form in forms]
    widths = [
        max(width, min(len(name) + 4, 40)) for width, name in zip(widths, sheet.header, strict=True)
    ]
    for number in count(1):
        first = list(islice(rows, 1))
        if number > 1 and not first:
            break
        page = Page(
            book, "Responses" if number == 1 else f"Responses {number}", sheet.header, widths
        )
        page.fill(chain(first, islice(rows, MOST_ROWS - 1)), forms)
    key = Page(book, "Codebook", codebook.HEADER, CODEBOOK_WIDTHS)
    key.fill((entry.cells for entry in sheet.codebook), ["wrapped"] * len(codebook.HEADER))
    book.save(file)


class Page:
    def __init__(self, book: Any, title: str, header: Sequence[str], widths: Sequence[int]) -> None:
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.styles import Alignment, Font
        from openpyxl.utils import get_column_letter

        self.sheet, self.new_cell = book.create_sheet(title), WriteOnlyCell
        self.wrapped = Alignment(wrap_text=True, vertical="top")
        self.last_column = get_column_letter(len(header))
        self.sheet.freeze_panes = "A2"
        for number, width in enumerate(widths, 1):
            self.sheet.column_dimensions[get_column_letter(number)].width = width
        headings = list(map(self._text, header))
        for heading in headings:
            heading.font = Font(name="Calibri", size=11, bold=True)
        self.sheet.append(headings)

    def fill(self, rows: Iterable[Sequence[str]], forms: Sequence[str]) -> None:
        last = 1
        for row in rows:
            self.sheet.append(list(map(self._value, row, forms)))
            last += 1
        self.sheet.auto_filter.ref = f"A1:{self.last_column}{last}"

    def _value(self, text: str, form: str) -> Any:
        if not text:
            return None
        if form == "number" and PLAIN_NUMBER.fullmatch(text):
            return float(text)
        if form == "time":
            moment = datetime.fromisoformat(text).replace(tzinfo=None)
            return moment if "T" in text else moment.date()
        if form == "wrapped":
            cell = self._text(text)
            cell.alignment = self.wrapped
            return cell
        return self._text(text) if text[0] in "=+-@#" or "_x" in text else text

    def _text(self, text: str) -> Any:
        """openpyxl takes “=…” for a formula and “#N/A” for an error, unless it is told."""
        cell = self.new_cell(self.sheet, ESCAPE.sub("_x005F_", text)[:LONGEST_TEXT])
        cell.data_type = "s"
        if text.startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True  # so that it stays text when someone edits it
        return cell
