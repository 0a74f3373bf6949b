"""Scores of made-up plans, from a fixed seed, against docs/scoring.md worked in exact fractions."""

from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assessments.scoring.result import score_answers
from planner.assemble import assemble
from planner.planfile.reader import read_data
from tests.support.plans import answers_by_text

seeded = settings(
    derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
tenths = st.integers(-30, 50).map(lambda count: Fraction(count, 10))
rules = st.fixed_dictionaries(
    {
        "format": st.sampled_from(["sum", "mean", "percent", "count"]),
        "blanks": st.sampled_from(["prorate", "zero", "midpoint"]),
        "multiplier": tenths.filter(bool),
        "offset": tenths,
        "minAnswered": st.integers(1, 2),
    }
)


@st.composite
def item(draw):
    points = draw(st.lists(tenths, min_size=2, max_size=4, unique=True))
    return {
        "points": points,
        "reverse": draw(st.booleans()),
        "weight": draw(st.sampled_from([1, 2, Fraction(1, 2)])),
        "picked": draw(st.sampled_from([*points, None])),
    }


items = st.lists(item(), min_size=2, max_size=6)


def scored(rule, asked, **more):
    dimension = {k: float(v) if isinstance(v, Fraction) else v for k, v in rule.items()}
    questions = [
        {
            "text": "Item",
            "dimension": "Score",
            "reverse": one["reverse"],
            "weight": float(one["weight"]),
            "options": [{"text": str(p), "points": float(p)} for p in one["points"]],
        }
        for one in asked
    ]
    plan = {"planType": "assessment", "dimensions": [{"name": "Score", **dimension, **more}]}
    document = assemble(read_data(plan | {"questions": questions}).draft)
    texts = {f"q{n}": one["picked"] for n, one in enumerate(asked, 1) if one["picked"] is not None}
    return score_answers(document, answers_by_text(document, **texts)).scores[0]


def by_the_manual(rule, asked):
    answered, blank = [], []
    for one in asked:
        ends = min(one["points"]) + max(one["points"])
        if one["picked"] is None:
            blank.append((ends / 2, one["weight"]))
        else:
            answered.append(
                (ends - one["picked"] if one["reverse"] else one["picked"], one["weight"])
            )
    if len(answered) < rule["minAnswered"]:
        return None
    total = sum(points * weight for points, weight in answered)
    mean = total / sum(weight for _, weight in answered)
    for middle, weight in blank:
        total += weight * {"prorate": mean, "zero": 0, "midpoint": middle}[rule["blanks"]]
    low, high = (sum(end(one["points"]) * one["weight"] for one in asked) for end in (min, max))
    raw = {
        "sum": total,
        "mean": total / sum(one["weight"] for one in asked),
        "percent": 100 * (total - low) / (high - low),
        "count": sum(points > 0 for points, _ in answered),
    }[rule["format"]]
    return float(raw * rule["multiplier"] + rule["offset"])


@seeded
@given(rules, items)
def test_a_score_is_what_the_manual_says_in_any_order(rule, asked):
    expected = pytest.approx(by_the_manual(rule, asked), abs=1e-8)
    assert scored(rule, asked).value == expected
    assert scored(rule, asked[::-1]).value == expected


@seeded
@given(rules, items)
def test_complete_answers_are_in_range_and_reach_a_band_that_starts_at_them(rule, asked):
    asked = [one | {"picked": one["points"][0]} for one in asked]
    exact = round(by_the_manual(rule, asked), 9)
    bands = [{"name": "Below", "from": exact - 1}, {"name": "At", "from": exact}]
    score = scored(rule, asked, bands=[*bands, {"name": "Above", "from": exact + 1e-6}])
    assert score.span.low <= score.value <= score.span.high
    assert score.band.name == "At"


@seeded
@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=2, max_size=6), st.integers(1, 5))
def test_ticking_a_box_helps_only_if_it_is_right(boxes, worth):
    keys = [True, False, *(right for right, _ in boxes[2:])]
    options = [{"text": f"Box {n}", "correct": right} for n, right in enumerate(keys)]
    question = {"type": "checkboxes", "text": "Which?", "options": options, "points": worth}
    document = assemble(read_data({"planType": "exam", "questions": [question]}).draft)

    def points(ticked):
        texts = {"q1": "; ".join(f"Box {n}" for n in ticked)} if ticked else {}
        return score_answers(document, answers_by_text(document, **texts)).mark.points

    ticked = {n for n, (_, tick) in enumerate(boxes) if tick}
    assert 0 <= points(ticked) <= worth
    assert (points(ticked) == worth) == (ticked == {n for n, right in enumerate(keys) if right})
    for n, right in enumerate(keys):
        gain = points(ticked | {n}) - points(ticked)
        assert gain >= 0 if right else gain <= 0
