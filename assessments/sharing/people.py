"""A pasted or uploaded list of people, one to a line, however it was typed or saved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate

from assessments.document.languages import language_called
from assessments.document.values import clean_line
from assessments.grouping.headings import group_columns
from assessments.grouping.paths import BadGroup, GroupPath, check_path
from assessments.questions.text import is_email
from config.files.tables import SPARE_ROWS, BadTable, Row, Size, read_table, without_totals

MOST_PEOPLE = 5000
TOO_MANY = f"A list may have {MOST_PEOPLE:,} people at most."
LIST = Size("A list", MOST_PEOPLE, columns=50_000, cells=600_000, characters=3_000_000)
TIME_HEADING = re.compile(r"(extra|additional)([\W_].*|time|minutes)?|(mins|minutes)\b.*", re.I)
HEADINGS = re.compile(
    r"((first|last|full|sur|given|family|student|pupil|participant|employee)(['’]s)?[ _]?)?"
    r"(names?|e-?mail([ _-]?(address|adresse))?)|student|pupil|participant|forename"
    rf"|nombre|apellidos?|correo|(pré)?nom|courriel|(vor|nach)name|nome|{TIME_HEADING.pattern}"
    r"|correo electr[oó]nico|姓名|(电子)?邮[箱件]|الاسم|البريد الإلكتروني",
    re.I,
)
# Of several, the first is the pupil's id. Canvas's plain “ID” is its own, and not the school's.
ID_HEADINGS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"sis[ _]?(user[ _]?)?id",
        r"id[ _-]?(number|no\.?)|"
        r"(student|pupil|learner|candidate|participant|employee|admission|roll)"
        r"(['’]s)?[ _-]?(id([ _]?number)?|number|no\.?|#)|upn|matrikelnummer|matr[ií]cul[ae]",
        r"(user[ _]?)?id",
    )
]
LANGUAGE_HEADING = re.compile(r"(preferred )?lang(uage)?|sprache|idioma|langue|语言|اللغة", re.I)
NOT_PEOPLE = {"points possible", "student, test"}  # rows of Canvas's gradebook
MINUTES = re.compile(r"(?:^|\s)\+?(\d+) ?(?:extra )?min(?:ute)?s?\.?(?: extra)?$|^\+(\d+)$", re.I)
OTHER_AMOUNT = re.compile(r"[+-]?\d[\d.,:]* ?(%|x|h|hrs?|hours?|min(ute)?s?)?( extra)?", re.I)
NO_TIME = {"", "-", "no", "none", "n/a"}
NO_GROUP = {"", "-", "–", "—", "none", "n/a", "#n/a"}
ADDRESSED = re.compile(r"<([^<>@\n]+@[^<>\n]+)>[ \t]*[,;]?")


@dataclass(frozen=True)
class Person:
    name: str
    email: str
    extra_minutes: int
    student_id: str = ""
    drops_extra_time: bool = field(default=False, compare=False)  # their line says 0 minutes
    group: GroupPath = field(default=(), compare=False)
    language: str = field(default="", compare=False)
    left_out: tuple[str, ...] = field(default=(), compare=False)  # cells under no heading


def rows_of(text: str) -> list[Row]:
    """The rows that are not empty."""
    rows = (Row(row.line, list(map(clean_line, row.cells))) for row in read_table(text, size=LIST))
    return without_totals([row for row in rows if any(row.cells)])


def read_people(text: str) -> list[Person]:
    """Each line has a name, an address or both, and perhaps extra minutes. Raises BadTable."""
    rows = _addressed(text) if ADDRESSED.search(text) else rows_of(text)
    header = next((n for n, row in enumerate(rows[:10]) if _is_header(row.cells)), None)
    if header is None:
        _check_count(rows, [max(" ".join(row.cells).count("@"), 1) for row in rows])
        return _without_headings(rows)
    return _under_headings(rows[header], rows[header + 1 :])


def _check_count(rows: list[Row], people: list[int]) -> None:
    for row, total in zip(rows, accumulate(people), strict=True):
        if total > MOST_PEOPLE:
            raise BadTable(row.line, TOO_MANY)


def _under_headings(header: Row, rows: list[Row]) -> list[Person]:
    """Other columns of numbers are left out, never taken for minutes."""
    LIST.check(header.line, cells=len(header.cells) * len(rows))
    groups = group_columns(header.cells)
    known = {n: name for n, name in enumerate(header.cells) if HEADINGS.fullmatch(name)}
    languages = [n for n, name in enumerate(header.cells) if LANGUAGE_HEADING.fullmatch(name)]
    listed = [
        row
        for row in rows
        if not _is_header(_without(set(groups), row)) and row.cells[0].lower() not in NOT_PEOPLE
    ]
    cells = [list(_known_cells(known, row)) for row in listed]
    _check_count(listed, [max(" ".join(own).count("@"), any(own)) for own in cells])
    ids = _ids(header, listed)
    return [
        replace(
            person,
            student_id=ids.get(row.line, ""),
            group=_group(groups, row),
            language=_language(languages, row),
        )
        for row, own in zip(listed, cells, strict=True)
        for person in _people_in(row.line, own)
    ]


def _without_headings(rows: list[Row]) -> list[Person]:
    """A name is one column, or two side by side where most of the first are single words."""
    worded = [[n for n, cell in enumerate(row.cells) if _name_in(cell)] for row in rows]
    firsts = [_name_in(row.cells[at[0]]) for row, at in zip(rows, worded, strict=True) if at[1:]]
    is_split = 2 * sum(len(words) == 1 for words in firsts) >= len(firsts)
    people = []
    for row, places in zip(rows, worded, strict=True):
        in_two = is_split and places[1:] and places[1] == places[0] + 1
        others = places[2 if in_two and "@" not in row.cells[places[0]] else 1 :]
        left_out = tuple(row.cells[place] for place in others if "@" not in row.cells[place])
        cells = _without({place for place in others if "@" not in row.cells[place]}, row)
        people += [replace(person, left_out=left_out) for person in _people_in(row.line, cells)]
    return people


def _name_in(cell: str) -> list[str]:
    """Its words, other than an address or an amount of time."""
    if OTHER_AMOUNT.fullmatch(cell):
        return []
    return [word for word in MINUTES.sub("", cell).split() if "@" not in word]


def _without(places: set[int], row: Row) -> list[str]:
    return [cell for place, cell in enumerate(row.cells) if place not in places]


def _group(places: list[int], row: Row) -> GroupPath:
    cells = (row.cells[place] for place in places if place < len(row.cells))
    path = tuple(cell for cell in cells if cell.lower() not in NO_GROUP)
    try:
        check_path(path)
    except BadGroup as bad:
        raise BadTable(row.line, str(bad)) from None
    return path


def _language(places: list[int], row: Row) -> str:
    return next((language_called(row.cells[n]) for n in places if n < len(row.cells)), "")


def _ids(header: Row, rows: list[Row]) -> dict[int, str]:
    """By line, from the best column that has any."""
    for pattern in ID_HEADINGS:
        for place in (n for n, cell in enumerate(header.cells) if pattern.fullmatch(cell)):
            ids = {row.line: "".join(row.cells[place : place + 1]) for row in rows}
            if long := [line for line, text in ids.items() if len(text) > 100]:
                raise BadTable(long[0], "An ID may have 100 characters at most.")
            if any(ids.values()):
                return ids
    return {}


def _addressed(text: str) -> list[Row]:
    """As copied from an email, a line may hold several: `One <a@x.org>; Two <b@x.org>`."""
    LIST.check(1, characters=len(text))
    rows: list[Row] = []
    cells = 0
    for number, line in enumerate(text.split("\n"), 1):
        for own in _entries_in(line) if line else ():
            cells += len(own)
            LIST.check(number, columns=len(own), cells=cells)
            rows.append(Row(number, [clean_line(cell).strip('"') for cell in own]))
            if not any(rows[-1].cells):
                rows.pop()
            elif len(rows) > MOST_PEOPLE + SPARE_ROWS:
                raise BadTable(number, TOO_MANY)
    return without_totals(rows)


def _entries_in(line: str) -> Iterator[list[str]]:
    """A name and an address for each. The last also has the cells that follow it."""
    entry: list[str] = []
    end = 0
    for match in ADDRESSED.finditer(line):
        if entry:
            yield entry
        before = line[end : match.start()].rstrip(" \t").removesuffix('"')
        entry, end = [re.split('[<>"]', before[-200:])[-1], match[1]], match.end()
    yield entry + re.split(r"[,;\t|]", line[end:])


def _known_cells(headings: dict[int, str], row: Row) -> Iterator[str]:
    for place, heading in headings.items():
        cell = "".join(row.cells[place : place + 1])
        if not TIME_HEADING.fullmatch(heading):
            yield cell
        elif whole := re.fullmatch(r"(\d+)(?:[.,]0+)?", cell):
            yield whole[1]
        elif MINUTES.fullmatch(cell):
            yield cell
        elif cell.lower() not in NO_TIME:
            raise _not_minutes(row.line, cell)


def _minutes_apart(line: int, cell: str) -> list[str]:
    """Makes a cell of its own, a bare number, of an ending such as “15 minutes”."""
    if match := MINUTES.search(cell):
        return [cell[: match.start()], match[1] or match[2]]
    if OTHER_AMOUNT.fullmatch(cell) and not cell.isdecimal():
        raise _not_minutes(line, cell)
    return [cell]


def _not_minutes(line: int, cell: str) -> BadTable:
    return BadTable(line, f"Write the extra time “{cell[:80]}” in whole minutes, such as 15.")


def _is_header(cells: list[str]) -> bool:
    return "@" not in "".join(cells) and any(map(HEADINGS.fullmatch, cells))


def _people_in(line: int, cells: list[str]) -> list[Person]:
    cells = [part for cell in cells for part in _minutes_apart(line, cell)]
    words = [word for cell in cells if not cell.isdecimal() for word in cell.split()]
    addresses = [word.lower() for word in words if "@" in word]
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 20]
    name = " ".join(word for word in words if "@" not in word)
    if len(addresses) > 1 and not name and not numbers:
        return [Person("", only_address(line, "", [address]), 0) for address in addresses]
    email = only_address(line, name, addresses)
    if len(numbers) > 1 or any(number > 600 for number in numbers) or (numbers and not words):
        raise BadTable(line, "A number here means extra minutes, up to 600, after a name.")
    return [Person(name, email, sum(numbers), drops_extra_time=numbers == [0])] if words else []


def only_address(line: int, name: str, addresses: list[str]) -> str:
    """The address of one person, who may have none. Raises BadTable."""
    if bad := [a for a in addresses if len(a) > 254 or not is_email(a)]:
        raise BadTable(line, f"“{bad[0][:80]}” is not an email address.")
    if len(addresses) > 1 or len(name) > 120:
        raise BadTable(line, "This looks like several people. Put each on a line of their own.")
    return "".join(addresses)
