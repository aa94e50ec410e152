"""The list of tools. Understanding, the pipeline, OpenAPI, MCP and the LLM's schema all follow from it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from tool_receipts.tools.contract import Params, Wording


@dataclass(frozen=True)
class Tool:
    """A tool's modules load on first use, so that a function pays only for what it runs."""

    name: str
    description: str
    stale_window: timedelta = timedelta(0)
    """How long past its expiry data may be served when a refresh has just failed."""
    correctable: bool = False
    """Whether an operator can store corrections to its data."""
    unkeyed: tuple[str, ...] = ()
    """Params that are no part of the cache key."""

    def usable_until(self, fetched_at: datetime, expires_at: datetime) -> datetime:
        """Data that was already old when it was fetched gets its stale window from the fetch."""
        return max(fetched_at, expires_at) + self.stale_window

    @cached_property
    def params(self) -> "Params":
        return cast("Params", import_module(f"tool_receipts.tools.{self.name}.params"))

    @cached_property
    def wording(self) -> "Wording":
        return cast("Wording", import_module(f"tool_receipts.tools.{self.name}.wording"))


TOOLS = {
    tool.name: tool
    for tool in (
        Tool("fx_rate", "An exchange rate or a conversion: latest, on a day or over a period.", timedelta(days=7)),
        Tool(
            "weather",
            "Weather or air quality at a place: now, the forecast or the past.",
            timedelta(hours=6),
            unkeyed=("day_offset",),
        ),
        Tool("trading_calendar", "A stock exchange's trading days, hours and closures.", correctable=True),
    )
}
