"""What each page of results is drawn from."""

from collections.abc import Collection
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import Http404, QueryDict

from assessments.results.analysis import comparison, splits
from assessments.results.analysis import written as writing
from assessments.results.analysis.breakdown import Breakdown
from assessments.results.analysis.drivers import drivers_of
from assessments.results.analysis.heat import columns_for, heat_map
from assessments.results.analysis.indicators import indicators_of
from assessments.results.analysis.people import headings_of, people_of, sorted_keys, with_namesakes
from assessments.results.analysis.quality import quality_of
from assessments.results.analysis.story import story_of
from assessments.results.analysis.study import NOT_ONE_BY_ONE, Study
from assessments.results.analysis.summary import summary_of
from assessments.results.analysis.trend import trend_of
from assessments.results.anonymity.held import held_in
from assessments.results.fetching import responses_in
from assessments.results.non_respondents import missing_from
from assessments.scoring.columns import Array

PAGE_SIZE = 50
LATEST = 5

Context = dict[str, Any]


def frame(study: Study) -> Context:
    """For the heading, tabs and filters."""
    facets = sorted(study.facets.values(), key=lambda facet: not facet.question.grouping)
    return {
        "assessment": study.assessment,
        "document": study.document,
        "study": study,
        "listed_facets": [facet for facet in facets if facet.choices],
        "typed_facets": [facet for facet in facets if not facet.choices],
        "not_one_by_one": NOT_ONE_BY_ONE,
        "retakes": study.listed.size - study.people.size,
        "held": held_in(study.assessment, study.round.number if study.round else None),
        "groups": [("\u2003" * depth + g.name, g) for g, depth in study.groups.inside(None)],
    }


def summary(study: Study, outcome: str | None = None) -> Context:
    found, indicators = summary_of(study), indicators_of(study)
    writing.add_quotes(study, [*found.tallies, *found.former])
    listed = study.shows_individuals and not study.anonymous
    rows = people_of(study, study.individuals()[:LATEST].tolist()) if listed else []
    named = any(row.response.name or row.response.email for row in rows)
    # A question that is ranked by its favourable answers needs no card of its own in view.
    folded = {q.key for q in indicators.questions if q.favour and not q.favour.facet.is_numeric}
    return frame(study) | {
        "summary": found,
        "ranked": [tally for tally in found.tallies if tally.facet.id in folded],
        "unranked": [t for t in found.tallies if t.facet.id not in folded],
        "story": story_of(study, indicators) if study.people.size else None,
        "drivers": drivers_of(indicators, study.people, outcome),
        "unfinished": found.funnel.unfinished if found.funnel else 0,
        "headings": headings_of(study, ""),
        "rows": rows if named or study.people.size <= PAGE_SIZE else [],
        "missing": missing_from(study.assessment),
    }


def people(study: Study, query: QueryDict) -> Context:
    context = frame(study) | {"missing": missing_from(study.assessment)}
    if study.shows_individuals:
        sort = query.get("sort", "-when")
        page = _page(sorted_keys(study, sort), query)
        rows = with_namesakes(study, people_of(study, list(page)))
        context |= {"page": page, "headings": headings_of(study, sort), "rows": rows}
    return context


def compare(study: Study, query: QueryDict) -> Context:
    splitters, has_groups = splits.splitters_of(study), splits.has_groups(study)
    by = next((facet for facet in splitters if facet.id == query.get("by")), None)
    by = by or (None if has_groups else next(iter(splitters), None))
    context = frame(study) | {"splitters": splitters, "by": by, "has_groups": has_groups}
    if not study.people.size or not (by or has_groups):
        return context
    split = splits.by_answer(study, by) if by else splits.by_group(study)
    indicators = indicators_of(study)
    opened = indicators.find(query.get("area"))
    columns = [one for one in columns_for(indicators, opened) if one.key != split.key]
    return context | {
        "heat": heat_map(Breakdown(study, [study.round], split), study.round, columns),
        "opened": opened,
        "comparison": comparison.compared_by(study, by)
        if by
        else comparison.compared_by_group(study),
    }


def trend(study: Study, query: QueryDict) -> Context:
    found = None if study.refusal else trend_of(study, indicators_of(study), query.get("of"))
    return frame(study) | {"trend": found, "spans_rounds": True}


def quality(study: Study) -> Context:
    if not study.document.kind.scored:
        raise Http404
    return frame(study) | {"quality": quality_of(study)}


def written(
    study: Study, question_id: str, query: QueryDict, among: Collection[int] | None = None
) -> Context:
    facet = writing.facet_in(study, question_id)
    page = _page(writing.writers_of(study, facet, among), query)
    rows = [
        (
            r,
            study.privacy.time_shown(r.version_id, r.submitted_at or r.started_at),
            writing.words_in(facet, r.answers),
            writing.is_accepted(facet, r.answers),
        )
        for r in responses_in(study.assessment, list(page))
    ]
    return frame(study) | {"facet": facet, "page": page, "rows": rows}


def _page(keys: Array, query: QueryDict) -> Page[int]:
    return Paginator(keys.tolist(), PAGE_SIZE).get_page(query.get("page"))
