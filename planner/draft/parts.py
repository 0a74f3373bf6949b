"""The parts of a draft."""

from datetime import datetime
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from assessments.document.carrying import declaration
from assessments.document.dimension import Scoring
from assessments.document.document import KindName
from assessments.document.question import Question, Rule
from assessments.document.settings import Layout
from assessments.document.theme import Typeface
from assessments.document.values import (
    AnyCase,
    Image,
    Key,
    Line,
    Link,
    Name,
    Number,
    Text,
    Value,
)
from assessments.themes.presets import DEFAULT, FONTS, preset_name

MAX_DIMENSIONS = 30
MAX_QUESTIONS = 2000
MAX_REQUEST_LENGTH = 8000
MAX_BANDS = 10
MAX_FOOTER = 160  # two lines at the foot of a PDF's page
MAX_SOURCE = 200_000

Origin = Literal["author", "starter", "model"]


def _colour(value: Any) -> str:
    digits = str(value).strip().lower().removeprefix("#")
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    if digits and (len(digits) != 6 or set(digits) - set("0123456789abcdef")):
        raise ValueError("must be a colour such as #1a5fd6")
    return digits and f"#{digits}"


_FONT_SCHEMA = WithJsonSchema({"type": "string", "enum": ["", *FONTS]})


def _font(value: Any) -> str:
    name = str(value).strip().lower()
    if name and name not in FONTS:
        raise ValueError(f"must be one of {', '.join(FONTS)}")
    return name


def _plausible(moment: datetime) -> datetime:
    if not 2000 <= moment.year < 3000:
        raise ValueError("must be a date and time such as 2030-06-01 09:00")
    return moment


OptionalColour = Annotated[str, BeforeValidator(_colour)]
ThemeName = Annotated[str, AfterValidator(preset_name)]
Place = Annotated[Number, Field(ge=0, le=1)]
Moment = Annotated[datetime, AfterValidator(_plausible)]


class DraftBand(Value):
    """Its name and texts are passages, since each has an origin of its own."""

    id: Key
    start: Number | None = Field(None, description="A cut-off, which stays if the range changes")
    at: Place | None = Field(None, description="Instead, how far along the range it starts")
    action: Link | None = None


def blank_bands(count: int = 3) -> tuple[DraftBand, ...]:
    return tuple(DraftBand(id=f"b{number}") for number in range(1, count + 1))


class DraftDimension(Scoring):
    id: Key
    name: Name
    measures: Line = ""
    count: int = Field(
        0, ge=0, le=MAX_QUESTIONS, description="A target: builds write the shortfall"
    )
    bands: tuple[DraftBand, ...] = Field(default_factory=blank_bands, max_length=MAX_BANDS)
    image: Image | None = None
    action: Link | None = None
    cut_for: tuple[float, float] | None = Field(
        None, description="The range that its cut-offs were set for, if that has since changed"
    )

    @property
    def cut_offs(self) -> list[float]:
        return [band.start for band in self.bands if band.start is not None]

    @property
    def is_pinned(self) -> bool:
        return bool(self.cut_offs)


class DraftRule(Rule):
    """A rule with an id for edits to name it by. Files and published documents leave the id out."""

    id: str = ""

    def published(self) -> Rule:
        return Rule(question=self.question, test=self.test, values=self.values)


def _fields_of(rule: Any) -> Any:
    return dict(rule) if isinstance(rule, Rule) else rule


def _with_ids(rules: tuple[DraftRule, ...]) -> tuple[DraftRule, ...]:
    taken = {rule.id for rule in rules}
    free = (f"s{n}" for n in count(1) if f"s{n}" not in taken)
    return tuple(rule if rule.id else rule.but(id=next(free)) for rule in rules)


class DraftQuestion(Question):
    show_if: Annotated[
        tuple[Annotated[DraftRule, BeforeValidator(_fields_of)], ...], AfterValidator(_with_ids)
    ] = ()
    origin: Origin = "author"
    basis: str = Field("", description="The fingerprint of what it was written for")
    quote: Text = Field("", description="The passage of the source material that it rests on")
    doubt: Text = Field("", description="What a blind second answer made of its key")
    allowed_wording: Text = Field("", description="As the author said it identifies nobody")
    agreeing_is_high: bool | None = Field(
        None, description="The polarity that a model stated, until the scale step acts on it"
    )


class Passage(Value):
    id: str = Field(description="Its slot, such as intro or d1.b2.advice")
    text: Text
    origin: Origin = "author"
    basis: str = ""

    @property
    def dimension(self) -> str | None:
        return self.id.partition(".")[0] if "." in self.id else None


class Shelf(Value):
    """What a switch of type set aside, kept for a switch back."""

    plan_type: KindName = Field(description="The type that it was written for")
    questions: tuple[DraftQuestion, ...] = ()
    passages: tuple[Passage, ...] = ()
    order: tuple[str, ...] = Field((), description="The ids of all the questions that there were")
    counts: dict[str, int] = Field({}, description="How many each dimension was to have")


class Task(Value):
    id: str = Field(description="The skill's name")
    title: Line = ""
    description: Line = ""
    notes: Text = ""


class Look(Value):
    theme: ThemeName = DEFAULT
    # A semicolon would end the phrase in a task's lookAndFeel.
    words: Annotated[Line, AfterValidator(lambda words: words.replace(";", ","))] = ""
    layout: Layout = "flat"
    brand: OptionalColour = ""
    logo: Image | None = None
    tint: OptionalColour = Field("", description="The background's: chosen, or read in the words")
    font: Annotated[Literal[""] | Typeface, BeforeValidator(_font), _FONT_SCHEMA] = ""
    footer: Annotated[Line, Field(max_length=MAX_FOOTER)] = ""


class Sharing(Value):
    """The link's rules. They are stored on the Assessment, apply at once and are not versioned."""

    access: Annotated[Literal["open", "password", "invitation"], AnyCase] = "open"
    password: Name = ""
    once: bool = False
    opens: Moment | None = None
    closes: Moment | None = None
    cap: int | None = Field(None, ge=1, le=10**9)
    carries: Annotated[
        str, BeforeValidator(declaration, json_schema_input_type=str | list[str])
    ] = Field("", description="The names of values to keep from a link, such as campaign")
