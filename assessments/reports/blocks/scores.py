"""The blocks that show the areas' scores."""

from dataclasses import replace

from django.utils.translation import gettext as _

from assessments.document.blocks import Block
from assessments.document.document import Document
from assessments.reports import plain
from assessments.reports.blocks.base import BlockType, Content, chosen
from assessments.reports.charts import radar_of
from assessments.reports.combined import CombinedReport
from assessments.reports.prose import Gone
from assessments.reports.quotes import quotes_for
from assessments.reports.report import Reading, Report


class Chart(BlockType):
    name = "chart"
    label = "Chart"
    blurb = "A radar, bars, gauges or a quadrant"
    editor_fields = ("chart", "title", "areas")

    def heading(self) -> str:
        return _("At a glance")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        readings = chosen(block, report)
        if all(reading.share is None for reading in readings):
            return None
        if block.chart == "quadrant":
            return _quadrant(readings)
        directions = {reading.direction for reading in readings}
        caption = directions.pop() if len(directions) == 1 else ""
        bars: Content = {"readings": readings, "caption": caption}  # the email draws no other
        if block.chart == "gauge":
            return bars | {"shape": "gauge", "dials": [reading.dial for reading in readings]}
        scores = report.result.by_id
        radar = radar_of([scores[reading.dimension] for reading in readings])
        if radar and (block.chart == "radar" or (block.chart == "auto" and not report.profiles)):
            return bars | {"shape": "radar", "radar": radar} | _own(readings, report)
        if report.profiles:
            readings = _ranked(readings, report)
            caption = _("A longer bar means a closer match. No type is better than another.")
        return {"shape": "bars", "readings": readings, "caption": caption} if readings else None

    def paragraphs(self, content: Content) -> list[str]:
        return [plain.scores(content["readings"]), content.get("caption", "")]


def _own(readings: list[Reading], report: Report) -> Content:
    """A subject's own rating, to draw over the others'."""
    if not isinstance(report, CombinedReport):
        return {"own": None, "legend": None}
    own = report.own_shape_over(readings)
    return {"own": own, "legend": report.legend if own else report.legend[:1]}


def _quadrant(readings: list[Reading]) -> Content | None:
    if len(readings) < 2:
        raise Gone
    across, up = readings[:2]
    if across.share is None or up.share is None:
        return None
    return {"shape": "quadrant", "across": across, "up": up, "readings": readings[:2]}


def _ranked(readings: list[Reading], report: Report) -> list[Reading]:
    """Types are chosen by their points, so their bars share one scale."""
    scores = [report.result.by_id[reading.dimension] for reading in readings]
    low, high = min(s.span.low for s in scores), max(s.span.high for s in scores)
    shared = [
        replace(reading, share=(score.value - low) / (high - low or 1))
        for reading, score in zip(readings, scores, strict=True)
        if score.value is not None
    ]
    return sorted(shared, key=lambda reading: -(reading.share or 0))


class Areas(BlockType):
    name = "areas"
    label = "Area by area"
    blurb = "Each score, what it means and what to try"
    editor_fields = ("title", "areas", "quotes")

    def heading(self) -> str:
        return _("Area by area")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        readings = chosen(block, report)
        has_cover = any(other.block == "cover" for other in document.blocks)
        if not (has_cover or block.dimensions) and report.total:
            readings.insert(0, report.total)
        if has_cover and not (report.total or block.dimensions):
            readings = [reading for reading in readings if reading is not report.overall]
        areas = [
            {"reading": reading, "quotes": quotes_for(document, report, dimension) * block.quotes}
            for reading in readings
            for dimension in [report.result.by_id[reading.dimension].dimension]
        ]
        return {"areas": areas} if areas else None

    def paragraphs(self, content: Content) -> list[str]:
        return [words for area in content["areas"] for words in plain.in_full(**area)]


class Table(BlockType):
    name = "table"
    label = "Table"
    blurb = "Every score and level, in rows"
    editor_fields = ("title", "areas")

    def heading(self) -> str:
        return _("Your scores")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        readings = chosen(block, report)
        if report.total and not block.dimensions:
            readings.append(report.total)
        return {"readings": readings, "has_levels": any(reading.level for reading in readings)}

    def paragraphs(self, content: Content) -> list[str]:
        return [plain.scores(content["readings"])]
