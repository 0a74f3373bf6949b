"""Who a request is from, what it may do, and doing it only once."""

from collections.abc import Callable
from typing import Any, TypeVar, cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from ninja.errors import HttpError
from ninja.security import HttpBearer

from assessments.models import Assessment
from assessments.permissions import Right, require
from config.accounts.models import KeyedRequest, Token, User
from config.accounts.tokens import token_with
from config.database.staging import Staged, staged
from config.limits import rates

T = TypeVar("T")


class ApiRequest(HttpRequest):
    auth: User
    scopes: list[str]


class Bearer(HttpBearer):
    def __init__(self, scope: Token.Scope | None) -> None:
        super().__init__()
        self.scope = scope

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if (found := token_with(token)) is None:
            return None
        if not rates.API.of(found.pk).take():
            raise HttpError(429, f"A token may make {rates.API.most:,} requests a minute.")
        if self.scope and self.scope not in found.scopes:
            raise PermissionDenied(
                f"This token lacks the scope “{self.scope}”. "
                "Its owner can make one that has it under Settings, Programs."
            )
        cast(ApiRequest, request).scopes = found.scopes
        return found.user


ANY = Bearer(None)
READ, RESULTS, WRITE, ERASE = map(Bearer, Token.Scope)


def published(request: ApiRequest, plan_id: UUID, right: Right) -> Assessment:
    assessment = require(request.auth, plan_id, right)
    if assessment.live_id is None:
        raise HttpError(409, "This plan is not published yet.")
    return assessment


def once(request: ApiRequest, act: Callable[[], T]) -> T:
    """Acts, unless the request's idempotency key has been used. `act` returns ids, as JSON.

    It runs in a transaction, so one with slow work must be `Staged`.
    """
    action = staged(act)
    if not (key := request.headers.get("Idempotency-Key")):
        return action()
    asked = _digest(request.path, request.body)
    own = {"user": request.auth, "key": _digest(key)}

    def prepare() -> Callable[[], T]:
        earlier = KeyedRequest.objects.filter(**own).first()
        return (lambda: cast(T, earlier.made)) if earlier else action.prepare()

    def record(write: Callable[[], T]) -> T:
        keyed, is_new = KeyedRequest.objects.get_or_create(**own, defaults={"request": asked})
        if keyed.request != asked:
            raise HttpError(422, "That Idempotency-Key was used for a different request.")
        if is_new:
            keyed.made = write()
            keyed.save(update_fields=["made"])
        return cast(T, keyed.made)

    return Staged(prepare, action.subject).within(record)


def _digest(*parts: Any) -> str:
    return salted_hmac("idempotency", ascii(parts), algorithm="sha256").hexdigest()
