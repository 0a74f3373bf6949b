"""What a program is told, so that it can take its next step without the manual."""

import pytest
from django.urls import reverse

from planner.assistant.shortening import short_responses, short_summary
from planner.models import Plan
from tests.support.api import Program
from tests.support.plans import SLEEP, work_off

STEADY = {"q1": "Often", "q2": "Never", "q3": "Never"}
ERRATIC = {"q1": "Never", "q2": "Often", "q3": "Often"}


@pytest.fixture
def program(author):
    return Program(author)


def test_a_stopped_build_is_no_longer_reported_once_its_gap_is_filled(program, as_author):
    plan = program.publish(SLEEP.partition("questions:")[0])
    page = reverse("build", args=[Plan.objects.get().pk])
    program.post(f"{plan}/edits", do="plan", set={"title": "Nights"})
    assert program.get(plan).json()["state"] == "needs_you"
    assert "It needs you" in as_author.get(page).text

    program.call("PUT", f"{plan}/file", {"file": SLEEP})
    state = program.get(plan).json()
    assert state["state"] == "draft"
    assert [finding for finding in state["findings"] if finding["severity"] == "gap"] == []
    assert "Ready to build" in as_author.get(page).text
    program.post(f"{plan}/builds", publish=True)
    work_off()
    assert program.get(plan).json()["state"] == "published"


def test_the_texts_still_to_translate_are_listed(program):
    file = SLEEP + "translations:\n  de: {Sleep check: Schlaf-Check}"
    verdict = program.post("validations", file=file).json()
    [finding] = [one for one in verdict["findings"] if one["place"] == "language:de"]
    assert finding["line"] == len(file.split("\n"))
    missing = verdict["untranslated"]["de"]
    assert "I lie awake thinking." in missing
    assert not {"Sleep check", "Never"} & set(missing)

    plan = program.publish(file)
    assert program.get(plan).json()["untranslated"] == {"de": missing}
    texts = {own: f"{own} (de)" for own in missing}
    state = program.post(f"{plan}/edits", do="fill-translations", language="de", texts=texts)
    assert state.json()["untranslated"] == {}


@pytest.mark.parametrize(
    ("edit", "advice"),
    [
        ({"do": "dimension", "id": "Worry", "set": {}}, "d2 (Worry; levels b1, b2, b3)"),
        ({"do": "question", "id": "3", "set": {}}, "nothing with the id “3”"),
        ({"do": "plan", "set": {"description": "x"}}, "title"),
    ],
)
def test_a_refused_edit_says_which_and_what_would_do(program, edit, advice):
    sound = {"do": "plan", "set": {"title": "Nights"}}
    reply = program.post(f"{program.publish(SLEEP)}/edits", edits=[sound, edit])
    assert reply.status_code == 422
    assert reply.json()["detail"].startswith("edits.1: ")
    assert advice in reply.json()["detail"]
    assert Plan.objects.get().title == "Sleep check"


def test_a_title_and_a_lettered_answer_are_told_where_they_belong(program):
    file = "planType: exam\ntitle: Sums\nquestions: [{text: Which, options: [One, Two], answer: B}]"
    told = " ".join(f["message"] for f in program.post("validations", file=file).json()["findings"])
    assert "The title goes in “description”." in told
    assert "own words, such as “One”." in told


def test_refusals_say_what_is_wrong(program):
    assert program.post("plans").json()["detail"] == "body: needs either a file or a request."
    summary = program.get(f"{program.publish(SLEEP)}/summary", round="Spring")
    assert summary.json()["detail"].endswith("Use one of “1”.")
    program.token += "x"
    assert "mistyped or revoked" in program.get("plans").json()["detail"]


def test_a_figure_says_what_it_measures_and_its_range_is_possible(program):
    plan = program.publish(SLEEP)
    for answers in (STEADY, *[ERRATIC] * 5):
        program.post(f"{plan}/responses", answers=answers)
    summary = short_summary(program.get(f"{plan}/summary").json())
    assert summary["dimensions"]["Worry"] == {
        "mean": 2.667,
        "n": 6,
        "likely": [pytest.approx(1.81, abs=0.005), 3],
        "measure": "score",
        "lowest": 1,
        "highest": 3,
        "better": "lower",
    }
    first = summary["questions"]["q1"]
    assert (first["mean"], first["measure"]) == (0.167, "favourable")


def test_an_assistant_gets_a_questions_words_once_unless_they_changed(program):
    plan = program.publish(SLEEP)
    program.post(f"{plan}/responses", answers=STEADY)
    program.post(f"{plan}/edits", do="question", id="q1", set={"text": "I rise early."})
    program.post(f"{plan}/builds", publish=True)
    work_off()
    program.post(f"{plan}/responses", answers=ERRATIC)
    page = short_responses(program.get(f"{plan}/responses").json())
    assert page["questions"]["q1"] == "I wake at the same time."
    assert [item["answers"] for item in page["items"]] == [
        STEADY,
        ERRATIC | {"q1": {"question": "I rise early.", "answer": "Never"}},
    ]


def test_people_whom_a_program_invited_can_be_found_while_the_link_is_open(program, as_author):
    plan, key = program.publish(SLEEP), Plan.objects.get().pk
    link, share = f'href="{reverse("invitations", args=[key])}"', reverse("share", args=[key])
    assert link not in as_author.get(share).text
    program.post(f"{plan}/invitations", people=[{"email": "one@example.org"}])
    assert link in as_author.get(share).text
