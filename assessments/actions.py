"""Recording who started a round, gave marks or erased something, and saying it in words."""

from django.template.defaultfilters import pluralize

from assessments.models import Action, Assessment, Round
from config.accounts.models import User

Kind = Action.Kind

WORDS = {
    Kind.STARTED_ROUND: "{actor} started “{round}”.",
    Kind.SCHEDULED_ROUND: "“{round}” started on its schedule.",
    Kind.RENAMED_ROUND: "{actor} renamed a round to “{round}”.",
    Kind.UNDID_ROUND: "{actor} undid the start of “{round}”.",
    Kind.MARKED: "{actor} saved {count:,} mark{s}.",
    Kind.REGRADED: "{actor} regraded, and {count:,} mark{s} changed.",
    Kind.RELEASED_MARKS: "{actor} released the marks.",
    Kind.WITHHELD_MARKS: "{actor} withheld the marks.",
    Kind.ERASED_RESPONSES: "{actor} erased {count:,} response{s}.",
    Kind.ERASED_UNFINISHED: "{actor} erased {count:,} unfinished response{s}.",
    Kind.ERASED_PEOPLE: "{actor} erased all that was kept of {count:,} {people}.",
    Kind.ERASED_IMPORTED: "{actor} took out {count:,} response{s} that came from a file.",
}
# One person's run of these is one line.
SUMMED = {Kind.MARKED, Kind.ERASED_RESPONSES, Kind.ERASED_UNFINISHED, Kind.ERASED_PEOPLE}


def record(assessment: Assessment, kind: Action.Kind, actor: User, count: int = 1) -> None:
    if count:
        assessment.actions.create(kind=kind, actor=actor, count=count)


def record_round(kind: Action.Kind, actor: User | None, about: Round) -> None:
    about.assessment.actions.create(kind=kind, actor=actor, round_name=str(about))


def in_words(action: Action, actor: str, count: int) -> str:
    return WORDS[Kind(action.kind)].format(
        actor=actor or "Someone",
        round=action.round_name,
        count=count,
        s=pluralize(count),
        people=pluralize(count, "person,people"),
    )
