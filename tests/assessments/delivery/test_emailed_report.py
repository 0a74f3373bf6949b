"""The email holds the report's own blocks, in the plan's brand, as HTML and as plain text."""

import html
import io
import re

import pytest
from PIL import Image

from assessments.pictures import data_uri
from tests.support.exams import exam, set_link, start
from tests.support.plans import SLEEP, edit, publish, published
from tests.support.receivers import body_of
from tests.support.respondent import Respondent

CONTACT = "contact: {name: optional, email: optional}"
IRREGULAR = {"q1": "Never", "q2": "Sometimes", "q3": "Often"}
EVERY_BLOCK = r"""
report:
  - cover
  - {block: text, text: "Dear {name}, you scored {score:Routine}, or $x^2$."}
  - {block: chart, chart: quadrant}
  - {block: chart, chart: gauge}
  - table
  - answers
  - steps
  - areas
  - {block: standing, norms: {Routine: {mean: 2, sd: 1}}}
  - notes
  - block: button
    action: {label: Book a call, url: example.org/call}
    showIf: {dimension: Routine, level: Irregular}
  - {block: text, text: Well done., showIf: {dimension: Routine, level: Steady}}
"""


@pytest.fixture
def emailed(smtp, clock):
    def answer(assessment, **answers):
        set_link(assessment, emails_reports=True)
        Respondent(assessment.share_url).send(**IRREGULAR, **answers, email="one@example.org")
        clock.work()
        return smtp.letters[-1]

    return answer


def both_versions(letter):
    drawn = html.unescape(re.sub(r"<[^>]+>", "", body_of(letter, "html")))
    return [" ".join(text.split()) for text in (body_of(letter), drawn)]


def test_both_versions_have_the_blocks_that_the_person_got_in_order(author, emailed):
    letter = emailed(published(author, SLEEP, CONTACT, EVERY_BLOCK), name="<b>*Al*")
    said = [
        "Restless",
        "Dear <b>*Al*, you scored 3 of 6, or x².",
        "At a glance",
        "Your scores",
        "Your weakest answer",
        "I wake at the same time.",
        "Area by area",
        "Your hours move around.",
        "Higher than 84% of people",
        "Book a call",
        "See your result",
    ]
    for text in both_versions(letter):
        assert re.search(".*".join(map(re.escape, said)), text), text
        assert "Well done." not in text
        assert "Your notes" not in text
    assert "Book a call:\nhttps://example.org/call" in body_of(letter)
    assert not re.search("<b>|<svg|<math|<style", body_of(letter, "html"))


def test_it_carries_the_logo_the_colour_and_the_footer(author, client, emailed):
    assessment, logo = published(author, SLEEP, CONTACT), io.BytesIO()
    Image.new("RGB", (60, 20), "teal").save(logo, "PNG")
    picture = {"src": data_uri(logo.getvalue()), "alt": "Harbour"}
    edit(assessment, "look", set={"logo": picture, "brand": "#aa3311", "footer": "Harbour & Co"})
    letter = emailed(publish(assessment))
    markup = body_of(letter, "html")
    assert client.get(re.search(r'src="(http.+?)"', markup)[1])["Content-Type"] == "image/png"
    assert "solid #aa3311" in markup
    assert all(text.endswith("Harbour & Co") for text in both_versions(letter))


def test_nobody_can_have_their_own_link_sent_to_a_stranger(author, emailed):
    letter = emailed(published(author, SLEEP, CONTACT, EVERY_BLOCK), name="win at prize.example")
    for text in both_versions(letter):
        assert "prize" not in text
        assert "See your result" in text


@pytest.mark.parametrize(("release", "has_mark"), [("release: author", False), ("", True)])
def test_an_exams_mark_is_there_only_if_it_is_released(author, smtp, clock, release, has_mark):
    assessment = exam(author, release, CONTACT)
    set_link(assessment, emails_reports=True)
    start(assessment.share_url, email="one@example.org").send(go="finish")
    clock.work()
    assert ["0%" in text for text in both_versions(smtp.letters[0])] == [has_mark] * 2
