"""A report's blocks in plan files, edits and checks."""

import pytest

from planner.assemble import assemble
from planner.checks import check
from planner.planfile.reader import read_plan
from planner.planfile.writer import write_plan
from tests.planner.test_editing import send
from tests.support.plans import SLEEP, current, draft_of, edit, stored

REPORT = """
report:
  - cover
  - {block: text, text: "{level:routine}", showIf: {dimension: Routine, level: [Irregular, 2]}}
  - {block: chart, chart: quadrant, dimensions: [Worry, Routine], showIf: {level: Rested}}
  - {block: standing, norms: {Worry: {mean: 2, sd: 0.5}}, showIf: {question: q1, is: Never}}
"""


def ids(draft):
    return [block.id for block in assemble(draft).blocks]


def unseen(draft):
    return [finding.place for finding in check(draft) if finding.place.startswith("block:")]


def test_a_file_reads_back_as_it_was_written():
    draft = draft_of(SLEEP, REPORT)
    text = write_plan(draft)
    assert "{dimension: Routine, level: [Irregular, Steady]}" in text
    assert draft_of(text).report == draft.report
    assert unseen(draft) == []


def test_the_computed_report_follows_the_plan_and_is_not_written(author):
    plan = stored(author, SLEEP)
    assert "\nreport:" not in write_plan(current(plan))
    assert ids(current(plan)) == ["cover", "change", "chart", "standing", "steps", "areas"]
    assert assemble(edit(plan, "add-dimension")).blocks[2].chart == "radar"
    assert assemble(edit(plan, "look", set={"theme": "Minimal"})).blocks[2].chart == "bars"
    types = edit(plan, "settings", set={"outcome": "highest"})
    assert ids(types) == ["cover", "chart", "answers", "change"]


@pytest.mark.parametrize(
    ("block", "severity", "words"),
    [
        ("{block: poster}", "error", "“block”"),
        ("{block: text, showIf: {dimension: Routine}}", "error", "needs a dimension and a level"),
        ("{block: text, showIf: {dimension: Routin, level: 1}}", "warning", "mean “Routine”?"),
        ("{block: text, showIf: {dimension: Routine, level: Stedy}}", "warning", "mean “Steady”?"),
        ("{block: text, text: '{score:Diet}'}", "warning", "no area is called “Diet”"),
    ],
)
def test_a_fault_is_named_with_its_line(block, severity, words):
    text = f"{SLEEP}report:\n  - {block}"
    found = [(f.severity, f.line) for f in read_plan(text).findings if words in f.message]
    assert found == [(severity, text.count("\n") + 1)]


def test_blocks_that_point_at_something_gone_are_flagged_and_survive_the_file(author):
    plan = stored(author, SLEEP, REPORT)
    draft = edit(plan, "remove-dimension", id="d1")
    assert unseen(draft) == ["block:text", "block:chart", "block:standing"]
    text = write_plan(draft)
    assert write_plan(draft_of(text)) == text
    assert unseen(edit(plan, "file", text=text)) == unseen(draft)


def test_a_file_keeps_blocks_on_their_areas_when_those_are_reordered(author):
    plan = stored(author, SLEEP, REPORT)
    draft = edit(plan, "move-dimension", id="d2", before="d1")
    assert edit(plan, "file", text=write_plan(draft)).report == draft.report


def test_two_tabs_can_each_change_a_block_of_the_computed_report(author, as_author):
    plan = stored(author, SLEEP)

    def retitle(tab, block):
        change = {"do": "block", "id": block, "set": {"title": tab}}
        return send(as_author, plan, change, revision=1, tab=tab).status_code

    assert [retitle("a", "chart"), retitle("b", "areas"), retitle("c", "chart")] == [200, 200, 409]
    send(as_author, plan, {"do": "undo"}, revision=3, tab="a")
    assert [block.title for block in current(plan).report if block.title] == ["b"]
    send(as_author, plan, {"do": "undo"}, revision=4, tab="b")
    assert current(plan).report == ()


def test_going_back_to_the_standard_report_can_be_undone(author, as_author):
    plan = stored(author, SLEEP, REPORT)
    own = current(plan).report
    assert edit(plan, "reset-report").report == ()
    send(as_author, plan, {"do": "undo"})
    assert current(plan).report == own


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"do": "add-block", "block": "cover"}, "has “Their result” already"),
        ({"do": "remove-block", "id": "cover"}, "at least one block"),
        ({"do": "block", "id": "text", "set": {"title": "x"}}, "has been removed"),
        ({"do": "show-block", "id": "cover", "to": "level:d1:b9"}, "has been removed"),
        ({"do": "norm", "id": "cover", "dimension": "d1", "set": {"sd": "0"}}, "0"),
    ],
)
def test_a_bad_edit_is_explained(author, as_author, change, words):
    reply = send(as_author, stored(author, SLEEP, "report: [cover]"), change)
    assert reply.status_code == 422
    assert words in reply.json()["error"]
