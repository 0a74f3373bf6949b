"""What the author sees of a deck: how far its learners are, and which cards are hardest."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any, SupportsInt

import numpy as np
from django.core.paginator import Paginator
from django.db.models import Count, Q, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from assessments import wording
from assessments.document.question import Question
from assessments.flows.learn.results import figures_by_learner, with_figures
from assessments.models import Assessment, Memory
from assessments.publishing import load_in
from assessments.reports.report import local_number
from assessments.results.analysis.charts import Bar, Chart, Tile, histogram_of
from assessments.results.analysis.pages import PAGE_SIZE
from assessments.results.analysis.report import NOTHING_YET, GroupReport, Section
from assessments.results.non_respondents import missing_from
from assessments.results.percents import grouped
from assessments.results.privacy import Privacy, Withheld
from assessments.results.sheet import row_order
from assessments.results.sorting import headings_for
from assessments.sharing.gate import learners_of

HARDEST = 10
# Each is given a learner, and their figures if they have studied.
SORTS: dict[str, Callable[[Any, Any], Any]] = {
    "name": lambda one, figures: one.name.casefold(),
    "started": lambda one, figures: one.started_at,
    "studied": lambda one, figures: figures.all_studied_at if figures else one.started_at,
    "learned": lambda one, figures: figures.all_cards_learned if figures else 0,
    "reviews": lambda one, figures: figures.all_reviews if figures else 0,
}


@dataclass(frozen=True)
class CardFigures:
    card: Question
    learners: int = 0
    learned: int = 0
    reviews: int = 0
    lapses: int = 0

    @property
    def front(self) -> str:
        picture = self.card.image.alt if self.card.image else ""
        return Truncator(self.card.text or picture or _("A picture")).chars(120)


class Deck:
    def __init__(self, assessment: Assessment, language: str = "") -> None:
        if assessment.live_id is None:
            raise Http404
        self.document = load_in(assessment.live_id, language).document
        self.learners = with_figures(assessment)
        self.figures = figures_by_learner(assessment)
        self.memories = Memory.objects.filter(response__assessment=assessment)
        self.size = max(learners_of(assessment).count(), len(self.figures))
        counts = [(one.all_cards_seen, one.all_cards_learned) for one in self.figures.values()]
        counts += [(0, 0)] * (self.size - len(counts))
        self.seen, self.learned = np.array(counts, int).reshape(-1, 2).T

    @cached_property
    def cards(self) -> list[CardFigures]:
        totals = self.memories.values_list("card").annotate(
            learners=Count("pk"),
            all_learned=Count("pk", filter=Q(step=None)),
            all_reviews=Sum("reviews"),
            all_lapses=Sum("lapses"),
        )
        figures = {card: rest for card, *rest in totals.order_by()}
        return [CardFigures(card, *figures.get(card.id, ())) for card in self.document.questions]

    @property
    def hardest(self) -> list[CardFigures]:
        forgotten = [card for card in self.cards if card.lapses]
        return sorted(forgotten, key=lambda c: (c.lapses / c.reviews, c.lapses), reverse=True)[
            :HARDEST
        ]

    @property
    def tiles(self) -> list[Tile]:
        since, studied = timezone.now() - timedelta(days=7), self.figures.values()
        active = sum(one.all_studied_at > since for one in studied)
        return [
            Tile(_("Learners"), grouped(self.size)),
            Tile(_("Active"), grouped(active), _("studied in the last 7 days")),
            Tile(_("Reviews"), grouped(sum(one.all_reviews for one in studied))),
        ]

    @property
    def progress(self) -> list[Chart]:
        cards = len(self.document.questions)
        out_of = _("of %(most)s") % {"most": cards}
        stages: dict[str, SupportsInt] = {
            _("Started"): self.size,
            _("Studied a card"): np.count_nonzero(self.seen),
            _("Saw every card"): np.count_nonzero(self.seen >= cards),
            _("Learned every card"): np.count_nonzero(self.learned >= cards),
        }
        return [
            Chart(
                _("How far people get"), bars=[Bar(k, int(n), self.size) for k, n in stages.items()]
            ),
            Chart(
                _("Cards learned"),
                figures=[Tile(_("on average"), local_number(self.learned.mean(), 1), out_of)],
                histogram=histogram_of(self.learned, (0, cards)),
            ),
        ]

    @property
    def card_by_card(self) -> Chart:
        bars = [Bar(card.front, card.learned, self.size) for card in self.cards]
        return Chart(_("How many have learned each"), bars=bars)


def learners_page(request: HttpRequest, assessment: Assessment) -> HttpResponse:
    deck, privacy = Deck(assessment), Privacy.of(assessment)
    timed, sort = not privacy.anonymous_versions, request.GET.get("sort", "-studied")
    columns = [
        ("name", "Who"),
        ("started" * timed, "Started"),
        ("studied" * timed, "Last studied"),
        ("learned", "Cards learned"),
        ("reviews", "Reviews"),
    ]
    key = sort.removeprefix("-")
    learners = learners_of(assessment).order_by(row_order(privacy))
    listed: list[Any] = list(learners.values_list("pk", "name", "started_at", named=True))
    if key and key in dict(columns):
        listed.sort(
            key=lambda one: SORTS[key](one, deck.figures.get(one.pk)), reverse=sort.startswith("-")
        )
    page = Paginator([one.pk for one in listed], PAGE_SIZE).get_page(request.GET.get("page"))
    found = deck.learners.in_bulk(list(page))
    shown = [found[pk] for pk in page if pk in found]
    context = {
        "assessment": assessment,
        "deck": deck,
        "page": page,
        "headings": headings_for(columns, sort),
        "rows": [(one, privacy.time_shown(one.version_id, one.studied_at)) for one in shown],
        "missing": missing_from(assessment),
    }
    return render(request, "results/learn/overview.html", context)


def report_on_deck(assessment: Assessment, language: str = "") -> GroupReport:
    deck = Deck(assessment, language)
    if not deck.size:
        raise Withheld(NOTHING_YET)
    with wording.speaking(deck.document.language):
        return _report(deck)


def _report(deck: Deck) -> GroupReport:
    forgotten = [Bar(card.front, card.lapses, card.reviews, "poor") for card in deck.hardest]
    cards = [
        Chart(_("The hardest cards"), _("Reviews that ended in “Again”"), bars=forgotten),
        deck.card_by_card,
    ]
    sections = [
        Section(_("Progress"), deck.progress),
        Section(_("Cards"), [c for c in cards if c.bars]),
    ]
    return GroupReport(deck.document, _("Every learner"), deck.tiles, sections, is_translated=True)
