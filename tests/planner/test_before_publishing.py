import pytest
from django.urls import reverse

from planner.checks.blocks import check_blocks
from planner.edits import edited, read_edit
from tests.support.plans import SLEEP, draft_of, edit, stored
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
