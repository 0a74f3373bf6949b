"""What the API takes and gives."""

from datetime import datetime
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self
from uuid import UUID

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from assessments.document.values import Line, Name, Text, Value
from assessments.kinds import KINDS
from assessments.questions.text import is_email
from assessments.sharing.people import MOST_PEOPLE
from planner.checks.findings import Finding, Severity
from planner.draft.parts import MAX_REQUEST_LENGTH
from planner.edits import EDITS
from planner.edits.base import Edit


def _address(text: str) -> str:
    if text and not is_email(text):
        raise ValueError("is not an email address")
    return text.lower()


if TYPE_CHECKING:
    AnyEdit = Edit
    PlanType = str
else:
    AnyEdit = Annotated[reduce(or_, EDITS.values()), Field(discriminator="do")]
    PlanType = Literal[tuple(KINDS)]
Email = Annotated[Line, Field(max_length=254), AfterValidator(_address)]
Untranslated = Annotated[
    dict[str, list[str]],
    Field(description="By language, the texts still to translate: the first, if there are many"),
]
State = Literal["draft", "planning", "building", "needs_you", "published"]


class Shape(Value):
    model_config = ConfigDict(serialize_by_alias=True, coerce_numbers_to_str=True)


class Problem(Shape):
    type: str
    title: str
    status: int
    detail: str
    findings: list["Remark"] = []


class Remark(Shape):
    """An error is wrong as it stands, a gap is still to be written, and a warning stops nothing."""

    severity: Severity
    place: str
    message: str
    line: int | None = Field(None, description="In the file that was sent")
    fixes: list[dict[str, Any]] = Field([], description="Edits, any one of which settles it")

    @classmethod
    def of(cls, finding: Finding, *, in_file: bool = False) -> Self:
        return cls(
            severity=finding.severity,
            place=finding.place,
            message=finding.message,
            line=finding.line if in_file else None,
            fixes=[fix.edit for fix in finding.fixes],
        )


class File(Shape):
    file: str = Field(description="A plan file, in YAML or JSON")


class Replacement(File):
    revision: int | None = Field(None, description="Refuses if the plan has changed since this one")
    force: bool = Field(False, description="Goes on even if lines of the file would be left out")


class StoredFile(File):
    revision: int


class Verdict(Shape):
    valid: bool = Field(description="Whether it has no error")
    findings: list[Remark]
    untranslated: Untranslated


class NewPlan(Shape):
    file: str | None = Field(None, description="A plan file, in YAML or JSON")
    request: Text | None = Field(None, max_length=MAX_REQUEST_LENGTH, description="In plain words")
    type: PlanType | None = Field(None, description="For a request. By default it is inferred")

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if bool(self.file) == bool(self.request):
            raise ValueError("needs either a file or a request")
        return self


class ListedPlan(Shape):
    id: UUID
    title: str
    type: str
    responses: int
    updated_at: datetime


class Plans(Shape):
    items: list[ListedPlan]
    next: str | None


class PlanState(Shape):
    id: UUID
    title: str
    type: str
    state: State
    revision: int
    share_url: str | None = Field(description="Null until it is published, and for viewers")
    editor_url: str
    has_unpublished_changes: bool
    findings: list[Remark]
    untranslated: Untranslated


class Edits(Shape):
    edits: list[AnyEdit] = Field(min_length=1, max_length=200, description="All are made, or none")
    revision: int | None = Field(None, description="Refuses if the same things changed after it")

    @model_validator(mode="before")
    @classmethod
    def _listed(cls, given: Any) -> Any:
        """One edit may come alone, or as the editor sends it."""
        if isinstance(given, dict) and "edit" in given:
            return {"edits": [given["edit"]], "revision": given.get("revision")}
        return {"edits": [given]} if isinstance(given, dict) and "do" in given else given


class NewBuild(Shape):
    publish: bool = False


class NewResponse(Shape):
    answers: dict[Name, Text | None] = Field(
        description="By question id, or QUESTION.ROW for a grid, in words as `score` reads them"
    )
    group: Line | None = Field(None, description="Its name, or “Outer / Inner”")
    email: Email | None = None
    name: Name | None = None


class Score(Shape):
    value: float | None
    lowest: float
    highest: float
    level: str | None


class Given(Shape):
    question: str
    answer: str | dict[str, str | None] | None


class Scored(Shape):
    """As a webhook is told of it."""

    model_config = ConfigDict(alias_generator=None)

    id: UUID
    submitted_at: str | None = Field(description="Null if it is anonymous")
    round: str
    group: str | None
    anonymous: bool
    name: str | None
    email: str | None
    consent: str | None
    carried: dict[str, str] = Field(description="The values in their link")
    answers: dict[str, Given]
    scores: dict[str, Score]
    total: Score | None
    mark: dict[str, bool | float | None] | None


class Responses(Shape):
    items: list[Scored]
    next: str | None = Field(description="The cursor of the next page")


class Average(Shape):
    mean: float | None
    n: int
    likely: tuple[float, float] | None = Field(description="Its 95% range")
    measure: str = Field(description="`score`, or a share from 0 to 1: `favourable` or `right`")
    lowest: float
    highest: float
    better: Literal["higher", "lower"] | None


class QuestionFigure(Average):
    """`mean` is the share that is favourable, or in an exam the share of the points."""

    text: str


class Summary(Shape):
    n: int
    round: str | None
    waiting: int = Field(description="Anonymous responses that cannot be shown yet")
    dimensions: dict[str, Average]
    total: Average | None
    questions: dict[str, QuestionFigure]
    findings: list[str]


class NewRound(Shape):
    name: Line = ""


class ListedRound(Shape):
    number: int
    name: str
    opened_at: datetime | None
    closed_at: datetime | None


class Rounds(Shape):
    items: list[ListedRound]


class NewGroups(Shape):
    names: list[Line] = Field(max_length=2000, description="Each a name, or “Outer / Inner”")


class ListedGroup(Shape):
    name: str
    path: str
    retired: bool
    share_url: str


class Groups(Shape):
    items: list[ListedGroup]


class Invitee(Shape):
    name: Name = ""
    email: Email = ""
    group: Line = Field("", description="It is made if it does not exist")

    @model_validator(mode="after")
    def _is_someone(self) -> Self:
        if not (self.name or self.email):
            raise ValueError("needs a name or an email address")
        return self


class NewInvitations(Shape):
    people: list[Invitee] = Field(max_length=MOST_PEOPLE)


class ListedInvitation(Shape):
    id: int
    name: str
    email: str
    group: str | None
    url: str
    uses: int = Field(description="In the open round")


class Invitations(Shape):
    items: list[ListedInvitation]
