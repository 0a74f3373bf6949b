"""Edits to the report's blocks. The first makes the computed list the plan's own."""

from typing import Any, Literal

from assessments.document.blocks import Block, BlockName, Condition, Norm, suits
from assessments.document.question import Rule
from assessments.document.values import find
from assessments.reports.blocks import BLOCKS
from planner.assemble import blocks_of
from planner.draft.blocks import is_possible, new_block_id
from planner.draft.draft import Draft, put
from planner.edits.base import BadEdit, Edit, Gone, Move, changed, dimension_in, existing


class SetBlock(Edit):
    do: Literal["block"] = "block"
    id: str
    set: dict[str, Any]

    def apply(self, draft: Draft) -> Draft:
        old = existing(blocks_of(draft), self.id)
        new = changed(old, self.set, ("id", "block", "show_if", "norms", "named"))
        for key in new.dimensions if "dimensions" in self.set else ():
            dimension_in(draft, key)
        return _with_block(draft, new)


class SetNorm(Edit):
    do: Literal["norm"] = "norm"
    id: str
    dimension: str
    set: dict[str, Any]

    def apply(self, draft: Draft) -> Draft:
        block, key = existing(blocks_of(draft), self.id), dimension_in(draft, self.dimension).id
        norms = block.norms | {key: changed(block.norms.get(key, Norm()), self.set)}
        return _with_block(draft, block.but(norms={k: n for k, n in norms.items() if n != Norm()}))


class ShowBlock(Edit):
    """`to` is empty, level:DIMENSION:BAND, type:DIMENSION or answer:QUESTION:OPTION."""

    do: Literal["show-block"] = "show-block"
    id: str
    to: str

    def apply(self, draft: Draft) -> Draft:
        block = existing(blocks_of(draft), self.id)
        match self.to.split(":"):
            case [""]:
                return _with_block(draft, block.but(show_if=()))
            case ["level", dimension, band]:
                condition = Condition(dimension=dimension, levels=(band,))
            case ["type", dimension]:
                condition = Condition(dimension=dimension)
            case ["answer", question, option]:
                condition = Condition(answer=Rule(question=question, values=(option,)))
            case _:
                raise BadEdit("Choose a level, a type or an answer.")
        if not is_possible(condition, draft):
            raise Gone(self.to)
        return _with_block(draft, block.but(show_if=[condition]))


class AddBlock(Edit):
    do: Literal["add-block"] = "add-block"
    block: BlockName

    def apply(self, draft: Draft) -> Draft:
        blocks, block_type = blocks_of(draft), BLOCKS[self.block]
        if not suits(self.block, draft.kind):
            raise BadEdit(f"This type of plan has nothing to put in “{block_type.label}”.")
        if block_type.is_single and find(blocks, self.block):
            raise BadEdit(f"The report has “{block_type.label}” already.")
        new = Block(id=new_block_id(self.block, [b.id for b in blocks]), block=self.block)
        return draft.but(report=[new, *blocks] if block_type.is_opening else [*blocks, new])


class RemoveBlock(Edit):
    do: Literal["remove-block"] = "remove-block"
    id: str

    def apply(self, draft: Draft) -> Draft:
        blocks = blocks_of(draft)
        gone = existing(blocks, self.id)
        if len(blocks) == 1:
            raise BadEdit("A report needs at least one block. Add another first.")
        return draft.but(report=[block for block in blocks if block is not gone])


class MoveBlock(Move):
    do: Literal["move-block"] = "move-block"

    def apply(self, draft: Draft) -> Draft:
        return draft.but(report=self.reordered(blocks_of(draft)))


class ResetReport(Edit):
    do: Literal["reset-report"] = "reset-report"

    def apply(self, draft: Draft) -> Draft:
        return draft.but(report=())


def _with_block(draft: Draft, block: Block) -> Draft:
    blocks = blocks_of(draft)
    return draft if block in blocks else draft.but(report=put(blocks, block))
