"""An author designs a scorecard's report, and never sees YAML."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.support.browsing import DESKTOP, PHONE, overflows, violations
from tests.support.plans import SLEEP


def add(desk, label, block_id):
    if not desk.locator("#block-menu[open]").count():
        desk.get_by_text("Add a block").click()
    desk.locator("#block-menu").get_by_role("button", name=label).first.click()
    row = desk.locator(f"#block-{block_id}")
    expect(row.locator(":focus")).to_be_attached()
    return row


def test_a_scorecard_is_designed_from_blocks(site, desk, open_page):
    plan = site.author.start_plan(SLEEP, "contact: {name: required}")
    desk.goto(f"{site.url}{plan}report/")
    preview, names = desk.frame_locator("iframe"), desk.locator("#report-blocks h3")

    text = add(desk, "Text Your words", "text")
    text.get_by_label("Its words").press_sequentially("Well done, ")
    menu = text.get_by_label("Put in a name, a score or a level")
    menu.select_option(label="Their name")
    desk.keyboard.type(": ")
    menu.select_option(label="Routine: their level")
    expect(preview.locator("#block-text")).to_have_text("Well done, [Their name]: Steady")
    for _ in range(5):
        text.get_by_role("button", name="Move Text:").press("ArrowUp")
    expect(names.nth(1)).to_have_text("Text")
    text.locator("summary").click()

    button = add(desk, "Button", "button")
    button.get_by_label("Its label").fill("Book a call")
    button.get_by_label("Its web address").fill("example.org/call")
    button.get_by_label("Show it to").select_option(label="Routine: Irregular")
    expect(button.locator("summary")).to_contain_text("Only for Routine: Irregular")
    expect(preview.get_by_text("Book a call")).to_be_visible()
    button.locator("summary").click()
    button.get_by_role("button", name="Move Button:").drag_to(desk.locator("#block-chart"))
    expect(names.nth(3)).to_have_text("Button")

    png = io.BytesIO()
    Image.new("RGB", (300, 100), "teal").save(png, "PNG")
    file = {"name": "sea.png", "mimeType": "image/png", "buffer": png.getvalue()}
    add(desk, "Picture", "picture").get_by_label("Choose a picture").set_input_files(file)
    expect(preview.locator("#block-picture img")).to_be_visible()
    desk.locator("#block-chart summary").click()
    desk.get_by_label("Kind of chart").select_option("Quadrant")
    expect(preview.locator(".quadrant")).to_be_visible()
    add(desk, "Table", "table")
    desk.get_by_role("button", name="Remove Area by area").click()
    expect(desk.locator("#block-areas")).to_have_count(0)
    desk.get_by_role("button", name="Undo").click()
    expect(preview.locator("#block-areas")).to_be_attached()
    expect(desk.locator("#saved")).to_have_text("✓ Saved")
    assert (violations(desk), overflows(desk)) == ([], False)

    link = site.author.publish(plan)
    for viewport, pick, buttons in ((PHONE, "Never", 1), (DESKTOP, "Often", 0)):
        visitor = open_page(viewport)
        visitor.goto(link)
        visitor.get_by_label("Your name").fill("Al")
        for question, answer in (("q1", pick), ("q2", "Sometimes"), ("q3", "Never")):
            visitor.locator(f"[data-question={question}]").get_by_label(answer).check()
        visitor.get_by_role("button", name="See your result").click()
        expect(visitor.get_by_text("Well done, Al:")).to_be_visible()
        expect(visitor.get_by_role("link", name="Book a call")).to_have_count(buttons)
        sizes = visitor.locator("main *").evaluate_all(
            """all => all.map(e =>
                [parseFloat(getComputedStyle(e).fontSize), !!e.closest(".dial")])"""
        )
        assert max(sizes)[1], "The score is not the largest text"
        assert (violations(visitor), overflows(visitor)) == ([], False)


def test_a_block_can_depend_on_an_answer_far_down_a_long_plan(site, desk):
    more = "".join(f"  - {{text: Habit {n}., dimension: Routine}}\n" for n in range(4, 71))
    plan = site.author.start_plan(SLEEP.rstrip("\n") + "\n" + more)
    desk.goto(f"{site.url}{plan}report/")
    areas = desk.locator("#block-areas")
    areas.locator("summary").click()
    menu = areas.get_by_label("Show it to")
    for answer in ("Often", "Never"):
        menu.press("Shift")
        menu.select_option(label=f"Question 70: {answer}")
        expect(areas.locator("summary")).to_contain_text(f"Only for Habit 70.: {answer}")
    expect(desk.locator("#saved")).to_have_text("✓ Saved")
