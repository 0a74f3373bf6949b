"""A question as data. What each type does with it is in `assessments.questions`."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from assessments.document.values import (
    AnyCase,
    Image,
    Key,
    Line,
    Lines,
    Measure,
    Name,
    Number,
    Text,
    Untranslated,
    Value,
    find,
)

RuleTest = Literal["is", "isNot", "above", "below", "answered", "blank"]


class Option(Value):
    id: Key
    text: Lines = ""
    points: Number | None = None
    points_to: dict[str, Number] = Field({}, description="Points by dimension id")
    correct: bool = False
    unscored: bool = Field(False, description="Counts as a blank, as “Not observed” does")
    image: Image | None = None


class Row(Value):
    """A statement in a matrix, or the left-hand side of a pair to match."""

    id: Key
    text: Lines = ""
    reverse: bool = False
    match: str = Field("", description="The id of the option that belongs with it")


class Rule(Value):
    question: str
    test: RuleTest = "is"
    values: Annotated[tuple[Line, ...], Untranslated] = Field(
        (), description="Option ids, texts, or one number"
    )


class Equivalent(Value):
    """What someone may type in another language, for a text that answers are compared with."""

    language: str
    own: str
    text: str


class Alert(Value):
    """A message that an answer brings up, whatever the scores are."""

    rule: Rule
    text: Text = ""


class QuestionDetails(Value):
    """The fields that read the same in a plan file as in a document."""

    text: Text = ""
    help: Text = ""
    image: Image | None = None
    reverse: bool = False
    weight: Annotated[Number, Field(gt=0)] = 1
    other: bool = False
    pictures_only: bool = Field(False, description="An answer that has a picture shows no words")
    minimum: Measure | None = None
    maximum: Measure | None = None
    low_label: Line = ""
    high_label: Line = ""
    back: Text = ""
    points: Annotated[Number, Field(ge=0)] | None = None
    accepted: Annotated[tuple[Line, ...], Untranslated] = ()  # see `Question.equivalents`
    match_case: bool = False
    tolerance: Annotated[Measure, Field(ge=0)] = 0
    unit: Annotated[Name, Untranslated] = Field(
        "", description="What a number is measured in, such as m/s"
    )
    partial_credit: bool = True
    explanation: Text = ""
    show_when: Annotated[Literal["all", "any"], AnyCase] = "all"
    grouping: bool = Field(False, description="Sorts people into groups, as a department does")
    favourable: Annotated[Literal["usual", "high", "low", "neither"], AnyCase] = Field(
        "usual", description="Which end of its scale results count as good, if it is not scored"
    )
    promoter_score: bool | None = Field(
        None, description="Whether a rating gets one. By default, if it asks about recommending"
    )


class Question(QuestionDetails):
    id: Key
    type: str = "scale"
    dimension: str | None = None
    required: bool = True
    options: tuple[Option, ...] = Field((), max_length=300)
    rows: tuple[Row, ...] = Field((), max_length=60)
    answer: Measure | None = None
    show_if: tuple[Rule, ...] = ()
    alert: Alert | None = None
    language: str = Field("", exclude=True, description="Its document's, for reading numbers in")
    languages: tuple[str, ...] = Field(
        (), exclude=True, description="Its document's, if there are several; the plan's own first"
    )
    equivalents: tuple[Equivalent, ...] = Field(
        (), exclude=True, description="From its document's translations"
    )

    @property
    def marked_in(self) -> tuple[str, ...]:
        """The plan's own language first. An answer earns the same whichever one is on show."""
        return self.languages or (self.language,)

    def equivalents_of(self, texts: Collection[str]) -> list[Equivalent]:
        return [each for each in self.equivalents if each.own in texts]

    def option(self, option_id: str) -> Option | None:
        return find(self.options, option_id)

    def feeds(self, dimension_id: str | None) -> bool:
        """Whether an answer to it could count towards that dimension."""
        return dimension_id == self.dimension or dimension_id in self._pointed_to

    @cached_property
    def known_terms(self) -> dict[tuple[str | None, str], list[Any]]:
        """By dimension and option. Scoring fills it in as people pick them."""
        return {}

    @cached_property
    def _pointed_to(self) -> frozenset[str]:
        return frozenset(key for option in self.options for key in option.points_to)
