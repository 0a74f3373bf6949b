import html
import re

import pytest
from django.urls import reverse

from assessments.document.values import Image
from assessments.publishing import live_document, publish
from assessments.sharing.results_links import make_results_link, revoke_results_link
from assessments.sharing.rounds import start_round
from tests.support.plans import published
from tests.support.respondent import text_of
from tests.support.results import PULSE, closed, sent

OTHERS = ("Holding", "Office")


def answered(author, plan, sizes):
    assessment = published(author, plan)
    holding = assessment.groups.create(name="Holding")
    works = assessment.groups.create(name="Works", parent=holding)
    for (name, parent), size, mood in zip(
        (("Days", works), ("Nights", works), ("Office", holding)), sizes, (9, 2, 9), strict=True
    ):
        group = assessment.groups.create(name=name, parent=parent)
        sent(assessment, {"mood": mood, "why": "A secret"}, size, group=group)
    make_results_link(works)
    works.refresh_from_db()
    return closed(assessment), works, reverse("group-results", args=[works.results_token])


@pytest.fixture
def works(author):
    return answered(author, PULSE, (10, 10, 20))


def test_it_shows_a_group_and_those_inside_it_beside_the_overall_figure(works, client):
    page = client.get(works[2])
    text = text_of(page)
    assert "Anonymous responses: 20" in text
    assert "Days 10 people 100% ↑ Nights 10 people 0% ↓" in text
    assert "Overall 75%" in text
    assert not any(word in page.text for word in (*OTHERS, "A secret", str(works[0].pk)))
    assert "no-store" in page["Cache-Control"]


def test_no_address_leads_outside_the_group(works, client):
    assessment, _, link = works
    for group in assessment.groups.all():
        page = client.get(link, {"group": group.pk})
        assert page.status_code == (404 if group.name in OTHERS else 200)
        assert not any(word in page.text for word in OTHERS)
    assert text_of(client.get(link, {"answer": "mood:2"})) == text_of(client.get(link))
    assert client.get(link, {"round": "7"}).status_code == 404
    assert client.get(link, {"group": "nobody"}).status_code == 404


def test_it_opens_on_the_latest_round_that_the_group_has(works, client):
    assessment, _, link = works
    start_round(assessment, "Autumn")
    sent(assessment, {"mood": 9}, 10, group=assessment.groups.get(name="Office"), round=2)
    assert "Anonymous responses: 20 · Round 1" in text_of(client.get(link))
    assert "Nothing to show for this group" in text_of(client.get(link, {"round": 2}))


def test_one_or_two_named_people_are_not_shown_by_themselves(author, client):
    assessment, _, link = answered(author, PULSE.replace("anonymous: true", ""), (4, 2, 3))
    text = text_of(client.get(link))
    assert "Responses: 6" in text
    assert not any(name in text for name in ("Nights", "Days"))  # or subtracting would find them
    days = assessment.groups.get(name="Days")
    assert "Nothing to show" in text_of(client.get(link, {"group": days.pk}))
    nights = assessment.groups.get(name="Nights")
    assert "needs 3 responses" in text_of(client.get(link, {"group": nights.pk}))


def test_a_second_press_keeps_the_link_and_revoking_ends_it(works, client):
    _, group, link = works
    make_results_link(group)
    assert client.get(link).status_code == 200
    revoke_results_link(group)
    make_results_link(group)
    assert client.get(link).status_code == 404


def test_it_follows_the_readers_language_from_page_to_page(author, client):
    german = "translations: {de: {Pulse: Puls, 'Recommend us?': 'Empfehlen Sie uns?'}}"
    *_, link = answered(author, PULSE + german, (10, 10, 20))
    page = client.get(link, headers={"Accept-Language": "de-AT"})
    text = text_of(page)
    assert '<html lang="de"' in page.text
    assert "Accept-Language" in page["Vary"]
    for said in ("Puls Works Anonyme Antworten: 20", "Empfehlen Sie uns?", "Days 10 Personen"):
        assert said in text
    assert not re.search("Recommend|avourable|responses|answered|Overall|chance", text)
    nights = html.unescape(re.search(r'href="([^"]+)"><bdi>Nights', page.text)[1])
    assert "Nights Anonyme Antworten: 10" in text_of(client.get(link + nights))
    assert "Anonymous responses" in text_of(client.get(link))


def test_it_carries_the_authors_logo_and_footer(author, client):
    assessment, _, link = answered(author, PULSE, (10, 10, 20))
    assert 'class="wordmark"' in client.get(link).text
    document = live_document(assessment)
    logo = Image(src="a" * 64, alt="North")
    publish(assessment, document.but(theme=document.theme.but(logo=logo, footer="North <Ltd>")))
    page = client.get(link).text
    assert f'src="{reverse("picture", args=[logo.src])}" alt="North"' in " ".join(page.split())
    assert "North &lt;Ltd&gt;" in page
    assert 'class="wordmark"' not in page
