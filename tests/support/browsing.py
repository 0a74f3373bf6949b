"""Helpers for tests in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.visitor import PASSWORD

PHONE = {"width": 390, "height": 800}
TABLET = {"width": 768, "height": 1024}
DESKTOP = {"width": 1440, "height": 1000}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

with_model = pytest.mark.parametrize("site", ["a model"], indirect=True)


def violations(page):
    """What axe finds against WCAG 2.2 AA, once the page has stopped moving."""
    page.evaluate(
        """Promise.allSettled(document.getAnimations()
            .filter(a => a.effect.getTiming().iterations < 9).map(a => a.finished))"""
    )
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{Axe().axe_script}; null")
    options = {"runOnly": WCAG, "resultTypes": ["violations"], "iframes": False, "preload": False}
    found = page.evaluate("async options => (await axe.run(options)).violations", options)
    return [
        (v["id"], node["html"][:150], node["failureSummary"]) for v in found for node in v["nodes"]
    ]


def overflows(page):
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )


def tab_to(page, target, limit=200):
    """Reaches a control by the keyboard alone."""
    target.wait_for(state="attached")
    for _ in range(limit):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {target}")


def press(page, name):
    """Presses the button of this name by keyboard, and waits for the page that it leads to."""
    tab_to(page, page.get_by_role("button", name=name, exact=True))
    with page.expect_navigation():
        page.keyboard.press("Enter")


def make_account(page, link, email="author@example.org"):
    page.goto(link)
    page.get_by_label("Email address").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    page.get_by_role("heading", name="What do you want to find out?").wait_for()
