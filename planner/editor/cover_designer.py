"""The cover's blocks as the Report page shows them."""

from dataclasses import dataclass

from django.utils.text import Truncator

from assessments.document.cover import CoverBlock
from assessments.reports.blocks.base import BlockType
from assessments.responding.cover_blocks import COVER_BLOCKS
from assessments.text import to_plain
from planner.checks.findings import Finding
from planner.draft.blocks import new_block_id
from planner.editor.context import PlanContext

# Where a type is not on the cover what it is in a report.
BLURBS = {
    "picture": "A drawing in your theme’s colours, until you choose your own",
    "text": "Your words, such as who you are",
    "button": "A link, such as to your website",
}


@dataclass(frozen=True)
class CoverRow:
    block: CoverBlock
    type: BlockType
    heading: str  # what it gets if it is given none
    gist: str
    findings: list[Finding]

    @property
    def name(self) -> str:
        return f"the cover’s {self.type.label.lower()}"

    @property
    def fields(self) -> list[str]:
        """Its text has no menu of scores, since nobody has any yet."""
        return [{"text": "cover_text"}.get(field, field) for field in self.type.editor_fields]


@dataclass(frozen=True)
class CoverDesigner:
    rows: list[CoverRow]
    offered: list[tuple[BlockType, str]]  # each with the id that it would get


def cover_designer_for(work: PlanContext) -> CoverDesigner:
    ids = [block.id for block in work.draft.cover]
    return CoverDesigner(
        rows=[_row(work, block) for block in work.draft.cover],
        offered=[
            (block_type, new_block_id(name, ids))
            for name, block_type in COVER_BLOCKS.items()
            if not (block_type.is_single and name in ids)
        ],
    )


def _row(work: PlanContext, block: CoverBlock) -> CoverRow:
    block_type = COVER_BLOCKS[block.block]
    own = (block.action and block.action.label) or block.title or to_plain(block.text)
    picture = block.image and (block.image.alt or "Your own")
    gist = own or picture or BLURBS.get(block.block, block_type.blurb)
    heading = "The standard one" if block.block == "offer" else ""
    findings = work.found.get(f"cover:{block.id}", [])
    return CoverRow(block, block_type, heading, Truncator(gist).chars(70), findings)
