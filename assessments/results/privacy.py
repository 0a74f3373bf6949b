"""What is withheld of a single anonymous response, wherever it is shown or sent.

A response is anonymous if the version that it was shown said so: publishing another cannot take
the promise back.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from typing import Self
from uuid import UUID

from assessments.document.document import Document
from assessments.models import Assessment
from assessments.publishing import load
from assessments.questions.base import Answer, Answers

SMALLEST_GROUP = 5


class Withheld(Exception):
    """Something that was asked for may not be shown. The message tells the author why."""


@dataclass(frozen=True)
class Privacy:
    """One assessment's rules. Each method takes the id of the version that a response was shown."""

    anonymous_versions: frozenset[UUID]
    grouping: frozenset[str]  # question ids
    zone: tzinfo

    @classmethod
    def of(cls, assessment: Assessment) -> Self:
        versions = [load(pk) for pk in assessment.versions.values_list("pk", flat=True)]
        return cls(
            frozenset(v.id for v in versions if v.document.settings.keeps_no_identity),
            _grouping(version.document for version in versions),
            assessment.owner.zone,
        )

    def is_anonymous(self, version_id: UUID) -> bool:
        return version_id in self.anonymous_versions

    def withheld(self, version_id: UUID) -> frozenset[str]:
        """The ids of the questions whose answers are shown only for groups."""
        return self.grouping if self.is_anonymous(version_id) else frozenset()

    def answers(self, version_id: UUID, answers: Answers) -> dict[str, Answer]:
        withheld = self.withheld(version_id)
        return {key: answer for key, answer in answers.items() if key not in withheld}

    def when(self, version_id: UUID, moment: datetime) -> datetime | date:
        """The second in UTC or, if it is anonymous, only the day, by its author's calendar."""
        if self.is_anonymous(version_id):
            return moment.astimezone(self.zone).date()
        return moment.astimezone(UTC).replace(microsecond=0)


def _grouping(documents: Iterable[Document]) -> frozenset[str]:
    """Marked in any version, so that a late mark covers earlier answers and none can be undone.

    A question that is asked only of some groups would give the group away, so it counts too.
    """
    questions = [question for document in documents for question in document.questions]
    found = {question.id for question in questions if question.grouping}
    while more := {
        question.id
        for question in questions
        if question.id not in found and any(rule.question in found for rule in question.show_if)
    }:
        found |= more
    return frozenset(found)
