import re

import pytest

from assessments.publishing import live_document
from config.jobs.models import Job
from config.jobs.running import _commit, run
from planner.build.engine import STEP, cancel_build, start_build
from planner.checks import check
from planner.draft.matrix import MATRIX
from planner.skills.contracts import finished
from planner.starters import starters
from planner.store import create_plan, fetch
from tests.support.model import Fault, Raw
from tests.support.plans import SLEEP, current, edit, stored, work_off
from tests.support.respondent import text_of

OUTLINE = """
planType: assessment
description: Shift check
dimensions:
  - {name: Fatigue, measures: How drained people are, questions: 3, direction: negative}
  - {name: Support, measures: Who helps, questions: 2}
total: true
"""


def build(plan):
    started = start_build(plan.pk)
    work_off()
    started.refresh_from_db()
    return started.state


def states(plan):
    return dict(plan.steps.values_list("key", "state"))


@pytest.mark.parametrize("slug", starters())
@pytest.mark.once
def test_every_starter_builds_and_publishes_with_no_model(author, slug):
    plan = create_plan(author, starters()[slug].draft, publish_when_built=True)
    assert check(current(plan)) == []
    assert build(plan) == "done"
    assert len(live_document(fetch(plan.pk).assessment).questions) == len(
        starters()[slug].draft.questions
    )


def test_a_build_publishes_only_if_asked(author):
    plan = stored(author, SLEEP)
    assert (build(plan), fetch(plan.pk).assessment.live) == ("done", None)


def test_with_no_model_missing_questions_need_the_author(author, as_author):
    plan = create_plan(author, current(stored(author, OUTLINE)), publish_when_built=True)
    assert build(plan) == "needs_you"
    assert [states(plan)[key] for key in ("form:d1", "connect", "report:d1", "share")] == [
        "needs_you",
        "done",
        "held",
        "held",
    ]
    assert "It needs 3 questions, and no model is connected" in text_of(
        as_author.get(f"/plans/{plan.pk}/build/")
    )
    assert "cannot be published yet" in text_of(
        as_author.post(f"/plans/{plan.pk}/publish/", follow=True)
    )
    assert (current(plan).questions, fetch(plan.pk).assessment.live) == ((), None)

    edit(plan, "add-questions", dimension="d1", text="1. I am tired.\n2. I yawn.\n3. I ache.")
    edit(plan, "add-questions", dimension="d2", text="I get help.\nI give help.")
    assert build(plan) == "done"
    assert live_document(fetch(plan.pk).assessment).questions[1].text == "I yawn."


def test_a_model_writes_words_and_code_sets_reversals(author, model):
    plan = stored(author, OUTLINE)
    assert build(plan) == "done"
    draft = current(plan)
    # The scripted statements alternate: agreeing is bad, then good.
    assert [(q.dimension, q.reverse) for q in draft.questions] == [
        ("d1", False), ("d1", True), ("d1", False), ("d2", True), ("d2", False),
    ]  # fmt: skip
    assert draft.text("total.b3.advice").startswith("- Try the")
    assert check(draft) == []


@pytest.mark.parametrize("plan_type", MATRIX)
def test_every_type_builds_with_a_model(author, model, plan_type):
    plan = stored(author, OUTLINE.replace("assessment", plan_type))
    assert build(plan) == "done"
    assert {key.partition(":")[0] for key in states(plan)} == set(MATRIX[plan_type])
    assert len(current(plan).questions) == 5


def test_right_answers_land_in_every_place(author, model):
    plan = stored(
        author, "planType: exam\ndescription: T\ndimensions: [{name: Metals, questions: 30}]"
    )
    assert build(plan) == "done"
    places = [[o.correct for o in q.options].index(True) for q in current(plan).questions]
    assert (len(places), set(places), len(model.calls("Questions"))) == (30, {0, 1, 2, 3}, 3)


def test_a_skill_is_told_its_own_knowledge_only(author, model):
    plan = stored(author, OUTLINE)
    edit(plan, "task", id="report", set={"notes": "Mention the ward manager."})
    edit(plan, "dimension", id="d2", set={"name": "Backing"})
    build(plan)
    assert {asked.shape for asked in model.asked if "ward manager" in asked.text} == {"Levels"}
    assert all("- Backing (2 questions" in asked.text for asked in model.asked)


@pytest.mark.parametrize(
    ("change", "calls"),
    [
        ({"do": "dimension", "id": "d1", "set": {"name": "Tiredness"}}, []),
        ({"do": "look", "set": {"theme": "Retro"}}, []),
        ({"do": "move-dimension", "id": "d2", "to": 0}, []),
        ({"do": "dimension", "id": "d1", "set": {"count": 5}}, ["Questions"]),
        ({"do": "dimension", "id": "d2", "set": {"direction": "neutral"}}, ["Levels", "Questions"]),
        ({"do": "task", "id": "connect", "set": {"notes": "Be brief."}}, ["Pages"]),
    ],
)
def test_a_rebuild_runs_only_what_is_stale(author, model, change, calls):
    plan = stored(author, OUTLINE)
    build(plan)
    model.asked.clear()
    edit(plan, **change)
    assert build(plan) == "done"
    assert sorted(asked.shape for asked in model.asked) == calls
    assert check(current(plan)) == []


def test_a_rename_that_reaches_the_notes_calls_no_model(author, model):
    plan = stored(author, OUTLINE)
    edit(plan, "task", id="form", set={"notes": "Go gently on Fatigue."})
    build(plan)
    model.asked.clear()
    edit(plan, "dimension", id="d1", set={"name": "Tiredness"})
    assert (build(plan), model.asked, check(current(plan))) == ("done", [], [])


def test_steps_that_run_side_by_side_store_no_question_twice(author, model):
    same = {"text": "I am worn out by the end of a shift.", "agreeing": "bad"}
    model.script(*[lambda good: {"items": [same, *good["items"][1:]]}] * 2, shape="Questions")
    plan = stored(author, OUTLINE)
    start_build(plan.pk)
    jobs = [plan.steps.get(key=key).job for key in ("form:d1", "form:d2")]
    Job.objects.filter(pk__in=[job.pk for job in jobs]).update(state="running")
    for job, commit in [(job, STEP.work(job)) for job in jobs]:
        _commit(job, commit)
    work_off()
    texts = [question.text for question in current(plan).questions]
    assert (len(texts), len(set(texts))) == (5, 5)


@pytest.mark.parametrize(
    "text", ["Me canso durante todo el turno.", "N/A", "Area", "Level 2", "print(f'{name}')", "XXX"]
)
def test_real_words_are_not_taken_for_placeholders(text):
    assert finished(text) == []


def test_a_build_never_replaces_what_the_author_wrote(author, model):
    plan = stored(author, OUTLINE)
    build(plan)
    edit(plan, "question", id="q1", set={"text": "My own words."})
    edit(plan, "passage", id="d1.b1.text", text="My own meaning.")
    edit(plan, "dimension", id="d1", set={"measures": "Something else"})
    build(plan)

    draft = current(plan)
    assert [q.id for q in draft.questions_in("d1")] == ["q1", "q6", "q7"]
    assert (draft.questions[0].text, draft.text("d1.b1.text")) == (
        "My own words.",
        "My own meaning.",
    )
    assert [(f.severity, f.place) for f in check(draft)] == [
        ("warning", "questions:d1"),
        ("warning", "report:d1"),
    ]
    for finding in check(draft):
        edit(plan, **finding.fix.edit)
    assert check(current(plan)) == []


def spoiled(**fields):
    return lambda good: {"items": [good["items"][0] | fields, *good["items"][1:]]}


@pytest.mark.parametrize(
    "bad",
    [
        lambda good: {"items": good["items"][:2]},
        lambda good: {"items": [*good["items"][:2], good["items"][0]]},
        spoiled(text="I like [insert topic] a lot."),
        spoiled(text="word " * 80),
        spoiled(agreeing="maybe"),
    ],
    ids=["missing", "repeated", "placeholder", "long", "shape"],
)
@pytest.mark.once
def test_good_items_are_kept_and_only_the_bad_one_is_asked_for_again(author, model, bad):
    model.script(bad, shape="Questions", about="dimension “Fatigue”")
    plan = stored(author, OUTLINE)
    assert build(plan) == "done"
    counts = [re.search(r"Write exactly (\d+)", a.text)[1] for a in model.calls("Questions")]
    assert counts == ["3", "2", "1"]
    assert [q.text.startswith("I think") for q in current(plan).questions] == [True] * 5


@pytest.mark.parametrize(
    ("bad", "told"),
    [
        ({"items": [{"text": "I like [insert topic].", "agreeing": "good"}]}, "placeholder"),
        ({"items": [{"text": "I am worn out.", "agreeing": "maybe"}]}, "no item of the shape"),
        (Raw('{"items": [{"te', "length"), "cut off"),
        (Raw(""), "empty"),
    ],
)
@pytest.mark.once
def test_only_the_step_that_broke_its_contract_is_retried(author, model, bad, told):
    model.script(bad, shape="Questions", about="dimension “Fatigue”")
    plan = stored(author, OUTLINE)
    assert build(plan) == "done"
    assert [told in asked.text for asked in model.calls("Questions")] == [False, True, False]
    assert len(current(plan).questions) == 5


def test_a_step_that_keeps_failing_stores_nothing_and_holds_up_only_its_own(author, model):
    invented = {"intro": "Did you know that 73% of people are tired?"}
    model.script(*[lambda good: good | invented] * 3, shape="Pages")
    plan = stored(author, OUTLINE)
    assert build(plan) == "needs_you"
    assert {key: state for key, state in states(plan).items() if state != "done"} == {
        "connect": "needs_you",
        "share": "held",
    }
    assert "statistic that the author did not supply" in plan.steps.get(key="connect").message
    assert current(plan).text("intro") == ""
    model.asked.clear()
    assert (build(plan), len(model.asked)) == ("done", 1)


def test_a_reply_in_a_fence_with_chatter_is_read(author, model):
    reply = '{"intro": "Welcome to this short check.", "closing": "Thank you for answering.",'
    reply += ' "colour": ""}'
    model.script(Raw(f"<think>{{hm}}</think>Sure {{ok}}!\n```json\n{reply}\n```"), shape="Pages")
    plan = stored(author, OUTLINE)
    build(plan)
    assert current(plan).text("intro") == "Welcome to this short check."


@pytest.mark.parametrize(
    ("fault", "pauses"),
    [
        (Fault(429, headers={"Retry-After": "7"}), [7]),
        (Fault(503), [0.5]),
        (Fault(400, "No response_format"), []),
    ],
)
@pytest.mark.once
def test_a_passing_fault_is_ridden_out(author, model, fault, pauses):
    model.script(fault, shape="Pages")
    assert build(stored(author, OUTLINE)) == "done"
    assert model.pauses == pauses
    assert ("response_format" in model.calls("Pages")[1].body) == (fault.status != 400)


def test_output_is_dropped_if_its_inputs_changed_meanwhile(author, model):
    plan = stored(author, OUTLINE)
    start_build(plan.pk)
    job = plan.steps.get(key="form:d1").job
    Job.objects.filter(pk=job.pk).update(state="running")
    commit = STEP.work(job)
    edit(plan, "dimension", id="d1", set={"measures": "Aching feet"})
    _commit(job, commit)
    assert current(plan).questions == ()
    work_off()
    assert "Aching feet" in model.calls("Questions")[-1].text
    assert len(current(plan).questions_in("d1")) == 3


def test_doubled_presses_and_messages_write_nothing_twice(author, model):
    plan = stored(author, OUTLINE)
    start_build(plan.pk)
    build(plan)
    for job in Job.objects.all():
        run(job.pk)
    assert (plan.builds.count(), len(current(plan).questions), len(model.calls("Questions"))) == (
        1,
        5,
        2,
    )


def test_a_build_can_be_cancelled_and_taken_up_again(author, model):
    plan = stored(author, OUTLINE)
    start_build(plan.pk)
    cancel_build(plan.pk)
    work_off()
    assert (plan.builds.get().state, model.asked) == ("cancelled", [])
    assert build(plan) == "done"
