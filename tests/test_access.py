"""Walks every route as a stranger and as another author. A new route must be declared here."""

import re
import uuid

import pytest
from django.apps import apps as registry
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from assessments import permissions
from assessments.background.tasks import start
from assessments.exports import EXPORT
from assessments.models import Response
from config.accounts.models import User
from planner.uploads.lifecycle import keep
from tests.support.exams import ESSAY, EXAM, exam, sit
from tests.support.plans import SLEEP, edit, publish, published
from tests.support.respondent import Respondent

# Open to anyone. Those with a token are open to whoever holds it.
PUBLIC = {
    "api", "api-docs", "healthz", "sign-in", "welcome", "picture", "embed-loader",
    "share-link", "start-afresh", "group-link", "group-afresh", "link-card", "invitation-link",
    "attempt", "attempt-language", "page", "result", "report", "chat", "chat-reply",
    "study", "quiz-start", "quiz-round", "quiz-score",
    "exam-overview", "exam-certificate", "opt-out",
    "rater-link", "rater-cover", "subject-report", "subject-report-pdf", "group-results",
}  # fmt: skip
# Open to any author, since they show or change only that author's own things.
OWN = {
    "brand-kit",
    "home",
    "blank",
    "import",
    "use-starter",
    "starter-preview",
    "starter-miniature",
    "profile",
    "tokens",
    "token-revoke",
    "sign-out",
}
DECK = "planType: learn\ndescription: Numbers\nquestions: [{text: uno, back: one}]"


def routes(patterns=None, parameters=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        names = (*parameters, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, names)
        else:
            yield pattern.name, names, pattern.callback


def assessment_ids(author):
    assessment = published(author, SLEEP + "  - {id: more, type: text, text: More?, required: no}")
    Respondent(assessment.share_url).send(q1="Often", q2="Never", q3="Never")
    edit(assessment, "look", set={"theme": "Noir"})
    colleague = User.objects.create(email="colleague@example.org")
    export = {"export": "xlsx", "assessment": str(assessment.pk), "query": ""}
    themes = assessment.comment_sortings.create(question="more").themes
    return {
        "assessment_id": assessment.pk,
        "number": publish(assessment).live.number,
        "response_id": assessment.responses.get().public_id,
        "invitation_id": assessment.invitations.create(name="Pupil One").pk,
        "group_id": assessment.groups.create(name="Class One").pk,
        "webhook_id": assessment.webhooks.create(url="http://127.0.0.1:9/").pk,
        "question_id": "more",
        "theme_id": themes.create(subjects=["nap"], words=["naps"], members=[]).pk,
        "upload_id": keep(author, b"1. Why?\n2. How?").pk,
        "batch_id": assessment.answer_imports.create(name="a.csv", text="q1\nOften\n").pk,
        "user_id": assessment.colleagues.create(user=colleague, role="viewer").user_id,
        "task_id": start(EXPORT, export, author, assessment, heading="Preparing", back_url="/").pk,
        "slug": "workplace-stress",
    }


def exam_ids(author):
    assessment = exam(author, plan=EXAM + ESSAY)
    sit(assessment, q7="To reach water.")
    response_id = assessment.responses.get().public_id
    return {"assessment_id": assessment.pk, "question_id": "q7", "response_id": response_id}


def deck_ids(author):
    assessment = published(author, DECK)
    Respondent(assessment.share_url).send()
    return {"assessment_id": assessment.pk, "response_id": assessment.responses.get().public_id}


def rating_ids(author):
    assessment = published(author, SLEEP.replace("planType: assessment", "planType: report"))
    subject = assessment.subjects.create(name="Person One", closed_under_id=assessment.live_id)
    rater = assessment.raters.create(name="Rater One")
    return {
        "assessment_id": assessment.pk,
        "subject_id": subject.pk,
        "rater_id": rater.pk,
        "assignment_id": subject.assignments.create(rater=rater, group="peers").pk,
    }


@pytest.fixture
def addresses(author):
    """Every route's address, pointing at one author's real work of the type that it serves."""
    usual = assessment_ids(author)
    by_flow = {"exam": exam_ids(author), "learn": deck_ids(author), "rating": rating_ids(author)}

    def ids_for(view):
        return by_flow.get(view.__module__.removeprefix("assessments.views.author."), usual)

    return {
        name: reverse(name, kwargs={key: ids_for(view).get(key, 1) for key in parameters})
        for name, parameters, view in routes()
        if name not in PUBLIC
    }


def everything_stored():
    apps = map(registry.get_app_config, ["assessments", "planner"])
    return [
        list(model.objects.order_by("pk").values()) for app in apps for model in app.get_models()
    ]


def within_a_plan(addresses):
    """Those that name something which belongs to a plan, besides the plan."""
    return {
        name: addresses[name]
        for name, parameters, _ in routes()
        if "assessment_id" in parameters and len(parameters) > 1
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
    before = everything_stored()
    for name, url in addresses.items():
        if name not in OWN:
            statuses = {as_outsider.get(url).status_code, as_outsider.post(url).status_code}
            assert statuses - {405} == ({403} if url.startswith("/settings/") else {404}), name
    assert everything_stored() == before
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
        "exam-essays",
        "exam-key",
        "raters-csv",
        "subject-preview",
    ):
        assert as_author.get(addresses[name]).status_code == 200, name


def test_the_walk_names_things_that_their_owner_can_act_on(as_author, addresses):
    for name, url in within_a_plan(addresses).items():
        with transaction.atomic():
            statuses = {as_author.get(url).status_code, as_author.post(url).status_code}
            transaction.set_rollback(True)
        assert statuses & {200, 302}, name


def test_ones_own_plan_is_no_way_into_anothers(outsider, as_outsider, addresses):
    own, before = exam(outsider, plan=EXAM + ESSAY).pk, everything_stored()
    for name, theirs in within_a_plan(addresses).items():
        url = re.sub(r"(?<=/plans/)[^/]+", str(own), theirs)
        statuses = {as_outsider.get(url).status_code, as_outsider.post(url).status_code}
        assert statuses - {405} == {404}, name
    assert everything_stored() == before


def test_the_share_link_opens_nobodys_result(client, addresses):
    response = Response.objects.completed().first()
    for guess in (response.assessment.slug, response.public_id.hex, uuid.uuid4().hex):
        assert client.get(f"/r/{guess}/result/").status_code == 404


def test_the_right_to_see_changes_nothing_and_gives_no_personal_link(
    as_author, addresses, monkeypatch
):
    monkeypatch.setattr(permissions, "rights_of", lambda user, assessment: {permissions.Right.SEE})
    names = [name for name, _, view in routes() if view.__module__.startswith("assessments.")]
    before = everything_stored()
    for name in set(names) - PUBLIC:
        assert as_author.post(addresses[name]).status_code in (403, 405), name
    assert everything_stored() == before
    for name in ("results", "response", "results-csv", "subject-preview"):
        assert as_author.get(addresses[name]).status_code == 200, name
    for name in (
        "invitations",
        "invitations-csv",
        "raters",
        "raters-csv",
        "email-links",
        "delivery",
    ):
        assert as_author.get(addresses[name]).status_code == 403, name
