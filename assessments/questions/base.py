"""What every question type can do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from assessments.document.question import Question
from assessments.document.values import clean_text

Answer = Any  # JSON; each type documents its own shape, and None is a blank
Answers = Mapping[str, Answer]
Posted = Mapping[str, Sequence[str]]


def gettext_noop(message: str) -> str:
    """Marks a message for the translators without importing Django."""
    return message


class BadAnswer(ValueError):
    """An answer that cannot be taken. Pages translate `message`, then fill in `params`."""

    def __init__(self, message: str, **params: object) -> None:
        super().__init__(message % params)
        self.message = message
        self.params = params


@dataclass(frozen=True, slots=True)
class Item:
    """One scorable unit: a question, or one row of a matrix. `points` is None when blank."""

    id: str
    points: float | None
    low: float
    high: float
    reverse: bool = False


class QuestionType:
    name: str
    label: str
    template: str
    seconds = 10
    has_options = False
    has_rows = False
    takes_key = False  # can have a right answer

    def read(self, question: Question, posted: Posted) -> Answer:
        """The answer in a submitted form. Raises BadAnswer."""
        text = posted_text(posted, field_name(question))
        return self.parse(question, text) if text else None

    def parse(self, question: Question, text: str) -> Answer:
        """The answer that some typed text, never empty, stands for. Raises BadAnswer."""
        raise NotImplementedError

    def show(self, question: Question, answer: Answer) -> str:
        """An answer, never blank, in words that `parse` reads back."""
        return str(answer)

    def check(self, question: Question, answer: Answer) -> None:
        """Raises BadAnswer if the answer can be kept for now but not sent."""
        if answer is None and question.required:
            raise BadAnswer(gettext_noop("Answer this question to continue."))

    def columns(self, question: Question) -> list[str]:
        return [question.id]

    def to_cells(self, question: Question, answer: Answer) -> list[str]:
        return ["" if answer is None else self.show(question, answer)]

    def from_cells(self, question: Question, cells: Sequence[str]) -> Answer:
        return self.parse(question, cells[0]) if cells[0] else None

    def items(self, question: Question, answer: Answer, dimension: str | None) -> list[Item]:
        """What the answer gives a dimension, before reversal and weighting."""
        if dimension != question.dimension or not self.has_key(question):
            return []
        worth = self.worth(question)
        points = None if answer is None else worth * self.credit(question, answer)
        return [Item(question.id, points, 0, worth)]

    def has_key(self, question: Question) -> bool:
        return False

    def worth(self, question: Question) -> float:
        return 1 if question.points is None else question.points

    def credit(self, question: Question, answer: Answer) -> float:
        """How right an answer is, up to 1. Only asked of questions that have a key."""
        raise NotImplementedError

    def key_text(self, question: Question) -> str:
        raise NotImplementedError

    def marked_by_author(self, question: Question) -> bool:
        return False

    def samples(self, question: Question) -> list[Answer]:
        """Answers that give a spread of points, for the preview to choose from."""
        return []

    def chosen(self, question: Question, answer: Answer) -> list[str]:
        """The option ids or texts that a show-if rule compares with."""
        return [self.show(question, answer)]

    def magnitude(self, question: Question, answer: Answer) -> float | None:
        """The number that an “above” or “below” rule compares with."""
        return None

    def problems(self, question: Question) -> Iterator[str]:
        """What stops the question from being published, each completing “Question 3 …”."""
        if not question.text:
            yield "has no wording yet"


def field_name(question: Question, part: str = "") -> str:
    """Prefixed, so that no question's id can collide with a form's own fields."""
    return f"a.{question.id}.{part}" if part else f"a.{question.id}"


def posted_text(posted: Posted, name: str) -> str:
    values = posted.get(name)
    return clean_text(values[-1]) if values else ""
