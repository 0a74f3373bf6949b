"""A report's blocks as data. What each type draws is in `assessments.reports.blocks`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from assessments.document.question import Rule
from assessments.document.settings import Settings
from assessments.document.theme import Theme
from assessments.document.values import AnyCase, Image, Key, Line, Link, Number, Text, Value
from assessments.kinds import Kind

MAX_BLOCKS = 200
MOST_AXES = 10  # of a radar
MOST_DIALS = 6  # on a cover that has no total to show

BlockName = Literal[
    "cover", "text", "picture", "chart", "areas", "table", "button", "notes", "pagebreak",
    "answers", "steps", "standing", "change", "blindspots", "extremes", "comments", "raters",
]  # fmt: skip
OF_RATINGS: tuple[BlockName, ...] = ("blindspots", "extremes", "comments", "raters")
ChartName = Literal["auto", "radar", "bars", "gauge", "quadrant"]


class Condition(Value):
    """A rule on an answer; or some levels of a dimension; or, with no levels, being that type."""

    dimension: str = ""
    levels: tuple[str, ...] = Field((), description="Band ids")
    answer: Rule | None = None


class Norm(Value):
    mean: Number | None = None
    sd: Annotated[Number, Field(gt=0)] | None = None


class BlockDetails(Value):
    """The fields that read the same in a plan file as in a document."""

    block: Annotated[BlockName, AnyCase]
    chart: Annotated[ChartName, AnyCase] = "auto"
    title: Line = ""
    text: Text = ""
    image: Image | None = None
    action: Link | None = None
    quotes: bool = Field(True, description="Whether each area quotes the person's answers")


class Block(BlockDetails):
    id: Key
    dimensions: tuple[str, ...] = Field((), description="The ids of those it is about, if not all")
    norms: dict[str, Norm] = Field({}, description="By dimension id")
    show_if: tuple[Condition, ...] = ()
    named: dict[str, str] = Field(
        {}, description="The id for each name in its placeholders, which outlasts translation"
    )


def suits(name: str, kind: Kind) -> bool:
    """Whether that type of plan has anything for a block to show."""
    return name != "standing" if kind.rates_others else name not in OF_RATINGS


def default_blocks(
    kind: Kind, areas: int, theme: Theme, settings: Settings, *, has_total: bool
) -> tuple[Block, ...]:
    """The report of a plan that lists none. A theme with square corners gets bars for a radar.

    Ranking pupils, or people by their health, is left for the author to choose.
    """
    if kind.rates_others:
        return _rating_blocks(areas)
    has_types = settings.outcome == "highest"
    is_round = 3 <= areas <= MOST_AXES and theme.radius > 2 and not (kind.keyed or has_types)
    cover_has_all = not (has_total or has_types or kind.keyed) and areas <= MOST_DIALS
    wanted: Sequence[tuple[BlockName, bool]] = (
        ("cover", True),
        ("change", not has_types),
        ("chart", is_round or (areas > 1 and not cover_has_all)),
        ("standing", not (has_types or kind.keyed or settings.wellbeing)),
        ("steps", areas > 1 and not has_types),
        ("areas", not has_types),
        ("answers", has_types),
        ("change", has_types),
    )
    chart: ChartName = "radar" if is_round else "bars"
    return tuple(
        Block(id=name, block=name, chart=chart if name == "chart" else "auto")
        for name, is_wanted in wanted
        if is_wanted
    )


def _rating_blocks(areas: int) -> tuple[Block, ...]:
    """Each area has bars of its own, so the chart is a radar or nothing."""
    wanted: Sequence[tuple[BlockName, bool]] = (
        ("cover", True),
        ("change", True),
        ("chart", 3 <= areas <= MOST_AXES),
        ("steps", areas > 1),
        ("blindspots", True),
        ("areas", True),
        ("extremes", True),
        ("comments", True),
        ("raters", True),
    )
    return tuple(
        Block(id=name, block=name, quotes=name != "areas")
        for name, is_wanted in wanted
        if is_wanted
    )
