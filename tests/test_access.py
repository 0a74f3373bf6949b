"""Walks every route as a stranger and as another author. A new route must be declared here."""

import re
import uuid

import pytest
from django.urls import URLResolver, get_resolver, reverse

from assessments.models import Response
from planner.models import Plan
from tests.support.plans import SLEEP, current, published
from tests.support.respondent import Respondent

# Open to anyone. Those with a token are open to whoever holds it.
PUBLIC = {
    "healthz", "sign-in", "welcome", "picture",
    "share-link", "start-afresh", "link-card", "invitation-link",
    "attempt", "page", "result", "report", "chat", "chat-reply",
    "study", "quiz-start", "quiz-round", "quiz-score",
}  # fmt: skip
# Open to any author, since they show or change only that author's own things.
OWN = {"home", "use-starter", "profile", "sign-out"}


def routes(patterns=None, parameters=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        names = (*parameters, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, names)
        else:
            yield pattern.name, names, pattern.callback


@pytest.fixture
def addresses(author):
    """Every route's address, pointing at one author's real work."""
    assessment = published(author, SLEEP)
    Respondent(assessment.share_url).send(q1="Often", q2="Never", q3="Never")
    known = {
        "assessment_id": assessment.pk,
        "response_id": Response.objects.get().public_id,
        "invitation_id": assessment.invitations.create(name="Pupil One").pk,
        "user_id": author.pk,
        "slug": "workplace-stress",
    }
    return {
        name: reverse(name, kwargs={key: known.get(key, 1) for key in parameters})
        for name, parameters, _ in routes()
        if name not in PUBLIC
    }


def test_the_public_routes_are_exactly_those_declared():
    names = [name for name, _, _ in routes()]
    assert len(set(names) - {None}) == len(names)
    assert {
        name for name, _, view in routes() if not getattr(view, "login_required", True)
    } == PUBLIC


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_stranger_is_sent_to_sign_in(client, addresses, method):
    for name, url in addresses.items():
        assert getattr(client, method)(url).get("Location") == f"/sign-in/?next={url}", name


def test_another_author_reaches_nothing(as_outsider, addresses):
    plan = Plan.objects.get()
    before = current(plan), vars(plan.assessment) | {"_state": None}
    for name, url in addresses.items():
        if name not in OWN:
            statuses = {as_outsider.get(url).status_code, as_outsider.post(url).status_code}
            assert statuses - {405} == ({403} if url.startswith("/settings/") else {404}), name
    plan = Plan.objects.get()
    assert (current(plan), vars(plan.assessment) | {"_state": None}) == before
    assert Response.objects.count() == 1
    assert "Sleep check" not in as_outsider.get("/").content.decode()


def test_the_walk_uses_addresses_that_work_for_their_owner(as_author, addresses):
    for name in (
        "plan",
        "results",
        "results-csv",
        "response",
        "response-pdf",
        "preview",
        "link-qr",
    ):
        assert as_author.get(addresses[name]).status_code == 200, name


def test_ones_own_plan_is_no_way_into_anothers_response(outsider, as_outsider, addresses):
    own = published(outsider, SLEEP).pk
    for name in ("response", "response-pdf", "response-erase", "invitation-withdraw"):
        url = re.sub(r"(?<=/plans/)[^/]+", str(own), addresses[name])
        assert {as_outsider.get(url).status_code, as_outsider.post(url).status_code} - {405} == {
            404
        }


def test_the_share_link_opens_nobodys_result(client, addresses):
    response = Response.objects.get()
    for guess in (response.assessment.slug, response.public_id.hex, uuid.uuid4().hex):
        assert client.get(f"/r/{guess}/result/").status_code == 404
