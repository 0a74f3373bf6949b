"""A question’s key, points and hint, on lines of their own or at the end of others."""

import re

from assessments.questions.base import BadAnswer
from assessments.questions.number import read_number
from assessments.questions.numerals import LONGEST
from planner.importers import feedback, labels, marks
from planner.importers.batch import Pasted
from planner.importers.lines import Line
from planner.importers.typed.source import BLANK, Source

EQUALS = re.compile(r"=\s+(?=[^\s_.…?])|=(?=-?\d)")
BRACKETED_FIGURE = re.compile(r"(?m)^[^\d\n]*+\d.*[)\]]")


def take_field(typed: Source, line: Line, named: re.Match[str]) -> None:
    name, text = named.lastgroup or "", line.text[named.end() :]
    typed.is_closed = bool(typed.choices)
    if typed.fields.get(name):  # a second one is another question's
        typed.strays.append(line)
        return
    if named[0].startswith("="):
        text = re.sub(r"(?<=\d)_(?=\d{3})", "", text)
        typed.above["type"] = "="
        if not labels.is_finished(typed.stem):
            typed.notes.append(f"“{line.text[:60]}” is taken as its key, and not as wording.")
    typed.fields[name] = text


def take_tags(typed: Source, line: Line) -> bool:
    """ExamView's tags carry on from the key's line, and are split from the key later."""
    if taken := bool(labels.TAG.match(line.text)) and "answer" in typed.fields:
        typed.fields["tags"] = f"{typed.fields.get('tags', '')} {line.text}"
    return taken


def fields_from(typed: Source, lines: list[Line]) -> list[Line]:
    """Takes the fields at the foot of a question, and returns the lines above them."""
    places = (n for n, x in enumerate(lines) if labels.FIELD.match(x.text) and not is_blank(x))
    end, name = next(places, len(lines)), ""
    for line in lines[end:]:
        named = labels.FIELD.match(line.text)
        name = (named.lastgroup or "") if named else name
        text = line.text[named.end() if named else 0 :]
        typed.fields[name] = f"{typed.fields.get(name, '')}\n{text}".strip()
    return lines[:end]


def is_blank(line: Line) -> bool:
    return bool(BLANK.search(line.text))


def short_answer(typed: Source, line: Line) -> re.Match[str] | None:
    """The “A:” or “A1.” that follows a question, or text2qti's “= 42”."""
    if typed.choices:
        return None
    if EQUALS.match(line.text):
        later = typed.after(line)
        is_last = all(feedback.SIGNED.match(t) or labels.FIELD.match(t) for t in later)
        keyed = any((key := labels.FIELD.match(t)) and key["answer"] for t in later)
        alone = sum(x.text.startswith("=") for x in typed.body) == 1
        is_key = is_last and alone and not keyed and not typed.listed_key
        return re.match(r"(?P<answer>=)\s*", line.text) if is_key else None
    dot = "." if re.match(r"Q\d*\.", typed.first.text) else ""
    match = re.match(rf"(?P<answer>A)(?:[:{dot}]|\d+[.):]\s)\s*", line.text)
    others = (x.text for x in typed.body if x is not line)
    listed = match and any(re.match(r"(?i)\W{0,2}(?:B[:.)]|A\d+[.):])", t) for t in others)
    return None if listed else match


def take_marks_after_answers(typed: Source) -> None:
    """Exam papers print a question's marks beside its last answer."""
    if len(typed.choices) < 2 or any(BRACKETED_FIGURE.search(c.text) for c in typed.choices[:-1]):
        return
    last = typed.choices[-1]
    end = re.search(r"\s([(\[][^()\[\]]{1,12}[)\]])$", last.text)
    if end and marks.is_only_marks(end[1]) and (own := marks.marks_in(last.text)):
        last.text = last.text[: end.start()].rstrip()
        typed.fields.setdefault("points", f"{own[-1].value:g}")
        if not own[-1].sure:
            typed.notes.append(f"“{end[1]}” after its last answer is taken as its marks.")


def take_points_after_keys(typed: Source) -> None:
    """As in “ANS: B  PTS: 2” and “Answer: Lima (2 marks)”."""

    def bare(key: str) -> str:
        key, *tags = labels.TAG.split(key)
        if points := dict(zip(tags[::2], tags[1::2], strict=True)).get("PTS"):
            typed.fields.setdefault("points", points)
        end = re.search(r"\s([(\[][^()\[\]]{1,12}[)\]])$", key)
        start = key[: end.start()].rstrip() if end else key
        bracketed = end and re.fullmatch(r"\[\d\]", end[1]) and not re.search(r"[\[=,]", start)
        if end and (bracketed or marks.MARKS.fullmatch(end[1])) and "\n" not in key:
            if not marks.marks_in(typed.stem):
                typed.fields.setdefault("points", f"{marks.marks_in(end[1])[0].value:g}")
            return start
        return key

    if "answer" in typed.fields:
        typed.fields["answer"] = bare(typed.fields["answer"] + typed.fields.get("tags", ""))
    named = labels.FIELD.match(typed.listed_key)
    typed.listed_key = bare(typed.listed_key[named.end() if named and named["answer"] else 0 :])


def take_details(question: Pasted, fields: dict[str, str]) -> None:
    question.details |= {name: fields[name] for name in ("explanation", "help") if fields.get(name)}
    if points := fields.get("points"):
        try:
            question.details["points"] = marks.points_in(points) or read_number(
                re.sub(r"(?i)\s*(p|marks?$)\w*$", "", points[: 2 * LONGEST])
            )
        except BadAnswer:
            question.note(f"Its points, “{points[:40]}”, are not a clear number, so are left out.")
