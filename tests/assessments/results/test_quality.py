import csv
import json
import os
import random
from pathlib import Path

import pytest
from django.core.management import call_command
from django.http import QueryDict
from django.utils import timezone

from assessments.models import Response
from assessments.publishing import live_document
from assessments.results.analysis.quality import quality_of
from assessments.results.analysis.study import study_of
from assessments.results.answerfile import read_answers
from tests.support.plans import edit, publish, published
from tests.support.results import Results

pytestmark = pytest.mark.once
SAMPLES = Path(os.environ.get("FORMWRIGHT_TEST_SAMPLES", "missing"), "samples/responses")
needs_samples = pytest.mark.skipif(
    not SAMPLES.exists(), reason="FORMWRIGHT_TEST_SAMPLES does not name a folder of public samples"
)


def plan_of(plan_type, questions, **more):
    return json.dumps({"planType": plan_type, "description": "T", "questions": questions, **more})


def scale(key, steps="12345", **more):
    return {"id": key, "text": f"Item {key}", "options": list(steps), **more}


def keyed(key, right, steps="1234"):
    options = [{"text": step, "correct": step == right} for step in steps]
    return {"id": key, "type": "choice", "text": f"Item {key}", "options": options}


def table(rows):
    header = ",".join(f"q{n}" for n in range(1, len(rows[0]) + 1))
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


@pytest.fixture
def answered(author, as_author, tmp_path, capsys):
    """Stores a file's answers, and holds the page's figures to those that the command prints."""

    def store(plan, text):
        (tmp_path / "plan.yaml").write_text(plan)
        (tmp_path / "answers.csv").write_text(text)
        call_command("score", str(tmp_path / "plan.yaml"), str(tmp_path / "answers.csv"), "--stats")
        results = Results(as_author, assessment := published(author, plan))
        results.printed = json.loads(capsys.readouterr().out)["dimensions"]
        done = {
            "assessment": assessment,
            "version": assessment.live,
            "submitted_at": timezone.now(),
        }
        people = read_answers(live_document(assessment), text).answers
        outcome = {"points": 0, "out_of": 0, "percent": 0, "passed": None, "unmarked": []}
        Response.objects.bulk_create(Response(answers=a, outcome=outcome, **done) for a in people)
        quality = quality_of(study_of(assessment, QueryDict()))
        for area in quality.areas:
            printed = results.printed[area.name]
            assert area.alpha == pytest.approx(printed["alpha"], abs=1e-6)
            fits = {item.points.term.id: item.figures.item_total for item in area.items}
            assert fits == pytest.approx(
                {k: v["itemTotal"] for k, v in printed["items"].items()}, abs=1e-6
            )
        results.advice = {item.points.term.id: item.advice.title for item in quality.flagged}
        return results

    return store


def attitudes(people, signs):
    dice = random.Random(4)
    bents = [dice.gauss(0, 1) for _ in range(people)]
    return table(
        [
            [min(max(round(3 + sign * bent + dice.gauss(0, 0.7)), 1), 5) for sign in signs]
            for bent in bents
        ]
    )


def figures(area, name, places):
    return [round(item[name], places) for item in area["items"].values()]


def test_too_early_to_tell(answered):
    results = answered(plan_of("assessment", [scale("q1"), scale("q2")]), attitudes(19, [1, -1]))
    text = results.text("results-quality")
    assert "Too early to tell" in text
    assert "alpha" not in text


def test_forgotten_reversals_are_found_until_they_are_mended(answered):
    plan = plan_of("assessment", [scale(f"q{n}") for n in range(1, 6)])
    results = answered(plan, attitudes(60, [1, -1, 1, -1, 1]))
    assert results.advice == dict.fromkeys(["q2", "q4"], "This question may need reversing")
    link = f"/plans/{results.assessment.pk}/questions/?open=q2#question-q2"
    assert link in results.get("results-quality").content.decode()
    assert 'id="question-q2"' in results.client.get(link).content.decode()

    for key in ("q2", "q4"):
        edit(results.assessment, "question", id=key, set={"reverse": True})
    publish(results.assessment)
    assert "No question stands out as a problem. Total Very consistent" in results.text(
        "results-quality"
    )


def test_a_stranger_among_the_questions_and_a_needless_reversal(answered):
    plan = [scale(f"q{n}") for n in range(1, 5)]
    people = attitudes(150, [1, 1, 1, 0])
    assert answered(plan_of("assessment", plan), people).advice == {
        "q4": "This question may not belong here"
    }
    plan[0]["reverse"] = True
    assert answered(plan_of("assessment", plan), people).advice == {
        "q1": "This question may be wrongly reversed"
    }


def test_a_wrong_key_is_found_by_who_chose_what(answered):
    dice = random.Random(2)
    rows = [
        [1 if dice.random() < n / 80 else dice.choice([2, 3]) for _ in range(10)] for n in range(80)
    ]
    plan = plan_of("exam", [keyed(f"q{n}", "2" if n == 3 else "1") for n in range(1, 11)])
    results = answered(plan, table(rows))
    assert results.advice == {"q3": "Check this key"}
    text = results.text("results-quality")
    assert "tend to choose “1”, which is marked wrong" in text
    assert "Nobody chose “4”" in text
    rest = [(row.count(1) - 1) / 9 for row in rows if row[2] == 1]
    assert f"1 they got {sum(rest) / len(rest):.0%} on the rest" in text


@needs_samples
def test_the_big_five(answered):
    text = (SAMPLES / "bfi.csv").read_text()
    turned = {"A1", "C4", "C5", "E1", "E2", "O2", "O5"}

    def plan(reverse):
        keys = [f"{area}{n}" for area in "ACENO" for n in range(1, 6)]
        questions = [scale(k, "123456", dimension=k[0], reverse=k in reverse) for k in keys]
        areas = [{"name": area, "format": "mean"} for area in "ACENO"]
        return plan_of("assessment", questions, dimensions=areas)

    results = answered(plan(turned), text)
    alphas = [round(area["alpha"], 3) for area in results.printed.values()]
    assert alphas == [0.703, 0.727, 0.762, 0.814, 0.6]
    agreeable = results.printed["A"]
    assert (round(agreeable["mean"], 3), round(agreeable["sd"], 3)) == (4.652, 0.898)
    assert figures(agreeable, "itemTotal", 2) == [0.31, 0.56, 0.59, 0.39, 0.49]
    assert figures(agreeable, "alphaIfDropped", 2) == [0.72, 0.62, 0.6, 0.69, 0.64]
    assert results.advice == {}
    assert answered(plan(()), text).advice == dict.fromkeys(
        turned, "This question may need reversing"
    )


@needs_samples
def test_the_law_school_admission_test(answered):
    plan = plan_of("exam", [keyed(f"Q{n}", "1", "01") for n in range(1, 6)])
    total = answered(plan, (SAMPLES / "lsat6.csv").read_text()).printed["Total"]
    assert round(total["alpha"], 3) == 0.295
    assert figures(total, "mean", 3) == [0.924, 0.709, 0.553, 0.763, 0.87]
    assert figures(total, "itemTotal", 3) == [0.113, 0.153, 0.173, 0.144, 0.122]


@needs_samples
def test_the_science_test_with_a_suspect_key(answered):
    _header, *rows = csv.reader((SAMPLES / "sat12.csv").read_text().splitlines())
    text = table([["" if cell == "8" else cell for cell in row[-32:]] for row in rows])
    key = "14523121312421534414334135131545"
    results = answered(
        plan_of("exam", [keyed(f"q{n}", k, "12345") for n, k in enumerate(key, 1)]), text
    )
    total = results.printed["Total"]
    assert (round(total["alpha"], 3), figures(total, "itemTotal", 3)[-1]) == (0.798, 0.037)
    assert [k for k, title in results.advice.items() if title == "Check this key"] == ["q32"]
    assert "tend to choose “3”" in results.text("results-quality")
    rekeyed = [keyed(f"q{n}", k, "12345") for n, k in enumerate(key[:-1] + "3", 1)]
    total = answered(plan_of("exam", rekeyed), text).printed["Total"]
    assert figures(total, "itemTotal", 3)[-1] == 0.203
