from dataclasses import dataclass


@dataclass(frozen=True)
class Provider:
    name: str
    label: str
    prefix: str  # litellm's name for it
    example: str
    needs_key: bool = True
    needs_url: bool = False
    default_url: str = ""


PROVIDERS = {
    provider.name: provider
    for provider in (
        Provider("openai", "OpenAI", "openai", "gpt-5-mini"),
        Provider("anthropic", "Anthropic", "anthropic", "claude-sonnet-4-5"),
        Provider("gemini", "Gemini", "gemini", "gemini-2.5-flash"),
        Provider(
            "ollama",
            "Ollama",
            "ollama_chat",
            "llama3.1",
            needs_key=False,
            default_url="http://localhost:11434",
        ),
        Provider(
            "compatible",
            "Another OpenAI-compatible service",
            "openai",
            "the name that the service lists",
            needs_key=False,
            needs_url=True,
        ),
    )
}
