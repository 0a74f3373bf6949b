"""What a group's results link shows: that group and those inside it, beside the overall figure."""

from dataclasses import replace
from typing import Any

from django.http import Http404, QueryDict

from assessments.models import Group
from assessments.results.analysis.filters import EVERY_ROUND
from assessments.results.analysis.indicators import indicators_of
from assessments.results.analysis.splits import by_group
from assessments.results.analysis.story import story_of
from assessments.results.analysis.study import narrowed_by, study_of
from assessments.results.analysis.trend import trend_of


def linked_page(outermost: Group, query: QueryDict, language: str = "") -> dict[str, Any]:
    """It takes a round, an inner group and an area from the query, and no other filter."""
    if query.get("round") == EVERY_ROUND:
        raise Http404
    asked = QueryDict(mutable=True)
    asked["group"], asked["round"] = query.get("group") or str(outermost.pk), query.get("round", "")
    study = replace(study_of(outermost.assessment, asked, outermost), language=language)
    group = study.group  # None if there is no such group or round
    if group is None or outermost not in (line := study.groups.line_to(group)):
        raise Http404
    if study.refusal and not asked["round"] and (earlier := study.round_before):
        asked["round"] = str(earlier.number)
        study = narrowed_by(study, asked)
    context = {"study": study, "group": group, "around": line[line.index(outermost) : -1]}
    indicators = indicators_of(study)
    context |= {
        "trend": trend_of(study, indicators),
        "is_linked": True,
        "title": study.say(study.document.title),
        "theme": study.document.theme,
        "footer": study.say(study.document.theme.footer),
    }
    if study.refusal:
        return context
    # Its heat map is by group only: an answer to a question may be another group's name.
    opened = indicators.find(query.get("area"))
    story = story_of(study, indicators, by_group(study), opened)
    return context | {"story": story, "opened": opened}
