from assessments import wording
from assessments.document.blocks import MOST_DIALS, Block
from assessments.document.document import Document
from assessments.reports import plain
from assessments.reports.blocks.base import BlockType, Content
from assessments.reports.charts import dial_of
from assessments.reports.prose import Prose
from assessments.reports.quotes import quotes_for
from assessments.reports.report import Report


class Cover(BlockType):
    name = "cover"
    label = "Their result"
    blurb = "Shown large, and the PDF’s front page"
    editor_fields = ("text",)
    is_single = is_opening = True

    def content(self, block: Block, document: Document, report: Report) -> Content:
        overall, mark = report.overall, report.mark
        if mark:
            dials = [dial_of("", mark.figure, mark.share, mark.tone)]
        elif report.profiles or (not overall and len(report.readings) > MOST_DIALS):
            dials = []
        else:
            dials = [reading.dial for reading in ([overall] if overall else report.readings)]
        is_lone_area = overall and not report.total
        return {
            "headline": mark.outcome or report.title if mark else report.headline,
            "lead": report.lead,
            "dial": dials[0] if len(dials) == 1 else None,
            "dials": dials if len(dials) > 1 else [],
            "reading": None if is_lone_area and _only_repeats_mark(document, report) else overall,
            "readings": list(report.readings) if len(dials) > 1 else [],
            "quotes": quotes_for(document, report, document.dimensions[0]) if is_lone_area else [],
            "profiles": [dict(p) | {"text": Prose(p.text)} for p in report.profiles],
        }

    def paragraphs(self, content: Content) -> list[str]:
        dial, reading = content["dial"], content["reading"]
        figure = " ".join(filter(None, [dial.before, dial.number, dial.after])) if dial else ""
        words = [" · ".join(filter(None, [content["headline"], figure])), content["lead"]]
        for profile in content["profiles"]:
            title = profile["title"] * (len(content["profiles"]) > 1)
            words += [title, profile["text"].plain, plain.link(profile["action"])]
        if reading:
            return words + plain.in_full(reading, content["quotes"])
        return [*words, plain.scores(content["readings"])]


def _only_repeats_mark(document: Document, report: Report) -> bool:
    """A lone topic whose levels nobody has written would give a second verdict beside the first."""
    if not (report.mark and report.mark.outcome and len(document.dimensions) == 1):
        return False
    [topic], count = document.dimensions, len(document.dimensions[0].bands)
    standard = [
        (name, wording.level_text(place, count, topic.direction), "", None)
        for place, name in enumerate(wording.level_names(count))
    ]
    return [(band.name, band.text, band.advice, band.action) for band in topic.bands] == standard
