"""Sends each event to its front door."""

from typing import Any

from tool_receipts.errors import RequestError
from tool_receipts.runtime.deadline import Deadline, LambdaContext
from tool_receipts.runtime.telemetry import correlation_id
from tool_receipts_router.invoking import ANSWER_SECONDS
from tool_receipts_router.pipeline import Pipeline
from tool_receipts_router.ports import RouterPorts
from tool_receipts_router.requests import ask_request


class Router:
    def __init__(self, ports: RouterPorts) -> None:
        self.pipeline = Pipeline(ports)

    def __call__(self, event: Any, context: LambdaContext | None) -> dict[str, Any]:
        correlation_id.set(context.aws_request_id if context else None)
        try:
            return self.pipeline.ask(ask_request(event), Deadline.of(context, at_most=ANSWER_SECONDS))
        except RequestError as error:
            return dict(error.body())
