"""A person's result says how they have changed. The figures are worked out here a second way."""

import json
import random
from math import sqrt
from statistics import stdev, variance

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from assessments.attempt import Attempt
from assessments.delivery.announcing import choose_emails
from assessments.flows.exam import release
from assessments.models import Response
from assessments.publishing import live_document, publish
from assessments.reports.change import Doubt
from assessments.results.analysis.own_change import movements_of
from assessments.sharing.rounds import start_round
from tests.support.exams import ESSAY, EXAM, RIGHT, download, exam, start, words_in
from tests.support.plans import answers_by_text, document_of, published
from tests.support.receivers import body_of
from tests.support.respondent import Respondent
from tests.support.results import sent

HEADING = "How you have changed"
STEPS = ["Never", "Rarely", "Sometimes", "Often", "Always"]
IDS = [f"q{n}" for n in range(1, 9)]
PLAN = """
planType: assessment
description: Energy check
paging: all
answerScale: [Never, Rarely, Sometimes, Often, Always]
dimensions: [{name: Energy, format: sum}, {name: Strain, direction: negative, format: sum}]
total: {format: sum}
questions:
  - {text: I wake up fresh., dimension: Energy}
  - {text: I last the day., dimension: Energy, weight: 2}
  - {text: I flag by noon., dimension: Energy, reverse: true}
  - {text: I enjoy a walk., dimension: Energy}
  - {text: I feel rushed., dimension: Strain}
  - {text: I snap at people., dimension: Strain}
  - {text: I lie awake., dimension: Strain}
  - {text: I dread Mondays., dimension: Strain}
"""
NAMED = "contact: {name: optional, email: optional}"
LOW, HIGH = [1, 1, 5, 1, 3, 3, 3, 3], [5, 5, 1, 4, 3, 3, 3, 4]


def worded(picks):
    return {key: STEPS[pick - 1] for key, pick in zip(IDS, picks, strict=True) if pick}


def crowd(assessment, size):
    chance, document = random.Random(size), Attempt.of(sent(assessment, {})).document
    assessment.responses.all().delete()
    rows = []
    for _ in range(size):
        energy, strain = chance.gauss(3, 1), chance.gauss(3, 1)
        centres = [energy, energy, 6 - energy, energy, *[strain] * 4]
        rows.append([min(max(round(chance.gauss(c, 0.7)), 1), 5) for c in centres])
        sent(assessment, answers_by_text(document, **worded(rows[-1])))
    return rows


def take(link, picks, person=None, **contact):
    return (person.open(link) if person else Respondent(link)).send(**worded(picks), **contact)


def twice(assessment, first=LOW, second=HIGH, between=lambda: None):
    link = assessment.invitations.create(name="Pupil One", email="one@example.org").url
    take(link, first)
    between()
    start_round(assessment)
    return take(link, second)


def movements():
    *_, first, second = Response.objects.order_by("pk")
    return {m.now.dimension.name: m for m in movements_of(Attempt.of(second), first)}


def noise(items):
    """Jacobson and Truax (1991), with Cronbach's alpha. `items` has a row for each person."""
    totals, count = [sum(row) for row in items], len(items[0])
    alpha = (
        count / (count - 1) * (1 - sum(map(variance, zip(*items, strict=True))) / variance(totals))
    )
    error = stdev(totals) * sqrt(1 - alpha)
    return 1.96 * sqrt(2 * error**2)


def energy(row):
    return [row[0], 2 * row[1], 6 - row[2], row[3]]


def test_the_noise_equals_an_independent_calculation(author):
    assessment = published(author, PLAN)
    rows = [*crowd(assessment, 40), LOW]  # a person's second take is not counted
    twice(assessment)
    total, *areas = movements().values()
    assert [(m.before, m.now.value) for m in (total, *areas)] == [(17, 35), (5, 24), (12, 13)]
    assert [m.noise for m in (total, *areas)] == pytest.approx(
        [
            noise([energy(row) + [6 - pick for pick in row[4:]] for row in rows]),
            noise(list(map(energy, rows))),
            noise([row[4:] for row in rows]),
        ]
    )


@pytest.mark.parametrize(("units", "factor"), [("mean", 1 / 5), ("percent", 100 / 20)])
def test_the_noise_is_in_the_scores_own_units(author, units, factor):
    assessment = published(author, PLAN.replace("Energy, format: sum", f"Energy, format: {units}"))
    rows = [*crowd(assessment, 25), LOW]
    twice(assessment)
    assert movements()["Energy"].noise == pytest.approx(factor * noise(list(map(energy, rows))))


def test_the_page_the_pdf_and_the_email_say_the_same(author, smtp, clock):
    assessment = published(author, PLAN)
    crowd(assessment, 30)
    choose_emails(assessment, emails_author=False, emails_reports=True)
    person = twice(assessment)
    clock.work()
    first, second = (body_of(letter) for letter in smtp.letters)
    assert "Energy Before 5 of 25 → Now 24 of 25 Clearly better" in person.text
    assert "Now 13 of 20 Higher, but within measurement noise" in person.text
    assert "Energy 5 of 25 24 of 25 Clearly better" in words_in(download(person, "report"))
    assert "• Energy: Clearly better (Before 5 of 25 · Now 24 of 25)" in second
    assert HEADING not in first


@pytest.mark.parametrize(
    ("direction", "verdict"),
    [("positive", "Clearly better"), ("negative", "Clearly worse"), ("neutral", "Clearly higher")],
)
def test_a_rise_is_judged_by_the_areas_direction(author, direction, verdict):
    assessment = published(author, PLAN.replace("direction: negative", f"direction: {direction}"))
    crowd(assessment, 30)
    page = twice(assessment, [3] * 4 + [1] * 4, [3] * 4 + [5] * 4).text
    assert f"Now 20 of 20 {verdict}" in page
    assert "Now 15 of 25 No change" in page


@pytest.mark.parametrize(("others", "judged"), [(18, False), (19, True)])
def test_it_takes_twenty_people_to_tell(author, others, judged):
    assessment = published(author, PLAN)
    crowd(assessment, others)
    page = twice(assessment).text
    assert ("Clearly better" in page, "too few people have answered" in page) == (
        judged,
        not judged,
    )


def test_a_count_is_judged_by_which_questions_count(author):
    scale = [{"text": step, "points": max(n - 2, 0)} for n, step in enumerate(STEPS)]
    plan = PLAN.replace("negative, format: sum", "negative, format: count")
    plan = plan.replace("dimension: Strain", f"dimension: Strain, options: {json.dumps(scale)}")
    assessment = published(author, plan)
    rows = [*crowd(assessment, 30), LOW]
    twice(assessment)
    counted = [[int(pick > 3) for pick in row[4:]] for row in rows]
    assert movements()["Strain"].noise == pytest.approx(noise(counted))


def test_one_question_has_no_measured_noise(author):
    assessment = published(author, PLAN.replace("dimension: Strain}", "dimension: Energy}", 3))
    crowd(assessment, 25)
    assert "Now 4 of 5 Higher, but there is no way to tell" in twice(assessment).text


def test_a_retake_is_compared_with_the_last_round_or_else_the_last_take(author):
    assessment = published(author, PLAN, NAMED)
    for link in (assessment.invitations.create().url, assessment.share_url):
        person = take(link, LOW, name="Pupil One")
        assert HEADING not in person.text
        first_result = person.path
        assert "Before 5 of 25" in take(link, HIGH, person, name="Pupil One").text
        start_round(assessment)
        for _ in range(2):
            assert "Before 24 of 25" in take(link, [3] * 8, person, name="pupil one").text
        assert HEADING not in person.open(first_result).text


def test_typing_someones_address_shows_nothing_of_theirs(author):
    assessment = published(author, PLAN, NAMED)
    who = {"name": "Pupil One", "email": "one@example.org"}
    take(assessment.invitations.create(**who).url, LOW)
    take(assessment.share_url, LOW, **who)
    start_round(assessment)
    assert HEADING not in take(assessment.share_url, HIGH, **who).text


def test_a_shared_computer_keeps_people_apart(author):
    assessment = published(author, PLAN, NAMED)
    browser = Respondent(assessment.share_url)
    for contact in (
        {"name": "Pupil One"},
        {"name": "Pupil Two"},
        {"name": "Pupil One", "email": "one@example.org"},
        {"name": "Pupil One", "email": "other@example.org"},
        {},
        {},
    ):
        assert HEADING not in take(assessment.share_url, LOW, browser, **contact).text


@pytest.mark.parametrize("invited", [True, False])
def test_anonymous_responses_are_never_joined(author, invited):
    assessment = published(author, PLAN, "anonymous: true")
    link = assessment.invitations.create().url if invited else assessment.share_url
    person = take(link, LOW)
    start_round(assessment)
    assert HEADING not in take(link, HIGH, person).text
    assert list(Response.objects.values_list("previous", flat=True)) == [None, None]


def test_an_erased_response_is_gone_from_the_next_ones_result(author):
    assessment = published(author, PLAN, NAMED)
    person = take(assessment.share_url, LOW, name="Pupil One")
    take(assessment.share_url, HIGH, person, name="Pupil One")
    Response.objects.earliest("pk").delete()
    assert (person.open(person.path).status, HEADING in person.text) == (200, False)


def test_sending_a_retake_costs_no_more(author):
    assessment = published(author, PLAN, NAMED)
    person = take(assessment.share_url, LOW, name="Pupil One").open(assessment.share_url)
    with CaptureQueriesContext(connection) as queries:
        person.client.post(person.path, person.fill(**worded(HIGH), name="Pupil One"))
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert verbs == ["SELECT", "SELECT", "SELECT", "INSERT"]  # the link, and their cookie's twice
    assert Response.objects.latest("pk").previous == Response.objects.earliest("pk")


def test_a_deleted_question_is_taken_out_of_the_earlier_score_too(author):
    assessment = published(author, PLAN)
    rows = [*crowd(assessment, 25), LOW]

    def change():
        document = live_document(assessment)
        publish(assessment, document.but(questions=[q for q in document.questions if q.id != "q2"]))

    person = twice(assessment, LOW, [5, 0, *HIGH[2:]], change)
    assert "Before 3 of 15 → Now 14 of 15 Clearly better" in person.text
    assert "earlier scores were worked out again" in person.text
    kept = [[row[0], 6 - row[2], row[3]] for row in rows]
    assert movements()["Energy"].noise == pytest.approx(noise(kept))


def republish(assessment, plan):
    publish(assessment, document_of(plan))


@pytest.mark.parametrize(
    ("added", "said"),
    [
        (1, "Before 15 of 25 → Now 16.25 of 25 Higher, but the questions were not all the same"),
        (3, "Strain 22.75 of 35 Cannot be compared with last time"),
    ],
)
def test_added_questions_leave_that_area_unjudged(author, added, said):
    assessment = published(author, PLAN)
    crowd(assessment, 25)
    more = "".join(
        f"  - {{text: More {n}, dimension: Strain, required: no}}\n" for n in range(added)
    )
    page = twice(assessment, between=lambda: republish(assessment, PLAN + more)).text
    assert said in page
    assert "Now 24 of 25 Clearly better" in page


def test_a_sum_over_fewer_questions_is_not_compared(author):
    rule = "dimension: Strain, showIf: [{question: q1, is: Always}]}\n"
    assessment = published(author, PLAN.removesuffix("dimension: Strain}\n") + rule)
    invitation = assessment.invitations.create()
    for picks in ([*LOW[:7], 0], HIGH):
        answers = answers_by_text(live_document(assessment), **worded(picks))
        last = sent(assessment, answers, invitation=invitation)
    assert "Strain 13 of 20 Cannot be compared" in Respondent(f"/r/{last.token}/result/").text


def test_marks_that_were_withheld_stay_withheld(author):
    assessment = exam(author, "release: author")
    link = assessment.invitations.create().url
    start(link).send("finish", q1="Neon")
    start_round(assessment)
    release.set_released(assessment, True)
    person = start(link).send("finish", **RIGHT)
    assert HEADING not in person.text + words_in(download(person, "report"))
    release.set_released(assessment, True, 1)
    assert "Leaves Before 0 of 4 → Now 4 of 4 Higher, but too few" in person.open(person.path).text


def test_a_provisional_mark_is_not_compared(author):
    link = exam(author, "release: submit", plan=EXAM + ESSAY).invitations.create().url
    start(link).send("finish", q7="To reach water.")
    assert HEADING not in start(link).send("finish", **RIGHT).text


def test_an_exams_noise_counts_a_blank_as_wrong(author):
    assessment, chance = exam(author, "release: submit"), random.Random(3)
    worth, rows = {"q1": 1, "q2": 2, "q3": 1}, []
    for ability in [chance.random() for _ in range(24)]:
        right = [key for key in worth if chance.random() < ability]
        start(assessment.share_url).send("finish", **{"q1": "Neon"} | {k: RIGHT[k] for k in right})
        rows.append([worth[key] * (key in right) for key in worth])
    link = assessment.invitations.create().url
    start(link).send("finish", q1="Neon")
    start(link).send("finish", **RIGHT)
    assert movements()["Leaves"].noise == pytest.approx(noise([*rows, [0, 0, 0]]))


def test_papers_drawn_from_a_pool_get_no_verdict(author):
    questions = [{"text": f"Fact {n}", "type": "truefalse", "answer": True} for n in range(4)]
    plan = f"planType: exam\ndescription: Facts\nquestions: {json.dumps(questions)}"
    assessment = exam(author, "draw: 2", plan=plan)
    invitation, document = assessment.invitations.create(), live_document(assessment)
    for drawn in (["q1", "q2"], ["q3", "q4"]):
        answers = answers_by_text(document, **dict.fromkeys(drawn, "True"))
        sent(assessment, answers, invitation=invitation, dealt=[[key, []] for key in drawn])
    assert {m.noise for m in movements().values()} == {Doubt.OTHER_QUESTIONS}
