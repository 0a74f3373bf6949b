"""A loopback server that answers as a test tells it to, for services that are not OpenAI's."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Sent:
    method: str
    path: str
    headers: dict
    body: dict


class Service:
    """`answer` takes what was sent, and returns a status, a body and perhaps headers. The body is
    data for JSON, or pieces of bytes to send one by one."""

    def __init__(self, answer=None):
        self.answer, self.sent = answer, []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        """A client that gives up leaves a broken pipe."""


class _Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        sent = Sent(self.command, self.path, headers, json.loads(content or "{}"))
        self.server.service.sent.append(sent)
        status, body, *more = self.server.service.answer(sent)
        is_json = isinstance(body, dict)
        self.send_response(status)
        kind = "application/json" if is_json else "text/event-stream"
        for name, value in {"Content-Type": kind, **(more[0] if more else {})}.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [json.dumps(body).encode()] if is_json else body:
            self.wfile.write(piece if self.command != "HEAD" else b"")

    do_GET = do_HEAD = do_POST = handle_any  # noqa: N815

    def log_message(self, *_):
        pass
