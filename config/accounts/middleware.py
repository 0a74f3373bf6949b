from collections.abc import Callable
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_replace
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django_htmx.http import HttpResponseClientRedirect

from config.accounts.models import User

UNSENT_POST = "formwright_unsent"  # a cookie that tells the sign-in page not to go back to a post


@csp_replace({"frame-ancestors": [SELF]})
@xframe_options_sameorigin
def _signed_out_frame(request: HttpRequest) -> HttpResponse:
    """For the preview, since the sign-in page may not be framed."""
    return HttpResponse("You are signed out. Sign in to see the preview.", "text/plain", status=401)


class AuthorMiddleware(LoginRequiredMiddleware):
    """Every view needs a signed-in author unless it is marked `login_not_required`.

    Authors' pages show times in the author's zone, and are never cached. A request from htmx is
    told of a redirect, so that the browser's address changes, and gets 401 when signed out, so
    that the page and what was typed on it stay.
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

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if getattr(request, "htmx", False):
            return HttpResponse(status=401)
        if request.headers.get("Sec-Fetch-Dest") == "iframe":
            return _signed_out_frame(request)
        response = super().handle_no_permission(request, view_func)
        if request.method == "POST":
            response.set_cookie(UNSENT_POST, request.path, 3600, httponly=True, samesite="Lax")
        return response

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        if getattr(request, "htmx", False):
            if response.status_code == 302:
                cookies, response = (
                    response.cookies,
                    HttpResponseClientRedirect(response["Location"]),
                )
                response.cookies = cookies  # messages travel in one
            patch_vary_headers(response, ["HX-Request"])
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response
