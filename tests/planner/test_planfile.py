import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.draft.draft import Draft
from planner.planfile.reader import read_data, read_plan
from planner.planfile.writer import write_plan
from planner.starters import starters
from tests.assessments.responding.test_answering import BRANCHING, EVERY_TYPE
from tests.support.plans import SLEEP, draft_of

PROSE = """\
planType: assessment
description: 'Kitchen Pressure Check'
tasks:
  - seq: 1
    skill: form
    knowledge: |
      Scene: assessment. Name field: "Your Name".
      2 dimensions:
      - Pace (5 questions, measures speed of service, and its cost)
      - Heat Strain (4 questions, measures discomfort at the pass)
      Total: 9 questions. Keep the tone light.
  - seq: 2
    skill: scale
    knowledge: |
      2 dimensions, all negative direction (high score = worse).
      Pace: 5 questions, mean format.
      3-tier ranges per dimension (high/moderate/low).
  - seq: 3
    skill: connect
    lookAndFeel: 'theme:Warm; look:busy kitchen; layout:cube'
    knowledge: |
      Main: field mode (one question per page).
  - seq: 4
    skill: report
    knowledge: |
      DimN=2
      theme=Warm
      Total score: low=good, high=needs a break.
  - seq: 5
    skill: share
    knowledge: |
      Anonymous access, one submission per person, permanent validity.
"""


def messages(text, severity):
    return [(f.line, f.message) for f in read_plan(text).findings if f.severity == severity]


@pytest.mark.parametrize("form", ["{}", "Here it is:\n```yaml\n{}```\nEnjoy!", "\ufeff{}"])
def test_facts_in_prose_move_into_the_plan(form):
    draft = draft_of(form.replace("{}", PROSE))
    assert [(d.name, d.count, d.direction, d.format) for d in draft.dimensions] == [
        ("Pace", 5, "negative", "mean"),
        ("Heat Strain", 4, "negative", "sum"),
    ]
    assert draft.dimensions[0].measures == "Speed of service, and its cost"
    assert [draft.text(f"d1.b{n}.name") for n in (1, 2, 3)] == ["Low", "Moderate", "High"]
    assert (draft.look.theme, draft.look.words, draft.look.layout) == (
        "Warm",
        "busy kitchen",
        "cube",
    )
    assert (draft.total.direction, draft.settings.paging, draft.sharing.once) == (
        "negative",
        "question",
        True,
    )
    assert [task.notes for task in draft.tasks] == ["Keep the tone light.", "", "", "", ""]


def test_a_name_field_is_not_anonymous():
    *omitted, (line, message) = messages(PROSE, "warning")
    assert (line, message.startswith("A name field is not anonymous")) == (31, True)
    assert omitted[0] == (14, "The scale task does not name Heat Strain. It will be told.")


def test_the_published_example():
    article = Path(
        os.environ.get("FORMWRIGHT_TEST_SAMPLES", "missing"), "background/yaml-task-planning.txt"
    )
    if not article.exists():
        pytest.skip("FORMWRIGHT_TEST_SAMPLES does not name a folder of public samples")
    text = re.search(r"planType: assessment\n.*?validity\.\n", article.read_text(), re.S)[0]
    draft = draft_of(text)
    assert [(d.count, d.direction) for d in draft.dimensions] == [
        (5, "negative"),
        (4, "negative"),
        (4, "negative"),
    ]
    assert (draft.look.theme, draft.look.layout) == ("Noir", "stack")
    assert any("name field is not anonymous" in message for _, message in messages(text, "warning"))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("skill: share", "skill: analytics", 30, "“analytics” does not exist"),
        ("skill: scale", "skill: form", 13, "“form” is listed twice"),
        ("seq: 2", "seq: 9", 3, "out of order"),
        ("Pace: 5", "Pacing: 5", 16, "No dimension is called “Pacing”. Did you mean “Pace”?"),
        ("Pace: 5", "Pace: 6", 16, "6 here, but 5 on line 9"),
        ("Total: 9", "Total: 12", 11, "says 12 questions, but the plan has 9"),
        ("theme:Warm", "theme:Sparkly", 20, "The theme must be one of Noir,"),
        ("layout:cube", "cube", 20, "“cube” does not fit the form"),
        ("skill: report", "skill: report\n    lookAndFeel: theme:Noir", 25, "two themes"),
        ("skill: scale", "skill: scale\n    lookAndFeel: theme:Warm", 14, "belongs on connect"),
        ("DimN=2", "Same 2 dimensions as above.", 25, "cannot see any other step"),
        ("DimN=2", "Be gentle about Heatstrain.", 25, "Did you mean “Heat Strain”?"),
        ("planType: assessment", "planType: quiz", 1, "“planType” must be assessment,"),
        ("    skill: form", "\tskill: form", 5, "indented with a tab"),
        ("'Kitchen Pressure Check'", "Check: two", 2, "Put quotes around"),
        ("tasks:", "description: Again\ntasks:", 3, "given twice"),
    ],
)
def test_errors_name_their_line(old, new, line, words):
    assert [
        number for number, message in messages(PROSE.replace(old, new), "error") if words in message
    ] == [line]


@pytest.mark.parametrize(
    "notes",
    [
        "Flag scores above 20.",
        "Ask about pressure from above.",
        "Do they finish previous tasks first, as in step 3 of onboarding?",
        "Do they sleep the same hours as before?",
        "Use the same scale for each question.",
        "Treat anything from above average up as good.",
        "The pace of a shift matters. Heat strain is common.",
    ],
)
def test_sound_prose_raises_nothing(notes):
    assert messages(PROSE.replace("DimN=2", notes), "error") == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("skill: report", "skill: report\n    pageTemplates: [a]", "“pageTemplates” is dropped"),
        ("tasks:", "langauge: en\ntasks:", "Did you mean “language”?"),
        ("DimN=2", "DimN=5", "says 5 dimensions, but the plan has 2"),
        ("theme=Warm", "theme=Noir", "the theme is Warm, which is used"),
    ],
)
def test_warnings(old, new, words):
    text = PROSE.replace(old, new)
    assert messages(text, "error") == []
    assert any(words in message for _, message in messages(text, "warning"))


def test_keys_beat_prose():
    draft = draft_of(
        PROSE, "dimensions: [{name: Pace, direction: positive}, Heat Strain]\npaging: all"
    )
    assert [(d.direction, d.count) for d in draft.dimensions] == [("positive", 5), ("negative", 4)]
    assert draft.settings.paging == "all"


def test_a_programs_nulls_are_nothing():
    [question] = draft_of("planType: survey\nquestions: [{id: null, text: T, help: ~}]").questions
    assert (question.id, question.help) == ("q1", "")


def test_words_stay_words():
    draft = draft_of(
        "planType: survey\ndescription: 010\n"
        "questions: [{text: on, options: [No, null, 1:30, 1e3, ~]}]"
    )
    assert (draft.title, draft.questions[0].text) == ("010", "on")
    assert [option.text for option in draft.questions[0].options] == [
        "No",
        "null",
        "1:30",
        "1e3",
        "~",
    ]


@pytest.mark.parametrize(
    ("addition", "words"),
    [
        ("  - {text: T, dimension: Routin}", "Did you mean “Routine”?"),
        ("  - {text: T, id: q9}\n  - {text: U, id: q9}", "“q9” is used twice"),
        ("  - {text: T, type: hologram}", "not a type of question"),
        ("  - {text: T, weight: lots}", "“weight” must be a number"),
        ("  - {text: T, weight: .nan}", "“weight” must be a number"),
        ("  - {text: T, showIf: {question: q1, is: Offen}}", "Did you mean “Often”?"),
        ("  - {text: T, showIf: {question: q7}}", "does not come before it"),
        ("redirect: 'javascript:alert(1)'", "must be a web address"),
    ],
)
def test_faults_in_keys(addition, words):
    [(line, message)] = messages(SLEEP + addition, "error")
    assert words in message
    assert line == (SLEEP + addition).count("\n") + 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("just words", "not a plan file"),
        ("a: " + "[" * 30, "nested more than 20"),
        ("a: &a [*a]", "No finished value above is marked “&a”"),
        (
            "a0: &a0 [x, x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)),
            "400,000 values at most, with its aliases written out",
        ),
    ],
    ids=["empty", "words", "deep", "circular", "vast"],
)
def test_files_that_are_no_plan(text, words):
    [(_, message)] = messages(text, "error")
    assert words in message


def assert_round_trip(draft: Draft):
    written = write_plan(draft)
    again = read_plan(written).draft
    assert write_plan(again) == written
    assert [q.but(origin="author") for q in again.questions] == [
        q.but(origin="author") for q in draft.questions
    ]
    assert {p.id: p.text for p in again.passages} == {p.id: p.text for p in draft.passages}
    assert (again.settings, again.look, again.dimensions) == (
        draft.settings,
        draft.look,
        draft.dimensions,
    )


@pytest.mark.parametrize("text", [PROSE, SLEEP, EVERY_TYPE, BRANCHING], ids=range(4))
def test_write_read_write(text):
    assert_round_trip(draft_of(text))


@pytest.mark.parametrize("slug", starters())
def test_starters_round_trip(slug):
    assert_round_trip(starters()[slug].draft)


words = st.text(min_size=1, max_size=30).map(lambda text: f"a{text}z") | st.sampled_from(
    ["No", "null", "- x", "#", "```"]
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    title=words,
    name=words,
    text=words,
    options=st.lists(words, min_size=2, max_size=3),
    notes=words,
)
def test_any_words_round_trip(title, name, text, options, notes):
    data = {
        "planType": "survey",
        "description": title,
        "intro": text,
        "dimensions": [{"name": name, "measures": text}],
        "questions": [{"text": text, "dimension": name, "options": options}],
        "tasks": [
            {"skill": s, "knowledge": f"Notes:\n{notes}"} for s in ("form", "connect", "share")
        ],
    }
    assert_round_trip(read_data(data).draft)
