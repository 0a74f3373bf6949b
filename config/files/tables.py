"""Reads CSV as people save it, and writes CSV whose cells a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count, islice

from config.files.text import MAX_BYTES, UnreadableFile, unfenced

DELIMITERS = "\t;|,"  # the first wins a tie, since a comma is often part of a cell
SAMPLE = 20_000  # the characters from which the separator is detected
MAX_LINES = 1_100_000  # a sheet that was formatted to its foot is saved with 1,048,576
SPARE_ROWS = 50  # past a limit, for a title, headings and totals
LONGEST_ROW = 3_000_000  # characters
SEP_HINT = re.compile(r"(\s*+)\"?sep=.[^\n]*", re.I)  # a first line that is meant for Excel
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
ANY_FORMULA = re.compile(f"\0(?:{FORMULA.pattern})")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
SUMS = (
    r"(grand |sub-?|sous-)?total(s|es)?( g[eé]n?[eé]?ral)?|(gesamt|zwischen)summe|insgesamt"
    r"|gesamt(ergebnis)?|[合总小]计|[合總小]計|(ال)?(مجموع|[إا]جمالي)( ال(كلي|عام|فرعي|درجات))?"
)
TOTAL = re.compile(
    rf"[\u200e\u200f]?({SUMS}|sum|count|average|mean|summe|somme|s[ou]ma total|moyenne|promedio"
    r"|média|mittelwert|durchschnitt|总分|平均[分值]?|(ال)?(متوسط|معدل)( ال(حسابي|عام|درجات))?)"
    r"[\u200e\u200f]?",
    re.I,
)

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]


class BadTable(ValueError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line

    def __reduce__(self) -> tuple[type["BadTable"], tuple[int, str]]:
        return type(self), (self.line, str(self))


class TableTooLarge(BadTable, UnreadableFile):
    """The message names the limit that it passes."""


@dataclass(frozen=True)
class Size:
    """The most that one kind of table may have. Empty rows are not counted."""

    name: str
    rows: int
    columns: int
    cells: int
    characters: int = MAX_BYTES

    def check(self, line: int, **found: int) -> None:
        """Takes a count for any of its fields. Raises TableTooLarge."""
        for unit, number in found.items():
            most = getattr(self, unit)
            if number > most + (SPARE_ROWS if unit == "rows" else 0):
                raise TableTooLarge(line, f"{self.name} may have {most:,} {unit} at most.")


ANY_TABLE = Size("A table", rows=MAX_LINES, columns=16_384, cells=MAX_BYTES)


def read_table(
    text: str, faults: list[BadTable] | None = None, size: Size = ANY_TABLE
) -> list[Row]:
    """The rows, split at whichever separator the text uses. The rest is as for `read_rows`."""
    from clevercsv.consistency import ConsistencyDetector
    from clevercsv.dialect import SimpleDialect

    text = unfenced(text)
    if hint := SEP_HINT.match(text):
        text = hint[1] + text[hint.end() :]
    # clevercsv raises on a NUL, and takes seconds over one very long word.
    sample = re.sub(r"\0|\w{200,}", "", text[:SAMPLE])
    dialects = {mark: SimpleDialect(mark, '"', "") for mark in DELIMITERS}
    scores = ConsistencyDetector().compute_consistency_scores(sample, list(dialects.values()))
    delimiter = max(dialects, key=lambda mark: scores[dialects[mark]].Q or 0)
    return list(read_rows(text, delimiter, faults, size))


def read_rows(
    text: str, delimiter: str, faults: list[BadTable] | None = None, size: Size = ANY_TABLE
) -> Iterator[Row]:
    """Every row that has a separator or some text in it. Raises TableTooLarge.

    A row with an unclosed quote raises BadTable, or is left out and added to `faults`.
    Spreadsheets save empty rows and columns without end, so those past the limits are dropped.
    """
    if text.count("\n") > MAX_LINES:
        written_lines = islice(re.finditer(r"\w.*", text), size.rows + SPARE_ROWS + 1)
        size.check(1, rows=sum(1 for _ in written_lines))
        raise TableTooLarge(1, f"This has over {MAX_LINES:,} lines. Delete the empty ones.")
    rows = cells = characters = empty_rows = empty_cells = 0
    for line, own in _records(unfenced(text), delimiter, faults):
        written = "".join(own).strip()
        if len(own) > size.columns and not "".join(own[size.columns :]).strip():
            own = own[: max(filled_width(own), 2)]
        if written:
            rows, cells, characters = rows + 1, cells + len(own), characters + len(written)
            size.check(line, rows=rows, columns=len(own), cells=cells, characters=characters)
            yield Row(line, own)
        elif len(own) > 1 and empty_rows < size.rows and empty_cells < size.cells:
            empty_rows, empty_cells = empty_rows + 1, empty_cells + len(own)
            yield Row(line, own)


def filled_width(cells: Sequence[str]) -> int:
    """How many there are, without the empty ones at the end."""
    return max(compress(count(1), map(str.strip, cells)), default=0)


def _records(
    text: str, delimiter: str, faults: list[BadTable] | None
) -> Iterator[tuple[int, list[str]]]:
    lines = text.split("\n")
    done = 0  # lines that are accounted for
    spare = 2 * LONGEST_ROW  # characters that unclosed quotes may have us read twice
    length = 0  # of the row being read

    def remaining() -> Iterator[str]:
        nonlocal length
        for place in range(done, len(lines)):
            length += len(lines[place]) + 1
            if place == done and length > LONGEST_ROW:
                raise TableTooLarge(
                    place + 1, f"A row may have {LONGEST_ROW:,} characters at most."
                )
            if place > done and length > min(LONGEST_ROW, spare):
                return
            yield lines[place] + "\n"

    while done < len(lines):
        start, length = done, 0
        reader = csv.reader(remaining(), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield done + 1, cells
                done, length = start + reader.line_num, 0
        except csv.Error:
            spare -= length - len(lines[done]) - 1
            done += 1
            if loose := _loosely_quoted(lines[done - 1].rstrip("\r"), delimiter):
                yield done, loose
                continue
            fault = BadTable(done, 'A quotation mark (") opens here and is never closed.')
            if faults is None:
                raise fault from None
            faults.append(fault)


def _loosely_quoted(line: str, delimiter: str) -> list[str]:
    """The cells of a typed line, where `"Hamlet" is by whom?` keeps its quotation marks."""
    mark, cells = re.escape(delimiter), []
    for quoted, rest in re.findall(rf' *+("(?:[^"]|"")*+")?([^{mark}]*){mark}', line + delimiter):
        if not quoted and rest.startswith('"'):
            return []
        cells.append(quoted + rest if rest.strip() else quoted[1:-1].replace('""', '"'))
    return cells


def total_label(row: Row) -> int | None:
    """Where “Total” or the like stands, if the row has that and then only figures."""
    filled = [(place, cell.strip()) for place, cell in enumerate(row.cells) if cell.strip()]
    figures = all(re.fullmatch(r"[\d\s.,%٫٬٪-]+|#\S+", cell) for _, cell in filled[1:])
    labelled = filled and TOTAL.fullmatch(filled[0][1].rstrip(":： "))
    return filled[0][0] if labelled and figures else None


def without_totals(rows: list[Row]) -> list[Row]:
    """The rows, without any totals at the end."""
    end = len(rows)
    while end > 1 and total_label(rows[end - 1]) is not None:
        end -= 1
    return rows[:end]


def csv_lines(
    header: Sequence[str], rows: Iterable[Sequence[str]], guard: Callable[[str], str] | None = None
) -> Iterator[str]:
    """Yields the CSV text in chunks of about 64 kB."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(map(guarded, header))
    for row in rows:
        risky = ANY_FORMULA.search("\0" + "\0".join(row))  # one search clears most rows
        writer.writerow(map(guard or guarded, row) if risky else row)
        if buffer.tell() > 64_000:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def guarded(cell: str) -> str:
    """Puts an apostrophe before a cell that a spreadsheet would otherwise run as a formula."""
    return f"'{cell}" if FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell


def guarded_lightly(cell: str) -> str:
    """Like `guarded`, for a user's own file: harmless cells such as “+44 20” stay as they are."""
    return guarded(cell) if re.search(r"[=＝(|!]", cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell
