"""What the author sees of a deck: its learners, its hardest cards, and the export."""

from dataclasses import dataclass
from datetime import UTC, timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max, Q, QuerySet, Sum
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from assessments.document.question import Question
from assessments.models import Assessment, Memory
from assessments.ownership import owned
from assessments.publishing import live_document, load
from assessments.results.overview import PAGE_SIZE
from assessments.results.sheet import Sheet, in_batches
from assessments.sharing.gate import learners_of
from config.accounts.access import AuthorRequest

HARDEST = 10
FIGURES = ("cards_seen", "cards_learned", "reviews", "forgotten")


@dataclass(frozen=True)
class HardCard:
    card: Question
    learners: int
    reviews: int
    lapses: int


def learners_page(request: HttpRequest, assessment: Assessment) -> HttpResponse:
    cards = _cards(assessment)
    latest_first = _with_figures(assessment).order_by("-studied_at", "-pk")
    memories = Memory.objects.filter(response__assessment=assessment)
    this_week = Q(reviewed_at__gt=timezone.now() - timedelta(days=7))
    context = {
        "assessment": assessment,
        "size": len(cards),
        "page": Paginator(latest_first, PAGE_SIZE).get_page(request.GET.get("page")),
        "hardest": _hardest(memories, cards),
        **memories.aggregate(
            reviews=Sum("reviews", default=0),
            active=Count("response", filter=this_week, distinct=True),
        ),
    }
    return render(request, "results/learn/overview.html", context)


def learners_sheet(assessment: Assessment) -> Sheet:
    """A learner never submits, so `submitted_at` is when they last studied."""
    named = learners_of(assessment).exclude(name="", email="").exists()
    agreed = learners_of(assessment).exclude(consent="").exists()
    columns = [*["name", "email"] * named, *["consent"] * agreed, *FIGURES]

    def row(learner: Any) -> list[str]:
        return [
            str(learner.public_id),
            learner.studied_at.astimezone(UTC).isoformat(timespec="seconds"),
            str(load(learner.version_id).number),
            *(str(getattr(learner, column)) for column in columns),
        ]

    header = ["response_id", "submitted_at", "version", *columns]
    return Sheet(header, map(row, in_batches(_with_figures(assessment))))


@require_POST
def erase_learner(request: AuthorRequest, assessment_id: UUID, response_id: UUID) -> HttpResponse:
    get_object_or_404(learners_of(owned(request, assessment_id)), public_id=response_id).delete()
    messages.success(request, "The learner’s progress is erased.")
    return redirect("results", assessment_id)


def _cards(assessment: Assessment) -> dict[str, Question]:
    deck = live_document(assessment)
    return deck.questions_by_id if deck else {}


def _with_figures(assessment: Assessment) -> QuerySet[Any]:
    in_deck = Q(memories__card__in=list(_cards(assessment)))
    return learners_of(assessment).annotate(
        studied_at=Coalesce(Max("memories__reviewed_at"), "started_at"),
        cards_seen=Count("memories", filter=in_deck),
        cards_learned=Count("memories", filter=in_deck & Q(memories__step=None)),
        reviews=Sum("memories__reviews", default=0),
        forgotten=Sum("memories__lapses", default=0),
    )


def _hardest(memories: QuerySet[Memory], cards: dict[str, Question]) -> list[HardCard]:
    totals = memories.values_list("card").annotate(Count("pk"), Sum("reviews"), Sum("lapses"))
    forgotten = [
        HardCard(cards[card_id], learners, reviews, lapses)
        for card_id, learners, reviews, lapses in totals.order_by("card")
        if lapses and card_id in cards
    ]
    forgotten.sort(key=lambda hard: (hard.lapses / hard.reviews, hard.lapses), reverse=True)
    return forgotten[:HARDEST]
