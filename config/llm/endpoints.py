"""The models that can be called: the environment's, then those from the settings page."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.conf import settings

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
    def label(self) -> str:
        return self.model.partition("/")[2] or self.model

    @property
    def where(self) -> str:
        """Its host or provider, without any credentials that the address holds."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2] or self.model.partition("/")[0]


def endpoints() -> list[Endpoint]:
    found = [_from_row(connection) for connection in Connection.objects.all()]
    if settings.MODEL:
        url, key = settings.MODEL_BASE_URL, settings.MODEL_API_KEY
        found.insert(
            0, Endpoint(FROM_ENVIRONMENT, settings.MODEL, url, settings.MODEL_PARALLEL, key)
        )
    return found


def has_model() -> bool:
    return bool(settings.MODEL) or Connection.objects.exists()


def _from_row(connection: Connection) -> Endpoint:
    provider = PROVIDERS[connection.provider]
    return Endpoint(
        id=connection.pk,
        model=f"{provider.prefix}/{connection.model}",
        base_url=connection.base_url or provider.default_url,
        parallel=connection.parallel,
        api_key=unseal(connection.sealed_key),
    )
