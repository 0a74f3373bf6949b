"""The export: a row for each rating that may be shown, without whatever would say whose it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assessments.document.question import Question
from assessments.flows.rating.ballot import Ballot
from assessments.flows.rating.groups import NAMED, group_label
from assessments.flows.rating.panel import Panel, panel_of, subjects_in
from assessments.flows.rating.pooling import Pool
from assessments.flows.rating.scope import Scope
from assessments.flows.rating.statements import is_scored
from assessments.flows.rating.subject_names import NOBODY, with_name
from assessments.models import Assessment
from assessments.models.rating import SELF
from assessments.questions import type_of
from assessments.results import codebook
from assessments.results.cells import score_cell
from assessments.results.codebook import Variable
from assessments.results.sheet import Sheet, Wanted, answer_cells, newest_first

WHO = (
    Variable("subject", "Who or what was rated", heading="Rated", place=codebook.WHO),
    Variable(
        "group",
        "The rater’s group. Small groups are merged",
        heading="Rated by",
        place=codebook.WHO,
    ),
)
ROUND = Variable("round", "The round in which it was sent", heading="Round", place=codebook.WHO)


@dataclass(frozen=True)
class WantedRatings(Wanted):
    scope: Scope | None = None


def ratings_sheet(
    assessment: Assessment, points: bool = False, scope: Scope | None = None
) -> Sheet:
    scope = scope or replace(Scope.of(assessment, None), every_round=True)
    names = {each.number: each.name for each in scope.rounds}
    versions = newest_first(assessment)
    asked = {
        column: replace(entry, heading=with_name(entry.heading, NOBODY))
        for column, entry in codebook.question_entries(versions, points).items()
    }
    scored: dict[str, Variable] = {}  # one column a score, since shares are put in today's units
    for (key, _units), entry in codebook.score_entries(versions).items():
        scored.setdefault(key, entry)
    rows = (
        [*row, names[subject.round]]
        for subject in subjects_in(assessment, None if scope.every_round else scope.round)
        if scope.has_subject(subject)
        for row in _rows(panel_of(subject), scope, list(asked), list(scored), points)
    )
    return Sheet.of([*codebook.LEAD, *WHO, *asked.values(), *scored.values(), ROUND], rows)


def panels_of(assessment: Assessment) -> Iterator[Panel]:
    """Kept for programs written against an earlier release."""
    return map(panel_of, subjects_in(assessment))


def _rows(
    panel: Panel, scope: Scope, asked: list[str], scored: list[str], points: bool
) -> Iterator[list[str]]:
    dimensions = {dimension.id: dimension for dimension in panel.document.scored_dimensions}
    for pool in filter(scope.has_pool, panel.pools):
        ballots = panel.pools[pool]
        columns = set(asked) if pool.name == SELF else pool_columns(panel, pool)
        scores = dimensions if pool.name == SELF else _open_scores(panel, pool, columns)
        one_version = len({ballot.version for ballot in ballots}) == 1
        for ballot in ballots:
            cells = answer_cells(ballot.document, ballot.answers, points)
            values = {
                key: panel.score(dimensions[key], ballot.scores.get(key)).value for key in scores
            }
            yield [
                ballot.id,
                "",
                str(ballot.version) if one_version else "",
                panel.name,
                group_label(pool.name),
                *(cells.get(column, "") if column in columns else "" for column in asked),
                *(score_cell(values.get(key)) for key in scored),
            ]


def pool_columns(panel: Panel, pool: Pool) -> set[str]:
    """The answers that may be shown under a pool's name."""
    thin = {item for item, pools in panel.counted_together.items() if pool.name in pools}
    return open_columns(panel, panel.pools[pool]) - thin


def open_columns(panel: Panel, ballots: Sequence[Ballot]) -> set[str]:
    """Scored answers that enough of these gave. Written answers could identify a rater."""
    fewest = 1 if all(ballot.group in NAMED for ballot in ballots) else panel.floor
    return {
        column
        for question in ballots[0].document.questions
        if is_scored(ballots[0].document, question) and not _is_telling(question, ballots)
        for column in type_of(question).columns(question)
        if sum(column in ballot.observed for ballot in ballots) >= fewest
    }


def _is_telling(question: Question, ballots: Sequence[Ballot]) -> bool:
    """A question that changed between versions would show who answered before the change."""
    changed = any(b.document.questions_by_id.get(question.id) != question for b in ballots)
    return changed or question.grouping or question.other


def _open_scores(panel: Panel, pool: Pool, columns: set[str]) -> list[str]:
    """Leaves out scores that include a withheld answer, which could be worked out from them."""
    spoilt = {key for b in panel.pools[pool] for key, item in b.items if item not in columns}
    if spoilt and panel.document.total:
        spoilt.add(panel.document.total.id)
    return [
        dimension.id
        for dimension in panel.document.scored_dimensions
        if dimension.id not in spoilt and panel.share_of(dimension, pool.name) is not None
    ]
