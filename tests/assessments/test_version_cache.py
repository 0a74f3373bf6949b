from assessments import version_cache
from assessments.publishing import every_version, live_document, load, publish
from tests.support.plans import published

PLAN = """
planType: survey
description: Lunch
questions: [{text: "Was it warm?", options: [Warm, Cold]}, {text: "Enough?", options: [More, Less]}]
"""


def test_many_versions_are_each_read_once(author, as_author, django_assert_num_queries):
    assessment = published(author, PLAN)
    document = live_document(assessment)
    for number in range(140):
        publish(assessment, document.but(title=f"Lunch {number}"))
    first, *_, last = every_version(assessment)
    with django_assert_num_queries(1):
        assert every_version(assessment)[0] is first
    assert (last.number, last.document.title) == (141, "Lunch 139")
    assert last.document.questions[0].options is first.document.questions[0].options


def test_an_assessment_is_dropped_for_room_only_when_it_is_not_in_use(author, monkeypatch):
    monkeypatch.setattr(version_cache, "KEPT_QUESTIONS", 1)
    one = published(author, PLAN)
    kept = load(one.live_id)
    load(published(author, PLAN).live_id)
    assert load(one.live_id) is kept
    monkeypatch.setattr(version_cache, "IN_USE_SECONDS", 0)
    load(published(author, PLAN).live_id)
    assert load(one.live_id) is not kept
    assert load(one.live_id) == kept
