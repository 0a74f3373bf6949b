"""A document's blocks as one person gets them. The page, the PDF and the email all draw these."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from assessments.document.blocks import Block, Condition, suits
from assessments.document.document import Document
from assessments.document.values import find
from assessments.questions.rules import holds, shown
from assessments.reports.blocks import BLOCKS
from assessments.reports.blocks.base import BlockType, Content
from assessments.reports.prose import Gone, Prose, filled, filled_line
from assessments.reports.report import Report


@dataclass(frozen=True)
class Part:
    id: str
    type: BlockType
    title: str
    text: Prose
    content: Content

    @property
    def template(self) -> str:
        return f"respond/blocks/{self.type.name}.html"

    @property
    def mail_template(self) -> str:
        return f"mail/blocks/{self.type.name}.html"


def parts_of(document: Document, report: Report, always: str = "") -> list[Part]:
    """A preview names one block to show `always`, whatever its conditions."""
    parts = []
    for block in (block for block in document.blocks if suits(block.block, document.kind)):
        if block.id == always or all(_is_met(c, document, report) for c in block.show_if):
            with suppress(Gone):
                parts.append(_part(block, document, report))
    return [part for part in parts if part]


def on_page(parts: list[Part]) -> dict[str, Any]:
    """As `respond/result.html` takes them."""
    shown = [part for part in parts if part.type.on_screen]
    has_heading = any(part.type.is_opening for part in shown)
    opening = shown.pop(0) if shown and shown[0].type.is_opening else None
    return {"has_heading": has_heading, "opening": opening, "parts": shown}


def needs_of(document: Document) -> set[str]:
    return {BLOCKS[block.block].needs for block in document.blocks}


def _part(block: Block, document: Document, report: Report) -> Part | None:
    block_type = BLOCKS[block.block]
    content = block_type.content(block, document, report)
    if content is None:
        return None
    title = filled_line(block.title, block, report) or block_type.heading()
    return Part(block.id, block_type, title, filled(block.text, block, report), content)


def _is_met(condition: Condition, document: Document, report: Report) -> bool:
    if rule := condition.answer:
        question = find(shown(document.questions, report.answers), rule.question)
        return question is not None and holds(rule, question, report.answers.get(question.id))
    if not condition.levels:
        return find(report.result.highest, condition.dimension) is not None
    score = report.result.by_id.get(condition.dimension)
    return bool(score and score.band and score.band.id in condition.levels)
