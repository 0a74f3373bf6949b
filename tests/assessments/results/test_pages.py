import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from assessments import publishing
from assessments.models import Response
from assessments.publishing import live_document
from assessments.results import fetching
from assessments.sharing.links import set_closed
from tests.assessments.responding.test_answering import EVERY_ANSWER, EVERY_TYPE
from tests.support.exams import ESSAY, EXAM, exam, words_in
from tests.support.plans import SLEEP, answers_by_text, edit, publish, published
from tests.support.respondent import Respondent
from tests.support.results import PULSE, Results, begun, sent

NAMED = PULSE.replace("anonymous: true", "") + "  - {id: age, type: number, text: Age?}"
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def survey(author, as_author):
    assessment = published(author, NAMED)
    for name, day, minutes, answers in [
        ("bea", 0, 1, {"team": "a", "mood": 10, "age": 20, "why": "Café <b>breaks</b>"}),
        ("Cy", 1, 2, {"team": "a", "mood": 9, "age": 30}),
        ("Al", 2, 9, {"team": "b", "mood": 2, "age": 45.5, "why": "No CAFÉ"}),
    ]:
        when = NOON + timedelta(days=day)
        sent(
            assessment, answers, when=when, name=name, started_at=when - timedelta(minutes=minutes)
        )
    return Results(as_author, assessment)


def names_in(text):
    return re.findall(r"\b(bea|Cy|Al)\b", text)


def test_the_funnel_says_how_far_people_get_and_where_they_stop(survey):
    for answers in ({}, {"team": "b", "ward": "East"}, {"ward": "West"}):
        begun(survey.assessment, answers, started_at=NOON)
    text = survey.text()
    assert "Finished 50% of 6 who started Typical time 2 min" in text
    assert "Started 6 100% Gave an answer 5 83% Got half way 3 50% Finished 3 50%" in text
    assert "At 3. Recommend us? 2 67% At 1. Team? 1 33%" in text
    assert "Finished 100% of 2 who started" in survey.text(from_="2030-01-02")


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"answer": "team:a"}, ["Cy", "bea"]),
        ({"answer": ["mood:2", "mood:9"]}, ["Al", "Cy"]),
        ({"answer": ["team:a", "mood:9"]}, ["Cy"]),
        ({"question": "age", "typed": "25 - 45,5"}, ["Al", "Cy"]),
        ({"question": "why", "typed": "café"}, ["Al", "bea"]),
        ({"from_": "2030-01-02", "to": "2030-01-02"}, ["Cy"]),
        ({"answer": ["team:b", ""]}, ["Al"]),
        ({"answer": "team:c"}, []),
    ],
)
def test_a_filter_keeps_the_same_people_on_the_page_and_in_the_export(survey, query, names):
    text = survey.text("results-people", **query)
    assert f"{len(names)} of 3 responses" in text
    assert names_in(text) == names
    ids = [row["response_id"] for row in survey.rows(**query)]
    assert [Response.objects.get(public_id=key).name for key in ids] == names[::-1]


def test_days_are_the_authors_own(survey):
    sent(survey.assessment, {"mood": 1}, when=datetime(2030, 1, 5, 23, 30, tzinfo=UTC))
    assert "1 of 4 responses" in survey.text(from_="2030-01-06")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"from_": "soon"}, "year-month-day"),
        ({"to": "9999-12-31"}, "year-month-day"),
        ({"version": "7"}, "no such version"),
        ({"answer": "gone:a"}, "question that is not in this version"),
        ({"answer": "team:z"}, "answer that is not in this version"),
        ({"question": "age", "typed": "old"}, "a range like 18 to 30"),
    ],
)
def test_a_filter_that_cannot_be_read_shows_nobody_and_says_why(survey, query, message):
    assert message in survey.text(**query)
    assert names_in(survey.text(**query)) == []
    assert message in survey.text("results-csv", **query)


def test_a_version_is_shown_in_its_own_words(survey):
    edit(survey.assessment, "option", question="team", id="a", set={"text": "Trade"})
    sent(publish(survey.assessment), {"team": "a"})
    assert "Trade 3 75%" in survey.text()
    assert "Sales 2 67%" in survey.text(version=1)


def test_people_are_sorted_and_the_missing_are_named(survey):
    for sort, names in {"name": "Al bea Cy", "when": "bea Cy Al", "-took": "Al Cy bea"}.items():
        assert names_in(survey.text("results-people", sort=sort)) == names.split()
    invite = survey.assessment.invitations.create
    invite(name="Pupil One")
    begun(survey.assessment, {}, invitation=invite(name="Pupil Two"))
    sent(survey.assessment, {}, invitation=invite(name="Pupil Three"))
    assert "2 of the 3 invited have not finished. Pupil One Pupil Two · begun See" in survey.text(
        "results-people"
    )


def test_marks_sort_either_way_with_no_score_last(author, as_author):
    results = Results(as_author, exam(author))
    for name, answers in {
        "Al": {"q5": 73.5},
        "bea": {"q1": "b"},
        "Cy": {"q1": "a", "q5": 73.5},
    }.items():
        sent(results.assessment, answers, name=name)
    for sort, names in {
        "-mark": "Cy Al bea",
        "score.d1": "bea Cy Al",
        "-score.d1": "Cy bea Al",
    }.items():
        assert names_in(results.text("results-people", sort=sort)) == names.split()


def test_written_answers_stay_text(survey):
    text = survey.text("results-written", "why")
    assert "2 written answers No CAFÉ Al · 3 Jan 2030, 13:00 Café <b>breaks</b> bea" in text


def test_groups_are_compared(survey):
    text = survey.text("results-compare")
    assert "Everyone 3 people Sales 2 people Care 1 person" in text
    assert "3. Recommend us? 7.0 9.5 2.0 3. Recommend us? (net promoter score) 33 100 -100" in text
    sent(survey.assessment, {"team": "a", "mood": 10}, 6)
    assert "(net promoter score) 78 ↑ 100 ↓ -100" in survey.text("results-compare")


def test_each_response_is_read_once_and_an_erased_one_is_gone(survey, monkeypatch):
    survey.text()
    read = []

    def batches(keys, *fields):
        read.extend(keys)
        return fetching.batches(keys, *fields)

    monkeypatch.setattr("assessments.results.analysis.table.batches", batches)
    early = begun(survey.assessment, {"team": "c"})
    late = sent(survey.assessment, {"team": "b"})
    Response.objects.filter(name="bea").delete()
    assert "Sales 1 33% Care 2 67% Legal 0 0%" in survey.text()
    Response.objects.filter(pk=early.pk).update(submitted_at=NOON)
    assert "Sales 1 25% Care 2 50% Legal 1 25%" in survey.text()
    assert read == [late.pk, early.pk]


def test_more_distinct_answers_than_a_byte_holds(survey, monkeypatch):
    monkeypatch.setattr(fetching, "BATCH", 100)
    done = {"assessment": survey.assessment, "version_id": survey.assessment.live_id}
    Response.objects.bulk_create(
        Response(answers={"age": 100 + n}, submitted_at=NOON, **done) for n in range(300)
    )
    assert "50 of 303 responses" in survey.text(answer="age:350 to 399")


def test_an_exam_stored_without_its_outcome_is_scored_again(author, as_author):
    results = Results(as_author, exam(author, "passMark: 20"))
    sent(results.assessment, {"q1": "a", "q5": 73.5})
    sent(results.assessment, {"q1": "b"})
    Response.objects.update(outcome=None)
    assert "Pass rate 50% 1 of 2 passed" in results.text()
    assert [row["percent"] for row in results.rows()] == ["25", "0"]


def test_while_essays_wait_every_figure_counts_everyone_and_says_so(author, as_author):
    results = Results(as_author, exam(author, "passMark: 50", plan=EXAM + ESSAY))
    sent(results.assessment, {"q1": "b"})
    sent(results.assessment, {"q1": "a", "q3": "leaf green", "q5": 73.5, "q7": "For water"}, 2)
    text = results.text()
    assert "Average so far 20% before all essays are marked" in text
    assert "Passed so far 0 of 3 2 still to be marked" in text
    assert "Not passed 1 33% Passed 0 0% Still to be marked 2 67%" in text
    assert "Roots So far: 2 papers have essays still to be marked" in text
    assert "still to be marked Average mark 20%" in results.text("results-compare")


def test_a_typed_answer_says_whether_it_is_accepted_and_how_to_accept_it(author, as_author):
    results = Results(as_author, exam(author))
    sent(results.assessment, {"q3": "Leaf green"}, 2)
    one = sent(results.assessment, {"q3": "green leaf"}).public_id
    for page in (["results"], ["results-written", "q3"]):
        assert "Leaf green Right answer" in results.text(*page)
        assert "green leaf Not accepted" in results.text(*page)
    for page in (["results"], ["results-written", "q3"], ["response", one]):
        assert "?open=q3#question-q3" in results.get(*page).text


def test_a_repeated_name_is_flagged_and_a_time_reads_the_same_everywhere(author, as_author):
    results, began = Results(as_author, exam(author)), NOON - timedelta(seconds=9)
    for name in ("Émile", "al", "Émile", "Cy", "Al", "", ""):
        one = sent(results.assessment, {}, when=NOON, name=name, started_at=began).public_id
    text = results.text("results-people")
    assert re.findall(r"(\w+) 2 with this name", text) == ["Al", "Émile", "al", "Émile"]
    assert "13:00 9 s" in text
    assert "took 9 s" in results.text("response", one)


def test_scores_and_levels_are_spread_out(author, as_author):
    results = Results(as_author, published(author, SLEEP))
    for first in ("Often", "Often", "Never"):
        Respondent(results.assessment.share_url).send(q1=first, q2="Never", q3="Never")
    text = results.text()
    assert "Routine 5.3 on average, on a scale of 2 to 6 2: 0 2 3: 0 3 4: 1 1 4 5: 0 5 6: 2" in text
    assert "Irregular 1 33% Steady 2 67%" in text


@pytest.mark.once
@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_group_report_has_figures_and_nobodys_words(author, as_author, language):
    results = Results(as_author, published(author, EVERY_TYPE))
    assert "nothing to report yet" in results.text("results-pdf")
    Respondent(results.assessment.share_url).send(**EVERY_ANSWER)
    publishing.publish(results.assessment, live_document(results.assessment).but(language=language))
    words = words_in(results.get("results-pdf"))
    assert "Every type" in words
    assert "100%" in words
    assert not any(word in words for word in ("Mine", "lines", "example.org"))


def test_types_and_help_messages_are_counted(author, as_author):
    plan = """
    planType: assessment
    description: T
    outcome: highest
    dimensions: [{name: Owl}, {name: Lark}]
    questions:
      - {type: choice, text: When?, alert: {is: Late, text: Please rest.}, options: [
          {id: a, text: Late, pointsTo: {Owl: 1}}, {id: b, text: Early, pointsTo: {Lark: 1}}]}
    """
    results = Results(as_author, published(author, plan))
    sent(results.assessment, {"q1": "a"}, 3)
    sent(results.assessment, {"q1": "b"})
    assert "Which type Owl 3 75% Lark 1 25%" in results.text()
    assert "Help message 3 were shown one" in results.text()


def test_a_regrade_counts_everyone_whom_it_would_change(author, as_author):
    results = Results(as_author, exam(author))
    for pick, times in {"a": 3, "b": 2, "c": 4}.items():
        sent(results.assessment, {"q1": pick}, times)
    assert "Average mark 4%" in results.text()
    edit(results.assessment, "option", question="q1", id="b", set={"correct": True})
    publish(results.assessment)
    assert "Regrade: 5 marks will change" in results.text()
    as_author.post(reverse("exam-regrade", args=[results.assessment.pk]))
    assert "Average mark 3%" in results.text()


@pytest.mark.parametrize("comment", ["", "  - {type: longtext, text: More?}"])
def test_ratings_are_summed_up_only_where_they_can_be_read(author, as_author, comment):
    plan = SLEEP.replace("planType: assessment", "planType: report")
    assessment = published(author, plan + comment)
    results = Results(as_author, assessment)
    never, _, often = (option.id for option in live_document(assessment).questions[0].options[:3])
    for name, closed, raters, pick in [
        ("Closed One", True, 3, often),
        ("Still Open", False, 4, never),
        ("Too Few", True, 2, never),
    ]:
        subject = assessment.subjects.create(
            name=name, closed_under=assessment.live if closed else None
        )
        for group, given in [("self", never), *[("peers", pick)] * raters]:
            subject.ratings.create(group=group, version=assessment.live, answers={"q1": given})
    text = results.text("ratings-together")
    assert "Closed One 3 6 of 6 Steady" in text
    assert ("Comments are in each report" in text) == bool(comment)
    assert "Never 0 0% Sometimes 0 0% Often 3 100%" in text
    report = words_in(results.get("results-pdf"))
    assert "Closed One 6 of 6" in report
    assert not any(name in text + report for name in ("Still Open", "Too Few"))
    assert "There are 3 so far" in results.text("results-quality")
    assert results.get("results-people").status_code == 404


def test_a_decks_learners_are_sorted_reported_and_kept_anonymous(author, as_author):
    deck = "planType: learn\ndescription: T\nanonymous: true\nquestions: [{text: uno, back: one}]"
    results = Results(as_author, published(author, deck))
    times = dict.fromkeys(["due_at", "first_seen_at", "reviewed_at"], NOON)
    for reviews in (2, 9, 4):
        begun(results.assessment, {}).memories.create(card="q1", state=2, reviews=reviews, **times)
    assert re.findall(r"1 of 1 (\d)", results.text(sort="-reviews")) == ["9", "4", "2"]
    assert {row["submitted_at"] for row in results.rows()} == {""}
    assert "Learned every card 3 100%" in words_in(results.get("results-pdf"))


def test_an_essay_is_ranked_once_every_answer_to_it_is_marked(author, as_author):
    plan = EXAM.partition("dimensions:")[0] + (
        "questions:\n"
        "  - {id: q1, type: truefalse, text: Roots need light., answer: true}\n"
        "  - {id: q2, type: longtext, text: Why branch?, points: 6}\n"
    )
    results = Results(as_author, exam(author, plan=plan))
    right = {"q1": live_document(results.assessment).questions[0].options[0].id}
    sent(results.assessment, right)
    sent(results.assessment, right | {"q2": "For water"}, marks={"q2": 5})
    last = sent(results.assessment, right | {"q2": "To grow"})
    assert "Weakest" not in results.text()
    Response.objects.filter(pk=last.pk).update(marks={"q2": 1.5}, revision=1)
    assert "Weakest 2. Why branch? 36% right" in results.text()
    assert "• 2. Why branch? 36% right" in words_in(results.get("results-pdf"))


def test_closing_asks_before_it_merges_groups_and_results_then_say_why(author, as_author):
    assessment = published(author, SLEEP, "anonymous: true", "groups: [Sales, Care]")
    share, results = reverse("share", args=[assessment.pk]), Results(as_author, assessment)
    named = reverse("share", args=[published(author, SLEEP).pk])
    assert "merged for good" not in as_author.get(named).text
    for group, times in zip(assessment.groups.all(), (7, 3), strict=True):
        sent(assessment, answers_by_text(live_document(assessment), q1="Never"), times, group=group)
    assert "merged for good" in as_author.get(share).text
    set_closed(assessment, True)
    assert "No groups can be compared here." in results.text()


@pytest.mark.parametrize(("plan", "is_warned"), [(PULSE, True), (SLEEP + "anonymous: true", False)])
def test_anonymous_people_who_can_write_are_told_that_answers_are_read_together(
    author, plan, is_warned
):
    cover = Respondent(published(author, plan).share_url).text
    assert ("only mixed" in cover, "read together" in cover) == (True, is_warned)


@pytest.mark.parametrize(("teams", "is_withheld"), [("aabbc", True), ("aaaaa", False)])
def test_a_grouping_question_that_cannot_be_counted_says_so(author, as_author, teams, is_withheld):
    results = Results(as_author, published(author, PULSE))
    for team in teams:
        sent(results.assessment, {"team": team, "mood": 5})
    set_closed(results.assessment, True)
    assert ("Question 1 is not shown." in results.text()) == is_withheld
