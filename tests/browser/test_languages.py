import json

from playwright.sync_api import expect

from tests.support.browsing import DESKTOP, PHONE, overflows, violations, with_model
from tests.support.languages import BILINGUAL
from tests.support.visitor import Visitor


def row(page, own):
    return page.locator(".translation").filter(has=page.get_by_text(own, exact=True))


@with_model
def test_an_author_makes_a_plan_in_two_languages_and_it_is_answered_in_both(site, desk, open_page):
    desk.goto(f"{site.url}/starters/workplace-stress/")
    desk.get_by_role("button", name="Use this").click()
    desk.get_by_role("link", name="Languages").click()
    desk.get_by_label("Language to add").select_option(label="German")
    desk.get_by_role("button", name="Add it").click()
    expect(row(desk, "Never")).to_contain_text("Standard wording")
    title = desk.locator(".translation").first.get_by_role("textbox")
    title.fill("Stress bei der Arbeit")
    preview = desk.frame_locator("#preview iframe")
    expect(preview.get_by_role("heading", level=1, include_hidden=True)).to_have_text(
        "Stress bei der Arbeit"
    )
    desk.get_by_role("button", name="Undo").click()
    expect(title).to_have_value("")
    desk.get_by_role("button", name="Redo").click()
    expect(title).to_have_value("Stress bei der Arbeit")
    assert violations(desk) == []
    desk.set_viewport_size(PHONE)
    assert not overflows(desk)
    desk.set_viewport_size(DESKTOP)

    desk.get_by_role("link", name="Share", exact=True).click()
    expect(desk.get_by_text("have no German translation")).to_be_visible()
    desk.get_by_role("link", name="Show me").click()
    desk.get_by_text("have your own chatbot").click()
    asked = desk.get_by_label("The prompt").input_value().split("\n")
    first = next(json.loads(line) for line in asked if '"where": "Question"' in line)
    desk.get_by_label("Paste all of its reply").fill("Sorry, I cannot.")
    desk.get_by_role("button", name="Check it and add it").click()
    expect(desk.get_by_text("That is not a whole reply")).to_be_visible()
    expect(desk.get_by_label("Paste all of its reply")).to_have_value("Sorry, I cannot.")
    reply = {"translations": [{"id": first["id"], "text": "Ich habe zu viel zu tun."}]}
    desk.get_by_label("Paste all of its reply").fill(json.dumps(reply))
    desk.get_by_role("button", name="Check it and add it").click()
    expect(row(desk, first["text"]).get_by_role("textbox")).to_have_value(
        "Ich habe zu viel zu tun."
    )
    desk.get_by_role("button", name="Translate the rest for me").click()
    expect(desk.get_by_text("Everything is in German")).to_be_visible()
    desk.get_by_role("link", name="Share", exact=True).click()
    desk.get_by_role("button", name="Publish and get the link").click()
    link = desk.get_by_label("Share link").input_value()

    for scripts in (True, False):
        phone = open_page(locale="de-AT", java_script_enabled=scripts)
        phone.goto(link)
        expect(phone.get_by_role("heading", level=1)).to_have_text("Stress bei der Arbeit")
        if scripts:
            assert violations(phone) == []
        phone.locator("form .button").click()
        expect(phone.get_by_text("Ich habe zu viel zu tun.")).to_be_visible()
        phone.get_by_label("Oft", exact=True).first.check()
        if scripts:
            assert (violations(phone), overflows(phone)) == ([], False)
        phone.get_by_role("button", name="English").click()
        expect(phone.get_by_text(first["text"])).to_be_visible()
        expect(phone.get_by_label("Often", exact=True).first).to_be_checked()
        while "/result/" not in phone.url:
            for choice in phone.get_by_label("Often", exact=True).all():
                choice.check()
            with phone.expect_navigation():
                choice.press("Enter")
        expect(phone.locator("html")).to_have_attribute("lang", "en")
        phone.get_by_role("button", name="Deutsch").click()
        expect(phone.locator("html")).to_have_attribute("lang", "de")

    desk.get_by_role("link", name="Results", exact=True).click()
    expect(desk.locator("main")).to_contain_text("2 anonymous responses are waiting")
    expect(desk.locator("main")).not_to_contain_text("Übersetzung")


def test_a_published_text_is_reworded_and_its_translation_is_taken_up_again(site, desk):
    plan = site.author.start_plan(BILINGUAL)
    site.author.publish(plan)
    site.author.edit(plan, "question", id="q1", set={"text": "I wake up at the same time."})
    desk.goto(f"{site.url}{plan}languages/")
    expect(desk.get_by_role("link", name="Publish…")).to_be_visible()
    reworded = row(desk, "I wake up at the same time.")
    desk.get_by_role("link", name="Go to the next one").click()
    expect(reworded).to_be_in_viewport()
    reworded.get_by_role("button", name="Use that translation").click()
    expect(reworded.get_by_role("textbox")).to_have_value("Ich wache zur selben Zeit auf.")
    expect(desk.get_by_role("button", name="Publish changes")).to_be_visible()
    for width in (1000, 1160, 1280, 1350):
        desk.set_viewport_size({"width": width, "height": 800})
        assert desk.locator("#bar").bounding_box()["height"] < 70, width
    desk.get_by_role("button", name="Remove German").click()
    expect(desk.get_by_text("It is in English only")).to_be_visible()
    desk.get_by_role("button", name="Undo").click()
    expect(desk.get_by_text("Everything is in German")).to_be_visible()


def test_the_menu_of_reports_in_other_languages_fits_any_screen(site, desk):
    plan = site.author.start_plan(BILINGUAL)
    Visitor().answer(site.author.publish(plan))
    desk.goto(f"{site.url}{plan}results/")
    menu = desk.get_by_text("In other languages")
    menu.click()
    for size in (DESKTOP, PHONE):
        desk.set_viewport_size(size)
        assert menu.bounding_box()["height"] < 50
        assert desk.get_by_role("link", name="Group report in German").bounding_box()["x"] > 0
        assert not overflows(desk)
    assert violations(desk) == []
