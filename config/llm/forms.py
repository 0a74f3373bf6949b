from typing import Any
from urllib.parse import urlsplit

from django import forms

from config.llm.models import Connection, provider_choices
from config.llm.providers import PROVIDERS
from config.llm.sealing import seal


class ConnectionForm(forms.ModelForm[Connection]):
    provider = forms.ChoiceField(
        choices=provider_choices, widget=forms.RadioSelect, initial="openai"
    )
    api_key = forms.CharField(
        label="API key",
        required=False,
        max_length=2000,
        help_text="Stored encrypted, and never shown again. Ollama needs none.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    field_order = ["provider", "model", "api_key", "base_url", "parallel"]

    class Meta:
        model = Connection
        fields = ["provider", "model", "base_url", "parallel"]
        labels = {"model": "Model name", "base_url": "Address", "parallel": "Calls at once"}
        help_texts = {
            "model": "As the provider lists it, such as "
            + ", ".join(f"{p.example} ({p.label})" for p in PROVIDERS.values() if not p.needs_url)
            + ".",
            "base_url": "Only for another service, such as http://localhost:1234/v1, "
            "or for Ollama on another computer.",
            "parallel": "For a model on your own computer, 1 or 2.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["parallel"].required = False
        if self.instance.sealed_key:
            self.fields["api_key"].help_text = "A key is stored. Leave this empty to keep it."

    def clean_base_url(self) -> str:
        url: str = self.cleaned_data["base_url"].rstrip("/").removesuffix("/chat/completions")
        try:
            parts = urlsplit(url)
        except ValueError:
            parts = urlsplit("")
        if url and (parts.scheme not in ("http", "https") or not parts.hostname):
            raise forms.ValidationError("Start the address with http:// or https://.")
        if parts.username or parts.query:
            raise forms.ValidationError("Leave keys out of the address; they have their own box.")
        return url

    def clean_parallel(self) -> int:
        given = self.cleaned_data["parallel"]
        return int(self.instance.parallel if given is None else given)

    def clean_api_key(self) -> str:
        key: str = self.cleaned_data["api_key"]
        if not key.isascii() or any(character.isspace() for character in key):
            raise forms.ValidationError("That has a space or an odd character. Copy the key again.")
        return key

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if self.errors:
            return
        provider = PROVIDERS[data["provider"]]
        if not provider.needs_url:
            data["model"] = data["model"].removeprefix(f"{provider.name}/")
        if provider.needs_url and not data["base_url"]:
            self.add_error("base_url", "Enter the service's address.")
        # A stored key goes only to the place that it was entered for.
        moved = {"provider", "base_url"} & set(self.changed_data)
        if data["api_key"] or moved:
            self.instance.sealed_key = seal(data["api_key"])
        if provider.needs_key and not self.instance.sealed_key:
            self.add_error("api_key", f"Enter your API key from {provider.label}.")
