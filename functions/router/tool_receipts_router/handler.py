"""The router's Lambda entry point."""

from functools import cache
from typing import Any

from tool_receipts.errors import SettingsError
from tool_receipts.runtime.deadline import LambdaContext
from tool_receipts.runtime.json_log import JsonLog
from tool_receipts_router.failures import explained
from tool_receipts_router.ports import deployed_ports
from tool_receipts_router.router import Router


@cache
def _router() -> Router:
    return Router(deployed_ports())


def handler(event: Any, context: LambdaContext | None) -> dict[str, Any]:
    try:
        router = _router()
    except SettingsError as error:
        return dict(explained(error, JsonLog("router")).body())
    return router(event, context)
