from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest


def client_of(request: HttpRequest) -> str:
    """The address that a request came from, for counting. One IPv6 network is one client.

    Each proxy adds to the end of X-Forwarded-For, and whatever is before that could be made up.
    """
    forwarded = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    hops = [*forwarded, request.META.get("REMOTE_ADDR", "")]
    hop = hops[-1 - min(settings.PROXIES, len(forwarded))]
    has_port = hop.count(":") == 1 or "]:" in hop
    try:
        address = ip_address((hop.rpartition(":")[0] if has_port else hop).strip("[]"))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
