import random

import pytest

from assessments.publishing import live_document
from planner.planfile.writer import write_plan
from planner.starters import starters
from tests.support.pdfs import filled_shares
from tests.support.plans import published
from tests.support.ratings import Run, pdf_text, several
from tests.support.respondent import Respondent
from tests.support.results import Results, closed, sent


def answers_to(document, dice):
    answers = {}
    for question in (q for q in document.questions if not q.show_if):
        ids = [option.id for option in question.options]
        if question.type == "matrix":
            answers[question.id] = {row.id: dice.choice(ids) for row in question.rows}
        elif question.type in ("checkboxes", "ranking"):
            answers[question.id] = dice.sample(ids, len(ids) if question.type == "ranking" else 1)
        elif question.type in ("scale", "choice", "dropdown"):
            answers[question.id] = dice.choice(ids)
        elif question.type == "rating":
            answers[question.id] = dice.randrange(11)
    return answers


@pytest.mark.parametrize(
    "slug", [k for k, s in starters().items() if s.draft.plan_type in ("survey", "assessment")]
)
def test_no_page_of_a_starters_group_report_is_mostly_empty(author, as_author, slug):
    assessment = published(author, write_plan(starters()[slug].draft))
    document, dice = live_document(assessment), random.Random(1)
    for _ in range(15):
        sent(assessment, answers_to(document, dice))
    pdf = Results(as_author, closed(assessment)).get("results-pdf").getvalue()
    assert min(filled_shares(pdf)) > 0.5


@pytest.mark.parametrize("slug", [k for k, s in starters().items() if s.draft.kind.rates_others])
def test_no_page_of_a_ratings_group_report_is_mostly_empty(author, as_author, slug):
    run = Run(
        as_author, published(author, write_plan(starters()[slug].draft.with_settings(paging="all")))
    )
    run.invite(peer=4)
    questions = live_document(run.assessment).questions
    for place, rater in enumerate(several("peer", 4)):
        dice = random.Random(place)
        answers = {q.id: dice.choice(q.options[:4]).text for q in questions if q.options}
        assert "have been sent" in Respondent(run.link(rater)).send(**answers).text
    run.act("close")
    report = run.get("results-pdf")
    assert "What was found" in pdf_text(report)
    shares = filled_shares(report.getvalue())
    assert len(shares) > 2
    assert min(shares) > 0.5
