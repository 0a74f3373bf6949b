"""The keys of a plan file. Unlike a draft, a file refers to things by name and omits defaults."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from assessments.document.blocks import MAX_BLOCKS, BlockDetails, Norm
from assessments.document.cover import MAX_COVER_BLOCKS, CoverBlockDetails
from assessments.document.dimension import Profile, Scoring
from assessments.document.document import KindName
from assessments.document.languages import Language, Translations
from assessments.document.question import QuestionDetails
from assessments.document.settings import Expert, Settings
from assessments.document.values import (
    Image,
    Key,
    Line,
    Lines,
    Link,
    Name,
    Number,
    Text,
    Value,
    clean_line,
    clean_text,
)
from assessments.grouping.paths import MOST_GROUPS
from planner.draft.parts import (
    MAX_BANDS,
    MAX_DIMENSIONS,
    MAX_QUESTIONS,
    MAX_SOURCE,
    Look,
    Place,
    Sharing,
)


class FileBand(Value):
    name: Name = ""
    start: Number | None = Field(None, alias="from")
    at: Place | None = None
    text: Text = Field("", description="What this level means, said to the respondent")
    advice: Text = Field("", description="What to try next")
    action: Link | None = None


def _counted_bands(value: Any) -> Any:
    """`bands: 4` asks for four, still unnamed."""
    if isinstance(value, str | int) and str(value).isdecimal():
        return [{}] * min(int(str(value)[:4]), MAX_BANDS + 1)
    return value


class FileTotal(Scoring):
    name: Name = ""
    bands: Annotated[
        tuple[FileBand, ...], Field(max_length=MAX_BANDS), BeforeValidator(_counted_bands)
    ] = (FileBand(),) * 3


class FileDimension(FileTotal):
    name: Name = Field(min_length=1)
    measures: Line = ""
    questions: int | None = Field(None, ge=0, le=MAX_QUESTIONS)
    profile: Profile | None = None


class FileOption(Value):
    id: Key | None = None
    text: Lines = ""
    points: Number | None = None
    points_to: dict[str, Number] = {}
    correct: bool = False
    unscored: bool = False
    image: Image | None = None


class FileRow(Value):
    id: Key | None = None
    text: Lines = ""
    reverse: bool = False
    match: Lines = ""


class FileTest(Value):
    is_: tuple[Lines, ...] = Field((), alias="is")
    is_not: tuple[Lines, ...] = ()
    above: Number | None = None
    below: Number | None = None
    answered: bool | None = None


class FileRule(FileTest):
    question: Line


class FileAlert(FileTest):
    text: Text = ""


class FileQuestion(QuestionDetails):
    id: Key | None = None
    type: Line = ""
    dimension: Name = ""
    required: bool | None = None
    options: tuple[FileOption, ...] = Field((), max_length=200)
    rows: tuple[FileRow, ...] = Field((), max_length=60)
    answer: Lines = Field("", description="The right one, in its own words and not as a letter")
    quote: Text = ""
    show_if: tuple[FileRule, ...] = ()
    alert: FileAlert | None = None


class FileCondition(FileTest):
    question: Line = ""
    dimension: Name = ""
    level: tuple[Name, ...] = ()
    type: Line = ""


class FileBlock(BlockDetails):
    dimensions: tuple[Name, ...] = ()
    norms: dict[str, Norm] = {}
    show_if: tuple[FileCondition, ...] = Field((), max_length=20)


class FileGroup(Value):
    name: Name = Field(min_length=1)
    parent: Annotated[str, Field(max_length=1000), AfterValidator(clean_line)] = ""


class FileTask(Value):
    seq: int | None = None
    skill: Line
    title: Line = ""
    description: Line = ""
    knowledge: str = Field("", max_length=60_000)
    look_and_feel: str = Field("", max_length=1000)


class FileExpert(Expert):
    persona: Text = ""
    welcome: Text = ""
    openers: tuple[Line, ...] = Field((), max_length=10)


class PlanFile(Settings):
    plan_type: KindName
    description: Line = Field("", description="The title")
    language: Language = "en"
    audience: Line = ""
    material: Annotated[str, Field(max_length=MAX_SOURCE), AfterValidator(clean_text)] = ""
    intro: Text = ""
    closing: Text = ""
    look: Look = Look()
    share: Sharing = Sharing()
    groups: tuple[FileGroup, ...] = Field((), max_length=MOST_GROUPS)
    group_question: Line = ""
    expert: FileExpert = FileExpert()
    dimensions: tuple[FileDimension, ...] = Field((), max_length=MAX_DIMENSIONS)
    total: FileTotal | None = None
    questions: tuple[FileQuestion, ...] = Field((), max_length=MAX_QUESTIONS)
    translations: Translations = Field(
        {}, description="By language code, each of the plan's own texts and its translation"
    )
    report: tuple[FileBlock, ...] = Field((), max_length=MAX_BLOCKS)
    cover: tuple[CoverBlockDetails, ...] | None = Field(None, max_length=MAX_COVER_BLOCKS)
    tasks: tuple[FileTask, ...] | None = Field(None, max_length=30)


# The key that a bare text stands for, as in `options: [Never, Often]`.
SHORTHAND: dict[type[Value], str] = {
    CoverBlockDetails: "block",
    FileBand: "name",
    FileBlock: "block",
    FileDimension: "name",
    FileGroup: "name",
    FileOption: "text",
    FileRow: "text",
    FileQuestion: "text",
    FileTask: "skill",
}
