import logging

import pytest

from config.llm.endpoints import endpoints
from config.llm.models import Call, Connection
from planner.build.engine import start_build
from tests.support.model import Fault, Raw
from tests.support.plans import SLEEP, current, stored, work_off
from tests.support.programs import free_port
from tests.support.respondent import text_of


def connect(client, scripted, url="/settings/models/new/", **changes):
    form = {
        "provider": "compatible",
        "model": "scripted",
        "base_url": scripted.url,
        "api_key": scripted.key,
    }
    reply = client.post(url, form | changes)
    work_off()
    return text_of(client.get("/settings/models/") if reply.status_code == 302 else reply)


def test_saving_makes_a_real_call_and_the_key_is_never_seen(as_admin, scripted, caplog):
    caplog.set_level(logging.INFO)
    assert "It works: scripted answered." in connect(as_admin, scripted)
    assert scripted.asked[0].authorization == f"Bearer {scripted.key}"
    connection = Connection.objects.get()
    form = as_admin.get(f"/settings/models/{connection.pk}/").content.decode()
    assert scripted.key not in f"{vars(connection)} {form} {endpoints()} {caplog.text}"
    assert (Call.objects.get().outcome, Call.objects.get().reply_tokens > 0) == ("passed", True)


@pytest.mark.parametrize(
    ("changes", "reply", "words"),
    [
        ({"api_key": "wrong-key-123"}, None, "The API key was refused"),
        ({"model": "missing"}, None, "No model called “missing” was found"),
        ({"base_url": f"http://127.0.0.1:{free_port()}/v1"}, None, "Could not reach 127.0.0.1"),
        ({}, Fault(429), "asked us to slow down"),
        ({}, Fault(429, "insufficient_quota"), "out of credit"),
        ({}, Fault(500, "Bad sk-scripted-0123456789abcdef"), "It said: Bad [key]"),
        ({}, Raw(""), "its reply was empty"),
    ],
    ids=["key", "name", "address", "rate", "credit", "fault", "empty"],
)
def test_a_failure_is_explained_after_one_call(as_admin, scripted, changes, reply, words):
    scripted.script(*filter(None, [reply]))
    page = connect(as_admin, scripted, **changes)
    assert words in page
    assert len(scripted.asked) <= 1
    assert "wrong-key" not in page + Call.objects.get().detail


def test_a_slow_model_times_out(as_admin, scripted, settings):
    settings.MODEL_TIMEOUT_SECONDS = 0.2
    scripted.gate.clear()
    assert "took too long" in connect(as_admin, scripted)


def test_a_stored_key_is_kept_but_never_sent_to_a_new_address(as_admin, scripted):
    connect(as_admin, scripted)
    url = f"/settings/models/{Connection.objects.get().pk}/"
    assert "It works" in connect(as_admin, scripted, url, api_key="")
    connect(as_admin, scripted, url, api_key="", base_url=f"{scripted.url}/elsewhere")
    assert scripted.asked[-1].authorization == "Bearer none"


def test_a_key_sealed_under_another_secret_asks_to_be_entered_again(as_admin, scripted):
    connect(as_admin, scripted)
    Connection.objects.update(sealed_key="gAAAAAnot-ours")
    as_admin.post(f"/settings/models/{Connection.objects.get().pk}/test/")
    work_off()
    assert "Enter it again" in text_of(as_admin.get("/settings/models/"))


@pytest.mark.parametrize(
    ("provider", "name"),
    [
        ("openai", "openai/m"),
        ("anthropic", "anthropic/m"),
        ("gemini", "gemini/m"),
        ("ollama", "ollama_chat/m"),
    ],
)
def test_providers_get_their_litellm_names(as_admin, provider, name):
    as_admin.post("/settings/models/new/", {"provider": provider, "model": "m", "api_key": "k"})
    assert [endpoint.model for endpoint in endpoints()] == [name]


def test_the_next_model_takes_over(author, as_admin, scripted):
    connect(as_admin, scripted, model="missing")
    connect(as_admin, scripted)
    plan = stored(author, SLEEP)
    start_build(plan.pk)
    work_off()
    assert current(plan).text("intro").startswith("Take a few minutes")
