"""The blocks that only a rating has."""

from django.utils.translation import gettext as _

from assessments.document.blocks import Block
from assessments.document.document import Document
from assessments.reports import plain
from assessments.reports.blocks.base import BlockType, Content
from assessments.reports.combined import CombinedReport, Ranking
from assessments.reports.prose import Prose
from assessments.reports.report import Report


class RatedBlock(BlockType):
    editor_fields = ("title", "text")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        return self.content_of(report) if isinstance(report, CombinedReport) else None

    def content_of(self, report: CombinedReport) -> Content | None:
        raise NotImplementedError


class RankingsBlock(RatedBlock):
    def paragraphs(self, content: Content) -> list[str]:
        words = [content["note"]]
        for ranking in content["rankings"]:
            lines = (f"{e['text'].plain} ({plain.bars(e['bars'])})" for e in ranking["entries"])
            words.append(f"{ranking['title']}\n{ranking['about']}\n{plain.listed(lines)}")
        return words


class BlindSpots(RankingsBlock):
    name = "blindspots"
    label = "Blind spots"
    blurb = "And hidden strengths: where they and others differ most"

    def heading(self) -> str:
        return _("Where you and others differ")

    def content_of(self, report: CombinedReport) -> Content | None:
        if report.gaps is None:
            return None
        none = _("No blind spot stands out: others rate nothing well below your own rating.")
        return {"rankings": _worded(report.gaps), "note": "" if report.gaps else none}


class Extremes(RankingsBlock):
    name = "extremes"
    label = "Highest and lowest"
    blurb = "The questions that others rated best and worst"

    def heading(self) -> str:
        return _("Questions that stand out")

    def content_of(self, report: CombinedReport) -> Content | None:
        return {"rankings": _worded(report.extremes), "note": ""} if report.extremes else None


def _worded(rankings: tuple[Ranking, ...]) -> list[Content]:
    return [
        vars(ranking)
        | {"entries": [vars(e) | {"text": Prose(e.text, "wording")} for e in ranking.entries]}
        for ranking in rankings
    ]


class RatersComments(RatedBlock):
    name = "comments"
    label = "Comments"
    blurb = "What raters wrote, shuffled and unnamed"

    def heading(self) -> str:
        return _("Comments")

    def content_of(self, report: CombinedReport) -> Content | None:
        if not report.comments:
            return None
        return {
            "questions": [
                vars(each) | {"question": Prose(each.question, "wording")}
                for each in report.comments
            ],
            "shuffled": _("Word for word, in a shuffled order."),
            "withheld": _("Too few people answered this for their answers to be shown."),
            "own": _("Your own answer"),
        }

    def paragraphs(self, content: Content) -> list[str]:
        words = [content["shuffled"]]
        for each in content["questions"]:
            said = plain.listed(each["others"]) or content["withheld"]
            own = each["own"] and f"{content['own']}: {each['own']}"
            words += [f"{each['question'].plain}\n{said}", own]
        return words


class Raters(RatedBlock):
    name = "raters"
    label = "Who took part"
    blurb = "How many rated in each group, and how they are protected"

    def heading(self) -> str:
        return _("Who took part")

    def content_of(self, report: CombinedReport) -> Content:
        return {"raters": report.raters, "privacy": report.privacy}

    def paragraphs(self, content: Content) -> list[str]:
        counts = (f"{name}: {count}" for name, count in content["raters"])
        return [plain.listed(counts), content["privacy"]]
