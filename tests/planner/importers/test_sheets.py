"""Questions in CSV files and workbooks."""

from datetime import date

import pytest
from openpyxl.styles import Font

from assessments.kinds import KINDS
from planner.importers.keys import apply_rule, rules_for
from tests.support.imports import brief, briefs, read, remarks, saved, workbook

pytestmark = pytest.mark.once

READ = ["Longest, by far?: Congo | *Nile | Niger", "Café river?: *Seine | Thames"]
CSV = 'Question,A,B,C,Answer\n"Longest, by far?",Congo,Nile,Niger,B\nCafé river?,Seine,Thames,,A\n'
CELLS = [["Longest, by far?", "Congo", "Nile", "Niger"], ["Café river?", "Seine", "Thames", ""]]


def table(header, *keys, mark=";"):
    rows = [[*cells, key] for cells, key in zip(CELLS, keys, strict=True)]
    return "\n".join(mark.join(row) for row in [header.split(","), *rows] if any(row))


LAYOUTS = {
    "plain": CSV,
    "windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": table("Question,A,B,C,Answer", "b", "a", mark="\t").encode("utf-16"),
    "title": f"sep=,\nRivers,,,,\n,,,,\n{CSV},,,,\n\n",
    "header again": CSV.replace("\nCafé", "\nquestion,a,b,c,answer\nCafé"),
    "numbers": table("QUESTION_TEXT,Option 1,Option 2,Option 3,Correct option", "2", "1.0"),
    "from zero": table("question,choice1,choice2,choice3,correct", "1", "0"),
    "words": table("Pregunta,Opción A,Opción B,Opción C,Respuesta correcta", "nile", "Seine"),
    "template": table("Question - max 120 characters,Answer 1 - max 75,Answer 2,Answer 3,"
                      "Correct answer(s) - choose one", "2", "1"),
    "no header": table("", "B", "A"),
    "pasted table": "| Question | A | B | C | Key |\n|---|---|---|---|---|\n"
    "| Longest, by far? | Congo | Nile | Niger | B |\n| Café river? | Seine | Thames | | A |",
    "one cell": 'Question,Options,Answer\n"Longest, by far?","a) Congo\nb) Nile\nc) Niger",b\n'
    "Café river?,Seine | Thames,Seine",
    "starred": "Question;A;B;C\nLongest, by far?;Congo;*Nile;Niger\nCafé river?;Seine*;Thames",
    "workbook": saved(workbook(Quiz=[["Rivers"], [], ["No.", "Question", "A", "B", "C", "Key"],
                                     [1, *CELLS[0], 2], [2, *CELLS[1], 1], [3]])),
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_usual_layout_reads_the_same(layout):
    assert briefs(LAYOUTS[layout]) == READ
    assert [said for said in remarks(LAYOUTS[layout]).values() if "not used" not in said] == []


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        (
            "Question,Correct answer,Wrong 1,Wrong 2\nRiver?,Nile,Alps,Rome",
            "River?: *Nile | Alps | Rome",
        ),
        ("Question,A,B,C,Key\nRiver?,Alps,,Nile,C", "River?: Alps | *Nile"),
        ('Question,A,B,C,Key\nRivers?,Po,Alps,Nile,"1,3"', "Rivers?: *Po | Alps | *Nile"),
        (
            "Key,Option C,Option A,Option B,Vraag\nA,Alps,Nile,Rome,River?",
            "River?: *Nile | Rome | Alps",
        ),
        ("Question,Answer\nCapital of Peru?,Lima", "Capital of Peru? = Lima"),
        ("Question,Answer\nIce floats.,true", "Ice floats.: *True | False"),
        ("Question,Type,Answer\nWet?,Yes/No,no", "Wet?: Yes | *No"),
        ("Term\tDefinition\nrío\triver", "río = river"),
        ('Question\tAnswer\n"Hamlet" is by whom?\tHim', '"Hamlet" is by whom? = Him'),
    ],
)
def test_other_layouts(text, read_as):
    assert briefs(text) == [read_as]


def test_a_third_column_beside_cards_is_not_made_an_answer():
    text = "río\triver\tnoun\nnadar\tswim\tverb"
    assert briefs(text) == ["río = river", "nadar = swim"]
    assert remarks(text) == {1: "The column 3 is not used."}


def test_facts_in_other_columns():
    text = "Item;Item text;Subscale;Reversed;Points;Type;Notes\nq1;I nap.;Rest;Yes;1,5;essay;x"
    [question] = read(text).batch.questions
    data = question.as_data(KINDS["exam"])
    assert (data["text"], data["points"], data["type"]) == ("I nap.", 1.5, "longtext")
    assert (question.topic, data["reverse"]) == ("Rest", True)
    assert remarks(text) == {1: "The column “Item” is not used. The column “Notes” is not used."}


def test_a_bad_row_costs_only_itself():
    text = CSV + 'One, two?,x,y,z,A\n"Open?,x,y,z,A\n,x,y,z,A\nLast?,x,y,z,F\nTotal,,,,4\n'
    assert briefs(text) == [*READ, "Last?: x | y | z"]
    assert {line: said[:28] for line, said in remarks(text).items()} == {
        4: "This row has more cells than",
        5: 'A quotation mark (") opens h',
        6: "This row has no question.",
        7: "Its key, “F”, is not clearly",
        8: "This looks like a total, not",
    }


def test_numbers_that_may_be_answers_or_places_are_asked_about_once():
    questions = read("Question,A,B,C,Key\n1+1?,2,3,1,2\n1+2?,3,1,2,3").batch.questions
    assert ([q.right for q in questions], rules_for(questions)) == (
        [set()] * 2,
        {"words": 2, "from-1": 2},
    )
    apply_rule(questions, "words")
    assert list(map(brief, questions)) == ["1+1?: *2 | 3 | 1", "1+2?: *3 | 1 | 2"]


def test_a_number_under_no_heading_is_not_taken_for_a_key():
    questions = read(table("", "2", "1")).batch.questions
    assert ([q.right for q in questions], rules_for(questions)) == ([set()] * 2, {"from-1": 2})


def test_columns_can_be_named():
    text = "Vraag;Goed;Fout\nRivier?;Nijl;Alpen"
    roles = ("question", "right", "wrong")
    assert briefs(text, format="table", roles=roles, headed=True) == ["Rivier?: *Nijl | Alpen"]


def test_cells_read_as_excel_shows_them():
    book = workbook(
        Quiz=[["Question", *"ABCDEF"], ["Which?", 0.5, 2, 0.1 + 0.2, 7, 3, date(2030, 1, 2)]]
    )
    for cell, pattern in zip(
        book.active[2][1:], ("0%", "0.0", "General", "000", '"£"0.00'), strict=False
    ):
        cell.number_format = pattern
    book.active["C2"].font = Font(bold=True)
    assert briefs(saved(book)) == ["Which?: 50% | *2.0 | 0.3 | 007 | £3.00 | 2030-01-02"]
    assert "Excel has made one of its cells a date" in remarks(saved(book))[2]


def test_the_sheet_with_questions_is_found_and_another_can_be_chosen():
    rows = [["Question", "Answer"], ["One?", 1]]
    data = saved(workbook(Help=[["Fill in the next sheet"]], A=rows, B=[rows[0], ["Two?", 2]]))
    assert (briefs(data), briefs(data, sheet="B")) == (["One? = 1"], ["Two? = 2"])
    assert remarks(data) == {1: "The sheet “Help” is not read. The sheet “B” is not read."}


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("Question,A,B,Key\nAll?,SELECT *,GET,A", ["All?: *SELECT * | GET"]),
        ("Question,Correct,Wrong\nAll?,GET,SELECT *", ["All?: *GET | SELECT *"]),
        ('Question,Options,Key\nHalf?,"0,5, 1,000, x",B', ["Half?: 0,5 | *1,000 | x"]),
        ("Question,Answer\nWet,T\nDry,F", ["Wet: *True | False", "Dry: True | *False"]),
    ],
)
def test_cells_are_taken_for_what_they_say(text, read_as):
    assert briefs(text) == read_as


@pytest.mark.parametrize(
    ("number", "pattern", "shown"),
    [
        (1 / 3, "# ?/?", "1/3"),
        (-1.5, "# ??/??", "-1 1/2"),
        (1.5, "?/?", "3/2"),
        (0.3333, "# ?/?", "0.3333"),
        (-5, '"$"0.00', "-$5.00"),
    ],
)
def test_fractions_and_signs_are_as_excel_shows_them(number, pattern, shown):
    book = workbook(Quiz=[["Question", "Answer"], ["How much?", number]])
    book["Quiz"]["B2"].number_format = pattern
    assert briefs(saved(book)) == [f"How much? = {shown}"]
