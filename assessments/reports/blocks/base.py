"""What every type of block can do."""

from typing import Any

from assessments.document.blocks import Block
from assessments.document.document import Document
from assessments.reports.prose import Gone
from assessments.reports.report import Reading, Report

Content = dict[str, Any]


class BlockType:
    """Its templates are NAME in `respond/blocks/`, `mail/blocks/` and `pdf/blocks/`."""

    name: str
    label: str
    blurb: str
    editor_fields: tuple[str, ...] = ("title",)  # in templates/editor/blocks/
    on_screen = True  # and in the email
    is_single = False  # a report has one at most
    is_opening = False  # it holds the main heading
    needs = ""  # what `Report` must be given for it, beyond the person's own response

    def heading(self) -> str:
        """For a block whose author gave it none."""
        return ""

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        """What its templates draw, or None if it has nothing for this person. Raises Gone."""
        return {}

    def paragraphs(self, content: Content) -> list[str]:
        """Its content as plain text, which follows its heading and words in the email."""
        return []


def chosen(block: Block, report: Report) -> list[Reading]:
    """The areas that a block is about. Raises Gone if none of those that it names is left."""
    if not block.dimensions:
        return list(report.readings)
    if readings := [report.by_id[key] for key in block.dimensions if key in report.by_id]:
        return readings
    raise Gone(block.dimensions)
