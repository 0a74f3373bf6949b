"""Work on many responses goes in batches. Stopping between two exposes no anonymous person."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection
from django.db.models import Count

from assessments import erasure, regrouping
from assessments.delivery import announcing, outbox
from assessments.flows.exam import grading
from assessments.grouping import by_answer
from assessments.grouping.paths import BadGroup
from assessments.models import Assessment, Delivery, Response
from assessments.publishing import live_document
from assessments.results.anonymity.releasing import release, waiting
from planner.changing import changing
from planner.store import delete_plan
from tests.support.plans import edit, publish, published, work_off
from tests.support.programs import wait_for
from tests.support.results import sent

EXAM = """
planType: exam
description: Rivers
anonymous: true
groups: [North, South, East, West, Isles]
questions: [{id: q1, text: 'Longest?', options: [Nile, Seine], answer: Nile}]
"""


class Killed(Exception):
    pass


def kill(*arguments):
    raise Killed


@pytest.fixture
def exam(author, monkeypatch):
    """Six people of each of five groups, who came in turn."""
    for module in (erasure, grading, regrouping, announcing):
        monkeypatch.setattr(module, "BATCH", 13)
    assessment = published(author, EXAM)
    nile = assessment.live.document["questions"][0]["options"][0]["id"]
    for group in [*assessment.groups.all()] * 6:
        sent(assessment, {"q1": nile}, group=group)
    return assessment


def cohort_sizes():
    released = Response.objects.exclude(cohort=None)
    return list(Counter(released.values_list("cohort", flat=True)).values())


def test_a_deletion_that_stops_leaves_whole_cohorts(exam):
    release(exam, everything=True)
    with suppress(Killed):
        delete_plan(exam.plan, kill)
    assert cohort_sizes() == [6, 6, 6, 6]


def test_people_who_are_released_during_a_deletion_go_in_whole_cohorts_too(exam):
    seen, told = [], []

    def look(done, total):
        release(exam, everything=True)
        seen.extend(cohort_sizes())
        told.append((done, total))

    erasure.erase_responses(exam.responses.all(), look)
    assert min(seen) >= 5
    assert told[-1] == (30, 30)
    assert not Response.objects.exists()


def test_a_cohort_that_is_larger_than_a_batch_is_erased_in_even_parts(exam):
    exam.responses.update(group=None)
    release(exam, everything=True)
    seen = []
    erasure.erase_responses(exam.responses.all(), lambda *_: seen.extend(cohort_sizes()))
    assert seen == [20, 10]


def reweighted(exam):
    edit(exam, "question", id="q1", set={"weight": 2})
    return publish(exam)


def test_a_regrade_does_not_go_in_the_order_in_which_people_came(exam):
    release(exam, everything=True)
    with suppress(Killed):
        grading.regrade(reweighted(exam), kill)
    outcomes = exam.responses.order_by("public_id").values_list("outcome", flat=True)
    assert [outcome["points"] for outcome in outcomes] == [2] * 13 + [1] * 17


@pytest.fixture
def during_a_regrade(transactional_db, monkeypatch):
    """Starts other work when a regrade has locked its responses, and not yet the assessment."""
    if not connection.features.has_select_for_update:
        pytest.skip("SQLite has one lock for everything")

    def run(exam, work):
        lock, others = Assessment.lock, []

        def apart():
            try:
                work()
            finally:
                connection.close()

        def interrupted(pk):
            monkeypatch.setattr(Assessment, "lock", lock)
            others.append(threads.submit(apart))
            wait_for(lambda: others[0].done() or is_anyone_blocked(), "the other work")
            lock(pk)

        monkeypatch.setattr(Assessment, "lock", interrupted)
        with ThreadPoolExecutor(1) as threads:
            grading.regrade(exam)
            others[0].result()
        assert {response.outcome["points"] for response in exam.responses.all()} == {2}

    return run


def is_anyone_blocked():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.rowcount > 0


def test_a_release_during_a_regrade_is_no_deadlock(exam, during_a_regrade):
    exam = reweighted(exam)
    during_a_regrade(exam, lambda: release(exam, everything=True))
    release(exam, everything=True)
    assert not waiting(exam).exists()


def with_teams(author, *settings):
    """Six people of each of two teams."""
    team = "  - {id: team, type: choice, text: Your team, options: [Sales, Legal], points: 0}"
    questions = EXAM.partition("questions: [")[2].rstrip().removesuffix("]")
    lines = ["planType: exam", "description: Rivers", *settings, "questions:", f"  - {questions}"]
    exam = published(author, "\n".join([*lines, team]))
    river, teams = (question.options for question in live_document(exam).questions)
    for option in teams * 6:
        sent(exam, {"q1": river[0].id, "team": option.id})
    return exam


def test_dividing_a_cohort_during_a_regrade_is_no_deadlock(author, during_a_regrade):
    exam = with_teams(author, "anonymous: true")
    release(exam, everything=True)
    assert cohort_sizes() == [12]
    edit(exam, "question", id="team", set={"grouping": True})
    exam = reweighted(exam)
    during_a_regrade(exam, lambda: release(exam))
    assert cohort_sizes() == [6, 6]


@pytest.mark.parametrize("by_job", [True, False])
def test_grouping_by_an_answer_during_a_regrade_is_no_deadlock(
    author, during_a_regrade, monkeypatch, by_job
):
    exam = reweighted(with_teams(author))
    monkeypatch.setattr("config.jobs.registry.wake_worker", lambda *_: None)
    choose = changing(exam.pk, lambda change: change.save(change.draft.but(group_question="team")))
    if by_job:
        monkeypatch.setattr(by_answer, "BATCH", 6)
        choose()
    during_a_regrade(exam, work_off if by_job else choose)
    work_off()
    groups = exam.responses.values_list("group__name", flat=True)
    assert Counter(groups) == {"Sales": 6, "Legal": 6}


def test_webhooks_hear_of_a_large_release_once_though_it_stops_halfway(exam, monkeypatch):
    exam.webhooks.create(url="https://example.org/hook")
    exam.has_webhooks = True
    release(exam, everything=True)
    queue = outbox.queue

    def once(*arguments):
        monkeypatch.setattr(outbox, "queue", kill)
        queue(*arguments)

    monkeypatch.setattr(outbox, "queue", once)
    with suppress(Killed):
        announcing.announce_cohorts(exam)
    assert list(Counter(Delivery.objects.values_list("response__cohort")).values()) == [6, 6]
    monkeypatch.setattr(outbox, "queue", queue)
    announcing.announce_cohorts(exam)
    assert set(exam.responses.annotate(n=Count("deliveries")).values_list("n", flat=True)) == {1}
    assert Delivery.objects.values("at").distinct().count() == 2  # one for each run
    assert not exam.cohorts.filter(to_announce=True).exists()


@pytest.fixture
def north(exam):
    """It has four cohorts of six."""
    release(exam, everything=True)
    north = exam.groups.get(name="North")
    exam.responses.exclude(group__name="South").update(group=north)
    return north


def test_a_large_merge_that_stops_has_moved_whole_cohorts_and_can_be_finished(
    exam, north, monkeypatch
):
    south, move = exam.groups.get(name="South"), regrouping._move_batch
    steps = iter([move, kill])
    monkeypatch.setattr(regrouping, "_move_batch", lambda *arguments: next(steps)(*arguments))
    with suppress(Killed):
        regrouping.merge_group(north, south)
    assert list(Counter(north.responses.values_list("cohort")).values()) == [6, 6]
    monkeypatch.setattr(regrouping, "_move_batch", move)
    regrouping.merge_group(north, south)
    assert Counter(south.responses.values_list("revision", flat=True)) == {0: 6, 1: 24}
    assert not exam.groups.filter(name="North").exists()


def test_a_large_merge_never_divides_a_cohort_that_is_larger_than_a_batch(exam, north, monkeypatch):
    north.responses.update(cohort=north.responses.first().cohort)
    move, left = regrouping._move_batch, []
    monkeypatch.setattr(
        regrouping, "_move_batch", lambda *a: (move(*a), left.append(north.responses.count()))
    )
    regrouping.merge_group(north, exam.groups.get(name="South"))
    assert set(left) == {0}


def test_a_large_merge_that_is_refused_moves_nobody(exam, north):
    exam.groups.filter(name="South").update(retired=True)
    with pytest.raises(BadGroup, match="is retired"):
        regrouping.merge_group(north, exam.groups.get(name="South"))
    assert north.responses.count() == 24
