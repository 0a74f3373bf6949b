"""What every format is read into: questions, and remarks on what could not be carried over."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from assessments.kinds import Kind
from assessments.pictures import data_uri, redrawn
from assessments.questions import TYPES
from assessments.questions.base import QuestionType
from planner.importers.marks import worth
from planner.importers.numberkeys import NumberKey, number_key

REVERSED = re.compile(r"(?<!\s)\s++[(\[](?:R|[Rr]everse(?:d|[- ]scored)?)[)\]]$")
LONGEST_ANSWER = 6  # words
TRUE_FALSE = ["True", "False"]
GAP = "_____"
THUMBNAIL = 320


@dataclass
class Picture:
    name: str
    alt: str = ""
    data: bytes = b""  # empty if the file only names it

    @cached_property
    def thumbnail(self) -> str:
        """Raises BadPicture."""
        media_type, data = redrawn(self.data, THUMBNAIL, lossy=True)  # a page may hold 200
        return data_uri(data, media_type)

    def as_data(self) -> dict[str, str]:
        media_type, data = redrawn(self.data)
        return {"src": data_uri(data, media_type), "alt": self.alt[:500]}


@dataclass
class Pasted:
    """One question as its source gives it, before it is fitted to a type of plan."""

    text: str
    options: list[str] = field(default_factory=list)
    right: set[int] = field(default_factory=set)
    answer: str = ""  # one to be typed, or a card's back
    line: int = 0
    type: str = ""  # where the source says
    topic: str = ""
    option_points: dict[int, float] = field(default_factory=dict)
    pairs: list[tuple[str, str]] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)  # more keys of a plan file's question
    pictures: list[Picture] = field(default_factory=list)
    maybe: dict[str, set[int]] = field(default_factory=dict)  # the key under each rule in keys.py
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # what to check before publishing; it completes “Question 3 …”
    language: str = ""  # by whose rules a key such as 3.715 is read, once that is settled

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)

    def flag(self, doubt: str) -> None:
        """Says it on the review screen, and in the plan until the author has checked it."""
        self.note(f"It {doubt}.")
        self.doubt = self.doubt or doubt

    @property
    def number(self) -> NumberKey | None:
        """Its key, if that is to be marked as a number."""
        if self.options:
            return None
        if self._type_is_open:
            return number_key(self.answer, self.language)
        if self.stated_type.is_numeric and self.answer:
            tolerance, unit = self.details.get("tolerance", 0), self.details.get("unit", "")
            return (key := number_key(self.answer, "en")) and NumberKey(key.value, tolerance, unit)
        return None

    @property
    def stated_type(self) -> QuestionType:
        """The type that the source states, or else a base type whose flags are all off."""
        return TYPES.get(self.type) or QuestionType()

    @property
    def is_true_or_false(self) -> bool:
        return list(self.stated_type.fixed_options) == TRUE_FALSE

    @property
    def _type_is_open(self) -> bool:
        """A card's two sides can become any type of question."""
        return not self.type or self.stated_type.is_card

    @property
    def has_key(self) -> bool:
        return bool(self.right or self.answer or self.pairs)

    @property
    def has_model_answer(self) -> bool:
        """Whether its answer is too long to be typed word for word, so that the author marks it."""
        long = len(self.answer.split()) > LONGEST_ANSWER or len(self.answer) > 200
        long = (long or "```" in self.answer) and not number_key(self.answer)
        return (self._type_is_open and long) or (self.stated_type.is_essay and bool(self.answer))

    @property
    def back(self) -> str:
        right = [self.options[n] for n in sorted(self.right)]
        return self.answer or "\n".join(right or (f"{a} → {b}" for a, b in self.pairs))

    def type_in(self, kind: Kind) -> str:
        if kind.has_cards:
            return "card"
        if not self._type_is_open:
            return self.type
        if self.options:
            rated = kind.is_rated and not self.right
            return "checkboxes" if len(self.right) > 1 else "scale" if rated else "choice"
        if self.has_model_answer:
            return "longtext"
        if self.answer:
            return "number" if self.number else "text"
        if kind.keyed:
            return "longtext" if (self.points or 1) > 1 else "text"
        return "longtext" if not kind.scored and "?" in self.text else "scale"

    @property
    def points(self) -> float | None:
        given: float | None = self.details.get("points")
        return worth(self.text)[0] if given is None else given

    def as_data(self, kind: Kind) -> dict[str, Any]:
        """The question as plan-file data."""
        data = self.wording(kind)
        return data | {"image": self.pictures[0].as_data()} if self.pictures else data

    def wording(self, kind: Kind) -> dict[str, Any]:
        """All of `as_data` but the picture, which is slow to redraw."""
        data = self.details | {"text": self.text, "type": self.type_in(kind), "points": None}
        if kind.has_cards:
            return data | {"back": self.back, "accepted": []}
        # Where answers have points of their own, the best of them is the question's worth.
        if kind.keyed and not self.option_points:
            data["points"] = self.points
        if not kind.keyed and REVERSED.search(self.text):
            data |= {"text": REVERSED.sub("", self.text), "reverse": True}
        if self.has_model_answer:
            return data | {"explanation": f"{self.answer}\n{data.get('explanation', '')}"}
        if self.is_true_or_false and self.options == TRUE_FALSE and len(self.right) < 2:
            return data | {"answer": self.back}  # its options will be in the plan's language
        if key := self.number:
            data |= {"tolerance": key.tolerance, "unit": key.unit}
            return data | {"answer": _spelled(key.value)}
        options = [
            {"text": text, "correct": n in self.right, "points": self.option_points.get(n)}
            for n, text in enumerate(self.options)
        ]
        rows = [{"text": left, "match": right} for left, right in self.pairs]
        return data | {"answer": self.answer, "options": options, "rows": rows}

    def take_number(self, value: float, tolerance: float = 0) -> None:
        self.type, self.answer = "number", _spelled(value)
        self.details["tolerance"] = abs(tolerance)

    def take_texts(self, others: list[str]) -> None:
        """Has its key matched as text, with other texts that are right too."""
        self.type = "text"
        self.details.pop("unit", None)
        self.details["accepted"] = [text for text in dict.fromkeys(others) if text != self.answer]


def _spelled(number: float) -> str:
    return repr(number + 0.0).removesuffix(".0")


@dataclass(frozen=True)
class Remark:
    line: int
    message: str
    quote: str = ""


@dataclass
class Batch:
    """All that was found in one file."""

    questions: list[Pasted] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    heading: list[str] = field(default_factory=list)  # the lines above the first question

    def leave_out(self, line: int, message: str, quote: str = "") -> None:
        self.left_out.append(Remark(line, message, quote))

    @property
    def remarks(self) -> list[Remark]:
        """What was left out, and what was kept with a change, in the file's order."""
        notes = [Remark(q.line, note) for q in self.questions for note in q.notes]
        return sorted([*self.left_out, *notes], key=lambda remark: remark.line)

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(question.topic for question in self.questions))
