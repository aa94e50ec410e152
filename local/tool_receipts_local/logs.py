"""Local logs go to standard error: plain warnings, or the deployed JSON lines if POWERTOOLS_LOG_LEVEL is set."""

import logging
import os
import sys

from tool_receipts.runtime.telemetry import Dimensions, Telemetry


class _Warnings(Telemetry):
    def count(
        self, message: str, *names: str, by: Dimensions = (), level: int = logging.INFO, **fields: object
    ) -> None:
        if level >= logging.WARNING:
            details = ", ".join(f"{name}: {value}" for name, value in (*by, *fields.items()))
            print(f"{logging.getLevelName(level).lower()}: {message} ({details})", file=sys.stderr)


def local_telemetry(service: str) -> Telemetry:
    if not os.environ.get("POWERTOOLS_LOG_LEVEL"):
        return _Warnings()
    from tool_receipts.runtime.json_log import JsonLog

    return JsonLog(service, stream=sys.stderr)
