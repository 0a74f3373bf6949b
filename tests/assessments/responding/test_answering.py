import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from assessments.models import Response
from tests.support.plans import SLEEP, edit, publish, published
from tests.support.respondent import Respondent

GOOD = {"q1": "Often", "q2": "Never", "q3": "Sometimes"}
EVERY_TYPE = """
planType: survey
description: Every type
questions:
  - {type: choice, text: Choice, options: [A, B], other: true}
  - {type: dropdown, text: Dropdown, options: [A, B], other: true}
  - {type: checkboxes, text: Boxes, options: [A, "B; or C", D], other: true, maximum: 3}
  - {type: yesno, text: Yes or no}
  - {type: text, text: Short}
  - {type: longtext, text: Long}
  - {type: number, text: Number, minimum: 0, maximum: 5000}
  - {type: email, text: Email}
  - {type: date, text: Date}
  - {type: rating, text: Rating}
  - {type: matrix, text: Matrix, rows: [One, Two], options: [Low, High]}
  - {type: ranking, text: Ranking, options: [A, B]}
"""
EVERY_ANSWER = {
    "q1": "Other", "q1___other": "Mine", "q2": "B", "q3": ["Other", "B; or C", "A"],
    "q3___other": "x; y", "q4": "No", "q5": "=1+1", "q6": "Two\r\nlines", "q7": "2,5",
    "q8": "a@example.org", "q9": "2030-01-31", "q10": 0, "q11__r1": "Low", "q11__r2": "High",
    "q12__1": "B", "q12__2": "A",
}  # fmt: skip
BRANCHING = """
planType: survey
description: Branching
questions:
  - {type: yesno, text: Do you drive?}
  - {type: choice, text: Which fuel?, options: [Petrol, Electric], showIf: {question: q1, is: Yes}}
  - {type: text, text: Where do you charge?, showIf: {question: q2, is: Electric}}
  - {type: text, text: Anything else?, required: false}
"""


def test_answers_become_scores_and_a_report(author):
    assessment = published(author, SLEEP, "contact: {name: true}\nwellbeing: true")
    person = Respondent(assessment.share_url, cookies=False).send(**GOOD, name="Pat <b>")

    assert Response.objects.get().scores == {"d1": 6, "d2": 2, "total": 8}
    for words in ("Pat <b>", "Overall Rested · 8 of 9", "Steady · 6 of 6", "not a diagnosis"):
        assert words in person.text
    assert 'class="bars"' in person.markup
    pdf = person.client.get(re.search(r'href="(\S+\.pdf)"', person.markup)[1])
    text = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf.content)).pages)
    assert "Your body knows when to sleep." in text


@pytest.mark.parametrize(
    ("directions", "caption"),
    [
        (["negative"] * 3, "means more of a concern"),
        (["positive", "negative", "positive"], "Further from the centre is better"),
        (["neutral"] * 3, "means a higher score"),
    ],
)
def test_the_radar_says_what_outward_means(author, directions, caption):
    dimensions = ", ".join(f"{{name: D{n}, direction: {d}}}" for n, d in enumerate(directions))
    questions = ", ".join(f"{{text: Q, dimension: D{n}, options: [L, H]}}" for n in range(3))
    plan = f"planType: assessment\ndescription: T\ndimensions: [{dimensions}]\n"
    plan += f"questions: [{questions}]"
    person = Respondent(published(author, plan).share_url).send(q1="H", q2="L", q3="H")
    assert caption in person.text
    shape = re.search(r'class="shape" points="([^"]+)"', person.markup)[1].split()
    assert float(shape[2]) == (86.6 if "better" in caption else 6.9)


def test_opening_a_link_writes_nothing_and_shows_no_points(author):
    link = published(author, SLEEP).share_url
    with CaptureQueriesContext(connection) as queries:
        person = Respondent(link)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert not person.page.cookies
    assert not re.search("points|reverse", person.markup)


def test_a_doubled_submit_stores_one_response(author):
    person = Respondent(published(author, SLEEP).share_url, cookies=False)
    path, form = person.path, person.fill(**GOOD)
    places = {person.client.post(path, form)["Location"] for _ in range(3)}
    assert places == {f"/r/{Response.objects.get().token}/result/"}


def test_errors_are_summarised_and_nothing_typed_is_lost(author):
    person = Respondent(published(author, EVERY_TYPE).share_url)
    person.send(**EVERY_ANSWER | {"q7": "1,234", "q8": "nobody", "q12__2": "B"})

    assert "Number – Write this as 1234 or as 1.234, whichever you mean." in person.text
    assert "Email – Enter an email address" in person.text
    assert "Ranking – Give each answer a place of its own." in person.text
    assert person.fill()["a.q7"] == ["1,234"]
    assert not Response.objects.completed().exists()

    person.send(q7="1234", q8="a@example.org", q12__2="A")
    assert "Your answers have been sent." in person.text
    answers = Response.objects.completed().get().answers
    assert (answers["q6"], answers["q7"], answers["q10"]) == ("Two\nlines", 1234, 0)


def test_pages_go_back_and_forth_and_resume(author):
    assessment = published(author, SLEEP, "paging: question")
    person = Respondent(assessment.share_url).send().send(q1="Often")
    assert "2 of 3" in person.text
    assert "Answer this question to continue." in person.send().text
    person.send("back", q2="Never")
    assert person.fill()["a.q1"] == person.fill(q1="Often")["a.q1"]

    assert "Continue where you left off" in person.open(assessment.share_url).text
    elsewhere = Respondent(f"/r/{Response.objects.get().token}/", cookies=False)
    assert "8 of 9" in elsewhere.send().send().send(q3="Sometimes").text


def test_skipping_to_the_last_page_does_not_skip_required_questions(author):
    person = Respondent(published(author, SLEEP, "paging: section").share_url).send()
    person.open(person.path.replace("/1/", "/2/")).send(q3="Never")
    assert "I wake at the same time. – Answer this question" in person.text
    assert not Response.objects.completed().exists()


def test_a_shared_computer_can_start_afresh(author):
    assessment = published(author, SLEEP, "paging: question")
    person = Respondent(assessment.share_url).send().send(q1="Often")
    person.client.post(f"/s/{assessment.slug}/afresh")
    assert "Continue" not in person.open(assessment.share_url).text
    assert person.send().fill()["a.q1"] == []


def test_rules_open_questions_with_scripts_off(author):
    person = Respondent(published(author, BRANCHING).share_url).send(q1="Yes")
    assert "opened more questions" in person.text
    assert "Thank you" in person.send(q2="Electric").send(q3="At home").text


def test_answers_to_hidden_questions_are_dropped(author):
    person = Respondent(published(author, BRANCHING).share_url).send(q1="Yes").send(q2="Electric")
    assert "Thank you" in person.send(q1="No", q3="At home").text
    assert list(Response.objects.get().answers) == ["q1"]


def test_hidden_pages_are_skipped(author):
    person = Respondent(published(author, BRANCHING, "paging: question").share_url).send()
    assert "Anything else?" in person.send(q1="No").text
    assert "Do you drive?" in person.send("back").text


@pytest.mark.parametrize("paging", ["all", "question"])
def test_republishing_disturbs_nobody_half_way(author, paging):
    assessment = published(author, SLEEP, f"paging: {paging}")
    person = Respondent(assessment.share_url)
    if paging == "question":
        person.send()
    edit(assessment, "remove-question", id="q1")
    publish(assessment)
    for step in [GOOD] if paging == "all" else [{k: v} for k, v in GOOD.items()]:
        person.send(**step)
    assert "8 of 9" in person.text
    assert Response.objects.get().version.number == 1


def test_the_contact_step_records_consent(author):
    contact = "contact: {email: required, consent: I agree., privacyUrl: 'https://example.org/p'}"
    person = Respondent(published(author, SLEEP, contact).share_url).send(**GOOD, email="x")
    assert "Tick the box to continue." in person.text
    assert 'href="https://example.org/p"' in person.markup
    person.send(email="Pat@Example.org", consent="I agree.")
    response = Response.objects.completed().get()
    assert (response.email, response.consent) == ("pat@example.org", "I agree.")


def test_a_survey_can_send_people_on(author):
    link = published(author, BRANCHING, "redirect: https://example.org/next?a=1").share_url
    assert 'content="0; url=https://example.org/next?a=1"' in Respondent(link).send(q1="No").markup


def test_text_stays_text(author):
    evil = "<script>alert(1)</script>"
    plan = SLEEP.replace("Sleep check", evil).replace("Keep it up.", f"'**Yes** {evil}'")
    person = Respondent(published(author, plan.replace("Routine", evil)).share_url)
    assert evil not in person.markup
    assert evil not in person.send(**GOOD).markup
    assert f"Yes {evil}" in person.text
    assert "<strong>Yes</strong>" in person.markup


def test_pages_have_a_strict_policy_and_may_be_framed(author, as_author):
    page = Respondent(published(author, SLEEP).share_url).page
    policy = page["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert not re.search("unsafe|frame-ancestors", policy)
    assert "X-Frame-Options" not in page
    assert page["Referrer-Policy"] == "strict-origin"
    assert "frame-ancestors 'none'" in as_author.get("/")["Content-Security-Policy"]


def test_each_redirect_has_its_own_views_policy(author, client):
    link = published(author, SLEEP).share_url
    for _ in range(2):
        framed, own = client.post(f"{link}/afresh"), client.get("/")
        assert framed.status_code == own.status_code == 302
        assert "default-src 'none'" in framed["Content-Security-Policy"]
        assert "frame-ancestors" not in framed["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in own["Content-Security-Policy"]


def test_an_unknown_link_says_so(db):
    person = Respondent("/s/nothing")
    assert (person.status, "This link does not work" in person.text) == (404, True)


def two_tabs(author, plan, *more, **answers):
    url = Respondent(published(author, plan, *more).share_url).save(**answers)["url"]
    return Respondent(url), Respondent(url)


def test_two_tabs_keep_each_others_answers(author):
    first, second = two_tabs(author, SLEEP, "contact: {name: true}", q1="Never")
    first.save(q1="Often", q2="Never", name="Pupil One")
    assert "8 of 9" in second.send(q3="Sometimes").text
    assert Response.objects.get().name == "Pupil One"


def test_an_untouched_page_undoes_no_type_of_answer(author):
    first, second = two_tabs(author, EVERY_TYPE, **EVERY_ANSWER | {"q8": "nobody"})
    first.post({"was": first.fill()["was"], "go": "back"})
    assert (Response.objects.get().answers, Response.objects.get().unread) == ({}, {})
    second.save()
    assert (Response.objects.get().answers, Response.objects.get().unread) == ({}, {})


def test_two_tabs_can_share_a_grid(author):
    first, second = two_tabs(author, EVERY_TYPE)
    first.save(q11__r1="Low")
    second.save(q11__r2="High")
    assert set(Response.objects.get().answers["q11"]) == {"r1", "r2"}


@pytest.mark.parametrize("reply_arrived", [True, False])
def test_an_answer_can_be_changed_back_without_a_reload(author, reply_arrived):
    tab, _ = two_tabs(author, BRANCHING, q4="First")
    was = tab.save(q4="Second")["was"]
    sequel = {"was": was} if reply_arrived else {"touched": "a.q4"}
    tab.client.post(tab.path, tab.fill() | sequel | {"go": "save"})
    assert Response.objects.get().answers == {"q4": "First"}
