"""Questions in Word documents."""

import io

import pytest
from docx import Document
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from config.files.text import UnreadableFile
from planner.importers import word
from planner.importers.keys import rules_for
from tests.support.imports import brief, briefs, png, read, remarks, saved

pytestmark = pytest.mark.once

W = nsdecls("w", "m")
LEVEL = (
    '<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'
)


def numbered_document():
    """List 90 has numbers, then letters under them. List 91 is the same, started again."""
    document = Document()
    levels = LEVEL.format(0, "decimal", "%1.") + LEVEL.format(1, "lowerLetter", "%2)")
    levels += LEVEL.format(2, "lowerRoman", "%3.") + LEVEL.format(3, "bullet", " ")
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="21"/></w:lvlOverride>'
    document.part.numbering_part.element.extend(
        parse_xml(xml)
        for xml in (
            f'<w:abstractNum {W} w:abstractNumId="90">{levels}</w:abstractNum>',
            f'<w:num {W} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
            f'<w:num {W} w:numId="91"><w:abstractNumId w:val="90"/>{again}</w:num>',
        )
    )
    return document


def listed(document, text, depth=0, list_id=90):
    paragraph = document.add_paragraph(text)
    numbers = f'<w:numPr {W}><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    paragraph._p.get_or_add_pPr().append(parse_xml(numbers))
    return paragraph


def add_quiz(document, text, list_id=90):
    """Returns the runs of its answers."""
    listed(document, text, list_id=list_id)
    return [listed(document, answer, 1, list_id).runs[0] for answer in ("Congo", "Nile")]


def add_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


def test_automatic_numbers_with_keys_in_bold_or_highlight():
    document = numbered_document()
    document.add_heading("Rivers", 0)
    add_quiz(document, "Bold?")[1].bold = True
    add_quiz(document, "Highlighted?")[0].font.highlight_color = WD_COLOR_INDEX.YELLOW
    add_quiz(document, "By style?")[1].style = "Strong"
    for run in add_quiz(document, "All bold?"):
        run.bold = True
    add_quiz(document, "Underlined?")[1].underline = True
    batch = read(saved(document)).batch
    assert list(map(brief, batch.questions)) == [
        "Bold?: Congo | *Nile",
        "Highlighted?: *Congo | Nile",
        "By style?: Congo | *Nile",
        "All bold?: Congo | Nile",
        "Underlined?: Congo | Nile",
    ]
    assert (batch.heading, batch.remarks) == (["Rivers"], [])
    assert rules_for(batch.questions) == {"underline": 1}


def test_roman_statements_and_unseen_bullets_are_no_answers():
    document = numbered_document()
    for text, depth in (
        ("True?", 0),
        ("One", 2),
        ("Two", 2),
        ("i", 1),
        ("ii", 1),
        ("Answer: b", 3),
    ):
        listed(document, text, depth)
    assert briefs(saved(document)) == ["True?\ni. One\nii. Two: i | *ii"]


def test_one_stressed_word_is_no_key():
    document = numbered_document()
    add_quiz(document, "Which?")
    document.paragraphs[-1].add_run(" is ")
    document.paragraphs[-1].add_run("not").bold = True
    assert briefs(saved(document)) == ["Which?: Congo | Nile is not"]


@pytest.mark.parametrize(
    "keys",
    [[["Question", "Answer"], ["1", "B"], ["21", "A"]], [["No.", "1", "21"], ["Key", "B", "A"]]],
    ids=["down", "across"],
)
def test_a_table_of_keys_follows_the_numbers_that_word_shows(keys):
    document = numbered_document()
    document.add_heading("North", 1)
    add_quiz(document, "First?")
    document.add_heading("South", 1)
    add_quiz(document, "Second?", 91)
    document.add_heading("Answer key", 1)
    add_table(document, keys)
    batch = read(saved(document)).batch
    assert [(brief(q), q.topic) for q in batch.questions] == [
        ("First?: Congo | *Nile", "North"),
        ("Second?: *Congo | Nile", "South"),
    ]
    assert batch.remarks == []


def test_numbers_that_come_from_a_style_and_answers_on_one_line():
    document = Document()
    document.add_paragraph("Which?", "List Number")
    answers = document.add_paragraph("a) Congo\t")
    answers.add_run("b) Nile").bold = True
    answers.add_run("\tc) Po\nd) Rhine")
    assert briefs(saved(document)) == ["Which?: Congo | *Nile | Po | Rhine"]


@pytest.mark.parametrize(
    "rows",
    [
        [["Question", "A", "B", "Answer"], ["Which?", "Congo", "Nile", "B"]],
        [["1", "Which?", ""], ["A", "Congo", ""], ["B", "Nile", "✓"]],
        [["1. Which?", ""], ["a) Congo", "b) Nile *"]],
        [["1.", "Which?\na) Congo\nb) Nile\nAnswer: b"]],
    ],
    ids=["columns", "labels", "layout", "cell"],
)
def test_questions_in_tables(rows):
    document = Document()
    add_table(document, rows)
    assert (briefs(saved(document)), remarks(saved(document))) == (["Which?: Congo | *Nile"], {})


def test_a_grid_of_statements_and_a_table_of_facts():
    document = Document()
    add_table(
        document, [["", "Never", "Often"], ["1. I nap.", "0", "3"], ["2. I snore.", "0", "3"]]
    )
    document.add_paragraph("3. Which is longer?")
    add_table(document, [["River", "km"], ["Po", "652"]])
    document.add_paragraph("a) Po\nb) Nile")
    first, _, last = read(saved(document)).batch.questions
    assert (brief(first), first.option_points) == ("I nap.: Never | Often", {0: 0, 1: 3})
    assert (
        brief(last) == "Which is longer?\n\n| River | km |\n| --- | --- |\n| Po | 652 |: Po | Nile"
    )


def test_pictures():
    document = numbered_document()
    listed(document, "What is this?")
    document.add_picture(io.BytesIO(png()))._inline.docPr.set("descr", "A teal flag")
    listed(document, "A flag", 1)
    listed(document, "A map", 1).add_run().add_picture(io.BytesIO(png("red")))
    [question] = read(saved(document)).batch.questions
    assert [(picture.alt, picture.data) for picture in question.pictures] == [
        ("A teal flag", png())
    ]
    assert question.notes == ["An answer cannot have a picture, so those are left out."]


def test_wording_is_what_a_reader_sees():
    document = Document()
    paragraph = document.add_paragraph("1. Is x")
    paragraph.add_run("2").font.superscript = True
    half = (
        "<m:f><m:num><m:r><m:t>a+1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    )
    paragraph._p.extend(
        parse_xml(xml)
        for xml in (
            f"<w:del {W}><w:r><w:delText> never</w:delText></w:r></w:del>",
            f'<w:ins {W}><w:r><w:t xml:space="preserve"> always </w:t></w:r></w:ins>',
            f"<m:oMath {W}>{half}</m:oMath>",
            f"<w:hyperlink {W}><w:r><w:t>?</w:t></w:r></w:hyperlink>",
        )
    )
    paragraph.add_run(" Secret").font.hidden = True
    assert briefs(saved(document)) == [r"Is x² always $\frac{a + 1}{2}$?"]
    assert remarks(saved(document)) == {1: "Hidden text is left out."}


@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "Test 1", "Test 2"], ["Al", "5", "7"], ["Bo", "6", "9"]],
        [["Item", "Type", "Price"], ["Pen", "Blue", "5"], ["Ink", "Red", "7"]],
        [["Word", "Meaning"], ["cat", ""], ["dog", ""]],
    ],
    ids=["figures", "facts", "to fill in"],
)
def test_a_table_inside_a_question_makes_no_questions(rows):
    document = Document()
    document.add_paragraph("1. Use the table.")
    add_table(document, rows)
    document.add_paragraph("Which is first?")
    head, *body = ("| " + " | ".join(cell or " " for cell in row) + " |" for row in rows)
    table = "\n".join([head, "|" + " --- |" * len(rows[0]), *body])
    assert briefs(saved(document)) == [f"Use the table.\n\n{table}\n\nWhich is first?"]


def test_formatting_that_carries_meaning_is_kept_or_pointed_out():
    document = Document()
    for start, underlined in (("1. Peru has ", "      "), ("2. Which part is this? A ", "dog")):
        paragraph = document.add_paragraph(start)
        paragraph.add_run(underlined).underline = True
        paragraph.add_run(".")
    document.add_paragraph("3. What is ").add_run("p").font.name = "Symbol"
    said = remarks(saved(document))
    assert briefs(saved(document))[::2] == ["Peru has _____.", "What is π"]
    assert (list(said), "Underlining" in said[2]) == ([2], True)


def test_a_file_is_read_in_a_child_with_the_same_outcome(monkeypatch):
    document = Document()
    for line in ("1. Which flag is this?", "a) Teal", "b) Red", "Answer: a", "A stray line"):
        document.add_paragraph(line)
    document.paragraphs[0].add_run().add_picture(io.BytesIO(png()))
    data = saved(document)
    here = word._questions_in(data), word._text_in(data)
    monkeypatch.setattr(word, "_document", None)  # which a child does not see
    assert (word.read_word(data), word.word_text(data)) == here
    assert here[0].questions[0].pictures[0].thumbnail.startswith("data:image/webp;")
    with pytest.raises(UnreadableFile, match="damaged"):
        word.read_word(data[:-100])
