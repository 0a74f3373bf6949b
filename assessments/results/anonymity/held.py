"""What the author is told of the anonymous responses that cannot be read yet."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count

from assessments.models import Assessment, Response
from assessments.publishing import load
from assessments.results.anonymity.cohorts import SMALLEST_GROUP
from assessments.results.anonymity.releasing import is_taking_answers, waiting, waiting_by_round
from assessments.results.anonymity.traits import changed_among


@dataclass(frozen=True)
class Held:
    waiting: int  # in a round that may yet get more
    left_over: int  # in rounds that have closed
    is_open: bool
    mixed: int = 0  # released beside people who had other questions, and so without some answers
    set_apart: int = 0  # of those waiting, the ones from a file or a program
    most_alike: int = 0  # of those waiting, the most that came in one way

    @property
    def could_show(self) -> bool:
        return self.is_open and self.most_alike >= SMALLEST_GROUP


def held_in(assessment: Assessment, number: int | None) -> Held:
    """The open round's count always, and those left over in that round, or with None in all."""
    counts = waiting_by_round(assessment)
    in_open_round = counts.pop(assessment.round, 0)
    left_over = sum(count for key, count in counts.items() if number in (key, None))
    sources = _by_source(assessment) if in_open_round else {}
    return Held(
        in_open_round,
        left_over,
        is_taking_answers(assessment),
        _mixed(assessment, number),
        set_apart=sum(count for source, count in sources.items() if any(source)),
        most_alike=max(sources.values(), default=0),
    )


def _by_source(assessment: Assessment) -> dict[tuple[UUID | None, bool], int]:
    rows = waiting(assessment).filter(round=assessment.round)
    counted = rows.values_list("imported_with", "by_program").annotate(Count("pk"))
    return {(file, by_program): count for file, by_program, count in counted}


def _mixed(assessment: Assessment, number: int | None) -> int:
    several = assessment.cohorts.filter(versions__1__isnull=False).values_list("pk", "versions")
    changed = [
        key
        for key, versions in several
        if changed_among([load(UUID(v)).document for v in versions])
    ]
    mixed = Response.objects.filter(cohort__in=changed)
    return (mixed.filter(round=number) if number else mixed).count()
