import pytest
from django.urls import reverse

from planner.checks.blocks import check_blocks
from planner.edits import edited, read_edit
from planner.models import Plan
from tests.support.exams import EXAM
from tests.support.plans import SLEEP, draft_of, edit, publish, stored
from tests.support.respondent import text_of

GREETING = "report: [{block: cover}, {block: text, text: 'Dear {name},'}]"


def test_a_greeting_with_no_name_to_use_is_flagged_and_mended():
    draft = draft_of(SLEEP, GREETING)
    [finding] = check_blocks(draft)
    assert (
        finding.message == "Block 2 of the report uses their name, but people are not asked for it."
    )
    assert list(check_blocks(edited(draft, read_edit(finding.fix.edit)))) == []


def test_an_invitation_gives_the_name_unless_answers_are_anonymous():
    draft = draft_of(SLEEP, GREETING)
    invited = draft.but(sharing=draft.sharing.but(access="invitation"))
    assert list(check_blocks(invited)) == []
    [finding] = check_blocks(invited.with_settings(anonymous=True))
    assert finding.message.endswith("which is left out, as answers are anonymous.")
    assert finding.fix is None


@pytest.mark.parametrize(
    ("change", "button"),
    [
        ({"do": "question", "id": "q1", "set": {"text": "I wake early."}}, "Publish"),
        ({"do": "question", "id": "q1", "set": {"text": ""}}, "Publish…"),
        ({"do": "add-dimension"}, "Build it"),
    ],
)
def test_a_build_is_offered_only_for_what_it_can_write(author, as_author, change, button):
    plan = stored(author, SLEEP)
    edit(plan, change["do"], **{key: value for key, value in change.items() if key != "do"})
    assert f"↷ {button} " in text_of(as_author.get(reverse("questions", args=[plan.pk])))


def test_the_share_tab_offers_to_ask_for_a_name_and_an_address(author, as_author):
    page = text_of(as_author.get(reverse("share", args=[stored(author, SLEEP).pk])))
    for detail in ("name", "email address"):
        assert f"Their {detail} Do not ask Optional Required" in page


@pytest.mark.parametrize(
    "text", [r"$\frac{score}{9}$", "`{level:Gone}`", r"$\text{name}$", r"$$x_{name}$$"]
)
def test_braces_in_a_formula_or_code_are_not_checked_as_placeholders(text):
    no_total = SLEEP.replace("total: {bands: [Restless, Rested]}", "")
    draft = draft_of(no_total, f"report: [{{block: text, text: '{text}'}}]")
    assert list(check_blocks(draft)) == []
    [finding] = check_blocks(draft.but(report=[draft.report[0].but(text=f"{text} is {{score}}")]))
    assert finding.message.endswith("it gives the overall score, and there is no total.")


def test_renaming_an_area_leaves_code_as_typed():
    draft = draft_of(SLEEP, "report: [{block: text, text: '`{score:Worry}` gives {score:Worry}'}]")
    rename = {"do": "dimension", "id": draft.dimensions[1].id, "set": {"name": "Nerves"}}
    assert edited(draft, read_edit(rename)).report[0].text == "`{score:Worry}` gives {score:Nerves}"


def top_button(client, plan):
    return text_of(client.get(reverse("questions", args=[plan.pk]))).partition("↷ ")[2]


def test_with_a_model_a_plan_that_was_published_unbuilt_offers_its_changes(
    author, as_author, model
):
    plan = stored(author, EXAM)
    assert top_button(as_author, plan).startswith("Build it")
    publish(plan)
    edit(plan, "question", id="q3", set={"accepted": ["leaf green", "chlorophyll"]})
    assert top_button(as_author, plan).startswith("Publish changes")


def test_with_a_model_a_starter_is_ready_to_publish(author, as_author, model):
    as_author.post(reverse("use-starter", args=["team-pulse"]))
    assert top_button(as_author, Plan.objects.get()).startswith("Publish")


@pytest.mark.parametrize("once", [True, False])
def test_the_plan_says_when_once_a_person_overrides_its_attempts(author, as_author, once):
    plan = stored(author, EXAM, "exam: {attempts: 3}", f"share: {{once: {once}}}")
    page = text_of(as_author.get(reverse("plan", args=[plan.pk])))
    assert ("Everyone has one attempt" in page) == once
