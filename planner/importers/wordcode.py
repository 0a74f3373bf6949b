"""Text that Word sets in a code face, as fenced or backticked code."""

import re
from itertools import groupby

from planner.importers import labels
from planner.importers.lines import Line, places
from planner.importers.verbatim import backticked, fenced

TICK_AFTER = re.compile(r"(?<!\s)\s+[*✓✔✅]$")


def with_code(lines: list[Line]) -> list[Line]:
    """Whole lines of code become one block, and code within a line gets backticks."""
    found: list[Line] = []
    for is_code, group in groupby(lines, key=_is_code):
        run = list(group)
        if not is_code:
            found += run
            continue
        # An answer may start its code beside its letter.
        if found and (start := _code_after_letter(found[-1])):
            label = found[-1]
            run.insert(0, Line(run[0].number, label.text[start:], label.indent))
            label.text, label.styles = label.text[:start].strip(), {}
        found.append(_block(run))
    for line in found:
        if "code" in line.styles and (own := _label(line)):
            line.styles["code"] &= ~places(0, own.end())
        line.respell("code", _inline)
    return found


def _label(line: Line) -> re.Match[str] | None:
    """A label that is set in the code face too. `a.sort()` and `answer = 1` have none."""
    match = labels.LETTERED.match(line.text) or labels.NUMBERED.match(line.text)
    if match and (match[0][-1].isspace() or match.end() == len(line.text)):
        return None if match[0].strip().endswith(":") else match
    named = labels.FIELD.match(line.text)
    return named if named and ":" in named[0] and line.text[0].isupper() else None


def _is_code(line: Line) -> bool:
    code = line.styles.get("code", 0)
    whole = bool(code) and not line.printed() & ~code
    return whole and bool(line.text) and not line.listed and not _label(line)


def _code_after_letter(line: Line) -> int:
    match = labels.LETTERED.match(line.text)
    return match.end() if match and "code" in line.styles_of(match.end()) else 0


def _block(run: list[Line]) -> Line:
    margin = min(line.indent for line in run)
    rows = ["\n" * line.apart + " " * (line.indent - margin) + line.text for line in run]
    code = "\n".join(rows).strip("\n").replace("\xa0", " ")
    block = Line(run[0].number, fenced(code), margin, run[0].apart, block=True)
    block.pictures = [picture for line in run for picture in line.pictures]
    block.notes = [note for line in run for note in line.notes]
    return block


def _inline(before: str, text: str, after: str) -> str:
    code = (text if after else TICK_AFTER.sub("", text)).strip()
    return text.replace(code, backticked(code), 1) if code.strip("_") else text
