"""Heavy work goes to a worker when a browser asks, and a program still gets its file at once."""

import io
import zipfile
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from docx import Document
from openpyxl import load_workbook

from assessments import exports
from assessments.background import files
from assessments.background.tasks import FORGET_TASKS, start
from assessments.delivery import outbox
from assessments.erasure import erase_response, withdraw
from assessments.flows.exam import grading, regrading
from assessments.flows.rating.roster import remove_rater
from assessments.models import Assessment, BackgroundTask, FilePiece
from assessments.publishing import live_document, start_trial
from config.accounts.models import User
from config.jobs.models import Job
from planner import deleting
from planner.build.engine import start_build
from planner.editor import import_adding
from planner.edits.base import BadEdit
from planner.models import Plan
from planner.uploads.lifecycle import keep
from tests.conftest import signed_in
from tests.support import ratings
from tests.support.imports import png, saved
from tests.support.plans import edit, publish, published, work_off
from tests.support.results import sent

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
EXAM = """
planType: exam
description: Rivers
groups: [North, South]
questions: [{id: q1, text: 'Longest?', options: [Nile, Seine], answer: Nile}]
"""


@pytest.fixture
def exam(author):
    assessment = published(author, EXAM)
    nile = assessment.live.document["questions"][0]["options"][0]["id"]
    for group in assessment.groups.all():
        for number in range(6):
            sent(assessment, {"q1": nile}, group=group, name=f"Pupil {number}")
    return assessment


@pytest.fixture
def all_large(monkeypatch):
    for name in ("FEW_ANSWERS", "FEW_QUESTIONS", "FEW_GROUPS"):
        monkeypatch.setattr(exports, name, 0)
    monkeypatch.setattr(deleting, "FEW_RESPONSES", 0)
    monkeypatch.setattr(import_adding, "FEW_PICTURES", 0)
    monkeypatch.setattr(files, "PIECE", 1000)


def ask(client, name, assessment, query=""):
    return client.get(reverse(name, args=[assessment.pk]) + query, headers=BROWSER)


def text_at(client, url):
    return " ".join(client.get(url).content.decode().split())


FILES = {
    "results-xlsx": b"PK",
    "results-spss": b"$FL2",
    "results-reports": b"PK",
    "exam-paper": b"%PDF",
    "exam-key": b"%PDF",
}


@pytest.mark.parametrize("name", FILES)
def test_a_large_file_is_made_by_a_worker_but_a_program_gets_it_at_once(
    as_author, exam, all_large, name
):
    direct = as_author.get(reverse(name, args=[exam.pk]))
    assert direct.getvalue().startswith(FILES[name])
    page = ask(as_author, name, exam).url
    assert "Waiting to start" in text_at(as_author, page)
    assert as_author.get(f"{page}file/").url == page
    work_off()
    assert "Your file is ready" in text_at(as_author, page)
    file = as_author.get(f"{page}file/")
    content = file.getvalue()
    assert content.startswith(FILES[name])
    assert len(content) == int(file["Content-Length"])
    for header in ("Content-Type", "Content-Disposition"):
        assert file[header] == direct[header]


@pytest.mark.parametrize("name", ["results-xlsx", "results-reports", "exam-paper"])
def test_a_small_file_comes_at_once(as_author, exam, name):
    assert ask(as_author, name, exam).getvalue().startswith(FILES[name])
    assert not BackgroundTask.objects.exists()


def test_the_worker_keeps_the_filter_and_the_authors_time_zone(as_author, exam, all_large):
    def rows(reply):
        return list(load_workbook(io.BytesIO(reply.getvalue()))["Responses"].values)

    query = f"?group={exam.groups.first().pk}"
    page = ask(as_author, "results-xlsx", exam, query).url
    work_off()
    prepared = rows(as_author.get(f"{page}file/"))
    assert len(prepared) == 7
    assert prepared == rows(as_author.get(reverse("results-xlsx", args=[exam.pk]) + query))
    assert BackgroundTask.objects.values_list("done", "total").get() == (6, 6)


def test_the_page_counts_what_is_done(as_author, exam, all_large):
    page = ask(as_author, "results-reports", exam).url
    BackgroundTask.objects.update(done=12, total=2000)
    assert "12 of 2,000 groups" in text_at(as_author, page)
    work_off()
    assert BackgroundTask.objects.values_list("done", "total").get() == (2, 2)
    with zipfile.ZipFile(io.BytesIO(as_author.get(f"{page}file/").getvalue())) as archive:
        assert archive.namelist() == ["1_North.pdf", "2_South.pdf"]


def test_a_double_click_starts_one_task(as_author, exam, all_large):
    assert ask(as_author, "exam-key", exam).url == ask(as_author, "exam-key", exam).url
    assert ask(as_author, "exam-paper", exam).url != ask(as_author, "exam-key", exam).url


def test_a_file_is_only_for_whoever_asked_while_they_may_see_it(
    as_author, outsider, exam, all_large
):
    exam.colleagues.create(user=outsider, role="viewer")
    viewer = signed_in(outsider)
    file = ask(viewer, "results-xlsx", exam).url + "file/"
    work_off()
    assert [client.get(file).status_code for client in (viewer, as_author)] == [200, 404]
    exam.colleagues.all().delete()
    assert viewer.get(file).status_code == 404


@pytest.mark.parametrize("is_made", [True, False])
def test_erasing_a_response_takes_the_file_with_it(as_author, exam, all_large, is_made):
    page = ask(as_author, "results-xlsx", exam).url
    if is_made:
        work_off()
    erase_response(exam.responses.first())
    work_off()
    assert not FilePiece.objects.exists()
    assert "This file is not kept" in text_at(as_author, page)


def test_removing_a_rater_and_so_their_own_rating_takes_the_file_with_it(author):
    rating = published(author, ratings.PLAN)
    ratings.Run(signed_in(author), rating).invite()
    asked = {"export": "xlsx", "assessment": str(rating.pk), "query": ""}
    start(exports.EXPORT, asked, author, rating)
    work_off()
    assert FilePiece.objects.exists()
    remove_rater(rating.raters.get())
    assert not FilePiece.objects.exists()


def test_a_file_is_forgotten_after_an_hour(as_author, exam, all_large):
    for name in ("exam-key", "exam-paper"):
        Job.objects.update(finished_at=timezone.now() - timedelta(minutes=61))
        ask(as_author, name, exam)
        work_off()
    FORGET_TASKS.enqueue()
    work_off()
    assert set(FilePiece.objects.values_list("task__file_name", flat=True)) == {
        "Paper - Rivers.pdf"
    }
    assert BackgroundTask.objects.count() == 1


def test_a_file_is_not_given_out_after_its_hour_though_the_chore_is_yet_to_run(
    as_author, exam, all_large
):
    page = ask(as_author, "results-xlsx", exam).url
    work_off()
    Job.objects.update(finished_at=timezone.now() - timedelta(minutes=61))
    assert "This file is not kept" in text_at(as_author, page)
    assert as_author.get(f"{page}file/").url == page


def test_a_task_that_cannot_be_done_says_why(as_author, exam, all_large):
    page = ask(as_author, "exam-key", exam).url
    Assessment.objects.update(live=None)
    work_off()
    assert "What you asked for is no longer there." in text_at(as_author, page)


def test_a_large_regrade_ends_on_the_results(as_author, exam, all_large):
    edit(exam, "question", id="q1", set={"weight": 2})
    publish(exam)
    page = as_author.post(reverse("exam-regrade", args=[exam.pk]), headers=BROWSER).url
    assert "Regrading…" in text_at(as_author, page)
    work_off()
    ended = as_author.get(page, follow=True)
    assert ended.request["PATH_INFO"] == reverse("results", args=[exam.pk])
    assert "Regraded. 12 marks changed." in ended.content.decode()


def test_a_large_deletion_closes_the_link_at_once_and_ends_at_home(as_author, exam, all_large):
    page = as_author.post(reverse("delete", args=[exam.pk]), headers=BROWSER).url
    assert Assessment.objects.get().closed
    work_off()
    assert not Assessment.objects.exists()
    assert as_author.get(page).url == reverse("home")
    assert as_author.get(page, follow=True).content.decode().count("The plan is deleted.") == 1


def start_deleting(client, assessment):
    page = client.post(reverse("delete", args=[assessment.pk]), headers=BROWSER).url
    assert "Deleting…" in text_at(client, page)


def test_a_plan_that_is_being_deleted_is_gone_for_everyone(author, as_author, exam, all_large):
    colleague = User.objects.create(email="colleague@example.org")
    exam.colleagues.create(user=colleague, role="editor")
    group, done = exam.groups.first(), exam.responses.first()
    exam.groups.filter(pk=group.pk).update(results_token="results")
    trial = start_trial(exam, live_document(exam), author)
    begun = exam.responses.create(version=exam.live, slug=exam.slug)
    addresses = [
        reverse("plan", args=[exam.pk]),
        reverse("results", args=[exam.pk]),
        reverse("share-link", args=[exam.slug]),
        reverse("share-link", args=[trial.slug]),
        reverse("group-link", args=[exam.slug, group.code]),
        reverse("link-card", args=[exam.slug]),
        reverse("invitation-link", args=[exam.invitations.create(name="Pupil").token]),
        reverse("page", args=[begun.token, 1]),
        reverse("result", args=[done.token]),
        reverse("group-results", args=["results"]),
    ]
    clients = [as_author, signed_in(colleague)]
    assert {c.get(a, follow=True).status_code for c in clients for a in addresses} == {200}
    start_deleting(as_author, exam)
    for client in clients:
        assert {client.get(address).status_code for address in addresses} == {404}
        assert str(exam.pk) not in text_at(client, "/")
    for address in (reverse("build", args=[exam.pk]), reverse("page", args=[begun.token, 1])):
        assert as_author.post(address).status_code == 404


def test_a_rating_that_is_being_deleted_is_gone_for_raters_and_subjects(
    author, as_author, all_large
):
    rating = published(author, ratings.PLAN)
    rating.responses.create(version=rating.live)
    subject = rating.subjects.create(name="Person One", closed_under=rating.live, released=True)
    rater = rating.raters.create(name="Rater One")
    subject.assignments.create(rater=rater, group="peers")
    links = [
        reverse("rater-link", args=[rater.token]),
        reverse("subject-report", args=[subject.token]),
    ]
    assert [as_author.get(link).status_code for link in links] == [200, 200]
    start_deleting(as_author, rating)
    assert [as_author.get(link).status_code for link in links] == [404, 404]


def test_a_build_does_not_publish_a_plan_that_is_being_deleted(as_author, exam, all_large):
    Plan.objects.update(publish_when_built=True)
    build = start_build(exam.pk)
    start_deleting(as_author, exam)
    Job.objects.filter(kind=deleting.DELETE.kind).update(state=Job.State.FAILED)
    work_off()
    build.refresh_from_db()
    assert (build.state, Assessment.objects.get().live) == ("cancelled", None)


def test_a_plan_that_is_being_deleted_sends_nothing(exam, monkeypatch):
    tried = []
    monkeypatch.setattr(outbox.mail, "letter_for", tried.append)
    outbox.queue_test(exam)
    withdraw(exam)
    work_off()
    assert (tried, exam.deliveries.get().state) == ([], "waiting")


def test_a_deletion_that_has_failed_is_finished_by_the_hourly_chore(
    author, as_author, exam, all_large
):
    other = published(author, EXAM)
    start_deleting(as_author, exam)
    Job.objects.update(state=Job.State.FAILED)
    deleting.FINISH_DELETING.enqueue()
    work_off()
    assert list(Assessment.objects.all()) == [other]


def test_a_regrade_that_is_run_again_counts_the_marks_of_both_runs(
    as_author, exam, all_large, monkeypatch
):
    edit(exam, "question", id="q1", set={"weight": 2})
    publish(exam)
    monkeypatch.setattr(grading, "BATCH", 5)
    page = as_author.post(reverse("exam-regrade", args=[exam.pk]), headers=BROWSER).url

    def die(done, total):
        raise SystemExit

    with pytest.raises(SystemExit):
        regrading._work(BackgroundTask.objects.get(), die)
    assert exam.responses.filter(outcome__points=2).count() == 5
    work_off()
    assert "Regraded. 12 marks changed." in as_author.get(page, follow=True).content.decode()
    assert list(exam.actions.values_list("kind", "count")) == [("regraded", 12)]


@pytest.fixture
def adding(author, as_author, all_large):
    """The progress page of a Word file with a picture."""
    document = Document()
    for line in ("1. Which flag is this?", "a) Teal", "b) Red", "Answer: a"):
        document.add_paragraph(line)
    document.paragraphs[0].add_run().add_picture(io.BytesIO(png()))
    review = reverse("import-review", args=[keep(author, saved(document), "flags.docx").pk])
    seen = as_author.get(review).context["it"].digest
    posted = {"add": "", "seen": seen, "title": "Flags <b>", "alt-1": "A flag"}
    return as_author.post(review, posted, headers=BROWSER).url


def test_many_pictures_are_added_by_a_worker(as_author, adding):
    assert not Plan.objects.exists()
    work_off()
    plan = Plan.objects.get(title="Flags <b>")
    assert plan.questions.get().details["image"]["alt"] == "A flag"
    assert as_author.get(adding).url == reverse("plan", args=[plan.pk])


def test_an_import_that_fails_leads_back_with_what_was_typed(as_author, adding, monkeypatch):
    def refuse(*arguments):
        raise BadEdit("That is too many.")

    monkeypatch.setattr("planner.uploads.lifecycle.add_as_plan", refuse)
    work_off()
    page = text_at(as_author, adding)
    assert "Nothing was added. That is too many." in page
    assert 'name="title" value="Flags &lt;b&gt;"' in page
    assert 'name="add"' not in page
