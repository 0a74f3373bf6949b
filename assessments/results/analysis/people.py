"""The table of people."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

import numpy as np
from django.db.models import Value
from django.db.models.functions import Coalesce, Lower, NullIf

from assessments.attempt import Attempt
from assessments.document.values import fold
from assessments.models import Response
from assessments.questions import type_of
from assessments.reports.report import figure_of
from assessments.results.analysis.progress import time_taken
from assessments.results.analysis.study import Study
from assessments.results.analysis.table import KEY, PERCENT, SECONDS, score_key
from assessments.results.fetching import keys_of, responses_in
from assessments.results.sorting import Heading, headings_for
from assessments.scoring.columns import Array
from assessments.scoring.result import Result, Score


@dataclass(frozen=True)
class Person:
    response: Response
    when: datetime | date | None
    took: str
    result: Result
    scores: Sequence[tuple[str, Score | None]]
    opening: str
    namesakes: int = 0  # responses under this name, with this one
    round: str = ""
    group: str = ""
    counts: bool = True  # False for a retake that another of theirs stands in place of


def headings_of(study: Study, sort: str) -> list[Heading]:
    """The table's headings. Anonymous responses cannot be sorted by time."""
    timed = not study.anonymous
    columns = [("name", "Who")]
    columns += [("", "Round")] * (study.round is None)
    columns += [("", "Group")] * (timed and bool(study.groups))
    columns += [("", "Points"), ("mark", "Mark")] * study.document.kind.keyed
    scores = [(f"score.{d.id}", d.name) for d in study.document.scored_dimensions]
    columns += scores or [("", "First answer")]
    columns += [("when", "When"), ("took", "Took")] * timed
    if study.hides_scores:
        columns = [(key * (key == "name"), label) for key, label in columns]
    return headings_for(columns, sort)


def sorted_keys(study: Study, sort: str) -> Array:
    """`sort` is a heading's key, with a minus for the highest first. Blanks always come last."""
    people, name, falling = study.listed, sort.removeprefix("-"), sort.startswith("-")
    keys = study.individuals()
    columns = {f"score.{d.id}": score_key(d) for d in study.document.scored_dimensions}
    columns |= {"mark": PERCENT} if study.anonymous else {"mark": PERCENT, "took": SECONDS}
    if name == "name":
        named = study.assessment.responses.completed().exclude(name="", email="")
        shown = Lower(Coalesce(NullIf("name", Value("")), "email"))
        listed = np.asarray(keys_of(named.order_by(shown.desc() if falling else shown, "pk")))
        return np.concatenate([listed[np.isin(listed, keys)], keys[~np.isin(keys, listed)]])
    if name in columns and not study.hides_scores:
        values = people.numbers(columns[name])[study.order_of(people)]
        return keys[np.argsort(-values if falling else values, kind="stable")]
    return keys[::-1] if sort == "when" else keys


def people_of(study: Study, keys: Sequence[int]) -> list[Person]:
    return [_person(study, Attempt.of(r)) for r in responses_in(study.assessment, keys)]


def with_namesakes(study: Study, people: Sequence[Person]) -> list[Person]:
    """Adds how many responses in their round share each person's name, whatever the filters."""
    names = [Lower(Value(person.response.name)) for person in people if person.response.name]
    lowered = study.assessment.responses.completed().alias(lowered=Lower("name"))
    alike = lowered.filter(lowered__in=names).values_list("name", "round")
    counts = Counter((fold(name), number) for name, number in alike)
    return [replace(p, namesakes=counts[fold(p.response.name), p.response.round]) for p in people]


def _person(study: Study, attempt: Attempt) -> Person:
    response = attempt.response
    result = study.privacy.result(response.version_id, attempt.score())
    sent = response.submitted_at or response.started_at
    scores = [result.by_id.get(dimension.id) for dimension in study.document.scored_dimensions]
    answers = study.privacy.answers(response.version_id, response.answers)
    first = next((question for question in attempt.questions if question.id in answers), None)
    group = study.groups.by_id.get(response.group_id or 0)
    return Person(
        response,
        study.privacy.time_shown(response.version_id, sent),
        "" if study.anonymous else time_taken(response),
        result,
        [(figure_of(score) if score else "", score) for score in scores],
        type_of(first).show(first, answers[first.id]) if first else "",
        round=str(study.rounds[response.round - 1]),
        group=study.groups.path(group) if group and not study.anonymous else "",
        counts=study.counted is None or response.pk in study.people.integers(KEY),
    )
