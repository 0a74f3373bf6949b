from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from config.accounts.models import User


class AuthorMiddleware(LoginRequiredMiddleware):
    """Every view needs a signed-in author unless it is marked `login_not_required`.

    Authors' pages show times in the author's zone, and are never cached.
    """

    def process_view(
        self,
        request: HttpRequest,
        view_func: Callable[..., HttpResponseBase],
        view_args: tuple[Any, ...],
        view_kwargs: dict[str, Any],
    ) -> Any:
        if getattr(view_func, "login_required", True) and isinstance(request.user, User):
            timezone.activate(request.user.zone)
        return super().process_view(request, view_func, view_args, view_kwargs)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response
