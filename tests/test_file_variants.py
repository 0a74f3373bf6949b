"""Files that hold the same as a plain one, but were saved or copied another way."""

import io

import pytest
from openpyxl import Workbook

from assessments.results.answerfile import read_answers
from config.files.office import table_text
from config.files.text import UnreadableFile
from planner.importers.formats import read_questions
from tests.support.plans import document_of

SURVEY = "planType: survey\nquestions: [{type: date, text: Which day}]"


def two_sheets(first):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Name", "Email"])
    book.create_sheet(first, 0).append(["Some words"])
    book.save(file)
    return file.getvalue()


def test_a_sheet_of_notes_is_passed_over_but_no_other():
    assert table_text(two_sheets("Read me")) == "Name\tEmail\n"
    with pytest.raises(UnreadableFile, match="several sheets"):
        table_text(two_sheets("Class B"))


@pytest.mark.parametrize("day", ["25 Mar 2024", "25-MAR-2024 09:30", '"March 25, 2024"'])
def test_a_month_may_be_named(day):
    found = read_answers(document_of(SURVEY), f"Name,q1\nA,{day}\n")
    assert found.answers == [{"q1": "2024-03-25"}]


def test_a_row_of_dashes_is_nobody():
    found = read_answers(document_of(SURVEY), "Name,q1\n---,-\nA,2024-03-25\n")
    assert found.rows == [["A", "2024-03-25"]]


def test_no_break_spaces_are_kept_unless_they_are_all_that_a_question_has():
    text = "1. Which\xa0one\xa0is\xa0more?\na) 5\xa0kg\nb) 6\xa0g\n"
    (question,) = read_questions(text.encode()).batch.questions
    assert (question.text, question.options) == ("Which one is more?", ["5\xa0kg", "6\xa0g"])
