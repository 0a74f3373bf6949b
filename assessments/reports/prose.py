"""An author's text with one person's name and scores in it, for any medium."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import quote

from django.utils.safestring import SafeString, mark_safe

from assessments.document.blocks import Block
from assessments.document.values import fold
from assessments.reports.report import Reading, Report
from assessments.text import Dialect, to_html, to_plain, to_typst
from assessments.text.placeholders import replaced, without_name

FIRST_STAND_IN = 0x100000  # in a plane of private characters
IN_ADDRESS = re.compile(r"\]\(https?://[^\s)]*\Z")


class Gone(LookupError):
    """A block points at something that the plan no longer has."""


@dataclass(frozen=True)
class Prose:
    """Values go in only after the text is parsed, so nobody's name is read as formatting."""

    text: str
    dialect: Dialect = "passage"
    values: Mapping[int, str] = field(default_factory=dict)  # by the character that stands in

    @classmethod
    def as_typed(cls, text: str) -> "Prose":
        return cls(chr(FIRST_STAND_IN), "wording", {FIRST_STAND_IN: text})

    def __bool__(self) -> bool:
        return bool(self.text)

    @property
    def html(self) -> SafeString:
        return self._filled_html(to_html(self.text, self.dialect))

    @property
    def mail_html(self) -> SafeString:
        """Mail programs do not draw MathML."""
        return self._filled_html(to_html(self.text, self.dialect, mathml=False))

    @property
    def plain(self) -> str:
        return to_plain(self.text, self.dialect, "\n\n").translate(self.values)

    @property
    def typst(self) -> Any:
        return self._filled(to_typst(self.text, self.dialect))

    def _filled_html(self, html: str) -> SafeString:
        return mark_safe(html.translate({c: escape(value) for c, value in self.values.items()}))

    def _filled(self, node: Any) -> Any:
        if isinstance(node, dict):
            return {key: self._filled(value) for key, value in node.items()}
        return node.translate(self.values) if isinstance(node, str) else [*map(self._filled, node)]


def filled(text: str, block: Block, report: Report) -> Prose:
    """Raises Gone."""
    codes: dict[str, int] = {}
    text = text if report.person else without_name(text)

    def stand_in(found: re.Match[str]) -> str:
        value = _value(found["what"].lower(), found["area"] or "", block, report)
        if IN_ADDRESS.search(text, 0, found.start()):
            return quote(value, safe="")
        return chr(codes.setdefault(value, FIRST_STAND_IN + len(codes)))

    marked = replaced(text, stand_in)
    return Prose(marked, values={code: value for value, code in codes.items()})


def filled_line(text: str, block: Block, report: Report) -> str:
    prose = filled(text, block, report)
    return prose.text.translate(prose.values).strip()


def _value(what: str, area: str, block: Block, report: Report) -> str:
    if what in ("name", "date"):
        return report.person if what == "name" else report.day
    if what == "type":
        return " · ".join(profile.title for profile in report.profiles) or "–"
    if what == "score" and not area and report.mark:
        return report.mark.figure
    reading = _reading(area, block, report)
    return (reading.figure if what == "score" else reading.level) or "–"


def _reading(area: str, block: Block, report: Report) -> Reading:
    readings = report.by_id
    by_name = {fold(reading.name): key for key, reading in readings.items()}
    key = block.named.get(fold(area)) or by_name.get(fold(area), "")
    if reading := readings.get(key) if area else report.overall:
        return reading
    raise Gone(area)
