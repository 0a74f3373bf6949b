"""The catalogues are whole and current, and a plan speaks its own language and no other."""

import gettext
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import polib
import pytest

from assessments.document.languages import TRANSLATED
from tests.support import programs
from tests.support.exams import download, words_in
from tests.support.plans import published
from tests.support.respondent import Respondent

pytestmark = pytest.mark.once

ROOT = Path(__file__).parent.parent
LANGUAGES = sorted(set(TRANSLATED) - {"en"})
PLACEHOLDER = re.compile(r"%\(\w+\)s|%.?|</?\w+>")
each_language = pytest.mark.parametrize("language", LANGUAGES)

# The author's words are all codes, so that any English on a page is the product's.
ASSESSMENT = """
planType: assessment
description: T1
wellbeing: true
paging: question
contact: {name: required}
dimensions: [{name: D1}, {name: D2}, {name: D3}]
total: {bands: 3}
questions:
  - {text: Q1, dimension: D1}
  - {text: Q2, dimension: D2}
  - {text: Q3, dimension: D3}
"""
EXAM = """
planType: exam
description: T1
contact: {name: required}
exam: {passMark: 50, minutes: 5, certificate: true}
dimensions: [{name: D1}]
questions:
  - {text: Q1, dimension: D1, type: truefalse, answer: true}
  - {text: Q2, dimension: D1, type: number, answer: 7}
"""


def path_of(language, suffix="po", root=ROOT):
    folder = "zh_Hans" if language == "zh" else language
    return root / "locale" / folder / "LC_MESSAGES" / f"django.{suffix}"


def catalogue(language, root=ROOT):
    return polib.pofile(path_of(language, root=root))


def forms_of(entry):
    return [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def contents(entries):
    return {(e.msgctxt, e.msgid, e.msgid_plural): forms_of(e) for e in entries}


def plain(text):
    return " ".join(unicodedata.normalize("NFKC", text).split())


def words_of(language):
    """A function from an English message to its translation."""
    with path_of(language, "mo").open("rb") as compiled:
        return gettext.GNUTranslations(compiled).gettext


def english_in(text, language):
    """The stretches of English messages in a text, other than words that the language shares."""
    entries = catalogue(language)
    own = " ".join(form for entry in entries for form in forms_of(entry))
    messages = [message for entry in entries for message in (entry.msgid, entry.msgid_plural)]
    pieces = {piece.strip(" .,:") for message in messages for piece in PLACEHOLDER.split(message)}

    def holds(whole, piece):
        return re.search(rf"(?<![^\W\d]){re.escape(piece)}(?![^\W\d])", whole)

    text = re.sub(r"http\S+", "", text)
    return {piece for piece in pieces if piece and holds(text, piece) and not holds(own, piece)}


def assert_speaks(language, text, *messages):
    say = words_of(language)
    for message in messages:
        assert plain(say(message)) in plain(text)
    assert english_in(plain(text), language) == set()


def assert_prints(language, reply, *messages):
    assert reply["Content-Type"] == "application/pdf"
    text, say = plain(words_in(reply)), words_of(language)
    for message in messages:
        # Headings may be in capitals, and Arabic may be extracted in the order that it is drawn.
        printed = text.casefold().replace(" ", "")
        for word in plain(say(message)).casefold().split():
            assert word in printed or word[::-1] in printed
    assert english_in(text, language) == set()


def take_assessment(owner, language, say=str, browser=""):
    """The cover, a question, its error, a missing name and the result; and who saw them."""
    link = published(owner, ASSESSMENT, f"language: {language}").share_url
    person = Respondent(link)
    person.client.defaults["HTTP_ACCEPT_LANGUAGE"] = browser
    pages = [person.open(link).text, person.send().text, person.send().text]
    person.send(q1=say("Strongly agree")).send(q2=say("Agree")).send(q3=say("Strongly disagree"))
    return [*pages, person.send().text, person.send(name="N1").text], person


def test_there_is_a_catalogue_for_each_language_and_no_other():
    assert set(ROOT.glob("locale/*/*/*.po")) == set(map(path_of, LANGUAGES))


@each_language
def test_every_message_is_translated_with_the_same_placeholders(language):
    entries = catalogue(language)
    plurals = {"ar": 6, "zh": 1}.get(language, 2)
    assert entries.metadata["Plural-Forms"].startswith(f"nplurals={plurals};")
    for entry in entries:
        assert entry.translated(), entry.msgid
        assert len(forms_of(entry)) == (plurals if entry.msgid_plural else 1), entry.msgid
        for form in forms_of(entry):
            assert sorted(PLACEHOLDER.findall(form)) == sorted(PLACEHOLDER.findall(entry.msgid))
            # Templates put translations into attributes without escaping them.
            assert '"' not in form


@each_language
def test_a_catalogue_says_how_it_was_made(language):
    entries = catalogue(language)
    assert "Model-translated. Not reviewed by a native speaker." in entries.header
    assert not entries.metadata_is_fuzzy
    assert not {"Last-Translator", "Language-Team"} & set(entries.metadata)


def test_french_punctuation_cannot_be_left_alone_on_a_line():
    forms = [form for entry in catalogue("fr") for form in forms_of(entry)]
    assert [f for f in forms if re.search(r"[^\xa0\u202f][:;?!»]|«[^\xa0\u202f]", f)] == []


@each_language
def test_the_compiled_catalogue_matches_its_source(language):
    source, compiled = catalogue(language), polib.mofile(str(path_of(language, "mo")))
    assert contents(compiled) == contents(source), "Run scripts/translations"
    assert compiled.metadata["Plural-Forms"] == source.metadata["Plural-Forms"]


def test_the_catalogues_hold_exactly_the_messages_in_the_code(tmp_path):
    programs.need("GNU gettext", shutil.which("xgettext"), "apt-get install gettext")
    for folder in ("assessments", "config", "planner", "templates"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    (tmp_path / "locale").mkdir()
    # With no settings, makemessages knows of no locale folder but the copy's.
    script = "from django.core.management import execute_from_command_line as run; run()"
    command = [sys.executable, "-c", script, "makemessages", "--locale", "es"]
    subprocess.run(command, cwd=tmp_path, env=without_settings(), check=True)
    in_code = set(contents(catalogue("es", tmp_path)))
    for language in LANGUAGES:
        assert set(contents(catalogue(language))) == in_code, "Run scripts/translations"


def without_settings():
    return {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}


@each_language
def test_an_assessment_speaks_its_language_from_cover_to_report(author, language):
    pages, person = take_assessment(author, language, words_of(language), browser="en")
    cover, question, unanswered, nameless, result = pages
    assert_speaks(language, cover, "Start")
    assert_speaks(language, question, "Strongly agree", "Next")
    assert_speaks(language, unanswered, "There is a problem", "Answer this question to continue.")
    assert_speaks(language, nameless, "Your name", "Enter your name.", "See your result")
    assert_speaks(language, result, "A higher score is better.", "Download your report (PDF)")
    direction = "rtl" if language == "ar" else "ltr"
    assert re.search(rf'<html lang="{language}[^"]*" dir="{direction}"', person.markup)
    assert_prints(language, download(person, "report"), "Your report", "At a glance")


@each_language
def test_an_exam_speaks_its_language_from_cover_to_certificate(author, language):
    person = Respondent(published(author, EXAM, f"language: {language}").share_url)
    assert_speaks(language, person.text, "Start", "Time limit", "Pass mark")
    assert_speaks(language, person.send(name="N1").text, "True", "Mark to come back to")
    assert_speaks(language, person.send(q2="?").text, "Enter a number, like 12 or 3.5.")
    questions = person.path
    person.send(q1=words_of(language)("True"), q2="8")
    assert_speaks(language, person.text, "All questions", "Hand in")
    person.open(questions).send("finish")
    assert_speaks(language, person.text, "Passed", "Incorrect", "Right answer")
    assert_prints(language, download(person, "certificate"), "Certificate", "Date")


def test_a_regional_language_gets_the_translation_of_its_base(author):
    pages, _ = take_assessment(author, "pt-br", words_of("pt"))
    assert_speaks("pt", " ".join(pages), "Start", "Your result")


@each_language
def test_an_english_plan_ignores_the_browsers_language(author, language):
    expected, first = take_assessment(author, "en", browser="en")
    pages, second = take_assessment(author, "en", browser=language)
    assert without_links(pages) == without_links(expected)
    assert {"Start", "There is a problem", "Your result"} <= english_in(" ".join(pages), language)
    assert words_in(download(second, "report")) == words_in(download(first, "report"))


@pytest.mark.parametrize("language", ["it", "he"])
def test_a_language_with_no_translation_gets_english(author, language):
    """Django has words of its own in these languages, such as Yes and the months."""
    expected, first = take_assessment(author, "en")
    pages, second = take_assessment(author, language, browser="es")
    assert without_links(pages) == without_links(expected)
    if language == "it":
        assert words_in(download(second, "report")) == words_in(download(first, "report"))


def without_links(pages):
    return [re.sub(r"http\S+", "", page) for page in pages]
