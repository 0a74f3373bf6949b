"""A pasted or uploaded list of people, one to a line, however it was typed or saved."""

import re
from dataclasses import dataclass

from assessments.document.values import clean_line
from assessments.questions.text import EMAIL
from config.tables import BadTable, Row, read_rows

MOST_PEOPLE = 5000
HEADINGS = re.compile(r"(first|last|full|sur)? ?names?|e-?mail( address)?|extra.*", re.I)
ADDRESSED = re.compile(r"\s*\"?([^<>\"]*?)\"?\s*<([^<>]+)>\s*[,;]?")


@dataclass(frozen=True)
class Person:
    name: str
    email: str
    extra_minutes: int


def rows_of(text: str) -> list[Row]:
    """The rows that are not empty, split at whichever separator most lines have."""
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("sep=")]
    delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    rows = [Row(row.line, list(map(clean_line, row.cells))) for row in read_rows(text, delimiter)]
    rows = [row for row in rows if any(row.cells) and not row.cells[0].startswith("sep=")]
    if len(rows) > MOST_PEOPLE:
        raise BadTable(rows[MOST_PEOPLE].line, f"A list may have {MOST_PEOPLE:,} lines at most.")
    return rows


def read_people(text: str) -> list[Person]:
    """Each line has a name, an address or both, and perhaps extra minutes. Raises BadTable."""
    text = (
        ADDRESSED.sub(lambda match: f'\n"{match[1]}",{match[2]}\n', text) if "<" in text else text
    )
    rows = rows_of(text)
    header = next((n for n, row in enumerate(rows[:10]) if _is_header(row)), None)
    if header is None:
        return [person for row in rows for person in _people_in(row.line, row.cells)]
    # Under a header, columns such as a student number are left out, never taken for minutes.
    known = [n for n, cell in enumerate(rows[header].cells) if HEADINGS.fullmatch(cell)]
    return [
        person
        for row in rows[header + 1 :]
        if not _is_header(row)
        for person in _people_in(row.line, [c for n, c in enumerate(row.cells) if n in known])
    ]


def _is_header(row: Row) -> bool:
    return any(map(HEADINGS.fullmatch, row.cells)) and not any("@" in cell for cell in row.cells)


def _people_in(line: int, cells: list[str]) -> list[Person]:
    words = [word for cell in cells if not cell.isdecimal() for word in cell.split()]
    addresses = [word.lower() for word in words if "@" in word]
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 20]
    name = " ".join(word for word in words if "@" not in word)
    if bad := [a for a in addresses if len(a) > 254 or not EMAIL.fullmatch(a)]:
        raise BadTable(line, f"“{bad[0][:80]}” is not an email address.")
    if len(addresses) > 1 and not name and not numbers:
        return [Person("", address, 0) for address in addresses]
    if len(addresses) > 1 or len(name) > 120:
        raise BadTable(line, "This looks like several people. Put each on a line of their own.")
    if len(numbers) > 1 or any(number > 600 for number in numbers) or (numbers and not words):
        raise BadTable(line, "A number here means extra minutes, up to 600, after a name.")
    return [Person(name, "".join(addresses), sum(numbers))] if words else []
