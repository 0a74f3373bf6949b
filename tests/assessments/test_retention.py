from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from assessments.flows.rating.roster import unassign
from assessments.models import Assignment, Delivery, Memory, Rating, Response, Subject
from assessments.retention import TIDY
from config.accounts.models import KeyedRequest
from config.jobs import keeper
from config.jobs.models import Job
from config.jobs.running import run
from config.limits import rates
from config.limits.models import Count
from config.llm.handlers import TEST
from tests.support.api import Program
from tests.support.plans import SLEEP, published
from tests.support.receivers import Clock
from tests.support.respondent import Respondent

ANSWERS = {"q1": "Often", "q2": "Never", "q3": "Never"}


@pytest.fixture
def after(monkeypatch, settings):
    """Lets days pass, and runs the chores as a worker would."""
    settings.RETENTION_DAYS, clock = 30, Clock(monkeypatch)

    def passed(days):
        clock.work(days=days)
        run((job := TIDY.enqueue()).pk)
        assert Job.objects.get(pk=job.pk).state == "done"

    return passed


def test_responses_go_after_the_period_finished_or_not(author, as_author, after):
    assessment = published(author, SLEEP)
    assert "erased after 30 days" in as_author.get(reverse("share", args=[assessment.pk])).text
    old = Respondent(assessment.share_url).send(**ANSWERS)
    Respondent(assessment.share_url).save(q1="Often")
    after(days=29)
    new = Respondent(assessment.share_url).send(**ANSWERS)
    assert Response.objects.count() == 3
    after(days=2)
    assert (old.open(old.path).status, new.open(new.path).status) == (404, 200)
    assert Response.objects.count() == 1


def test_ended_jobs_go_after_a_month_and_their_calls_stay_together(author, after):
    now = timezone.now()
    ended = Job.objects.create(kind="plan", state="done", due_at=now, finished_at=now)
    tested = Job.objects.create(kind=TEST.kind, state="done", due_at=now, finished_at=now)
    call = ended.calls.create(seconds=1)
    after(days=29)
    assert Job.objects.filter(pk=ended.pk).exists()
    after(days=2)
    assert list(Job.objects.filter(pk__in=[ended.pk, tested.pk])) == [tested]
    call.refresh_from_db()
    assert call.job_id == ended.pk


def test_with_no_period_only_leftovers_go(author, after, settings):
    settings.RETENTION_DAYS, assessment = 0, published(author, SLEEP)
    Respondent(assessment.share_url).send(**ANSWERS)
    person = assessment.invitations.create(name="Pupil One")
    assessment.deliveries.create(kind="invitation", state="sent", invitation=person)
    assessment.deliveries.create(kind="notice", state="sent")
    rates.SIGN_IN.of("someone").take()
    after(days=4000)
    assert (Response.objects.count(), Count.objects.count()) == (1, 0)
    assert Delivery.objects.get().kind == "invitation"


def test_a_learner_stays_for_as_long_as_they_study(author, after):
    deck = published(author, "planType: learn\ndescription: N\nquestions: [{text: uno, back: one}]")
    Respondent(deck.share_url).send()
    then = timezone.now() + timedelta(days=20)
    times = dict.fromkeys(["due_at", "first_seen_at", "reviewed_at"], then)
    Memory.objects.create(response=Response.objects.get(), card="q1", state=1, **times)
    after(days=40)
    assert Response.objects.exists()
    after(days=11)
    assert not Response.objects.exists()


def test_ratings_go_together_once_the_newest_is_old(author, after):
    link = published(author, SLEEP.replace("planType: assessment", "planType: report")).share_url
    for _ in range(2):
        Respondent(link).send(**ANSWERS)
        after(days=20)
    assert Rating.objects.count() == 2
    after(days=11)
    assert [model.objects.count() for model in (Rating, Subject, Response)] == [0, 0, 0]


def test_removing_raters_changes_nothing_of_when_their_ratings_go(author, as_author, after):
    assessment = published(author, SLEEP.replace("planType: assessment", "planType: report"))
    lines = "Person One, Rater One, peer\nPerson One, Rater Two, peer"
    as_author.post(reverse("raters", args=[assessment.pk]), {"text": lines})
    first, second = Assignment.objects.all()
    Respondent(first.get_absolute_url()).send(**ANSWERS)
    after(days=25)
    Respondent(second.get_absolute_url()).send(**ANSWERS)
    unassign(assessment, second.rater.assignments.all())
    after(days=10)
    assert Rating.objects.count() == 2
    unassign(assessment, first.rater.assignments.all())
    after(days=21)
    assert not Rating.objects.exists()


def test_a_chore_starts_once_an_hour(db):
    for _ in range(2):
        keeper.start_chores()
    assert (
        Job.objects.filter(kind="tidy").update(created_at=timezone.now() - timedelta(minutes=61))
        == 1
    )
    keeper.start_chores()
    assert Job.objects.filter(kind="tidy").count() == 2


def test_an_idempotency_key_is_forgotten_after_a_day(author, after):
    program = Program(author)
    first = program.post("plans", key="a", file=SLEEP).json()["id"]
    after(days=0.9)
    assert program.post("plans", key="a", file=SLEEP).json()["id"] == first
    after(days=0.2)
    assert not KeyedRequest.objects.exists()
