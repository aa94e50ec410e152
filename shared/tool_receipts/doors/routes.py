"""The HTTP routes. What a rarer route needs is imported when it is first called."""

from typing import Literal

from typing_extensions import TypedDict

from tool_receipts.doors.auth import check_origin
from tool_receipts.doors.page_files import page_file
from tool_receipts.doors.route import TOOL_PATH, AnyObject, Content, Exchange, Route
from tool_receipts.evidence.signing import KeyFile
from tool_receipts.language import Lang
from tool_receipts.schemas.answer import Answer, Verification
from tool_receipts.schemas.attestation import Attestation, AttestRequest
from tool_receipts.schemas.browsing import Examples, Stretch, StretchQuery
from tool_receipts.schemas.parsing import ask_request, parse_json, parse_saved_answer, plan_request, validated
from tool_receipts.schemas.plan import Plan
from tool_receipts.schemas.receipt import Receipt
from tool_receipts.schemas.request import AskRequest, PlanRequest, ToolPlanRequest, ToolRequest
from tool_receipts.version import __version__


class Health(TypedDict):
    status: Literal["ok"]
    version: str


class OfferedTool(TypedDict):
    name: str
    examples: dict[Lang, list[str]]


class ToolExamples(TypedDict):
    tools: list[OfferedTool]


class Kept(TypedDict):
    id: str


_Messages = AnyObject | list[AnyObject]


def _ask(exchange: Exchange) -> object:
    return exchange.app.pipeline.ask(ask_request(exchange.identified(parse_json(exchange.body))), exchange.deadline)


def _plan(exchange: Exchange) -> object:
    return exchange.app.pipeline.plan(plan_request(exchange.identified(parse_json(exchange.body))), exchange.deadline)


def _call_tool(exchange: Exchange, name: str) -> object:
    """The body is the params, so the asker's preferences go in the query string."""
    request = ask_request({**exchange.preferences, "tool": name, "params": parse_json(exchange.body)})
    return exchange.app.pipeline.ask(request, exchange.deadline)


def _receipt(exchange: Exchange, id: str) -> object:
    return exchange.app.receipt(id)


def _snapshot(exchange: Exchange, id: str) -> object:
    from tool_receipts.execution.archive import shareable_snapshot

    return Content("application/octet-stream", shareable_snapshot(exchange.app.ports, exchange.app.toolbox, id))


def _verify(exchange: Exchange) -> object:
    return exchange.app.verify(parse_saved_answer(exchange.body)).model_dump(exclude_unset=True)


def _attest(exchange: Exchange) -> object:
    request = validated(AttestRequest, parse_saved_answer(exchange.body))
    return exchange.app.attest(request.text, request.evidence, request.passages).model_dump()


def _stretch(exchange: Exchange) -> object:
    from tool_receipts.documents import browsing

    return browsing.stretch(exchange.app.ports, validated(StretchQuery, parse_json(exchange.body)))


def _tool_examples(exchange: Exchange) -> object:
    from tool_receipts.tools.examples import all_examples

    return {"tools": all_examples(exchange.app.toolbox, exchange.preferences.get("user"))}


def _examples(exchange: Exchange) -> object:
    from tool_receipts.documents import browsing

    return browsing.examples(exchange.app.ports)


def _keys(exchange: Exchange) -> object:
    return exchange.app.keys()


def _mcp(exchange: Exchange) -> object:
    from tool_receipts.doors.mcp import McpCall

    headers = exchange.event.headers
    check_origin(exchange.app.settings, headers.get("origin"), headers.get("host"))
    return McpCall(exchange.app, exchange.deadline, exchange.preferences, headers).respond(exchange.body)


def _chat(exchange: Exchange) -> object:
    from tool_receipts.doors import chat

    return chat.complete(exchange)


def _models(exchange: Exchange) -> object:
    from tool_receipts.doors import chat

    return chat.models(exchange)


def _keep(exchange: Exchange) -> object:
    return {"id": exchange.app.keep(parse_saved_answer(exchange.body))}


def _kept(exchange: Exchange, id: str) -> object:
    return exchange.app.pipeline.kept.get(id)


def _openapi(exchange: Exchange) -> object:
    from tool_receipts.doors.openapi import document

    return document(ROUTES, exchange.app.toolbox)


def _health(_: Exchange) -> object:
    return {"status": "ok", "version": __version__}


ROUTES = (
    Route("POST", "/ask", _ask, "Answer a question or a structured call.", AskRequest | ToolRequest, Answer),
    Route("POST", "/plan", _plan, "Show what would be done, calling no tool.", PlanRequest | ToolPlanRequest, Plan),
    Route("POST", "/mcp", _mcp, "The MCP endpoint: a JSON-RPC message, or a batch.", _Messages, _Messages),
    Route("POST", TOOL_PATH, _call_tool, "Call a tool.", AnyObject, Answer),
    Route("GET", "/receipts/<id>", _receipt, "Get a stored receipt.", reply=Receipt),
    Route("GET", "/receipts/<id>/snapshot", _snapshot, "Get the provider's reply behind a receipt.", reply=bytes),
    Route("POST", "/verify", _verify, "Check an answer or a receipt with our keys.", Answer | Receipt, Verification),
    Route("POST", "/attest", _attest, "Check the figures in a text against evidence.", AttestRequest, Attestation),
    Route("POST", "/documents/text", _stretch, "Get an indexed document around an offset.", StretchQuery, Stretch),
    Route("GET", "/documents/examples", _examples, "Get questions that the documents answer.", reply=Examples),
    Route("GET", "/examples", _tool_examples, "Get questions that the tools answer.", reply=ToolExamples),
    Route("POST", "/v1/chat/completions", _chat, "Answer in OpenAI's chat protocol.", AnyObject, AnyObject),
    Route("GET", "/v1/models", _models, "List the chat models: the upstream's, if there is one.", reply=AnyObject),
    Route("POST", "/answers", _keep, "Keep a sealed answer that verifies.", Answer, Kept),
    Route("GET", "/answers/<id>", _kept, "Get a kept answer.", reply=Answer),
    Route("GET", "/keys", _keys, "Get the public keys, current and retired.", reply=KeyFile),
    Route("GET", "/openapi.json", _openapi, "This document.", reply=AnyObject),
    Route("GET", "/health", _health, "Whether the router runs. It needs no auth.", reply=Health, is_open=True),
    Route("GET", "/", page_file, is_open=True),
    Route("GET", "/static/<name>", page_file, is_open=True),
)
