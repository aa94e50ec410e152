"""Logs and metrics. One log line carries both, in CloudWatch's embedded metric format."""

import logging
import os
from collections.abc import Iterable
from contextvars import ContextVar
from functools import lru_cache
from typing import IO, Any

import orjson
from aws_lambda_powertools import Logger
from aws_lambda_powertools.logging.formatter import BasePowertoolsFormatter

correlation_id: ContextVar[str | None] = ContextVar("correlation_id", default=None)

Dimensions = tuple[tuple[str, str], ...]


@lru_cache(maxsize=512)
def _metric_set(names: tuple[str, ...], dimensions: Dimensions) -> dict[str, Any]:
    from aws_lambda_powertools.metrics import EphemeralMetrics

    metrics = EphemeralMetrics(namespace=os.environ.get("POWERTOOLS_METRICS_NAMESPACE", "ToolReceipts"))
    for name, value in dimensions:
        metrics.add_dimension(name, value)
    for name in names:
        metrics.add_metric(name, "Count", 1)
    return dict(metrics.serialize_metric_set())


class _JsonLines(BasePowertoolsFormatter):
    """Powertools' own formatter costs a tenth of a cached answer."""

    def format(self, record: logging.LogRecord) -> str:
        names, dimensions, fields = record.__dict__["event"]
        metrics = _metric_set(names, dimensions)
        line = {
            "level": record.levelname,
            "service": record.name,
            "message": record.msg,
            "correlation_id": correlation_id.get(),
            **fields,
            **metrics,
            "_aws": {**metrics["_aws"], "Timestamp": int(record.created * 1000)},
        }
        return orjson.dumps(line).decode()

    def append_keys(self, **_: object) -> None:
        """Logger offers keys to keep between lines. Threads would share them, so none is kept."""

    def remove_keys(self, keys: Iterable[str]) -> None:
        pass

    def clear_state(self) -> None:
        pass


class Telemetry:
    def __init__(self, service: str, *, stream: IO[str] | None = None) -> None:
        self._logger = Logger(service=service, stream=stream, logger_formatter=_JsonLines())  # type: ignore[arg-type]

    def count(
        self, message: str, *names: str, by: Dimensions = (), level: int = logging.INFO, **fields: object
    ) -> None:
        """Logs an event and adds one to each named metric."""
        self._logger.log(level, message, extra={"event": (names, by, fields)})

    def fault(self, message: str, metric: str, *, by: Dimensions = (), **fields: object) -> None:
        """A failure that was expected to happen some day, and was handled."""
        self.count(message, metric, by=by, level=logging.WARNING, **fields)

    def bug(self, error: Exception) -> None:
        """Logs where it happened but not its message, which could quote a question or a key."""
        import traceback

        where = traceback.format_tb(error.__traceback__)
        self.count("unexpected error", "Errors", level=logging.ERROR, error=type(error).__name__, stack=where)
