"""A page that lacks what a worker wrote must ask again, even if the work ends as it is drawn."""

import pytest

from planner.conversation.projection import Conversation
from planner.editor import context
from tests.planner.test_build import OUTLINE
from tests.planner.test_conversation import TWO
from tests.support.plans import SLEEP, stored, work_off


@pytest.fixture
def work_ends_after(monkeypatch):
    def patch(owner, name):
        read = getattr(owner, name)

        def read_and_work(*arguments, **options):
            monkeypatch.setattr(owner, name, read)
            found = read(*arguments, **options)
            work_off()
            return found

        monkeypatch.setattr(owner, name, read_and_work)

    return patch


def assert_second_poll_shows(words, client, path):
    first, second = client.get(path).text, client.get(path).text
    assert (words in first, "data-poll" in first) == (False, True)
    assert (words in second, "data-poll" in second) == (True, False)


def test_a_suggestion_that_comes_as_the_page_is_drawn(author, as_author, model, work_ends_after):
    model.script(TWO, shape="Changes")
    history = f"/plans/{stored(author, SLEEP).pk}/history/"
    as_author.post(history, {"text": "Add an area about coffee"})
    work_ends_after(Conversation, "turns")
    assert_second_poll_shows("What you drink", as_author, history)


def test_a_build_that_ends_as_the_page_is_drawn(author, as_author, model, work_ends_after):
    plan = stored(author, OUTLINE)
    as_author.post(f"/plans/{plan.pk}/build/")
    work_ends_after(context, "load_draft")
    assert_second_poll_shows("I think of", as_author, f"/plans/{plan.pk}/questions/")
