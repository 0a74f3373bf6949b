"""YAML as plain dicts, lists and strings, with the line that each came from.

Every scalar stays a string, so `No`, `on` and `010` are words until a field asks for more.
"""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from assessments.document.values import UNSTORABLE
from planner.checks.findings import Finding, Severity
from planner.planfile.building import TOO_DEEP, Builder
from planner.planfile.building import Path as Path
from planner.planfile.building import Unreadable as Unreadable

PLAN_TYPE = re.compile(r"(?m)^\W{0,8}planType\W?\s*:")  # what marks a text as a plan file
MAX_CHARACTERS = 10_000_000  # besides pictures
MAX_LINES = 1_000_000
PICTURE = re.compile(r"data:image/\w+;base64,[A-Za-z0-9+/=]*+")

FENCE = re.compile(
    r"^(`{3,}+|~{3,}+)[ \t]*+(?:ya?ml|json)?[ \t]*\n(.*?)(?:^\1[ \t]*$|\Z)", re.M | re.S | re.I
)


@dataclass
class Source:
    """Where things are in a file, and what has been found wrong there."""

    lines: dict[Path, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def line(self, path: Path) -> int:
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 1)

    def report(self, severity: Severity, where: Path | int, message: str) -> None:
        line = where if isinstance(where, int) else self.line(where)
        self.findings.append(Finding(severity, "plan", message, line=line))

    def parse(self, text: str) -> Any:
        if _length_of(text) > MAX_CHARACTERS:
            raise Unreadable(1, f"A plan file may hold {MAX_CHARACTERS:,} characters at most.")
        if max(text.count("\n"), text.count("\r")) > MAX_LINES:
            raise Unreadable(1, f"A plan file may hold {MAX_LINES:,} lines at most.")
        text = _unfenced(UNSTORABLE.sub("", re.sub("\r\n?", "\n", text.lstrip("\ufeff"))))
        if "\xa0" in text:  # web pages and word processors turn leading spaces into these
            text = re.sub("^[ \xa0]+", lambda indent: " " * len(indent[0]), text, flags=re.M)
        self.lines.clear()
        try:
            return Builder(yaml.parse(text, _Loader), self.lines).document()
        except yaml.MarkedYAMLError as error:
            if (mended := re.sub(r"(?m)(^ *+-|^[ -]*+\w++:)\xa0+", r"\1 ", text)) != text:
                return self.parse(mended)
            raise _explained(error, text) from None
        except yaml.YAMLError:
            raise Unreadable(1, "This is not a text file in YAML.") from None


_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def _length_of(text: str) -> int:
    if len(text) <= MAX_CHARACTERS:
        return len(text)
    return len(text) - sum(picture.end() - picture.start() for picture in PICTURE.finditer(text))


def _unfenced(text: str) -> str:
    """What a code fence holds, on the lines where it stood."""
    fence = FENCE.search(text) if "```" in text or "~~~" in text else None
    if fence is None or re.search(r"^planType\s*:", text[: fence.start()], re.M):
        return text
    return "\n" * text.count("\n", 0, fence.start(2)) + fence[2]


def _explained(error: yaml.MarkedYAMLError, text: str) -> Unreadable:
    problem = error.problem or ""
    unclosed = "end of stream" in problem or "expected ':'" in problem
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    lines = text.split("\n")
    number = min(mark.line + 1 if mark else 1, len(lines))
    if "nesting depth" in problem:  # the parser looks ahead, and has a limit of its own
        return Unreadable(number, TOO_DEEP)
    if re.match(r" *\t", lines[number - 1]):
        return Unreadable(number, "This line is indented with a tab. Use spaces.")
    if "mapping values are not allowed" in problem:
        hint = "Put quotes around a text that has “: ” in it, and check the indentation."
    else:
        hint = "Check the indentation and the quotes."
    return Unreadable(number, f"This is not valid YAML ({problem}). {hint}")
