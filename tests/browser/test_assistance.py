"""Getting the words written, with a model and without one."""

import json

from playwright.sync_api import expect

from tests.planner.test_conversation import TWO
from tests.planner.test_without_a_model import chatbot
from tests.support.browsing import violations, with_model


def request(page, text):
    page.get_by_label("What do you want to find out?").fill(text)
    page.get_by_role("button", name="Make a plan").click()


def test_with_no_model_starters_and_a_chatbot_finish_a_request(desk):
    request(desk, "A wellbeing check covering fatigue, workload and parking")
    desk.get_by_role("button", name="Use all 2").click()
    expect(desk.get_by_text("12 questions, 4 still to write")).to_be_visible()
    desk.get_by_role("link", name="Use my chatbot").click()
    reply = chatbot(desk.get_by_label("The prompt").input_value())
    assert violations(desk) == []
    desk.get_by_label("Paste all of its reply here").fill(json.dumps(reply))
    desk.get_by_role("button", name="Check it and add it").click()
    expect(desk.get_by_text("Everything is written")).to_be_visible()
    desk.get_by_role("button", name="Publish", exact=True).click()
    expect(desk.get_by_label("Share link")).to_be_visible()


@with_model
def test_a_change_request_a_note_and_the_build_log(site, desk):
    desk.get_by_role("button", name="Workplace stress check").click()
    desk.locator(".stages").get_by_role("link", name="Share").click()
    desk.locator("#notes-share").get_by_label("Your notes").fill("At most 30 responses")
    desk.get_by_role("button", name="Take 30 responses at most").click()
    expect(desk.get_by_label("Your notes")).to_have_value("")

    site.model.script(TWO, shape="Changes")
    desk.get_by_label("Ask for a change").fill("Add an area about coffee")
    desk.get_by_role("button", name="Suggest changes").click()
    expect(desk.locator("ins")).to_have_text(["What you drink", "I rise on time."], timeout=90_000)
    assert violations(desk) == []
    desk.get_by_role("button", name="Accept", exact=True).first.click()
    expect(desk.frame_locator("iframe").get_by_text("Caffeine")).to_be_visible()
    desk.get_by_role("button", name="Build it").click()
    expect(desk.get_by_role("heading", name="It is built")).to_be_visible()
    desk.get_by_role("link", name="Build log").click()
    expect(desk.get_by_role("row", name="Questions for Caffeine")).to_contain_text("Passed")
    assert violations(desk) == []
