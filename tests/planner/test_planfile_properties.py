"""Whole plans of every type, made up from a fixed seed, survive being written and read."""

import yaml
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from assessments.document.values import fold
from assessments.themes.presets import PRESETS
from planner.assemble import assemble
from planner.draft.matrix import MATRIX
from planner.planfile.reader import read_plan
from planner.planfile.writer import write_plan

LOOKS_LIKE_YAML = [
    "No",
    "on",
    "010",
    "1:30",
    "1e3",
    "~",
    "- x",
    "a: b",
    "#1",
    "*a",
    "'",
    "2030-01-31",
]
LOOKS_LIKE_A_PLAN = ["Notes:", "Dim1=Rest", "theme=Noir", "3 questions", "---", "```", "a; b, c"]
line = st.sampled_from(LOOKS_LIKE_YAML + LOOKS_LIKE_A_PLAN) | st.text(max_size=8).map("a{}z".format)
passage = st.lists(line, min_size=1, max_size=3).map("\n\n".join)
number = st.integers(-20, 20).map(lambda tenths: tenths / 10)
yes_or_no = st.booleans()


def one_of(words):
    return st.sampled_from(words.split())


def some(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def lines(most=3):
    return st.lists(line, min_size=2, max_size=most, unique_by=lambda t: fold("".join(t.split())))


def options(**more):
    return lines().flatmap(
        lambda texts: st.tuples(*(some({"text": st.just(t)}, **more) for t in texts)).map(list)
    )


def kind(names, **required):
    return some({"type": one_of(names), **required})


ASKED = st.one_of(
    kind("scale choice dropdown checkboxes ranking", options=options(points=number)),
    kind("scale", options=lines(), reverse=yes_or_no, weight=st.sampled_from([0.5, 1, 3])),
    kind("matrix", options=lines(), rows=options(reverse=yes_or_no)),
    kind("number", minimum=number, maximum=st.integers(3, 9)),
    kind("rating", lowLabel=line, highLabel=line),
    kind("text longtext yesno email date", required=yes_or_no),
)
KEYED = st.one_of(
    kind("choice checkboxes", options=options(correct=yes_or_no), explanation=passage),
    kind("text", accepted=lines(), matchCase=yes_or_no),
    kind("number", answer=number, tolerance=number.map(abs), points=st.integers(1, 3)),
    kind("truefalse", answer=yes_or_no),
    kind("matching", rows=lines().map(lambda texts: [{"text": t, "match": t} for t in texts])),
)
SCORING = {
    "direction": one_of("positive negative neutral"),
    "format": one_of("sum mean percent count"),
    "multiplier": number.filter(bool),
    "offset": number,
    "bands": lines().flatmap(
        lambda names: st.tuples(
            *(some({"name": st.just(name)}, text=passage, advice=passage) for name in names)
        ).map(list)
    ),
}
SETTINGS = {
    "language": one_of("en es ar zh no"),
    "audience": line,
    "intro": passage,
    "closing": passage,
    "paging": one_of("all section question"),
    "anonymous": yes_or_no,
    "contact": some(name=one_of("off optional required"), consent=line),
    "look": some(theme=st.sampled_from(list(PRESETS)), words=line, brand=one_of("#123456 #000000")),
    "share": some(once=yes_or_no, cap=st.integers(1, 99), closes=st.just("2031-03-30 02:30")),
}
OWN_SETTINGS = {
    "exam": {"exam": some(passMark=st.integers(0, 100), minutes=st.integers(1, 90))},
    "consultation": {"expert": some(name=line, persona=passage, knowledge=passage)},
    "report": {"rating": some(minGroup=st.integers(3, 9), notObserved=yes_or_no)},
    "learn": {"deck": some(newPerDay=st.integers(1, 50))},
}


@st.composite
def plans(draw):
    plan_type, names = draw(st.sampled_from(list(MATRIX))), draw(lines())
    scored = "scale" in MATRIX[plan_type]
    area = some(measures=line, **SCORING) if scored else some(measures=line)
    body = {"exam": KEYED, "learn": kind("card", back=passage)}.get(plan_type, ASKED)
    wording = some({"text": passage, "dimension": st.sampled_from(names)}, help=line)
    more = OWN_SETTINGS.get(plan_type, {}) | ({"total": some(**SCORING)} if scored else {})
    return draw(some({"description": line}, **SETTINGS, **more)) | {
        "planType": plan_type,
        "dimensions": [draw(area) | {"name": name} for name in names],
        "questions": [draw(body) | draw(wording) for _ in range(draw(st.integers(1, 5)))],
        "tasks": [{"skill": s, "knowledge": f"Notes:\n{draw(line)}"} for s in MATRIX[plan_type]],
    }


@settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],  # shrinking a whole plan takes minutes
)
@given(plans())
def test_a_plan_read_back_is_the_same_plan(data):
    draft = read_plan(yaml.safe_dump(data)).draft
    assert len(draft.questions) == len(data["questions"])
    written = write_plan(draft)
    again = read_plan(written).draft
    assert write_plan(again) == written
    assert assemble(again) == assemble(draft)
    assert again.sharing == draft.sharing
    assert [again.task(s).notes for s in draft.skills] == [
        draft.task(s).notes for s in draft.skills
    ]
