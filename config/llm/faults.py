"""What went wrong with a call, in words that say what to change."""

import re

from config.llm.endpoints import Endpoint


class ModelFault(Exception):
    def __init__(self, message: str, *, transient: bool = False, wait: float = 0) -> None:
        super().__init__(message)
        self.transient = transient
        self.wait = wait


class RequestRefused(ModelFault):
    """The provider found fault with the request, which may only be its schema."""


def explain(error: Exception, endpoint: Endpoint) -> ModelFault:
    said = _providers_words(error, endpoint)
    status = getattr(error, "status_code", None)
    kind = type(error).__name__
    host = endpoint.where
    if kind == "Timeout":
        return ModelFault(f"{endpoint.label} took too long to answer.", transient=True)
    if status in (401, 403) or re.search(r"api[ _-]?key.{0,20}(invalid|not valid)", said, re.I):
        return ModelFault(f"The API key was refused by {host}. Enter a current key for this model.")
    if re.search(r"LLM Provider NOT provided", said):
        return ModelFault(
            f"“{endpoint.model}” does not say which provider it is from. For an "
            f"OpenAI-compatible service, write it as openai/{endpoint.model}."
        )
    if status == 404 or re.search(r"model.{0,80}(not found|does not exist)", said, re.I):
        hint = " and the address, which usually ends in /v1" if endpoint.base_url else ""
        return ModelFault(
            f"No model called “{endpoint.label}” was found at {host}. Check its name{hint}."
        )
    if status == 402 or re.search(r"insufficient_quota|credit balance|billing", said, re.I):
        return ModelFault(f"The account at {host} is out of credit. It said: {said}")
    if status == 429:
        message = f"Too many requests were sent to {host}; it asked us to slow down."
        return ModelFault(message, transient=True, wait=_retry_after(error))
    if re.search(r"connection (error|refused)|name or service|getaddrinfo|\[Errno", said, re.I):
        message = f"Could not reach {host}. Check the address, and that the service is running."
        return ModelFault(message, transient=True)
    if kind in ("ContentPolicyViolationError", "ContextWindowExceededError"):
        return ModelFault(f"{endpoint.label} would not take this request. It said: {said}")
    if status in (400, 422):
        return RequestRefused(f"{endpoint.label} would not take this request. It said: {said}")
    return ModelFault(f"There was a fault at {host}. It said: {said}", transient=True)


def _providers_words(error: Exception, endpoint: Endpoint) -> str:
    """Providers echo keys in their errors, whole or in part."""
    text = str(getattr(error, "message", "") or error).partition("Traceback")[0]
    if endpoint.api_key:
        text = text.replace(endpoint.api_key, "[key]")
    text = re.sub(r"\b(sk-|AIza)[\w*.-]{6,}|(?<=key=)[^&\s]+", "[key]", text)
    text = re.sub(r"litellm\.\w+: |\w+(Error|Exception)( -|:) ", "", text)
    return " ".join(text.replace("\x00", "").split())[:300]


def _retry_after(error: Exception) -> float:
    headers = getattr(error, "litellm_response_headers", None) or getattr(
        getattr(error, "response", None), "headers", {}
    )
    value = str(headers.get("retry-after", ""))
    return float(value) if re.fullmatch(r"\d+(\.\d+)?", value) else 0
