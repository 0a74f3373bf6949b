"""A sheet as an Excel workbook: numbers are numbers, times are times, and all else stays text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain, count, islice
from operator import itemgetter
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO, Any

from assessments.results import codebook
from assessments.results.codebook import PLAIN_NUMBER, Variable
from assessments.results.sheet import Sheet
from assessments.results.spooling import SpooledRows
from config.children import ChildPool

MOST_ROWS = 1_048_575  # under a header; Excel opens no longer sheet, so the rest go on another
LONGEST_TEXT = 32_767
WIDEST = 28  # a longer heading wraps
CODEBOOK_WIDTHS = (40, 14, 56, 16, 18, 56, 10, 56)
ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read _x0041_ as “A”
WRITING = ChildPool(4, needs_django=True)


def write_workbook_in_child(sheets: Mapping[str, Sheet], file: IO[bytes]) -> None:
    """It keeps openpyxl out of this process."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        spooled = {
            title: replace(sheet, rows=SpooledRows.of(sheet.rows, folder / f"{number}.jsonl"))
            for number, (title, sheet) in enumerate(sheets.items())
        }
        WRITING.call(write_workbook, spooled, folder / "responses.xlsx")
        with (folder / "responses.xlsx").open("rb") as written:
            copyfileobj(written, file)


def write_workbook(sheets: Mapping[str, Sheet], file: IO[bytes] | Path) -> None:
    """Rows pass through a temporary file, so memory stays flat."""
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for title, sheet in sheets.items():
        entries = _add(book, title, sheet)
    header = ["Heading", "In the CSV", *map(str.capitalize, codebook.HEADER[1:])]
    key = Page(book, "Codebook", header, CODEBOOK_WIDTHS)
    key.fill(([_heading(entry), *entry.cells] for entry in entries), ["wrapped"] * len(header))
    book.save(file)


def _add(book: Any, title: str, sheet: Sheet) -> list[Variable]:
    """Returns its columns, in the order in which people read them."""
    order = sorted(range(len(sheet.codebook)), key=lambda index: sheet.codebook[index].place)
    entries, rows = [sheet.codebook[index] for index in order], map(itemgetter(*order), sheet.rows)
    header, forms = list(map(_heading, entries)), [entry.form for entry in entries]
    widths = [
        max(11 if form == "number" else 20, min(len(name) + 4, WIDEST))
        for form, name in zip(forms, header, strict=True)
    ]
    for number in count(1):
        first = list(islice(rows, 1))
        if number > 1 and not first:
            break
        page = Page(book, title if number == 1 else f"{title} {number}", header, widths)
        page.fill(chain(first, islice(rows, MOST_ROWS - 1)), forms)
    return entries


def _heading(entry: Variable) -> str:
    return entry.heading or entry.column


class Page:
    def __init__(self, book: Any, title: str, header: Sequence[str], widths: Sequence[int]) -> None:
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.styles import Alignment, Font
        from openpyxl.utils import get_column_letter

        self.sheet, self.new_cell = book.create_sheet(title), WriteOnlyCell
        self.wrapped = Alignment(wrap_text=True, vertical="top")
        self.last_column = get_column_letter(len(header))
        self.sheet.freeze_panes = "B2"
        for number, width in enumerate(widths, 1):
            self.sheet.column_dimensions[get_column_letter(number)].width = width
        headings = list(map(self._text, header))
        for heading in headings:
            heading.font = Font(name="Calibri", size=11, bold=True)
            heading.alignment = self.wrapped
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
