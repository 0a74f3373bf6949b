"""The report's blocks as the Report page shows them."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.text import Truncator

from assessments import wording
from assessments.document.blocks import Block, Condition, Norm, suits
from assessments.document.dimension import TOTAL, Dimension
from assessments.document.document import Document
from assessments.questions import type_of
from assessments.reports.blocks import BLOCKS
from assessments.reports.blocks.base import BlockType
from assessments.text import to_plain
from planner.checks.findings import Finding
from planner.draft.blocks import new_block_id
from planner.editor.context import PlanContext

Choices = list[tuple[str, str]]  # values and their labels

CHARTS = {
    "auto": "Whichever fits",
    "radar": "Radar",
    "bars": "Bars",
    "gauge": "Gauges",
    "quadrant": "Quadrant",
}


@dataclass(frozen=True)
class Row:
    block: Block
    type: BlockType
    heading: str  # what it gets if it is given none
    gist: str
    audience: str  # as `ShowBlock` takes it, unless a file gave it a more involved condition
    audience_words: str
    norms: list[tuple[Dimension, Norm]]
    findings: list[Finding]

    @property
    def name(self) -> str:
        return self.type.label

    @property
    def fields(self) -> list[str]:
        return [*self.type.editor_fields, "audience"]


@dataclass(frozen=True)
class Designer:
    rows: list[Row]
    offered: list[tuple[BlockType, str]]  # each with the id that it would get
    audiences: list[tuple[str, Choices]]
    answers: list[tuple[str, Choices]]  # audiences too, but so many that they are sent once
    placeholders: Choices
    charts: Choices


def designer_for(work: PlanContext) -> Designer:
    document, ids = work.document, [block.id for block in work.document.blocks]
    return Designer(
        rows=[_row(work, block) for block in document.blocks],
        offered=[
            (block_type, new_block_id(name, ids))
            for name, block_type in BLOCKS.items()
            if suits(name, document.kind) and not (block_type.is_single and name in ids)
        ],
        audiences=list(_audiences(document)),
        answers=list(_answers(document)),
        placeholders=list(_placeholders(document)),
        charts=list(CHARTS.items()),
    )


def _row(work: PlanContext, block: Block) -> Row:
    document, block_type = work.document, BLOCKS[block.block]
    with wording.speaking(document.language):
        heading = block_type.heading()
    own = (block.action and block.action.label) or block.title or to_plain(block.text)
    chart = CHARTS[block.chart] if block.chart != "auto" else ""
    return Row(
        block=block,
        type=block_type,
        heading=heading,
        gist=Truncator(own or chart or block_type.blurb).chars(70),
        audience=" ".join(map(_value, block.show_if)),
        audience_words=" and ".join(_words(condition, document) for condition in block.show_if),
        norms=[(d, block.norms.get(d.id, Norm())) for d in document.scored_dimensions],
        findings=work.found.get(f"block:{block.id}", []),
    )


def _value(condition: Condition) -> str:
    if rule := condition.answer:
        kind = "answer" if rule.test == "is" else rule.test
        return ":".join([kind, rule.question, *rule.values])
    return ":".join(
        ["level" if condition.levels else "type", condition.dimension, *condition.levels]
    )


def _words(condition: Condition, document: Document) -> str:
    if rule := condition.answer:
        if (question := document.questions_by_id.get(rule.question)) is None:
            return "a removed question"
        given = [getattr(question.option(value), "text", value) for value in rule.values]
        test = {"is": "", "isNot": "not "}.get(rule.test, f"{rule.test} ")
        return f"{_short(question.text)}: {test}{' or '.join(map(_short, given))}"
    dimension = next((d for d in document.scored_dimensions if d.id == condition.dimension), None)
    if dimension is None:
        return f"a removed {document.kind.area}"
    if not condition.levels:
        return dimension.profile.title if dimension.profile else dimension.name
    names = [band.name for band in dimension.bands if band.id in condition.levels]
    return f"{dimension.name}: {' or '.join(names) or 'a removed level'}"


def _short(text: str) -> str:
    return Truncator(to_plain(text, "wording")).chars(50)


def _audiences(document: Document) -> Iterator[tuple[str, Choices]]:
    if types := [(f"type:{d.id}", d.profile.title) for d in document.dimensions if d.profile]:
        yield "People of one type", types
    for d in (dimension for dimension in document.scored_dimensions if dimension.bands):
        yield d.name, [(f"level:{d.id}:{band.id}", f"{d.name}: {band.name}") for band in d.bands]


def _answers(document: Document) -> Iterator[tuple[str, Choices]]:
    for number, q in enumerate(document.questions, 1):
        if type_of(q).picks_several or (type_of(q).picks_one and not type_of(q).has_rows):
            answers = [
                (f"answer:{q.id}:{o.id}", f"Question {number}: {_short(o.text)}") for o in q.options
            ]
            yield f"{number}. {_short(q.text)}", answers


def _placeholders(document: Document) -> Iterator[tuple[str, str]]:
    if document.kind.rates_others:
        yield "{name}", "Their name"
    elif not document.settings.keeps_no_identity:
        yield "{name}", "Their name"
        yield "{date}", "The date"
    if document.settings.outcome == "highest":
        yield "{type}", "Their type"
    if document.kind.keyed:
        yield "{score}", "Their mark"
    for dimension in document.scored_dimensions:
        area = "" if dimension.id == TOTAL and not document.kind.keyed else f":{dimension.name}"
        yield f"{{score{area}}}", f"{dimension.name}: their score"
        if dimension.bands:
            yield f"{{level{area}}}", f"{dimension.name}: their level"
