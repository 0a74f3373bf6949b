"""Each figure is checked against a calculation that shares no code with the product."""

import random
from math import sqrt
from statistics import correlation, fmean, stdev

import numpy as np
import pytest
from django.http import QueryDict

from assessments.results.analysis.drivers import drivers_of
from assessments.results.analysis.estimates import Estimate, differ_clearly, student
from assessments.results.analysis.indicators import indicators_of
from assessments.results.analysis.story import story_of
from assessments.results.analysis.study import study_of
from assessments.results.analysis.trend import trend_of
from assessments.sharing.rounds import start_round
from planner import publishing
from planner.store import fetch
from tests.support.exams import words_in
from tests.support.plans import draft_of, edit, publish, published
from tests.support.results import Results, sent

SCALE = "[" + ", ".join(f"{{id: s{n}, text: Step {n}}}" for n in range(1, 6)) + "]"
PLAN = f"""
planType: assessment
description: Climate
dimensions: [{{name: Care}}, {{name: Load, direction: negative}}]
questions:
  - {{id: heard, text: I am heard., dimension: Care, options: {SCALE}}}
  - {{id: alone, text: I am left alone., dimension: Care, reverse: true, options: {SCALE}}}
  - {{id: late, text: I work late., dimension: Load, options: {SCALE}}}
  - {{id: tell, type: rating, text: Would you recommend us?, required: false}}
  - {{id: stress, type: rating, text: How stressed have you been?, required: false}}
"""
FAVOURABLE = {
    "heard": lambda p: p["heard"] >= 4,
    "alone": lambda p: p["alone"] <= 2,
    "late": lambda p: p["late"] <= 2,
    "tell": lambda p: p["tell"] >= 7,
}
SCORES = {"area.d1": lambda p: p["heard"] + 6 - p["alone"], "area.d2": lambda p: p["late"]}


def person(dice, lean):
    mood = lean + dice.gauss(0, 0.8)
    step = lambda middle: min(max(round(middle + dice.gauss(0, 0.6)), 1), 5)  # noqa: E731
    return {
        "heard": step(3 + mood),
        "alone": step(3 - mood),
        "late": step(4.2),
        "tell": min(max(round(6 + 2 * mood), 0), 10),
        "stress": dice.randrange(11),
    }


def send(assessment, one, **fields):
    answers = {
        key: value if key in ("tell", "stress") else f"s{value}" for key, value in one.items()
    }
    sent(assessment, answers, round=assessment.round, **fields)


@pytest.fixture
def climate(author):
    """Three rounds. Nights is far behind throughout, and everyone improves in the last."""
    assessment, dice, people = published(author, PLAN), random.Random(4), []
    works = assessment.groups.create(name="Works")
    leans = {
        assessment.groups.create(name="Days", parent=works): 0.3,
        assessment.groups.create(name="Nights", parent=works): -1.5,
        assessment.groups.create(name="Office"): 0.3,
    }
    for number, lift in enumerate((0, 0, 1), 1):
        if number > 1:
            start_round(assessment, f"Q{number}")
        for group, lean in leans.items():
            for _ in range(15):
                send(assessment, one := person(dice, lean + lift), group=group)
                people.append(one | {"round": number, "group": group.name})
    return assessment, people


def studied(assessment, query=""):
    study = study_of(assessment, QueryDict(query))
    return study, indicators_of(study)


def mean_of(people, key, number, *groups):
    value = (FAVOURABLE | SCORES)[key]
    return fmean(
        value(p) for p in people if p["round"] == number and (not groups or p["group"] in groups)
    )


def test_percent_favourable_and_change(climate):
    assessment, people = climate
    story = story_of(*studied(assessment))
    shares = [one.figure.estimate.mean for one in story.questions]
    assert shares == sorted(shares, reverse=True)
    assert {one.figure.indicator.key for one in story.questions} == set(FAVOURABLE)
    for one in (*story.questions, *story.areas):
        key = one.figure.indicator.key
        assert one.figure.estimate.mean == pytest.approx(mean_of(people, key, 3))
        assert one.change.size == pytest.approx(mean_of(people, key, 3) - mean_of(people, key, 2))
    late = next(one for one in story.questions if one.figure.indicator.key == "late")
    assert late.against == fmean(p["late"] >= 4 for p in people if p["round"] == 3)
    assert late.figure.indicator.favour.answers == "Step 1, Step 2"


def test_the_trend_by_area_question_and_group(climate):
    assessment, people = climate
    trend = trend_of(*studied(assessment), "heard")
    for series in (*trend.areas, *trend.questions):
        key = series.figures[0].indicator.key
        expected = [mean_of(people, key, number) for number in (1, 2, 3)]
        assert [figure.estimate.mean for figure in series.figures] == pytest.approx(expected)
        assert series.whole_change.size == pytest.approx(expected[2] - expected[0])
    within = {"Works": ("Days", "Nights")}
    assert [series.label for series in trend.groups] == ["Works", "Days", "Nights", "Office"]
    for series in trend.groups:
        names = within.get(series.label, [series.label])
        expected = [mean_of(people, "heard", number, *names) for number in (1, 2, 3)]
        assert [figure.estimate.mean for figure in series.figures] == pytest.approx(expected)


def test_findings_say_what_was_planted_and_no_more(climate):
    assessment, people = climate
    strongest, weakest, change, groups = story_of(*studied(assessment)).findings
    assert (strongest.kind, strongest.subject) == ("Strongest", "Care")
    assert (weakest.kind, weakest.subject) == ("Most concern", "Load")
    assert (change.kind, change.subject, change.tone) == ("Since Q2", "Care", "good")
    assert (groups.subject, groups.tone) == ("Nights: Care", "poor")
    rest = mean_of(people, "area.d1", 3, "Days", "Office")
    assert groups.detail == f"Against {rest:.1f} for the rest."
    assert story_of(*studied(assessment, "round=2")).findings[2].subject == "No clear change"


def test_a_group_is_shown_beside_everyone(climate):
    assessment, people = climate
    works = assessment.groups.get(name="Works")
    story = story_of(*studied(assessment, f"group={works.pk}&round=1"))
    care = story.areas[0]
    assert care.overall.estimate.mean == pytest.approx(mean_of(people, "area.d1", 1))
    assert [(line.part and line.part.name, line.size) for line in story.heat.lines] == [
        (None, 30), ("Days", 15), ("Nights", 15),
    ]  # fmt: skip
    nights = story.heat.lines[2].cells[0]
    assert nights.figure.estimate.mean == pytest.approx(mean_of(people, "area.d1", 1, "Nights"))


def test_what_goes_with_an_outcome(climate):
    assessment, people = climate
    study, indicators = studied(assessment, "round=all")
    drivers = drivers_of(indicators, study.people, None)
    assert drivers.outcome.key == "tell"
    found = {driver.figure.indicator.key: driver for driver in drivers.strongest}
    tell = [p["tell"] for p in people]
    assert found["alone"].correlation == pytest.approx(
        -correlation([p["alone"] for p in people], tell)
    )
    assert [key for key in found if found[key].is_clear] in (["heard", "alone"], ["alone", "heard"])
    of_care = drivers_of(indicators, study.people, "area.d1").strongest
    assert not {"heard", "alone"} & {driver.figure.indicator.key for driver in of_care}


def test_a_rating_is_ranked_once_its_good_end_is_known(climate):
    assessment, people = climate
    edit(assessment, "question", id="stress", set={"favourable": "low"})
    study, indicators = studied(publish(assessment), "round=all")
    stress = indicators.find("stress")
    assert stress.favour.answers == "0–3"
    assert stress.estimate(study.people).mean == fmean(p["stress"] <= 3 for p in people)


def test_a_retake_counts_once_in_its_round(author):
    assessment, dice = published(author, PLAN), random.Random(1)
    for heard in (1, 5):
        send(assessment, person(dice, 0) | {"heard": heard}, email="one@example.org")
    start_round(assessment)
    send(assessment, person(dice, 0) | {"heard": 2}, email="one@example.org")
    heard = trend_of(*studied(assessment)).questions[0]
    assert [(f.estimate.count, f.estimate.mean) for f in heard.figures] == [(1, 1), (1, 0)]


def test_every_page_shows_it(climate, as_author):
    results = Results(as_author, climate[0])
    text = results.text()
    assert text.index("Strongest") < text.index("Where groups differ") < text.index("Time taken")
    assert "Favourable: 7–10" in text
    assert "I am heard. I am left alone. Everyone 45" in results.text(
        "results-compare", area="area.d1"
    )
    assert "By question" in results.text("results-trend")


def test_ranges_equal_those_in_published_tables():
    for freedom, value in {4: 2.776, 9: 2.262, 29: 2.045, 999: 1.962}.items():
        assert student(freedom) == pytest.approx(value, rel=0.006)
    # Newcombe (1998), Statistics in Medicine 17, table II, the score method.
    for yes, count, ends in ((81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))):
        assert Estimate(count, yes, yes, True).likely == pytest.approx(ends, abs=1e-4)
    values = [12, 15, 9, 14, 11, 13, 16, 10, 12, 14]
    margin = 2.262 * stdev(values) / sqrt(10)
    expected = fmean(values) - margin, fmean(values) + margin
    assert Estimate.of(np.array(values, float)).likely == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("is_share", [True, False])
def test_chance_alone_seldom_makes_any_of_many_gaps_clear(is_share):
    dice, alarms = np.random.default_rng(1), 0
    for _ in range(400):
        values = dice.random((20, 12)) < 0.7 if is_share else dice.integers(1, 6, (20, 12))
        everyone = Estimate.of(values.ravel().astype(float), is_share)
        groups = [Estimate.of(row.astype(float), is_share) for row in values]
        alarms += any(differ_clearly(one, everyone.without(one), len(groups)) for one in groups)
    assert alarms <= 0.06 * 400


def test_a_new_question_moves_no_section(author):
    """Everyone likes the question that was added, and thinks as before of the other."""
    plan = "planType: survey\ndescription: Pulse\ndimensions: [Work]\nquestions:\n"
    old, new = (f"  - {{id: {k}, text: {k}?, dimension: Work, options: {SCALE}}}\n" for k in "ab")
    assessment = published(author, plan + old)
    sent(assessment, {"a": "s1"}, 10)
    start_round(assessment)
    publishing.publish(fetch(assessment.pk), draft_of(plan + old + new))
    assessment.refresh_from_db()
    sent(assessment, {"a": "s1", "b": "s5"}, 10)
    study, indicators = studied(assessment)
    [work] = story_of(study, indicators).areas
    assert (str(work.figure), work.change.size) == ("50%", 0)
    assert [str(figure) for figure in trend_of(study, indicators).areas[0].figures] == ["0%", "0%"]
    assert story_of(*studied(assessment, "round=1")).areas == []


def test_a_step_added_at_the_bad_end_is_not_favourable(author):
    plan = "planType: survey\ndescription: Pulse\nquestions:\n"
    assessment = published(
        author, plan + "  - {id: a, type: scale, text: Food?, options: [Poor, Fair, Good]}"
    )
    added = edit(assessment, "add-option", question="a", text="Very poor").questions[0].options
    edit(assessment, "move-part", part="options", question="a", id=added[-1].id, before=added[0].id)
    assert studied(publish(assessment))[1].find("a").favour.answers == "Fair, Good"


@pytest.fixture
def edited_pulse(author):
    """Between its two rounds, the first question is given another scale."""
    asked = "".join(
        f"  - {{id: {key}, type: scale, text: Is {key} good?, options: {SCALE}}}\n" for key in "abc"
    )
    assessment = published(author, "planType: survey\ndescription: Pulse\nquestions:\n" + asked)
    for number in range(20):
        step = 5 if number < 10 else 1
        send(assessment, {"a": step, "b": step, "c": step})
    start_round(assessment, "Spring")
    edit(assessment, "remove-part", question="a", part="options", id="s3")
    assessment = publish(assessment)
    for number in range(20):
        send(assessment, {"a": 5, "b": 5 if number < 8 else 1, "c": 5 if number < 10 else 1})
    return assessment


def test_a_change_on_fewer_questions_says_so(edited_pulse, as_author):
    results = Results(as_author, edited_pulse)
    summary = results.text()
    assert "All questions 63% favourable" in summary
    assert "−5 since Round 1" in summary
    assert "The change since Round 1 counts only the questions that both" in summary
    assert "The largest move is −10 in “Is b good?”" in summary
    assert "50% Round 1 45% Spring" in results.text("results-trend")
    assert "can differ from a round’s own figure" in results.text("results-trend")
    assert "Changes and trends count only" in words_in(results.get("results-pdf"))


def test_an_outcome_that_nobody_answered_on_its_scale_is_not_judged(edited_pulse):
    study = study_of(edited_pulse, QueryDict("round=1"))
    usual, chosen = (drivers_of(indicators_of(study), study.people, key) for key in (None, "a"))
    assert (usual.outcome.key, usual.too_few, len(usual.strongest)) == ("b", False, 1)
    assert (chosen.outcome.key, chosen.too_few) == ("a", True)
