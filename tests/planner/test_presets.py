"""Each rule is checked against a score worked out by hand from its published method."""

import pytest

from assessments.scoring.result import score_answers
from planner.assemble import assemble
from planner.checks import check
from planner.edits import edited, read_edit
from planner.edits.base import BadEdit
from planner.edits.scales import key_of, scales_for
from tests.support.plans import SLEEP, draft_of


def with_preset(name, size, more=""):
    questions = "".join(f"\n  - {{text: Item {n}, dimension: Mood}}" for n in range(size))
    draft = draft_of(
        f"planType: assessment\ndescription: A\ndimensions: [Mood]\nquestions:{questions}", more
    )
    return edited(draft, read_edit({"do": "preset", "dimension": "d1", "id": name}))


def result_of(draft, places):
    picks = zip(draft.questions, places, strict=True)
    answers = {q.id: q.options[place].id for q, place in picks if place is not None}
    return score_answers(assemble(draft), answers)


@pytest.mark.parametrize(
    ("name", "places", "score", "level"),
    [
        ("phq-9", [1, 1, 1, 1, 1, 1, 1, 2, 0], 9, "Mild"),
        ("phq-9", [3, 3, 3, 3, 3, 0, 0, 0, 0], 15, "Moderately severe"),
        ("gad-7", [2, 2, 2, 2, 2, 0, 0], 10, "Moderate"),
        ("dass-depression", [1] * 7, 14, "Moderate"),
        ("dass-anxiety", [1, 1, 1, 1, 0, 0, 0], 8, "Mild"),
        ("dass-stress", [1] * 7, 14, "Normal"),
        ("sus", [4, 0] * 5, 100, "Average or above"),
        ("sus", [3, 1, 3, 1, 3, 1, 2, 2, 2, None], 65, "Below average"),
        ("trait", [0, 4, 3, 3], 3.5, "Medium"),
    ],
)
def test_a_preset_scores_as_published(name, places, score, level):
    draft = with_preset(name, len(places))
    (found,) = result_of(draft, places).scores
    assert (found.value, found.band.name) == (score, level)
    assert check(draft) == []


def test_the_ninth_item_brings_up_help_whatever_the_score():
    draft = with_preset("phq-9", 9)
    assert [len(result_of(draft, [0] * 8 + [last]).alerts) for last in (0, 1)] == [0, 1]


def test_another_language_gets_no_english():
    document = assemble(with_preset("gad-7", 7, "language: de"))
    assert document.questions[0].options[0].text == "Nie"
    assert document.dimensions[0].bands[0].name == "Sehr niedrig"


def test_a_rule_for_another_number_of_questions_is_refused():
    with pytest.raises(BadEdit, match="does not fit the questions in “Mood”"):
        with_preset("phq-9", 8)


def test_a_scale_is_reused_from_the_standard_ones_or_the_plans_own():
    draft = draft_of(SLEEP)
    own, *standard = scales_for(draft)
    draft = edited(draft, read_edit({"do": "use-scale", "id": "q1", "scale": standard[2]}))
    assert [(o.text, o.points) for o in draft.questions[0].options][-1] == ("Very satisfied", 5)
    draft = edited(draft, read_edit({"do": "use-scale", "id": "q1", "scale": own}))
    assert key_of(draft.questions[0].options) == key_of(draft.questions[1].options)


def test_answers_that_are_listed_highest_first_keep_their_ends():
    options = [{"text": f"Answer {points}", "points": points} for points in (4, 3, 2, 1)]
    questions = [{"text": f"Item {n}", "dimension": "Mood", "options": options} for n in range(7)]
    draft = draft_of("planType: assessment\ndescription: A", f"questions: {questions}")
    draft = edited(draft, read_edit({"do": "preset", "dimension": "d1", "id": "gad-7"}))
    assert result_of(draft, [0] * 7).scores[0].value == 21
