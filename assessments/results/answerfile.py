"""Answers gathered elsewhere: a table with a row for each person, from any survey service."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from assessments.document.document import Document
from assessments.document.question import Question
from assessments.document.values import clean_text
from assessments.questions import type_of
from assessments.questions.base import Answer, BadAnswer
from assessments.questions.numerals import marks_of
from assessments.results.reading import details
from assessments.results.reading.codes import READINGS, coding_of
from assessments.results.reading.headings import Table, table_of
from assessments.results.reading.matching import Matching
from assessments.results.reading.moments import order_in
from assessments.results.reading.targets import layout_in, targets_of
from assessments.results.reading.totals import total_lines
from assessments.results.reading.values import AnswerReader
from assessments.results.reading.wording import listed, quoted
from config.files.tables import BadTable, Row, unguarded

DECIMAL_COMMA = re.compile(r"(?!-?[1-9]\d{0,2},\d{3}$)-?[\d.]+,\d+")
MAYBE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
MOST_FAULTS = 20


@dataclass(frozen=True)
class Choices:
    """What the author has said of a file, where it does not say for itself."""

    columns: Mapping[int, str] = field(default_factory=dict)  # keys, in place of those found
    codes: str = ""  # a key of `codes.READINGS`
    dates: str = ""  # a key of `moments.ORDERS`
    unfinished: bool = False  # whether those who did not finish count


@dataclass
class AnswerFile:
    header: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    answers: list[dict[str, Answer]] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)  # by line
    totals: list[int] = field(default_factory=list)  # the lines that are sums, not people
    warnings: list[tuple[int, str]] = field(default_factory=list)  # by line
    answer_columns: set[int] = field(default_factory=set)


@dataclass(slots=True)
class Person:
    line: int
    written: list[str]  # as in the file
    cells: list[str]  # trimmed, and fit to store
    answers: dict[str, Answer] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)  # about the answers that are left out


class Reading:
    """All that is understood of a file. Raises BadTable if it is no table."""

    def __init__(self, document: Document, text: str, choices: Choices) -> None:
        self.document, self.choices = document, choices
        self.table: Table = table_of(document, text)
        self.matching = Matching(document, self.table)
        self.keys = [choices.columns.get(n, key) for n, key in enumerate(self.matching.keys)]
        self.places: dict[str, list[int]] = {}
        for place, key in enumerate(self.keys):
            self.places.setdefault(key, []).append(place)
        self.targets = {target.key: target for target in targets_of(document)}
        self.answer_columns = {n for n, key in enumerate(self.keys) if key in self.targets}
        self.misshapen: list[tuple[int, str]] = []  # rows whose cells do not fit the header
        self.left_out: list[tuple[int, str]] = []  # rows that are not people, and why
        self.totals: list[int] = []
        self.unfinished: list[int] = []
        self.people = self._people()
        cells = [person.cells for person in self.people]
        self.readers = [AnswerReader(q, self.places, cells) for q in document.questions]
        given = {reader.question.id: reader.picks_given for reader in self.readers}
        coded = details.may_be_coded(self.table.headings, cells)
        self.coding = coding_of(given, list(document.questions), choices.codes, may_be_coded=coded)
        self.date_order = choices.dates or order_in({cell for row in cells for cell in row})
        self._read_answers()

    @property
    def missing(self) -> list[str]:
        """The keys of the targets that have no column."""
        layouts = (layout_in(question, self.places) for question in self.document.questions)
        return [key for layout in layouts for key in layout if key not in self.places]

    @property
    def doubts(self) -> dict[int, str]:
        """Why a column's match is not certain, for those that the author has not changed."""
        found = self.matching
        return {n: why for n, why in found.doubts.items() if self.keys[n] == found.keys[n]}

    @property
    def unused(self) -> list[int]:
        """The columns that are not read, other than a service's own."""
        return [
            place
            for place in self.places.get("", [])
            for heading in [self.table.headings[place]]
            if place not in self.matching.marking
            and not (details.detail_in(heading) or details.is_named(heading, details.BOOKKEEPING))
            and any(person.cells[place] for person in self.people)
        ]

    @property
    def remarks(self) -> list[str]:
        """About the cells that were not read as they stand."""
        remarks, coded = [], defaultdict(list)
        for reader in self.readers:
            if name := self.coding.used.get(reader.question.id):
                coded[name].append(reader)
            for how, cells in reader.remarks.items():
                texts = list(map(quoted, dict.fromkeys(cells)))
                verb = "is" if len(texts) == 1 else "are"
                remarks.append(
                    f"In column {self.column_of(reader.question)}: {listed(texts)} {verb} {how}."
                )
        for name, readers in coded.items():
            columns = listed([self.column_of(reader.question) for reader in readers])
            first = readers[0]
            code = min(first.codes.keys() & {c.lower() for c in first.picks_given} or first.codes)
            example = f"{quoted(code.upper())} is {quoted(first.codes[code])}"
            remarks.append(f"The codes in {columns} are read as {READINGS[name]}, so {example}.")
        return remarks

    def column_name(self, place: int) -> str:
        label = self.table.headings[place].label
        return label if re.fullmatch(r"[\w.\[\]-]+", label) else quoted(label)

    def column_of(self, question: Question) -> str:
        """The name of its first column."""
        own = (n for n in self.answer_columns if self.targets[self.keys[n]].question is question)
        return self.column_name(min(own))

    def _people(self) -> list[Person]:
        headings, people = self.table.headings, []
        width = len(headings)
        others = [place for place in range(width) if place not in self.answer_columns]
        for row in self.table.rows:
            written = row.cells if len(row.cells) == width else [*row.cells, *[""] * width][:width]
            if "".join(row.cells[width:]).strip():
                message = f"This row has {len(row.cells)} cells, but the header has {width}."
                self.misshapen.append(
                    (row.line, f"{message} Put quotes around a text with a separator.")
                )
            # With nothing but answers in the file, an empty row is someone who gave none.
            elif not others or "".join(written).strip().strip(" -–—:"):  # a rule is nobody
                people.append(Person(row.line, written, _cleaned(written)))
        stamps = [
            n
            for key in (details.RESPONSE_ID, details.STARTED, details.SENT)
            for n in self.places.get(key, [])
        ]
        rows = [Row(person.line, person.cells) for person in people]
        self.totals = total_lines(rows, self._is_answer, stamps, others)
        progress = details.Progress(headings, others)
        totals = set(self.totals)
        return [person for person in people if self._counts(person, progress, totals)]

    def _counts(self, person: Person, progress: details.Progress, totals: set[int]) -> bool:
        why = progress.not_a_person(person.cells)
        if person.line in totals:
            why = "This row is a total, not a person."
        elif not why and progress.is_unfinished(person.cells):
            self.unfinished.append(person.line)
            why = "" if self.choices.unfinished else "This person did not finish."
        if why:
            self.left_out.append((person.line, why))
        return not why

    def _is_answer(self, place: int, text: str) -> bool:
        if place not in self.answer_columns:
            return False
        question = self.targets[self.keys[place]].question
        question_type = type_of(question)
        try:
            question_type.from_cells(question, [text] * len(question_type.columns(question)))
        except BadAnswer:
            return False
        return True

    def _read_answers(self) -> None:
        numbers = (cells for r in self.readers if r.type.is_numeric for cells in r.given.values())
        commas = any(DECIMAL_COMMA.fullmatch(cell) for cells in numbers for cell in cells)
        for reader in (reader for reader in self.readers if reader.columns):
            question = reader.question
            reader.codes, reader.date_order = (
                self.coding.codes.get(question.id, {}),
                self.date_order,
            )
            column = self.column_of(question)
            for person in self.people if question not in self.coding.unclear else ():
                typed = person.cells[reader.columns[0]]
                try:
                    if commas and reader.type.is_numeric:
                        _refuse_thousands(question, typed)
                    answer = reader.read(person.cells)
                except BadAnswer as bad:
                    given = "" if "text" in bad.params else f" ({quoted(typed)})"
                    person.faults.append(f"In column {column}{given}: {bad}")
                else:
                    if answer is not None:
                        person.answers[question.id] = answer


def _cleaned(cells: list[str]) -> list[str]:
    joined = "".join(cells)
    if joined.isprintable() and "'" not in joined:  # one look clears most rows
        return list(map(str.strip, cells))
    return [cell and clean_text(unguarded(cell)) for cell in cells]


def _refuse_thousands(question: Question, text: str) -> None:
    """For a file with decimal commas, which the plan's language may not have."""
    if MAYBE_THOUSANDS.fullmatch(text):
        if "." in text:
            message = "“%(text)s” may be thousands, as this file has decimal commas."
            raise BadAnswer(f"{message} Take the point out.", text=text)
        if marks_of(question.language)[0] != ",":
            message = "“%(text)s” may be a decimal, as this file has decimal commas."
            raise BadAnswer(f"{message} Take the comma out, or add a 0.", text=text)


def read_answers(document: Document, text: str, choices: Choices | None = None) -> AnswerFile:
    """The file as `formwright score` takes it, where every question needs its column."""
    try:
        reading = Reading(document, text, choices or Choices())
    except BadTable as bad:
        return AnswerFile(faults=[(bad.line, str(bad))])
    line, people = reading.table.line, reading.people
    if faults := _header_faults(reading):
        return AnswerFile(faults=[(line, fault) for fault in faults])
    unread = [(person.line, fault) for person in people for fault in person.faults]
    return AnswerFile(
        header=[heading.label for heading in reading.table.headings],
        rows=[person.written for person in people],
        answers=[person.answers for person in people],
        faults=sorted(reading.misshapen + unread, key=lambda fault: fault[0])[:MOST_FAULTS],
        totals=reading.totals,
        warnings=[
            *((line, warning) for warning in _header_warnings(reading)),
            *((number, f"{why} It is left out.") for number, why in reading.left_out),
        ],
        answer_columns=reading.answer_columns,
    )


def _header_faults(reading: Reading) -> list[str]:
    if repeated := [key for key in reading.matching.repeated if key in reading.missing]:
        return [f"There is more than one column for {repeated[0]}."]
    if missing := reading.missing:
        first = quoted(reading.targets[missing[0]].wordings[0])
        advice = f"Head each with its id, or with its wording, such as {first}."
        return [f"There is no column for {listed(missing, 10)}. {advice}", *_unused(reading)]
    if unclear := [reading.column_of(question) for question in reading.coding.unclear]:
        advice = "Say which with --codes: place, points or text."
        return [f"The codes in {listed(unclear)} can be read in more than one way. {advice}"]
    return []


def _header_warnings(reading: Reading) -> list[str]:
    guesses = [
        f"Column {reading.column_name(place)} is read as {reading.keys[place]}"
        f" ({quoted(reading.targets[reading.keys[place]].wordings[0])}): {why}."
        for place, why in sorted(reading.doubts.items())
    ]
    return [*guesses, *([] if reading.matching.by_ids else _unused(reading)), *reading.remarks]


def _unused(reading: Reading) -> Sequence[str]:
    names = list(map(reading.column_name, reading.unused))
    return [f"No question fits these columns: {listed(names, 10)}."] if names else []
