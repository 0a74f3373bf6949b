"""Real posts to the lesser routes, so that their writes too are made under the lock guard."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from config.accounts.models import User
from config.jobs.models import Job
from config.llm.builtin import installing
from config.llm.builtin.jobs import INSTALL
from config.llm.models import Connection
from planner.build.engine import start_build
from planner.models import Plan
from planner.planning.new_plans import PLANNING
from tests.support.api import Program
from tests.support.office_files import paragraph, run, word_file
from tests.support.plans import SLEEP, current, stored
from tests.support.results import sent


@pytest.fixture
def plan(author):
    return stored(author, SLEEP)


def post(client, route, *arguments, **data):
    assert client.post(reverse(route, args=arguments), data).status_code in (200, 302)


def test_saving_a_profile(author, as_author):
    post(as_author, "profile", name="Author One", email=author.email, time_zone="Asia/Tokyo")
    assert User.objects.values_list("name", "time_zone").get() == ("Author One", "Asia/Tokyo")


def test_changing_a_password(author, client):
    author.set_password("an old orchard gate")
    author.save()
    client.force_login(author)
    new = dict.fromkeys(["new_password1", "new_password2"], "a new orchard gate")
    post(client, "profile", old_password="an old orchard gate", **new)
    assert User.objects.get().check_password("a new orchard gate")


def test_a_new_link_for_a_person(author, as_admin, client):
    link = as_admin.post(reverse("person-link", args=[author.pk])).context["link"]
    assert client.get(link).context["form"].instance == author


def test_preferring_and_removing_a_model(as_admin, scripted):
    model = Connection.objects.create(provider="compatible", model="a", base_url=scripted.url)
    post(as_admin, "model-prefer", model.pk)
    assert Connection.objects.get().preferred_at != model.preferred_at
    post(as_admin, "model-remove", model.pk)
    assert not Connection.objects.exists()


def test_each_action_on_the_built_in_model(as_admin, monkeypatch, tmp_path):
    monkeypatch.setattr(installing, "folder", lambda: tmp_path)
    for action, state in (("install", "queued"), ("stop", "cancelled")):
        post(as_admin, "model-built-in", action)
        assert Job.objects.get(kind=INSTALL.kind).state == state
    post(as_admin, "model-built-in", "test")
    assert Job.objects.exclude(kind=INSTALL.kind).update(state=Job.State.DONE) == 1
    post(as_admin, "model-built-in", "remove")
    assert not Job.objects.exclude(kind=INSTALL.kind).exists()


def test_using_a_starter(as_author):
    post(as_author, "use-starter", "workplace-stress")
    assert Plan.objects.get(source=Plan.Source.STARTER).questions.exists()


def test_adding_a_language(as_author, plan):
    post(as_author, "language-add", plan.pk, language="de")
    assert list(current(plan).translations) == ["de"]


def test_attaching_a_word_file(as_author, plan):
    file = SimpleUploadedFile("notes.docx", word_file(paragraph(run("Naps help."))))
    post(as_author, "attach", plan.pk, file=file)
    assert current(plan).material == "Naps help."


def test_dismissing_notices_and_archiving(as_author, plan):
    Plan.objects.update(notices=["Something was left out."])
    post(as_author, "dismiss-notices", plan.pk)
    post(as_author, "archive", plan.pk)
    assert Plan.objects.values_list("notices", "archived").get() == ([], True)


def test_stopping_the_planning(as_author, plan):
    Plan.objects.update(planning=PLANNING.enqueue(plan=str(plan.pk)))
    post(as_author, "plan-stop", plan.pk)
    assert Job.objects.get().state == Job.State.CANCELLED


def test_cancelling_a_build(as_author, plan):
    start_build(plan.pk)
    post(as_author, "build-cancel", plan.pk)
    assert plan.builds.get().state == "cancelled"


def test_deleting_a_plan_through_the_api(author):
    program = Program(author)
    address = program.publish(SLEEP)
    sent(Plan.objects.get().assessment, {})
    assert program.call("DELETE", address).status_code == 204
    assert not Plan.objects.exists()
