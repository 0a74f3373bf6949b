import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessments.flows.rating.pooling import means_of, pools_of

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


def test_a_pool_thinned_by_not_observed_is_left_out_of_the_overall_figure():
    means = means_of({"self": [5], "peers": [1, 2, 3], "reports": [5, 5]}, 3)
    assert (means.own, means.others, means.by_pool) == (5, 2, {"peers": 2})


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
