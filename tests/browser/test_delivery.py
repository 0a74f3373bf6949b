"""Email and a webhook, through the real server and worker."""

import re

from playwright.sync_api import expect

from tests.support.browsing import DESKTOP, PHONE, overflows, violations
from tests.support.installation import Site
from tests.support.plans import SLEEP
from tests.support.programs import wait_for
from tests.support.receivers import MailServer, Receiver, body_of
from tests.support.visitor import answer_over_http


def check(page):
    page.set_viewport_size(PHONE)
    assert not overflows(page)
    assert violations(page) == []
    page.set_viewport_size(DESKTOP)


def test_an_author_invites_by_email_and_hears_of_the_answer(tmp_path, open_page):
    with MailServer() as smtp, Receiver() as receiver, Site(tmp_path) as site:
        smtp.refusals["gone@example.org"] = "550 No such user"
        site.environment |= smtp.environment | {"FORMWRIGHT_WEBHOOK_NETWORKS": "127.0.0.1"}
        site.open().publish(SLEEP, "share: {access: invitation}")
        page = open_page(DESKTOP, storage_state=site.cookies)
        page.goto(site.url)
        page.get_by_role("link", name="Sleep check").first.click()
        page.get_by_role("link", name="Share", exact=True).click()
        page.get_by_role("link", name="Email and webhooks").click()
        page.get_by_label("Tell me about new responses").check()
        page.get_by_label("Email people their result").check()
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#messages")).to_contain_text("Saved")
        page.get_by_label("The address to call").fill(receiver.url)
        page.get_by_role("button", name="Add a webhook").click()
        page.get_by_text("Signing secret").click()
        check(page)

        page.get_by_role("link", name="Share", exact=True).click()
        page.get_by_role("link", name="Make and copy personal links").click()
        page.get_by_label("People").fill(
            "Pupil One, one@example.org\ngone@example.org\nPupil Three"
        )
        page.get_by_role("button", name="Make their links").click()
        page.get_by_role("link", name="Send by email").click()
        page.get_by_label("Your own words").fill("It takes two minutes.")
        page.get_by_role("button", name="Invite 2 people").click()
        expect(page.get_by_text("Sent", exact=True)).to_be_visible()
        expect(page.get_by_text("No such user")).to_be_visible()
        check(page)

        reader = open_page(PHONE)
        reader.goto(smtp.letters[0]["List-Unsubscribe"].strip(" <>"))
        reader.get_by_role("button", name="Stop these emails").click()
        expect(reader.get_by_text("no more invitations")).to_be_visible()
        check(reader)
        page.reload()
        expect(page.get_by_text("Opted out", exact=True)).to_be_visible()

        receiver.replies = [(410, {})]
        answer_over_http(re.search(r"http\S+", body_of(smtp.letters[0]))[0])
        wait_for(lambda: len(smtp.letters) == 3 and receiver.calls, "the report, notice and call")
        assert sorted(smtp.recipients) == ["author@example.org", *["one@example.org"] * 2]
        page.goto(page.url.replace("email-links", "delivery/log"))
        expect(page.get_by_text("410 Gone")).to_be_visible()
        check(page)
        page.get_by_role("button", name="Try again now").click()
        expect(page.get_by_text("200 OK")).to_be_visible()
        assert receiver.calls[1].event["data"]["response"]["name"] == "Pupil One"
    assert "Traceback" not in site.log
