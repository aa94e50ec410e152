"""Logs and metrics. One log line carries both, in CloudWatch's embedded metric format."""

import logging
import time
from contextvars import ContextVar
from functools import lru_cache
from typing import IO, Any

import orjson
from aws_lambda_powertools import Logger

NAMESPACE = "ToolReceipts"

correlation_id: ContextVar[str | None] = ContextVar("correlation_id", default=None)

Dimensions = tuple[tuple[str, str], ...]


@lru_cache(maxsize=512)
def _metric_set(service: str, names: tuple[str, ...], dimensions: Dimensions) -> dict[str, Any]:
    from aws_lambda_powertools.metrics import EphemeralMetrics

    metrics = EphemeralMetrics(namespace=NAMESPACE, service=service)
    for name, value in dimensions:
        metrics.add_dimension(name, value)
    for name in names:
        metrics.add_metric(name, "Count", 1)
    return dict(metrics.serialize_metric_set())


def _serialise(record: Any) -> str:
    return orjson.dumps(record, default=str).decode()


class Telemetry:
    def __init__(self, service: str, *, level: str | None = None, stream: IO[str] | None = None) -> None:
        self._service = service
        self._logger = Logger(service=service, level=level, stream=stream, json_serializer=_serialise, utc=True)

    def count(
        self, message: str, *names: str, by: Dimensions = (), level: int = logging.INFO, **fields: object
    ) -> None:
        """Logs an event and adds one to each named metric."""
        if self._logger.log_level > level:
            return
        metrics = _metric_set(self._service, names, by)
        metadata = {**metrics["_aws"], "Timestamp": int(time.time() * 1000)}
        extra = {**fields, **metrics, "_aws": metadata, "correlation_id": correlation_id.get()}
        self._logger.log(level, message, extra=extra, stacklevel=2)

    def fault(self, message: str, metric: str, *, by: Dimensions = (), **fields: object) -> None:
        """A failure that was expected to happen some day, and was handled."""
        self.count(message, metric, by=by, level=logging.WARNING, **fields)

    def bug(self, error: Exception) -> None:
        """Logs where it happened but not its message, which could quote a question or a key."""
        import traceback

        where = traceback.format_tb(error.__traceback__)
        self.count("unexpected error", "Errors", level=logging.ERROR, error=type(error).__name__, stack=where)
