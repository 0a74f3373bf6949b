"""A group's report for a client or a board. It names nobody, and no group outside its own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from assessments import wording
from assessments.document.translating import translated
from assessments.reports.report import local_number
from assessments.reports.typeset import prose, typeset
from assessments.results.analysis.charts import Chart, known
from assessments.results.analysis.figures import Figure, Gap
from assessments.results.analysis.heat import HeatMap
from assessments.results.analysis.indicators import RIGHT, Indicator, indicators_of
from assessments.results.analysis.next_steps import Step, steps_in
from assessments.results.analysis.outsiders import FEWEST_NAMED
from assessments.results.analysis.ranking import Ranked
from assessments.results.analysis.report import NOTHING_YET, shortened
from assessments.results.analysis.scores import spreads_of, waiting_in
from assessments.results.analysis.splits import by_group
from assessments.results.analysis.story import Standing, story_of
from assessments.results.analysis.study import Study
from assessments.results.analysis.summary_fields import SummaryFields
from assessments.results.analysis.table import versions_in
from assessments.results.analysis.tallies import tallies_of
from assessments.results.analysis.trend import Series, trend_of
from assessments.results.privacy import Withheld
from assessments.text import to_plain

ACROSS = 6  # of a heat map's columns, to a table
ROUNDS = 6  # that fit under a chart
Data = dict[str, Any]
Say = Callable[[str], str]


class StoryReport(SummaryFields):
    @property
    def name(self) -> str:
        """Of its group, whether that comes from a link or a question. Empty for everyone."""
        study = self.study
        names = [study.group.name] if study.group else []
        grouping = (c for c in study.conditions if c.facet and c.facet.question.grouping)
        return " · ".join([*names, *(to_plain(c.chosen, "wording") for c in grouping)])

    def as_pdf(self) -> bytes:
        document = translated(self.study.document, self.study.language)
        with wording.speaking(document.language):
            title = " · ".join(filter(None, [self.name, document.title]))
            return typeset("story.typ", document, self._data(), title)

    def _data(self) -> Data:
        study, indicators = self.study, indicators_of(self.study)
        split = by_group(study) if study.group else None
        story, trend = story_of(study, indicators, split), trend_of(_until_now(study), indicators)
        return {
            "words": _words(study),
            "name": self.name,
            "facts": list(self._facts()),
            "findings": [
                {name: to_plain(text, "wording") for name, text in vars(finding).items()}
                for finding in story.findings
            ],
            "since": _("Since %(round)s") % {"round": story.since} if story.since else "",
            "areas": list(map(_standing, story.areas)),
            "questions": [
                _standing(one) | {"pieces": one.pieces, "axis": one.axis} for one in story.questions
            ],
            "heat": list(_tables(story.heat, self.name or _("Everyone"))) if story.heat else [],
            "trend": [_series(series) for series in trend.areas] if trend else [],
            "steps": [_step(step, study.say) for step in steps_in(story, study.document)],
            "charts": list(self._charts({one.figure.indicator.key for one in story.questions})),
            "notes": list(self._notes(story.is_narrowed or bool(trend and trend.is_narrowed))),
        }

    def _facts(self) -> Iterator[tuple[str, str]]:
        study = self.study
        if len(study.rounds) > 1:
            yield _("Round"), study.round.name if study.round else _("All")
        yield _("Responses"), str(study.people.size)
        others = (
            c for c in study.conditions if not (c.group or (c.facet and c.facet.question.grouping))
        )
        yield _("Covers"), "; ".join(to_plain(one.label, "wording") for one in others)
        yield _("Date"), date_format(timezone.localdate())

    def _charts(self, ranked: set[str]) -> Iterator[Data]:
        """Levels, and the answers that are not ranked. Nobody's own words are among them."""
        study = self.study
        grouping = (question.id for question in study.document.questions if question.grouping)
        naming = {study.assessment.group_question, *grouping}
        yield from (
            _chart(chart, chart.title, study.say) for chart in spreads_of(study) if chart.bars
        )
        for tally in tallies_of(study):
            facet = tally.facet
            title = " – ".join(study.say(part.text) for part in (facet.question, facet.row) if part)
            if tally.promoter_score:
                yield _figure_of(title, tally.promoter_score, _("Net promoter score"))
            elif facet.id in ranked or facet.question.id in naming or study.guards(facet):
                continue
            elif facet.is_numeric and (sizes := known(facet.sizes(study.people))).size:
                yield _figure_of(title, local_number(float(sizes.mean()), 1), _("Average"))
            elif facet.choices and not facet.is_numeric:
                # An answer that nobody in a group chose may be another group's name.
                tally.bars = [bar for bar in tally.bars if bar.count or not study.conditions]
                yield _chart(tally, title, study.say)

    def _notes(self, is_narrowed: bool) -> Iterator[str]:
        study = self.study
        yield _(
            "“Likely” gives the range in which a figure would probably fall with other people like "
            "these. An arrow marks a difference that is more than chance would give."
        )
        if study.anonymous:
            yield _("Answers were anonymous. No group of fewer than five is reported on its own.")
        if any(then is not study.document for then, _members in versions_in(study.people)):
            yield _(
                "Some people answered an earlier version. Their answers are put on the present "
                "scale, or left out where that cannot be done."
            )
        if is_narrowed:
            yield _(
                "Changes and trends count only the questions that each round asked on one scale, "
                "so they can differ from a round’s own figure."
            )
        if waiting_in(study):
            yield _("Some written answers are not marked yet, so marks may rise.")


def report_on(study: Study, language: str = "") -> StoryReport:
    """Raises Withheld."""
    if not study.people.size:
        raise Withheld(study.refusal or NOTHING_YET)
    if study.people.size >= FEWEST_NAMED:  # with fewer, the author has asked for just those people
        study = study.for_outsiders(study.group)
    return StoryReport(replace(study, language=language))


def _until_now(study: Study) -> Study:
    return replace(study, rounds=study.rounds[: study.round.number if study.round else None])


def _words(study: Study) -> dict[str, str]:
    keyed = study.document.kind.keyed
    return {
        "title": study.say(study.document.title),
        "report": _("Group report"),
        "found": _("What was found"),
        "figures": _("The figures"),
        "overall": _("Everyone"),
        "groups": _("Where groups differ"),
        "shades": _(
            "Green is better than the top row and red is worse. Darker is further from it."
        ),
        "trend": _("From round to round"),
        "questions": _("Question by question"),
        "good": _("Right") if keyed else _("Favourable"),
        "quiet": "" if keyed else _("In the middle"),
        "poor": _("Wrong or blank") if keyed else _("Unfavourable"),
        "steps": _("Where to start"),
        "how": _(
            "Talk these through with the people who answered, agree one change for each, and "
            "ask again later."
        ),
        "weakest": _("Weakest question"),
        "advised": _("Advice for people at this level"),
        "more": _("More of the answers"),
        "about": _("About these figures"),
    }


def _figure(figure: Figure) -> Data:
    indicator = figure.indicator
    return {
        "label": shortened(indicator.label, 300),
        "text": str(figure),
        "unit": indicator.unit,
        "likely": figure.likely,
        "note": _turned_note(indicator),
        "place": figure.place,
        "band": figure.band,
    }


def _turned_note(indicator: Indicator) -> str:
    """Said only where the low end is the good one."""
    if indicator.favour and indicator.favour.is_turned:
        return f"{_('Favourable')}: {to_plain(indicator.favour.answers, 'wording')}"
    return wording.direction_text("negative") * (indicator.sign < 0)


def _gap(gap: Gap | None) -> Data | None:
    if gap is None:
        return None
    return {"text": str(gap), "tone": gap.tone * gap.is_clear, "is_up": gap.size > 0}


def _standing(one: Standing | Ranked) -> Data:
    overall = one.overall and _figure(one.overall)
    return _figure(one.figure) | {"change": _gap(one.change), "overall": overall}


def _tables(heat: HeatMap, everyone: str) -> Iterator[Data]:
    for first in range(0, len(heat.columns), ACROSS):
        some = slice(first, first + ACROSS)
        rows = [
            {
                "name": to_plain(line.part.name, "wording") if line.part else everyone,
                "depth": line.part.depth if line.part else 0,
                "size": str(line.size),
                "cells": [
                    cell
                    and {
                        "text": str(cell.figure),
                        "shade": cell.shade,
                        "gap": _gap(cell.from_rest),
                        "tone": cell.from_rest and cell.from_rest.tone,
                    }
                    for cell in line.cells[some]
                ],
            }
            for line in heat.lines
        ]
        yield {
            "header": [shortened(column.label, 70) for column in heat.columns[some]],
            "rows": rows,
        }


def _series(series: Series) -> Data:
    series = replace(series, rounds=series.rounds[-ROUNDS:], figures=series.figures[-ROUNDS:])
    return {
        "label": series.label,
        "change": _gap(series.change),
        "rounds": [(label, str(figure or "–")) for label, figure in series.by_label],
        "points": [(p.x, p.y, p.top, p.bottom) for p in series.points]
        if any(series.figures)
        else [],
    }


def _step(step: Step, say: Say) -> Data:
    return _figure(step.figure) | {
        "level": say(step.level.name) if step.level else "",
        "advice": prose(say(step.level.advice) if step.level else ""),
        "is_numbered": step.figure.indicator.share_of == RIGHT,  # as the paper numbers it
        "weakest": step.weakest and _figure(step.weakest),
    }


def _chart(chart: Chart, title: str, say: Say) -> Data:
    bars = [
        {
            "label": shortened(say(bar.label), 160),
            "tone": bar.tone,
            "share": bar.share,
            "percent": bar.percent,
        }
        for bar in chart.bars
    ]
    return {"title": shortened(say(title), 300), "figure": None, "bars": bars}


def _figure_of(title: str, figure: str, unit: str) -> Data:
    return {"title": shortened(title, 300), "figure": (figure, unit), "bars": []}
