"""A typo in the list makes a second subject, which the author can rename or merge."""

import pytest

from assessments.models import Assignment, Rater, Rating, Subject
from assessments.sharing.rounds import start_round
from tests.support.plans import published
from tests.support.ratings import ANSWERS, PLAN, Run, several
from tests.support.respondent import Respondent, text_of

TYPO = "Persno One"


@pytest.fixture
def run(author, as_author):
    return Run(as_author, published(author, PLAN))


def rename(run, subject, name):
    return run.post("subject-rename", run.subject(subject).pk, name=name)


def merge(run):
    return text_of(run.post("subject-rename", run.subject(TYPO).pk, into=run.subject().pk))


def listed():
    return list(Subject.objects.order_by("round", "name").values_list("round", "name"))


def test_a_new_name_reaches_raters_their_own_link_and_every_round(run):
    run.invite(TYPO, peer=1)
    start_round(run.assessment)
    link = run.link("peer 0", TYPO)
    assert f"“{TYPO}” is now “Person One”." in text_of(rename(run, TYPO, " Person  One "))
    assert "Person One explains." in Respondent(link).text
    assert listed() == [(1, "Person One"), (2, "Person One")]
    assert {str(rater) for rater in Rater.objects.all()} == {"Person One", "peer 0"}


@pytest.mark.parametrize(
    ("name", "words"),
    [("person one", "is listed already"), (" ", "required"), ("x" * 121, "at most 120")],
)
def test_a_name_that_will_not_do_is_refused_and_kept(run, name, words):
    run.paste("Person One, A, peer", f"{TYPO}, B, peer")
    page = rename(run, TYPO, name)
    assert words in text_of(page)
    assert page.context["name_form"]["name"].value() == name
    assert listed() == [(1, TYPO), (1, "Person One")]


def test_merging_joins_what_was_sent_and_closes_if_that_is_all(run):
    run.paste("Person One, A, peer", "Person One, B, peer", f"{TYPO}, C, peer")
    run.rate("A", "B")
    run.rate("C", subject=TYPO, q1="Never")
    assert f"“{TYPO}” is merged into “Person One”." in merge(run)
    assert Subject.objects.get().closed
    assert "Clarity Clear · 2.33 of 3" in run.report()


def test_a_rater_of_both_is_asked_once_and_keeps_what_they_began(run):
    run.paste(*(f"{name}, {rater}, peer" for name in ("Person One", TYPO) for rater in "ABC"))
    run.rate("A", subject=TYPO)
    run.rate("B")
    halfway = Respondent(run.link("C", TYPO)).send(q5="Half a thought")
    merge(run)
    done = Assignment.objects.order_by("rater__name").values_list("rater__name", "done")
    assert list(done) == [("A", True), ("B", True), ("C", False)]
    assert "Person One will be grateful" in halfway.send(**ANSWERS).text
    assert Rating.objects.filter(answers__q5="Half a thought").count() == 1


def test_nothing_is_added_to_a_report_that_could_be_read(run):
    run.paste(*(f"Person One, {rater}, peer" for rater in "ABC"), f"{TYPO}, D, peer")
    run.rate("D", subject=TYPO)
    run.rate(*"ABC")
    assert "Person One already has a report" in merge(run)
    assert run.subject().ratings.count() == 3

    start_round(run.assessment)
    merge(run)
    assert listed() == [(1, TYPO), (1, "Person One"), (2, "Person One")]
    assert run.subject().assignments.count() == 4


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["Person One, A, peer", f"{TYPO}, A, manager"], "A is under “Manager” for one"),
        (["Person One,,self", f"{TYPO},,self"], "are listed as “self”"),
    ],
)
def test_lists_that_disagree_are_not_merged(run, lines, words):
    run.paste(*lines)
    assert words in merge(run)
    assert Subject.objects.count() == 2


def test_one_rater_never_counts_twice(run):
    run.paste("Person One, A, peer", f"{TYPO}, A, peer")
    run.rate("A")
    run.rate("A", subject=TYPO)
    assert "A has rated both" in merge(run)


def test_a_name_mistyped_in_a_later_round_is_joined_to_the_earlier_one(run):
    run.invite(peer=3)
    run.rate(*several("peer", 3), q1="Never")
    start_round(run.assessment)
    run.act("remove")
    run.invite(TYPO, peer=3)
    run.rate(TYPO, *several("peer", 3), subject=TYPO)
    merge(run)
    assert "Change: +2" in text_of(run.get("ratings-together"))


def test_another_plans_subject_cannot_be_chosen(run, outsider):
    run.paste(f"{TYPO}, A, peer", "Person One, B, peer")
    theirs = published(outsider, PLAN).subjects.create(name="Person One")
    page = run.post("subject-rename", run.subject(TYPO).pk, into=theirs.pk)
    assert "Select a valid choice" in text_of(page)
    assert Subject.objects.count() == 3
