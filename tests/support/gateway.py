"""A stand-in for the providers. Every body that it serves is synthetic."""

import json
import threading
from collections.abc import Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from tool_receipts.runtime.http import HttpError, Reply

# Each has HOSTS: {host: function(request, now) -> Reply}.
PROVIDER_MODULES = [f"tests.support.{file.stem}" for file in sorted(Path(__file__).parent.glob("*_providers.py"))]


class Request(NamedTuple):
    method: str
    host: str
    path: str
    query: dict
    headers: Mapping


def reply(body, status=200, **headers):
    if not isinstance(body, bytes):
        body = (body if isinstance(body, str) else json.dumps(body)).encode()
    return Reply(status, body, {name.replace("_", "-"): value for name, value in headers.items()})


def down(request, now):
    raise HttpError("connection refused")


class Gateway:
    """Serves in process, as the `Http` port, or on loopback after `listen`. Change `hosts` to change a provider."""

    def __init__(self, clock):
        self.clock = clock
        self.requests = []
        self.restore()
        self._server = None

    def restore(self):
        self.hosts = {host: serve for name in PROVIDER_MODULES for host, serve in import_module(name).HOSTS.items()}

    def fail_all(self, serve=down):
        self.hosts = dict.fromkeys(self.hosts, serve)

    def request(self, method, url, *, headers, deadline=None, body=None):
        parts = urlsplit(url)
        query = dict(parse_qsl(parts.query, keep_blank_values=True))
        request = Request(method, parts.netloc, parts.path, query, {k.lower(): v for k, v in headers.items()})
        self.requests.append(request)
        return self.hosts.get(request.host, down)(request, self.clock())

    def listen(self):
        """Returns the URL for TOOL_RECEIPTS_PROVIDER_GATEWAY."""
        gateway = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                try:
                    served = gateway.request(self.command, f"https:/{self.path}", headers=self.headers)
                except HttpError:
                    return
                self.send_response_only(served.status)
                for name, value in {"content-length": len(served.body), **served.headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(served.body)

            def do_POST(self):
                self.do_GET()

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{self._server.server_port}"

    def close(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
