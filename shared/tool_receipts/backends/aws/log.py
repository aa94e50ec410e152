"""Deployed telemetry, through Powertools. One log line carries an event and its metrics, in CloudWatch's format."""

import logging
import os
import time
from functools import lru_cache
from typing import IO, Any

import orjson
from aws_lambda_powertools import Logger
from aws_lambda_powertools.logging.formatter import LambdaPowertoolsFormatter
from aws_lambda_powertools.metrics import EphemeralMetrics

from tool_receipts.runtime.telemetry import Dimensions, Telemetry, correlation_id


@lru_cache(maxsize=512)
def _metric_set(names: tuple[str, ...], dimensions: Dimensions) -> dict[str, Any]:
    metrics = EphemeralMetrics(namespace=os.environ.get("POWERTOOLS_METRICS_NAMESPACE", "ToolReceipts"))
    for name, value in dimensions:
        metrics.add_dimension(name, value)
    for name in names:
        metrics.add_metric(name, "Count", 1)
    return dict(metrics.serialize_metric_set())


class _EventFormatter(LambdaPowertoolsFormatter):
    """The same line in half the time, since an event has no exception, arguments or keys to be searched for."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "level": record.levelname,
            "message": record.msg,
            "timestamp": self.formatTime(record),
            **record.__dict__["event"],
            "xray_trace_id": self._get_latest_trace_id(),
        }
        given = {name: value for name, value in line.items() if value is not None}
        return orjson.dumps(given, default=str, option=orjson.OPT_NON_STR_KEYS).decode()


class JsonLog(Telemetry):
    def __init__(self, service: str, *, stream: IO[str] | None = None) -> None:
        self._service = service
        # Loggers of one name share a formatter, and a user's tool may log under its own service's name.
        self._logger = Logger(f"tool-receipts:{service}", stream=stream, logger_formatter=_EventFormatter(utc=True))

    def count(
        self, message: str, *names: str, by: Dimensions = (), level: int = logging.INFO, **fields: object
    ) -> None:
        metrics = _metric_set(names, by)
        stamped = {**metrics["_aws"], "Timestamp": time.time_ns() // 1_000_000}
        # In the line and not appended to the logger, which threads share.
        event = {"service": self._service, "correlation_id": correlation_id.get(), **fields, **metrics, "_aws": stamped}
        self._logger.log(level, message, event=event)
