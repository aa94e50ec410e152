"""One deadline per request, which each step passes down."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from typing import NamedTuple, Protocol, TypeVar

T = TypeVar("T")


class LambdaContext(Protocol):
    @property
    def aws_request_id(self) -> str: ...

    def get_remaining_time_in_millis(self) -> int: ...


class Deadline(NamedTuple):
    at: float

    @classmethod
    def within(cls, seconds: float) -> "Deadline":
        return cls(time.monotonic() + seconds)

    @classmethod
    def of(cls, context: LambdaContext | None, *, at_most: float) -> "Deadline":
        return cls.within(min(at_most, context.get_remaining_time_in_millis() / 1000) if context else at_most)

    def left(self) -> float:
        return max(0.0, self.at - time.monotonic())

    def sparing(self, seconds: float) -> "Deadline":
        """Ends earlier, to leave time for what follows."""
        return Deadline(self.at - seconds)

    def capped(self, seconds: float) -> "Deadline":
        return Deadline(min(self.at, time.monotonic() + seconds))


def in_background(work: Callable[[], T]) -> Future[T]:
    """Socket time-outs bound each read, not the whole call, so a caller waits on this instead.

    The thread is a daemon, unlike an executor's: abandoned work must not keep a process alive.
    """
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return future
