"""Blocks never give a figure or a step that the plan's own words and scores do not bear out."""

from dataclasses import replace

import pytest

from assessments.document.dimension import Dimension
from assessments.document.values import Words
from assessments.flows.rating.changes import Change
from assessments.reports.parts import parts_of
from assessments.reports.report import Standing, build_report
from assessments.scoring.result import Score, score_answers
from assessments.scoring.tally import Span
from planner.translating.faults import fault_in
from tests.assessments.reports.test_blocks import NAMED, STEADY, answered, pdf_pages
from tests.support.plans import SLEEP, answers_by_text, document_of, published
from tests.support.results import sent

BRANCHED = """
planType: assessment
description: Leading
answerScale: [Never, Sometimes, Often]
dimensions: [{name: Care}, {name: Pace}]
questions:
  - {text: I listen., dimension: Care}
  - {text: I coach., dimension: Care, showIf: {question: q1, is: Often}}
  - {text: I plan., dimension: Pace}
"""


def test_a_sum_that_only_some_can_reach_places_nobody(author):
    assessment = published(author, BRANCHED, "report: [standing]")
    document = document_of(BRANCHED)
    sent(assessment, answers_by_text(document, q1="Never", q3="Never"), times=30)
    top = answers_by_text(document, q1="Often", q2="Never", q3="Often")
    response = sent(assessment, top)
    text = answered(assessment).open(f"/r/{response.token}/result/").text
    assert "Pace Typical 1 of 3" in text
    assert "Care Typical" not in text


def test_a_norm_places_only_a_score_on_the_whole_range(author):
    norms = "report: [{block: standing, norms: {Care: {mean: 5, sd: 1}, Pace: {mean: 2, sd: 1}}}]"
    text = answered(published(author, BRANCHED, norms), q1="Sometimes", q3="Often").text
    assert "Pace Typical 2 of 3" in text
    assert "Care Typical" not in text


def test_the_norm_of_an_area_that_has_gone_hides_no_standing():
    document = document_of(SLEEP, "report: [{block: standing, norms: {Worry: {mean: 2, sd: 1}}}]")
    routine, _worry = document.dimensions
    document = document.but(dimensions=[routine], questions=document.questions[:2])
    result = score_answers(document, answers_by_text(document, q1="Often", q2="Never"))
    report = replace(
        build_report(document, result), standings={routine.id: Standing(0.8, 0, 3, 40)}
    )
    (part,) = parts_of(document, report)
    assert part.content["basis"] == "Compared with 40 people who have answered."


def test_a_list_that_finishes_a_sentence_stays_with_it(author):
    plan = SLEEP.replace("Keep it up.", '"Until then, avoid:\\n- Coffee\\n- Naps"')
    text = answered(published(author, plan, "report: [steps]"), **STEADY).text
    assert "Routine Until then, avoid: Coffee Naps" in text


def test_placeholders_leave_formulas_and_code_alone_and_fit_in_a_link(author):
    words = r"`{name}` $\frac{score}{9}$ is {name}. [Book](https://example.org/?n={name})"
    assessment = published(author, SLEEP, NAMED, f"report: [{{block: text, text: '{words}'}}]")
    person = answered(assessment, name="A & B", **STEADY)
    assert ">{name}</code>" in person.markup
    assert "is A & B." in person.text
    assert 'href="https://example.org/?n=A%20%26%20B"' in person.markup


def test_with_no_name_only_the_greeting_loses_its_placeholder(author):
    words = r"Hello {name}! `{name}` $\text{name}$"
    assessment = published(author, SLEEP, f"report: [{{block: text, text: '{words}'}}]")
    person = answered(assessment, **STEADY)
    assert "Hello!" in person.text
    assert ">{name}</code>" in person.markup
    assert ">name</mtext>" in person.markup


def test_an_exams_total_has_its_figure_in_the_pdf(author):
    plan = """
        planType: exam
        description: Sums
        paging: all
        total: {multiplier: 300, offset: 200}
        questions: [{text: Add 1 and 1., options: [2, 3], answer: 2, dimension: Sums}]
    """
    person = answered(published(author, plan)).send(go="finish", q1="2")
    assert "500 of 500" in " ".join(pdf_pages(person))


@pytest.mark.parametrize("broken", ["{ name }", "{name }"])
def test_a_translation_cannot_pad_a_placeholder(broken):
    assert "no spaces" in fault_in("Hi {name}", f"Salut {broken}", Words(100, one_line=True))


@pytest.mark.parametrize(("before", "after", "size"), [(17.333, 17.286, 0), (18.333, 19.667, 1.4)])
def test_a_ratings_change_is_the_difference_of_the_figures_shown(before, after, size):
    scores = (Score(Dimension(id="a", name="A"), v, Span(5, 25), ()) for v in (before, after))
    assert Change(*scores, is_like_for_like=True).size == size
