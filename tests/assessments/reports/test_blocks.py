"""One list of blocks draws the page, the PDF and the email."""

import io
from dataclasses import replace
from typing import get_args

import pytest
from pypdf import PdfReader

from assessments.attempt import Attempt
from assessments.document.blocks import BlockName
from assessments.document.translating import translated
from assessments.publishing import live_document
from assessments.reports.blocks import BLOCKS
from assessments.reports.parts import parts_of
from assessments.reports.report import build_report
from assessments.results import standings
from assessments.results.anonymity.releasing import readable, release
from assessments.scoring.result import score_answers
from tests.support.plans import SLEEP, answers_by_text, document_of, edit, publish, published
from tests.support.respondent import Respondent
from tests.support.results import sent

NAMED = "contact: {name: optional}"
LETTER = r"""
report:
  - {block: cover}
  - {block: text, text: "## Dear {name}\n\nYou scored {score:Routine}, which is {level:Routine}."}
  - {block: chart}
  - {block: areas}
  - {block: text, text: Book a call., showIf: {dimension: Routine, level: Irregular}}
  - {block: text, text: Try a notebook., showIf: {question: q3, is: Often}}
"""
TYPES = """
planType: assessment
description: Animals
outcome: highest
dimensions: [{name: Fox, profile: {title: The Fox}}, Owl, Bear]
questions:
  - type: choice
    text: When do you work?
    options: [{text: At dusk, pointsTo: {Fox: 1}}, {text: At night, pointsTo: {Owl: 1}},
              {text: In summer, pointsTo: {Bear: 1}}]
"""
STEADY = {"q1": "Often", "q2": "Sometimes", "q3": "Never"}
IRREGULAR = {"q1": "Never", "q2": "Often", "q3": "Often"}


def answered(assessment, **answers):
    person = Respondent(f"/s/{assessment.slug}")
    return person.send(**answers)


def pdf_pages(person):
    pdf = person.client.get(person.path.replace("result/", "report.pdf")).content
    assert b"pdfuaid:part" in pdf
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def test_every_type_of_block_is_registered_and_has_its_templates(settings):
    assert set(BLOCKS) == set(get_args(BlockName))
    folder = settings.ASSET_DIR / "templates"
    assert {path.stem for path in (folder / "pdf/blocks").iterdir()} == set(BLOCKS)
    on_screen = {name for name, block_type in BLOCKS.items() if block_type.on_screen}
    assert {path.stem for path in (folder / "mail/blocks").iterdir()} == on_screen
    on_screen |= {"drawing", "offer"}  # the cover's own
    assert {path.stem for path in (folder / "respond/blocks").iterdir()} == on_screen


def test_the_page_and_the_pdf_fill_in_the_same_words_and_meet_the_same_conditions(author):
    assessment = published(author, SLEEP, NAMED, LETTER)
    low, high = answered(assessment, name="Al", **IRREGULAR), answered(assessment, **STEADY)
    for text in (low.text, " ".join(pdf_pages(low))):
        assert "Dear Al You scored 2 of 6, which is Irregular. At a glance" in text
        assert "Book a call. Try a notebook." in text
    for text in (high.text, " ".join(pdf_pages(high))):
        assert "Dear You scored 5 of 6, which is Steady." in text
        assert "Book a call." not in text
        assert "Try a notebook." not in text


@pytest.mark.parametrize("name", ["**Al** $x^2$", "<b>[a](https://example.org)", "{score:Worry}"])
def test_a_name_stays_as_it_was_typed(author, name):
    person = answered(published(author, SLEEP, NAMED, LETTER), name=name, **STEADY)
    assert f"Dear {name} You scored" in person.text
    assert f"Dear {name} You scored" in " ".join(pdf_pages(person))


def test_a_placeholder_outlives_a_rename_and_its_block_goes_with_its_area(author):
    assessment = published(author, SLEEP, LETTER)
    edit(assessment, "dimension", id="d1", set={"name": "Rhythm"})
    before = answered(publish(assessment), **IRREGULAR)
    assert "You scored 2 of 6, which is Irregular." in before.text
    edit(assessment, "remove-dimension", id="d1")
    after = answered(publish(assessment), q3="Often")
    assert "Try a notebook." in after.text
    assert "You scored" not in after.text
    assert "Book a call." not in after.text
    assert "Book a call." in before.open(before.path).text


@pytest.mark.parametrize("area", ["Routine", "routine"])
def test_a_placeholder_is_still_found_once_its_area_is_translated(area):
    table = f"{{Routine: Rhythmus, 'Score: {{score:{area}}}': 'Wert: {{score:{area}}}'}}"
    block = f"{{block: text, text: 'Score: {{score:{area}}}', showIf: {{question: q1, is: Often}}}}"
    document = document_of(SLEEP, f"report: [{block}]", f"translations: {{de: {table}}}")
    answers, german = answers_by_text(document, **STEADY), translated(document, "de")
    report = replace(build_report(german, score_answers(german, answers)), answers=answers)
    assert [part.text.plain for part in parts_of(german, report)] == ["Wert: 5 of 6"]


@pytest.mark.parametrize("language", ["en", "ar"])
def test_every_block_is_drawn_with_or_without_a_cover(author, language):
    charts = [f"{{block: chart, chart: {name}}}" for name in ("radar", "gauge", "quadrant")]
    button = "{block: button, title: Talk, action: {label: Book, url: example.org}}"
    listed = ", ".join([*charts, "table, answers, steps, areas", button, "pagebreak, notes"])
    assessment = published(author, SLEEP, f"language: {language}", f"report: [{listed}]")
    person = answered(assessment, **STEADY)
    assert person.markup.count('class="block ') == 8
    assert person.markup.count("<h1") == 1
    first, *_between, last = pdf_pages(person)
    assert "Sleep check" in first
    assert "Routine" not in last


def test_the_strongest_and_weakest_answers_follow_reversal_and_direction(author):
    more = "  - {text: I fret., dimension: Worry, type: matrix, rows: [By day, By night]}"
    assessment = published(author, SLEEP.rstrip("\n") + "\n" + more)
    rows = {"q4__r1": "Often", "q4__r2": "Never"}
    text = answered(assessment, q1="Sometimes", q2="Never", q3="Sometimes", **rows).text
    strongest, weakest = "Your strongest answer", "Your weakest answer"
    assert f"{strongest} I go to bed whenever. Never {weakest} I wake at the same time." in text
    assert f"{strongest} By night Never {weakest} By day Often" in text


def test_the_best_of_some_poor_answers_is_not_called_a_strength(author):
    plan = SLEEP.replace("[Never, Sometimes, Often]", "[Never, Rarely, Often, Always]")
    text = answered(published(author, plan), q1="Rarely", q2="Always", q3="Never").text
    assert "Your weakest answer I go to bed whenever. Always" in text
    assert "Your strongest answer" not in text


def test_the_cover_takes_the_authors_words(author):
    cover = "report: [{block: cover, text: 'You are {level}.'}]"
    person = answered(published(author, SLEEP, cover), **STEADY)
    assert "You are Rested." in person.text
    assert "You are Rested." in pdf_pages(person)[1]


def test_three_steps_come_from_the_weakest_areas_in_turn(author):
    plan = r"""
        planType: assessment
        description: Three
        answerScale: [Never, Sometimes, Often]
        dimensions:
          - {name: A, bands: [Low, Fair, {advice: "- Keep A."}]}
          - {name: B, bands: [Low, {advice: "- Mend B."}, High]}
          - {name: C, direction: negative, bands: [Low, Fair, {advice: "Go.\n- Cut C.\n- Log C."}]}
        questions: [{text: a, dimension: A}, {text: b, dimension: B}, {text: c, dimension: C}]
    """
    text = answered(published(author, plan), q1="Often", q2="Sometimes", q3="Often").text
    assert "Where to start C Cut C. B Mend B. C Log C. Area by area" in text


def test_a_type_is_not_called_better_and_can_have_its_own_block(author):
    assessment = published(author, TYPES)
    text = answered(assessment, q1="At dusk").text
    assert "No type is better than another. What you said When do you work? At dusk" in text
    assert "higher score is better" not in text
    own = """
        report:
          - {block: chart, chart: radar}
          - {block: text, text: 'Hi {type}', showIf: {type: The Fox}}
    """
    assessment = published(author, TYPES, own)
    assert "means a higher score. Hi The Fox" in answered(assessment, q1="At dusk").text
    assert "Hi " not in answered(assessment, q1="At night").text


def test_people_are_placed_once_thirty_have_answered(author):
    assessment = published(author, SLEEP, "report: [{block: standing, dimensions: Routine}]")
    first = answered(assessment, **STEADY)
    for number in range(28):
        answered(assessment, **(STEADY if number < 5 else IRREGULAR))
    assert "Where you stand" not in first.open(first.path).text
    assert "Typical 2 of 6 · You 2 of 6 In the middle" in answered(assessment, **IRREGULAR).text
    for text in (first.open(first.path).text, " ".join(pdf_pages(first))):
        assert "Higher than 80% of people" in text
        assert "Compared with 30 people" in text
    assessment.responses.latest("pk").delete()
    assert "Where you stand" not in first.open(first.path).text


def test_only_released_anonymous_responses_are_compared_with(author):
    assessment = published(author, SLEEP, "anonymous: true", "report: [standing]")
    for _ in range(30):
        person = answered(assessment, **STEADY)
    assert readable(assessment).count() < 30
    assert "Where you stand" not in person.text
    for _ in range(7):
        person = answered(assessment, **STEADY)
    assert 30 <= readable(assessment).count() < 37
    assert f"Compared with {readable(assessment).count()} people" in person.text


def test_a_block_does_not_tell_the_author_an_anonymous_persons_group(author, as_author):
    team = "  - {text: Your team, type: choice, options: [Red, Blue], grouping: true}"
    block = "report: [cover, {block: text, text: Go Reds, showIf: {question: q4, is: Red}}]"
    assessment = published(author, f"{SLEEP.rstrip()}\n{team}", "anonymous: true", block)
    for _ in range(5):
        person = answered(assessment, q4="Red", **STEADY)
    release(assessment, everything=True)
    address = f"/plans/{assessment.pk}/results/{readable(assessment)[0].public_id}/report.pdf"
    authors = PdfReader(io.BytesIO(as_author.get(address).content)).pages[1].extract_text()
    assert "Go Reds" in pdf_pages(person)[1]
    assert "Rested" in authors
    assert "Go Reds" not in authors


def test_norms_place_the_very_first_person(author):
    norms = "report: [{block: standing, norms: {Routine: {mean: 4, sd: 1}}}]"
    text = answered(published(author, SLEEP, norms), **STEADY).text
    assert "Routine Typical 4 of 6 · You 5 of 6 Higher than 84% of people" in text
    assert "Worry" not in text


@pytest.mark.parametrize(("setting", "is_placed"), [("", True), ("wellbeing: true", False)])
def test_the_standard_report_places_people_unless_it_is_about_health(author, setting, is_placed):
    assessment = published(author, SLEEP, setting)
    sent(assessment, answers_by_text(live_document(assessment), **IRREGULAR), 29)
    assert ("Higher than 96% of people" in answered(assessment, **STEADY).text) == is_placed


def test_someone_who_is_erased_and_replaced_no_longer_counts_in_placing(author):
    assessment = published(author, SLEEP)
    steady = answers_by_text(live_document(assessment), **STEADY)
    attempt = Attempt.of(sent(assessment, steady, 29))
    lower = sent(assessment, answers_by_text(live_document(assessment), **IRREGULAR))
    assert standings.standings_of(attempt, attempt.score())["d1"].below == 1 / 30
    lower.delete()
    sent(assessment, steady)
    assert standings.standings_of(attempt, attempt.score())["d1"].below == 0


def test_placing_costs_a_few_people_one_count_and_a_crowd_nothing(
    author, django_assert_num_queries, monkeypatch
):
    assessment = published(author, SLEEP)
    answers = answers_by_text(live_document(assessment), **STEADY)
    attempt = Attempt.of(sent(assessment, answers, 29))
    result = attempt.score()
    with django_assert_num_queries(1):
        assert standings.standings_of(attempt, result) == {}
    monkeypatch.setattr(standings, "CROWD", 30)
    sent(assessment, answers)
    assert standings.standings_of(attempt, result)["d1"].count == 30
    sent(assessment, answers)
    with django_assert_num_queries(0):
        assert standings.standings_of(attempt, result)["d1"].count == 30
    later = standings.monotonic() + standings.KEPT_SECONDS
    monkeypatch.setattr(standings, "monotonic", lambda: later)
    assert standings.standings_of(attempt, result)["d1"].count == 31


def test_a_result_that_is_headed_by_the_title_does_not_repeat_it(author):
    untotalled = SLEEP.replace("total: {bands: [Restless, Rested]}", "")
    alike = STEADY | {"q2": "Never"}  # so that no area is best
    assert "Your result Sleep check " in answered(published(author, untotalled), **alike).text
    assert "Your result · Sleep check " in answered(published(author, SLEEP), **STEADY).text
