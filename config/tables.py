"""CSV in and out: read as people save it, and written so that text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from config.files import MAX_BYTES

DELIMITERS = ",;\t|"
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]


class BadTable(ValueError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def read_rows(text: str, delimiter: str) -> Iterator[Row]:
    """Every row that has a separator or some text in it. Raises BadTable at an unclosed quote."""
    text = re.sub(r"\A\s*```\w*(\n.*\n)```\s*\Z", r"\1", text, flags=re.S)  # as chatbots give it
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1
    last = text.rstrip("\n").count("\n") + 1
    for cells in reader:
        # A quoted cell may span lines, but one that swallows the rest of the file is a slip.
        if line < last <= reader.line_num and text.split("\n", line - 1)[-1].count('"') % 2:
            raise BadTable(line, 'A quotation mark (") opens here and is never closed.')
        if len(cells) > 1 or any(cell.strip() for cell in cells):
            yield Row(line, cells)
        line = reader.line_num + 1


def csv_lines(
    header: Sequence[str], rows: Iterable[Sequence[str]], guard: Callable[[str], str] | None = None
) -> Iterator[str]:
    """In pieces of a size that is worth sending."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(map(guarded, header))
    for row in rows:
        writer.writerow(map(guard or guarded, row))
        if buffer.tell() > 64_000:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def guarded(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell


def guarded_lightly(cell: str) -> str:
    """For someone's own cells on their way back to them: “+44 20” and “@name” can call nothing."""
    return guarded(cell) if re.search(r"[=＝(|!]", cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell
