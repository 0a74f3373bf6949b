from datetime import timedelta

import numpy as np
import pytest
from django.db.models import F
from django.http import QueryDict
from django.urls import reverse

from assessments.models import Assessment, Response
from assessments.results.analysis.study import study_of
from assessments.results.analysis.table import SECONDS
from config.accounts.models import Token
from config.jobs.models import Job
from config.limits import rates
from planner.models import Plan
from tests.support.api import Program
from tests.support.exams import EXAM, words_in
from tests.support.plans import SLEEP, work_off
from tests.support.respondent import Respondent
from tests.support.results import Results, begun, closed

STEADY = {"q1": "Often", "q2": "Never", "q3": "Sometimes"}
ERRATIC = {"q1": "Never", "q2": "Often", "q3": "Often"}
GROUPS = "groups: [Sales, Warehouse, {name: Night shift, parent: Warehouse}]\n"


@pytest.fixture
def program(author):
    return Program(author)


def problem_in(reply, status):
    assert (reply.status_code, reply["Content-Type"]) == (status, "application/problem+json")
    assert reply.json()["status"] == status
    return reply.json()["detail"]


def test_a_file_becomes_a_link_whose_responses_are_scored_and_summed_up(program):
    plan = program.publish(SLEEP + GROUPS)
    state = program.get(plan).json()
    assert (state["state"], state["shareUrl"]) == ("published", Assessment.objects.get().share_url)
    sent = program.post(
        f"{plan}/responses", answers=STEADY, group="night shift", email="A@example.org"
    )
    scored = sent.json()
    assert scored["scores"]["Routine"] == {"value": 6, "lowest": 2, "highest": 6, "level": "Steady"}
    assert (scored["group"], scored["email"]) == ("Warehouse / Night shift", "a@example.org")
    program.post(f"{plan}/responses", answers=ERRATIC, group="Sales")
    assert program.post(f"{plan}/rounds", name="Spring").json()["number"] == 2
    program.post(f"{plan}/responses", answers=ERRATIC, group="Warehouse")

    def routine(**query):
        summary = program.get(f"{plan}/summary", **query).json()
        return summary["n"], summary["dimensions"]["Routine"]["mean"]

    assert [routine(), routine(round="1"), routine(round="1", group="Warehouse")] == [
        (1, 2),
        (2, 4),
        (1, 6),
    ]
    assert routine(group="Sales") == (0, None)
    assert "no round called" in problem_in(program.get(f"{plan}/summary", round="Autumn"), 404)
    one = f"{plan}/responses/{scored['id']}"
    assert program.get(one).json() == scored
    assert "Steady" in words_in(program.get(f"{one}/report.pdf"))
    assert "Warehouse" in words_in(program.get(f"{plan}/report.pdf", group="Warehouse"))
    assert program.call("DELETE", one).status_code == 204
    assert Response.objects.count() == 2


def test_a_file_is_replaced_in_place(program):
    plan = program.publish(SLEEP)
    link, stored = program.get(plan).json()["shareUrl"], program.get(f"{plan}/file").json()
    reworded = {"file": stored["file"].replace("I wake", "I rise"), "revision": stored["revision"]}
    assert "I rise" in program.call("PUT", f"{plan}/file", reworded).json()["file"]
    assert "has changed" in problem_in(program.call("PUT", f"{plan}/file", reworded), 409)
    typo = {"file": stored["file"].replace("reverse:", "revers:")}
    assert "revers" in problem_in(program.call("PUT", f"{plan}/file", typo), 422)
    assert program.get(plan).json()["hasUnpublishedChanges"]
    program.post(f"{plan}/builds", publish=True)
    work_off()
    state = program.get(plan).json()
    assert (state["shareUrl"], state["hasUnpublishedChanges"], Plan.objects.count()) == (
        link,
        False,
        1,
    )


def test_edits_are_made_together_or_not_at_all(program):
    plan = program.publish(SLEEP)
    reword = {"do": "question", "id": "q1", "set": {"text": "I rise early."}}
    problem_in(program.post(f"{plan}/edits", edits=[reword, reword | {"id": "gone"}]), 422)
    assert "I rise early." not in program.get(f"{plan}/file").json()["file"]
    seen = program.get(plan).json()["revision"]
    assert program.post(f"{plan}/edits", edit=reword).status_code == 200
    late = reword | {"set": {"text": "I sleep in."}}
    problem_in(program.post(f"{plan}/edits", edits=[late], revision=seen), 409)
    assert "I rise early." in program.get(f"{plan}/file").json()["file"]


def test_a_request_with_no_model_says_what_is_missing(program):
    plan = f"plans/{program.post('plans', request='A quiz on the water cycle').json()['id']}"
    program.post(f"{plan}/builds", publish=True)
    work_off()
    state = program.get(plan).json()
    assert (state["state"], state["shareUrl"]) == ("needs_you", None)
    assert any(finding["severity"] == "gap" for finding in state["findings"])
    assert "not published" in problem_in(program.post(f"{plan}/responses", answers={}), 409)


def test_a_build_waits_for_the_model_to_plan(program, model):
    made = program.post("plans", request="Something about how well people sleep").json()
    plan = f"plans/{made['id']}"
    assert program.post(f"{plan}/builds", publish=True).json()["state"] == "planning"
    assert not Plan.objects.get().builds.exists()
    Job.objects.update(due_at=F("due_at") - timedelta(minutes=1))
    work_off()
    assert program.get(plan).json()["state"] == "published"


def test_an_unsound_file_is_refused_line_by_line(program):
    file = SLEEP.replace("planType: assessment", "planType: assessment\nlayout: [")
    assert not program.post("validations", file=file).json()["valid"]
    refusal = program.post("plans", file=file)
    assert problem_in(refusal, 422).startswith(f"Line {refusal.json()['findings'][0]['line']}: ")
    assert not Plan.objects.exists()


def test_a_response_that_cannot_be_taken_says_why_and_stores_nothing(program):
    plan = program.publish(SLEEP + "share: {once: true}")
    unread = problem_in(program.post(f"{plan}/responses", answers={"q1": "Soon", "q9": "x"}), 422)
    assert "q9: there is no such question. q1: " in unread
    assert "no group" in problem_in(program.post(f"{plan}/responses", answers={}, group="X"), 422)
    assert not Response.objects.exists()
    replies = [
        program.post(f"{plan}/responses", answers=STEADY, email="a@example.org") for _ in "ab"
    ]
    assert "already answered" in problem_in(replies[1], 409)


def test_an_exam_is_marked(program):
    plan = program.publish(EXAM)
    assert program.post(f"{plan}/responses", answers={}).json()["mark"]["points"] == 0


def test_a_repeat_with_one_key_does_nothing_more(program, outsider):
    first, again = (program.post("plans", key="a", file=SLEEP).json() for _ in range(2))
    assert first == again
    assert Program(outsider).post("plans", key="a", file=SLEEP).json()["id"] != first["id"]
    assert "different request" in problem_in(program.post("plans", key="a", file=EXAM), 422)
    plan = program.publish(SLEEP)
    problem_in(program.post(f"{plan}/responses", key="b", answers={"q1": "Soon"}), 422)
    for _ in range(2):
        program.post(f"{plan}/responses", key="b", answers=STEADY)
        program.post(f"{plan}/rounds", key="c")
        program.post(f"{plan}/edits", key="d", do="duplicate-question", id="q1")
    stored = Plan.objects.get(pk=plan.removeprefix("plans/"))
    assert (Response.objects.count(), stored.assessment.round, stored.questions.count()) == (
        1,
        2,
        4,
    )


def test_anonymity_holds_as_on_the_pages(program):
    plan = program.publish(SLEEP + GROUPS + "anonymous: true")
    sent = program.post(
        f"{plan}/responses", answers=STEADY, group="Sales", email="a@example.org"
    ).json()
    assert (sent["email"], sent["group"], sent["submitted_at"]) == (None, None, None)
    problem_in(program.get(f"{plan}/summary"), 403)
    problem_in(program.get(f"{plan}/responses/{sent['id']}"), 404)
    assert program.get(f"{plan}/responses").json() == {"items": [], "next": None}
    for _ in range(5):
        program.post(f"{plan}/responses", answers=ERRATIC, group="Warehouse")
    program.post(f"{plan}/rounds", name="2")
    assert program.get(f"{plan}/summary", round="1").json()["n"] == 6
    for group in ("Sales", "Warehouse"):
        problem_in(program.get(f"{plan}/summary", round="1", group=group), 403)
        problem_in(program.get(f"{plan}/report.pdf", round="1", group=group), 403)
    first = program.get(f"{plan}/responses", limit=4).json()
    assert len(first["items"]) == 4
    rest = program.get(f"{plan}/responses", cursor=first["next"]).json()
    ids = [item["id"] for item in first["items"] + rest["items"]]
    assert (ids, rest["next"]) == (sorted(str(r.public_id) for r in Response.objects.all()), None)


def test_invitations_and_groups(program):
    plan = program.publish(SLEEP)
    person = {"name": "Person One", "email": "one@example.org", "group": "Acme / Sales"}
    [invited] = program.post(f"{plan}/invitations", people=[person]).json()["items"]
    assert program.post(f"{plan}/invitations", people=[person]).json()["items"] == [invited]
    groups = program.post(f"{plan}/groups", names=["Birch"]).json()["items"]
    assert [group["path"] for group in groups] == ["Acme", "Acme / Sales", "Birch"]
    scored = program.post(f"{plan}/responses", answers=STEADY, email="one@example.org").json()
    assert (scored["name"], scored["group"]) == ("Person One", "Acme / Sales")
    assert program.get(f"{plan}/invitations").json()["items"][0]["uses"] == 1
    assert program.call("DELETE", f"{plan}/invitations/{invited['id']}").status_code == 204
    assert program.get(f"{plan}/invitations").json()["items"] == []


def test_a_token_is_shown_once_stored_as_a_digest_and_revoked(author, as_author, as_outsider):
    page = as_author.post(reverse("tokens"), {"name": "Sheets", "scopes": ["read"]})
    program, secret = Program(author), page.context["secret"]
    program.token, token = secret, Token.objects.get(name="Sheets")
    assert secret in page.text
    assert secret not in as_author.get(reverse("tokens")).text + str(vars(token))
    as_outsider.post(reverse("token-revoke", args=[token.pk]))
    assert program.get("plans").status_code == 200
    as_author.post(reverse("token-revoke", args=[token.pk]))
    problem_in(program.get("plans"), 401)


def test_a_token_ends_with_its_account_and_a_session_is_no_token(program, author, as_author):
    problem_in(as_author.get("/api/v1/plans"), 401)
    author.set_active(False)
    problem_in(program.get("plans"), 401)


def test_a_token_is_rate_limited(program, monkeypatch):
    monkeypatch.setattr(rates, "API", rates.Rate("api", 2, 1))
    replies = [program.get("plans") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert replies[2]["Retry-After"] == "60"


def test_every_error_is_a_problem(program, settings):
    problem_in(program.get("nothing"), 404)
    problem_in(program.get("plans/x"), 422)
    problem_in(program.call("PATCH", "plans"), 405)
    problem_in(program.call("POST", "plans", "{"), 400)
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    problem_in(program.post("plans", file=SLEEP), 413)


def test_the_documentation_lists_every_route_and_fetches_nothing_from_elsewhere(client, db):
    page = client.get("/api/v1/docs").text
    for address, methods in client.get("/api/v1/openapi.json").json()["paths"].items():
        assert all(f"{method.upper()} {address}<" in page for method in methods)
    assert '="http' not in page


def test_a_file_that_would_open_a_guarded_link_needs_force(program):
    plan = program.publish(SLEEP + "share: {access: password, password: orchard}")
    assert "password" in problem_in(program.call("PUT", f"{plan}/file", {"file": SLEEP}), 422)
    assert Assessment.objects.get().access == "password"
    assert program.call("PUT", f"{plan}/file", {"file": SLEEP, "force": True}).status_code == 200


def test_siblings_each_answer_once(program):
    plan = program.publish(SLEEP + "share: {once: true}")
    children = [{"name": name, "email": "home@example.org"} for name in ("Child One", "Child Two")]
    program.post(f"{plan}/invitations", people=children)
    unnamed = program.post(f"{plan}/responses", answers=STEADY, email="home@example.org")
    assert "Give this one's name" in problem_in(unnamed, 422)
    for child in children:
        program.post(f"{plan}/responses", answers=STEADY, **child)
    assert program.get(f"{plan}/summary").json()["n"] == 2


def test_a_token_that_only_writes_gets_no_old_link_and_erases_no_answer(program, author):
    plan, writer = program.publish(SLEEP), Program(author, [Token.Scope.WRITE])
    people = [{"name": "Person One", "email": "one@example.org"}]
    [invited] = writer.post(f"{plan}/invitations", people=people).json()["items"]
    assert writer.post(f"{plan}/invitations", people=people).json()["items"] == []
    begun(Assessment.objects.get(), {}, invitation_id=invited["id"])
    problem_in(writer.call("DELETE", f"{plan}/invitations/{invited['id']}"), 403)


def test_a_round_is_found_by_the_name_that_it_was_given(program):
    plan = program.publish(SLEEP)
    program.post(f"{plan}/rounds", name="Round 2")
    assert program.get(f"{plan}/summary", round="Round 2").json()["round"] == "2"


def test_someone_whose_stored_name_has_a_third_column_keeps_their_link(program):
    plan = program.publish(SLEEP)
    old = Assessment.objects.get().invitations.create(
        name="Person One Sales", email="a@example.org"
    )
    people = [{"name": "Person One", "email": "a@example.org"}]
    assert [
        i["id"] for i in program.post(f"{plan}/invitations", people=people).json()["items"]
    ] == [old.pk]


def test_a_response_from_a_program_has_no_duration(program, as_author):
    plan = program.publish(SLEEP)
    program.post(f"{plan}/responses", answers=STEADY)
    assessment = Assessment.objects.get()
    assert not Response.objects.get().is_timed
    assert np.isnan(study_of(assessment, QueryDict()).people.arrays[SECONDS]).all()
    assert "0 s" not in Results(as_author, assessment).text("results-people")


def test_a_program_cannot_make_up_the_five_that_hide_a_person(program, as_author):
    plan = program.publish(SLEEP + "anonymous: true")
    assessment = Assessment.objects.get()
    Respondent(assessment.share_url).send(**STEADY)
    for _ in range(4):
        program.post(f"{plan}/responses", answers=ERRATIC)
    page = Results(as_author, assessment).text()
    assert ("4 of them came from a file or a program" in page, "Show them" in page) == (True, False)
    for _ in range(8):
        program.post(f"{plan}/responses", answers=ERRATIC)
    closed(assessment)
    summary = program.get(f"{plan}/summary").json()
    assert (summary["n"], summary["waiting"]) == (12, 1)
    assert summary["dimensions"]["Routine"]["mean"] == 2


def test_an_anonymous_response_uses_its_invitation_and_is_not_tied_to_it(program):
    plan = program.publish(SLEEP + GROUPS + "anonymous: true\nshare: {once: true}")
    program.post(f"{plan}/invitations", people=[{"email": "one@example.org", "group": "Sales"}])
    first, again, stranger = (
        program.post(f"{plan}/responses", answers=STEADY, email=f"{name}@example.org")
        for name in ("one", "one", "two")
    )
    assert (first.status_code, first.json()["group"]) == (201, None)
    assert "already answered" in problem_in(again, 409)
    assert "Invite this address first" in problem_in(stranger, 422)
    stored = Response.objects.get()
    assert (stored.invitation, stored.email, stored.group.name) == (None, "", "Sales")
    assert stored.assessment.invitations.get().has_answered
