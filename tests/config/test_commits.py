from concurrent.futures import Future
from contextlib import suppress

import pytest
from django.db import IntegrityError, connection, transaction

from config.accounts.models import User
from config.database.commits import commit_together

pytestmark = pytest.mark.django_db(transaction=True)


def together(*works):
    first, *others = waiting = [(work, Future()) for work in works]
    commit_together(first, others)
    return [outcome for _, outcome in waiting]


def adding(name):
    return lambda: User.objects.create(email=f"{name}@example.org").email


def stored():
    return sorted(email.partition("@")[0] for email in User.objects.values_list("email", flat=True))


def test_all_are_in_one_commit_and_each_gets_its_own_result():
    seen_at_commit = []

    def first():
        transaction.on_commit(lambda: seen_at_commit.extend(stored()))

    outcomes = together(first, adding("a"), adding("b"))
    assert [outcome.result(0) for outcome in outcomes] == [None, "a@example.org", "b@example.org"]
    assert seen_at_commit == ["a", "b"]


def test_nobody_hears_back_before_the_commit():
    first, last = (adding("a"), Future()), (adding("b"), Future())
    in_transaction = []
    first[1].add_done_callback(lambda _: in_transaction.append(connection.in_atomic_block))
    commit_together(first, [last])
    assert in_transaction == [False]


def test_one_that_fails_undoes_only_itself():
    def half_done():
        adding("half")()
        adding("a")()

    first, failed = together(adding("a"), half_done)
    assert isinstance(failed.exception(0), IntegrityError)
    assert (first.result(0), stored()) == ("a@example.org", ["a"])


def test_one_that_hides_its_failure_cannot_undo_the_others_unnoticed():
    def hiding():
        with suppress(IntegrityError):
            adding("a")()

    first, failed = together(adding("a"), hiding)
    assert (first.result(0), stored()) == ("a@example.org", ["a"])
    assert failed.exception(0)
