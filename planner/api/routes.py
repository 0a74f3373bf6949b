"""The operations together, their errors, and their OpenAPI schema."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import Resolver404, resolve
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.operation import Operation

from assessments.grouping.paths import BadGroup
from assessments.pictures import BadPicture
from assessments.responding.handing_in import Unreadable
from assessments.results.privacy import Withheld
from assessments.sharing.gate import Refused
from assessments.sharing.rounds import RoundRefused
from config.problems import API_ROOT, PROBLEM_TYPE, problem
from planner.api import people, plans, results, shapes
from planner.edits.base import BadEdit
from planner.history import Conflict
from planner.planning.planner import Unplannable

STATUSES = {
    403: (PermissionDenied, Withheld),
    409: (Conflict, Refused, RoundRefused),
    422: (BadEdit, BadGroup, BadPicture, Unplannable, Unreadable),
}
KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": "For a day, a repeat with the same key does nothing more",
    "schema": {"type": "string"},
}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return str(operation.view_func.__name__)


api = Api(title="Formwright", version="1", openapi_url=None, docs_url=None)
for module in (plans, results, people):
    api.add_router("", module.router)
urlpatterns = api.urls[0]


def answer(request: HttpRequest, address: str) -> HttpResponseBase:
    if address == "openapi.json":
        return JsonResponse(schema())
    try:
        found = resolve(f"/{address}", __name__)
    except Resolver404:
        found = None
    if found is None or not address:
        return problem(404, f"There is no such route. See {API_ROOT}docs.")
    reply: HttpResponseBase = found.func(request, **found.kwargs)
    if reply.status_code == 405:
        reply, allowed = problem(405, f"This takes {reply['Allow']}."), reply["Allow"]
        reply["Allow"] = allowed
    return reply


@cache
def schema() -> dict[str, Any]:
    """Adds what every operation has in common, and the scope that each needs."""
    whole: dict[str, Any] = api.get_openapi_schema(path_prefix=API_ROOT)
    described = shapes.Problem.model_json_schema(ref_template="#/components/schemas/{model}")
    described.pop("$defs")
    whole["components"]["schemas"]["Problem"] = described
    content = {PROBLEM_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    scopes = {
        api.get_openapi_operation_id(operation): getattr(operation.auth_callbacks[0], "scope", None)
        for module in (plans, results, people)
        for view in module.router.path_operations.values()
        for operation in view.operations
    }
    for methods in whole["paths"].values():
        for method, operation in methods.items():
            operation["responses"]["4XX"] = {"description": "A problem", "content": content}
            operation["parameters"] += [KEY] * (method == "post")
            operation["x-scope"] = scopes[operation["operationId"]]
    return whole


def _told_as(status: int) -> Callable[[HttpRequest, Any], HttpResponse]:
    return lambda request, fault: problem(status, str(fault))


for status, faults in STATUSES.items():
    for fault in faults:
        api.add_exception_handler(fault, _told_as(status))


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, fault: Http404) -> HttpResponse:
    return problem(404, "There is no such thing, or it is not shared with you.")


@api.exception_handler(HttpError)
def _refused(request: HttpRequest, fault: HttpError) -> HttpResponse:
    reply = problem(fault.status_code, str(fault))
    if fault.status_code == 429:
        reply["Retry-After"] = "60"
    return reply


@api.exception_handler(AuthenticationError)
def _unknown(request: HttpRequest, fault: AuthenticationError) -> HttpResponse:
    why = "Send “Authorization: Bearer TOKEN”."
    if request.headers.get("Authorization", "").lower().startswith("bearer "):
        why = "That token is mistyped or revoked, or its account is switched off."
    reply = problem(401, f"{why} Make one under Settings, Programs.")
    reply["WWW-Authenticate"] = "Bearer"
    return reply


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, fault: ValidationError) -> HttpResponse:
    places = ([str(part) for part in error["loc"] if part != "body"] for error in fault.errors)
    reasons = (error["msg"].removeprefix("Value error, ") for error in fault.errors)
    lines = (f"{'.'.join(at) or 'body'}: {why}." for at, why in zip(places, reasons, strict=True))
    return problem(422, " ".join(lines)[:2000])


@api.exception_handler(plans.UnsoundFile)
def _unsound(request: HttpRequest, fault: plans.UnsoundFile) -> HttpResponse:
    return problem(422, str(fault), findings=[remark.model_dump() for remark in fault.remarks])
