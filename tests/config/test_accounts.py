import hashlib
import logging
import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from config.accounts.links import first_account_link, issue_link
from config.accounts.models import User
from config.server.logs import Redacting
from tests.support.plans import SLEEP, stored
from tests.support.respondent import text_of

ACCOUNT = {
    "email": "First@Example.org",
    "new_password": "a quiet orchard gate",
    "zone": "Asia/Tokyo",
}


def test_only_the_printed_link_claims_the_installation_and_only_once(client, db):
    stale, link = first_account_link(), first_account_link()
    assert "no account yet" in text_of(client.get("/", follow=True))
    assert client.post(stale, ACCOUNT).status_code == 404
    assert "What do you want to find out?" in text_of(client.post(link, ACCOUNT, follow=True))
    assert client.post(link, ACCOUNT | {"email": "second@example.org"}).status_code == 404

    user = User.objects.get()
    assert (user.email, user.is_admin, user.time_zone) == ("first@example.org", True, "Asia/Tokyo")
    assert first_account_link() is None


def test_the_first_account_inherits_what_commands_built(client, db):
    stored(User.objects.founder(), SLEEP)
    assert "Sleep check" in text_of(client.post(first_account_link(), ACCOUNT, follow=True))


def test_a_weak_password_is_refused_and_the_link_survives(client, db):
    link = first_account_link()
    assert "too short" in text_of(client.post(link, ACCOUNT | {"new_password": "abc"}))
    assert client.post(link, ACCOUNT).url == "/"


@pytest.mark.parametrize(("days", "status"), [(6.9, 200), (7.1, 404)])
def test_a_link_lasts_a_week(client, author, monkeypatch, days, status):
    link, later = issue_link(author), datetime.now() + timedelta(days)  # noqa: DTZ005
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self: later)
    assert client.get(link).status_code == status


def test_a_new_password_spends_a_link(client, author):
    link = issue_link(author)
    author.set_password("a louder orchard gate")
    author.save()
    assert client.get(link).status_code == 404


@pytest.mark.parametrize("token", ["Zm9y" * 8, "1-9y" * 8])
def test_a_link_from_the_first_release_works_once_until_it_expires(client, db, token):
    User.objects.founder()
    link, now = f"/welcome/{token}/", timezone.now()
    User.objects.update(link_digest=hashlib.sha256(token.encode()).hexdigest(), link_expires_at=now)
    assert client.post(link, ACCOUNT).status_code == 404
    User.objects.update(link_expires_at=now + timedelta(days=1))
    assert [Client().post(link, ACCOUNT).status_code for _ in range(2)] == [302, 404]


def test_an_invited_author_signs_in_until_switched_off(client, as_admin):
    page = as_admin.post("/settings/people/", {"email": "first@example.org"})
    client.post(re.search(r'value="(http\S+/welcome/\S+)"', page.content.decode())[1], ACCOUNT)
    client.post("/sign-out/")
    client.post("/sign-in/", {"username": "FIRST@example.org", "password": ACCOUNT["new_password"]})
    assert [client.get(url).status_code for url in ("/", "/settings/people/")] == [200, 403]
    as_admin.post(
        f"/settings/people/{User.objects.get(is_admin=False).pk}/switch/", {"active": "no"}
    )
    assert client.get("/").url == "/sign-in/?next=/"


def test_private_links_stay_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Failed: %s", "args": (f"/r/{'ab12' * 8}/result/",)})
    assert Redacting().format(record) == "Failed: /r/…/result/"


def test_the_command_makes_the_first_account_and_resets_a_password(client, db, capsys, monkeypatch):
    def link(*arguments):
        call_command("signin", *arguments)
        return capsys.readouterr().out.strip()

    monkeypatch.setenv("FORMWRIGHT_SECRET_KEY", "given")  # so that no command sets one
    form = {"email": "first@example.org", "new_password": "a quiet orchard gate"}
    client.post(link(), form)
    assert client.get("/").status_code == 200
    Client().post(link("First@example.org"), form | {"new_password": "a louder orchard gate"})
    assert User.objects.get().check_password("a louder orchard gate")
    assert client.get("/").status_code == 302
    User.objects.update(is_active=False)
    for arguments, words in [
        ([], "address"),
        (["nobody@example.org"], "No account"),
        (["first@example.org"], "switched off"),
    ]:
        with pytest.raises(SystemExit):
            link(*arguments)
        assert words in capsys.readouterr().err


def test_a_frame_that_is_signed_out_says_so_and_is_not_sent_to_sign_in(client, db):
    page = client.get("/settings/", headers={"Sec-Fetch-Dest": "iframe"})
    assert (page.status_code, page["X-Frame-Options"]) == (401, "SAMEORIGIN")
    assert "frame-ancestors 'self'" in page["Content-Security-Policy"]
    assert "signed out" in page.text
