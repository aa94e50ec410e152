"""The OpenAPI document, from the models and the catalogue."""

from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from tool_receipts import __version__
from tool_receipts.errors import ErrorBody
from tool_receipts.receipts.signing import KeyFile
from tool_receipts.receipts.verifying import Report
from tool_receipts.schemas.answer import Answer
from tool_receipts.schemas.plan import Plan
from tool_receipts.schemas.receipt import Receipt
from tool_receipts.schemas.request import AskRequest, PlanRequest, Preferences, ToolPlanRequest, ToolRequest
from tool_receipts.tools.catalogue import TOOLS


class Valid(Report):
    valid: Literal[True]


class Invalid(TypedDict):
    valid: Literal[False]
    reason: str


class Health(TypedDict):
    status: Literal["ok"]
    version: str


_AnyObject = dict[str, Any]
# Method, path, summary, request body, reply.
_OPERATIONS: list[tuple[str, str, str, Any, Any]] = [
    ("post", "/ask", "Answer a question or a structured call.", AskRequest | ToolRequest, Answer),
    ("post", "/plan", "Show what would be done, calling no tool.", PlanRequest | ToolPlanRequest, Plan),
    *(("post", f"/tools/{tool.name}", tool.description, tool.params.Arguments, Answer) for tool in TOOLS.values()),
    ("get", "/receipts/{id}", "Get a stored receipt.", None, Receipt),
    ("get", "/receipts/{id}/snapshot", "Get the provider's reply behind a receipt.", None, bytes),
    ("post", "/verify", "Check a saved answer against this deployment's keys.", Answer, Valid | Invalid),
    ("get", "/keys", "Get the public keys, current and retired.", None, KeyFile),
    ("post", "/mcp", "The MCP endpoint: one JSON-RPC message.", _AnyObject, _AnyObject),
    ("get", "/openapi.json", "This document.", None, _AnyObject),
    ("get", "/health", "Whether the router runs. It needs no auth.", None, Health),
]
_ID = {"name": "id", "in": "path", "required": True, "schema": {"type": "string", "pattern": "^[0-9a-fA-F]{64}$"}}
_AUTH = {
    "iam": {"type": "apiKey", "in": "header", "name": "Authorization", "description": "AWS Signature Version 4."},
    "bearer": {"type": "http", "scheme": "bearer", "description": "A JWT, or the stack's generated token."},
}


def _parameters(path: str) -> list[dict[str, Any]]:
    if not path.startswith("/tools/"):
        return [_ID] if "{id}" in path else []
    return [
        {"name": name, "in": "query", "description": field["description"], "schema": field.get("anyOf", [field])[0]}
        for name, field in Preferences.model_json_schema()["properties"].items()
    ]


@cache
def document() -> dict[str, Any]:
    shapes = dict.fromkeys([ErrorBody, *(shape for row in _OPERATIONS for shape in row[3:] if shape)])
    schemas, definitions = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in shapes], ref_template="#/components/schemas/{model}"
    )

    def content(shape: Any) -> dict[str, Any]:
        media_type = "application/octet-stream" if shape is bytes else "application/json"
        return {"content": {media_type: {"schema": schemas[shape, "validation"]}}}

    paths = {}
    for method, path, summary, body, reply in _OPERATIONS:
        error = content(_AnyObject if path == "/mcp" else ErrorBody)
        operation: dict[str, Any] = {
            "operationId": path.strip("/").replace("/{id}", "").replace("/", "_").replace(".", "_"),
            "summary": summary,
            "parameters": _parameters(path),
            "responses": {
                "200": {"description": "The result, whatever its `status`.", **content(reply)},
                "4XX": {"description": "The request is at fault, and `error` says how.", **error},
                "503": {"description": "The store, a key or a secret cannot be reached.", **content(ErrorBody)},
            },
        }
        if body:
            operation["requestBody"] = {"required": True, **content(body)}
        paths[path] = {method: operation}
    paths["/mcp"]["post"]["responses"]["202"] = {"description": "A notification was received."}
    paths["/health"]["get"]["security"] = []
    return {
        "openapi": "3.1.0",
        "info": {"title": "tool-receipts", "version": __version__},
        "paths": paths,
        "security": [{name: []} for name in _AUTH],
        "components": {"schemas": definitions["$defs"], "securitySchemes": _AUTH},
    }
