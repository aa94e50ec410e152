"""Deployed telemetry. One log line carries an event, with Powertools' field names, and its metrics."""

import logging
import os
import sys
from functools import lru_cache
from typing import IO, Any

import orjson
from aws_lambda_powertools.metrics import EphemeralMetrics

from tool_receipts.runtime.clock import utc_now
from tool_receipts.runtime.telemetry import Dimensions, Telemetry, correlation_id

_AS_A_LINE = orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE


@lru_cache(maxsize=512)
def _metric_set(names: tuple[str, ...], dimensions: Dimensions) -> dict[str, Any]:
    metrics = EphemeralMetrics(namespace=os.environ.get("POWERTOOLS_METRICS_NAMESPACE", "ToolReceipts"))
    for name, value in dimensions:
        metrics.add_dimension(name, value)
    for name in names:
        metrics.add_metric(name, "Count", 1)
    return dict(metrics.serialize_metric_set())


def _trace_id() -> str | None:
    return os.environ.get("_X_AMZN_TRACE_ID", "").partition(";")[0].removeprefix("Root=") or None


class JsonLog(Telemetry):
    """Writes to the stream itself, as Powertools' Metrics does. Through a Logger, a line costs five times as much."""

    def __init__(self, service: str, *, stream: IO[str] | None = None) -> None:
        self._service, self._stream = service, stream or sys.stdout
        level = os.environ.get("AWS_LAMBDA_LOG_LEVEL") or os.environ.get("POWERTOOLS_LOG_LEVEL", "")
        self._least_level = logging.getLevelNamesMapping().get(level.upper(), logging.INFO)

    def count(
        self, message: str, *names: str, by: Dimensions = (), level: int = logging.INFO, **fields: object
    ) -> None:
        if level < self._least_level:
            return
        now, metrics = utc_now(), _metric_set(names, by)
        fields |= {"correlation_id": correlation_id.get(), "xray_trace_id": _trace_id()}
        line = {
            "level": logging.getLevelName(level),
            "message": message,
            "timestamp": now,
            "service": self._service,
            **{name: value for name, value in fields.items() if value is not None},
            **metrics,
            "_aws": {**metrics["_aws"], "Timestamp": int(now.timestamp() * 1000)},
        }
        self._stream.write(orjson.dumps(line, default=str, option=_AS_A_LINE).decode())
        self._stream.flush()
