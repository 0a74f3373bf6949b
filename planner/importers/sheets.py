"""Questions in a table, one to a row: CSV, Excel, pasted cells or a table in Word."""

import re
from collections import defaultdict
from operator import eq

from assessments.document.values import fold
from config.files.office import Sheet
from config.files.tables import BadTable, Row, read_table, unguarded, without_totals
from planner.draft.parts import MAX_QUESTIONS
from planner.importers.batch import Batch, Pasted, Picture
from planner.importers.choices import Choice, mark_choices, take_styled_key
from planner.importers.columns import Layout, nth
from planner.importers.keys import Readings, readings_of, settle, settle_truths, take_typed_key
from planner.importers.labels import LETTERED, letter_of
from planner.importers.limits import TABLE
from planner.importers.lines import Line
from planner.importers.numberkeys import number_key
from planner.importers.typed.fields import take_details
from planner.importers.verbatim import as_typed

TYPES = {
    "choice": r"(multiple|single) ?choice|mcq?|radio|choice",
    "checkboxes": r"check ?box(es)?|multi(ple)? ?(select|response|answers?)|m[ars]",
    "truefalse": r"true ?(or )?false|t ?f",
    "yesno": r"yes ?(or )?no",
    "text": r"short( ?(answer|text))?|fill ?in( the)?( ?blanks?)?|text|sa|fib",
    "longtext": r"essay|open( ended)?|long ?(answer|text)|paragraph|free text",
    "number": r"num(ber|eric|erical)?",
    "scale": r"scale|likert",
    "dropdown": r"drop ?down",
    "rating": r"nps",
}
LISTING = ("choice", "checkboxes", "dropdown")
YES = re.compile(r"y|yes|true|1|x|r|reversed?|sí|oui|ja|sim|✓|-1")
NO = re.compile(r"|n|no|false|0|non|nein|não|-")


def sheet_in(text: str) -> tuple[Sheet, list[BadTable]]:
    """The table in a text, and the lines that could not be read."""
    faults: list[BadTable] = []
    rows = read_table(text, faults, TABLE)
    rows = [Row(row.line, list(map(unguarded, row.cells))) for row in rows]
    # A line of dashes is the rule under a pasted table's header.
    return Sheet("", [row for row in rows if "".join(row.cells).strip(" \t-:\xa0")]), faults


def read_sheet(sheet: Sheet, layout: Layout) -> Batch:
    batch, keys = Batch(), list[tuple[Pasted, str, Readings]]()
    header = None if layout.header is None else sheet.rows[layout.header]
    last = without_totals(sheet.rows)[-1].line
    width = len(header.cells) if header else None
    has_columns = sum(map(bool, layout.roles)) > 1
    headings = list(map(fold, header.cells)) if header else []
    for row in sheet.rows:
        if len(batch.questions) > MAX_QUESTIONS:  # too many for any plan, so it will be refused
            break
        filled = [cell.strip() for cell in row.cells if cell.strip()]
        shown = " | ".join(filled)
        alone = len(filled) == 1 and has_columns
        titles = alone and not header and not batch.questions
        if titles or (header and row.line < header.line):
            if batch.heading or len(shown) > 120:
                batch.leave_out(row.line, "This is above the questions.", shown)
            else:
                batch.heading = [shown]
        elif len(row.cells) == width and all(map(eq, map(fold, row.cells), headings)):
            continue
        elif width and "".join(row.cells[max(width, len(layout.roles)) :]).strip():
            message = (
                "This row has more cells than the header. Quote a text with a separator in it."
            )
            batch.leave_out(row.line, message, shown)
        elif row.line > last and header and "back" not in layout.roles:
            batch.leave_out(row.line, "This looks like a total, not a question.", shown)
        elif question := _question(row, sheet, layout, keys):
            batch.questions.append(question)
        elif not all(map(str.isdecimal, filled)):  # a template numbers its empty rows
            batch.leave_out(row.line, "This row has no question.", shown)
    settle(keys)
    settle_truths(batch.questions)
    _note_unused(header, sheet, layout, batch)
    return batch


def _note_unused(header: Row | None, sheet: Sheet, layout: Layout, batch: Batch) -> None:
    body = [row.cells for row in sheet.rows if not header or row.line > header.line]
    headings = header.cells if header else [""] * max(map(len, body))
    for n, heading in enumerate(headings[:100]):
        values = [value for cells in body if (value := nth(cells, n).strip())]
        numbering = all(value.rstrip(".") == str(number) for number, value in enumerate(values, 1))
        if not nth(layout.roles, n) and not numbering:
            name = f"“{heading.strip()[:60]}”" if heading.strip() else str(n + 1)
            batch.leave_out((header or sheet.rows[0]).line, f"The column {name} is not used.")


def _question(
    row: Row, sheet: Sheet, layout: Layout, keys: list[tuple[Pasted, str, Readings]]
) -> Pasted | None:
    cells: dict[str, list[str]] = defaultdict(list)
    choices, slots = [], layout.option_places
    for n, (role, cell) in enumerate(zip(layout.roles, map(str.strip, row.cells), strict=False)):
        if cell:
            cells[role].append(cell)
        if cell and role in ("option", "right", "wrong"):
            styles = sheet.styled.get((row.line, n), set())
            label = str(slots[n] + 1) if role == "option" else ""
            choices.append(Choice(label, cell, Line(row.line, cell), role == "right", styles))
    if all(choice.label for choice in choices):
        choices.sort(key=lambda choice: int(choice.label))
    one = {role: "\n".join(values) for role, values in cells.items()}
    if "question" not in one:
        return None
    question = Pasted(one["question"], line=row.line, topic=one.get("topic", ""))
    take_details(question, one)
    _take_facts(question, one)
    if any(role and (row.line, n) in sheet.dates for n, role in enumerate(layout.roles)):
        question.note("Excel has made one of its cells a date. Check that it should be one.")
    key = ";".join(cells["key"])
    choices = choices or [Choice("", t, Line(row.line, t)) for t in _listed(one.get("options", ""))]
    if question.type == "yesno" and key and not choices:
        choices = [Choice("", text, Line(row.line, text)) for text in ("Yes", "No")]
    if "back" in layout.roles and not choices:
        question.type, question.answer = "card", one.get("back", "")
    elif question.type in ("text", "number", "longtext") or all(c.ticked for c in choices):
        accepted = [*cells["key"], *cells["right"]] or cells["option"]
        margin = f" ± {one['tolerance'].lstrip('±+-/ ')}" if "tolerance" in one else ""
        if margin and not number_key(f"1{margin}"):
            question.note(f"Its tolerance, “{one['tolerance'][:40]}”, is not a clear number.")
            margin = ""
        unit = f" {one['unit']}" if "unit" in one else ""
        _take_typed(question, [text + unit + margin for text in accepted])
        keyed = (n for n, role in enumerate(layout.roles) if role in ("key", "right", "option"))
        if any((row.line, n) in sheet.decimals for n in keyed):
            question.language = "en"  # a cell's number is given with a decimal point
    else:
        mark_choices(question, choices, literal=bool(key or cells["right"]))
        readings = _readings(key, question, choices)
        if not key:
            take_styled_key(question)
        elif layout.guessed and "from-1" in readings:  # with no heading, a number may be anything
            question.maybe |= {rule: readings[rule] for rule in readings if rule != "from-0"}
        else:
            keys.append((question, key, readings))
    return question


def _readings(key: str, question: Pasted, choices: list[Choice]) -> Readings:
    """A key counts columns, so an empty cell among the answers must not shift it."""
    columned = all(choice.label for choice in choices)
    slots = [int(choice.label) - 1 if columned else n for n, choice in enumerate(choices)]
    padded = [""] * (max(slots) + 1)
    for slot, text in zip(slots, question.options, strict=True):
        padded[slot] = text
    return {
        rule: {slots.index(slot) for slot in right}
        for rule, right in readings_of(key, padded).items()
        if right <= set(slots)
    }


def _take_typed(question: Pasted, accepted: list[str]) -> None:
    if question.type == "longtext":
        if accepted:
            question.note("Its model answer is left out: you mark this one yourself.")
        return
    if question.type in LISTING or (accepted and question.type in ("scale", "rating", "yesno")):
        question.type = ""
        question.note("It has no answers to choose from, so the answer is typed.")
    take_typed_key(question, "".join(accepted[:1]))
    if accepted[1:] and not question.options:
        question.type, question.details["accepted"] = "text", list(map(as_typed, accepted[1:]))
    if question.type == "number" and question.answer:
        question.type = ""  # it stays a number if it is clearly one


def _take_facts(question: Pasted, cells: dict[str, str]) -> None:
    if given := cells.get("type"):
        words = " ".join(re.sub(r"[\W_]", " ", fold(given)).split())
        question.type = next((t for t, names in TYPES.items() if re.fullmatch(names, words)), "")
        if not question.type:
            question.note(f"“{given[:40]}” is not a known type, so its answers decide.")
        elif question.type == "choice":
            question.type = ""  # some programs call it that even with several right answers
    reverse = fold(cells.get("reverse", ""))
    if YES.fullmatch(reverse):
        question.details["reverse"] = True
    elif not NO.fullmatch(reverse):
        question.note(f"“{reverse[:40]}” is neither yes nor no, so it is not reversed.")
    if name := cells.get("picture"):
        question.pictures.append(Picture(name))


def _listed(cell: str) -> list[str]:
    """The answers in one cell, less their letters if they all have them."""
    mark = next((mark for mark in "\n|;," if mark in cell), "\n")
    # Where a space follows the commas that part them, “0,5” and “1,000” are numbers.
    spaced = mark == "," and ", " in cell
    parts = re.split(r",(?!\d)|(?<!\d),", cell) if spaced else cell.split(mark)
    texts = [text.strip() for text in parts if text.strip()]
    labels = [match for text in texts if (match := LETTERED.match(text)) and not match["tick"]]
    if "abcdefghij"[: len(texts)] == "".join(map(letter_of, labels)):
        return [text[label.end() :] for text, label in zip(texts, labels, strict=True)]
    return texts
