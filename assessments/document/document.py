"""Everything that a respondent can be shown, as one value. Publishing freezes it."""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from assessments.document.blocks import Block, default_blocks
from assessments.document.cover import DEFAULT_COVER, CoverBlock
from assessments.document.dimension import Dimension
from assessments.document.equivalents import with_equivalents
from assessments.document.languages import RIGHT_TO_LEFT, Language, Translations, base_of
from assessments.document.question import Question
from assessments.document.settings import Exam, Settings
from assessments.document.theme import Theme
from assessments.document.values import AnyCase, Line, Text, Untranslated, Value
from assessments.kinds import KINDS, Kind

if TYPE_CHECKING:  # a type checker cannot read the registry
    KindName = str
else:
    KindName = Annotated[Literal[*KINDS], AnyCase]


class Persona(Value):
    """The AI expert of a consultation."""

    persona: Annotated[Text, Untranslated] = ""
    welcome: Text = ""
    openers: tuple[Line, ...] = ()


class Document(Value):
    # Stored documents outlive releases. Add fields with defaults; anything else is a new format.
    format: Literal[1] = 1
    plan_type: KindName
    title: Line
    language: Language
    translations: Translations = {}
    offered: tuple[str, ...] = Field(
        (), exclude=True, description="In a translated copy, the original's languages"
    )
    intro: Text = ""
    closing: Text = ""
    theme: Theme
    settings: Settings
    dimensions: tuple[Dimension, ...] = ()
    total: Dimension | None = None
    report: tuple[Block, ...] = ()
    cover: tuple[CoverBlock, ...] = DEFAULT_COVER
    questions: tuple[Question, ...] = ()  # after all that its validator reads
    expert: Persona | None = None

    @field_validator("questions")
    @classmethod
    def _in_its_language(
        cls, questions: tuple[Question, ...], info: ValidationInfo
    ) -> tuple[Question, ...]:
        given = info.data
        if given.get("offered"):
            return questions
        language, translations = given.get("language", ""), given.get("translations", {})
        return with_equivalents(questions, given.get("report", ()), language, translations)

    @property
    def languages(self) -> tuple[str, ...]:
        """Those that it can be read in, with the plan's own first."""
        return self.offered or (self.language, *sorted(self.translations))

    @property
    def kind(self) -> Kind:
        return KINDS[self.plan_type]

    @property
    def exam_rules(self) -> Exam:
        """The defaults unless it is an exam, since a plan keeps the settings of its former type."""
        return self.settings.exam if self.kind.keyed else Exam()

    @property
    def holds_back_responses(self) -> bool:
        """Whether they are released in cohorts. Ratings are pooled by rules of their own."""
        kind = self.kind
        return self.settings.keeps_no_identity and not (kind.rates_others or kind.is_ongoing)

    @property
    def direction(self) -> str:
        return "rtl" if base_of(self.language) in RIGHT_TO_LEFT else "ltr"

    @property
    def blocks(self) -> tuple[Block, ...]:
        """The author's report, or else one that is computed from what there really is."""
        return self.report or default_blocks(
            self.kind,
            len(self.dimensions),
            self.theme,
            self.settings,
            has_total=self.total is not None,
        )

    @cached_property
    def questions_by_id(self) -> dict[str, Question]:
        return {question.id: question for question in self.questions}

    @property
    def scored_dimensions(self) -> tuple[Dimension, ...]:
        """The dimensions and then the total, where this type of plan has scores at all."""
        if not self.kind.scored:
            return ()
        return (*self.dimensions, self.total) if self.total else self.dimensions
