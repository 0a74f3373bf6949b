from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from assessments.flows.consultation import replying
from assessments.models import ChatTurn, Response
from config.jobs.models import Job
from tests.support.languages import GERMAN
from tests.support.model import Fault, Raw
from tests.support.plans import SLEEP, edit, publish, published, stored, work_off
from tests.support.respondent import Respondent, text_of

PLAN = SLEEP.replace("planType: assessment", "planType: consultation") + "paging: all\n"
EXPERT = """
expert:
  name: Sleep coach
  persona: You are gentle and brief.
  welcome: Let us look at your nights.
  openers: ["Why am I tired?", "What comes first?", "Are naps bad?"]
  knowledge: Daylight sets the body clock.
  turns: 2
  dailyLimit: 3
"""
REPLY = "Start with one small change this week, and see how it goes."
NO_REPLY = "No reply came. That message was not counted"


@pytest.fixture
def consultation(author, model):
    return published(author, PLAN, EXPERT)


def finished(assessment, **answers):
    usual = {"q1": "Often", "q2": "Never", "q3": "Never"}
    return Respondent(assessment.share_url, cookies=False).send(**usual | answers)


def chatting(assessment, **answers):
    person = finished(assessment, **answers)
    return person.open(person.path.replace("result", "chat"))


def ask(person, message):
    person.send(message=message)
    work_off()
    return person.open(person.path)


def test_the_result_invites_to_a_chat_and_says_who_sees_it(consultation, model):
    text = finished(consultation).text

    assert "Sleep coach AI Let us look at your nights." in text
    assert "Why am I tired? What comes first? Are naps bad?" in text
    assert "go to an AI provider" in text
    assert "can read the chat" in text
    assert "Daylight" not in text
    assert model.asked == []


def test_plain_wording_stands_in_for_an_unwritten_expert(author, model):
    text = chatting(published(author, PLAN)).text

    assert "Your guide AI Hello. I can help you make sense of your result." in text
    assert "Where should I start?" in text


def test_a_worker_writes_the_reply_while_the_page_refreshes(consultation, model):
    person = chatting(consultation).send(message="Why am I tired?")

    assert model.asked == []
    assert "Writing…" in person.text
    assert 'http-equiv="refresh"' in person.markup

    work_off()

    assert f"{REPLY} 1 message left" in person.open(person.path).text
    assert 'http-equiv="refresh"' not in person.markup


def test_the_reply_can_be_read_as_it_grows(consultation, model, monkeypatch):
    person, polled, note = chatting(consultation), [], replying.Scribe.note

    def note_and_poll(scribe, text):
        note(scribe, text)
        polled.append(person.client.get(f"{person.path}reply/").json())

    monkeypatch.setattr(replying, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(replying.Scribe, "note", note_and_poll)
    ask(person, "Hello")

    assert polled[1] == {"waiting": True, "html": "<p>Start with</p>\n"}
    assert person.client.get(f"{person.path}reply/").json()["waiting"] is False


def test_the_model_knows_this_result_and_neither_the_person_nor_anyone_else(author, model):
    assessment = published(author, PLAN, EXPERT, "contact: {name: required, email: required}")
    other = chatting(assessment, q1="Never", q2="Often", name="Other", email="o@example.org")
    ask(other, "A private matter")
    person = chatting(assessment, name="Person One", email="one@example.org")
    ask(ask(person, "First"), "Second")

    system, *talk = [message["content"] for message in model.asked[-1].body["messages"]]
    assert talk == ["First", REPLY, "Second"]
    for told in ("gentle and brief", "Daylight sets", "Routine: 6 of 6, Steady", "Stay on that"):
        assert told in system
    for untold in ("Person One", "example.org", "Irregular", "private matter", "diagnose"):
        assert untold not in system


def test_the_model_is_told_the_language_the_caution_and_any_help_message(author, model):
    alert = "dimension: Worry, alert: {is: Often, text: Ring the night line.}}"
    plan = PLAN.replace("dimension: Worry}", alert)
    assessment = published(author, plan, "language: sv\nwellbeing: true")
    person = ask(chatting(assessment, q3="Often"), "Hej")

    for told in ("write in: Swedish", "Do not diagnose", "Ring the night line."):
        assert told in model.asked[0].text
    assert "Ring the night line." in person.text


def test_the_chat_follows_the_language_that_the_person_answered_in(author, model):
    table = "    Let us look at your nights.: Sehen wir uns Ihre Nächte an.\n"
    table += "    Why am I tired?: Warum bin ich müde?\n"
    link = published(author, PLAN, EXPERT, GERMAN + table).share_url + "?lang=de"
    person = Respondent(link, cookies=False).send(q1="Oft", q2="Nie", q3="Nie")
    person.open(person.path.replace("result", "chat"))
    assert '<html lang="de"' in person.markup
    assert "Sehen wir uns Ihre Nächte an." in person.text
    assert "Warum bin ich müde?" in person.text
    ask(person, "Hallo")
    for told in ("write in: German", "Schlaf-Check", "Rhythmus: 6 von 6, Stetig"):
        assert told in model.asked[0].text


def test_a_doubled_post_makes_one_turn_but_words_can_be_said_again(consultation):
    person = chatting(consultation)
    form = person.fill(message="Yes")
    person.post(form).post(form)
    work_off()
    person.post(form)
    assert ChatTurn.objects.count() == 1

    ask(person, "Yes")
    assert ChatTurn.objects.count() == 2


def test_a_second_message_waits_for_the_first_and_is_kept(consultation):
    person = chatting(consultation).send(message="First").send(message="Second")

    assert "Wait for this reply" in person.text
    assert person.fill()["message"] == ["Second"]
    assert 'http-equiv="refresh"' not in person.markup
    assert ChatTurn.objects.get().message == "First"


@pytest.mark.parametrize(
    ("message", "problem"),
    [(" \x00\n", "Write a message first."), ("x" * 1001, "1000 characters or fewer")],
)
def test_an_empty_or_overlong_message_is_refused(consultation, message, problem):
    assert problem in chatting(consultation).send(message=message).text
    assert not ChatTurn.objects.exists()


def test_a_line_break_counts_as_one_character(consultation):
    chatting(consultation).send(message="x\r\n" * 499 + "xx")

    assert len(ChatTurn.objects.get().message) == 1000


def test_each_person_has_so_many_turns(consultation, model):
    person = ask(ask(ask(chatting(consultation), "One"), "Two"), "Three")

    assert "You have used all of your messages" in person.text
    assert len(model.asked) == 2


def test_the_daily_cap_is_shared_and_lifts_the_next_day(consultation, as_author):
    first, second = chatting(consultation), chatting(consultation)
    ask(ask(first, "One"), "Two")
    ask(ask(second, "Three"), "Four")

    assert "reached its limit for today" in second.text
    assert ChatTurn.objects.count() == 3
    assert "/chat/" not in finished(consultation).markup
    results = as_author.get(reverse("results", args=[consultation.pk]))
    assert "has taken its 3 messages for today" in text_of(results)

    ChatTurn.objects.update(asked_at=timezone.now() - timedelta(hours=26))
    assert "/chat/" in finished(consultation).markup


@pytest.mark.django_db(transaction=True)
def test_a_race_beats_neither_the_daily_cap_nor_one_turn_at_a_time(consultation):
    paths = [chatting(consultation).path for _ in range(5)]

    def post(numbered):
        try:
            Client().post(numbered[1], {"message": f"Message {numbered[0]}", "seen": 0})
        finally:
            connection.close()

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(post, enumerate(sorted(paths * 2))))

    senders = list(ChatTurn.objects.values_list("response", flat=True))
    assert len(senders) == len(set(senders)) == 3


def test_a_failed_turn_is_free_and_only_the_author_sees_why(consultation, model, as_author):
    model.script(Fault(400, "Secret provider detail"))
    person = ask(chatting(consultation), "Hello")

    assert NO_REPLY in person.text
    assert "2 messages left" in person.text
    assert "Secret" not in person.markup
    assert person.fill()["message"] == ["Hello"]

    assert REPLY in ask(person, "Hello").text
    assert len(model.asked[-1].body["messages"]) == 2
    page = as_author.get(reverse("response", args=[consultation.pk, Response.objects.get()]))
    assert "Secret provider detail" in text_of(page)
    assert f"Hello {REPLY}" in text_of(page)


def test_failures_cannot_be_repeated_without_end(consultation, model):
    model.script(*[Fault(400)] * 9)
    person = chatting(consultation)
    for _ in range(7):
        ask(person, "Hello")

    assert "try again in an hour" in person.text
    assert len(model.asked) == 5


@pytest.mark.parametrize(("rows", "field"), [(Job, "due_at"), (ChatTurn, "asked_at")])
def test_a_stuck_turn_is_given_up(consultation, model, rows, field):
    person = chatting(consultation).send(message="Hello")
    rows.objects.update(**{field: timezone.now() - timedelta(minutes=6)})

    assert person.client.get(f"{person.path}reply/").json()["waiting"] is False
    work_off()
    assert NO_REPLY in person.open(person.path).text
    assert model.asked == []


def test_an_erased_response_is_never_sent_to_the_model(consultation, model):
    chatting(consultation).send(message="Hello")
    Response.objects.get().delete()
    work_off()

    assert model.asked == []
    assert not ChatTurn.objects.exists()


def test_with_no_model_the_result_stands_and_links_to_no_chat(author):
    person = finished(published(author, PLAN, EXPERT))

    assert "Your body knows when to sleep." in person.text
    assert "/chat/" not in person.markup
    person.open(person.path.replace("result", "chat")).post({"message": "Hello"})
    assert "The chat is not available now." in person.text
    assert not ChatTurn.objects.exists()


def test_a_newly_published_cap_applies_to_earlier_results(consultation):
    person = ask(chatting(consultation), "One")
    edit(consultation, "settings", group="expert", set={"daily_limit": 0})
    publish(consultation)

    assert f"{REPLY} The chat is not available now." in ask(person, "Two").text


def test_closing_the_link_ends_the_chat(consultation):
    person = chatting(consultation)
    consultation.closed = True
    consultation.save(update_fields=["closed"])

    assert "The chat is not available now." in ask(person, "Hello").text
    assert not ChatTurn.objects.exists()


def test_what_either_side_writes_stays_text(consultation, model, as_author):
    model.script(Raw("<img src=x> **Rest**\x00 [here](https://example.org)"))
    person = ask(chatting(consultation), "<b>Hello</b>")
    page = as_author.get(reverse("response", args=[consultation.pk, Response.objects.get()]))

    for markup in (person.markup, page.content.decode()):
        assert "&lt;b&gt;Hello" in markup
        assert "&lt;img src=x&gt; <strong>Rest</strong> [here](https://example.org)" in markup


def test_only_a_finished_consultation_has_a_chat(consultation, author):
    unfinished = Respondent(consultation.share_url).send(go="back")
    unfinished.open(reverse("chat", args=[Response.objects.get().token]))
    assert "I wake at the same time." in unfinished.text

    assert "This link does not work" in chatting(published(author, SLEEP, "paging: all")).text


def test_the_preview_shows_the_expert_even_with_no_model(author, as_author):
    plan = stored(author, PLAN, EXPERT)
    page = as_author.get(reverse("preview", args=[plan.pk]), {"screen": "result"})

    assert "Sleep coach AI Let us look at your nights." in text_of(page)


def test_a_reply_that_the_limit_cut_off_says_so(consultation, model):
    model.script(Raw("<think>They sleep badly.</think>Start by getting up at", "length"))
    model.script(Raw("Start by getting up at", "length"))
    text = ask(chatting(consultation), "Why am I tired?").text

    assert "Start by getting up at… This reply was cut short." in text
    assert "They sleep badly" not in text
