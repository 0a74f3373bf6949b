from dataclasses import dataclass


@dataclass(frozen=True)
class Provider:
    name: str
    label: str
    prefix: str  # litellm's name for it
    needs_key: bool = True
    needs_url: bool = False
    default_url: str = ""
    listing_url: str = ""  # where it lists its models, if that is not under its address
    parallel: int = 16


PROVIDERS = {
    provider.name: provider
    for provider in (
        Provider("openai", "OpenAI", "openai", listing_url="https://api.openai.com/v1/models"),
        Provider(
            "anthropic",
            "Anthropic",
            "anthropic",
            listing_url="https://api.anthropic.com/v1/models?limit=1000",
        ),
        Provider(
            "gemini",
            "Gemini",
            "gemini",
            listing_url="https://generativelanguage.googleapis.com/v1beta/openai/models",
        ),
        Provider(
            "ollama",
            "Ollama",
            "ollama_chat",
            needs_key=False,
            default_url="http://localhost:11434",
            parallel=1,  # it serves one call at a time, and the others would time out waiting
        ),
        Provider(
            "compatible",
            "Another OpenAI-compatible service",
            "openai",
            needs_key=False,
            needs_url=True,
        ),
    )
}
