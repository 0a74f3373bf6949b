"""The “Title:”, “Type:” and “Points:” lines that text2qti and Respondus put above a question,
and keys that are typed before its number."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from planner.importers import labels
from planner.importers.lines import Line, places

SETTING = re.compile(
    r"(?P<title>title)\s*:\s*|(?P<type>type)\s*:\s*(?=(?:MC|MR|MA|MT|TF|FB|[ESF])$)"
    r"|(?P<points>points?|marks?|pts)\s*[:=]\s*(?=\d)",
    re.I,
)
KEY_BEFORE = re.compile(r"_* ?((?i:true|false)|[A-FT])(?: ?_+\s*|\s+)(?=\d{1,3}[.)]\s+\S)")
UNSURE = "A “Points:” line stands between two questions. Check which one it is for."


@dataclass
class Preamble:
    lines: list[Line]
    question: Line | None  # the numbered line under it
    fields: dict[str, str] = field(default_factory=dict)


def take_preambles(lines: list[Line]) -> tuple[list[Line], dict[int, dict[str, str]]]:
    """The other lines, and the settings above each question, by the number of its first line.

    Points may also be typed under a question. Empty lines tell which is meant, and failing that,
    whether the file has them above its first question or under its last.
    """
    settings, taken = _take_keys(lines), set[int]()
    starts = [line.number for line in lines if labels.NUMBERED.match(line.text)]
    starts = starts or [line.number for line, after in pairwise(lines) if _asks(line, after)]
    runs = _runs(lines, set(starts))
    scored = [run for run in runs if "points" in run.fields]
    if not starts or not runs:
        return lines, settings
    opens = bool(scored) and scored[0].lines[0].number < starts[0]
    closes = bool(scored) and scored[-1].lines[0].number > starts[-1]
    for run in runs:
        if run.question is None:
            continue
        first, is_first = run.lines[0], run.question.number == starts[0]
        spaced = first.apart != run.question.apart
        if len(run.fields) > 1 or "points" not in run.fields:
            # A lone title that stands apart above the first question is the whole paper's.
            above = not (is_first and run.question.apart and list(run.fields) == ["title"])
        elif is_first:
            above = not run.question.apart or (len(scored) > 1 and not closes)
        else:
            above = first.apart if spaced else opens and not closes
            if not spaced and opens == closes:
                run.question.notes.append(UNSURE)
        if above:
            settings.setdefault(run.question.number, {}).update(run.fields)
            taken |= {line.number for line in run.lines}
            run.question.apart |= first.apart
    return [line for line in lines if line.number not in taken], settings


def _asks(line: Line, after: Line) -> bool:
    unlabelled = not (labels.LETTERED.match(line.text) or SETTING.match(line.text))
    asks = line.text.endswith("?") or labels.is_first_option(after.text)
    return unlabelled and asks


def _take_keys(lines: list[Line]) -> dict[int, dict[str, str]]:
    """A teacher's copy has each key on the line to write on: “__T__ 1. Ice floats”."""
    keyed = [(line, key) for line in lines if (key := KEY_BEFORE.match(line.text))]
    if len(keyed) < 2 and not any("_" in key[0] for _, key in keyed):
        return {}
    for line, key in keyed:
        line.styles["key"] = places(0, key.end())
        line.respell("key", lambda *_: "")
    return {line.number: {"answer": key[1]} for line, key in keyed}


def _runs(lines: list[Line], starts: set[int]) -> list[Preamble]:
    runs: list[Preamble] = []
    run = None
    for line in lines:
        setting = SETTING.match(line.text)
        if setting is None:
            if run and line.number in starts:
                run.question = line
            run = None
            continue
        name = setting.lastgroup or ""
        # Points that follow straight on from a question are not part of the next one's settings.
        parted = run and line.apart and not run.lines[0].apart and run.lines[0] is not lines[0]
        if run is None or name in run.fields or parted:
            runs.append(run := Preamble([], None))
        run.lines.append(line)
        run.fields[name] = line.text[setting.end() :]
    return runs
