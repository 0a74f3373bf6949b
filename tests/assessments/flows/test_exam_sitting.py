import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from assessments.models import Response
from assessments.publishing import live_document
from assessments.sharing.tickets import Ticket
from tests.support.exams import (
    NAMED,
    RIGHT,
    ago,
    exam,
    exported,
    results_of,
    run_out,
    set_link,
    sit,
    start,
)
from tests.support.plans import SLEEP, published
from tests.support.respondent import Respondent


def minutes_left(candidate):
    return round(int(re.search(r'data-left="(\d+)"', candidate.markup)[1]) / 60_000)


def test_the_cover_states_the_rules_shows_no_question_and_writes_nothing(author):
    assessment = exam(author, "minutes: 20, passMark: 60, attempts: 2, draw: 4", NAMED)
    text = Respondent(assessment.share_url).text
    assert "Time limit 20 minutes Pass mark 60% Attempts 2 Questions drawn at random 4 of 6" in text
    assert "4 questions" in text
    assert "Your name" in text
    assert not any(q["text"] in text for q in assessment.live.document["questions"])
    assert not Response.objects.exists()


def test_no_question_shows_until_the_name_is_given(author):
    candidate = start(exam(author, "", NAMED).share_url)
    for path in ("2/", "questions/"):
        assert (
            "Enter your name." in candidate.open(f"/r/{Response.objects.get().token}/{path}").text
        )
        assert "Which gas" not in candidate.text
    assert "Which gas" in candidate.send(name="Candidate One").text


def test_a_paper_holds_no_key_and_is_the_same_after_a_reload(author):
    rules = "shuffleQuestions: true, shuffleOptions: true"
    candidate = start(exam(author, rules).share_url)
    first = candidate.text
    assert candidate.open(candidate.path).text == first
    assert not re.search("leaf green|73\\.5|trade gases|correct", candidate.markup)
    assert "100%" in candidate.send("finish", **RIGHT).text


def test_a_drawn_paper_is_marked_out_of_what_it_asked(author):
    candidate = start(exam(author, "draw: 1").share_url)
    [[asked, _]] = Response.objects.get().dealt
    candidate.send("finish", **{k: v for k, v in RIGHT.items() if k.startswith(asked)})
    assert "100%" in candidate.text
    assert "Leaves" in candidate.text or "Roots" in candidate.text
    assert "Too few" not in candidate.text


def test_flags_and_gaps_show_in_the_overview_before_handing_in(author):
    candidate = start(exam(author, "", "paging: section").share_url)
    candidate.post(candidate.fill(q1="Neon") | {"flag": ["q2", "q4"], "go": "next"})
    candidate.send("overview", q5="deep", q6__r1="Water")
    assert "1 of 6 answered" in candidate.text
    assert "What is made? Not answered Marked to come back to" in candidate.text
    assert "How deep? Enter a number" in candidate.text
    assert "Match them. Partly answered" in candidate.text
    assert Response.objects.get().flagged == ["q2"]

    hand_in = re.search(r'<form method="post" action="([^"]+)"', candidate.markup)[1]
    candidate.path = hand_in
    assert "There is a problem" in candidate.post({"go": "finish"}).text
    assert "Once you hand in" in candidate.send(q5="73").text
    assert not Response.objects.completed().exists()
    for _ in range(2):
        candidate.path = hand_in
        assert "Points: 2 of 8" in candidate.post({"go": "finish"}).text
    assert Response.objects.completed().count() == 1


def test_the_clock_starts_at_start_and_a_reload_does_not_reset_it(author):
    assessment = exam(author, "minutes: 20")
    old = Ticket("a" * 32, assessment.live_id, int(ago(hours=1).timestamp()))
    candidate = Respondent(assessment.share_url).post({"ticket": old.sign(assessment)})
    assert minutes_left(candidate) == 20
    Response.objects.update(deadline=ago(minutes=-5))
    assert minutes_left(candidate.open(candidate.path)) == 5
    assert "Continue where you left off" in candidate.open(assessment.share_url).text


def test_an_invitation_adds_its_extra_time(author):
    invitation = exam(author, "minutes: 20").invitations.create(name="One", extra_minutes=5)
    candidate = Respondent(invitation.url)
    assert "with your extra time 25 minutes" in candidate.text
    assert minutes_left(candidate.send()) == 25


def test_the_closing_time_cuts_an_attempt_short_wherever_it_is_moved(author):
    assessment = exam(author, "minutes: 20")
    set_link(assessment, closes_at=ago(minutes=-8))
    candidate = start(assessment.share_url)
    assert minutes_left(candidate) == 8
    set_link(assessment, closes_at=ago(minutes=-60))
    assert minutes_left(candidate.open(candidate.path)) == 20


@pytest.mark.parametrize("rules", ["", "minutes: 20"])
def test_closing_hands_in_what_was_saved(author, as_author, rules):
    assessment = exam(author, rules)
    start(assessment.share_url).send(q1="Carbon dioxide")
    set_link(assessment, closes_at=ago(minutes=1))
    assert [row["points"] for row in exported(as_author, assessment)] == ["1"]


@pytest.mark.parametrize("go", ["time-up", "next", "finish"])
def test_a_post_in_flight_counts_and_ends_the_attempt_whatever_is_wrong(author, go):
    candidate = start(exam(author, "minutes: 20").share_url)
    run_out(seconds=0)
    candidate.send(go, q1="Carbon dioxide", q5="deep")
    assert "Time ran out" in candidate.text
    assert Response.objects.completed().get().answers == {"q1": "a"}


def test_a_late_post_changes_nothing(author):
    candidate = start(exam(author, "minutes: 20").share_url)
    page, late = candidate.path, candidate.fill(**RIGHT)
    candidate.send(q1="Neon")
    run_out()
    candidate.path = page
    assert "Time ran out" in candidate.post(late | {"go": "finish"}).text
    response = Response.objects.get()
    assert (response.answers, response.submitted_at) == ({"q1": "c"}, response.deadline)


def test_a_device_that_is_early_does_not_end_the_attempt(author):
    candidate = start(exam(author, "minutes: 20").share_url).send("time-up", q1="Neon")
    assert minutes_left(candidate) == 20
    assert Response.objects.get(submitted_at=None).answers == {"q1": "c"}


def test_abandoned_attempts_are_collected_but_running_ones_are_not(author, as_author):
    assessment = exam(author, "minutes: 20")
    start(assessment.share_url).send(q1="Carbon dioxide")
    run_out()
    start(assessment.share_url)
    assert "1 response · 1 more started" in results_of(as_author, assessment)


def test_an_abandoned_attempt_cannot_beat_the_cap_nor_be_added_to(author, as_author):
    assessment = exam(author, "minutes: 20", "share: {cap: 1}")
    first, second = start(assessment.share_url), start(assessment.share_url)
    first.send(q1="Neon")
    run_out()
    assert [row["q1"] for row in exported(as_author, assessment)] == ["Neon"]
    assert "Time is up" in second.send("finish", **RIGHT).text
    assert "Which gas" not in second.open(second.path).text
    set_link(assessment, cap=None)
    assert [row["q1"] for row in exported(as_author, assessment)] == ["Neon", ""]


def test_an_address_cannot_beat_the_limit_and_hears_so_at_the_start(author, as_author):
    assessment = exam(author, "minutes: 20, attempts: 1", "contact: {email: required}")
    for _ in range(2):
        start(assessment.share_url, email="one@example.org")
    run_out()
    assert len(exported(as_author, assessment)) == 1
    refused = start(assessment.share_url, email="ONE@example.org")
    assert "already answered" in refused.text
    assert f'href="{refused.path}">Back' in refused.markup
    assert Response.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_readers_at_the_same_moment_collect_an_attempt_once(author):
    invitation = exam(author, "minutes: 20").invitations.create(name="One")
    path = start(invitation.url).path
    run_out()

    def look(_):
        try:
            return "Time ran out" in Respondent(path).text
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(look, range(4)))
    invitation.refresh_from_db()
    assert invitation.uses == 1


@pytest.mark.parametrize("invited", [True, False])
def test_try_again_is_offered_until_the_attempts_are_used(author, invited):
    assessment = exam(author, "attempts: 2")
    link = assessment.invitations.create(name="One").url if invited else assessment.share_url
    candidate = start(link).send("finish")
    again = re.search(r'href="([^"]+)">Try again', candidate.markup)[1]
    assert link.endswith(again)
    assert "Try again" not in candidate.open(again).send().send("finish").text
    assert "used all of your attempts" in candidate.open(link).text


def test_try_again_is_not_offered_once_the_link_has_closed(author):
    assessment = exam(author)
    candidate = sit(assessment)
    assert "Try again" in candidate.text
    set_link(assessment, closes_at=timezone.now() - timedelta(days=1))
    assert "Try again" not in candidate.open(candidate.path).text


@pytest.mark.parametrize("name", ["exam-overview", "exam-certificate"])
def test_a_screening_has_no_overview_and_no_certificate(author, name):
    link = published(author, SLEEP, "exam: {passMark: 0}").share_url
    person = Respondent(link).send(q1="Often", q2="Never", q3="Never")
    token = Response.objects.completed().get().token
    assert "This link does not work" in person.open(reverse(name, args=[token])).text


def test_try_again_does_not_give_away_a_replaced_link(author):
    assessment = exam(author)
    candidate = sit(assessment)
    set_link(assessment, slug="replacement")
    assert "Try again" not in candidate.open(candidate.path).text
    assert "replacement" not in candidate.markup


def test_extra_time_reaches_a_running_clock_and_never_shortens_it(author, as_author):
    assessment = exam(author, "minutes: 5")
    candidate = start(assessment.invitations.create(name="One").url)
    for text in ("One, 15", "One, 15", "One, 10"):
        as_author.post(f"/plans/{assessment.pk}/invitations/", {"text": text})
        assert minutes_left(candidate.open(candidate.path)) == 20


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("anonymous", ["false", "true"])
def test_simultaneous_starts_on_one_invitation_deal_one_paper(author, anonymous):
    assessment = exam(author, "attempts: 1, draw: 3", f"anonymous: {anonymous}")
    link = assessment.invitations.create(name="One").url
    candidates, together = [Respondent(link) for _ in range(4)], Barrier(4)

    def press_start(candidate):
        try:
            together.wait()
            return candidate.send().status
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        statuses = list(threads.map(press_start, candidates))
    assert statuses.count(200) == (1 if anonymous == "true" else 4)
    assert Response.objects.count() == 1


def test_ticks_are_stored_in_the_documents_order(author):
    assessment = exam(author, "shuffleOptions: true")
    candidate = start(assessment.share_url)
    ids = [option.id for option in live_document(assessment).questions_by_id["q2"].options]
    Response.objects.update(dealt=[["q2", ids[::-1]]])
    candidate.open(candidate.path).send("finish", q2=["Oxygen", "Glucose"])
    assert Response.objects.get().answers == {"q2": ids[:2]}


def test_a_second_tab_keeps_the_first_ones_flags(author):
    first = start(exam(author).share_url)
    second = Respondent(first.path)
    first.post(first.fill() | {"flag": "q1"})
    second.post(second.fill() | {"flag": "q2"})
    assert Response.objects.get().flagged == ["q1", "q2"]


@pytest.mark.parametrize(("invited", "marked"), [("Pupil One", "Pupil One"), ("", "Pupil Two")])
def test_a_personal_link_keeps_the_name_that_it_was_sent_to(author, invited, marked):
    link = exam(author, "", NAMED).invitations.create(name=invited, email="one@example.org").url
    cover = Respondent(link)
    assert ("readonly" in cover.markup) == bool(invited)
    cover.send(name="Pupil Two").send("finish")
    assert Response.objects.completed().get().name == marked
