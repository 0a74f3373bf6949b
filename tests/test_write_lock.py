"""Nothing slow runs while other writers wait, and working outside the lock loses no change."""

import io
import json

import pytest
import yaml
from django.db import OperationalError, connection, transaction
from PIL import Image

from assessments import version_cache
from assessments.flows.exam import grading
from assessments.grouping import by_answer
from assessments.models import Assessment, Response
from assessments.pictures import data_uri
from assessments.publishing import live_document
from assessments.results.anonymity import releasing
from config.database.staging import Outdated, Staged
from planner import history, plans, store
from planner.build.engine import start_build
from planner.changing import changing
from planner.edits import read_edit
from planner.edits.base import BadEdit
from planner.models import Entry
from planner.store import delete_plan, fetch
from tests.support import lock_guard
from tests.support.plans import SLEEP, current, edit, publish, published, stored, work_off
from tests.support.results import sent
from tests.test_access import PUBLIC, addresses, routes  # noqa: F401  (a fixture)


def picture(shade):
    file = io.BytesIO()
    Image.new("L", (4, 4), shade).save(file, "PNG")
    return {"src": data_uri(file.getvalue()), "alt": "A square"}


def exam_file(size, word="Why", answer="Yes"):
    questions = [
        {"id": f"q{n}", "text": f"{word} {n}?", "options": ["Yes", "No"], "answer": answer}
        | {"image": picture(n)}
        for n in range(1, size + 1)
    ]
    return json.dumps({"planType": "exam", "description": "Reasons", "questions": questions})


def answered(assessment, times):
    answers = {q.id: q.options[0].id for q in live_document(assessment).questions}
    for _ in range(times):
        sent(assessment, answers)
    return assessment


def locked_statements(action):
    """Those that it ran inside the product's transactions."""
    statements = []

    def note(execute, sql, *rest):
        if lock_guard.holder():
            statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        action()
    return statements


def caught():
    kinds = [fault.partition(",")[0] for fault in lock_guard.faults]
    lock_guard.faults.clear()
    return kinds


def test_the_guard_catches_slow_work_in_the_products_transactions(author):
    plan = stored(author, SLEEP)
    Staged(lambda: lambda: (yaml.safe_load("a: 1"), store.load_draft(plan)))()
    assert caught() == ["parsing YAML", "loading a plan"]


def test_the_guard_sees_a_transaction_that_a_decorator_opens(author, monkeypatch):
    assessment = published(author, SLEEP)
    monkeypatch.setattr(Assessment, "lock", lambda pk: yaml.dump({}))
    by_answer.add_option_groups(assessment, {})
    assert caught() == ["writing YAML"]


def test_the_guard_allows_slow_work_before_the_write_and_in_a_tests_transaction(author):
    with transaction.atomic():
        assert Staged(lambda: yaml.safe_load("a: 1").copy)() == {"a": 1}
    assert caught() == []


def test_every_authors_route_is_opened_and_posted_to_under_the_guard(
    addresses,  # noqa: F811
    author,
    client,
    monkeypatch,
):
    """These posts are empty. Real ones are in the routes' tests and test_write_lock_posts."""
    monkeypatch.setattr("config.llm.listing.ON_THIS_COMPUTER", ())  # other programs' ports
    type(author).objects.filter(pk=author.pk).update(is_admin=True)
    assert set(addresses) == {name for name, _, _ in routes()} - PUBLIC
    for name, url in addresses.items():
        for send in (client.get, client.post):
            with transaction.atomic():
                client.force_login(author)
                assert send(url).status_code < 500, name
                work_off()
                transaction.set_rollback(True)
            assert caught() == [], name


def test_units_are_loaded_with_a_version_and_so_before_its_first_answer(author, monkeypatch):
    loads = []
    monkeypatch.setattr(version_cache, "registry", lambda: loads.append(lock_guard.holder()))
    live_document(published(author, SLEEP))
    live_document(published(author, SLEEP + "  - {type: number, text: How long?, unit: h}"))
    assert loads == [None]


CHANGES = {
    "edit": lambda plan, size: edit(plan, "plan", set={"title": "Causes"}),
    "delete the first question": lambda plan, size: edit(plan, "remove-question", id="q1"),
    "replace": lambda plan, size: plans.replace_from_file(
        plan.pk, exam_file(size, "How"), plan.revision, plan.assessment.owner
    ),
    "copy": lambda plan, size: plans.duplicate_plan(plan, plan.assessment.owner),
    "publish": lambda plan, size: plans.publish_plan(plan.pk, plan.assessment.owner),
    "build": lambda plan, size: (start_build(plan.pk), work_off()),
    "delete": lambda plan, size: delete_plan(plan),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_statements_under_the_lock_do_not_grow_with_the_plan(author, change):
    def count(size):
        plan = stored(author, exam_file(size))
        statements = locked_statements(lambda: CHANGES[change](plan, size))
        work_off()
        return len(statements)

    count(2)  # the first erasure alone starts a scrub at once
    assert 0 < count(150) <= count(3)


def meanwhile(plan, interruption, *edits):
    """Applies the edits, while something else happens just after the plan is first read."""
    pending = [interruption]

    def work(change):
        assert change.draft
        while pending:
            pending.pop()()
        for one in edits:
            history.add_edit(change, read_edit(one), plan.revision, "mine")

    staged = changing(plan.pk, work)
    Staged(staged.prepare)()  # with no turn, as in another process


RETITLE = {"do": "plan", "set": {"title": "Mine"}}


def test_an_edit_that_lands_while_another_is_worked_out_is_kept(author):
    plan = stored(author, SLEEP)
    meanwhile(plan, lambda: edit(plan, "remove-question", id="q1"), RETITLE)
    assert (current(plan).title, len(current(plan).questions)) == ("Mine", 2)
    assert [e.revision - plan.revision for e in plan.history.order_by("pk")] == [1, 2]
    history.revert(plan.pk, Entry.Kind.UNDO)
    assert (current(plan).title, len(current(plan).questions)) == ("Sleep check", 2)


def test_a_clash_that_lands_meanwhile_is_still_asked_about(author):
    plan = stored(author, SLEEP)
    with pytest.raises(history.Conflict):
        meanwhile(plan, lambda: edit(plan, "plan", set={"title": "Theirs"}), RETITLE)
    assert current(plan).title == "Theirs"


def test_a_change_to_the_link_meanwhile_is_not_overwritten(author):
    plan = stored(author, SLEEP)
    link = Assessment.objects.filter(pk=plan.pk)
    meanwhile(plan, lambda: link.update(cap=7), {"do": "sharing", "set": {"once": True}})
    assert link.values_list("cap", "once").get() == (7, True)


def test_a_group_that_is_renamed_meanwhile_does_not_come_back(author):
    plan = stored(author, SLEEP, "groups: [Sales]")
    groups = plan.assessment.groups
    pending = [lambda: groups.update(name="Selling")]

    def work(change):
        change.save(change.draft.but(groups=[*change.draft.groups, ("Legal",)]))
        while pending:
            pending.pop()()

    changing(plan.pk, work)()
    assert set(groups.values_list("name", flat=True)) == {"Selling", "Legal"}


def test_several_edits_are_stored_together_or_not_at_all(author):
    plan = stored(author, SLEEP)
    with pytest.raises(BadEdit):
        meanwhile(plan, lambda: None, RETITLE, {"do": "question", "id": "q9", "set": {"text": "?"}})
    assert fetch(plan.pk).revision == plan.revision


def test_work_that_is_always_outdated_gives_up(db):
    def prepare():
        raise Outdated

    with pytest.raises(OperationalError, match="changed each time"):
        Staged(prepare, "It")()


def test_a_mark_given_during_a_regrade_is_kept(author, monkeypatch):
    assessment = answered(published(author, exam_file(2)), 1)
    plans.replace_from_file(
        assessment.pk, exam_file(2, answer="No"), fetch(assessment.pk).revision, author
    )
    assessment, reread = publish(assessment), grading.reread

    def interrupted(attempt):
        monkeypatch.setattr(grading, "reread", reread)
        grading.override_mark(attempt, "q1", 0.5, "")
        return reread(attempt)

    monkeypatch.setattr(grading, "reread", interrupted)
    assert grading.regrade(assessment) == 1
    assert assessment.responses.get().outcome["points"] == 0.5


def test_a_regrade_never_undoes_one_by_a_later_version(author, monkeypatch):
    assessment = answered(published(author, exam_file(2)), 1)

    def rekeyed(answer):
        revision = fetch(assessment.pk).revision
        plans.replace_from_file(assessment.pk, exam_file(2, answer=answer), revision, author)
        return publish(assessment)

    reread = grading.reread

    def interrupted(attempt):
        monkeypatch.setattr(grading, "reread", reread)
        grading.regrade(rekeyed("Yes"))
        return reread(attempt)

    monkeypatch.setattr(grading, "reread", interrupted)
    assert grading.regrade(rekeyed("No")) == 0
    assert assessment.responses.get().outcome["points"] == 2


@pytest.fixture
def anonymous(author, monkeypatch):
    monkeypatch.setattr(releasing, "BATCH", 10)
    return answered(published(author, SLEEP, "anonymous: true"), 31)


def cohort_sizes(assessment):
    return sorted(Response.objects.filter(cohort=c).count() for c in assessment.cohorts.all())


def test_a_crowd_is_released_in_whole_cohorts_a_transaction_each(anonymous):
    statements = locked_statements(lambda: releasing.release(anonymous, everything=True))
    assert cohort_sizes(anonymous) == [7, 8, 8, 8]
    assert sum(sql.startswith("INSERT") for sql in statements) == 4


def test_a_release_goes_on_when_someone_is_erased_halfway(anonymous, monkeypatch):
    write = releasing._store

    def interrupted(*arguments):
        monkeypatch.setattr(releasing, "_store", write)
        is_stored = write(*arguments)
        releasing.waiting(anonymous).first().delete()
        return is_stored

    monkeypatch.setattr(releasing, "_store", interrupted)
    releasing.release(anonymous, everything=True)
    assert sum(cohort_sizes(anonymous)) == 30
    assert min(cohort_sizes(anonymous)) >= 5


def test_many_earlier_responses_are_put_in_groups_by_a_job(author, monkeypatch):
    monkeypatch.setattr(by_answer, "BATCH", 2)
    team = "  - {id: team, type: choice, text: Your team, options: [Sales, Legal], grouping: true}"
    assessment = answered(published(author, SLEEP + team), 5)
    changing(assessment.pk, lambda c: c.save(c.draft.but(group_question="team")))()
    assert assessment.responses.filter(group=None).count() == 5
    work_off()
    assert assessment.responses.filter(group__name="Sales", revision=1).count() == 5
