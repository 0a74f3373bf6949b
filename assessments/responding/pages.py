"""How questions fall into pages. Numbers are fixed; pages with nothing to show are skipped."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from assessments.document.question import Question
from assessments.document.settings import Settings
from assessments.questions.base import Answers
from assessments.questions.rules import shown


@dataclass(frozen=True)
class Page:
    number: int
    questions: tuple[Question, ...]
    asks_contact: bool = False


def paginate(questions: Sequence[Question], settings: Settings, contact_first: bool) -> list[Page]:
    asked = settings.contact.asked
    if settings.paging == "all":
        return [Page(1, tuple(questions), asked)]
    groups: list[tuple[Question, ...]]
    if settings.paging == "section":
        groups = [tuple(run) for _, run in groupby(questions, lambda q: q.dimension)]
    else:
        groups = [(question,) for question in questions]
    if asked:
        groups.insert(0 if contact_first else len(groups), ())
    return [Page(number, group, not group) for number, group in enumerate(groups, 1)]


def shown_ids(pages: Sequence[Page], answers: Answers) -> set[str]:
    return {q.id for q in shown((q for page in pages for q in page.questions), answers)}


def route(pages: Sequence[Page], answers: Answers) -> list[Page]:
    """The pages that these answers lead through."""
    ids = shown_ids(pages, answers)
    return [page for page in pages if page.asks_contact or any(q.id in ids for q in page.questions)]
