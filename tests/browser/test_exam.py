import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.browsing import overflows, press, tab_to, violations

PLAN = """
planType: exam
description: {title}
paging: question
contact: {{name: required}}
exam: {{minutes: 20, passMark: 50, release: {release}}}
questions:
  - {{type: choice, text: Which gas goes in?, answer: Carbon dioxide,
     options: [Carbon dioxide, Helium], explanation: Leaves trade gases.}}
  - {{type: longtext, text: Why do roots branch?, points: 3}}
"""
END_ATTEMPTS = "from django.db.models import F; Response.objects.update(deadline=F('started_at'))"


def type_in(page, control, text):
    tab_to(page, control)
    page.keyboard.type(text)


def assert_sound(page):
    assert violations(page) == []
    assert not overflows(page)


def test_an_exam_is_sat_by_keyboard_then_marked_and_released(site, desk, open_page):
    page = open_page()
    page.goto(site.publish(PLAN.format(title="Plants", release="author")))
    assert_sound(page)
    type_in(page, page.get_by_label("Your name"), "Candidate One")
    press(page, "Start")
    type_in(page, page.get_by_label("Carbon dioxide"), " ")
    type_in(page, page.get_by_label("Mark to come back to"), " ")
    expect(page.get_by_role("timer")).to_contain_text("19:")
    assert_sound(page)
    press(page, "Next")
    type_in(page, page.get_by_role("textbox"), "To reach water.")
    press(page, "Review")
    expect(page.get_by_role("link", name="Which gas")).to_contain_text("Marked to come back to")
    assert_sound(page)
    press(page, "Hand in")
    expect(page.get_by_role("heading", name="Handed in")).to_be_visible()
    assert_sound(page)

    desk.reload()
    desk.get_by_role("link", name="Plants").first.click()
    desk.get_by_role("link", name="Results").click()
    press(desk, "Release marks")
    assert_sound(desk)
    desk.get_by_role("link", name="Mark essays").click()
    type_in(desk, desk.get_by_label("Mark out of 3"), "2")
    assert_sound(desk)
    press(desk, "Save marks")

    page.reload()
    expect(page.get_by_role("heading", name="Passed · 75%")).to_be_visible()
    expect(page.get_by_role("link", name="Download your certificate")).to_be_visible()
    assert_sound(page)


def test_the_page_hands_in_by_itself_but_only_when_the_server_agrees(site, open_page):
    page = open_page()
    page.clock.install(time=datetime(2001, 1, 1, tzinfo=UTC))
    link = site.publish(PLAN.format(title="Roots", release="submit"))
    page.goto(link)
    page.get_by_label("Your name").fill("Candidate Two")
    press(page, "Start")
    page.get_by_label("Carbon dioxide").check()
    page.clock.fast_forward("10:00")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^9:\d\d left"))

    with page.expect_navigation():
        page.clock.fast_forward("10:00")
    expect(page.get_by_role("timer")).to_contain_text("19:")
    expect(page.get_by_label("Carbon dioxide")).to_be_checked()

    assert site.run("shell", "-c", END_ATTEMPTS).stderr == ""
    page.clock.fast_forward("20:00")
    expect(page.get_by_text("Time ran out")).to_be_visible()
    assert ",Candidate Two,Carbon dioxide," in site.run("export", link).stdout
