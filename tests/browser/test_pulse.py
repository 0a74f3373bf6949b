"""The Team pulse starter, from the gallery to closing it."""

from playwright.sync_api import expect

from tests.support.browsing import overflows
from tests.support.visitor import Visitor

LINES_OF_A_WORD = """label => {
  const range = document.createRange();
  range.selectNodeContents(label);
  return range.getClientRects().length;
}"""


def test_its_answers_fit_a_phone_and_closing_asks_first(site, desk, open_page):
    desk.get_by_role("button", name="Team pulse").click()
    desk.get_by_role("button", name="Publish", exact=True).click()
    link = desk.get_by_label("Share link").input_value()
    for width in (320, 390):
        phone = open_page({"width": width, "height": 800})
        phone.goto(link)
        phone.get_by_role("button", name="Start").click()
        phone.evaluate("document.fonts.ready")
        assert phone.get_by_text("Sometimes").first.evaluate(LINES_OF_A_WORD) == 1
        assert not overflows(phone)

    desk.once("dialog", lambda dialog: dialog.dismiss())
    desk.get_by_role("button", name="Close now").click()
    assert "Start" in Visitor().open(link).text
    desk.once("dialog", lambda dialog: dialog.accept())
    desk.get_by_role("button", name="Close now").click()
    expect(desk.get_by_role("button", name="Reopen")).to_be_visible()
