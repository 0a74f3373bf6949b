import sys
from typing import Any

from granian.rsgi import Scope

Environ = dict[str, Any]


def environ_of(scope: Scope) -> Environ:
    """The WSGI environment of a request, without its body."""
    host, _, port = scope.server.rpartition(":")
    environ: Environ = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.errors": sys.stderr,
    }
    if scope.authority:
        environ["HTTP_HOST"] = scope.authority
    given: dict[str, list[str]] = {}
    for name, value in scope.headers.items():
        if "_" not in name:  # or X_Forwarded_For could pass for a proxy's header
            given.setdefault(name.upper().replace("-", "_"), []).append(value)
    for name, values in given.items():
        key = name if name in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{name}"
        environ[key] = ("; " if name == "COOKIE" else ",").join(values)
    return environ
