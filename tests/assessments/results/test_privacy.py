from datetime import UTC, datetime

from assessments.results.privacy import Privacy
from tests.support.plans import edit, publish, published

PULSE = """
planType: survey
description: Pulse
anonymous: true
questions:
  - {id: team, type: choice, text: Team?, grouping: true, required: false,
     options: [{id: a, text: Sales}, {id: b, text: Care}, {id: c, text: Legal}]}
  - {id: ward, type: text, text: Which ward?, required: false,
     showIf: [{question: team, values: [b]}]}
  - {id: mood, type: rating, text: Recommend us?}
  - {id: why, type: longtext, text: Why?, required: false}
"""
GIVEN = {"team": "b", "ward": "East", "mood": 7}
LATE = datetime(2030, 1, 1, 23, 30, 5, 120, tzinfo=UTC)


def test_an_anonymous_response_loses_its_group_and_its_time(author):
    assessment = published(author, PULSE)
    privacy = Privacy.of(assessment)
    assert privacy.answers(assessment.live_id, GIVEN) == {"mood": 7}
    assert privacy.when(assessment.live_id, LATE).isoformat() == "2030-01-02"  # in Madrid


def test_a_later_version_neither_takes_the_promise_back_nor_inherits_it(author):
    assessment = published(author, PULSE)
    promised = assessment.live_id
    edit(assessment, "settings", set={"anonymous": False})
    edit(assessment, "question", id="team", set={"grouping": False})
    assessment = publish(assessment)
    privacy = Privacy.of(assessment)
    assert privacy.answers(promised, GIVEN) == {"mood": 7}
    assert privacy.answers(assessment.live_id, GIVEN) == GIVEN
    assert privacy.when(assessment.live_id, LATE).isoformat() == "2030-01-01T23:30:05+00:00"
