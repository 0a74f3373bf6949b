import pytest

from config.jobs.lanes import take_lane
from config.jobs.models import Job
from config.jobs.running import run
from config.llm.models import Call, Connection
from config.llm.routing import Record, route
from config.llm.sealing import seal
from planner.build.engine import start_build
from tests.planner.test_build import OUTLINE, build
from tests.support.model import Fault, Raw, ScriptedModel
from tests.support.plans import stored, work_off
from tests.support.respondent import text_of


@pytest.mark.parametrize(
    ("records", "predecessor", "order"),
    [
        ([], "", [0, 1]),
        ([Record("a", "", 0, 1)], "", [1, 0]),
        ([Record("a", "", 1, 1), Record("b", "", 1, 1)], "", [0, 1]),
        ([Record("a", "", 1, 1), Record("b", "", 90, 100)], "", [1, 0]),
        ([Record("a", "x", 9, 9), Record("a", "y", 1, 9), Record("b", "y", 6, 9)], "x", [0, 1]),
        ([Record("a", "x", 9, 9), Record("a", "y", 1, 9), Record("b", "y", 6, 9)], "y", [1, 0]),
    ],
    ids=["untried", "failed", "tie", "smoothed", "after-x", "after-y"],
)
def test_the_best_record_goes_first(records, predecessor, order):
    assert [choice.index for choice in route(["a", "b"], records, predecessor)] == order


def test_the_rate_is_smoothed_twice():
    [choice] = route(["a"], [Record("a", "x", 3, 4), Record("a", "y", 7, 8)], "x")
    assert choice.rate == pytest.approx((3 + 2 * 0.8) / 6)


def test_a_model_that_keeps_failing_a_skill_loses_it_and_the_log_says_why(author, as_author, model):
    with ScriptedModel(name="second") as second:
        Connection.objects.create(
            provider="compatible", model="second", base_url=second.url, sealed_key=seal(second.key)
        )
        model.script(*[Raw("No.")] * 3, shape="Questions")
        plan = stored(author, OUTLINE)
        assert build(plan) == "done"
    assert [len(m.calls(shape)) for m in (model, second) for shape in ("Questions", "Pages")] == [
        3,
        1,
        2,
        0,
    ]
    assert set(Call.objects.filter(purpose="report").values_list("predecessor", flat=True)) == {
        "openai/second"
    }
    log = text_of(as_author.get(f"/plans/{plan.pk}/build/log/"))
    assert "openai/second The one before it failed." in log
    assert "openai/second It passed 1 of 1 at this. 1 Passed" in log
    assert "3 Not good enough The reply was not a JSON object." in log


def test_the_job_that_has_waited_longest_gets_the_next_lane(db):
    holder, older, newer = (
        Job.objects.create(state="running", due_at="2999-01-01T00:00Z") for _ in range(3)
    )
    assert [take_lane(job, "provider", 1) for job in (holder, older, newer)] == [True, False, False]
    Job.objects.filter(pk=holder.pk).update(state="done")
    assert [take_lane(job, "provider", 1) for job in (newer, older)] == [False, True]


def test_a_step_waits_for_a_lane_without_using_an_attempt(author, model, settings):
    settings.MODEL_PARALLEL = 1
    plan = stored(author, OUTLINE)
    start_build(plan.pk)
    first, second = Job.objects.order_by("pk")[:2]
    Job.objects.filter(pk=first.pk).update(state="running")
    assert take_lane(first, model.url.split("/")[2], 1)
    run(second.pk)
    second.refresh_from_db()
    assert (second.state, second.attempts, model.asked) == ("queued", 0, [])

    Job.objects.filter(pk=first.pk).update(state="queued")
    work_off()
    assert plan.builds.get().state == "done"


@pytest.mark.parametrize(
    ("replies", "words", "calls"),
    [
        ([Fault(500)] * 3, "There was a fault", 3),
        ([Fault(429, headers={"Retry-After": "600"})], "slow down", 1),
        ([Fault(401)], "Enter a current key", 1),
        ([Raw("", "content_filter")], "declined to write this", 1),
    ],
    ids=["down", "long-wait", "key", "refused"],
)
@pytest.mark.once
def test_a_lasting_fault_is_explained(author, model, replies, words, calls):
    model.script(*replies, shape="Pages")
    plan = stored(author, OUTLINE)
    build(plan)
    assert (words in plan.steps.get(key="connect").message, len(model.calls("Pages"))) == (
        True,
        calls,
    )


def test_each_author_has_a_daily_budget(author, outsider, as_admin, model):
    as_admin.post(f"/settings/people/{author.pk}/allowance/", {"daily_tokens": 100})
    plan = stored(author, OUTLINE)
    assert (build(plan), len(model.asked)) == ("needs_you", 1)
    assert "used today's allowance" in plan.steps.get(key="connect").message
    assert build(stored(outsider, OUTLINE)) == "done"

    Call.objects.update(created_at="2001-01-01T00:00Z")
    build(plan)
    assert plan.steps.get(key="form:d2").state == "done"
