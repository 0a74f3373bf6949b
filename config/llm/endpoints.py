"""The models that can be called: the environment's, the settings page's, then the built-in one."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.conf import settings

from config.llm.builtin.catalogue import is_installed
from config.llm.models import Connection
from config.llm.providers import PROVIDERS
from config.llm.sealing import unseal

FROM_ENVIRONMENT = 0  # no Connection has this id


@dataclass(frozen=True)
class Endpoint:
    id: int
    model: str  # a litellm name
    base_url: str
    parallel: int  # how many build steps may call its provider at once
    api_key: str | None = field(repr=False)  # None if the stored key cannot be decrypted

    @property
    def built_in(self) -> bool:
        return self.id == BUILT_IN.id

    @property
    def is_ollama(self) -> bool:
        return self.model.startswith("ollama")

    @property
    def label(self) -> str:
        if self.built_in:
            return "The built-in model"
        return self.model.partition("/")[2] or self.model

    @property
    def where(self) -> str:
        """Its host or provider, without any credentials that the address holds."""
        if self.built_in:
            return "this computer"
        return urlsplit(self.base_url).netloc.rpartition("@")[2] or self.model.partition("/")[0]


# Its address and key are made each time that it starts. One step at a time is quickest, since
# each then finds the opening that it shares with the last already read.
BUILT_IN = Endpoint(-1, "openai/built-in", "", 1, "")


def endpoints() -> list[Endpoint]:
    """The connected models. The built-in one writes only when none of them can."""
    found = [_from_row(connection) for connection in Connection.objects.all()]
    if settings.MODEL:
        url, key = settings.MODEL_BASE_URL, settings.MODEL_API_KEY
        found.insert(
            0, Endpoint(FROM_ENVIRONMENT, settings.MODEL, url, settings.MODEL_PARALLEL, key)
        )
    return found


def has_connection() -> bool:
    return bool(settings.MODEL) or Connection.objects.exists()


def has_model() -> bool:
    return has_connection() or is_installed()


def only_built_in() -> bool:
    return is_installed() and not has_connection()


def _from_row(connection: Connection) -> Endpoint:
    provider = PROVIDERS[connection.provider]
    return Endpoint(
        id=connection.pk,
        model=f"{provider.prefix}/{connection.model}",
        base_url=connection.base_url or provider.default_url,
        parallel=connection.parallel,
        api_key=unseal(connection.sealed_key),
    )
