import fcntl
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from config.accounts.models import User

pytestmark = [pytest.mark.once, pytest.mark.django_db(transaction=True)]


@pytest.fixture(autouse=True)
def _on_sqlite():
    if connection.vendor != "sqlite":
        pytest.skip("This is SQLite's own")


def turn_is_taken():
    with Path(f"{connection.settings_dict['NAME']}-turn").open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def test_a_transaction_has_the_turn_from_its_first_statement_to_its_end():
    with transaction.atomic():
        assert not turn_is_taken()
        User.objects.count()
        assert turn_is_taken()
    assert not turn_is_taken()


def test_a_lone_write_has_the_turn_until_it_is_committed():
    user = User.objects.create(email="one@example.org")
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {User._meta.db_table} SET is_admin = 1 RETURNING id")
        assert turn_is_taken()
        assert cursor.fetchall() == [(user.pk,)]
    assert not turn_is_taken()


def test_a_failure_gives_the_turn_up_and_undoes_its_transaction():
    User.objects.create(email="one@example.org")
    with pytest.raises(IntegrityError):
        User.objects.create(email="one@example.org")
    assert not turn_is_taken()
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.bulk_create([User(email=f"{n}@example.org") for n in ("two", "one")], 1)
    assert (turn_is_taken(), User.objects.count()) == (False, 1)


def test_reading_and_then_writing_loses_no_update():
    user = User.objects.create(email="one@example.org", password="")

    def add_one(_):
        with transaction.atomic():
            now = User.objects.get(pk=user.pk).password
            User.objects.filter(pk=user.pk).update(password=now + "x")
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add_one, range(40)))
    assert User.objects.get().password == "x" * 40


def test_a_writer_that_is_kept_waiting_gives_up(monkeypatch):
    monkeypatch.setattr("config.sqlite.base.PATIENCE", 0.01)

    def write():
        with closing(connection):
            User.objects.create(email="late@example.org")

    with transaction.atomic(), ThreadPoolExecutor() as pool:
        User.objects.count()
        assert isinstance(pool.submit(write).exception(), OperationalError)
