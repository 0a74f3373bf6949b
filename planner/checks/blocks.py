"""Blocks of the report that nobody would see, or that would lack a name."""

from collections.abc import Iterator

from assessments.document.blocks import Block, suits
from assessments.document.values import fold
from assessments.text.placeholders import areas_named, greets
from planner.checks.findings import Finding, Fix
from planner.draft.blocks import ids_by_name, is_possible
from planner.draft.draft import Draft


def check_blocks(draft: Draft) -> Iterator[Finding]:
    for number, block in enumerate(draft.report if draft.kind.scored else (), 1):
        if fault := _fault(block, draft):
            message = f"Nobody will see block {number} of the report, because {fault}."
            fix = Fix("Remove the block", {"do": "remove-block", "id": block.id})
            yield Finding("warning", f"block:{block.id}", message, fix)
        elif greets(block) and _lacks_names(draft):
            yield _nameless(block, number, draft)


def _lacks_names(draft: Draft) -> bool:
    if draft.kind.rates_others:
        return False
    is_invited = draft.sharing.access == "invitation" and not draft.settings.keeps_no_identity
    return draft.settings.contact.name == "off" and not is_invited


def _nameless(block: Block, number: int, draft: Draft) -> Finding:
    place, start = f"block:{block.id}", f"Block {number} of the report uses their name"
    if draft.settings.keeps_no_identity:
        return Finding("warning", place, f"{start}, which is left out, as answers are anonymous.")
    fix = Fix(
        "Ask for their name", {"do": "settings", "group": "contact", "set": {"name": "required"}}
    )
    return Finding("warning", place, f"{start}, but people are not asked for it.", fix)


def _fault(block: Block, draft: Draft) -> str:
    if not suits(block.block, draft.kind):
        return "this type of plan has nothing to put in it"
    known, area = ids_by_name(draft), draft.kind.area
    has_overall = draft.total or len(draft.dimensions) == 1 or draft.kind.keyed
    for name in areas_named(block):
        if name and fold(name) not in known:
            return f"no {area} is called “{name}”"
        if not (name or has_overall):
            return "it gives the overall score, and there is no total"
    if not all(is_possible(condition, draft) for condition in block.show_if):
        return "it is for a level, a type or an answer that the plan does not have"
    left = [key for key in block.dimensions if draft.dimension(key)]
    if block.dimensions and not left:
        return f"its {area}s are not in the plan"
    if block.block == "chart" and block.chart == "quadrant" and len(left or draft.dimensions) < 2:
        return f"a quadrant needs two {area}s"
    if block.block == "button" and not (block.action and block.action.url):
        return "its button has no web address yet"
    return ""
