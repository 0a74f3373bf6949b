"""Reading questions as people type them, each with its key."""

import re

from assessments.document.values import fold
from planner.importers import labels
from planner.importers.batch import Batch, Pasted
from planner.importers.choices import take_styled_key
from planner.importers.doubts import note_doubts
from planner.importers.instructions import take_points_each, take_scales
from planner.importers.keys import (
    TRUTHS,
    readings_of,
    settle,
    settle_truths,
    take_inline_truths,
    take_typed_key,
)
from planner.importers.lines import Line, lines_of
from planner.importers.matching import gather_matches
from planner.importers.outline import outline_of
from planner.importers.placing import place_pictures
from planner.importers.preambles import take_preambles
from planner.importers.typed.finishing import TRUE_OR_FALSE
from planner.importers.typedkeys import fit_typed_keys

TEXT2QTI = re.compile(r"\*[a-z]\)\s|\[\*\]|=\s+[\d\[]|Quiz title:")
TITLE = re.compile(r"^(?:quiz )?title\s*:\s*", re.I)
UNWRITTEN = re.compile(r"[\s_.…]*")
STRAY = "This is not part of a question."


def _read(lines: list[Line]) -> tuple[Batch, list[Line]]:
    lines, settings = take_preambles(place_pictures(lines))
    outline = outline_of(lines)
    batch, keys, topics = outline.batch, [], outline.name_topics()
    is_text2qti = any(TEXT2QTI.match(line.text) for line in lines)
    for typed in outline.questions:
        typed.above, typed.stars_are_keys = settings.get(typed.first.number, {}), is_text2qti
        typed.listed_key = typed.listed_key or typed.above.get("answer", "")
        question = typed.read()
        batch.questions.append(question)
        own = typed.fields.get("answer", "")
        listed = typed.listed_key
        if question.text.endswith("?"):  # a list of keys may repeat the questions
            listed = listed.removeprefix(question.text).strip()
        key = listed if UNWRITTEN.fullmatch(own) else own
        if listed and fold(key).rstrip(".") != fold(listed).rstrip("."):
            question.right, key = set(), ""
            question.note(f"It has two keys: “{own[:60]}” and “{listed[:60]}”.")
        elif not key:
            take_styled_key(question)
        if question.has_key and not question.right:  # its pairs, or a range of numbers
            continue
        if not question.options:
            if fold(key) in TRUTHS and TRUE_OR_FALSE.search(outline.heading_above(typed)):
                question.type = "truefalse"
            take_typed_key(question, key)
        elif key:
            readings = readings_of(key, question.options, [c.label for c in typed.choices])
            keys.append((question, key, readings))
    settle(keys)
    take_inline_truths(batch.questions)
    settle_truths(batch.questions)
    note_doubts(outline.questions, batch.questions)
    others = [*outline.others, *(line for typed in outline.questions for line in typed.strays)]
    others = take_scales(sorted(others, key=lambda line: line.number), batch.questions)
    used = topics | take_points_each(others, topics, batch.questions)
    batch.questions = gather_matches(batch.questions)
    return batch, [line for line in others if line.number not in used]


def read_lines(lines: list[Line]) -> Batch:
    batch, others = _read(lines)
    first = batch.questions[0].line if batch.questions else 0
    above = [line for line in others if line.number < first and line.text]
    batch.heading = [TITLE.sub("", line.text, 1) for line in above]
    title = next(iter(above), None)
    for line in others:
        if line.pictures:
            batch.leave_out(line.number, "A picture here belongs to no question.")
        if line.text and (line is not title or len(line.text) > 120):
            batch.leave_out(line.number, STRAY, line.text)
        for note in line.notes:
            batch.leave_out(line.number, note)
    return batch


def shows_blocks(text: str) -> bool:
    """Whether numbered questions have code or tables in them."""
    if "```" not in text and not re.search(r"-:? *\|", text):
        return False
    lines = lines_of(text)
    starts = [n for n, line in enumerate(lines) if labels.NUMBERED.match(line.text)]
    blocks = [n for n, line in enumerate(lines) if line.block]
    return bool(starts and blocks) and starts[0] < blocks[0]


def read_typed(text: str) -> Batch:
    return read_lines(lines_of(text))


def read_plain(text: str) -> Batch:
    """Each line is a question. The first is a heading if it is the only unfinished sentence."""
    batch, lines = Batch(), lines_of(text)
    finished = [labels.is_finished(line.text) for line in lines]
    if len(lines) > 2 and not finished[0] and all(finished[1:]):
        batch.heading = [lines.pop(0).text]
    for line in lines:
        bullet = labels.BULLETED.match(line.text)
        batch.questions.append(Pasted(line.text[bullet.end() if bullet else 0 :], line=line.number))
    return batch


def read_numbered(text: str, language: str = "") -> tuple[list[Pasted], list[str]]:
    """The questions, and the lines that are part of none."""
    batch, others = _read(lines_of(text))
    fit_typed_keys(batch.questions, language)
    return batch.questions, [line.text for line in others]
