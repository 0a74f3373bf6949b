import csv
import html
import io
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from assessments.flows.learn.scheduling import Clock
from assessments.models import Memory, Quiz, Response
from tests.support.exams import words_in
from tests.support.plans import SLEEP, edit, publish, published, stored
from tests.support.respondent import Respondent, text_of
from tests.support.results import Results

AGAIN, HARD, GOOD, EASY = 1, 2, 3, 4
WORDS = {"uno": "one", "dos": "two", "tres": "three", "cuatro": "four", "cinco": "five"}


def plan_of(cards, **deck):
    listed = "".join(f"\n  - {{text: '{front}', back: '{back}'}}" for front, back in cards)
    return f"planType: learn\ndescription: Numbers\ndeck: {deck}\nquestions:{listed}"


class Time:
    now = datetime(2100, 3, 4, 19, 0, tzinfo=UTC)  # 20:00 where the author is

    def passes(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(Clock, "in_zone", lambda zone: Clock(time.now, zone))
    return time


@pytest.fixture
def deck(author, time):
    return published(author, plan_of(WORDS.items(), newPerDay=3, quizLength=2))


class Learner(Respondent):
    def __init__(self, link, cookies=False):
        super().__init__(link, cookies)
        self.send()

    def grade(self, *ratings):
        for rating in ratings:
            self.post(self.fill() | {"rating": rating})
        return self

    def reload(self):
        return self.open(self.path)

    def follow(self, words):
        return self.open(re.search(rf'href="([^"]+)">\s*{words}\s*<', self.markup)[1])

    def start_quiz(self):
        self.path = re.search(r'action="([^"]+/quiz/)"', self.markup)[1]
        return self.post({})

    @property
    def options(self):
        found = re.findall(r'name="place" value="\d">\s*<span dir="auto">(.*?)<', self.markup)
        return [html.unescape(option) for option in found]

    @property
    def asked(self):
        return re.search(r'<h1 dir="auto">(.*?)<', self.markup)[1]

    def answer(self, rightly):
        right = [option == WORDS[self.asked] for option in self.options]
        return self.post({"place": right.index(rightly)})


def test_opening_the_link_writes_nothing(deck):
    assert "5 cards · 3 new cards a day" in Respondent(deck.share_url).text
    assert not Response.objects.exists()


def test_a_card_shows_what_is_due_both_sides_and_its_note(author):
    plan = plan_of([("<b>uno</b>", "one")]).replace("'one'", "'one', help: Una before a noun")
    learner = Learner(published(author, plan).share_url)

    assert "1 due today <b>uno</b> Turn over one Una before a noun" in learner.text
    assert "Again 1 min Hard 2 min Good 2 days Easy 8 days" in learner.text


@pytest.mark.parametrize(("rating", "label"), [(HARD, "Hard"), (GOOD, "Good"), (EASY, "Easy")])
def test_the_interval_on_a_button_is_the_one_that_it_gives(deck, time, rating, label):
    learner = Learner(deck.share_url).grade(GOOD)
    time.passes(days=2)
    promised = int(re.search(rf"{label} (\d+) days", learner.reload().text)[1])
    learner.grade(rating)

    assert promised > 2
    assert Memory.objects.get().due_at == time.now + timedelta(days=promised)


def test_new_cards_are_rationed_and_progress_is_there_tomorrow(deck, time):
    learner = Learner(deck.share_url).grade(GOOD, GOOD, EASY)
    assert "Come back tomorrow. 2 cards will be waiting." in learner.text
    assert "Cards done today 3 Cards learned 3 of 5" in learner.text

    learner.post({"card": "q4", "reviews": 0, "rating": GOOD})
    assert Memory.objects.count() == 3

    time.passes(hours=4)  # midnight for the author, though not in UTC
    assert "2 due today cuatro" in learner.reload().text
    learner.grade(EASY, EASY)

    time.passes(days=1)  # the day that they are due on, though not yet the hour
    assert "2 due today uno" in learner.reload().text
    assert "Come back in 6 days. 1 card will be waiting." in learner.grade(EASY, EASY).text


def test_last_night_counts_as_a_day_ago(deck, time):
    early, late = Learner(deck.share_url).grade(AGAIN), Learner(deck.share_url).grade(AGAIN)
    time.passes(hours=12)
    early.reload().grade(GOOD)
    time.passes(hours=13)
    late.reload().grade(GOOD)

    assert len(set(Memory.objects.values_list("stability"))) == 1


def test_a_forgotten_card_comes_back_after_its_minute(deck, time):
    learner = Learner(deck.share_url).grade(AGAIN)
    assert "3 due today dos" in learner.text

    time.passes(minutes=1)
    assert "2 due today uno" in learner.grade(GOOD).text


def test_a_deck_of_one_card_can_be_finished_and_has_no_quiz(author, time):
    learner = Learner(published(author, plan_of([("uno", "one")])).share_url).grade(AGAIN)
    assert "Your next card comes back in 1 minute." in learner.text

    learner.follow("Keep going now").grade(GOOD)
    assert "All done for today" in learner.text
    assert "quiz" not in learner.markup
    learner.path = learner.path.replace("cards", "quiz")
    assert "All done for today" in learner.post({}).text


def test_a_doubled_post_grades_once(deck):
    learner = Learner(deck.share_url)
    form = learner.fill() | {"rating": AGAIN}
    learner.post(form).post(form)

    assert Memory.objects.values_list("reviews", "lapses").get() == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_posts_that_race_grade_once(deck):
    learner = Learner(deck.share_url)

    def post(form):
        try:
            return Client().post(learner.path, form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(post, [learner.fill() | {"rating": AGAIN}] * 6)) == {learner.path}
    assert Memory.objects.get().reviews == 1


@pytest.mark.parametrize("bad", [{"rating": 5}, {"rating": "x"}, {"card": "q9"}, {"card": "\x00"}])
def test_a_grade_that_makes_no_sense_changes_nothing(deck, bad):
    learner = Learner(deck.share_url)

    assert "3 due today uno" in learner.post(learner.fill() | {"rating": GOOD} | bad).text
    assert not Memory.objects.exists()


def test_the_cookie_and_the_private_link_both_bring_a_learner_back(deck):
    learner = Learner(deck.share_url, cookies=True).grade(GOOD)
    private_link = re.search(r"http://testserver/r/\w+/", learner.text)[0]

    assert "2 due today dos" in Respondent(private_link).text
    learner.open(deck.share_url).follow("Continue where you left off")
    assert "2 due today dos" in learner.text


def test_a_personal_link_brings_its_learner_back_and_shows_as_used(deck):
    invitation = deck.invitations.create(name="Learner One")
    Learner(invitation.url).grade(GOOD)

    assert "Continue where you left off" in Respondent(invitation.url).text
    assert deck.invitations.get().uses == 1


def test_a_republished_deck_keeps_progress_and_brings_its_new_cards(author, time):
    deck = published(author, plan_of(list(WORDS.items())[:2]))
    learner = Learner(deck.share_url).grade(GOOD, AGAIN)
    edit(deck, "question", id="q1", set={"back": "one (1)"})
    edit(deck, "remove-question", id="q2")
    edit(deck, "duplicate-question", id="q1")
    edit(deck, "question", id="q3", set={"text": "tres", "back": "three"})
    publish(deck)

    assert "1 due today tres" in learner.reload().text
    assert "Cards learned 2 of 2" in learner.grade(GOOD).text
    assert Response.objects.get().version.number == 2


def test_a_learner_never_completes(deck):
    learner = Learner(deck.share_url)
    learner.path = learner.path.replace("cards", "1")

    assert "3 due today" in learner.post({"go": "finish"}).text
    assert Response.objects.get().submitted_at is None


def test_a_closed_link_pauses_study(deck):
    learner = Learner(deck.share_url)
    deck.closed = True
    deck.save(update_fields=["closed"])

    assert "This is closed" in learner.grade(GOOD).text
    assert not Memory.objects.exists()


def test_other_types_have_no_cards(author):
    person = Respondent(published(author, SLEEP).share_url).send()
    person.open(reverse("study", args=[Response.objects.get().token]))

    assert "This link does not work" in person.text


def test_a_quiz_gives_feedback_and_a_score_and_brings_a_missed_card_back(deck):
    learner = Learner(deck.share_url).grade(EASY, EASY, EASY).start_quiz()
    assert len(set(learner.options)) == 4
    assert "That is right." in learner.answer(rightly=True).text

    missed = learner.follow("Next").asked
    assert f"Not quite. The right answer: {WORDS[missed]}" in learner.answer(rightly=False).text
    assert "You got 1 of 2" in learner.follow("See your score").text
    assert f"1 due today {missed}" in learner.follow("Review what you missed").text
    assert int(re.search(r"Good (\d+) day", learner.text)[1]) < 8


@pytest.mark.once
def test_the_right_answer_moves_about_and_is_not_marked(deck):
    learner = Learner(deck.share_url).grade(GOOD, GOOD, GOOD)
    rest, places, asked = learner.path, set(), set()
    for _ in range(60):
        Quiz.objects.all().delete()
        learner.open(rest).start_quiz()
        places.add(learner.options.index(WORDS[learner.asked]))
        asked.add(learner.asked)

    assert places == {0, 1, 2, 3}
    assert asked == {"uno", "dos", "tres"}
    assert len(set(re.findall(r'<button(.*?) value="\d">', learner.markup))) == 1
    assert not re.search(r'"q\d"|right', learner.markup)


def test_no_wrong_answer_is_also_right_or_offered_twice(author, time):
    cards = [("banco", "bank"), ("Banco", "bench"), ("orilla", "Bank"), ("mesa", "table")]
    learner = Learner(published(author, plan_of(cards)).share_url).grade(*[GOOD] * 4).start_quiz()

    offered = {card: set(options) for card, options in Quiz.objects.get().dealt}
    assert offered["q1"] == {"q1", "q4"}
    assert offered["q3"] == {"q3", "q2", "q4"}
    assert len(offered["q4"]) == 3
    assert "1 of 4" in learner.text


def test_a_quiz_takes_one_start_and_one_pick_for_each_round_in_turn(deck):
    learner = Learner(deck.share_url).grade(GOOD, GOOD, GOOD)
    rest = learner.path
    first = learner.start_quiz().open(rest).start_quiz().path

    assert learner.open(f"{first[:-2]}2/").path == learner.open(first[:-2]).path == first
    for place in (4, -1, "x", 0, 1):
        learner.post({"place": place})
    assert Quiz.objects.get().picks == [0]


def test_a_quiz_outlives_the_cards_that_it_was_dealt_from(deck):
    learner = Learner(deck.share_url).grade(GOOD, GOOD, GOOD).start_quiz()
    edit(deck, "remove-question", id=Quiz.objects.get().dealt[0][0])
    publish(deck)

    assert "Not quite." in learner.answer(rightly=False).text


def test_a_quiz_is_its_learners_alone(deck):
    Learner(deck.share_url).grade(GOOD, GOOD, GOOD).start_quiz()
    other = Learner(deck.share_url)
    other.open(other.path.replace("cards", f"quiz/{Quiz.objects.get().pk}/1"))

    assert "This link does not work" in other.text


def test_the_author_sees_learners_reviews_and_the_hardest_cards(deck, as_author):
    url = reverse("results", args=[deck.pk])
    assert "No learners yet" in text_of(as_author.get(url))
    Learner(deck.share_url).grade(GOOD, AGAIN, AGAIN)
    with CaptureQueriesContext(connection) as for_one:
        as_author.get(url)
    queries = len(for_one)
    Learner(deck.share_url).grade(GOOD, GOOD, AGAIN)
    Learner(deck.share_url)
    with CaptureQueriesContext(connection) as for_three:
        text = text_of(as_author.get(url))

    assert "Learners 3 Active 2 studied in the last 7 days Reviews 6" in text
    assert "tres three Forgotten in 2 of 2 reviews · 2 learners 100% Edit tres dos two" in text
    assert "uno" not in text.partition("Card by card")[0]
    assert "uno 2 67% dos 1 33% tres 0 0%" in text
    assert len(for_three) == queries


def test_the_export_has_a_row_for_each_learner(deck, as_author):
    Learner(deck.invitations.create(name="Learner One").url).grade(GOOD, AGAIN)
    Learner(deck.share_url)
    content = as_author.get(reverse("results-csv", args=[deck.pk])).getvalue()
    header, first, second = csv.reader(io.StringIO(content.decode("utf-8-sig")))

    assert header[:5] == ["response_id", "submitted_at", "version", "name", "email"]
    assert header[5:] == ["cards_seen", "cards_learned", "reviews", "forgotten"]
    assert first[1:] == ["2100-03-04T19:00:00+00:00", "1", "Learner One", "", "2", "1", "2", "1"]
    assert second[2:] == ["1", "", "", "0", "0", "0", "0"]


def test_only_the_author_can_erase_a_learner(deck, as_author, as_outsider):
    Learner(deck.share_url).grade(GOOD)
    url = reverse("learner-erase", args=[deck.pk, Response.objects.get().public_id])

    as_outsider.post(url)
    assert Memory.objects.exists()
    assert "No learners yet" in text_of(as_author.post(url, follow=True))
    assert not Memory.objects.exists()


@pytest.mark.parametrize(
    ("screen", "words"),
    [
        ("cover", "4 cards"),
        ("question", "[A card about “Food” goes here]"),
        ("result", "Come back in 2 days. 4 cards will be waiting."),
    ],
)
def test_a_deck_with_gaps_can_be_previewed(author, as_author, time, screen, words):
    plan = stored(
        author, "planType: learn\ndescription: D\ndimensions: [{name: Food, questions: 4}]"
    )
    page = as_author.get(reverse("preview", args=[plan.pk]), {"screen": screen})

    assert words in text_of(page)
    assert not Response.objects.exists()


def test_learners_are_counted_at_home_and_before_deleting(deck, as_author):
    Learner(deck.share_url)

    assert "1 learner" in text_of(as_author.get(reverse("home")))
    assert "Its 1 learner will be" in text_of(as_author.get(reverse("delete", args=[deck.pk])))


def test_a_cap_stops_new_learners_and_nobody_who_has_begun(author, time):
    link = published(author, plan_of(WORDS.items()), "share: {cap: 1}").share_url
    late = Respondent(link)
    learner = Learner(link, cookies=True)
    assert "all the answers that it can take" in late.send().text
    assert "uno" in learner.open(link).follow("Continue where you left off").text
    assert Response.objects.count() == 1


def test_a_deck_asks_for_contact_details_before_its_cards(author, as_author, time):
    deck = published(author, plan_of(WORDS.items()), "contact: {name: required, consent: I agree}")
    learner = Respondent(deck.share_url).send(name="Learner One")
    assert (
        "Tick the box" in learner.open(reverse("study", args=[Response.objects.get().token])).text
    )
    assert "uno" in learner.send(consent="I agree").text
    assert not Response.objects.completed().exists()
    assert (
        b"Learner One,,I agree" in as_author.get(reverse("results-csv", args=[deck.pk])).getvalue()
    )


def test_an_anonymous_learner_is_not_tied_to_their_personal_link(author, time):
    deck = published(author, plan_of(WORDS.items()), "anonymous: true")
    link = deck.invitations.create(name="Learner One").url
    learner = Learner(link, cookies=True)
    assert (Response.objects.get().invitation, deck.invitations.get().uses) == (None, 1)
    assert "Continue" not in Respondent(link).text
    assert "Continue where you left off" in learner.open(link).text


def test_the_group_report_comes_in_each_of_the_decks_languages(author, as_author, time):
    deck = published(author, plan_of(WORDS.items()), "translations: {de: {uno: eins}}")
    Learner(deck.share_url).grade(1, 3)
    results = Results(as_author, deck)
    assert "Group report in German" in results.text()
    assert "Every learner" in words_in(results.get("results-pdf"))
    german = words_in(results.get("results-pdf", lang="de"))
    for said in ("Alle Lernenden", "Die schwierigsten Karten", "eins"):
        assert said in german
    assert not re.search("Group report|learn|card|Review|glance|uno", german)
