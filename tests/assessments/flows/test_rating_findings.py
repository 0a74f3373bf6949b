from types import SimpleNamespace

from assessments.flows.rating.changes import Change
from assessments.flows.rating.findings import findings_in
from assessments.scoring.result import Score, span_in
from tests.support.plans import document_of

PLAN = """
planType: report
description: Team feedback
answerScale: [Never, Sometimes, Often]
dimensions:
  - {name: Clarity}
  - {name: Care, bands: [{name: Low, advice: Ask how people are.}, {name: High, from: 2.5}]}
  - {name: Haste, direction: negative}
questions:
  - {text: "{subject} explains.", dimension: Clarity}
  - {text: "{subject} listens.", dimension: Care}
  - {text: "{subject} rushes.", dimension: Haste}
"""


def test_the_group_report_opens_with_what_was_found():
    document = document_of(PLAN)

    def subject(*values, before=()):
        def scored(given):
            pairs = zip(document.dimensions, given, strict=False)
            return {d.id: Score(d, value, span_in(document, d), ()) for d, value in pairs}

        now, then = scored(values), scored(before)
        return SimpleNamespace(scores=now, changes={k: Change(then[k], now[k], True) for k in then})

    rated = [subject(3, 1, 1, before=(2, 1.5)), subject(2, 2, 1.5)]
    found = findings_in(document, rated).charts
    assert [(c.title, [(t.figure, t.label) for t in c.figures]) for c in found] == [
        ("Strongest", [("Haste", "1.25 of 3")]),
        ("Weakest", [("Care", "1.5 of 3")]),
        ("Where to start", []),
        ("Largest change, among those rated before", [("Clarity", "+1")]),
    ]
    assert (found[2].note, found[3].note) == (
        "Ask how people are.",
        "It was 2 of 3, and is now 3 of 3.",
    )
