import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from assessments.models import ChatTurn
from assessments.models.assessment import new_token
from config.limits import rates
from config.limits.clients import client_of
from config.limits.models import Count
from planner.models import Plan
from tests.support.plans import SLEEP, edit, published, stored
from tests.support.receivers import Clock
from tests.support.respondent import Respondent, text_of

PASSWORD = "a quiet orchard gate"
ANSWERS = {"q1": "Often", "q2": "Never", "q3": "Never"}
MB = 2**20


@pytest.fixture
def sign_in(author):
    author.set_password(PASSWORD)
    author.save()

    def post(password, email=author.email, address="192.0.2.1"):
        form = {"username": email, "password": password}
        return Client().post(reverse("sign-in"), form, REMOTE_ADDR=address)

    return post


@pytest.fixture
def knock(author):
    """Each knock comes from a new browser."""
    link = published(author, SLEEP, "share: {access: password, password: maple}").share_url
    return lambda word, at="192.0.2.1": Client().post(
        link, {"password": word, "browser": new_token()}, REMOTE_ADDR=at
    )


@pytest.fixture
def lower(monkeypatch):
    def lowered(name, most):
        monkeypatch.setattr(rates, name, replace(getattr(rates, name), most=most))

    return lowered


def test_racing_connections_take_no_more_than_there_is(transactional_db):
    def take(_):
        try:
            return rates.SIGN_IN.of("someone").take()
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(take, range(32))) == 10


def test_wrong_passwords_stop_sign_in_from_there_for_a_while(sign_in, monkeypatch):
    clock = Clock(monkeypatch)
    assert {sign_in(PASSWORD).status_code for _ in range(11)} == {302}
    assert {sign_in("wrong", "AUTHOR@example.org ").status_code for _ in range(10)} == {200}
    refused = sign_in(PASSWORD)
    assert refused.status_code == 429
    assert "Wait 15 minutes" in refused.text
    assert sign_in(PASSWORD, address="192.0.2.2").status_code == 302
    assert "192.0.2" not in str(list(Count.objects.values()))
    clock.work(minutes=16)
    assert sign_in(PASSWORD).status_code == 302


def test_spreading_guesses_over_accounts_or_addresses_is_stopped_too(sign_in, lower):
    lower("SIGN_IN_FROM_ADDRESS", 2)
    lower("SIGN_IN_TO_ACCOUNT", 2)
    by_account = [sign_in("wrong", f"{n}@example.org").status_code for n in range(3)]
    by_address = [sign_in("wrong", address=f"198.51.100.{n}").status_code for n in range(3)]
    assert by_account == by_address == [200, 200, 429]


def test_the_old_password_cannot_be_guessed_from_an_open_session(as_author):
    pages = [as_author.post(reverse("profile"), {"old_password": "x"}).text for _ in range(11)]
    assert ["too many wrong" in page for page in pages[9:]] == [False, True]


def test_a_links_password_cannot_be_found_by_guessing(knock):
    assert {knock(f"guess {n}").status_code for n in range(100)} == {403}
    refused = knock("maple")
    assert refused.status_code == 429
    assert "too many wrong passwords" in refused.text
    assert "I wake" in knock("maple", at="192.0.2.2").text


@pytest.mark.once
def test_a_class_of_500_at_one_address_all_get_in(knock):
    """Many first copy a slip off the board, and then one in four makes a slip of their own."""
    assert {knock("mapel").status_code for _ in range(110)} == {403}
    for pupil in range(500):
        assert pupil % 4 or knock(f"maple{pupil}").status_code == 403
        assert knock("Maple").status_code == 200


@pytest.mark.parametrize("cookies", [True, False])
def test_one_pupil_locks_out_only_themselves(author, lower, cookies):
    lower("LINK_PASSWORD", 12)
    link = published(author, SLEEP, "share: {access: password, password: maple}").share_url
    pupil = Respondent(link, cookies)
    tries = [(pupil.open(link) if cookies else pupil).send(password=n).status for n in range(15)]
    assert tries == [403] * 10 + [429] * 5
    assert "I wake" in Respondent(link, cookies).send(password="maple").text


def test_the_spare_password_gets_a_class_past_a_program_that_guesses(
    knock, lower, as_author, author
):
    def spare():
        page = text_of(as_author.get(reverse("share", args=[assessment.pk])))
        return re.search(r"never blocked: (\S{14})", page)[1]

    lower("LINK_PASSWORD", 3)
    assessment = author.assessments.get()
    assert [knock(f"guess {n}").status_code for n in range(4)] == [403, 403, 403, 429]
    assert "the spare password" in knock("maple").text
    given = spare()
    assert "I wake" in knock(given).text
    assert "I wake" in knock(given.upper().replace("-", " ")).text
    assert {knock(word).status_code for word in ("maple", given[:-1], "-")} == {429}
    edit(assessment, "sharing", set={"password": "birch"})
    assert (knock(given).status_code, knock(spare()).status_code) == (403, 200)


def test_answering_counts_against_nothing(author):
    assessment = published(author, SLEEP, "share: {access: password, password: maple}")
    assert (
        "Your result"
        in Respondent(assessment.share_url).send(password="maple").send(**ANSWERS).text
    )
    assert not Count.objects.exists()


def test_chat_is_paced_for_each_person_and_keeps_the_message(author, model, lower):
    lower("CHAT", 1)
    link = published(author, SLEEP.replace("Type: assessment", "Type: consultation")).share_url
    one, other = (Respondent(link).send(**ANSWERS) for _ in range(2))
    for person in (one, other):
        person.open(person.path.replace("result", "chat")).send(message="First")
    assert ChatTurn.objects.update(state="answered") == 2
    one.open(one.path).send(message="Second")
    assert "very quickly" in one.text
    assert "Second</textarea>" in one.markup
    assert ChatTurn.objects.count() == 2


def test_planning_and_change_requests_share_each_authors_limit(
    author, as_author, as_outsider, model, lower
):
    lower("PLANNING", 1)
    request = {"request": "Why do customers leave?"}
    assert as_author.post("/", request).status_code == 302
    refused = as_author.post("/", request).text
    assert "a lot of requests" in refused
    assert "Why do customers leave?</textarea>" in refused
    asking = reverse("conversation", args=[stored(author, SLEEP).pk])
    assert "a lot of requests" in as_author.post(asking, {"text": "Shorter"}, follow=True).text
    assert as_outsider.post("/", request).status_code == 302
    assert Plan.objects.count() == 3


@pytest.mark.once
@pytest.mark.parametrize(
    ("proxies", "forwarded", "client"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "made.up, 203.0.113.9", "203.0.113.9"),
        (2, "192.0.2.1, 203.0.113.9:4711, 10.0.0.1", "203.0.113.9"),
        (1, "[2001:db8:1:2::9]:443", "2001:db8:1:2::/64"),
        (1, "::ffff:203.0.113.9", "203.0.113.9"),
        (1, "nonsense", "unknown"),
    ],
)
def test_only_a_proxys_word_is_taken_for_the_address(rf, settings, proxies, forwarded, client):
    settings.PROXIES = proxies
    assert client_of(rf.get("/", headers={"X-Forwarded-For": forwarded})) == client


@pytest.mark.once
def test_a_request_that_is_too_large_is_refused_unread(client, as_author, author):
    link = published(author, SLEEP).share_url
    for who, url, stated, words in [
        (client, link, 13, "The most is 12 MB."),
        (client, reverse("sign-in"), 13, "The most is 12 MB."),
        (as_author, "/", 52, "The most is 50 MB."),
    ]:
        refused = who.post(url, {"file": SimpleUploadedFile("a", b"a")}, CONTENT_LENGTH=stated * MB)
        assert (refused.status_code, words in refused.text) == (413, True)
    fields = client.post(link, "a=1&" * 10_001, "application/x-www-form-urlencoded")
    assert (fields.status_code, "too much to send" in fields.text) == (413, True)
    upload = SimpleUploadedFile("notes.txt", b" " * 13 * MB)
    assert as_author.post("/", {"file": upload}).status_code == 200


@pytest.mark.parametrize(("kind", "most"), [("text", 1000), ("longtext", 20_000)])
def test_an_answer_that_is_too_long_is_kept_to_be_shortened(author, kind, most):
    question = f"questions: [{{type: {kind}, text: Say why.}}]"
    assessment = published(author, "planType: survey\ndescription: Leaving", question)
    person = Respondent(assessment.share_url).send(q1="é" * (most + 1))
    assert f"Shorten this to {most} characters" in text_of(person.page)
    assert "é" * (most + 1) in person.markup
    person.send(q1="é" * most)
    assert assessment.responses.completed().get().answers == {"q1": "é" * most}
