"""Sharing a plan, working on it together, handing it over, and removing an account."""

import re
from datetime import UTC, datetime

import pytest
from django.test import Client
from django.urls import reverse

from assessments.delivery.mail import letter_for
from assessments.models import Assessment, Delivery
from config.accounts.models import User
from config.llm.models import Call
from planner import colleagues, reuse
from planner.conversation.projection import Conversation, Dialogue
from planner.models import Plan
from planner.store import fetch
from tests.conftest import signed_in
from tests.support.exams import EXAM, NAMED, RIGHT, exam, start
from tests.support.plans import SLEEP, current, published, stored
from tests.support.respondent import Respondent, text_of


@pytest.fixture
def plan(author):
    author.name = "Owner One"
    author.save()
    return fetch(published(author, SLEEP).pk)


@pytest.fixture
def colleague(db):
    return User.objects.create(email="two@example.org", name="Editor Two", time_zone="Asia/Tokyo")


@pytest.fixture
def as_editor(plan, colleague, author):
    colleagues.share(plan.pk, colleague, "editor", author)
    return signed_in(colleague)


def at(name, plan, *more):
    return reverse(name, args=[plan.pk, *more])


def send(client, plan, do, tab="", revision=None, **arguments):
    revision = fetch(plan.pk).revision if revision is None else revision
    sent = {"edit": {"do": do, **arguments}, "tab": tab or str(id(client)), "revision": revision}
    return client.post(at("edit", plan), sent, "application/json")


def history(plan, reader=None):
    return [turn.text for turn in Conversation(reader).turns(plan)][1:]


def test_a_role_is_given_changed_and_taken_away(plan, author, as_author, colleague):
    theirs, chosen = signed_in(colleague), {"person": colleague.pk, "role": "viewer"}
    for _ in range(2):
        as_author.post(at("colleague-add", plan), chosen)
    assert "Sleep check Assessment · shared by Owner One to view" in text_of(theirs.get("/"))
    assert "I lie awake thinking." in text_of(theirs.get(at("plan", plan)))
    assert "Owner One can make you an editor" in text_of(theirs.get(at("questions", plan)))
    as_author.post(at("colleague-role", plan, colleague.pk), {"role": "editor"})
    assert send(theirs, plan, "plan", set={"title": "Nights"}).status_code == 200
    as_author.post(at("colleague-remove", plan, colleague.pk))
    assert "Nights" not in text_of(theirs.get("/"))
    assert theirs.get(at("results", plan)).status_code == 404
    assert history(plan, author) == [
        "You made Editor Two a viewer.",
        "You made Editor Two an editor.",
        "Editor Two made 1 change.",
        "You stopped sharing the plan with Editor Two.",
    ]
    assert Dialogue().turns(plan) == []


@pytest.mark.parametrize("route", ["colleague-add", "hand-over"])
def test_only_another_working_account_can_be_chosen(plan, author, as_author, colleague, route):
    colleague.set_active(False)
    for person in ("", "x", author.pk, colleague.pk, 10**30):
        page = as_author.post(at(route, plan), {"person": person, "role": "editor"})
        assert "field-error" in page.text
    assert (fetch(plan.pk).assessment.owner, history(plan)) == (author, [])


def test_a_colleague_leaves_but_the_owner_cannot(plan, as_author, as_editor):
    assert "To leave it, hand it over" in text_of(as_author.post(at("leave", plan), follow=True))
    assert "You have left “Sleep check”" in text_of(as_editor.post(at("leave", plan), follow=True))
    assert as_editor.get(at("plan", plan)).status_code == 404
    assert history(plan)[-1] == "Editor Two left the plan."


def test_an_administrator_invites_someone_new_to_a_plan(plan, author, as_author, client):
    new = {"new-email": "New@example.org", "new-role": "editor"}
    assert as_author.post(at("colleague-invite", plan), new).status_code == 403
    User.objects.filter(pk=author.pk).update(is_admin=True)
    link = re.search(r"/welcome/[\w-]+/", as_author.post(at("colleague-invite", plan), new).text)[0]
    assert "already an account" in as_author.post(at("colleague-invite", plan), new).text
    account = {"email": "new@example.org", "new_password": "a quiet orchard gate"}
    assert "shared by Owner One to edit" in text_of(client.post(link, account, follow=True))


def test_history_and_versions_say_who_did_what(plan, as_author, as_editor):
    send(as_author, plan, "look", set={"theme": "Warm"})
    send(as_editor, plan, "plan", set={"title": "Nights"})
    send(as_editor, plan, "question", id="q1", set={"text": "I wake early."})
    as_editor.post(at("publish", plan))
    page = text_of(as_author.get(at("conversation", plan)))
    assert "You made 1 change. The look ·" in page
    assert "Editor Two made 2 changes. The title and the questions ·" in page
    assert "Editor Two published version 2." in page
    assert text_of(as_author.get(at("versions", plan))).count("by Editor Two") == 1


def test_each_undoes_and_redoes_only_their_own(plan, as_author, as_editor):
    def state():
        return current(plan).title, current(plan).look.theme == "Warm"

    send(as_author, plan, "plan", set={"title": "Nights"})
    assert re.search(r'id="undo"[^>]*disabled', as_editor.get(at("plan", plan)).text)
    send(as_editor, plan, "look", set={"theme": "Warm"})
    send(as_author, plan, "undo")
    assert state() == ("Sleep check", True)
    for client, action in ((as_author, "undo"), (as_editor, "redo")):
        assert send(client, plan, action).status_code == 200
        assert state() == ("Sleep check", True)
    send(as_editor, plan, "plan", set={"audience": "Nurses"})
    send(as_author, plan, "redo")
    assert (*state(), current(plan).audience) == ("Nights", True, "Nurses")


def test_a_clash_names_the_colleague(plan, as_author, as_editor):
    send(as_author, plan, "plan", set={"title": "Mine"})
    seen = fetch(plan.pk).revision
    send(as_editor, plan, "plan", set={"title": "Theirs"})
    send(as_editor, plan, "remove-question", id="q1")
    replies = [
        send(as_author, plan, "plan", revision=seen, set={"title": "Mine again"}),
        send(as_author, plan, "question", revision=seen, id="q1", set={"text": "Why?"}),
        send(as_author, plan, "undo"),
    ]
    assert [reply.json()["error"] for reply in replies] == [
        "Editor Two changed this while you were editing it.",
        "Editor Two deleted this while you were editing it.",
        "Editor Two has changed that since, and their change would be lost.",
    ]
    assert current(plan).title == "Theirs"


def test_a_colleague_elsewhere_reads_back_the_time_that_they_typed(plan, as_editor):
    send(as_editor, plan, "sharing", set={"closes": "2099-01-10T17:00"})
    page = as_editor.get(at("share", plan))
    assert fetch(plan.pk).assessment.closes_at == datetime(2099, 1, 10, 16, tzinfo=UTC)
    assert 'value="2099-01-10T17:00"' in page.text
    assert "Times are in Europe/Madrid, the time zone of Owner One" in text_of(page)


def test_a_trial_does_not_end_a_colleagues(plan, as_author, as_editor):
    first, theirs, second = (
        who.post(at("try-out", plan))["Location"] for who in (as_author, as_editor, as_author)
    )
    assert [as_editor.get(url).status_code for url in (first, theirs, second)] == [404, 200, 200]
    assert Client().get(second).status_code == 404


def test_a_shared_plan_lends_its_questions_and_a_copy_is_private(plan, colleague, as_editor):
    assert reuse.lenders(colleague, stored(colleague, SLEEP)) == [plan]
    as_editor.post(at("duplicate", plan))
    copy = Plan.objects.get(title="Sleep check (copy)").assessment
    assert (copy.owner, copy.colleagues.count()) == (colleague, 0)


@pytest.mark.parametrize(("stay_as", "status"), [("editor", 200), ("viewer", 403), ("", 404)])
def test_handing_over_moves_all_that_follows_the_owner(
    plan, as_author, as_editor, colleague, stay_as, status
):
    Assessment.objects.update(emails_author=True, closes_at=datetime(2099, 1, 10, 16, tzinfo=UTC))
    as_author.post(at("try-out", plan))
    as_author.post(at("hand-over", plan), {"person": colleague.pk, "stay_as": stay_as})
    assessment = fetch(plan.pk).assessment
    assert [each.owner for each in Assessment.objects.all()] == [colleague, colleague]
    assert not assessment.colleagues.filter(user=colleague).exists()
    assert letter_for(Delivery(assessment=assessment, kind="notice")).to == "two@example.org"
    assert 'value="2099-01-11T01:00"' in as_editor.get(at("share", plan)).text
    assert as_author.get(at("questions", plan)).status_code == status
    assert as_author.post(at("delete", plan)).status_code in (403, 404)
    assert history(plan)[-1] == "Owner One handed the plan over to Editor Two."


def test_removing_an_account_loses_no_work(plan, author, as_author, as_editor, colleague, as_admin):
    send(as_author, plan, "plan", set={"title": "Nights"})
    as_author.post(at("publish", plan))
    as_author.post(at("try-out", plan))
    Call.objects.create(owner=author, topic=str(plan.pk), seconds=1)
    url = reverse("person-remove", args=[author.pk])
    for nobody in ("", author.pk):
        assert "field-error" in as_admin.post(url, {"person": nobody}).text
    page = text_of(as_admin.post(url, {"person": colleague.pk}, follow=True))
    assert "The account of Owner One is removed. Editor Two now owns their 1 plan." in page
    assert not User.objects.filter(email="author@example.org").exists()
    Respondent(plan.assessment.share_url).send(q1="Often", q2="Never", q3="Never")
    assert "1 response" in text_of(as_editor.get("/"))
    assert "by Owner One" in text_of(as_editor.get(at("versions", plan)))
    assert history(plan) == [
        "Owner One made Editor Two an editor.",
        "Owner One made 1 change.",
        "Owner One published version 2.",
        "admin@example.org removed the account of Owner One, and gave the plan to Editor Two.",
    ]
    send(as_editor, plan, "undo")
    assert (current(plan).title, Call.objects.count()) == ("Nights", 1)


def test_an_account_with_no_plans_needs_no_heir_and_nobody_removes_their_own(
    plan, as_editor, colleague, as_admin
):
    for user in (colleague, User.objects.get(is_admin=True)):
        as_admin.post(reverse("person-remove", args=[user.pk]))
    assert {user.email for user in User.objects.all()} == {
        "author@example.org",
        "admin@example.org",
    }


def test_history_says_who_ran_rounds_marked_and_erased(author, as_author, colleague):
    plan = fetch(exam(author, "", NAMED, plan=EXAM).pk)
    assessment, theirs = plan.assessment, signed_in(colleague)
    colleagues.share(plan.pk, colleague, "editor", author)
    for name in ("Pupil One", "Pupil Two"):
        start(assessment.share_url, name=name).send("finish", **RIGHT)
    start(assessment.share_url, name="Pupil Three")
    one, two = assessment.responses.completed().order_by("pk")
    for response in (one, two):
        theirs.post(at("exam-override", plan, response.public_id, "q1"), {"points": "0"})
    theirs.post(at("exam-regrade", plan))
    theirs.post(at("exam-release", plan), {"released": "yes"})
    for _ in range(2):
        theirs.post(at("round-start", plan), {"after": 1, "name": "Resit"})
    for _ in range(2):
        theirs.post(at("round-rename", plan), {"round": 2, "name": "June"})
    send(as_author, plan, "plan", set={"title": "Trees"})
    for _ in range(2):
        theirs.post(at("round-undo", plan), {"round": 2})
    as_author.post(at("response-erase", plan, one.public_id))
    as_author.post(at("erase-person", plan), {"person": "name:pupil two"})
    as_author.post(at("unfinished-erase-all", plan), {"seen": datetime.now(UTC).isoformat()})
    colleagues.remove_account(colleague, author, author)
    assert history(plan, author)[-10:] == [
        "Editor Two saved 2 marks.",
        "Editor Two regraded, and 0 marks changed.",
        "Editor Two released the marks.",
        "Editor Two started “Resit”.",
        "Editor Two renamed a round to “June”.",
        "You made 1 change.",
        "Editor Two undid the start of “June”.",
        "You erased 1 response.",
        "You erased all that was kept of 1 person.",
        "You erased 1 unfinished response.",
    ]
    assert "Resit" not in Dialogue().transcript(plan)
