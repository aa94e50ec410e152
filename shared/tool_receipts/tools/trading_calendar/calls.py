"""Builds a trading_calendar call. Questions and structured calls both come through here."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, Literal

from tool_receipts.asker import Asker
from tool_receipts.schemas.plan import Call

Ask = Literal["days", "open_now", "next", "previous"]
Focus = Literal["hours", "count", "closures", "half_day", "is_closed", "festival"]


def calendar_call(
    asker: Asker,
    market: str,
    *,
    date: dt.date | None = None,
    end_date: dt.date | None = None,
    ask: Ask = "days",
    n: int = 1,
    focus: Sequence[Focus] = (),
) -> Call:
    """`is_closed` marks a question put the other way round (休市吗); `festival` asks for the closure around `date`."""
    date = date or asker.today
    params: dict[str, Any] = {"market": market, "date": date.isoformat()}
    if end_date and end_date > date:
        params["end_date"] = end_date.isoformat()
    if ask != "days":
        params["ask"] = ask
    if ask in ("next", "previous"):
        params["n"] = n
    call: Call = {"tool": "trading_calendar", "params": params}
    if focus:
        call["focus"] = list(focus)
    return call
