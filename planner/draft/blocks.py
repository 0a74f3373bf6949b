"""What a draft's report blocks point at, and keeping that true as the draft changes."""

from collections.abc import Collection, Mapping
from itertools import count

from assessments.document.blocks import Block, Condition
from assessments.document.dimension import TOTAL
from assessments.document.values import find, fold
from assessments.text.placeholders import renamed
from planner.draft.draft import Draft


def new_block_id(name: str, taken: Collection[str]) -> str:
    ids = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(block_id for block_id in ids if block_id not in taken)


def ids_by_name(draft: Draft) -> dict[str, str]:
    """By folded name. The total also answers to “Total”, unless an area is called that."""
    total = {TOTAL: TOTAL} if draft.total else {}
    return total | {fold(d.name): d.id for d in reversed(draft.all_dimensions) if d.name}


def is_possible(condition: Condition, draft: Draft) -> bool:
    """Whether the plan still has what it asks about."""
    if rule := condition.answer:
        question = find(draft.questions, rule.question)
        if question and question.options and rule.test == "is" and not question.other:
            return any(map(question.option, rule.values))
        return question is not None
    dimension = draft.dimension(condition.dimension)
    if dimension is None or draft.is_outcome(dimension) == bool(condition.levels):
        return False
    return not condition.levels or any(find(dimension.bands, key) for key in condition.levels)


def with_renames_followed(before: Draft, after: Draft) -> Draft:
    """Placeholders name areas, so they are reworded with them."""
    known = ids_by_name(after)
    names = {
        fold(old.name): new.name or "Total"
        for old in before.all_dimensions
        if old.name and fold(old.name) not in known and (new := after.dimension(old.id))
    }
    if not (names and after.report):
        return after
    blocks = [
        b.but(title=renamed(b.title, names), text=renamed(b.text, names)) for b in after.report
    ]
    return after.but(report=blocks)


def with_dimension_ids(block: Block, ids: Mapping[str, str]) -> Block:
    return block.but(
        dimensions=[ids.get(key, key) for key in block.dimensions],
        norms={ids.get(key, key): norm for key, norm in block.norms.items()},
        show_if=[c.but(dimension=ids.get(c.dimension, c.dimension)) for c in block.show_if],
    )
