"""A program written against release 0.1.0 can still read what its reports held."""

import pytest
from django.http import QueryDict

from assessments.flows import live_flow
from assessments.flows.rating.panel import panel_of
from assessments.flows.rating.report import combine
from tests.support.plans import published
from tests.support.ratings import PLAN, Run, several
from tests.support.results import sent

TEAMS = """
planType: survey
description: Teams
questions:
  - {id: team, type: choice, text: Team?, grouping: true, options: [
      {id: a, text: Red}, {id: b, text: Blue}]}
  - {id: age, type: number, text: Age?}
"""


@pytest.fixture
def run(author, as_author):
    run = Run(as_author, published(author, PLAN))
    run.invite(peer=3)
    run.rate(*several("peer", 3))
    return run


def closed_panel(run):
    run.act("close")
    return panel_of(run.subject())


def test_a_combined_report_has_its_areas_and_the_subjects_own_shape(run):
    run.rate("Person One", q1="Never")
    report = combine(closed_panel(run))
    assert [area.reading.name for area in report.areas] == ["Clarity", "Trust", "Support"]
    assert report.radar_alt == (
        "Clarity: Self 1 of 3, All others 3 of 3. Trust: Self 2 of 3, All others 2 of 3. "
        "Support: Self 3 of 3, All others 3 of 3."
    )
    assert report.own_shape[0] != report.radar.shape[0]
    assert report.own_shape[1:] == report.radar.shape[1:]


def test_with_no_rating_of_their_own_a_subject_has_no_shape(run):
    assert combine(closed_panel(run)).own_shape is None


def test_a_panel_averages_any_value_that_enough_ballots_have(run):
    run.rate("Person One", q1="Never")
    panel = closed_panel(run)
    area = panel.document.dimensions[0].id
    means = panel.means(lambda ballot: ballot.scores[area])
    assert (means.own, means.others) == (0, 1)
    assert panel.means(lambda ballot: 1 if ballot is panel.others[0] else None).others is None


def test_a_group_report_has_its_tiles_and_sections(author):
    assessment = published(author, TEAMS)
    sent(assessment, {"team": "a", "age": 20}, 3)
    sent(assessment, {"team": "b", "age": 40}, 2)
    report = live_flow(assessment).group_report(assessment, QueryDict())
    assert (report.document.title, report.covers, report.note) == (
        "Teams",
        "Everyone who finished",
        "",
    )
    assert (report.tiles[0].label, report.tiles[0].figure) == ("Responses", "5")
    _scores, questions, groups, _taking_part = report.sections
    assert [bar.count for bar in questions.charts[0].bars] == [3, 2]
    [grid] = groups.grids
    assert grid.header == ["Figure", "Everyone", "Red", "Blue"]
    assert [text for text, _tone in grid.rows[0]] == ["People", "5", "3", "2"]
    assert [text.strip("↑↓ ") for text, _tone in grid.rows[-1][1:]] == ["28.0", "20.0", "40.0"]
