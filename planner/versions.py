"""Earlier versions: the drafts that they came from, and going back to one."""

from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from typing import Any, Literal

from assessments.kinds import KINDS
from assessments.models import Assessment, Version
from assessments.publishing import load
from planner.comparing import changes_between
from planner.draft.draft import Draft
from planner.edits.base import Edit
from planner.models import Entry, Snapshot

# The link's rules apply at once and belong to no version, and an id is never given out twice.
UNVERSIONED = ("sharing", "groups", "group_question", "aside", "serials")
LISTED = 20


class Restore(Edit):
    do: Literal["restore"] = "restore"
    earlier: Draft

    def apply(self, draft: Draft) -> Draft:
        back, style = {question.id for question in self.earlier.questions}, self.earlier.kind.style
        aside = [
            shelf.but(questions=[q for q in shelf.questions if q.id not in back])
            for shelf in draft.aside
            if KINDS[shelf.plan_type].style != style
        ]
        kept = {name: getattr(draft, name) for name in UNVERSIONED}
        return self.earlier.but(**kept | {"aside": aside})


@dataclass(frozen=True)
class Release:
    number: int
    published_at: datetime
    restorable: bool
    changes: list[str]
    publisher: str = ""


def keep(version: Version, draft: Draft) -> None:
    Snapshot.objects.create(version=version, draft=versioned_part(draft))


def versioned_part(draft: Draft) -> dict[str, Any]:
    return draft.model_dump(mode="json", exclude=set(UNVERSIONED), exclude_defaults=True)


def releases(assessment: Assessment) -> list[Release]:
    """The published versions, latest first, each with what it changed."""
    latest = assessment.versions.order_by("-number")
    rows = list(latest.values_list("pk", "number", "published_at", "snapshot")[: LISTED + 1])
    documents = [load(row[0]).document for row in rows]
    entries = Entry.objects.filter(plan=assessment.pk, kind=Entry.Kind.PUBLISHED).order_by("-pk")
    names = {e.data["version"]: e.actor_name for e in entries.select_related("actor")[:LISTED]}
    return [
        Release(
            number,
            at,
            bool(snapshot),
            list(changes_between(older, new)) if older else [],
            names.get(number, ""),
        )
        for (_, number, at, snapshot), new, older in zip_longest(rows, documents, documents[1:])
    ][:LISTED]
