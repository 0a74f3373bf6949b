"""Scoring, with values worked out by hand. The instruments lend their rules, never their words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assessments.scoring.bands import range_labels, spread_starts
from assessments.scoring.result import score_answers
from assessments.scoring.tally import Span
from tests.support.plans import answers_by_text, document_of


def items(count, low, high, dimension="Score", reverse=(), extra=None):
    options = ", ".join(f"{{text: '{n}', points: {n}}}" for n in range(low, high + 1))
    return "\n".join(
        f"- {{text: Item, dimension: {dimension}, reverse: {n in reverse}, options: [{options}]"
        f"{(extra or {}).get(n, '')}}}"
        for n in range(1, count + 1)
    )


def plan(dimensions, *questions, more=""):
    return document_of(
        f"planType: assessment\n{more}\ndimensions: {dimensions}\nquestions:", *questions
    )


def score(document, *given):
    texts = {f"q{n}": text for n, text in enumerate(given, 1) if text is not None}
    return score_answers(document, answers_by_text(document, **texts))


def bands(*starts):
    return "[" + ", ".join(f"{{name: From {start}, from: {start}}}" for start in starts) + "]"


class TestNineItemScreen:
    document = plan(
        f"[{{name: Score, direction: negative, minAnswered: 7, bands: {bands(0, 5, 10, 15, 20)}}}]",
        items(9, 0, 3, extra={9: ", alert: {above: 0, text: Please talk to someone.}"}),
    )

    @pytest.mark.parametrize(
        ("given", "value", "band"),
        [
            ([0] * 9, 0, "From 0"),
            ([1, 1, 1, 1, 0, 0, 0, 0, 0], 4, "From 0"),
            ([1, 1, 1, 1, 1, 0, 0, 0, 0], 5, "From 5"),
            ([3, 3, 3, 3, 3, 3, 2, 0, 0], 20, "From 20"),
            ([1, 1, 1, 1, 0, 0, 0, None, 0], 4.5, "From 0"),
            ([2, 2, 2, 2, 2, 2, 2, None, None], 18, "From 15"),
        ],
    )
    def test_sums_and_prorates(self, given, value, band):
        result = score(self.document, *given).scores[0]
        assert (result.value, result.band.name) == (value, band)

    def test_three_blanks_void_it(self):
        result = score(self.document, 3, 3, 3, 3, 3, 3).scores[0]
        assert (result.value, result.band) == (None, None)

    def test_item_nine_raises_its_message_whatever_the_total(self):
        assert [a.text for a in score(self.document, *[0] * 8, 1).alerts] == [
            "Please talk to someone."
        ]
        assert len(score(self.document, *[None] * 8, 1).alerts) == 1
        assert score(self.document, *[3] * 8, 0).alerts == ()


@pytest.mark.parametrize(("last", "band"), [(2, "From 10"), (3, "From 15")])
def test_seven_item_screen(last, band):
    document = plan(f"[{{name: Score, bands: {bands(0, 5, 10, 15)}}}]", items(7, 0, 3))
    result = score(document, *[2] * 6, last).scores[0]
    assert (result.value, result.band.name) == (12 + last, band)


@pytest.mark.parametrize(
    ("given", "value"),
    [
        ([5, 1] * 5, 100),
        ([1, 5] * 5, 0),
        ([4, 2, 5, 1, 4, 2, 4, 3, 3, 2], 75),
        ([5, 1] * 4 + [None, None], 90),
    ],
)
def test_usability_scale(given, value):
    document = plan(
        "[{name: Score, multiplier: 2.5, offset: -25, blanks: midpoint}]",
        items(10, 1, 5, reverse=(2, 4, 6, 8, 10)),
    )
    assert score(document, *given).scores[0].value == value


def test_three_doubled_sums_each_with_its_own_bands():
    cuts = {"D": (0, 10, 14, 21, 28), "A": (0, 8, 10, 15, 20), "S": (0, 15, 19, 26, 34)}
    dimensions = ", ".join(
        f"{{name: {n}, multiplier: 2, bands: {bands(*c)}}}" for n, c in cuts.items()
    )
    document = plan(f"[{dimensions}]", *(items(7, 0, 3, name) for name in cuts))
    assert [(s.value, s.band.name) for s in score(document, *[1] * 21).scores] == [
        (14, "From 14"),
        (14, "From 10"),
        (14, "From 0"),
    ]


def test_traits_are_means_with_no_total_and_no_good_end():
    document = plan(
        "[{name: Score, format: mean, direction: neutral}]", items(4, 1, 6, reverse=(1,))
    )
    result = score(document, 2, 4, 3, None)
    assert (result.scores[0].value, result.scores[0].tone, result.total) == (4, "neutral", None)


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ("format: sum", 6),
        ("format: mean", 2),
        ("format: percent", 50),
        ("format: count", 1),
        ("blanks: zero", 4),
        ("blanks: zero, format: mean", pytest.approx(4 / 3)),
        ("blanks: midpoint, multiplier: -1, offset: 10", 4),
    ],
)
def test_formats_and_blank_rules(keys, value):
    assert (
        score(plan(f"[{{name: Score, {keys}}}]", items(3, 0, 4)), 4, 0, None).scores[0].value
        == value
    )


def test_a_blank_counted_as_zero_follows_the_formula_but_never_beats_an_answer():
    percent = plan("[{name: Score, format: percent, blanks: zero}]", items(2, 1, 5))
    assert score(percent, 1, None).scores[0].value == -12.5
    worry = plan(
        "[{name: Score, direction: negative, blanks: zero}]", items(2, 1, 5), more="total: yes"
    )
    assert score(worry, 1, None).total.value == score(worry, 1, 1).total.value == 10


def test_weights():
    weighted = items(2, 1, 5, extra={1: ", weight: 3"})
    assert score(plan("[Score]", weighted), 5, 1).scores[0].value == 16
    assert score(plan("[{name: Score, format: mean}]", weighted), 5, 1).scores[0].value == 4
    assert score(plan("[{name: Score, format: percent}]", weighted), 5, 1).scores[0].value == 75


def test_tenths_do_not_miss_their_cut_off():
    tenths = "- {text: T, dimension: Score, options: [{text: a, points: %s}, {text: b, points: 0}]}"
    document = plan(f"[{{name: Score, bands: {bands(0, 0.8)}}}]", tenths % 0.1, tenths % 0.7)
    assert score(document, "a", "a").scores[0].band.name == "From 0.8"


class TestTotal:
    dimensions = "[Good, {name: Bad, direction: negative}, {name: Trait, direction: neutral}]"
    questions = (items(2, 1, 5, "Good"), items(2, 1, 5, "Bad"), items(1, 1, 5, "Trait"))

    @pytest.mark.parametrize(("direction", "value"), [("positive", 18), ("negative", 6)])
    def test_mirrors_what_points_the_other_way_and_skips_the_neutral(self, direction, value):
        document = plan(self.dimensions, *self.questions, more=f"total: {{direction: {direction}}}")
        total = score(document, 5, 4, 1, 2, 5).total
        assert (total.value, total.span.low, total.span.high, total.tone) == (value, 4, 20, "good")

    def test_is_void_if_a_part_is(self):
        assert (
            score(plan(self.dimensions, *self.questions, more="total: true"), 5, 4).total.value
            is None
        )


def test_a_hidden_question_is_neither_scored_nor_prorated():
    document = plan("[Score]", items(2, 1, 5, extra={2: ", showIf: {question: q1, below: 3}"}))
    result = score(document, 5, 5).scores[0]
    assert (result.value, result.span.high, result.band.name) == (5, 5, "High")
    assert score(document, 2, 5).scores[0].value == 7


def test_an_unscored_option_is_a_blank():
    options = "options: [Low, Mid, High, {text: Unseen, unscored: true}]"
    document = plan("[Score]", *[f"- {{text: T, dimension: Score, {options}}}"] * 2)
    assert score(document, "High", "Unseen").scores[0].value == 6


def test_a_matrix_scores_each_row():
    rows = "rows: [One, {text: Two, reverse: true}], options: [A, B, C]"
    document = plan("[Score]", f"- {{type: matrix, text: T, dimension: Score, {rows}}}")
    top = document.questions[0].options[2].id
    assert score_answers(document, {"q1": {"r1": top, "r2": top}}).scores[0].value == 4


@pytest.mark.parametrize(
    ("ties", "given", "winners"),
    [
        ("first", ["Bark", "Bark"], ["Dog"]),
        ("first", ["Bark", "Purr"], ["Cat"]),
        ("all", ["Bark", "Purr"], ["Cat", "Dog"]),
    ],
)
def test_which_type_are_you(ties, given, winners):
    options = "[{text: Purr, pointsTo: {Cat: 2}}, {text: Bark, pointsTo: {Dog: 2}}]"
    question = f"- {{type: choice, text: T, options: {options}}}"
    document = plan("[Cat, Dog]", question, question, more=f"outcome: highest\nties: {ties}")
    assert [d.profile.title for d in score(document, *given).highest] == winners


@pytest.mark.parametrize(
    ("question", "answer", "points"),
    [
        ("{options: [{text: A, correct: true}, B], points: 2}", "a", 2),
        ("{options: [{text: A, correct: true, points: 3}, B]}", "A", 3),
        ("{options: [{text: A, correct: true}, B]}", "B", 0),
        ("{options: [{text: A, correct: true}, {text: B, correct: true}, C, D]}", "B; A", 2),
        ("{options: [{text: A, correct: true}, {text: B, correct: true}, C, D]}", "A", 1),
        ("{options: [{text: A, correct: yes, points: 3}, {text: B, correct: yes}, C]}", "B", 1),
        ("{options: [{text: A, correct: yes}, {text: B, correct: yes}, C], points: 5}", "B", 2.5),
        ("{options: [{text: A, correct: true}, {text: B, points: -1}]}", "B", -1),
        ("{options: [{text: A, correct: true}, {text: B, correct: true}, C, D]}", "A;B;C;D", 0),
        (
            "{options: [{text: A, correct: true}, {text: B, correct: true}, C], partialCredit: no}",
            "A",
            0,
        ),
        ("{type: truefalse, answer: false}", "False", 1),
        ("{type: text, accepted: [New York, NYC]}", "new   YORK", 1),
        ("{type: text, answer: it's}", "it’s", 1),
        ("{type: text, answer: Co, matchCase: true}", "CO", 0),
        ("{type: number, answer: 0.3, tolerance: 0.1}", "0,4", 1),
        ("{type: number, answer: 0.3, tolerance: 0.1}", "0.41", 0),
        ("{type: number, answer: 0}", "0", 1),
    ],
)
def test_marking(question, answer, points):
    document = document_of(f"planType: exam\nquestions:\n- {question}")
    result = score(document, answer)
    assert (document.dimensions[0].name, result.scores[0].value) == ("Total", points)
    assert result.mark.points == points


@pytest.mark.parametrize(
    ("given", "span", "labels"),
    [
        ([None] * 3, Span(5, 25, True), ["5–11", "12–18", "19–25"]),
        ([None] * 3, Span(4, 20, True), ["4–9", "10–14", "15–20"]),
        ([None, 6, None], Span(0, 9, True), ["0–5", "6–7", "8–9"]),
        ([None] * 2, Span(1, 5), ["< 3", "≥ 3"]),
    ],
)
def test_bands_spread_evenly(given, span, labels):
    assert range_labels(spread_starts(given, span), span) == labels


def test_a_reversal_to_zero_is_not_counted_for_its_rounding_error():
    options = "[{text: A, points: -0.3}, {text: B, points: 3.3}, {text: C, points: 3.6}]"
    item = f"- {{text: Item, dimension: Score, reverse: true, options: {options}}}"
    assert score(plan("[{name: Score, format: count}]", item), "B").scores[0].value == 0


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    answers=st.lists(st.none() | st.integers(1, 5), min_size=4, max_size=4),
    form=st.sampled_from(["sum", "mean", "percent"]),
    blanks=st.sampled_from(["prorate", "midpoint"]),
)
def test_reversing_every_item_mirrors_the_score(answers, form, blanks):
    dimension = f"[{{name: Score, format: {form}, blanks: {blanks}}}]"
    plain = score(plan(dimension, items(4, 1, 5)), *answers).scores[0]
    flipped = score(plan(dimension, items(4, 1, 5, reverse=range(5))), *answers).scores[0]
    if any(answers):
        assert plain.value + flipped.value == pytest.approx(plain.span.low + plain.span.high)
    else:
        assert plain.value is flipped.value is None


def test_a_changed_copy_of_a_question_is_scored_afresh():
    document = document_of(
        "planType: assessment\ndescription: Sleep\nquestions: [{text: I rest., dimension: Rest}]"
    )
    (question,) = document.questions
    answers = {question.id: question.options[0].id}
    assert list(score_answers(document, answers).values.values()) == [1]
    again = document.model_copy(
        update={"questions": (question.model_copy(update={"reverse": True}),)}
    )
    assert list(score_answers(again, answers).values.values()) == [5]
