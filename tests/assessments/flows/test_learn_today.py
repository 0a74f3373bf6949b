import random
from datetime import timedelta

import pytest
from django.db.models.signals import post_init
from django.utils import timezone

from assessments.attempt import Attempt
from assessments.flows.learn.agenda import Agenda
from assessments.flows.learn.scheduling import Clock
from assessments.flows.learn.today import Today
from assessments.models import Memory, Response
from tests.support.plans import published
from tests.support.respondent import Respondent

DECK = "planType: learn\ndescription: Sums\ndeck: {newPerDay: 12}\nquestions:\n" + "".join(
    f"  - {{text: '{n} + 1', back: '{n + 1}'}}\n" for n in range(60)
)


@pytest.fixture
def learner(author):
    learner = Respondent(published(author, DECK).share_url)
    learner.send()
    return learner


def remember(dice, count):
    """Some are of cards that have left the deck."""
    now, response = timezone.now(), Response.objects.get()
    for number in dice.sample(range(1, 70), count):
        first, last = sorted(now - timedelta(hours=dice.uniform(0, 60)) for _ in range(2))
        response.memories.create(
            card=f"q{number}",
            state=2,
            step=dice.choice([None, None, 0]),
            stability=2,
            difficulty=5,
            first_seen_at=first,
            reviewed_at=last,
            due_at=now + timedelta(hours=dice.uniform(-30, 50)),
        )
    return Attempt.of(response)


@pytest.mark.parametrize("seed", range(6))
def test_today_is_what_the_whole_agenda_says(learner, monkeypatch, seed):
    now = timezone.now()
    monkeypatch.setattr(Clock, "in_zone", lambda zone: Clock(now, zone))
    attempt = remember(random.Random(seed), 50)
    today, agenda = Today(attempt), Agenda.of(attempt)
    assert today.ready == [memory.card for memory in agenda.ready]
    assert today.remaining == [memory.card for memory in agenda.remaining]
    assert today.done_today == agenda.done_today


def test_a_card_loads_its_own_memory_alone(learner):
    remember(random.Random(1), 60)
    loaded = []

    def note(instance, **_):
        loaded.append(instance.card)

    post_init.connect(note, Memory)
    learner.open(learner.path)
    learner.post(learner.fill() | {"rating": 3})
    post_init.disconnect(note, Memory)
    assert len(loaded) == 3  # shown, graded, and the next
    assert Memory.objects.filter(reviews=1).count() == 1
