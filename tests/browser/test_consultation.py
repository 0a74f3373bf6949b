from playwright.sync_api import expect

from tests.support.browsing import overflows, press, tab_to, violations, with_model
from tests.support.model import Fault, Raw

PLAN = """
planType: consultation
description: Sleep check
paging: all
answerScale: [Never, Sometimes, Often]
dimensions: [{name: Routine, measures: How regular your hours are}]
questions: [{text: I wake at the same time., dimension: Routine}]
expert:
  name: Sleep coach
  persona: You are gentle and brief.
  welcome: Let us look at your nights.
  openers: ["Why am I tired?", "What comes first?", "Are naps bad?"]
  turns: 2
"""
GROWING = """() => {
  const text = document.querySelector(".waiting .prose")?.textContent ?? "";
  return text.includes("Begin") && !text.includes("End.");
}"""


@with_model
def test_from_plan_file_to_chat_by_keyboard(site, open_page):
    page = open_page()
    page.goto(site.publish(PLAN))
    tab_to(page, page.get_by_role("radio").first)
    page.keyboard.press("Space")
    press(page, "See your result")
    page.get_by_role("heading", name="Talk your result over").wait_for()
    assert violations(page) == []

    site.model.delay = 0.1
    site.model.script(Raw(f"Begin {'slowly ' * 25}End."), Fault(400), shape="chat")
    press(page, "Why am I tired?")
    page.wait_for_function(GROWING, timeout=60_000)
    expect(page.get_by_role("status")).to_contain_text("slowly End.")
    assert violations(page) == []

    site.model.delay = 0
    box = page.get_by_label("Your message, up to 1000 characters")
    tab_to(page, box)
    page.keyboard.type("And naps?\n")
    expect(page.locator(".failed")).to_contain_text("That message was not counted")
    expect(box).to_have_value("And naps?")
    tab_to(page, box)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("You have used all of your messages")
    expect(box).to_be_hidden()
    assert violations(page) == []
    assert not overflows(page)
