"""Finds out what a file is, and reads it. To add a format: a reader, and a line in FORMATS."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import zip_longest

from pydantic import ValidationError

from assessments.document.values import UNSTORABLE
from assessments.kinds import KINDS
from assessments.pictures import BadPicture
from config.files.archives import ZIP, office_parts
from config.files.office import Sheet, office_kind, sheets_of
from config.files.tables import Row, TableTooLarge
from config.files.text import OLD_OFFICE, UnreadableFile, decode, unfenced
from planner.draft.parts import MAX_QUESTIONS
from planner.explain import explain
from planner.importers import aiken, cards, gift, moodlexml, numbered
from planner.importers.batch import Batch, Pasted
from planner.importers.columns import Layout, guessed_layout, headed_layout
from planner.importers.limits import (
    MAX_CHARACTERS,
    MAX_LINES,
    MAX_PICTURES,
    MAX_TAGS,
    MAX_UPLOAD,
    TABLE,
    TOO_LONG,
    TOO_MANY,
    TooMany,
)
from planner.importers.pdf import pdf_text
from planner.importers.sheets import read_sheet, sheet_in
from planner.importers.typedkeys import fit_typed_keys
from planner.importers.word import read_word
from planner.planfile.schema import FileQuestion
from planner.planfile.source import PLAN_TYPE


@dataclass(frozen=True)
class Format:
    label: str
    read: Callable[[str], Batch] | None = None  # a table is read by its columns instead
    unit: str = "line"


FORMATS = {
    "numbered": Format("Typed questions", numbered.read_typed),
    "lines": Format("One question to a line", numbered.read_plain),
    "table": Format("A table (CSV)"),
    "cards": Format("Flashcards (Anki or Quizlet)", cards.read_cards),
    "gift": Format("Moodle GIFT", gift.read_gift),
    "aiken": Format("Moodle Aiken", aiken.read_aiken),
    "xml": Format("Moodle XML", moodlexml.read_moodle_xml),
}
PACKED = {"word": Format("Word document"), "excel": Format("Excel workbook", unit="row")}


@dataclass(frozen=True)
class Choices:
    """What an author may overrule."""

    format: str = ""
    sheet: str = ""
    roles: tuple[str, ...] = ()
    headed: bool | None = None
    language: str = ""  # of the plan, for a file that does not show its own


@dataclass(frozen=True)
class Import:
    format: str
    batch: Batch
    sheets: tuple[Sheet, ...] = ()
    sheet: Sheet | None = None
    layout: Layout | None = None

    @property
    def about(self) -> Format:
        return (FORMATS | PACKED)[self.format]

    @property
    def is_loose(self) -> bool:
        """Whether its format is one that a request with a list in it can also look like."""
        return self.format in ("numbered", "lines", "cards")

    @property
    def is_convincing(self) -> bool:
        """Whether this is surely questions, and not material that has a list or a table in it."""
        questions = self.batch.questions
        if self.layout:
            return bool(questions) and (not self.layout.guessed or "key" in self.layout.roles)
        if self.format == "lines":
            return len(questions) > 2 and all(q.text.endswith("?") for q in questions)
        taken = sum(1 + len(question.options) for question in questions)
        return taken >= max(len(self.batch.left_out), 1) or self.format in ("gift", "xml")


def is_plan_file(data: bytes) -> bool:
    with contextlib.suppress(UnreadableFile):
        return bool(PLAN_TYPE.search(decode(data)))
    return False


def read_questions(data: bytes, choices: Choices | None = None) -> Import:
    """Raises UnreadableFile, whose message names the cause."""
    if len(data) > MAX_UPLOAD:
        raise UnreadableFile(f"A file of questions may be {MAX_UPLOAD // 2**20} MB at most.")
    choices, kind = choices or Choices(), office_kind(data)
    if kind == "word":
        found = Import(kind, read_word(data))
    elif kind == "excel":
        found = _read_workbook(data, choices)
    elif data.startswith((ZIP, OLD_OFFICE)):
        raise UnreadableFile(
            "This is not a Word (.docx) or Excel (.xlsx) file, or it is damaged or has a password. "
            "Save it as one of those, or as text. From Anki, export “Notes in Plain Text”."
        )
    else:
        found = _read_text(pdf_text(data) if data.startswith(b"%PDF-") else decode(data), choices)
    fit_typed_keys(found.batch.questions[:MAX_QUESTIONS], choices.language)
    _check(found.batch)
    return found


def _read_text(text: str, choices: Choices) -> Import:
    is_xml = moodlexml.is_moodle_xml(text) and choices.format in ("", "xml")
    if is_xml and text.count("<question ") > 2 * MAX_QUESTIONS:  # a category is one too
        raise TooMany(TOO_MANY)
    if is_xml and text.count("<") > MAX_TAGS:
        raise TooMany(f"This has more than {MAX_TAGS:,} XML tags. Split it into smaller files.")
    if not is_xml and (len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES):
        raise UnreadableFile(TOO_LONG)
    text = UNSTORABLE.sub("", re.sub("[\x0b\x0c\u2028\u2029]", "\n", text))
    text = unfenced(text)
    as_typed = cache(lambda: numbered.read_typed(text))  # telling the format takes this too
    name = choices.format or ("xml" if is_xml else _detect(text, as_typed))
    if read := FORMATS[name].read:
        return Import(name, as_typed() if name == "numbered" else read(text))
    sheet, faults = sheet_in(text)
    found = _read_table(name, sheet, choices)
    for fault in faults:
        found.batch.leave_out(fault.line, str(fault))
    return found


def _detect(text: str, as_typed: Callable[[], Batch]) -> str:
    """Names a text's format, trying the most distinctive first."""
    if cards.is_anki(text):
        return "cards"
    if numbered.shows_blocks(text):  # whose bars and commas would pass for a table's
        return "gift" if gift.is_gift(text) else "numbered"
    try:
        rows = sheet_in(text)[0].rows
    except TableTooLarge:
        if "\n" in text.strip() or not cards.is_cards(text):
            raise
        return "cards"  # Quizlet can put a whole deck on one line
    layout = headed_layout(rows)
    if layout and sum(map(bool, layout.roles)) > 1:
        return "table"
    if gift.is_gift(text):
        return "gift"
    if aiken.is_aiken(text):
        return "aiken"
    typed = as_typed()
    taken = sum(1 + len(question.options) for question in typed.questions)
    even = _is_even(rows)
    columned = (even and "key" in guessed_layout(rows).roles) or all(
        "\t" in question.text for question in typed.questions
    )
    if taken > len(typed.left_out) and not (columned and taken == len(typed.questions)):
        return "numbered"
    if even or (layout and len(rows) > 1):
        return "table"
    return "cards" if cards.is_cards(text) else "numbered" if typed.questions else "lines"


def _is_even(rows: list[Row]) -> bool:
    """Whether most rows have three cells or more, and are not just sentences with commas."""
    wide = [row.cells for row in rows if sum(bool(cell.strip()) for cell in row.cells) > 2]
    if not wide or len(wide) < 0.7 * sum(len(row.cells) > 1 for row in rows):
        return False
    usual = Counter(map(len, wide)).most_common(1)[0][1]
    asking = sum(any(cell.strip().endswith(("?", ":")) for cell in cells[:2]) for cells in wide)
    return 2 * len(wide) > len(rows) and (
        usual >= max(0.9 * len(wide), 2) or 2 * asking > len(wide)
    )


def _read_workbook(data: bytes, choices: Choices) -> Import:
    sheets = sheets_of(data, TABLE)
    named = [sheet for sheet in sheets if sheet.name == choices.sheet]
    sheet = next(iter(named or [s for s in sheets if headed_layout(s.rows)] or sheets))
    found = _read_table("excel", sheet, choices)
    for other in sheets:
        if other is not sheet:
            found.batch.leave_out(1, f"The sheet “{other.name}” is not read.")
    if any(name.startswith("xl/media/") for name in office_parts(data)):
        found.batch.leave_out(1, "Pictures in a workbook are left out.")
    return replace(found, sheets=tuple(sheets))


def _read_table(name: str, sheet: Sheet, choices: Choices) -> Import:
    sheet.rows = [row for row in sheet.rows if "".join(row.cells).strip()]
    if not sheet.rows:
        return Import(name, Batch())
    layout = headed_layout(sheet.rows) or guessed_layout(sheet.rows)
    if choices.headed is not None and choices.headed != (layout.header is not None):
        first = next((n for n, row in enumerate(sheet.rows) if any(row.cells[1:])), 0)
        layout = replace(layout, header=first if choices.headed else None)
    if choices.roles and any(
        a != b for a, b in zip_longest(choices.roles, layout.roles, fillvalue="")
    ):
        layout = replace(layout, roles=choices.roles, guessed=False)
    return Import(name, read_sheet(sheet, layout), (sheet,), sheet, layout)


def _check(batch: Batch) -> None:
    """Leaves out what no plan could hold, and says what is amiss with the rest."""
    if len(batch.questions) > MAX_QUESTIONS:
        raise TooMany(TOO_MANY)
    if sum(bool(p.data) for q in batch.questions for p in q.pictures[:1]) > MAX_PICTURES:
        raise TooMany(f"This has more than {MAX_PICTURES} pictures. Split it up.")
    kept = []
    for question in batch.questions:
        question.text, *question.options = map(_breakable, [question.text, *question.options])
        if fault := _fault_in(question):
            batch.leave_out(question.line, fault, question.text)
            continue
        _check_pictures(question)
        if len(set(question.options)) < len(question.options) or "" in question.options:
            question.note("Some of its answers are empty or the same.")
        elif len(question.options) == 1:
            question.note("It has only one answer to choose from.")
        kept.append(question)
    batch.questions = kept


def _breakable(text: str) -> str:
    """Some web pages are copied with every space a no-break one, so that no line could wrap."""
    return text.replace("\xa0", " ") if " " not in text and text.count("\xa0") > 2 else text


def _fault_in(question: Pasted) -> str:
    if not question.text and not question.pictures:
        return "This question has no wording."
    try:
        FileQuestion.model_validate(
            question.wording(KINDS["learn" if question.stated_type.is_card else "exam"])
        )
    except ValidationError as failure:
        error = failure.errors()[0]
        part = {"text": "wording", "rows": "pairs"}.get(str(error["loc"][0]), error["loc"][0])
        what = "an answer" if len(error["loc"]) > 1 else f"its {part}"
        return f"This is left out: {what} {explain(error)}."
    return ""


def _check_pictures(question: Pasted) -> None:
    if len(question.pictures) > 1:
        question.note("A question has one picture, so only its first is kept.")
    for picture in question.pictures[:1]:
        try:
            fault = "" if picture.data and picture.thumbnail else "is not in the file"
        except BadPicture:
            fault = "is too large, damaged, or not a PNG, JPEG, WebP or GIF"
        question.pictures = [] if fault else [picture]
        if fault:
            question.note(f"Its picture {fault}. You can add it afterwards.")
            question.doubt = f"had a picture, “{picture.name[:200]}”, that was not brought in"
