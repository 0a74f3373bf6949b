import random
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.linalg import matrix_rank

from assessments.flows.rating.ballot import Ballot
from assessments.flows.rating.groups import TOLD_MANAGER
from assessments.flows.rating.panel import Panel
from assessments.flows.rating.pooling import means_of, pools_of
from assessments.flows.rating.sheet import pool_columns
from assessments.flows.rating.statements import statements_of
from tests.support.plans import document_of

GROUPS = st.sampled_from(["self", "manager", "peers", "reports", "others", "Clients"])
FLOORS = st.integers(3, 6)


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ({}, {}),
        ({"self": 1}, {"self": "self"}),
        ({"self": 1, "manager": 1, "peers": 1}, {"self": "self"}),
        ({"peers": 3, "reports": 3, "manager": 0}, {"peers": "peers", "reports": "reports"}),
        ({"manager": 1, "peers": 2}, {"others": "manager peers"}),
        ({"manager": 1, "peers": 5}, {"others": "manager peers"}),
        ({"manager": 1, "peers": 5, "reports": 3}, {"peers": "peers", "others": "manager reports"}),
        (
            {"manager": 1, "peers": 2, "reports": 3},
            {"reports": "reports", "others": "manager peers"},
        ),
        ({"manager": 1, "peers": 3, "others": 4}, {"peers": "peers", "others": "manager others"}),
    ],
)
def test_small_groups_are_merged_folded_or_withheld(sizes, expected):
    assert {pool.name: " ".join(pool.groups) for pool in pools_of(sizes, 3)} == expected


@given(st.dictionaries(GROUPS, st.integers(0, 8)), FLOORS)
def test_pools_reach_the_floor_and_leave_no_remainder(sizes, floor):
    pools = pools_of(sizes, floor)
    counts = [sum(sizes[g] for g in pool.groups) for pool in pools if pool.name != "self"]
    others = sum(size for group, size in sizes.items() if group != "self")
    assert all(count >= floor for count in counts)
    assert sum(counts) == (others if others >= floor else 0)
    assert [p.groups for p in pools if "self" in p.groups] == [("self",)] * bool(sizes.get("self"))


def test_a_pool_thinned_by_not_observed_counts_and_takes_in_the_smallest_other():
    means = means_of({"self": [5], "peers": [1, 2, 3], "reports": [5, 5], "others": [2] * 4}, 3)
    assert (means.own, means.others, means.by_pool) == (5, pytest.approx(24 / 9), {"others": 2})


def test_thinned_pools_count_together_once_they_reach_the_floor():
    means = means_of({"peers": [1, 1], "reports": [4]}, 3)
    assert (means.own, means.others, means.by_pool) == (None, 2, {})


@given(st.dictionaries(GROUPS, st.lists(st.integers(1, 5), max_size=7)), FLOORS)
def test_no_figure_depends_on_fewer_raters_than_the_floor(values, floor):
    """Whoever moves the overall figure and no pool's own is one of at least `floor` who do."""
    before, movers = means_of(values, floor), 0
    for name, own in values.items():
        for index in range(len(own)):
            after = means_of(values | {name: [*own[:index], 99, *own[index + 1 :]]}, floor)
            movers += after.others != before.others and after.by_pool == before.by_pool
    assert movers == 0 or movers >= floor
    assert all(len(values[name]) >= floor for name in before.by_pool)


AREAS = """
planType: report
answerScale: [Never, Sometimes, Often]
dimensions: [{name: A, format: mean}, {name: B, format: mean}, {name: C, format: mean}]
total: {format: mean}
questions:
  - {text: One, dimension: A}
  - {text: Two, dimension: A}
  - {text: Three, dimension: B}
  - {text: Four, dimension: B}
  - {text: Five, dimension: C}
"""
RATERS = ["peers"] * 3 + ["reports"] * 3 + ["others"] * 4 + [TOLD_MANAGER]
ANSWERS = list(product(range(len(RATERS)), ["q1", "q2", "q3", "q4", "q5"]))


@cache
def scale():
    document = document_of(AREAS)
    return document, {option.text: option.id for option in document.questions[0].options}


def figures(unobserved, raised=None):
    """Everything that a report or an export tells, with one answer raised from the bottom."""
    document, ids = scale()
    words = dict.fromkeys(ANSWERS, "Never") | {raised: "Often"}
    words |= dict.fromkeys(unobserved, "Not observed")
    ballots = [
        Ballot(group, document, {q: ids[words[n, q]] for rater, q in ANSWERS if rater == n})
        for n, group in enumerate(RATERS)
    ]
    panel = Panel.of("Person One", document, 3, ballots)
    told = [statement.others for statement in statements_of(panel)]
    for area in document.scored_dimensions:
        told += [panel.share_of(area) or 0, *shares_by_pool(panel, area)]
    for pool, own in panel.pools.items():
        for column in sorted(pool_columns(panel, pool)):
            told.append(sum(ballot.answers[column] == ids["Often"] for ballot in own))
    return np.array(told)


def shares_by_pool(panel, area):
    shares = [panel.share_of(area, pool.name) for pool in panel.pools if pool.name != "self"]
    return [share for share in shares if share is not None]


DICE = random.Random(1)
SKIPS = [
    {(3, "q1")},
    {(3, "q5")},
    {(3, "q1"), (0, "q2"), (1, "q2"), (2, "q2")},
    *(set(DICE.sample(ANSWERS, DICE.randint(1, 12))) for _ in range(40)),
    {(4, "q4"), (6, "q4"), (7, "q2"), (7, "q3"), (7, "q5"), (8, "q4"), (9, "q4")},
]


@pytest.mark.parametrize("unobserved", SKIPS)
def test_no_sum_of_figures_is_about_two_raters_or_one(unobserved):
    """If one were, leaving out those raters' answers would leave fewer independent figures."""
    sent = [a for a in ANSWERS if a not in unobserved and RATERS[a[0]] != TOLD_MANAGER]
    known = np.array([figures(unobserved, answer) for answer in sent]) - figures(unobserved)
    independent = matrix_rank(known, 1e-6)
    for few in combinations(range(len(RATERS)), 2):
        rest = [rater not in few for rater, _question in sent]
        assert matrix_rank(known[rest], 1e-6) == independent, few


def test_one_who_did_not_observe_an_area_leaves_the_other_six_in_it():
    rows = "".join(f"\n  - {{text: Question {n}, dimension: A}}" for n in range(9))
    document = document_of(
        "planType: report\nanswerScale: [One, Two, Three, Four, Five]\n"
        f"dimensions: [{{name: A, format: mean}}]\nquestions:{rows}"
    )
    options = [option.id for option in document.questions[0].options]
    given = [
        ("manager", "444444444"),
        *[("peers", "333333444")] * 3,
        ("reports", "333333333"),
        ("reports", "333332222"),
        ("reports", "666666666"),
    ]
    ballots = [
        Ballot(group, document, {f"q{n}": options[int(p) - 1] for n, p in enumerate(points, 1)})
        for group, points in given
    ]
    panel, [area] = Panel.of("Person One", document, 3, ballots), document.dimensions
    assert panel.score(area, panel.share_of(area)).value == pytest.approx(176 / 54)  # 3.26
    assert shares_by_pool(panel, area) == []


SCORINGS = """
planType: report
answerScale: [Never, Sometimes, Often]
dimensions:
  - {{name: A, {0}}}
  - {{name: B, direction: negative, format: sum}}
  - {{name: C, direction: neutral}}
total: {{{1}}}
questions:
  - {{text: One, dimension: A, weight: 2}}
  - text: Two
    dimension: A
    reverse: true
    options: [{{text: Low, points: 0}}, {{text: Middle, points: 1}}, {{text: High, points: 3}}]
  - {{text: Three, dimension: B}}
  - {{text: Four, dimension: B, options: [Low, High]}}
  - {{text: Five, dimension: C}}
"""
FORMATS = ["format: sum", "format: count", "format: percent", "multiplier: -2, offset: 5"]


@pytest.mark.parametrize(
    ("area", "total"), [*product(FORMATS, FORMATS), ("blanks: midpoint", ""), ("blanks: zero", "")]
)
def test_with_nothing_prorated_a_score_is_the_average_of_the_raters_own(area, total):
    document, dice = document_of(SCORINGS.format(area, total)), random.Random(2)
    given = [{q.id: dice.choice(q.options[:-1]).id for q in document.questions} for _ in range(5)]
    if "blanks" in area:
        del given[0]["q1"]
    ballots = [Ballot("peers", document, answers) for answers in given]
    panel = Panel.of("Person One", document, 3, ballots)
    for dimension in document.scored_dimensions:
        own = [ballot.scores[dimension.id] for ballot in ballots]
        assert panel.share_of(dimension) == pytest.approx(sum(own) / 5), dimension.name
