"""Asking a service which models it has. Every provider lists them in OpenAI's shape."""

import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from config.children import ChildPool
from config.llm.faults import ModelFault, providers_words
from config.llm.providers import PROVIDERS, Provider

NOT_FOR_WRITING = re.compile(
    r"embed|whisper|tts|transcribe|audio|realtime|image|imagen|dall-e|moderation|rerank|\bsora|\bveo"
)
# The label, provider and address of the programs that people run models with.
ON_THIS_COMPUTER = (
    ("Ollama", "ollama", PROVIDERS["ollama"].default_url),
    ("LM Studio", "compatible", "http://localhost:1234/v1"),
)
ASKING = ChildPool(2, needs_django=True, raises=(ModelFault,))  # httpx takes 12 MB


@dataclass(frozen=True)
class Found:
    label: str
    provider: str
    base_url: str
    models: list[str]


def models_at(provider: Provider, base_url: str, api_key: str, timeout: float = 8) -> list[str]:
    """The newest first, where the service gives dates. Raises ModelFault."""
    return ASKING.call(_models_at, provider, base_url, api_key, timeout)


def _models_at(provider: Provider, base_url: str, api_key: str, timeout: float) -> list[str]:
    import httpx

    path = "/v1/models" if provider.name in ("ollama", "anthropic") else "/models"
    address = base_url or provider.default_url
    url, headers = address + path if address else provider.listing_url, {}
    if provider.name == "anthropic":
        headers = {"x-api-key": api_key, "anthropic-version": "2023-06-01"}
    elif api_key:
        headers = {"Authorization": f"Bearer {api_key}"}
    host = urlsplit(url).netloc
    try:
        reply = httpx.get(url, headers=headers, timeout=timeout)
    except (httpx.HTTPError, httpx.InvalidURL):
        raise ModelFault(f"Could not reach {host}. Check that the service is running.") from None
    if reply.status_code == 401:
        raise ModelFault(f"The API key was refused by {host}.")
    try:
        listed = reply.raise_for_status().json()["data"] or []
        newest = sorted(listed, key=lambda entry: -(entry.get("created") or 0))
        names = [entry["id"].removeprefix("models/") for entry in newest]
    except (httpx.HTTPError, ValueError, LookupError, TypeError, AttributeError):
        said = providers_words(reply.text, api_key) if reply.is_error else ""
        raise ModelFault(f"{host} gave no list of models. {said}".strip()) from None
    return [name for name in names if not NOT_FOR_WRITING.search(name)]


def found_on_this_computer() -> list[Found]:
    found = []
    for label, provider, url in ON_THIS_COMPUTER:
        with suppress(ModelFault):
            found.append(Found(label, provider, url, models_at(PROVIDERS[provider], url, "", 2)))
    return found
