"""The blocks that are made of one person's own answers, and how they compare."""

import re
from itertools import chain, zip_longest
from statistics import NormalDist

from django.utils.translation import gettext as _

from assessments.document.blocks import Block
from assessments.document.document import Document
from assessments.reports import plain
from assessments.reports.blocks.base import BlockType, Content, chosen
from assessments.reports.prose import Prose
from assessments.reports.quotes import quotes_for
from assessments.reports.report import Report, Standing, figure_at, local_number
from assessments.scoring.result import Score, span_in

STEPS = 3
LIST_ITEM = re.compile(r"^(?:[-*•]|\d+[.)]) +(.+(?:\n +\S.*)*)", re.MULTILINE)


class Answers(BlockType):
    name = "answers"
    label = "Their answers"
    blurb = "Their strongest and weakest answers, quoted"
    editor_fields = ("title", "areas")

    def heading(self) -> str:
        return _("What you said")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        scores, highest = report.result.by_id, report.result.highest
        areas = [
            {"name": reading.name, "quotes": quotes}
            for reading in chosen(block, report)
            for dimension in [scores[reading.dimension].dimension]
            if dimension in highest or not highest
            if (quotes := quotes_for(document, report, dimension))
        ]
        return {"areas": areas} if areas else None

    def paragraphs(self, content: Content) -> list[str]:
        return [f"{area['name']}\n{plain.quoted(area['quotes'])}" for area in content["areas"]]


class Steps(BlockType):
    name = "steps"
    label = "Three next steps"
    blurb = "From your advice, weakest areas first"
    editor_fields = ("title", "areas")

    def heading(self) -> str:
        return _("Where to start")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        """Every area that has room to improve gives a step before any that is going well does."""
        scores = report.result.by_id
        readings = sorted(chosen(block, report), key=lambda r: _merit(scores[r.dimension]))
        steps: dict[str, str] = {}
        for going_well in (False, True):
            own = [
                [(step, reading.name) for step in _steps_in(reading.advice)]
                for reading in readings
                if (reading.tone == "good") == going_well
            ]
            for step, area in filter(None, chain(*zip_longest(*own))):
                steps.setdefault(step, area)
        first = [{"area": area, "text": Prose(step)} for step, area in steps.items()][:STEPS]
        return {"steps": first} if first else None

    def paragraphs(self, content: Content) -> list[str]:
        steps = enumerate(content["steps"], 1)
        return [f"{number}. {step['area']}: {step['text'].plain}" for number, step in steps]


def _merit(score: Score) -> float:
    share = score.share or 0
    return {"positive": share, "negative": 1 - share, "neutral": 1}[score.dimension.direction]


def _steps_in(advice: str) -> list[str]:
    """The items of its list, or else the whole of it. A list may finish a sentence, as “Avoid:”."""
    if re.search(r"[:：][*_]*\s*$", LIST_ITEM.split(advice)[0]):
        return [advice]
    return LIST_ITEM.findall(advice) or [advice] * bool(advice)


class Among(BlockType):
    name = "standing"
    label = "Among others"
    blurb = "Where they stand once 30 have answered, or against your norms"
    editor_fields = ("title", "text", "areas", "norms")
    needs = "standings"

    def heading(self) -> str:
        return _("Where you stand")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        """With any norms, only those are used, so that one chart never mixes two populations."""
        readings = chosen(block, report)
        if report.total and not block.dimensions:
            readings.insert(0, report.total)
        scores = report.result.by_id
        normed = _by_norms(block, document, report)
        standings = report.standings if normed is None else normed
        lines = [
            {
                "reading": reading,
                "middle": scores[reading.dimension].span.share(standing.middle),
                "typical": figure_at(scores[reading.dimension], standing.middle),
                "verdict": _verdict(standing),
            }
            for reading in readings
            if (standing := standings.get(reading.dimension))
        ]
        if not lines:
            return None
        count = min(standing.count for standing in standings.values())
        basis = _("Compared with %(count)s people who have answered.") % {
            "count": local_number(count)
        }
        return {"lines": lines, "basis": basis if count else _("Estimated from a reference group.")}

    def paragraphs(self, content: Content) -> list[str]:
        lines = (
            f"{line['reading'].name}: {line['verdict']} ({_('You')} {line['reading'].figure} · "
            f"{_('Typical')} {line['typical']})"
            for line in content["lines"]
        )
        return [plain.listed(lines), content["basis"]]


def _by_norms(block: Block, document: Document, report: Report) -> dict[str, Standing] | None:
    """None with no norms. A norm places only a final score on the whole range."""
    scores, mark = report.result.by_id, report.result.mark
    curves = {
        key: NormalDist(norm.mean, norm.sd)
        for key, norm in block.norms.items()
        if key in scores and norm.mean is not None and norm.sd
    }
    standings = {
        key: Standing(curve.cdf(score.value), 1 - curve.cdf(score.value), curve.mean)
        for key, curve in curves.items()
        if (score := scores[key]).value is not None and not (mark and mark.unmarked)
        if score.span == span_in(document, score.dimension)
    }
    return standings if curves else None


def _verdict(standing: Standing) -> str:
    """Rounded down, so that it is never more than is true."""
    if standing.below > 0.5:
        sentence, share = _("Higher than %(percent)s of people"), standing.below
    elif standing.above > 0.5:
        sentence, share = _("Lower than %(percent)s of people"), standing.above
    else:
        return _("In the middle")
    return sentence % {"percent": f"{min(int(round(100 * share, 6)), 99)}%"}


class Changed(BlockType):
    name = "change"
    label = "How they have changed"
    blurb = "For someone who comes back by their own link, or gives the same name or email"
    is_single = True
    needs = "change"

    def heading(self) -> str:
        return _("How you have changed")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        return {"change": report.change} if report.change else None

    def paragraphs(self, content: Content) -> list[str]:
        change = content["change"]
        lines = (
            f"{line.name}: {line.verdict} ({_('Before')} {line.before or '–'} · "
            f"{_('Now')} {line.now or '–'})"
            for line in change.lines
        )
        return [f"{change.since}\n{plain.listed(lines)}", change.note]
