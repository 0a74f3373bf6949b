"""The real commands, on whichever database the tests run on."""

import sqlite3
import threading
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection

from assessments.delivery import webhooks
from assessments.models import Response, Webhook
from assessments.results.analysis.table import PERCENT, table_of
from config.backups import files
from config.backups.rows import stored_models
from config.llm.sealing import unseal
from tests.support.exams import RIGHT, exam, sit
from tests.support.plans import SLEEP, published
from tests.support.programs import wait_for
from tests.support.respondent import Respondent
from tests.support.visitor import Visitor, answer_over_http, fetch


def everything():
    return {m._meta.label: list(m._base_manager.order_by("pk").values()) for m in stored_models()}


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit):
        call_command(*map(str, arguments))
    return capsys.readouterr().err


@pytest.fixture
def work(transactional_db, author, settings, tmp_path, monkeypatch):
    monkeypatch.setenv("FORMWRIGHT_SECRET_KEY", "")  # on PostgreSQL, commands set it
    settings.DATA_DIR = tmp_path
    assessment = exam(author)
    sit(assessment, **RIGHT)
    assessment.pictures.create(digest="0" * 64, media_type="image/png", data=bytes(range(256)))
    assessment.invitations.create(name="Zoë 李")
    return assessment


def test_a_restore_gives_back_every_value_and_keeps_what_it_replaces(
    work, author, tmp_path, capsys
):
    before, path = everything(), tmp_path / "a #1 ü%20.sqlite3"
    call_command("backup", path)
    assert path.stat().st_mode & 0o077 == 0
    work.delete()
    published(author, SLEEP)
    later = everything()
    assert "--replace" in refusal(capsys, "restore", path)
    assert "exists already" in refusal(capsys, "backup", path)
    assert everything() == later

    call_command("restore", path, replace=True)
    assert everything() == before
    Respondent(published(author, SLEEP).share_url).send(q1="Often", q2="Never", q3="Never")
    assert Response.objects.completed().count() == 2
    [kept] = tmp_path.glob("before-restore-*")
    with closing(sqlite3.connect(kept)) as file:
        assert file.execute("SELECT title FROM planner_plan").fetchall() == [("Sleep check",)]


def test_nothing_saved_during_a_restore_falls_between_it_and_the_kept_copy(
    work, tmp_path, monkeypatch
):
    def save():
        with closing(connection):
            work.invitations.create(name="Just then")

    def finish_late(path, finish=files.finish):
        writer.start()
        writer.join(0.3)
        finish(path)

    writer = threading.Thread(target=save)
    call_command("backup", tmp_path / "earlier")
    monkeypatch.setattr(files, "finish", finish_late)
    call_command("restore", tmp_path / "earlier", replace=True)
    writer.join()
    assert work.invitations.filter(name="Just then").exists()


def test_a_running_server_shows_the_restored_marks(work, tmp_path):
    call_command("backup", tmp_path / "full marks")
    Response.objects.update(outcome={"percent": 10, "out_of": 8}, revision=1)
    assert table_of(work).arrays[PERCENT].tolist() == [10]
    call_command("restore", tmp_path / "full marks", replace=True)
    assert table_of(work).arrays[PERCENT].tolist() == [100]


@pytest.mark.once
def test_sealed_keys_move_with_a_backup_unless_the_operator_holds_the_key(
    work, settings, tmp_path, capsys
):
    secret = unseal(webhooks.add(work, "http://127.0.0.1:9/").sealed_secret)
    call_command("backup", tmp_path / "with")
    settings.SECRET_KEY_IS_GIVEN = True
    call_command("backup", tmp_path / "without")
    assert settings.SECRET_KEY.encode() not in (tmp_path / "without").read_bytes()
    settings.SECRET_KEY = "another computer's key"
    call_command("restore", tmp_path / "with", replace=True)
    assert unseal(Webhook.objects.get().sealed_secret) == secret
    call_command("restore", tmp_path / "without", replace=True)
    assert "another FORMWRIGHT_SECRET_KEY" in capsys.readouterr().err


@pytest.mark.once
def test_a_bad_file_changes_nothing(work, tmp_path, capsys):
    call_command("backup", tmp_path / "whole")
    whole, before = (tmp_path / "whole").read_bytes(), everything()
    for content, change, words in [
        (b"", "", "not a backup"),
        (b"name,email\n" * 100, "", "not a backup"),
        (whole[: len(whole) // 2], "", "cut short"),
        (whole, "INSERT INTO django_migrations VALUES (999, 'planner', '9999', '')", "newer"),
        (whole, "DELETE FROM accounts_user", "Nothing was restored"),
    ]:
        (tmp_path / "bad").write_bytes(content)
        if change:
            with closing(sqlite3.connect(tmp_path / "bad", isolation_level=None)) as file:
                file.execute(change)
        assert words in refusal(capsys, "restore", tmp_path / "bad", "--replace")
    assert everything() == before


@pytest.mark.once
def test_a_backup_from_an_older_release_is_migrated(work, tmp_path):
    call_command("backup", tmp_path / "old")
    with closing(sqlite3.connect(tmp_path / "old", isolation_level=None)) as file:
        file.execute("DROP TABLE limits_count")
        file.execute("DELETE FROM django_migrations WHERE app = 'limits'")
    work.delete()
    call_command("restore", tmp_path / "old", replace=True)
    assert Response.objects.completed().count() == 1


@pytest.mark.once
def test_both_work_while_people_are_answering(installation):
    link = installation.serve().publish(SLEEP)
    results, enough = [answer_over_http(link).url], threading.Event()

    def answer():
        for _ in range(3000):
            if enough.wait(0.05):
                return
            results.append(answer_over_http(link).url)

    (crowd := threading.Thread(target=answer)).start()
    try:
        done = installation.run("backup", ".")
        assert done.returncode == 0, done.stderr
        count = len(results)
        wait_for(lambda: len(results) > count + 1, "answers after the backup")
        assert crowd.is_alive()
    finally:
        enough.set()
        crowd.join()
    assert installation.run("restore", done.stdout.strip(), "--replace").returncode == 0
    assert "Your result" in fetch(results[0]).text
    assert Visitor().open(results[-1]).status == 404
    assert "Your result" in answer_over_http(link).text
    assert "Traceback" not in installation.log
