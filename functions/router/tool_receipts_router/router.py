"""Sends each event to its front door."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from tool_receipts.runtime.deadline import Deadline, LambdaContext
from tool_receipts.runtime.telemetry import correlation_id
from tool_receipts_router.doors import direct
from tool_receipts_router.failures import explained
from tool_receipts_router.invoking import ANSWER_SECONDS
from tool_receipts_router.pipeline import Pipeline
from tool_receipts_router.ports import RouterPorts

if TYPE_CHECKING:
    from tool_receipts_router.doors.http import HttpDoor

_SECONDS_TO_REPLY = 0.2


class Router:
    def __init__(self, ports: RouterPorts) -> None:
        self.pipeline = Pipeline(ports)

    def __call__(self, event: Any, context: LambdaContext | None) -> dict[str, Any]:
        """Never raises: Lambda would hand the caller a stack trace."""
        correlation_id.set(context.aws_request_id if context else None)
        deadline = Deadline.of(context, at_most=ANSWER_SECONDS).sparing(_SECONDS_TO_REPLY)
        try:
            if isinstance(event, dict) and "requestContext" in event:
                return self._http.respond(event, deadline)
            return direct.respond(self.pipeline, event, context, deadline)
        except Exception as error:
            return dict(explained(error, self.pipeline.ports.telemetry).body())

    @cached_property
    def _http(self) -> "HttpDoor":
        from tool_receipts_router.doors.http import HttpDoor

        return HttpDoor(self.pipeline)
