"""Finding a table's headings, which some services spread over two or three rows."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest

from assessments.document.document import Document
from assessments.document.question import Question
from assessments.document.values import fold
from assessments.questions import type_of
from assessments.results.reading.wording import loose, unnumbered
from config.files.tables import ANY_TABLE, BadTable, Row, Size, filled_width, read_table, unguarded

HEADER_WITHIN = 30  # rows; a title and notes may come first
LONGEST_HEADING = 20_000  # characters; a question and its row may have 10,000 between them
IMPORT_ID = re.compile(r"""\s*\{\s*["']ImportId["']""")  # Qualtrics' third row
TIME_ZONE = re.compile(r'"timeZone":\s*"([^"]+)"')
QUALTRICS_COLUMNS = {"StartDate", "EndDate", "RecordedDate", "ResponseId", "ResponseID", "V1"}
WHOLE_ANSWER = {"", "response", "open-ended response"}  # in SurveyMonkey's second row
CODED = re.compile(r"(\w+(?:\[[\w-]+\])*)[.:] +(.+)", re.S)  # LimeSurvey's “code. Wording”


@dataclass(frozen=True)
class Heading:
    label: str  # what it is called when the table is written out again
    text: str  # its wording, or its code where it has no wording
    code: str = ""  # where it has both
    bare: str = ""  # its wording without a code or a number in front

    @classmethod
    def of(cls, text: str) -> "Heading":
        text = text[:LONGEST_HEADING]
        coded = CODED.fullmatch(text)
        return cls(text, text, *(coded.groups() if coded else ("", unnumbered(text))))

    @cached_property
    def names(self) -> set[str]:
        """Each of its texts, as `loose` leaves it."""
        return set(map(loose, {self.text, self.code, self.bare}))

    @property
    def part(self) -> str:
        """The row or box in “Question [Row]” or “Question - Row”."""
        if self.bare.endswith("]"):
            return self.bare[:-1].rpartition("[")[2]
        return self.bare.rpartition(" - ")[2] if " - " in self.bare else ""


@dataclass(frozen=True)
class Table:
    line: int
    headings: list[Heading]
    rows: list[Row]
    row_numbers: dict[
        int, int
    ]  # by line, as a spreadsheet shows them; a cell may have several lines
    zone: str = ""  # of its times, if it says


def table_of(document: Document, text: str, size: Size = ANY_TABLE) -> Table:
    """The header is the row that names the most questions. Raises BadTable."""
    every = read_table(text, size=size)
    ids = [row for row in every if any(map(IMPORT_ID.match, row.cells[:3]))]
    id_lines = {row.line for row in ids}
    rows = [row for row in every if row.line not in id_lines]
    if not rows:
        raise BadTable(1, "This file is empty.")
    names = _names(document)
    start = rows.index(max(rows[:HEADER_WITHIN], key=lambda row: _likeness(row, names)))
    if ids and every.index(ids[0]) == 2 and len(rows[0].cells) == len(rows[1].cells):
        start, headings = 0, _coded(_pairs(rows[0], rows[1]))
    elif start and (headings := _under(document, rows[start - 1], rows[start])):
        start -= 1
    else:
        headings = _under(document, *rows[start : start + 2]) if rows[start + 1 :] else []
    first, rest = rows[start], rows[start + 1 :]
    header = [first]
    if headings:
        header.append(rest.pop(0))
    else:
        headings = [Heading.of(unguarded(cell.strip())) for cell in first.cells]
    if not headings[-1].label:
        labels = [heading.label for heading in headings]
        headings = headings[: max(1, *map(filled_width, [labels, *(row.cells for row in rest)]))]
    # Two downloads pasted together repeat their header.
    repeats = [row.cells for row in header if any(row.cells)]
    zone = TIME_ZONE.search("".join(ids[0].cells)) if ids else None
    people = [row for row in rest if row.cells not in repeats]
    size.check(first.line, cells=len(headings) * len(people))  # short rows are filled out
    return Table(first.line, headings, people, _row_numbers(every), zone[1] if zone else "")


def _row_numbers(rows: list[Row]) -> dict[int, int]:
    numbers, extra = {}, 0
    for row in rows:
        numbers[row.line] = row.line - extra
        extra += "".join(row.cells).count("\n")
    return numbers


def _names(document: Document) -> set[str]:
    names = set()
    for question in document.questions:
        names |= {question.text, *type_of(question).columns(question)}
        names |= {f"{question.text} {part}" for part in _parts(question)}
        names |= {f"{question.id}[{row.id}]" for row in question.rows}
        names |= {row.text for row in question.rows}
    return set(map(loose, names)) - {""}


def _parts(question: Question) -> list[str]:
    return [row.text for row in question.rows] + [option.text for option in question.options]


def _likeness(row: Row, names: set[str]) -> tuple[int, bool]:
    """How many questions it names, and whether it is more than a title."""
    cells = [cell for cell in map(str.strip, row.cells) if cell]
    headings = [Heading.of(cell) for cell in set(cells)]
    said = {name for heading in headings for name in (*heading.names, loose(heading.part))}
    return len(said & names), len(cells) > 1


def _pairs(upper: Row, lower: Row) -> list[tuple[str, str]]:
    pairs = zip_longest(upper.cells, lower.cells, fillvalue="")
    return [(above.strip(), below.strip()) for above, below in pairs]


def _coded(pairs: list[tuple[str, str]]) -> list[Heading]:
    return [
        Heading(code, words or code, code, unnumbered(words.removeprefix(f"{code} - ")))
        for code, words in pairs
    ]


def _under(document: Document, upper: Row, lower: Row) -> list[Heading]:
    """The headings that two rows make together, or none if the lower is a person's."""
    pairs = _pairs(upper, lower)
    if _words_under_codes(document, pairs):
        return _coded(pairs)
    if not _parts_under_questions(document, pairs):
        return []
    headings, question = [], ""
    for words, part in pairs:
        question = words or question
        whole = fold(part) in WHOLE_ANSWER
        headings.append(Heading.of(words if whole else f"{question} - {part}"))
    return headings


def _words_under_codes(document: Document, pairs: list[tuple[str, str]]) -> bool:
    """As Qualtrics writes them. Its dates and ids, unlike their headings, have digits or a “_”."""
    own = [words for code, words in pairs if code in QUALTRICS_COLUMNS]
    if len(own) > 1 and all(words and not re.search(r"[\d_]", words) for words in own):
        return True
    wordings = {loose(question.text) for question in document.questions}
    ids = {fold(question.id) for question in document.questions}
    stems = (re.split(r"[.\[]", fold(code))[0] for code, _ in pairs)
    found = [
        words
        for stem, (_, words) in zip(stems, pairs, strict=True)
        if stem in ids or re.match(r"q\d", stem)
        if {loose(part) for part in (unnumbered(words), *words.split(" - "))} & wordings - {""}
    ]
    return 2 * len(found) > len(document.questions)


def _parts_under_questions(document: Document, pairs: list[tuple[str, str]]) -> bool:
    """As SurveyMonkey writes them: a question once, over a column for each row or box."""
    below = [part for _, part in pairs]
    if ("respondentid", "") in ((loose(words), part) for words, part in pairs):
        return True
    if "Open-Ended Response" in below or below.count("Response") > max(
        1, len(document.questions) // 2
    ):
        return True
    if {*below} == {"", "Response"} and not below[0]:
        return True
    parts = {
        (loose(question.text), loose(part))
        for question in document.questions
        for part in _parts(question)
    }
    return any(
        not beside and {(loose(words), loose(part)), (loose(words), loose(next_part))} <= parts
        for (words, part), (beside, next_part) in pairwise(pairs)
    )
