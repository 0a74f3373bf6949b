import io
from datetime import UTC, date, datetime

import pytest
from openpyxl import load_workbook

from assessments.flows.exam.grading import regrade
from assessments.publishing import live_document
from tests.assessments.responding.test_answering import GOOD
from tests.support.exams import ESSAY, EXAM, NAMED, RIGHT, exam, sit
from tests.support.plans import SLEEP, edit, publish, published
from tests.support.respondent import Respondent
from tests.support.results import PULSE, Results, sent

pytestmark = pytest.mark.once
TEXTS = ["=1+1", "+44 20", "@sum", "-2+3", "#N/A", "007", "1e5", "12", "Two\nlines", "naïve 中文"]


def workbook(results, **query):
    return load_workbook(io.BytesIO(results.get("results-xlsx", **query).getvalue()))


def test_in_a_workbook_text_stays_text_and_numbers_are_numbers(author, as_author):
    results = Results(as_author, published(author, PULSE.replace("anonymous: true", "")))
    for text in TEXTS:
        sent(results.assessment, {"mood": 7, "why": text}, when=datetime(2030, 1, 1, 9, tzinfo=UTC))
    book = workbook(results)
    header, *rows = book["Responses"].rows
    assert book.sheetnames == ["Responses", "Codebook"]
    assert [cell.value for cell in header][3:7] == ["4. Why?", "Reference", "Sent (UTC)", "Version"]
    assert [(row[3].value, row[3].data_type) for row in rows] == [(text, "s") for text in TEXTS]
    *answers, _why, _reference, when, version = (cell.value for cell in rows[0][:7])
    assert (answers, when.isoformat(), version) == ([None, None, 7], "2030-01-01T09:00:00", 1)
    assert [row["why"] for row in results.rows()][:4] == [f"'{text}" for text in TEXTS[:4]]


def test_an_authors_words_are_no_formula_either(author, as_author):
    plan = SLEEP.replace("Worry", "=Worry").replace("I wake at", "=I wake at")
    results = Results(as_author, published(author, plan))
    cells = [cell for sheet in workbook(results) for row in sheet.rows for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}
    assert results.rows("results-codebook")[3]["meaning"] == "'=I wake at the same time."


def test_rows_beyond_a_sheets_room_go_on_another(author, as_author, monkeypatch):
    monkeypatch.setattr("assessments.results.workbook.MOST_ROWS", 2)
    monkeypatch.setattr("assessments.exports.FEW_ANSWERS", 0)
    results = Results(as_author, published(author, PULSE.replace("anonymous: true", "")))
    sent(results.assessment, {"mood": 7}, 4, datetime(2030, 1, 1, tzinfo=UTC))
    *sheets, _codebook = workbook(results)
    assert [sheet.max_row - 1 for sheet in sheets] == [2, 2]
    assert sheets[1]["F2"].value.date() == date(2030, 1, 1)


def test_points_are_after_reversal_and_add_up_to_the_score(author, as_author):
    results = Results(as_author, published(author, SLEEP))
    Respondent(results.assessment.share_url).send(**GOOD)
    assert list(results.rows(values="points")[0].values())[3:9] == ["3", "3", "2", "6", "2", "8"]


def test_an_exams_points(author, as_author):
    results = Results(as_author, exam(author, plan=EXAM + ESSAY))
    sit(results.assessment, **RIGHT | {"q1": "Neon", "q6__r2": "Water", "q7": "For water"})
    row = results.rows(values="points")[0]
    columns = ["q1", "q2", "q3", "q5", "q6.r1", "q6.r2", "q7", "points"]
    assert [row[column] for column in columns] == ["0", "2", "1", "1", "1", "0", "", "6"]


def test_a_workbook_is_headed_as_the_screen_is(author, as_author):
    results = Results(as_author, published(author, PULSE.replace("anonymous: true", NAMED)))
    sent(results.assessment, {"mood": 7, "why": "Pay"}, name="Al")
    edit(results.assessment, "remove-question", id="mood")
    publish(results.assessment)
    book = workbook(results)
    header, row = book["Responses"].values
    assert header[:4] == ("Name", "1. Team?", "2. Which ward?", "3. Why?")
    assert (header[4], row[:5]) == ("(Until version 1) Recommend us?", ("Al", None, None, "Pay", 7))
    assert [line[0] for line in book["Codebook"].values][1:] == list(header)
    assert (book["Codebook"]["A5"].value, book["Codebook"]["B5"].value) == ("3. Why?", "why")


def test_so_is_a_ratings(author, as_author):
    plan = SLEEP.replace("planType: assessment", "planType: report")
    results = Results(as_author, published(author, plan))
    edit(results.assessment, "question", id="q1", set={"text": "Is {subject} rested?"})
    publish(results.assessment)
    header = next(workbook(results)["Responses"].values)
    assert header[:4] == ("Rated", "Rated by", "Round", "Routine")
    assert "1. Is … rested?" in header


def test_an_exams_workbook_opens_on_marks_that_add_up(author, as_author):
    results = Results(as_author, exam(author, "", NAMED, plan=EXAM + ESSAY))
    answers = {"q1": "a", "q3": "green", "q5": 73.5, "q7": "For water"}
    match = live_document(results.assessment).questions[5].rows[0].match
    sent(results.assessment, answers | {"q6": {"r1": match}}, name="Al", marks={"q7": 1.5})
    sent(results.assessment, answers, name="Cy")
    book = workbook(results)
    header, al, cy = (row[: next(book.active.values).index("Group")] for row in book.active.values)
    assert book.sheetnames == ["Marks", "Responses", "Codebook"]
    assert header[:5] == ("Name", "Points", "Out of", "Mark (%)", "Passed")
    assert header[-5:-3] == ("6. Match them. (out of 2)", "7. Why branch? (out of 2)")
    assert (al[:2], al[-10:-3]) == (("Al", 4.5), (1, None, 0, None, 1, 1, 1.5))
    assert (cy[4], cy[-4]) == ("provisional", None)
    assert "For water" in list(book["Responses"].values)[1]


def test_an_essay_exports_no_more_than_it_is_now_worth(author, as_author):
    results = Results(as_author, exam(author, plan=EXAM + ESSAY))
    sent(results.assessment, {"q7": "For water"}, marks={"q7": 2})
    edit(results.assessment, "question", id="q7", set={"points": 1})
    regrade(publish(results.assessment))
    assert [(row["q7"], row["points"]) for row in results.rows(values="points")] == [("1", "1")]


def test_the_codebook_explains_every_column_of_every_version(author, as_author):
    results = Results(as_author, published(author, SLEEP))
    Respondent(results.assessment.share_url).send(**GOOD)
    edit(results.assessment, "question", id="q1", set={"text": "I wake on time."})
    edit(results.assessment, "remove-question", id="q2")
    publish(results.assessment)
    book = {row["column"]: row for row in results.rows("results-codebook")}
    assert list(book) == list(results.rows()[0])
    assert (book["q1"]["meaning"], book["q1"]["versions"]) == ("I wake on time.", "1, 2")
    assert book["q1"]["notes"] == "Version 1 asked: “I wake at the same time.”"
    assert book["q2"]["values"] == "Never = 3; Sometimes = 2; Often = 1"
    assert (book["q2"]["area"], book["q2"]["versions"]) == ("Routine", "1")
