"""A result put into words. Call it while speaking the plan's language."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from django.utils import formats
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from assessments import wording
from assessments.document.dimension import Profile, Tone
from assessments.document.document import Document
from assessments.document.values import Link, format_number, rounded
from assessments.questions.base import Answers
from assessments.reports.charts import (
    Dial,
    Radar,
    Segment,
    dial_of,
    direction_of,
    radar_of,
    segments_of,
)
from assessments.reports.rounding import is_percentage, places_for, shown_value
from assessments.scoring.result import Result, Score

FEWEST_OTHERS = 30  # to be placed among


@dataclass(frozen=True)
class Reading:
    """One score. `text` and `advice` are prose with simple formatting."""

    dimension: str  # its id
    name: str
    measures: str
    figure: str  # “21 of 25”; empty when void
    share: float | None
    level: str
    tone: Tone
    text: str
    advice: str
    action: Link | None
    direction: str  # which end is better, as a sentence
    segments: tuple[Segment, ...]

    @property
    def dial(self) -> Dial:
        return dial_of(self.name, self.figure, self.share, self.tone, self.level)

    @property
    def meaning(self) -> str:
        """The standard wording ends by saying which end is better, and so does a gauge."""
        return self.text.removesuffix(self.direction).strip()


@dataclass(frozen=True)
class ShownMark:
    """An exam's mark."""

    outcome: str
    figure: str
    share: float
    tone: Tone


@dataclass(frozen=True)
class Standing:
    """The shares of other people whose scores are below and above one person's."""

    below: float
    above: float
    middle: float  # their typical score
    count: int = 0  # none where it comes from norms


@dataclass(frozen=True)
class ChangeLine:
    name: str
    before: str  # a figure; empty if there is none on the same scale
    now: str
    verdict: str
    tone: Tone
    shares: tuple[float, float] | None = None  # before and now
    band: tuple[float, float] | None = None  # the shares between which a change is within noise
    is_clear: bool = False


@dataclass(frozen=True)
class Change:
    since: str
    lines: tuple[ChangeLine, ...]
    note: str

    @property
    def shows_noise(self) -> bool:
        return any(line.band for line in self.lines)


@dataclass(frozen=True)
class Report:
    title: str
    person: str
    day: str
    headline: str
    lead: str
    total: Reading | None
    readings: tuple[Reading, ...]
    radar: Radar | None  # where there is none, the readings' gauges are the chart
    profiles: tuple[Profile, ...]
    alerts: tuple[str, ...]
    closing: str
    caution: str
    change: Change | None = None
    result: Result = field(default_factory=Result)
    answers: Answers = field(default_factory=dict)
    mark: ShownMark | None = None
    standings: Mapping[str, Standing] = field(default_factory=dict)
    label: str = ""  # what it is called, if it is not “Your result”

    @property
    def by_id(self) -> dict[str, Reading]:
        return {reading.dimension: reading for reading in (*self.readings, self.total) if reading}

    @property
    def overall(self) -> Reading | None:
        """The total, or else a lone area, which is then the whole result."""
        is_alone = len(self.readings) == 1 and not self.profiles
        return self.total or (self.readings[0] if is_alone else None)


def build_report(
    document: Document, result: Result, person: str = "", day: date | None = None
) -> Report:
    profiles = tuple(dimension.profile for dimension in result.highest if dimension.profile)
    headings = [
        " · ".join(profile.title for profile in profiles),
        result.total.band.name if result.total and result.total.band else "",
        "" if profiles else _standout(result.scores),
    ]
    headline, lead, *_rest = [*filter(None, headings), "", ""]
    caution = _(
        "This is for reflection and is not a diagnosis. "
        "If you are worried, talk to a health professional."
    )
    return Report(
        title=document.title,
        person=person,
        day=formats.date_format(day) if day else "",
        headline=headline or document.title,
        lead=lead,
        total=read_score(result.total) if result.total else None,
        readings=tuple(map(read_score, result.scores)),
        radar=radar_of(result.scores),
        profiles=profiles,
        alerts=tuple(dict.fromkeys(alert.text for alert in result.alerts)),
        closing=document.closing,
        caution=caution if document.settings.wellbeing else "",
        result=result,
    )


def read_score(score: Score) -> Reading:
    band, void = score.band, score.value is None
    return Reading(
        dimension=score.dimension.id,
        name=_shown_name(score.dimension.name),
        measures=score.dimension.measures,
        figure=figure_of(score),
        share=score.share,
        level=band.name if band else "",
        tone=score.tone,
        text=band.text if band else _("Too few questions were answered to give this score.") * void,
        advice=band.advice if band else "",
        action=band.action if band else None,
        direction=wording.direction_text(direction_of(score)),
        segments=segments_of(score),
    )


def _shown_name(name: str) -> str:
    """A plan with no dimensions has one called “Total”, whatever its language."""
    return wording.total_name() if name == "Total" and get_language() != "en" else name


def figure_of(score: Score) -> str:
    if score.value is None:
        return ""
    shown, most = local_number(shown_value(score)), score.span.high
    if is_percentage(score):
        return f"{shown}%"
    figures = {"score": shown, "most": local_number(most, places_for(most, score))}
    return _("%(score)s of %(most)s") % figures


def figure_at(score: Score, value: float) -> str:
    """Another value on the same scale, which belongs to no level."""
    return figure_of(replace(score, value=rounded(value, 1), starts=()))


def local_number(number: float, places: int = 2) -> str:
    return format_number(number, places).replace(".", formats.get_format("DECIMAL_SEPARATOR"))


def _standout(scores: tuple[Score, ...]) -> str:
    """Names the dimension that most needs attention or, if none does, the strongest."""
    merits = {
        score.dimension.name: (
            score.share if score.dimension.direction == "positive" else 1 - score.share,
            score.tone,
        )
        for score in scores
        if score.share is not None and score.dimension.direction != "neutral"
    }
    if len(scores) == 1 and scores[0].band:
        return scores[0].band.name
    if len(merits) < 2:
        return ""
    for tone, pick, sentence in (
        ("poor", min, _("Look at this first: %(area)s")),
        ("good", max, _("Going best: %(area)s")),
    ):
        if found := {name: merit for name, (merit, own) in merits.items() if own == tone}:
            tied = [name for name, merit in found.items() if merit == pick(found.values())]
            return sentence % {"area": " · ".join(tied)} if len(tied) < min(len(merits), 3) else ""
    return ""
