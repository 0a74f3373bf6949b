"""Word and Excel files: which one a file is, and a sheet's cells."""

import csv
import io
import re
import warnings
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from fractions import Fraction
from itertools import chain, islice, pairwise
from typing import Any, Literal

from config.children import ChildPool
from config.files.archives import count_elements, markup_in, office_parts
from config.files.tables import ANY_TABLE, SPARE_ROWS, Row, Size
from config.files.text import UnreadableFile, decode

MAX_CELLS = 1_200_000  # in a workbook, which takes ten times as long to read as CSV
MAX_ELEMENTS = 2_500_000  # in the markup of its cells
MAX_OTHER_ELEMENTS = 300_000  # in its styles, or its list of sheets and names
MAX_SPAN = 10_000_000  # cells up to the last formatted one of each row
PARSED_WHOLE = ("styles.xml", "workbook.xml")
LAST_ROW, LONGEST_FORMAT = 1_048_576, 255  # Excel's own limits
ROW = re.compile(rb"<(?:\w+:)?(?:row|si)\b")
VALUE = re.compile(rb"</(?:\w+:)?(?:v|is)>(?<!></v>)")
LAST_VALUE = re.compile(VALUE.pattern + rb"</c></row>")
NOTES = re.compile(  # the name of a sheet that only tells about the others
    r"notes?|notas?|read ?me|instructions?|instrucciones|instruções|hinweise|info|about|说明", re.I
)
OVERGROWN = (
    "This Excel file has too much formatting, or too many empty cells. "
    "Copy the cells to use into a new file, or save it as CSV."
)
READING = ChildPool(4, raises=(UnreadableFile,))  # one for each of the authors' threads


@dataclass
class Sheet:
    name: str
    rows: list[Row] = field(default_factory=list)
    styled: dict[tuple[int, int], set[str]] = field(default_factory=dict)  # by line and column
    dates: set[tuple[int, int]] = field(default_factory=set)
    decimals: set[tuple[int, int]] = field(default_factory=set)  # numbers that are not whole


def office_kind(data: bytes) -> Literal["word", "excel", ""]:
    folders = {name.partition("/")[0] for name in office_parts(data)}
    return "word" if "word" in folders else "excel" if "xl" in folders else ""


def sheets_of(data: bytes, size: Size = ANY_TABLE) -> list[Sheet]:
    """The visible sheets that have something in them, with each cell as Excel shows it."""
    return READING.call(_sheets_of, data, size)


def _sheets_of(data: bytes, size: Size) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        _check_markup(data, size)
        with warnings.catch_warnings(action="ignore"):  # about features that are of no use here
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            reader = _SheetReader(size)
            sheets = [reader.read(page) for page in book if page.sheet_state == "visible"]
    except UnreadableFile:
        raise
    except Exception:  # the library has many ways to choke on a damaged file
        raise UnreadableFile("This Excel file is damaged. Save it again as .xlsx or CSV.") from None
    if not any(sheet.rows for sheet in sheets):
        raise UnreadableFile("This Excel file is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def table_text(data: bytes, size: Size = ANY_TABLE) -> str:
    """A text file's text, or a workbook's one sheet as CSV with each row on its own line."""
    if office_kind(data) != "excel":
        return decode(data)
    sheets = sheets_of(data, size)
    sheet, *others = [each for each in sheets if not NOTES.fullmatch(each.name)] or sheets
    if others:
        names = ", ".join(f"“{each.name}”" for each in (sheet, *others))
        raise UnreadableFile(f"This file has several sheets ({names}). Save the one to use as CSV.")
    text, line = io.StringIO(), 1
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    width = max(len(row.cells) for row in sheet.rows)
    size.check(1, cells=width * len(sheet.rows))
    for row in sheet.rows:
        text.write("\n" * (row.line - line))
        writer.writerow([*row.cells, *[""] * (width - len(row.cells))])
        line = row.line + 1
    return text.getvalue()


def _check_markup(data: bytes, size: Size) -> None:
    """Refuses what is too large before any of it is parsed."""
    if size.cells > MAX_CELLS:
        size = replace(size, name="An Excel file", cells=MAX_CELLS)
    cells = elements = 0
    for name, markup in markup_in(data):
        if "worksheets/" in name or "sharedStrings" in name:
            cells += _count(VALUE, markup, size.cells)
            size.check(1, cells=cells)
            size.check(1, rows=_count(LAST_VALUE, markup, size.rows))
            elements += count_elements(markup)
            if elements > MAX_ELEMENTS or _longest_row(markup) > MAX_OTHER_ELEMENTS:
                raise UnreadableFile(OVERGROWN)
        elif name.endswith(PARSED_WHOLE) and count_elements(markup) > MAX_OTHER_ELEMENTS:
            raise UnreadableFile(OVERGROWN)


def _count(pattern: re.Pattern[bytes], markup: bytes, limit: int) -> int:
    """It stops once the count is well past the limit."""
    return sum(1 for _ in islice(pattern.finditer(markup), limit + SPARE_ROWS + 1))


def _longest_row(markup: bytes) -> int:
    """In tags. A row is held in memory whole, as is each shared text."""
    starts = chain([0], (row.start() for row in ROW.finditer(markup)), [len(markup)])
    return max(markup.count(b"<", start, end) for start, end in pairwise(starts))


@dataclass
class _SheetReader:
    """Counts what a workbook's sheets hold between them."""

    size: Size
    span: int = 0
    cells: int = 0
    characters: int = 0
    styles: dict[Any, set[str]] = field(default_factory=dict)  # worked out once for each format

    def read(self, page: Any) -> Sheet:
        sheet = Sheet(page.title)
        page.reset_dimensions()  # some programs state a size that is wrong
        for line, cells in enumerate(page.iter_rows(), 1):
            self.span += len(cells)
            if self.span > MAX_SPAN or line > LAST_ROW:
                raise UnreadableFile(OVERGROWN)
            if filled := {n: cell for n, cell in enumerate(cells) if cell.value not in (None, "")}:
                self._add_row(sheet, line, filled)
        return sheet

    def _add_row(self, sheet: Sheet, line: int, filled: dict[int, Any]) -> None:
        shown = [""] * (max(filled) + 1)
        for column, cell in filled.items():
            shown[column] = _shown(cell)
            if cell.is_date:
                sheet.dates.add((line, column))
            elif isinstance(cell.value, float):
                sheet.decimals.add((line, column))
            if cell.has_style and (styles := self._styles_of(cell)):
                sheet.styled[line, column] = styles
        sheet.rows.append(Row(line, shown))
        self.cells += len(shown)
        self.characters += sum(map(len, shown))
        self.size.check(line, rows=len(sheet.rows), columns=len(shown))
        self.size.check(line, cells=self.cells, characters=self.characters)

    def _styles_of(self, cell: Any) -> set[str]:
        if cell.style_array not in self.styles:
            self.styles[cell.style_array] = _styles(cell)
        return self.styles[cell.style_array]


def _styles(cell: Any) -> set[str]:
    white = cell.fill.patternType != "solid" or cell.fill.fgColor.value in (0, "FFFFFFFF")
    return {name for name, on in (("bold", cell.font.b), ("highlight", not white)) if on}


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return str(value)
    if isinstance(value, int | float):
        return _formatted(value, (cell.number_format or "")[:LONGEST_FORMAT])
    # A line end from Windows is stored as this code.
    return "" if value is None else str(value).replace("_x000D_", "")


def _formatted(number: float, pattern: str) -> str:
    """With the percent sign, currency, decimals, zeros or fraction of its cell. Never rounded."""
    if pattern == "General" and number > 0:
        return f"{number:.15g}"
    pattern = re.sub(r"\[\$([^\]-]*)[^\]]*\]|\[.*?\]|[_*].", r"\1", pattern.partition(";")[0])
    if number < 0:
        return f"-{_formatted(-number, pattern)}"
    if re.search(r"[?#]/[?#\d]", pattern):
        return _fraction(number, mixed=" " in pattern.strip())
    digits = re.fullmatch(r"([^0#?]*)[#,]*(0+)(?:\.(0+))?([^0#?]*)", pattern)
    if digits is None:
        return f"{number:.15g}"
    before, after = (re.sub(r'["\\]', "", part) for part in (digits[1], digits[4]))
    number = number * 100 if digits[4].strip() == "%" else number
    whole, _, decimals = f"{number:.15g}".partition(".")
    decimals = decimals if "e" in whole + decimals else decimals.ljust(len(digits[3] or ""), "0")
    return f"{before}{whole.zfill(len(digits[2]))}{'.' if decimals else ''}{decimals}{after}"


def _fraction(number: float, *, mixed: bool) -> str:
    exact = Fraction(number).limit_denominator(999)
    if abs(exact - Fraction(number)) > 1e-12:
        return f"{number:.15g}"
    whole, part = divmod(exact, 1)
    return f"{whole} {part}" if mixed and whole and part else str(exact)
