"""The learner's two main screens: a card, and the pause when none is ready."""

from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils.translation import ngettext, pgettext_lazy
from fsrs import Rating

from assessments.attempt import Attempt
from assessments.flows.learn.agenda import Agenda
from assessments.flows.learn.quizzing import can_quiz
from assessments.flows.learn.scheduling import interval
from assessments.flows.learn.today import Today
from assessments.models import Memory
from assessments.responding.screens import minutes_for, show

LABELS = {
    Rating.Again: pgettext_lazy("flashcard grade", "Again"),
    Rating.Hard: pgettext_lazy("flashcard grade", "Hard"),
    Rating.Good: pgettext_lazy("flashcard grade", "Good"),
    Rating.Easy: pgettext_lazy("flashcard grade", "Easy"),
}


@dataclass(frozen=True)
class Grade:
    rating: Rating
    interval: timedelta

    @property
    def label(self) -> str:
        return str(LABELS[self.rating])

    @property
    def wait(self) -> str:
        if days := self.interval.days:
            return ngettext("%(number)s day", "%(number)s days", days) % {"number": days}
        minutes = minutes_for(self.interval.total_seconds())
        return ngettext("%(number)s min", "%(number)s min", minutes) % {"number": minutes}


def card_page(
    request: HttpRequest, attempt: Attempt, agenda: Agenda | Today, memory: Memory
) -> HttpResponse:
    return show(
        request,
        "respond/learn/card.html",
        attempt.document,
        attempt=attempt,
        card=attempt.document.questions_by_id[memory.card],
        memory=memory,
        grades=[Grade(rating, interval(memory, rating, agenda.clock)) for rating in Rating],
        due=len(agenda.remaining),
        done=agenda.done_today,
    )


def rest_page(request: HttpRequest, attempt: Attempt, agenda: Agenda) -> HttpResponse:
    pause = agenda.resting[0].due_at - agenda.clock.now if agenda.resting else None
    return show(
        request,
        "respond/learn/rest.html",
        attempt.document,
        attempt=attempt,
        agenda=agenda,
        minutes=minutes_for(pause.total_seconds()) if pause else None,
        can_quiz=can_quiz(agenda),
    )
