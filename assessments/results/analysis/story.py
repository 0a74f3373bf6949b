"""What was found in one round: the findings, and the figures that bear them out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assessments.models import Round
from assessments.results.analysis import findings
from assessments.results.analysis.breakdown import Breakdown
from assessments.results.analysis.figures import Figure, Gap, figure_of, gap_between
from assessments.results.analysis.heat import HeatMap, columns_for, heat_map
from assessments.results.analysis.indicators import Indicator, Indicators, indicators_of
from assessments.results.analysis.ranking import Ranked, in_order, unfavourable_share
from assessments.results.analysis.splits import Split, usual_split
from assessments.results.analysis.study import Study


@dataclass(frozen=True)
class Standing:
    figure: Figure
    change: Gap | None
    overall: Figure | None  # everyone's, under a filter


@dataclass(frozen=True)
class Story:
    findings: Sequence[findings.Finding]
    areas: Sequence[Standing]
    questions: Sequence[Ranked]
    heat: HeatMap | None
    since: Round | None
    rescaled: int  # questions that some of these people answered on another scale
    is_narrowed: bool = False  # a section's change rests on fewer questions than its figure


def story_of(
    study: Study,
    indicators: Indicators,
    split: Split | None = None,
    opened: Indicator | None = None,
) -> Story:
    now, since = study.round, study.round_before
    sums = Breakdown(study, [now, *filter(None, [since])], split or usual_split(study))
    unfiltered = Breakdown(replace(study, conditions=()), [now]) if study.conditions else None

    is_alike = not since or study.document.kind.scored
    comparable = indicators if is_alike else indicators_of(study, across=sums.people)

    def standing(indicator: Indicator, tests: int) -> Standing | None:
        if (figure := figure_of(indicator, sums.of(indicator, now))) is None:
            return None
        like = comparable.find(indicator.key) if since else None
        both = [figure_of(like, sums.of(like, one)) for one in (now, since)] if like else [None] * 2
        overall = figure_of(indicator, unfiltered.of(indicator, now)) if unfiltered else None
        return Standing(figure, gap_between(both[0], both[1], tests), overall)

    areas, questions = (
        list(filter(None, (standing(indicator, len(some)) for indicator in some)))
        for some in (indicators.broad, indicators.questions)
    )
    heat = heat_map(sums, now, columns_for(indicators, opened))
    main = [one.figure for one in (*areas, *questions) if one.figure.indicator in indicators.main]
    found = list(findings.extremes(main, study.people))
    changes = [[one.change for one in some if one.change] for some in (areas, questions)]
    found += [findings.change(changes[0], changes[1], since)] if since and any(changes) else []
    found += [findings.difference(heat)] if heat else []
    ranked = [
        Ranked(one.figure, unfavourable_share(one.figure, study.people), one.change, one.overall)
        for one in questions
    ]
    facets = (question.favour.facet for question in indicators.questions if question.favour)
    rescaled = sum(bool(facet.on_another_scale(study.people).any()) for facet in facets)
    is_narrowed = comparable.is_narrower_than(indicators)
    return Story(found, areas, in_order(ranked), heat, since, rescaled, is_narrowed)
