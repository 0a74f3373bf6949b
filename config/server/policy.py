from csp.constants import HEADER
from csp.middleware import CSPMiddleware
from django.http import HttpRequest, HttpResponseBase

_policies: dict[str, str] = {}


class PolicyMiddleware(CSPMiddleware):
    """Builds each content security policy once for redirects, which follow every post."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        parts = self.get_policy_parts(request, response)
        if response.status_code != 302 or parts.nonce:
            return super().process_response(request, response)
        if (key := repr(parts)) not in _policies:
            _policies[key] = super().process_response(request, response)[HEADER]
        response[HEADER] = _policies[key]
        return response
