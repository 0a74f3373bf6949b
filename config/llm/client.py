"""One call to one model, through litellm. Only workers and commands come here."""

import contextlib
import logging
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection

from config.llm.endpoints import Endpoint, has_model
from config.llm.faults import ModelFault, explain
from config.loading import loading_code

Messages = list[dict[str, str]]

_importing = threading.Lock()


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool
    prompt_tokens: int
    reply_tokens: int
    cost: float | None


def warm_up() -> None:
    """Importing litellm takes seconds and 250 MB: do it early, and only if a model is set."""

    def load() -> None:
        with contextlib.suppress(DatabaseError), contextlib.closing(connection):
            if has_model():
                _litellm()

    threading.Thread(target=load, name="warm-up", daemon=True).start()


def complete(
    endpoint: Endpoint,
    messages: Messages,
    *,
    max_tokens: int,
    schema: dict[str, Any] | None = None,
    on_text: Callable[[str], None] | None = None,
) -> Reply:
    """`on_text` is given the reply so far, each time that it grows. Raises ModelFault."""
    if endpoint.api_key is None:
        raise ModelFault("The stored API key cannot be read with this secret key. Enter it again.")
    litellm = _litellm()
    request = _request(litellm, endpoint, messages, max_tokens, schema)
    try:
        response = _stream(litellm, request, on_text) if on_text else litellm.completion(**request)
        choice = response.choices[0]
    except (ModelFault, DatabaseError):
        raise
    except Exception as error:  # besides its own errors, litellm lets those of its parsers out
        raise explain(error, endpoint) from None
    if choice.finish_reason == "content_filter" or getattr(choice.message, "refusal", None):
        raise ModelFault(f"{endpoint.label} declined to write this. Try other words.")
    usage = getattr(response, "usage", None)
    return Reply(
        text=choice.message.content or "",
        cut_off=choice.finish_reason == "length",
        prompt_tokens=getattr(usage, "prompt_tokens", 0) or 0,
        reply_tokens=getattr(usage, "completion_tokens", 0) or 0,
        cost=getattr(response, "_hidden_params", {}).get("response_cost"),
    )


def _request(
    litellm: Any,
    endpoint: Endpoint,
    messages: Messages,
    max_tokens: int,
    schema: dict[str, Any] | None,
) -> dict[str, Any]:
    known = litellm.model_cost.get(endpoint.model) or litellm.model_cost.get(endpoint.label) or {}
    thinking = 8000 if known.get("supports_reasoning") else 0  # counted against the same limit
    request: dict[str, Any] = {
        "model": endpoint.model,
        "messages": messages,
        "max_tokens": min(max_tokens + thinking, known.get("max_output_tokens") or 2**20),
        "timeout": settings.MODEL_TIMEOUT_SECONDS,
        "num_retries": 0,  # litellm's retries stack up, and repeat even a refused key
        "max_retries": 0,
        "drop_params": True,
    }
    if endpoint.base_url:
        request["api_base"] = endpoint.base_url
    if endpoint.api_key or endpoint.base_url:
        # With no key given, litellm would send OPENAI_API_KEY to whatever the address is.
        request["api_key"] = endpoint.api_key or "none"
    if schema:
        request["response_format"] = {
            "type": "json_schema",
            "json_schema": {"name": schema["title"], "schema": schema, "strict": True},
        }
    return request


def _stream(litellm: Any, request: dict[str, Any], on_text: Callable[[str], None]) -> Any:
    chunks, text = [], ""
    for chunk in litellm.completion(**request, stream=True):
        chunks.append(chunk)
        if chunk.choices and chunk.choices[0].delta.content:
            text += chunk.choices[0].delta.content
            on_text(text)
    return litellm.stream_chunk_builder(chunks, messages=request["messages"])


@cache
def _litellm() -> Any:
    with _importing, loading_code():
        # Without these it fetches a price list from the internet and loads any .env it finds.
        os.environ.update(
            LITELLM_LOCAL_MODEL_COST_MAP="True",
            LITELLM_OFFLINE_MODE="true",
            LITELLM_MODE="PRODUCTION",
        )
        import litellm

        litellm.suppress_debug_info = True
        logging.getLogger("LiteLLM").disabled = True  # it logs providers' errors, keys and all
        return litellm
