"""What real providers do, each on a mock that answers as their documentation says."""

import json
import re
import threading

import pytest

from config.llm import listing
from config.llm.asking import Asker
from config.llm.endpoints import Endpoint, endpoints
from config.llm.faults import ModelFault
from config.llm.models import Call, Connection
from config.llm.providers import PROVIDERS
from config.llm.replies import without_thinking
from planner.skills.connect import trial_prompt
from tests.support.plans import work_off
from tests.support.programs import free_port, wait_for
from tests.support.respondent import text_of
from tests.support.service import Service
from tests.support.visitor import Author

pytestmark = [pytest.mark.once, pytest.mark.django_db]
COVER = json.dumps(
    {
        "intro": "See how your study habits serve you.",
        "closing": "Thank you for answering.",
        "colour": "",
    }
)
HELLO = [{"role": "user", "content": "Hello"}]


@pytest.fixture
def service():
    with Service() as running:
        yield running


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr("config.llm.asking.sleep", (taken := []).append)
    return taken


def at(service, model):
    return Endpoint(1, model, service.url, 1, "key-0123")


def completion(content, finish="stop", **message):
    choice = {"index": 0, "finish_reason": finish}
    choice["message"] = {"role": "assistant", "content": content, **message}
    return 200, {
        "id": "1",
        "object": "chat.completion",
        "created": 1,
        "model": "m",
        "choices": [choice],
    }


def event(content=None, finish=None, **more):
    choices = [{"index": 0, "delta": {"content": content}, "finish_reason": finish}]
    chunk = {"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "m"}
    return f"data: {json.dumps(chunk | {'choices': choices} | more)}\n\n".encode()


def cover_from(service, model="openai/unheard-of"):
    return Asker("connect").ask_one(at(service, model), trial_prompt()).intro


def fault_of(service, model="openai/unheard-of"):
    with pytest.raises(ModelFault) as caught:
        cover_from(service, model)
    return str(caught.value)


@pytest.mark.parametrize(
    "thinking",
    [
        completion("", "length"),
        completion("<think>The author wants", "length"),
        completion('{"intro": "See', "length", reasoning_content="The author wants"),
    ],
    ids=["hidden", "tagged", "apart"],
)
def test_a_thinking_model_that_no_table_names_gets_room(service, thinking):
    service.answer = lambda sent: completion(COVER) if sent.body["max_tokens"] > 3000 else thinking
    assert cover_from(service) == cover_from(service) == "See how your study habits serve you."
    assert [sent.body["max_tokens"] for sent in service.sent] == [600, 8600, 8600]


def test_an_azure_deployment_that_refuses_max_tokens_gets_the_other_name(service, monkeypatch):
    monkeypatch.setenv("AZURE_API_VERSION", "2025-01-01-preview")
    refusal = (
        "Unsupported parameter: 'max_tokens' is not supported with this model. "
        "Use 'max_completion_tokens' instead."
    )
    service.answer = lambda sent: (
        (400, {"error": {"message": refusal}}) if "max_tokens" in sent.body else completion(COVER)
    )
    assert cover_from(service, "azure/our-deployment")
    assert service.sent[-1].body["max_completion_tokens"] == 8600


def test_test_fails_a_model_that_answers_but_cannot_do_a_step(service, as_admin):
    service.answer = lambda sent: completion("ready")
    form = {"provider": "compatible", "model": "m", "base_url": service.url}
    as_admin.post("/settings/models/new/", form)
    work_off()
    page = text_of(as_admin.get("/settings/models/"))
    assert ("It works" in page, "did not write this well enough" in page) == (False, True)


def test_ollama_gets_a_context_that_holds_the_prompt_and_one_call_at_a_time(service, as_admin):
    reply = {"model": "m", "message": {"role": "assistant", "content": "Hi"}, "done": True}
    service.answer = lambda sent: (200, reply | {"prompt_eval_count": 1, "eval_count": 1})
    as_admin.post(
        "/settings/models/new/", {"provider": "ollama", "model": "m", "base_url": service.url}
    )
    [endpoint] = endpoints()
    for content in ("Hello", "水" * 16_000):
        messages = [{"role": "user", "content": content}]
        Asker("plan").call(endpoint, messages, lambda reply: reply, max_tokens=900)
    sizes = [sent.body["options"]["num_ctx"] for sent in service.sent if sent.path == "/api/chat"]
    assert (endpoint.parallel, sizes) == (1, [16_384, 32_768])


def test_a_model_that_ollama_has_not_pulled_is_named(service):
    service.answer = lambda sent: (404, {"error": 'model "qwen" not found, try pulling it first'})
    fault = fault_of(service, "ollama_chat/qwen")
    assert ("ollama pull qwen" in fault, "/v1" in fault) == (True, False)


def quota(which):
    details = [{"violations": [{"quotaId": f"GenerateRequests{which}PerProjectPerModel-FreeTier"}]}]
    message = "You exceeded your current quota, please check your plan and billing details."
    error = {"code": 429, "message": message, "status": "RESOURCE_EXHAUSTED"}
    return 429, {"error": error | {"details": [*details, {"retryDelay": "23s"}]}}


def test_geminis_limit_for_a_minute_is_waited_out(service, pauses):
    candidate = {"content": {"role": "model", "parts": [{"text": COVER}]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2}
    replies = [quota("PerMinute"), (200, {"candidates": [candidate], "usageMetadata": usage})]
    service.answer = lambda sent: replies.pop(0)
    assert cover_from(service, "gemini/gemini-flash-latest")
    assert pauses == [23]


def test_the_same_words_from_openai_mean_that_credit_has_run_out(service, pauses):
    message = "You exceeded your current quota, please check your plan and billing details."
    error = {"message": message, "type": "insufficient_quota", "code": "insufficient_quota"}
    service.answer = lambda sent: (429, {"error": error})
    assert ("out of credit" in fault_of(service), pauses) == (True, [])


def test_geminis_limit_for_a_day_is_not(service, pauses):
    service.answer = lambda sent: quota("PerDay")
    assert "Today's quota" in fault_of(service, "gemini/gemini-flash-latest")
    assert pauses == []


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (403, {"error": {"message": "Wrong country"}}, "this request. It said: Wrong country"),
        (404, {"error": {"message": "Verify it first"}}, "It said: Verify it first"),
        (200, {"error": {"message": "Overloaded", "code": 502}}, "It said: Overloaded"),
        (200, {"id": "1", "object": "chat.completion", "choices": []}, "but sent no reply."),
        (200, {}, "answered, but sent no reply."),
    ],
    ids=["403", "404", "error-in-200", "no-choices", "nothing"],
)
def test_a_fault_is_told_in_the_providers_words(service, pauses, status, body, words):
    service.answer = lambda sent: (status, body)
    fault = fault_of(service)
    assert fault.endswith(words), fault


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<think>Hm</think>\n\nHello", "Hello"),
        ("<think>Hm, they", ""),
        ("<thi", ""),
        ("Hm</think>Hello", "Hello"),
        ("2 < 3 and <b", "2 < 3 and <b"),
    ],
)
def test_thinking_is_left_out_at_any_point_of_a_reply(text, shown):
    assert without_thinking(text) == shown


def streamed(service, settings, on_text=lambda text: None, model="openai/unheard-of"):
    settings.MODEL, settings.MODEL_BASE_URL = model, service.url
    return Asker("chat").say(HELLO, on_text, 700)


def test_streamed_thinking_is_never_shown_and_streamed_use_is_counted(service, settings):
    usage = {"prompt_tokens": 1200, "completion_tokens": 340, "total_tokens": 1540}

    def answer(sent):
        yield from map(event, ["<th", "ink>A secret", " plan</think>", "Hello", " there"])
        yield event(finish="stop")
        if sent.body.get("stream_options") == {"include_usage": True}:
            yield event(choices=[], usage=usage)
        yield b"data: [DONE]\n\n"

    service.answer, shown = lambda sent: (200, answer(sent)), []
    assert streamed(service, settings, shown.append, "openai/gpt-5.4-mini") == "Hello there"
    assert set(shown) == {"", "Hello", "Hello there"}
    call = Call.objects.get()
    assert (call.prompt_tokens, call.reply_tokens, call.cost > 0) == (1200, 340, True)


def test_thinking_with_no_opening_tag_is_held_back_once_the_model_is_known(service, settings):
    def answer():
        yield from map(event, ["A secret", " plan</think>", "Hello"])
        yield event(finish="stop")
        yield b"data: [DONE]\n\n"

    service.answer, shown = lambda sent: (200, answer()), []
    streamed(service, settings)
    assert streamed(service, settings, shown.append) == "Hello"
    assert set(shown) == {"", "Hello"}


@pytest.fixture
def stalling(service):
    """Its stream stops after two words, and then only keeps the connection alive."""
    ended = threading.Event()

    def answer():
        yield event("Start with")
        for _ in range(600):
            if ended.wait(0.05):
                return
            yield b": keep-alive\n\n"

    service.answer = lambda sent: (200, answer())
    yield service
    ended.set()


def test_a_stalled_stream_can_be_stopped_and_what_it_wrote_is_counted(stalling, settings):
    looks = []

    def stop_at_the_third_look(text):
        looks.append(text)
        if looks.count("Start with") == 3:
            raise ModelFault("Nobody is waiting.")

    with pytest.raises(ModelFault, match="Nobody is waiting"):
        streamed(stalling, settings, stop_at_the_third_look)
    assert Call.objects.get().reply_tokens == 2


def test_a_stalled_stream_times_out_though_its_connection_lives(stalling, settings, pauses):
    settings.MODEL_TIMEOUT_SECONDS = 0.3
    with pytest.raises(ModelFault, match="took too long"):
        streamed(stalling, settings)


def models(sent):
    if sent.headers.get("authorization") == "Bearer wrong":
        return 401, {"error": {"message": "No"}}
    names = ["older", "text-embedding-9", "models/newer"]
    return 200, {"data": [{"id": name, "created": n} for n, name in enumerate(names)]}


def test_a_connections_real_models_are_listed_to_pick_from(service, as_admin):
    service.answer = models
    form = {"provider": "compatible", "base_url": f"{service.url}/v1", "api_key": "sk-typed-once"}
    page = as_admin.post("/settings/models/new/", form).content.decode()
    assert re.findall(r'<option value="([^"]+)"', page) == ["newer", "older"]
    assert (service.sent[0].path, "sk-typed-once" in page) == ("/v1/models", False)
    assert not Connection.objects.exists()

    chosen = form | {"api_key": "", "model": "newer"}
    chosen["held_key"] = re.search(r'name="held_key" value="([^"]+)"', page)[1]
    as_admin.post("/settings/models/new/", chosen)
    as_admin.post("/settings/models/new/", chosen | {"base_url": f"{service.url}/elsewhere"})
    assert [endpoint.api_key for endpoint in endpoints()] == ["sk-typed-once", ""]
    refused = as_admin.post("/settings/models/new/", form | {"api_key": "wrong"})
    assert "The API key was refused" in text_of(refused)


def test_anthropic_is_asked_for_its_models_in_its_own_way(service):
    service.answer = models
    assert listing.models_at(PROVIDERS["anthropic"], service.url, "key") == ["newer", "older"]
    assert (service.sent[0].path, service.sent[0].headers["x-api-key"]) == ("/v1/models", "key")


def test_a_running_ollama_is_found_only_when_the_administrator_asks(service, as_admin, monkeypatch):
    service.answer = models
    closed = f"http://127.0.0.1:{free_port()}/v1"
    places = [("Ollama", "ollama", service.url), ("LM Studio", "compatible", closed)]
    monkeypatch.setattr(listing, "ON_THIS_COMPUTER", places)
    as_admin.get("/settings/models/")
    assert service.sent == []
    page = text_of(as_admin.post("/settings/models/find/"))
    assert ("Ollama is running" in page, "newer" in page, "LM Studio" in page) == (
        True,
        True,
        False,
    )


def test_a_person_is_answered_while_eight_builds_wait_on_the_model(installation, scripted):
    installation.environment |= scripted.environment | {"FORMWRIGHT_MODEL_PARALLEL": "64"}
    author = Author(installation.serve().url).make_account(installation.welcome_link)
    areas = ", ".join(f"{{name: Part {name}, questions: 1}}" for name in "ABCDE")
    gates = [scripted.hold(shape=shape) for shape in ["Questions"] * 40 + ["Pages"] * 8]
    plans = [
        author.start_plan("planType: survey\ndescription: T", f"dimensions: [{areas}]")
        for _ in range(8)
    ]
    for plan in plans:
        author.build(plan)
    wait_for(lambda: scripted.holding == 24, "the builds to take all the threads that they may")

    asked = author.start_plan("How are my night nurses coping?")
    wait_for(lambda: "Night-shift wellbeing" in author.open(asked).text, "the plan", pause=0.3)
    assert scripted.holding == 24
    for gate in gates:
        gate.set()
    for plan in plans:
        author.wait_until_built(plan)
        assert "It is built" in author.open(f"{plan}build/").text
