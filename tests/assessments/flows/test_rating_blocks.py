"""A subject's report as a list of blocks, and what a rating sends in other languages."""

import io

import pytest
from django.db import connection
from django.test import Client
from pypdf import PdfReader

from assessments.delivery.faults import NotWanted
from assessments.delivery.inviting import recipients_of, send_links
from assessments.delivery.mail import letter_for
from assessments.flows.rating import forms
from assessments.models import Delivery, Rater
from planner.checks.blocks import check_blocks
from planner.edits.base import BadEdit
from planner.edits.blocks import AddBlock
from tests.support.plans import SLEEP, document_of, draft_of, published
from tests.support.ratings import ANSWERS, PLAN, Run, pdf_text, several
from tests.support.respondent import Respondent, text_of

DESIGNED = """
report:
  - {block: text, text: "Dear {name}, {subject} got {score:Trust}."}
  - {block: blindspots, title: Mind the gap}
  - {block: text, text: Well understood., showIf: {dimension: Clarity, level: Clear}}
  - {block: text, text: Hard to follow., showIf: {dimension: Clarity, level: Unclear}}
  - {block: text, text: You were modest., showIf: {question: q1, is: Never}}
  - {block: button, action: {label: Book a talk, url: "https://example.org/talk"}}
"""
GERMAN = """
translations:
  de:
    Feedback for {subject}: Rückmeldung für {subject}
    "{subject} explains.": "{subject} erklärt."
    Clarity: Klarheit
    Often: Oft
"""
LIST = [
    "Subject, Rater, Email, Relationship, Language",
    "Person One, Person One, one@example.org, self, Deutsch",
    *(f"Person One, peer {n}, peer{n}@example.org, peer," for n in range(3)),
]


@pytest.fixture
def run(author, as_author, settings):
    settings.EMAIL_HOST = "localhost"
    return Run(as_author, published(author, PLAN + DESIGNED + GERMAN))


@pytest.fixture
def released(run):
    run.paste(*LIST)
    run.rate("Person One", q1="Never")
    run.rate("peer 0", "peer 1")
    run.rate("peer 2", q1="Sometimes")
    run.act("release")
    return run


def test_the_standard_report_follows_the_areas():
    ending = ["blindspots", "areas", "extremes", "comments", "raters"]
    lone = "planType: report\ndimensions: [{name: A}]\nquestions: [{text: One, dimension: A}]"
    assert [b.block for b in document_of(lone).blocks] == ["cover", "change", *ending]
    assert [b.block for b in document_of(PLAN).blocks][2:] == ["chart", "steps", *ending]


def test_the_page_and_the_pdf_draw_the_authors_blocks(released):
    pdf = released.get("subject-preview-pdf", released.subject().pk)
    for text in (Respondent(released.subject().url).text, pdf_text(pdf)):
        assert "Dear Person One, Person One got 2 of 3. Mind the gap Hidden strengths" in text
        assert "Well understood. You were modest. Book a talk" in text
        assert "Area by area" not in text


def test_with_no_wide_gap_it_says_so_and_with_no_self_rating_nothing(run):
    run.invite(peer=3)
    run.invite("Person Two", peer=3)
    run.rate("Person One", *several("peer", 3))
    run.rate(*several("peer", 3), subject="Person Two")
    assert "Mind the gap No blind spot stands out" in run.report()
    assert "Mind the gap" not in text_of(run.act("close", "Person Two"))


@pytest.mark.parametrize("total", ["", "total: {format: mean}"])
def test_with_too_few_raters_the_pdf_has_only_the_subjects_own_words(run, total):
    run.republish(PLAN + total)
    run.invite(peer=3)
    run.rate("Person One", q5="One line\n" * 90 + "*Last*")
    run.rate("peer 0", q5="Secret")
    assert "At a glance" not in run.report()
    text = pdf_text(run.get("subject-preview-pdf", run.subject().pk))
    assert (text.count("One line"), "*Last*" in text, "Secret" in text) == (90, True, False)
    assert "Too few other people" in text
    assert "Self 3 of 3" in text


def test_a_block_that_the_type_cannot_fill_is_refused_or_flagged():
    with pytest.raises(BadEdit, match="nothing to put in “Blind spots”"):
        AddBlock(block="blindspots").apply(draft_of(SLEEP))
    [finding] = check_blocks(draft_of(PLAN + "report: [{block: cover}, {block: standing}]"))
    assert "block 2 of the report, because this type of plan has nothing" in finding.message


def test_a_released_report_is_emailed_once_in_its_subjects_language(released):
    assert "Email the report to Person One" in released.get("results").content.decode()
    for _twice in range(2):
        assert "Sending the report to one@example.org." in text_of(released.act("email"))
    letter = letter_for(Delivery.objects.get())
    assert letter.to == "one@example.org"
    assert letter.subject == "Ihr Feedbackbericht: Rückmeldung für Person One"
    assert f"{released.subject().url}?lang=de" in letter.text
    for said in ("https://example.org/talk", "Person One erklärt."):
        assert said in letter.text
        assert said in letter.html
    assert "Person One erklärt." in PdfReader(io.BytesIO(letter.pdf[1])).pages[0].extract_text()
    assert not any(recipient.last for recipient in recipients_of(released.assessment))


def test_a_withdrawn_report_is_not_emailed(released):
    released.act("email")
    released.act("withdraw")
    with pytest.raises(NotWanted):
        letter_for(Delivery.objects.get())
    assert "Release the report first." in text_of(released.act("email"))


def test_a_rater_is_written_to_in_the_language_that_they_are_listed_with_or_last_used(run):
    run.paste(*LIST, "Person Two, peer 0, peer0@example.org, peer,")
    Respondent(run.link("peer 0") + "?lang=de").send(**dict.fromkeys(ANSWERS, "Oft"))
    send_links(run.assessment, "invite", "")
    subjects = {d.address: letter_for(d).subject.split(":")[0] for d in Delivery.objects.all()}
    assert subjects == {
        "one@example.org": "Einladung",
        "peer0@example.org": "Einladung",
        "peer1@example.org": "Invitation",
        "peer2@example.org": "Invitation",
    }
    assert b'lang="de"' in Client().get(Rater.objects.get(name="Person One").url).content


def test_the_group_report_is_in_the_language_asked_for(released):
    assert "Group report in German" in text_of(released.get("ratings-together"))
    german = pdf_text(released.get("results-pdf", lang="de"))
    for words in ("Wie andere bewertet haben", "Klarheit", "2,67 von 3", "erklärt.", "Oft 2 67%"):
        assert words in german
    assert not {"answered", "average", "Rated", "Covers", "Group"} & set(german.split())
    assert "What others gave" in pdf_text(released.get("results-pdf"))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("letter", "a@(")
def test_a_very_long_cell_is_refused_outside_any_transaction(run, monkeypatch, letter):
    read, within = forms.read_listing, []
    monkeypatch.setattr(
        forms, "read_listing", lambda text: within.append(connection.in_atomic_block) or read(text)
    )
    page = run.paste(f"Person One, {letter * 50_000}, peer")
    assert "is too long for a name and an address." in text_of(page)
    assert within == [False]
