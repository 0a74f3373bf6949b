"""A deck's learners with their figures, and their export."""

from dataclasses import replace
from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from assessments.models import Assessment, Memory
from assessments.publishing import every_version, live_document, load
from assessments.results.codebook import CONTACT, LEAD, Variable
from assessments.results.privacy import Privacy
from assessments.results.sheet import EVERYTHING, Sheet, Wanted, in_batches, row_order
from assessments.sharing.gate import learners_of

FIGURES = (
    Variable(
        "cards_seen",
        "Cards in today’s deck that they have reviewed",
        "number",
        heading="Cards seen",
    ),
    Variable(
        "cards_learned",
        "Those of them that now come back in days, not minutes",
        "number",
        heading="Cards learned",
    ),
    Variable("reviews", "How many times they have graded a card", "number", heading="Reviews"),
    Variable("forgotten", "How many of those were “Again”", "number", heading="Forgotten"),
)


def learners_sheet(assessment: Assessment, wanted: Wanted = EVERYTHING) -> Sheet:
    """A learner never submits, so `submitted_at` is when they last studied."""
    named = learners_of(assessment).exclude(name="", email="").exists()
    agreed = learners_of(assessment).exclude(consent="").exists()
    columns = [
        *map(CONTACT.__getitem__, ["name", "email"] * named + ["consent"] * agreed),
        *FIGURES,
    ]
    privacy = Privacy.of(assessment)
    time_of = privacy.when if wanted.for_operator else privacy.time_shown

    def row(learner: Any) -> list[str]:
        when = time_of(learner.version_id, learner.studied_at)
        return [
            str(learner.public_id),
            when.isoformat() if when else "",
            str(load(learner.version_id).number),
            *(str(getattr(learner, entry.column)) for entry in columns),
        ]

    studied = replace(
        LEAD[1], meaning="When they last studied, in UTC", heading="Last studied (UTC)"
    )
    lead = [LEAD[0], studied, LEAD[2]]
    learners = with_figures(assessment).order_by(row_order(privacy))
    return Sheet.of([*lead, *columns], map(row, in_batches(learners)))


def with_figures(assessment: Assessment) -> QuerySet[Any]:
    figures = _figures(assessment, "memories__")
    figures["studied_at"] = Coalesce(figures["studied_at"], "started_at")
    return learners_of(assessment).annotate(**figures)


def figures_by_learner(assessment: Assessment) -> dict[int, Any]:
    """Of those who have studied. It is far quicker than `with_figures` for all of them."""
    memories = Memory.objects.filter(response__in=learners_of(assessment).values("pk"))
    figures = {f"all_{name}": figure for name, figure in _figures(assessment).items()}
    rows = memories.values("response").annotate(**figures)
    return {row.response: row for row in rows.values_list("response", *figures, named=True)}


def _figures(assessment: Assessment, path: str = "") -> dict[str, Any]:
    """`path` leads from the queried model to a memory."""
    decks = [version.document.questions_by_id for version in every_version(assessment)]
    live = live_document(assessment)
    gone = set().union(*decks).difference(live.questions_by_id if live else ())
    in_deck = ~Q(**{f"{path}card__in": gone}) if gone else Q()
    return {
        "studied_at": Max(f"{path}reviewed_at"),
        "cards_seen": Count(f"{path}id", filter=in_deck),
        "cards_learned": Count(f"{path}id", filter=in_deck & Q(**{f"{path}step": None})),
        "reviews": Sum(f"{path}reviews", default=0),
        "forgotten": Sum(f"{path}lapses", default=0),
    }
