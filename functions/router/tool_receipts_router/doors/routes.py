"""The HTTP routes. What a rarer route needs is imported when it is first called."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from aws_lambda_powertools.utilities.data_classes.common import BaseProxyEvent

from tool_receipts import __version__
from tool_receipts.errors import RequestError
from tool_receipts.runtime.deadline import Deadline
from tool_receipts_router import audit
from tool_receipts_router.doors.admitting import check_origin
from tool_receipts_router.pipeline import Pipeline
from tool_receipts_router.requests import ask_request, parse_json, parse_saved_answer, plan_request

_PAGE = Path(__file__).parents[1] / "page"
_PAGE_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_BOOLEANS = {"true": True, "false": False}


class Exchange(NamedTuple):
    pipeline: Pipeline
    body: bytes
    event: BaseProxyEvent
    deadline: Deadline


class Content(NamedTuple):
    """A reply that is not JSON."""

    type: str
    body: str | bytes
    headers: Mapping[str, str] = {}


class Route(NamedTuple):
    method: str
    path: str
    serve: Callable[..., Any]
    """Returns JSON, a status with JSON, or Content."""
    is_open: bool = False
    """Open routes hold no data, and need no auth."""

    def matches(self, path: str) -> bool:
        return re.fullmatch(re.sub(r"<\w+>", "[^/]+", self.path), path) is not None


def _ask(exchange: Exchange) -> object:
    return exchange.pipeline.ask(ask_request(parse_json(exchange.body)), exchange.deadline)


def _plan(exchange: Exchange) -> object:
    return exchange.pipeline.plan(plan_request(parse_json(exchange.body)), exchange.deadline)


def _call_tool(exchange: Exchange, name: str) -> object:
    """The body is the params, so the asker's preferences go in the query string."""
    preferences: dict[str, Any] = dict(exchange.event.query_string_parameters)
    if "refresh" in preferences:
        preferences["refresh"] = _BOOLEANS.get(preferences["refresh"].lower())
    request = ask_request({**preferences, "tool": name, "params": parse_json(exchange.body)})
    return exchange.pipeline.ask(request, exchange.deadline)


def _receipt(exchange: Exchange, id: str) -> object:
    return audit.stored_receipt(exchange.pipeline.ports, id)


def _snapshot(exchange: Exchange, id: str) -> object:
    return Content("application/octet-stream", audit.stored_snapshot(exchange.pipeline.ports, id))


def _verify(exchange: Exchange) -> object:
    return audit.verdict(exchange.pipeline.ports, parse_saved_answer(exchange.body))


def _keys(exchange: Exchange) -> object:
    return exchange.pipeline.ports.public_keys()


def _mcp(exchange: Exchange) -> object:
    from tool_receipts_router.doors import mcp

    headers = exchange.event.headers
    check_origin(exchange.pipeline.ports.settings, headers.get("origin"), headers.get("host"))
    return mcp.respond(exchange.pipeline, exchange.body, headers, exchange.deadline)


def _openapi(_: Exchange) -> object:
    from tool_receipts_router.doors.openapi import document

    return document()


def _health(_: Exchange) -> object:
    return {"status": "ok", "version": __version__}


def _page_file(_: Exchange, name: str = "index.html") -> object:
    file = next((file for file in _PAGE.iterdir() if file.name == name and file.suffix in _PAGE_TYPES), None)
    if file is None:
        raise RequestError("no such file", code="not_found", http_status=404)
    return Content(f"{_PAGE_TYPES[file.suffix]}; charset=utf-8", file.read_text("utf-8"), _PAGE_HEADERS)


ROUTES = (
    Route("POST", "/ask", _ask),
    Route("POST", "/plan", _plan),
    Route("POST", "/mcp", _mcp),
    Route("POST", "/tools/<name>", _call_tool),
    Route("GET", "/receipts/<id>", _receipt),
    Route("GET", "/receipts/<id>/snapshot", _snapshot),
    Route("POST", "/verify", _verify),
    Route("GET", "/keys", _keys),
    Route("GET", "/openapi.json", _openapi),
    Route("GET", "/health", _health, is_open=True),
    Route("GET", "/", _page_file, is_open=True),
    Route("GET", "/static/<name>", _page_file, is_open=True),
)
