"""A shown score has no needless decimal, and lies in the range printed for its level."""

import pytest

from assessments.flows.exam.marks import percent_text
from assessments.reports.report import read_score
from assessments.scoring.result import Mark, score_answers
from tests.support.plans import answers_by_text, document_of

PLAN = (
    """
planType: assessment
description: Thirds
questions:
"""
    + 3
    * """
  - text: How often?
    dimension: A
    options: [{text: Never, points: 0}, {text: Often, points: 1}, {text: Always, points: 3}]
"""
)
ROUGH = "[Low, Middle, High]"


@pytest.mark.parametrize(
    ("form", "bands", "given", "figure", "printed"),
    [
        ("percent", ROUGH, "Always Always Never", "67%", "33–67"),
        ("percent", ROUGH, "Always Never Never", "33%", "33–67"),
        ("percent", "[Low, {name: High, from: 67}]", "Always Always Never", "66%", "under 67"),
        (
            "percent",
            "[Low, {from: 33.3}]",
            "Always Never Never",
            "33.3%",
            "33.3 or more",
        ),
        ("mean", ROUGH, "Always Often Often", "1.67 of 3", "1–2"),
        ("mean", "[Low, {from: 1.67}]", "Always Often Often", "1.66 of 3", "under 1.67"),
        ("mean, multiplier: 10", ROUGH, "Always Often Often", "16.7 of 30", "10–20"),
        ("sum", ROUGH, "Always Often Often", "5 of 9", "3–6"),
    ],
)
def test_a_score_beside_its_level(form, bands, given, figure, printed):
    document = document_of(PLAN, f"dimensions: [{{name: A, format: {form}, bands: {bands}}}]")
    answers = answers_by_text(document, **dict(zip(("q1", "q2", "q3"), given.split(), strict=True)))
    reading = read_score(score_answers(document, answers).scores[0])
    assert reading.figure == figure
    assert [segment.range for segment in reading.segments if segment.current] == [printed]


@pytest.mark.parametrize(("needed", "shown"), [(60, "66.7%"), (66.67, "66.6%"), (66.66, "66.7%")])
def test_a_mark_beside_its_pass_mark(needed, shown):
    assert percent_text(Mark(2, 3, needed, ())) == shown
