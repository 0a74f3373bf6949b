"""The table of who has sent their ratings, with a row per subject and a column per group."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Prefetch

from assessments.document.document import Document
from assessments.flows.rating.closing import floor_of
from assessments.flows.rating.groups import NAMED, group_as_told, group_label, group_order
from assessments.flows.rating.pooling import pools_of
from assessments.models import Assessment, Assignment, Rating, Round, Subject
from assessments.models.rating import SELF
from assessments.publishing import live_document, load


@dataclass(frozen=True)
class GridRow:
    subject: Subject
    cells: list[tuple[str, list[Assignment]]]
    asked: int
    done: int
    sent: Counter[str]  # others' ratings by group, those of raters since removed included
    awaited: Counter[str]
    floor: int

    @property
    def others(self) -> int:
        return self.sent.total()

    @property
    def own_email(self) -> str:
        return "".join(a.rater.email for a in self.subject.assignments.all() if a.is_own)

    @property
    def has_enough(self) -> bool:
        return _anonymous(self.sent) >= self.floor

    @property
    def can_have_enough(self) -> bool:
        return _anonymous(self.sent + self.awaited) >= self.floor

    @property
    def shows_manager(self) -> bool:
        return any(group in NAMED for group in self.sent + self.awaited)

    @property
    def merged_groups(self) -> list[str]:
        """The groups that are too small to be shown separately, even if everyone answers."""
        pools = pools_of(self.sent + self.awaited, self.floor)
        return [group_label(group) for pool in pools if pool.groups[1:] for group in pool.groups]


@dataclass(frozen=True)
class Grid:
    groups: list[str]
    rows: list[GridRow]

    @property
    def asked(self) -> int:
        return sum(row.asked for row in self.rows)

    @property
    def done(self) -> int:
        return sum(row.done for row in self.rows)


def grid_of(assessment: Assessment, of: Round | None = None) -> Grid:
    """For that round, or else the open one."""
    in_round = assessment.subjects.filter(round=of.number if of else assessment.round)
    # Joined: prefetching a foreign key asks for each row by an OR, and SQLite nests only 1,000.
    with_raters = Prefetch("assignments", Assignment.objects.select_related("rater"))
    subjects = list(in_round.prefetch_related(with_raters))
    groups = sorted({a.group for s in subjects for a in s.assignments.all()}, key=group_order)
    ratings = Rating.objects.filter(subject__in=in_round).exclude(group=SELF).order_by()
    sent: dict[int, Counter[tuple[str, UUID]]] = defaultdict(Counter)
    for subject, group, version, count in ratings.values_list(
        "subject", "group", "version"
    ).annotate(Count("pk")):
        sent[subject][group, version] = count
    live = live_document(assessment)
    rows = [_row(subject, groups, sent[subject.pk], live) for subject in subjects]
    return Grid([group_label(group) for group in groups], rows)


def _row(
    subject: Subject, groups: list[str], sent: Counter[tuple[str, UUID]], live: Document | None
) -> GridRow:
    assignments = subject.assignments.all()
    awaited = [a.group for a in assignments if not a.done and not a.is_own]
    return GridRow(
        subject=subject,
        cells=[(group_label(g), [a for a in assignments if a.group == g]) for g in groups],
        asked=len(assignments),
        done=sum(assignment.done for assignment in assignments),
        sent=Counter(group_as_told(group, load(pk).document) for group, pk in sent.elements()),
        awaited=Counter(group_as_told(group, live) if live else group for group in awaited),
        floor=floor_of(subject, (pk for _group, pk in sent)),
    )


def _anonymous(by_group: Counter[str]) -> int:
    return sum(count for group, count in by_group.items() if group not in NAMED)
