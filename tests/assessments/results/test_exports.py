import io
from datetime import UTC, date, datetime

import pytest
from openpyxl import load_workbook

from tests.assessments.responding.test_answering import GOOD
from tests.support.exams import ESSAY, EXAM, RIGHT, exam, sit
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
    assert [cell.value for cell in header] == list(results.rows()[0])
    assert [(row[-1].value, row[-1].data_type) for row in rows] == [(text, "s") for text in TEXTS]
    when, *rest = (cell.value for cell in rows[0][1:-1])
    assert (when.isoformat(), rest) == ("2030-01-01T09:00:00", [1, None, None, 7])
    assert [row["why"] for row in results.rows()][:4] == [f"'{text}" for text in TEXTS[:4]]


def test_an_authors_words_are_no_formula_either(author, as_author):
    plan = SLEEP.replace("Worry", "=Worry").replace("I wake at", "=I wake at")
    results = Results(as_author, published(author, plan))
    cells = [cell for sheet in workbook(results) for row in sheet.rows for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}
    assert results.rows("results-codebook")[3]["meaning"] == "'=I wake at the same time."


def test_rows_beyond_a_sheets_room_go_on_another(author, as_author, monkeypatch):
    monkeypatch.setattr("assessments.results.workbook.MOST_ROWS", 2)
    results = Results(as_author, published(author, PULSE))
    sent(results.assessment, {"mood": 7}, 4, datetime(2030, 1, 1, tzinfo=UTC))
    *sheets, _codebook = workbook(results)
    assert [sheet.max_row - 1 for sheet in sheets] == [2, 2]
    assert sheets[1]["B2"].value.date() == date(2030, 1, 1)


def test_points_are_after_reversal_and_add_up_to_the_score(author, as_author):
    results = Results(as_author, published(author, SLEEP))
    Respondent(results.assessment.share_url).send(**GOOD)
    assert list(results.rows(values="points")[0].values())[3:] == ["3", "3", "2", "6", "2", "8"]


def test_an_exams_points(author, as_author):
    results = Results(as_author, exam(author, plan=EXAM + ESSAY))
    sit(results.assessment, **RIGHT | {"q1": "Neon", "q6__r2": "Water", "q7": "For water"})
    row = results.rows(values="points")[0]
    columns = ["q1", "q2", "q3", "q5", "q6.r1", "q6.r2", "q7", "points"]
    assert [row[column] for column in columns] == ["0", "2", "1", "1", "1", "0", "", "6"]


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
