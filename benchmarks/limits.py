"""The CPU time and peak memory of reading large and awkward files, each in a process of its own.

python -m benchmarks.limits [WORDS]    # only the cases with those words in their name
"""

import io
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from operator import call
from pathlib import Path
from unittest.mock import patch

import django

from tests.support.office_files import (
    EXCEL,
    WORD,
    paragraph,
    pdf_file,
    run,
    sheet_row,
    word_file,
    workbook,
    zipped,
)

PATIENCE = 20  # seconds of CPU
MB = 2**20
# A server that has read one file has these already. They count in the memory, but not the time.
LOADED = ("config.urls", "chardet", "clevercsv", "docx", "openpyxl", "pypdf", "tests.support.plans")
BOLD, RAISED = "<w:b/>", '<w:vertAlign w:val="superscript"/>'
USUAL = '<w:rFonts w:ascii="Calibri"/><w:sz w:val="22"/><w:lang w:val="en-GB"/>'
QUESTION = "{0}. Which is number {0}?\na) This one\nb) That one\nc) Another\nd) None\nAnswer: a\n\n"
EXAM = "planType: exam\ndescription: Large\nquestions:\n"
LISTED = (
    "  - text: Which is number {0}?\n    options: [This, That, Another, None]\n    answer: This\n"
)
SURVEY = "planType: survey\ndescription: Large\nquestions:\n"
HEADER = ",".join(f"q{n}" for n in range(1, 11)) + "\n"
STYLES = f'<styleSheet xmlns="{EXCEL}"><cellXfs>{{}}</cellXfs></styleSheet>'
PICTURE = "data:image/png;base64," + "A" * 200_000
PRINTED = b"BT /F 9 Tf 50 800 Td %s ET"


def each(pattern: str, count: int) -> str:
    return "".join(pattern.format(number) for number in range(1, count + 1))


def grid(rows: int, columns: int, cell: str = "1") -> str:
    return (",".join([cell] * columns) + "\n") * rows


def picture(width: int, height: int, form: str = "PNG", mode: str = "RGB") -> bytes:
    from PIL import Image, ImageDraw

    drawn, file = Image.new(mode, (width, height), "white"), io.BytesIO()
    ImageDraw.Draw(drawn).ellipse((0, 0, width, height), outline="black")
    drawn.save(file, form)
    return file.getvalue()


def with_diagrams(count: int) -> bytes:
    from docx import Document

    document, file = Document(), io.BytesIO()
    for number in range(1, count + 1):
        document.add_paragraph(f"{number}. What does diagram {number} show?")
        document.add_picture(io.BytesIO(picture(1200 + number, 900)))
    document.save(file)
    return file.getvalue()


def in_word(text: str) -> bytes:
    """A run for each word, as a much edited document has."""
    lines = ("".join(run(f"{w} ", USUAL) for w in line.split()) for line in text.split("\n"))
    return word_file("".join(map(paragraph, lines)))


def word_table(rows: int, columns: int, text: str = "x") -> bytes:
    row = f"<w:tr>{f'<w:tc>{paragraph(run(text))}</w:tc>' * columns}</w:tr>"
    return word_file(f"<w:tbl>{row * rows}</w:tbl>")


def questions(data: bytes) -> str:
    from planner.importers.formats import is_plan_file, read_questions

    is_plan_file(data)
    return f"{len(read_questions(data).batch.questions):,} questions"


def plan(data: bytes) -> str:
    from config.files.text import decode
    from planner.planfile.reader import read_plan

    reading = read_plan(decode(data))
    if reading.draft is None:
        return reading.errors[0].message
    return f"{len(reading.draft.questions):,} questions"


def people(data: bytes) -> str:
    from django.core.files.uploadedfile import SimpleUploadedFile

    from assessments.sharing.forms import ListForm

    form = ListForm({}, {"file": SimpleUploadedFile("list", data)})
    return f"{len(form.entries):,} people" if form.is_valid() else str(form.errors["file"][0])


def answers(data: bytes) -> str:
    from assessments.results.answerfile import read_answers
    from assessments.results.reading.archives import answers_text
    from tests.support.plans import document_of

    document = document_of(SURVEY + each("  - {{type: rating, text: Rate {0}}}\n", 10))
    found = read_answers(document, answers_text(data))
    return found.faults[0][1] if found.faults else f"{len(found.answers):,} rows"


def material(data: bytes) -> str:
    from planner.material import text_of

    return f"{len(text_of(data)):,} characters"


def pictures(data: bytes) -> str:
    from assessments.pictures import redrawn

    return redrawn(data)[0]


def options(count: int) -> str:
    return f"  - {{text: a, options: [{each('o{0},', count)}]}}\n"


def answers_in_excel(rows: int) -> bytes:
    return workbook(sheet_row(HEADER.strip().split(",")) + sheet_row([1] * 10) * rows)


Reader = Callable[[bytes], str]
CASES: dict[Reader, dict[str, Callable[[], str | bytes]]] = {
    questions: {
        "2,000 typed": lambda: each(QUESTION, 2000),
        "2,000 in Word": lambda: in_word(each(QUESTION, 2000)),
        "150 diagrams in Word": lambda: with_diagrams(150),
        "2,000 in Excel": lambda: workbook(sheet_row(["Which?", "A", "B", "C", "D", "A"]) * 2000),
        "CSV, 2,500 by 790": lambda: grid(2500, 790, "x")[:2_999_000],
        "CSV, 790 by 2,500": lambda: grid(790, 2500, "")[:-1] + "x",
        "CSV, 1,000 by 99": lambda: grid(1000, 99, "x"),
        "CSV, 39,000 rows": lambda: "Question,A,B,Key\n" + "Which?,x,y,A\n" * 39_000,
        "CSV, one row": lambda: grid(1, 1_400_000, "x"),
        "CSV, open quotes": lambda: 'a","b\n' * 39_000,
        "Excel, 2,500 by 790": lambda: workbook(sheet_row([1] * 790) * 2500),
        "Excel, 790 by 2,500": lambda: workbook(sheet_row([1] * 2500) * 790),
        "Excel, one row": lambda: workbook(sheet_row([1] * 1_900_000)),
        "Excel, far cells": lambda: workbook('<row><c r="XFD1"/></row>' * 100_000),
        "Excel, a far row": lambda: workbook('<row r="2000000000"><c><v>1</v></c></row>'),
        "Excel, a million styles": lambda: workbook(
            sheet_row([1]),
            {"xl/styles.xml": STYLES.format("<xf/>" * 10**6)},
        ),
        "Word, 1.25 million runs": lambda: word_file(paragraph(run("x") * 1_250_000)),
        "Word, 90,000 runs": lambda: word_file(paragraph(run("x", BOLD) * 90_000)),
        "Word, 140,000 runs": lambda: word_file(paragraph(run("word ", USUAL) * 20) * 7000),
        "Word, 1.9 million tags": lambda: word_file(paragraph('<w:a w:b="c"/>' * 950_000)),
        "Word, 9,000 powers": lambda: word_file(
            paragraph((run("x", BOLD) + run("2", RAISED)) * 9000)
        ),
        "Word, many lines of powers": lambda: word_file(
            paragraph((run("x", BOLD) + run("2", RAISED)) * 900) * 50
        ),
        "Word, one bold run": lambda: word_file(paragraph(run("x" * 29 * MB, BOLD))),
        "Word, long bold lines": lambda: word_file(
            paragraph(run("word " * 1500, f"{BOLD}<w:i/>")) * 390
        ),
        "Word, a million breaks": lambda: word_file(paragraph(f"<w:r>{'<w:br/>' * 10**6}</w:r>")),
        "Word, 39,000 paragraphs": lambda: word_file(paragraph(run("Some words")) * 39_000),
        "Word, a row of 39,000 cells": lambda: word_table(1, 39_000, "1."),
        "Word, 190 by 200 cells": lambda: word_table(190, 200),
        "Word, nested tables": lambda: word_file(
            "<w:tbl><w:tr><w:tc>" * 80
            + paragraph(run("x")) * 20_000
            + "</w:tc></w:tr></w:tbl>" * 80
        ),
        "Word, a vast header": lambda: word_file(
            "",
            {"word/settings.xml": f'<w:settings xmlns:w="{WORD}">{"<a/>" * 7 * MB}</w:settings>'},
        ),
        "zip, 1 GB unpacked": lambda: zipped({"word/document.xml": bytes(1024 * MB)}),
        "zip, 200,000 parts": lambda: zipped({f"word/{n}": "" for n in range(200_000)}),
        "39,000 lines": lambda: "Some words\n" * 39_000,
        "39,000 short paragraphs": lambda: "1. Which?\n" + "a) This\n" * 39_000,
        "one line": lambda: "1. " + "word " * 590_000,
        "24 MB of text": lambda: "Café crème\n".encode("cp1252") * 2 * MB,
        "XML, 6 million tags": lambda: (
            f'<quiz><question type="essay">{"<a/>" * 6 * MB}</question></quiz>'
        ),
        "PDF, 300 pages": lambda: pdf_file(
            PRINTED % (b"(Some words in a line) Tj 0 -9 Td " * 60), 300
        ),
        "PDF, a page of 1 MB": lambda: pdf_file(PRINTED % (b"(x) Tj " * 145_000)),
        "PDF, a page of 3 MB": lambda: pdf_file(PRINTED % (b"(x) Tj " * 435_000)),
        "XML, 990,000 tags": lambda: f'<quiz><question type="essay">{"<a/>" * 990_000}</question>',
        "PDF, 60 MB unpacked": lambda: pdf_file(PRINTED % (b"(x) Tj " * 9_000_000)),
        "PDF, 300 dense pages": lambda: pdf_file(PRINTED % (b"(x) Tj " * 50_000), 300),
    },
    plan: {
        "2,000 questions": lambda: EXAM + each(LISTED, 2000),
        "5.9 MB of values": lambda: EXAM + "  - [" + "a," * 2_950_000 + "]",
        "290,000 questions": lambda: EXAM + "  - a\n" * 290_000,
        "140,000 unknown keys": lambda: EXAM + each("key{0}: a\n", 140_000),
        "200 options each": lambda: EXAM + options(200) * 200,
        "aliases of aliases": lambda: (
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(15))
        ),
        "aliases of a long text": lambda: (
            f"a: &a {'word ' * 10**6}\n{EXAM}" + "  - text: *a\n" * 2000
        ),
        "deep": lambda: "[" * 9 * MB,
        "9 million empty lines": lambda: EXAM + "\n" * 9 * MB,
        "390,000 values": lambda: EXAM + options(190) * 2000,
        "pictures of 40 MB": lambda: EXAM + f"  - {{text: a, image: {{src: '{PICTURE}'}}}}\n" * 200,
        "one long text": lambda: EXAM + "  - text: " + "word " * 1_900_000,
        "long prose": lambda: (
            "planType: exam\ntasks:\n  - skill: form\n    description: " + "word " * 1_900_000
        ),
        "100,000 translations": lambda: (
            EXAM + "translations:\n  de:\n" + each("    a{0}: b\n", 100_000)
        ),
        "45 MB": lambda: "a: b\n" * 9 * MB,
    },
    people: {
        "5,000": lambda: "Name,Email,Team\n" + each("Pupil A{0},p{0}@example.org,Red\n", 5000),
        "45 MB": lambda: "A,a@x.org\n" * 4_700_000,
        "20,000 on a line": lambda: each("p{0}@example.org, ", 20_000),
        "20,000 named on a line": lambda: each("P <p{0}@example.org>; ", 20_000),
        "5,000 by 390": lambda: grid(5000, 390, "x"),
        "a gradebook": lambda: (
            "Name,Email" + ",Quiz" * 100 + "\n" + each("A,p{0}@x.org" + ",7" * 100 + "\n", 4999)
        ),
        "one cell": lambda: "x" * 45 * MB,
        "one cell of spaces": lambda: "a" + " " * 100_000 + "b",
        "open brackets": lambda: "x" * 4 * MB + "<",
        "empty lines": lambda: "\n" * 45 * MB,
        "Excel, 100,000": lambda: workbook(sheet_row(["A", "a@x.org"]) * 100_000),
    },
    answers: {
        "10,000 rows": lambda: HEADER + grid(10_000, 10),
        "100,000 rows": lambda: HEADER + grid(100_000, 10),
        "10,000 rows in Excel": lambda: answers_in_excel(10_000),
        "2,500 by 790": lambda: HEADER.strip() + each(",Column {0}", 780) + "\n" + grid(2500, 790),
        "100,000 rows in Excel": lambda: answers_in_excel(100_000),
        "100,000 rows of 39": lambda: HEADER[:-1] + ",x" * 29 + "\n" + grid(100_000, 39, "10"),
        "2,500 by 790 in Excel": lambda: workbook(sheet_row([1] * 790) * 2500),
        "45 MB": lambda: HEADER + grid(2_300_000, 10),
        "one row": lambda: grid(1, 22 * MB),
        "one cell": lambda: HEADER + "x" * 45 * MB,
        "a wide header": lambda: HEADER.strip() + "," * 2000 + "x\n" + "1\n" * 100_000,
        "50,000 totals": lambda: "Name," + HEADER + "A,1\nTotal,1\n" * 50_000,
        "50,000 rows of ids": lambda: HEADER + each('{{"ImportId":{0}}}\n', 50_000),
        "rows of figures": lambda: "Response ID," + HEADER + "R,1\n" * 50_000 + ",1\n" * 50_000,
    },
    material: {
        "45 MB of text": lambda: "Some words.\n" * 3_900_000,
        "45 MB of Japanese": lambda: "これは文章です。\n".encode("cp932") * 2_700_000,
        "Word, 1.25 million runs": lambda: word_file(paragraph(run("x") * 1_250_000)),
        "Excel, 2,500 by 790": lambda: workbook(sheet_row([1] * 790) * 2500),
    },
    pictures: {
        "a photo of 48 megapixels": lambda: picture(8000, 6000, "JPEG"),
        "a PNG of 48 megapixels": lambda: picture(8000, 6000),
        "a clear PNG of 48 megapixels": lambda: picture(8000, 6000, mode="RGBA"),
        "a WebP of 48 megapixels": lambda: picture(8000, 6000, "WEBP"),
        "one row of pixels": lambda: picture(40_000_000, 1, mode="L"),
    },
}


def write(make: Callable[[], str | bytes], file: Path) -> None:
    content = make()
    file.write_bytes(content.encode() if isinstance(content, str) else content)


def measure(name: str, read: Reader, file: Path) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))
    resource.setrlimit(resource.RLIMIT_DATA, (2048 * MB, 2048 * MB))
    try:
        with patch("config.children.ChildPool.call", staticmethod(call)):  # so that it is counted
            outcome = read(file.read_bytes())
    except ValueError as refusal:
        outcome = str(refusal)
    own, programs = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    seconds = time.process_time() + programs.ru_utime + programs.ru_stime
    peak = max(own.ru_maxrss, programs.ru_maxrss) / (MB if sys.platform == "darwin" else 1024)
    print(f"| {name} | {seconds:.1f} | {peak:.0f} | {outcome[:90]} |", flush=True)


def succeeds(work: Callable[..., None], *arguments: object) -> bool:
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments)
    process.start()
    process.join()
    return process.exitcode == 0


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", FORMWRIGHT_DATA_DIR=folder)
        django.setup()
        for module in LOADED:
            import_module(module)
        file = Path(folder) / "file"
        print("| File | CPU, s | Peak, MB | Outcome |\n|---|---|---|---|", flush=True)
        for read, cases in CASES.items():
            for case, make in cases.items():
                name = f"{read.__name__}: {case}"
                if sys.argv[1:] and not any(words in name for words in sys.argv[1:]):
                    continue
                if not (succeeds(write, make, file) and succeeds(measure, name, read, file)):
                    print(f"| {name} | | | Failed, or unfinished after {PATIENCE} s |", flush=True)


if __name__ == "__main__":
    main()
