import pytest

from planner.build.steps import decompose as steps_of
from planner.build.steps import outlook
from planner.draft.matrix import MATRIX
from planner.tasktree import NoMethodMatched, compound, decompose, plan, primitive
from tests.planner.test_build import OUTLINE, build
from tests.support.plans import draft_of, edit, stored
from tests.support.respondent import text_of


def order(effect=None):
    return compound(
        "order",
        primitive("check", effect=effect),
        compound(
            "deliver",
            decompose(lambda state: state == "digital", primitive("send")),
            decompose(primitive("post")),
        ),
    )


def test_a_guard_sees_what_earlier_tasks_will_have_done():
    assert [leaf.id for leaf in plan(order(), "new").leaves] == [
        "order/check",
        "order/deliver/post",
    ]
    ahead = plan(order(lambda state: "digital"), "new")
    assert (ahead.leaves[-1].id, ahead.state) == ("order/deliver/send", "digital")


def test_no_match_says_how_many_methods_were_tried():
    with pytest.raises(NoMethodMatched, match=r"2 method.* “x”"):
        plan(compound("x", decompose(lambda s: False), decompose(lambda s: None)), 0)


def test_the_matrix():
    scored = ("form", "scale", "connect", "report", "share")
    assert {
        "consultation": ("form", "scale", "connect", "report", "expert", "share"),
        **dict.fromkeys(("assessment", "report", "exam"), scored),
        **dict.fromkeys(("survey", "learn"), ("form", "connect", "share")),
    } == MATRIX


def test_only_a_dimension_that_will_score_gets_a_report_step():
    draft = draft_of(
        "planType: assessment\ndimensions: [{name: Unwritten, questions: 2}, Comments]",
        "questions: [{type: longtext, text: Why?, dimension: Comments}]",
    )
    assert {step.key: step.needs for step in steps_of(draft) if step.skill != "share"} == {
        "form:d1": (),
        "form:d2": (),
        "scale:d1": ("form:d1",),
        "connect": (),
        "report:d1": ("scale:d1",),
    }
    assert outlook(draft) == ["3 questions", "1 score", "a report on 1 area"]


@pytest.mark.parametrize(
    ("plan_type", "exam", "promised"),
    [
        ("exam", "{passMark: 70}", True),
        ("exam", "{}", False),
        ("assessment", "{passMark: 70}", False),
    ],
)
def test_a_certificate_only_where_there_is_a_pass_mark(plan_type, exam, promised):
    draft = draft_of(OUTLINE.replace("assessment", plan_type), f"exam: {exam}")
    assert ("a certificate for a pass" in outlook(draft)) == promised


def test_the_editor_says_what_an_edit_will_rerun(author, as_author, model):
    stored_plan = stored(author, OUTLINE)
    build(stored_plan)
    assert "Everything is up to date." in text_of(as_author.get(f"/plans/{stored_plan.pk}/"))
    edit(stored_plan, "dimension", id="d2", set={"direction": "negative"})
    page = text_of(as_author.get(f"/plans/{stored_plan.pk}/"))
    assert "runs only: Questions for Support; Scoring for Support; Report for Support." in page
