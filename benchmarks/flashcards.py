"""A deck of 2,000 cards whose 300 learners have each seen 1,000: studying it, and its results."""

import random
import statistics
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from benchmarks.bench import installation

CARDS, LEARNERS, SEEN = 2000, 300, 1000
DECK = "planType: learn\ndescription: Sums\ndeck: {newPerDay: 50}\nquestions:\n" + "".join(
    f"  - {{text: '{n} + 1', back: '{n + 1}'}}\n" for n in range(CARDS)
)


def median_seconds(work: Callable[[], object], times: int) -> float:
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return statistics.median(taken)


def has_seen(response: Any, dice: random.Random) -> None:
    """A twentieth of them are due."""
    from django.utils import timezone

    from assessments.models import Memory

    now = timezone.now()
    same = {"state": 2, "stability": 9, "difficulty": 5, "reviews": 4, "response": response}
    same |= dict.fromkeys(["first_seen_at", "reviewed_at"], now - timedelta(days=9))
    Memory.objects.bulk_create(
        Memory(card=f"q{n + 1}", due_at=now + timedelta(days=dice.uniform(-2, 38)), **same)
        for n in range(SEEN)
    )


def study(learner: Any) -> None:
    learner.post(learner.fill() | {"rating": 4})


def main() -> None:
    with installation({"FORMWRIGHT_HOSTS": "testserver"}) as author:
        from django.test import Client

        from tests.support.plans import published
        from tests.support.respondent import Respondent

        deck, dice = published(author, DECK), random.Random(1)
        learners = [Respondent(deck.share_url).send() for _ in range(2)]
        has_seen(deck.responses.last(), dice)
        for _ in range(LEARNERS - 1):
            has_seen(deck.responses.create(version_id=deck.live_id), dice)
        for learner, seen in zip(learners, (0, SEEN), strict=True):
            learner.open(learner.path)
            card = median_seconds(partial(study, learner), 40)
            print(f"Grading a card and showing the next, with {seen:,} seen: {1000 * card:.0f} ms")
        client = Client()
        client.force_login(author)

        def results() -> None:
            assert "Card by card" in client.get(f"/plans/{deck.pk}/results/").text

        print(f"The author's page: {median_seconds(results, 5):.2f} s")


if __name__ == "__main__":
    main()
