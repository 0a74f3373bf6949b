import json
import re

import pytest

from planner.build.chatbot import prompt_for
from planner.checks import check
from planner.planning.starting import start_from_request
from planner.starters import starters
from tests.planner.test_build import OUTLINE
from tests.support.model import Asked, good_reply
from tests.support.plans import current, edit, stored, work_off
from tests.support.respondent import text_of


def test_matching_areas_are_borrowed_from_starters_and_labelled(author, as_author):
    plan = start_from_request(author, "A check covering workload, team support and parking")
    page = text_of(as_author.get(f"/plans/{plan.pk}/"))
    assert "Workload from “Overload” in Workplace stress check" in page
    draft = edit(plan, "borrow")

    lender = starters()["workplace-stress"].draft
    assert [len(draft.questions_in(d.id)) for d in draft.dimensions] == [4, 4, 0]
    # Support is the opposite of isolation, so its items and its levels are turned over.
    assert [q.reverse for q in draft.questions_in("d2")] == [
        not q.reverse for q in lender.questions_in("d3")
    ]
    assert draft.text("d2.b3.name") == lender.text("d3.b1.name") == "Supported"
    assert "from a starter" in text_of(as_author.get(f"/plans/{plan.pk}/questions/"))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("¿Por qué se van los clientes?", "es"),
        ("为什么客户会离开", "zh"),
        ("Why do they leave?", "en"),
    ],
)
def test_a_requests_language_is_guessed(author, text, language):
    assert current(start_from_request(author, text)).language == language


def chatbot(prompt):
    """Answers each part of the prompt as the scripted model would."""
    parts = re.findall(r'# Part "(\S+)", .*?\n\n(.*?Its schema: [^\n]*)', prompt, re.S)
    return {key: good_reply(Asked({"messages": [{"content": part}]}, "")) for key, part in parts}


def paste(client, plan, reply):
    client.post(f"/plans/{plan.pk}/chatbot/", {"reply": reply})
    work_off()
    return text_of(client.get(f"/plans/{plan.pk}/chatbot/"))


def test_one_prompt_and_one_paste_write_everything(author, as_author):
    plan = stored(author, OUTLINE)
    reply = json.dumps(chatbot(prompt_for(current(plan))))
    assert "Everything is written" in paste(as_author, plan, f"Sure!\n```json\n{reply}\n```")
    draft = current(plan)
    assert [q.reverse for q in draft.questions] == [False, True, False, True, False]
    assert (check(draft), plan.builds.get().state) == ([], "done")


def test_a_part_that_breaks_its_contract_is_asked_for_again(author, as_author):
    plan = stored(author, OUTLINE)
    reply = chatbot(prompt_for(current(plan)))
    reply["form:d2"]["items"].pop()
    page = paste(as_author, plan, json.dumps(reply))
    assert "Questions for Support: There must be exactly 2 items, but there were 1." in page
    assert re.findall(r'# Part "(\S+)"', page) == ["form:d2"]
    assert [q.dimension for q in current(plan).questions] == ["d1"] * 3


def test_half_a_reply_is_explained_and_kept(author, as_author):
    page = paste(as_author, stored(author, OUTLINE), '{"form:d1": {"items": [')
    assert "That is not a whole reply" in page
    assert '{"form:d1": {"items": [' in page
