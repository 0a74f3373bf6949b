from typing import Any
from urllib.parse import urlsplit

from django import forms

from config.llm.faults import ModelFault
from config.llm.listing import models_at
from config.llm.models import Connection, provider_choices
from config.llm.providers import PROVIDERS, Provider
from config.llm.sealing import seal, unseal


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
    # Carries a key that was typed, sealed with the place that it is for, while a model is chosen.
    held_key = forms.CharField(required=False, widget=forms.HiddenInput)
    field_order = ["provider", "api_key", "base_url", "model", "parallel"]

    class Meta:
        model = Connection
        fields = ["provider", "model", "base_url", "parallel"]
        labels = {"model": "Model name", "base_url": "Address", "parallel": "Calls at once"}
        help_texts = {
            "model": "Leave this empty to choose from a list of its models.",
            "base_url": "Only for another service, such as http://localhost:1234/v1, "
            "or for Ollama on another computer.",
            "parallel": "Leave this empty for the usual: 1 for Ollama, and otherwise 16.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.listed: list[str] = []
        self.fields["parallel"].required = self.fields["model"].required = False
        if not self.instance.pk:
            self.initial["parallel"] = None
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
        provider = PROVIDERS.get(self.cleaned_data.get("provider", ""))
        kept = self.instance.pk and "parallel" not in self.data
        usual = provider.parallel if provider and not kept else self.instance.parallel
        return int(usual if given is None else given)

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
        place = f"{provider.name} {data['base_url']} "
        held = unseal(data["held_key"]) or "" if data["held_key"].isascii() else ""
        key = data["api_key"] or (held.removeprefix(place) if held.startswith(place) else "")
        if key or moved:
            self.instance.sealed_key = seal(key)
        if provider.needs_key and not self.instance.sealed_key:
            self.add_error("api_key", f"Enter your API key from {provider.label}.")
        if not self.errors and ("list" in self.data or not data["model"]):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            if key:
                self.data["held_key"] = seal(place + key)
                self.fields["api_key"].help_text = "Your key is kept. Leave this empty."
            self._offer_models(provider, data["base_url"])

    def _offer_models(self, provider: Provider, base_url: str) -> None:
        try:
            self.listed = models_at(provider, base_url, unseal(self.instance.sealed_key) or "")
        except ModelFault as fault:
            self.add_error("model", f"{fault} You can also type the model's name.")
            return
        if self.listed:
            self.fields["model"].widget = forms.Select(choices=[(n, n) for n in self.listed])
            self.fields["model"].help_text = ""
        else:
            self.add_error("model", "It has no model that can write yet.")
