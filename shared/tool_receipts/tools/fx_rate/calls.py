"""Builds an fx_rate call. Questions and structured calls both come through here, so each limit is checked once."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal

from tool_receipts.asker import Asker
from tool_receipts.schemas.plan import Call

Kind = Literal["reference", "central_parity"]
Focus = Literal["change", "average", "high", "low", "bank_price"]


def fx_call(
    asker: Asker,
    base: str,
    quote: str,
    *,
    date: dt.date | None = None,
    end_date: dt.date | None = None,
    kind: Kind = "reference",
    amount: Decimal | None = None,
    focus: Sequence[Focus] = (),
) -> Call:
    params: dict[str, Any] = {"base": base, "quote": quote}
    if end_date:
        end_date = min(end_date, asker.today)
    if date and (date != asker.today or (end_date and end_date > date)):
        params["date"] = date.isoformat()
    if date and end_date and end_date > date:
        params["end_date"] = end_date.isoformat()
    if kind != "reference":
        params["kind"] = kind
    call: Call = {"tool": "fx_rate", "params": params}
    if amount is not None:
        call["amount"] = f"{amount:f}"
    if focus:
        call["focus"] = list(focus)
    if date and date > asker.today:
        message = asker.words("未来的汇率尚未产生，我不做预测。", "That rate does not exist yet, and I don't predict rates.")
        call["problem"] = {"status": "unsupported", "message": message}
    return call
