"""A Word document, read as the typed text that it looks like, with its tables."""

import io
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from config.children import ChildPool
from config.files.office import Sheet
from config.files.tables import Row
from config.files.text import UnreadableFile
from planner.importers import labels
from planner.importers.batch import Batch, Pasted
from planner.importers.columns import Layout, guessed_layout, headed_layout, nth
from planner.importers.lines import Line, places
from planner.importers.numbered import read_lines
from planner.importers.sheets import read_sheet
from planner.importers.wordcode import with_code
from planner.importers.wordlimits import check_body, check_markup
from planner.importers.wordlists import Node, W
from planner.importers.wordtext import Paragraphs

# python-docx keeps a whole file long after it is read.
READING_WORD = ChildPool(4, needs_django=True, raises=(UnreadableFile,))

Cell = list[Line]
LABEL = re.compile(r"[(\[]?(?:\d{1,4}|[a-hA-H])[.)\]]?")
BOX = re.compile(r"[☐□❏○◯Oo]?|\[ ?\]|\( ?\)|(\d{1,2})")
ANSWERING = ("option", "options", "key", "right", "wrong", "back")


@dataclass
class Table:
    rows: list[list[Cell]]

    @property
    def sheet(self) -> Sheet:
        sheet = Sheet("")
        for cells in self.rows:
            number = next(line.number for cell in cells for line in cell)
            sheet.rows.append(Row(number, ["\n".join(x.text for x in cell) for cell in cells]))
            sheet.styled |= {(number, n): c[0].styles_of() for n, c in enumerate(cells) if c}
        return sheet


@dataclass
class WordFile:
    lines: list[Line] = field(default_factory=list)
    tabled: Batch = field(default_factory=Batch)  # from tables that hold whole questions
    tables: list[Table] = field(default_factory=list)  # the others


def read_word(data: bytes) -> Batch:
    """Raises UnreadableFile."""
    return READING_WORD.call(_questions_in, data)


def word_text(data: bytes) -> str:
    """All its words, with its equations and code. Raises UnreadableFile."""
    return READING_WORD.call(_text_in, data)


def _questions_in(data: bytes) -> Batch:
    file = _open(data)
    batch = read_lines(file.lines)
    if not batch.questions and file.tabled.questions:
        first = file.tabled.questions[0].line
        above = [line for line in file.lines if line.number < first and line.text]
        batch.heading = [line.text for line in above]
        batch.left_out = [r for r in batch.left_out if not above or r.line != above[0].number]
    elif not batch.questions and file.tables:
        sheet = max((table.sheet for table in file.tables), key=lambda sheet: len(sheet.rows))
        layout = guessed_layout(sheet.rows)
        if "key" in layout.roles or "back" in layout.roles:
            inside = range(sheet.rows[0].line, sheet.rows[-1].line + 1)
            outside = [remark for remark in batch.left_out if remark.line not in inside]
            batch = read_sheet(sheet, layout)
            batch.left_out += outside
    batch.questions = sorted([*batch.questions, *file.tabled.questions], key=lambda q: q.line)
    batch.left_out += file.tabled.left_out
    return batch


def _text_in(data: bytes) -> str:
    paragraphs, body = _document(data)
    lines: list[Line] = []
    for block in _within(body, "p", "tbl"):
        if block.tag == f"{W}p":
            lines += paragraphs.lines(block)
        else:
            rows = _table(block, paragraphs).sheet.rows
            lines += [Line(row.line, "\t".join(row.cells)) for row in rows]
    return "\n".join(line.text for line in with_code(lines) if line.text)


def _document(data: bytes) -> tuple[Paragraphs, Node]:
    from docx import Document

    try:
        check_markup(data)
        document = Document(io.BytesIO(data))
        check_body(document.element.body)
        return Paragraphs(document), document.element.body
    except UnreadableFile:
        raise
    except Exception:  # the library has many ways to choke on a damaged file
        raise UnreadableFile("This Word file is damaged. Paste its text instead.") from None


def _open(data: bytes) -> WordFile:
    paragraphs, body = _document(data)
    file, apart = WordFile(), False
    for block in _within(body, "p", "tbl"):
        if block.tag == f"{W}p":
            lines = paragraphs.lines(block)
        else:
            lines = _take_table(_table(block, paragraphs), file)
        for line in lines[:1]:
            line.apart = apart
        apart = not lines
        file.lines += lines
    file.lines = with_code(file.lines)
    return file


def _within(node: Node, *names: str) -> Iterator[Node]:
    """Its children of these names, even those inside a content control."""
    tags = [W + name for name in names]
    for child in node:
        if child.tag in tags:
            yield child
        elif child.tag in (f"{W}sdt", f"{W}sdtContent", f"{W}customXml"):
            yield from _within(child, *names)


def _table(node: Node, paragraphs: Paragraphs) -> Table:
    def lines_in(cell: Node) -> Cell:
        lines: Cell = []
        for block in _within(cell, "p", "tbl"):
            is_table = block.tag == f"{W}tbl"
            lines += _flattened(_table(block, paragraphs)) if is_table else paragraphs.lines(block)
        lines = with_code(lines)
        shading = cell.find(f"{W}tcPr/{W}shd")
        if shading is not None and shading.get(f"{W}fill", "auto") not in ("auto", "FFFFFF"):
            for line in lines:  # rows may be striped, so this only suggests a key
                line.styles["colour"] = places(0, len(line.text))
        return lines

    rows = [[lines_in(cell) for cell in _within(row, "tc")] for row in _within(node, "tr")]
    return Table([cells for cells in rows if any(cells)])


def _take_table(table: Table, file: WordFile) -> list[Line]:
    """Returns its lines, unless it holds whole questions."""
    sheet = table.sheet
    layout = headed_layout(sheet.rows)
    layout = layout if layout and "question" in layout.roles else None
    asking = layout.roles.index("question") if layout else 0
    texts = [nth(row.cells, asking).strip(". ") for row in sheet.rows[1:]]
    if grid := _grid(sheet):
        batch = Batch(grid)
    elif layout and all(map(str.isdecimal, texts)):  # a list of keys, under “Question | Answer”
        heading = Line(sheet.rows[0].line, "Answers:", apart=True)
        return [heading, *_flattened(Table(table.rows[1:]))]
    elif layout and sum(map(bool, layout.roles)) > 1 and not _is_wording(sheet, layout, file):
        batch = read_sheet(sheet, layout)
    else:
        file.tables.append(table)
        return _flattened(table)
    questions = {question.line: question for question in batch.questions}
    for row, cells in zip(sheet.rows, table.rows, strict=True):
        for line in (line for cell in cells for line in cell if row.line in questions):
            questions[row.line].pictures += line.pictures
            questions[row.line].notes += line.notes
    file.tabled.questions += batch.questions
    file.tabled.left_out += batch.left_out
    return []


def _is_wording(sheet: Sheet, layout: Layout, file: WordFile) -> bool:
    """Under a numbered question, a table that gives no answers is one to read or to fill in."""
    if not (file.lines and labels.NUMBERED.match(file.lines[-1].text)):
        return False
    columns = [n for n, role in enumerate(layout.roles) if role in ANSWERING]
    body = sheet.rows[(layout.header or 0) + 1 :]
    return not any(nth(row.cells, n) for row in body for n in columns)


def _grid(sheet: Sheet) -> list[Pasted]:
    """Statements down the side, a scale along the top, and boxes or points between them."""
    header, *body = sheet.rows or [Row(0, [])]
    body = [row for row in body if len(row.cells) == len(header.cells) or any(row.cells[1:])]
    start = len(header.cells)
    while body and start > 1 and header.cells[start - 1]:
        if not all(BOX.fullmatch(nth(row.cells, start - 1)) for row in body):
            break
        start -= 1
    scale = [" ".join(cell.split()) for cell in header.cells[start:]]
    points = {tuple(row.cells[start:]) for row in body}
    alike = len({tuple(sorted(own)) for own in points if any(map(str.isdecimal, own))}) < 2
    if not alike:  # reversed statements have the same points, but a table of figures has not
        return []
    if len(scale) < 2 or len(points) > 2 or (len(body) < 2 and any(map(any, points))):
        return []
    questions, topic = [], ""
    for row in sheet.rows[1:]:
        text = max(row.cells[:start], key=len)
        if len(row.cells) < len(header.cells):  # merged into a heading
            topic = text
            continue
        number = labels.NUMBERED.match(text)
        text = text[number.end() if number else 0 :]
        question = Pasted(text, list(scale), line=row.line, type="scale", topic=topic)
        if all(map(str.isdecimal, row.cells[start:])):
            question.option_points = dict(enumerate(map(float, row.cells[start:])))
        questions.append(question)
    return questions


def _flattened(table: Table) -> list[Line]:
    """A table used to lay out a quiz gives its cells in order. Any other gives a line per row."""
    lines: list[Line] = []
    for row in _keys_across(table) or table.rows:
        cells = [cell for cell in row if cell]
        firsts = [cell[0].text for cell in cells]
        labelled = cells[1:] and LABEL.fullmatch(firsts[0]) and not all(map(_is_figure, firsts))
        if labelled or any(labels.LETTERED.match(t) or labels.NUMBERED.match(t) for t in firsts):
            lines += _with_labels(cells)
        elif len(cells) == 1 and not (lines and lines[-1].tabled and len(row) > 1):
            lines += cells[0]
        else:
            lines.append(_table_row(row))
    return lines


def _table_row(row: list[Cell]) -> Line:
    """Empty cells are kept, so that the others stay under their headings."""
    number = next(line.number for cell in row for line in cell)
    cells = [_joined(cell, " ") if cell else Line(number, " ") for cell in row]
    line = _joined(cells, " | ")
    line.tabled = True
    return line


def _keys_across(table: Table) -> list[list[Cell]]:
    """Numbers along one row with their letters under them, turned into a row for each."""
    pairs = [
        [number, letter]
        for above, under in zip(table.rows[::2], table.rows[1::2], strict=False)
        for number, letter in zip(above, under, strict=False)
        if number and letter and number[0].text.isdecimal()
    ]
    lettered = all(re.fullmatch("[A-Ha-hT]", letter[0].text) for _, letter in pairs)
    return pairs if lettered and len(pairs) >= len(table.rows) else []


def _is_figure(text: str) -> bool:
    return bool(re.fullmatch(r"[\d\s.,%-]*\d%?", text))


def _with_labels(row: list[Cell]) -> Iterator[Line]:
    """A number or letter in a cell of its own goes before the next cell, and a tick after."""
    cells = deque(row)
    while cells:
        cell = cells.popleft()
        if cells and len(cell) == 1 and LABEL.fullmatch(cell[0].text):
            cell[0].text += "." if cell[0].text.isalnum() else ""
            words = cells.popleft()
            if words[0].block:
                cell = [*cell, *words]
            else:
                cell = [_joined([cell[0], words[0]], " "), *words[1:]]
        if cells and re.fullmatch(labels.TICK, cells[0][0].text):
            tick = cells.popleft()
            cell = [*cell[:-1], _joined([cell[-1], Line(tick[0].number, "✓")], " ")]
        yield from cell


def _joined(lines: list[Line], between: str) -> Line:
    joined = Line(lines[0].number, "", listed=lines[0].listed)
    for line in lines:
        joined.text += between if joined.text else ""
        for style, own in line.styles.items():
            joined.styles[style] = joined.styles.get(style, 0) | own << len(joined.text)
        joined.text += line.text
        joined.pictures += line.pictures
        joined.notes += line.notes
    return joined
