"""Direct invocations: a request itself, a plan request, a schedule's list, or an AgentCore Gateway tool call."""

from functools import partial
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from tool_receipts.runtime.deadline import Deadline, LambdaContext, in_background
from tool_receipts.schemas.request import MAX_CALLS
from tool_receipts_router.doors.offerings import request_for
from tool_receipts_router.pipeline import Pipeline
from tool_receipts_router.requests import ask_request, plan_request, validated


class _KeepFresh(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    keep_fresh: list[str | dict[str, Any]] = Field(max_length=MAX_CALLS)


def respond(pipeline: Pipeline, event: Any, context: LambdaContext | None, deadline: Deadline) -> dict[str, Any]:
    if offering := _agentcore_tool(context):
        return pipeline.ask(request_for(offering, event), deadline)
    if isinstance(event, dict) and event.keys() == {"plan"}:
        return dict(pipeline.plan(plan_request(event["plan"]), deadline))
    if isinstance(event, dict) and "keep_fresh" in event:
        return _keep_fresh(pipeline, validated(_KeepFresh, event), deadline)
    return pipeline.ask(ask_request(event), deadline)


def _agentcore_tool(context: LambdaContext | None) -> str:
    """The gateway names the tool as <target>___<tool>, and sends its bare arguments as the event."""
    custom = getattr(getattr(context, "client_context", None), "custom", None) or {}
    return str(custom.get("bedrockAgentCoreToolName", "")).rpartition("___")[2]


def _keep_fresh(pipeline: Pipeline, event: _KeepFresh, deadline: Deadline) -> dict[str, Any]:
    given = [{"query": entry} if isinstance(entry, str) else entry for entry in event.keep_fresh]
    requests = [ask_request({**request, "refresh": True}) for request in given]
    answers = [in_background(partial(pipeline.ask, request, deadline)) for request in requests]
    return {"kept_fresh": [{name: answer.result()[name] for name in ("status", "stale")} for answer in answers]}
