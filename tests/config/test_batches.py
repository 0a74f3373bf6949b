from functools import partial

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from assessments.models import Response
from config.server.batches import answer_together
from tests.support.plans import published
from tests.support.respondent import Form

PLAN = """
planType: assessment
description: Sleep
questions: [{text: I sleep well., dimension: Rest}]
"""


def forms_for(link, picks):
    for pick in picks:
        form = Form(Client().get(link).text)
        yield form.values | {name: [*row.values()][pick] for name, row in form.choices.items()}


def posts(link, forms):
    return [partial(Client().post, link, form) for form in forms]


def test_each_post_has_its_own_score_and_all_share_one_reading_and_one_insert(author):
    link = published(author, PLAN).share_url
    waiting = posts(link, forms_for(link, [0, 4, 2]))
    with CaptureQueriesContext(connection) as queries:
        replies = answer_together(waiting)
    assert sum("assessments_" in query["sql"] for query in queries) == 2
    stored = [Response.objects.get(token=reply.url.split("/")[2]) for reply in replies]
    assert [list(response.scores.values()) for response in stored] == [[1], [5], [3]]
    assert all(Client().get(reply.url).status_code == 200 for reply in replies)


def test_no_reply_is_given_for_a_row_that_was_not_stored(author):
    link = published(author, PLAN).share_url
    first, second = forms_for(link, [0, 1])
    waiting = posts(link, [first, second, first, {"ticket": "spoilt"}])
    *unstored, cover = answer_together(waiting)
    assert (unstored, cover.status_code, Response.objects.count()) == ([None] * 3, 200, 0)

    again = [post().url for post in waiting[:3]]
    assert again[0] == again[2] != again[1]
    assert Response.objects.completed().count() == 2


@pytest.mark.parametrize("rule", ["{cap: 2}", "{once: true}"])
def test_posts_that_count_others_are_left_to_take_their_turns(author, rule):
    link = published(author, PLAN, f"share: {rule}").share_url
    waiting = posts(link, forms_for(link, [0, 1, 2]))
    assert (answer_together(waiting), Response.objects.count()) == ([], 0)
    assert waiting[0]().url.endswith("/result/")
    assert Response.objects.completed().count() == 1


def test_a_post_that_would_write_anything_else_does_not_hold_up_those_before_it(author):
    link = published(author, PLAN).share_url
    locked = published(author, PLAN, "share: {access: password, password: orchard}").share_url
    before, after = posts(link, forms_for(link, [0, 1]))
    (guess,) = posts(locked, [{"password": "wrong"}])
    with CaptureQueriesContext(connection) as queries:
        (reply,) = answer_together([before, guess, after])
    assert Response.objects.get().token in reply.url
    sent = [query["sql"] for query in queries if query["sql"]]  # PostgreSQL logs None if stopped
    assert sum("INSERT" in sql or "UPDATE" in sql for sql in sent) == 1
    assert guess().status_code == 403


def test_a_later_batch_reads_the_link_afresh(author):
    plan = published(author, PLAN)
    early, late = posts(plan.share_url, forms_for(plan.share_url, [0, 1]))
    answer_together([early])
    Response.objects.get().assessment.delete()
    assert [reply.status_code for reply in answer_together([late])] == [404]
