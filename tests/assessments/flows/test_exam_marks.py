import base64
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image
from pypdf import PdfReader

from assessments.flows.exam.marks import percent_text
from assessments.models import Response
from assessments.scoring.result import Mark
from tests.support.exams import (
    ESSAY,
    EXAM,
    NAMED,
    RIGHT,
    ago,
    download,
    exam,
    exported,
    results_of,
    run_out,
    set_link,
    sit,
    start,
    words_in,
)
from tests.support.plans import edit, publish, stored
from tests.support.respondent import text_of


def reread(candidate):
    return candidate.open(candidate.path).text


def set_released(client, assessment, released):
    client.post(reverse("exam-release", args=[assessment.pk]), {"released": released})


def essays_url(assessment):
    return reverse("exam-essays", args=[assessment.pk, "q7"])


def mark(client, assessment, response, points, was=""):
    name = response.public_id.hex
    form = {name: points, f"initial-{name}": was}
    return text_of(client.post(essays_url(assessment), form, follow=True))


def test_the_result_gives_the_mark_the_topics_and_each_question(author):
    answers = RIGHT | {"q1": "Neon", "q2": ["Oxygen"], "q5": "", "q6__r2": "Water"}
    candidate = sit(exam(author, "passMark: 60"), **answers)
    for words in (
        "Not passed · 50% Points: 4 of 8. The pass mark is 60%.",
        "Leaves Medium · 2 of 4",
        "Incorrect 0 of 1 1. Which gas goes in? Your answer Neon Right answer Carbon dioxide "
        "Leaves trade gases.",
        "Partly correct 1 of 2 2. What is made?",
        "Correct 1 of 1 3. Name the pigment.",
        "Not answered 0 of 1 5. How deep? Right answer 73.5 ± 0.5",
    ):
        assert words in candidate.text
    assert "50% Your result Not passed Points: 4 of 8." in words_in(download(candidate, "report"))


def test_a_near_miss_is_not_rounded_up_to_the_pass_mark():
    assert percent_text(Mark(69.96, 100, 70, ())) == "69.9%"
    assert percent_text(Mark(2, 3, 50, ())) == "66.7%"


def test_nothing_is_given_away_until_the_author_releases_marks(author, as_author):
    assessment = exam(author, "release: author, passMark: 50")
    right, wrong = sit(assessment, **RIGHT), sit(assessment, q1="Neon")

    def assert_withheld():
        pages = {re.sub(r"\w{32}", "", reread(candidate)) for candidate in (right, wrong)}
        assert len(pages) == 1
        assert not re.search("Passed|Points|Carbon|trade gases", right.markup)
        assert [download(right, name).status_code for name in ("report", "certificate")] == [
            404
        ] * 2

    assert_withheld()
    set_released(as_author, assessment, "yes")
    assert "Passed · 100%" in reread(right)
    set_released(as_author, assessment, "no")
    assert_withheld()
    theirs = reverse(
        "response-pdf", args=[assessment.pk, Response.objects.earliest("pk").public_id]
    )
    assert "100% Your result Passed" in words_in(as_author.get(theirs))


def test_marks_shown_on_submit_can_be_withdrawn(author, as_author):
    assessment = exam(author)
    candidate = sit(assessment, **RIGHT)
    set_released(as_author, assessment, "no")
    assert "once they are released" in reread(candidate)
    assert "Marks are not released" in results_of(as_author, assessment)


def test_marks_come_out_at_closing_even_if_an_early_release_was_withdrawn(author, as_author):
    assessment = exam(author, "release: closing")
    set_link(assessment, closes_at=ago(days=-1))
    candidate = sit(assessment, **RIGHT)
    set_released(as_author, assessment, "yes")
    set_released(as_author, assessment, "no")
    assert "when the exam closes, on" in reread(candidate)
    set_link(assessment, closes_at=ago(minutes=1))
    assert "100%" in reread(candidate)


def test_closing_by_hand_keeps_the_keys_while_anyone_is_still_writing(author):
    assessment = exam(author, "release: closing, minutes: 20")
    candidate = sit(assessment, **RIGHT)
    start(assessment.share_url)
    set_link(assessment, closed=True)
    assert "ended for everyone" in reread(candidate)
    run_out()
    assert "100%" in reread(candidate)


@pytest.mark.parametrize(
    ("rules", "answers"),
    [("passMark: 50", {}), ("", RIGHT), ("passMark: 50, certificate: false", RIGHT)],
)
def test_no_certificate_without_a_pass_that_earns_one(author, rules, answers):
    candidate = sit(exam(author, rules), **answers)
    assert "certificate" not in candidate.text
    assert download(candidate, "certificate").status_code == 404


def test_a_certificate_prints_the_name_as_typed(author):
    candidate = start(exam(author, "passMark: 100", NAMED).share_url, name="#Candidate *One’s* 🌱")
    assert "Download your certificate" in candidate.send("finish", **RIGHT).text
    words = words_in(download(candidate, "certificate"))
    assert all(part in words for part in ("#Candidate *One’s*", "Plants", "100%"))


def test_a_mark_is_provisional_until_its_essay_is_marked(author, as_author):
    assessment = exam(author, "passMark: 50", plan=EXAM + ESSAY)
    candidate, blank = (
        sit(assessment, **RIGHT, q7="To <b>reach</b> water"),
        sit(assessment, **RIGHT),
    )
    assert "Provisional · 80%" in candidate.text
    assert "Passed · 80%" in blank.text
    assert download(candidate, "certificate").status_code == 404
    assert "1 essay to mark" in results_of(as_author, assessment)
    assert [row["passed"] for row in exported(as_author, assessment)] == ["provisional", "yes"]
    assert "To <b>reach</b> water" in text_of(as_author.get(essays_url(assessment)))

    response = Response.objects.earliest("pk")
    assert "Saved 1 mark." in mark(as_author, assessment, response, "1.5")
    assert "Passed · 95%" in reread(candidate)
    assert "95%" in words_in(download(candidate, "certificate"))
    assert exported(as_author, assessment)[0]["Roots"] == "5.5"
    mark(as_author, assessment, response, "", was="1.5")
    assert "Provisional" in reread(candidate)


@pytest.mark.parametrize("points", ["2.5", "-1", "nan", "good"])
def test_an_impossible_essay_mark_is_refused(author, as_author, points):
    assessment = exam(author, plan=EXAM + ESSAY)
    sit(assessment, q7="For water")
    assert "Give a mark from 0 to 2." in mark(as_author, assessment, Response.objects.get(), points)
    assert Response.objects.get().marks == {}


def test_a_stale_marking_page_does_not_undo_a_mark(author, as_author):
    assessment = exam(author, plan=EXAM + ESSAY)
    sit(assessment, q7="For water")
    mark(as_author, assessment, Response.objects.get(), "0")
    mark(as_author, assessment, Response.objects.get(), "")
    assert Response.objects.get().marks == {"q7": 0}


def test_the_author_sees_marks_a_pass_rate_and_an_export(author, as_author):
    assessment = exam(author, "passMark: 50")
    sit(assessment, **RIGHT)
    sit(assessment, q1="Carbon dioxide")
    text = results_of(as_author, assessment)
    assert "Pass rate 50% 1 of 2 passed" in text
    assert "1 of 8 12.5% Not passed" in text
    columns = ["Leaves", "Roots", "points", "out_of", "percent", "passed"]
    assert [[row[name] for name in columns] for row in exported(as_author, assessment)] == [
        ["4", "4", "8", "8", "100", "yes"],
        ["1", "", "1", "8", "12.5", "no"],
    ]


def test_full_marks_on_a_drawn_paper_count_in_the_top_level(author, as_author):
    assessment = exam(author, "draw: 2")
    candidate = start(assessment.share_url)
    asked = dict(Response.objects.get().dealt)
    candidate.send("finish", **{k: v for k, v in RIGHT.items() if k[:2] in asked})
    assert results_of(as_author, assessment).count("Low 0 0% Medium 0 0% High 1 100%") == 2


def test_more_responses_cost_no_more_queries(author, as_author):
    assessment, counts = exam(author, "minutes: 5", plan=EXAM + ESSAY), []
    for _ in range(4):
        sit(assessment, q7="For water")
        with CaptureQueriesContext(connection) as queries:
            results_of(as_author, assessment)
            exported(as_author, assessment)
            as_author.get(essays_url(assessment))
        counts.append(len(queries))
    assert len(set(counts[1:])) == 1  # the first also looks for a snapshot


def every_type():
    png = io.BytesIO()
    Image.new("RGB", (40, 20), "green").save(png, "PNG")
    src = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    return f"""{EXAM}{ESSAY}\
  - {{type: dropdown, text: "#Pick *one*", other: true, answer: Up, options: [Up, Down],
     image: {{src: "{src}", alt: A leaf}}, showIf: {{question: q1, is: Neon}}}}
  - {{type: yesno, text: Alive?, answer: true}}
  - {{type: matrix, text: How sure?, rows: [On leaves], options: [Unsure, Sure]}}
  - {{type: ranking, text: Order them., options: [Oak, Ash]}}
  - {{type: rating, text: How hard?, lowLabel: Easy}}
  - {{type: date, text: Which day?}}
  - {{type: email, text: Which address?}}
"""


@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_paper_has_every_question_and_only_the_key_has_answers(author, as_author, language):
    assessment = exam(author, "shuffleOptions: true", f"language: {language}", plan=every_type())
    paper, key = (
        as_author.get(reverse(n, args=[assessment.pk])) for n in ("exam-paper", "exam-key")
    )
    on_paper, in_key = words_in(paper), words_in(key)
    for question in assessment.live.document["questions"]:
        assert question["text"].strip("?.#*") in on_paper
    for secret in ("leaf green", "73.5", "Leaves trade gases"):
        assert (secret in on_paper, secret in in_key) == (False, True)
    assert re.findall("Carbon|Helium|Neon", on_paper) == re.findall("Carbon|Helium|Neon", in_key)
    assert any(page.images for page in PdfReader(io.BytesIO(paper.content)).pages)


def test_the_preview_draws_every_screen_of_a_plan_with_gaps(author, as_author):
    gaps = "planType: exam\ndimensions: [{name: Leaves, questions: 2}]"
    plan = stored(author, gaps, NAMED, "exam: {minutes: 20, passMark: 50, release: author}")

    def screen(name):
        return as_author.get(reverse("preview", args=[plan.pk]), {"screen": name, "at": 100})

    assert "Time limit 20 minutes" in text_of(screen("cover"))
    assert "20:00 left" in text_of(screen("question"))
    assert "Passed · 100%" in text_of(screen("result"))
    assert "100% Your result Passed" in words_in(screen("pdf"))
    assert not Response.objects.exists()


class TestRegrading:
    @pytest.fixture
    def assessment(self, author):
        return exam(author, "passMark: 90")

    @pytest.fixture
    def regrade(self, assessment, as_author):
        def press():
            url = reverse("exam-regrade", args=[assessment.pk])
            return text_of(as_author.post(url, follow=True))

        return press

    def test_a_corrected_key_changes_marks_only_when_asked_to(self, assessment, as_author, regrade):
        candidate = sit(assessment, **RIGHT | {"q1": "Helium"})
        sit(assessment, q1="Neon")
        before = list(Response.objects.order_by("pk").values("version", "answers", "submitted_at"))
        edit(assessment, "option", question="q1", id="b", set={"correct": True, "text": "He"})
        publish(assessment)
        assert "Not passed" in reread(candidate)
        assert "Regrade: 1 mark will change" in results_of(as_author, assessment)

        page = regrade()
        assert "Regraded. 1 mark changed." in page
        assert "will change" not in page
        assert "Passed · 100%" in reread(candidate)
        assert "Your answer Helium" in candidate.text
        assert list(Response.objects.order_by("pk").values(*before[0])) == before
        row = exported(as_author, assessment)[0]
        assert (row["version"], row["Leaves"], row["points"]) == ("1", "4", "8")
        assert "0 marks changed" in regrade()

    def test_rewording_offers_no_regrade(self, assessment, as_author):
        sit(assessment, **RIGHT)
        edit(assessment, "question", id="q1", set={"text": "What goes in?", "explanation": "Gas."})
        publish(assessment)
        assert "Regrade" not in results_of(as_author, assessment)

    def test_a_new_pass_mark_is_a_regrade(self, assessment, regrade):
        candidate = sit(assessment, **RIGHT | {"q1": "Helium"})
        edit(assessment, "settings", group="exam", set={"pass_mark": 80})
        publish(assessment)
        regrade()
        assert "Passed · 87.5%" in reread(candidate)

    def test_a_removed_question_stops_counting_and_an_added_one_never_does(
        self, assessment, regrade
    ):
        candidate = sit(assessment, **RIGHT | {"q1": "Helium"})
        edit(assessment, "duplicate-question", id="q2")
        edit(assessment, "remove-question", id="q1")
        publish(assessment)
        regrade()
        assert "Points: 7 of 7." in reread(candidate)
        assert "Leaves High · 3 of 3" in candidate.text
        assert "Not scored 1. Which gas goes in? Your answer Helium" in candidate.text

    def test_retyped_questions_keep_their_marking(self, assessment, regrade):
        candidate = sit(assessment, **RIGHT)
        edit(assessment, "question", id="q3", set={"type": "number", "answer": 4})
        edit(assessment, "question", id="q2", set={"type": "text", "accepted": ["sugar"]})
        edit(assessment, "question", id="q5", set={"points": 3})
        publish(assessment)
        regrade()
        assert "Points: 10 of 10." in reread(candidate)

    def test_a_wrong_key_that_was_deleted_earns_nothing(self, assessment, regrade):
        candidate = sit(assessment, **RIGHT)
        edit(assessment, "remove-part", question="q1", part="options", index=0)
        edit(assessment, "option", question="q1", id="b", set={"correct": True})
        publish(assessment)
        regrade()
        assert "Points: 7 of 8." in reread(candidate)

    def test_nobody_loses_for_options_added_or_removed_since(self, assessment, regrade):
        candidate = sit(assessment, **RIGHT)
        added = edit(assessment, "add-option", question="q1", text="CO2").questions[0].options[-1]
        edit(assessment, "option", question="q1", id=added.id, set={"correct": True})
        edit(assessment, "remove-part", question="q2", part="options", index=0)
        edit(assessment, "question", id="q5", set={"points": 3})
        publish(assessment)
        regrade()
        assert "Points: 10 of 10." in reread(candidate)


@pytest.mark.parametrize(
    ("rules", "levels", "level"),
    [("passMark: 50", "", ""), ("", "", "Low"), ("passMark: 50", ", bands: [Fail, Merit]", "Fail")],
)
def test_a_lone_topics_unwritten_levels_give_no_second_verdict(author, rules, levels, level):
    plan = f"""
        planType: exam
        description: Plants
        dimensions: [{{name: Roots{levels}}}]
        questions:
          - {{id: q1, type: truefalse, dimension: Roots, text: They need light., answer: false,
             points: 9}}
    """
    result = sit(exam(author, rules, plan=plan), q1="True").text
    assert [name for name in ("Low", "Fail") if f"Roots {name}" in result] == [level] * bool(level)
