"""Each reader takes a file at its limit, and names the limit of one that passes it."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from assessments.pictures import BadPicture, redrawn
from assessments.results.answerfile import read_answers
from assessments.sharing.forms import ListForm
from assessments.sharing.people import read_people
from config.files.office import sheets_of
from config.files.tables import Row, Size, TableTooLarge, read_rows
from config.files.text import UnreadableFile
from planner.importers.formats import read_questions
from planner.material import text_of
from planner.planfile.reader import read_plan
from planner.planfile.source import Source
from tests.support.office_files import (
    paragraph,
    pdf_file,
    run,
    sheet_row,
    word_file,
    workbook,
    zipped,
)
from tests.support.plans import document_of

SMALL = Size("A table", rows=10, columns=4, cells=100, characters=1000)
EXAM = "planType: exam\ndescription: Large\n"
CELL = f"<w:tc>{paragraph(run('x'))}</w:tc>"


def addresses(count, pattern="p{}@example.org", between="\n"):
    return between.join(pattern.format(number) for number in range(count))


def list_errors(text):
    return ListForm({}, {"file": SimpleUploadedFile("list.csv", text.encode())}).errors["file"]


@pytest.mark.parametrize(
    ("fits", "more", "line", "limit"),
    [
        ("a\n" * 60, "a\n", 61, "10 rows"),
        ("a,b,c,d", ",e", 1, "4 columns"),
        ("a,b,c,d\n" * 25, "a", 26, "100 cells"),
        ("a" * 1000, "a", 1, "1,000 characters"),
    ],
    ids=["rows", "columns", "cells", "characters"],
)
def test_a_table_is_read_up_to_each_limit(fits, more, line, limit):
    assert len(list(read_rows(fits, ",", size=SMALL))) == len(fits.splitlines())
    with pytest.raises(TableTooLarge, match=f"A table may have {limit} at most") as refusal:
        list(read_rows(fits + more, ",", size=SMALL))
    assert refusal.value.line == line


def test_the_empty_rows_and_columns_that_a_spreadsheet_saves_are_not_counted():
    text = "a,b" + "," * 500 + "\n" + ",,\n" * 500 + "c,d"
    written = [row for row in read_rows(text, ",", size=SMALL) if any(row.cells)]
    assert written == [Row(1, ["a", "b"]), Row(502, ["c", "d"])]


def test_every_unclosed_quote_is_told_and_the_rows_after_them_are_read():
    faults = []
    rows = list(read_rows('a","b\n' * 5000 + "c,d\n", ",", faults))
    assert [fault.line for fault in faults] == list(range(1, 5001))
    assert rows == [Row(5001, ["c", "d"])]


REFUSED_QUESTIONS = {
    "wide CSV": (lambda: (("x," * 789 + "x\n") * 1000).encode(), "200,000 cells at most"),
    "wide sheet": (lambda: workbook(sheet_row([1] * 790) * 300), "200,000 cells at most"),
    "far row": (lambda: workbook('<row r="2000000000"><c><v>1</v></c></row>'), "empty cells"),
    "empty cells": (lambda: workbook(f"<row>{'<c/>' * 300_001}</row>"), "empty cells"),
    "runs": (lambda: word_file(paragraph(run("x") * 150_001)), "separately formatted pieces"),
    "tags": (lambda: word_file("<w:a/>" * 2_000_000), "separately formatted pieces"),
    "paragraph": (lambda: word_file(paragraph(run("x" * 50_001))), "50,000 characters at most"),
    "words": (lambda: word_file(paragraph(run("x" * 40_000)) * 76), "3 million characters"),
    "breaks": (lambda: word_file(paragraph(f"<w:r>{'<w:br/>' * 40_000}</w:r>")), "40,000 lines"),
    "columns": (lambda: word_file(f"<w:tbl><w:tr>{CELL * 101}</w:tr></w:tbl>"), "100 columns"),
    "nested": (
        lambda: word_file("<w:tbl><w:tr><w:tc>" * 11 + "</w:tc></w:tr></w:tbl>" * 11),
        "more than 10 deep",
    ),
    "parts": (lambda: zipped({f"word/{n}": "" for n in range(10_001)}), "10,000 parts"),
    "XML": (lambda: b'<quiz><question type="essay">' + b"<a/>" * 10**6, "1,000,000 XML tags"),
    "PDF": (lambda: pdf_file(b"q Q " * 2**20), "too much drawn"),
}


@pytest.mark.parametrize("case", REFUSED_QUESTIONS)
def test_a_file_of_questions_is_refused_for_its_true_cause(case):
    make, cause = REFUSED_QUESTIONS[case]
    with pytest.raises(UnreadableFile, match=cause):
        read_questions(make())


def test_a_paragraph_at_the_limit_is_read_whole():
    powers = (run("x", "<w:b/>") + run("2", '<w:vertAlign w:val="superscript"/>')) * 500
    assert text_of(word_file(paragraph(powers + run("y" * 49_000)))) == "x²" * 500 + "y" * 49_000


def test_a_deck_on_one_line_is_not_taken_for_a_wide_table():
    deck = ";".join(f"word {n},one, two or {n}" for n in range(2000))
    cards = read_questions(deck.encode()).batch.questions
    assert (len(cards), cards[-1].answer) == (2000, "one, two or 1999")


def test_a_workbooks_sheets_share_its_limit_of_characters():
    assert sheets_of(workbook(sheet_row(["x" * 500] * 2)), SMALL)[0].rows[0].cells[1] == "x" * 500
    with pytest.raises(UnreadableFile, match="1,000 characters"):
        sheets_of(workbook(sheet_row(["x" * 501]) * 2), SMALL)


@pytest.mark.parametrize(
    ("heading", "pattern", "between"),
    [
        ("", "p{}@example.org", "\n"),
        ("", "p{}@example.org", ", "),
        ("", "p{}@example.org", " "),
        ("", "Pupil <p{}@example.org>", "; "),
        ("Name,Email\n", "Pupil,p{}@example.org", "\n"),
        ("Email\n", "p{}@example.org", " "),
    ],
)
def test_a_list_holds_5000_people_however_they_are_laid_out(heading, pattern, between):
    people = read_people(heading + addresses(5000, pattern, between))
    assert [person.email for person in people] == addresses(5000).split()
    (error,) = list_errors(heading + addresses(5001, pattern, between))
    assert error.endswith("A list may have 5,000 people at most.")


def test_a_vast_list_is_refused_by_its_rows():
    assert list_errors("A,a@x.org\n" * 1_200_000) == ["Line 1: A list may have 5,000 rows at most."]


def test_short_rows_under_a_wide_header_count_as_they_are_filled_out():
    document = document_of("planType: survey\nquestions: [{type: rating, text: How was it}]")
    found = read_answers(document, "q1" + "," * 4000 + "x\n" + "1,\n" * 14_000)
    assert found.faults == [(1, "A table may have 52,428,800 cells at most.")]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "a: [" + "b," * 400_000 + "]", "A plan file may hold 400,000 values at most."),
        (lambda: "\n" * 1_000_001, "A plan file may hold 1,000,000 lines at most."),
        (lambda: "a: " + "b" * 10**7, "A plan file may hold 10,000,000 characters at most."),
        (
            lambda: f"a: &a {'b' * 10**6}\nc: [{'*a,' * 60}]",
            "A plan file may hold 50 MB at most, with its aliases written out.",
        ),
        (
            lambda: f"a: &a {'[' * 15}{']' * 15}\nb: {'[' * 5}*a{']' * 5}",
            "This is nested more than 20 levels deep.",
        ),
        (lambda: "[" * 5000, "This is nested more than 20 levels deep."),
        (lambda: f"{EXAM}questions: [{'a,' * 9000}]", "“questions” may have 2000 entries at most."),
    ],
    ids=["values", "lines", "characters", "aliased text", "aliased depth", "depth", "questions"],
)
def test_a_plan_file_is_refused_for_its_true_cause(make, message):
    assert [finding.message for finding in read_plan(make()).errors] == [message]


def test_a_plan_file_may_hold_the_300_000_values_that_the_first_release_read():
    assert len(Source().parse("a: [" + "b," * 300_000 + "]")["a"]) == 300_000


def test_a_plan_files_pictures_do_not_count_as_its_characters():
    picture = "data:image/png;base64," + "A" * 10**7
    assert Source().parse(f"src: {picture}") == {"src": picture}


def test_questions_may_not_name_more_dimensions_than_a_plan_has():
    questions = "".join(f"  - {{text: Why, dimension: d{n}}}\n" for n in range(31))
    first = read_plan(f"{EXAM}questions:\n{questions}").errors[0]
    assert first.message == "The questions name 31 dimensions. A plan may have 30."


def test_only_the_first_unknown_keys_are_listed():
    reading = read_plan(EXAM + "".join(f"key{n}: a\n" for n in range(1000)))
    assert len(reading.in_file) == 201
    assert reading.in_file[-1].message == "More keys are ignored from here on, and not listed."


def saved(picture, form="PNG", **options):
    file = io.BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


def test_a_large_picture_is_shrunk_whole_and_turned_upright():
    picture, exif = Image.new("RGB", (1001, 500), "red"), Image.Exif()
    picture.paste("blue", (0, 250, 1001, 500))
    exif[0x0112] = 6  # to be turned clockwise
    shrunk = Image.open(io.BytesIO(redrawn(saved(picture, exif=exif), 100)[1]))
    assert shrunk.size == (50, 100)
    assert [shrunk.getpixel(at) for at in ((0, 0), (49, 99))] == [
        (0, 0, 255, 255),
        (255, 0, 0, 255),
    ]


def test_a_picture_may_not_be_one_endless_row():
    with pytest.raises(BadPicture, match="65,535 pixels long"):
        redrawn(saved(Image.new("1", (65_536, 1))))
