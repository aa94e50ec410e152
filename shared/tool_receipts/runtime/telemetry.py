"""What a function reports about its work."""

import logging
from abc import ABC, abstractmethod
from contextvars import ContextVar

correlation_id: ContextVar[str | None] = ContextVar("correlation_id", default=None)

Dimensions = tuple[tuple[str, str], ...]


class Telemetry(ABC):
    @abstractmethod
    def count(
        self, message: str, *names: str, by: Dimensions = (), level: int = logging.INFO, **fields: object
    ) -> None:
        """Logs an event and adds one to each named metric."""

    def fault(self, message: str, metric: str, *, by: Dimensions = (), **fields: object) -> None:
        """A failure that was expected to happen some day, and was handled."""
        self.count(message, metric, by=by, level=logging.WARNING, **fields)

    def bug(self, error: Exception) -> None:
        """Logs where it happened but not its message, which could quote a question or a key."""
        import traceback

        where = traceback.format_tb(error.__traceback__)
        self.count("unexpected error", "Errors", level=logging.ERROR, error=type(error).__name__, stack=where)
