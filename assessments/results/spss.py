"""A sheet as an SPSS file: answers from a list are numbers, with their words as value labels."""

import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO, Any

from assessments.results.codebook import Variable
from assessments.results.sheet import Sheet
from assessments.results.spooling import SpooledRows
from config.children import ChildPool

# In bytes
LONGEST_NAME, LONGEST_LABEL, LONGEST_VALUE_LABEL, LONGEST_TEXT = 56, 255, 120, 32_767
FILE_LABEL = 64
RESERVED = {"all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with"}
NUMBER = re.compile(r"-?\d+(\.\d+)?(e[+-]?\d+)?")
SEPARATOR = "; "
WRITING = ChildPool(1, needs_django=True)


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    values: Sequence[Any]
    dtype: str = "float64"
    measure: str = "nominal"
    labels: dict[float, str] = field(default_factory=dict)
    missing: Sequence[float] = ()  # codes that are no step of the scale

    @property
    def is_whole(self) -> bool:
        return self.dtype == "float64" and all(not v or v % 1 == 0 for v in self.values)


def write_spss(sheet: Sheet, title: str, file: IO[bytes]) -> None:
    """The rows pass through a temporary file to a child, which needs them all in memory."""
    with TemporaryDirectory() as folder:
        rows = SpooledRows.of(sheet.rows, Path(folder) / "rows.jsonl")
        path = Path(folder) / "responses.sav"
        WRITING.call(_write, sheet.codebook, rows, title, path)
        with path.open("rb") as written:
            copyfileobj(written, file)


def _write(codebook: Sequence[Variable], rows: SpooledRows, title: str, path: Path) -> None:
    import pandas
    import pyreadstat

    read = (map(sys.intern, row) for row in rows)  # most answers are repeats
    cells = list(zip(*read, strict=True)) or [()] * len(codebook)
    taken = set(RESERVED)
    columns = {
        _name(column.name, taken): column
        for entry, texts in zip(codebook, cells, strict=True)
        for column in _columns(entry, texts)
    }
    frame = pandas.DataFrame(
        {n: pandas.Series(c.values, dtype=c.dtype) for n, c in columns.items()}
    )
    pyreadstat.write_sav(
        frame,
        path,
        file_label=_cut(title, FILE_LABEL),
        column_labels=[_cut(" ".join(c.label.split()), LONGEST_LABEL) for c in columns.values()],
        variable_value_labels={
            name: {code: _cut(text, LONGEST_VALUE_LABEL) for code, text in c.labels.items()}
            for name, c in columns.items()
            if c.labels
        },
        missing_ranges={
            name: [{"lo": min(c.missing), "hi": max(c.missing)}]
            for name, c in columns.items()
            if c.missing
        },
        variable_measure={name: c.measure for name, c in columns.items()},
        variable_format={name: "F8.0" for name, c in columns.items() if c.is_whole},
        row_compress=True,
    )


def _columns(entry: Variable, cells: Sequence[str]) -> Iterator[Column]:
    """What a number cannot hold, such as the words after “Other”, goes in a column beside it."""
    name, label, rest = entry.column, entry.meaning, list[str]()
    if entry.codes and entry.listing:
        picks = [_picks(cell, entry) for cell in cells]
        yield from _listed(entry, [places for places, _ in picks], cells)
        rest = [words for _, words in picks]
    elif entry.codes:
        by_text = {code.text: code.number for code in reversed(entry.codes)}
        other = next((code for code in entry.codes if code.is_other), None)
        values = [by_text.get(cell, other.number if cell and other else None) for cell in cells]
        labels = {code.number: code.text for code in reversed(entry.codes)}
        missing = [code.number for code in entry.codes if code.is_aside and entry.is_ordered]
        measure = "ordinal" if entry.is_ordered else "nominal"
        yield Column(name, label, values, measure=measure, labels=labels, missing=missing)
        rest = ["" if cell in by_text else cell for cell in cells]
    elif entry.form == "number":
        values = [float(cell) if NUMBER.fullmatch(cell) else None for cell in cells]
        yield Column(name, label, values, measure="scale", labels=dict(entry.ends))
        rest = [cell if value is None else "" for cell, value in zip(cells, values, strict=True)]
    elif entry.form == "time":
        moments = [datetime.fromisoformat(c).replace(tzinfo=None) if c else None for c in cells]
        yield Column(name, label, moments, "datetime64[ns]", "scale")
    else:
        yield _text(name, label, cells)
    if any(rest):
        yield _text(f"{name}_text", f"{label} (in their words)", rest)


def _listed(
    entry: Variable, picks: Sequence[list[float]], cells: Sequence[str]
) -> Iterator[Column]:
    """A column for each answer: whether it was ticked, or in which place it was ranked."""
    latest = {code.number: code.text for code in reversed(entry.codes)}
    for place, (number, text) in enumerate(sorted(latest.items()), 1):
        name, label = f"{entry.column}_{place}", f"{text} – {entry.meaning}"
        if entry.listing == "ranked":
            ranks = [some.index(number) + 1 if number in some else None for some in picks]
            yield Column(name, label, ranks, measure="ordinal")
        else:
            ticks = [
                int(number in s) if cell else None for s, cell in zip(picks, cells, strict=True)
            ]
            yield Column(name, label, ticks, labels={0: "Not ticked", 1: "Ticked"})


def _picks(cell: str, entry: Variable) -> tuple[list[float], str]:
    """The codes in a list of answers, which may have semicolons of their own, and what is left."""
    numbers, rest = [], cell + SEPARATOR
    while fitting := [c for c in entry.codes if rest.startswith(c.text + SEPARATOR)]:
        code = max(fitting, key=lambda code: len(code.text))
        numbers.append(code.number)
        rest = rest.removeprefix(code.text + SEPARATOR)
    rest = rest.removesuffix(SEPARATOR)
    return numbers + [code.number for code in entry.codes if code.is_other and rest], rest


def _text(name: str, label: str, cells: Sequence[str]) -> Column:
    return Column(name, label, [_cut(cell, LONGEST_TEXT) for cell in cells], "object")


def _name(heading: str, taken: set[str]) -> str:
    """Plain letters, digits and underscores, which every program that reads the format accepts."""
    plain = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
    name = re.sub(r"\W+", "_", plain)[:LONGEST_NAME].strip("_")
    name = name if name[:1].isalpha() else f"v{name}"
    tries = (name if number == 1 else f"{name}_{number}" for number in count(1))
    name = next(one for one in tries if one.lower() not in taken)
    taken.add(name.lower())
    return name


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")
