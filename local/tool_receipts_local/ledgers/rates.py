"""The rate for each currency and day, from as few receipts as will serve."""

import datetime as dt
from bisect import bisect_right
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from tool_receipts.app import App
from tool_receipts.calculations.money import exchange, read_label
from tool_receipts.calculations.quantity import significant, to_decimal
from tool_receipts.errors import RequestError
from tool_receipts.normalize.currencies import currency
from tool_receipts.normalize.dates.periods import Days, period
from tool_receipts.schemas.receipt import Receipt


class LineError(Exception):
    """Why one line cannot be converted."""


@dataclass(slots=True)
class Rate:
    exact: Decimal
    shown: Decimal
    day: str
    receipt: str


def minor_unit_of(code: str) -> Decimal:
    known = currency(code)
    return Decimal(1).scaleb(-known.minor_unit if known else 0)


def par(day: dt.date) -> Rate:
    return Rate(Decimal(1), Decimal(1), day.isoformat(), "")


class Fixings:
    """A receipt's rates for one of its two currencies."""

    def __init__(self, receipt: Receipt, held: str) -> None:
        self.receipt, self._held, value = receipt, held, receipt["value"]
        legs = receipt["detail"]["legs"]
        if held not in read_label(legs[0]["unit"]):
            legs = legs[::-1]
        self._legs = [(leg["unit"], leg["rates"] if "rates" in leg else [leg["rate"]]) for leg in legs]
        listed = isinstance(value, dict)
        self._days = [each["date"] for each in value["days"]] if listed else [receipt["as_of"][:10]]
        self._rate = cache(self._work_out)

    def on(self, day: dt.date) -> Rate | None:
        """The last that was published by that day."""
        published = bisect_right(self._days, day.isoformat())
        return self._rate(published - 1) if published else None

    def _work_out(self, at: int) -> Rate:
        exact, _ = exchange(Decimal(1), self._held, [(label, to_decimal(rates[at])) for label, rates in self._legs])
        return Rate(exact, Decimal(f"{significant(exact):f}"), self._days[at], self.receipt["id"])


class Rates:
    def __init__(self, app: App, target: str, kind: str) -> None:
        if "fx_rate" not in app.toolbox:
            raise RequestError("a ledger needs the fx_rate tool, which is disabled or not installed")
        self._app, self.target, self.kind = app, target, kind
        self._yesterday = app.clock().date() - dt.timedelta(1)
        self._found, self._listing = cache(self._fetch), cache(self._find_listing)
        self.receipts: dict[str, Receipt] = {}
        """Those that a line rests on."""

    def on(self, code: str, day: dt.date) -> Rate:
        """From the receipt for its year, else for its month, else for the day alone. Raises LineError."""
        if code == self.target:
            return par(day)
        # Today's rate may not be out yet, which only a day's own receipt says.
        fixings = self._listing(code, day.replace(day=1)) if day <= self._yesterday else None
        if not (fixings and (rate := fixings.on(day))):
            found = self._found(code, Days(day, day))
            if isinstance(found, str) or not (rate := found.on(day)):
                reason = found if isinstance(found, str) else "none had been published by then"
                raise LineError(f"no rate from {code} to {self.target} for {day}: {reason}")
            fixings = found
        self.receipts[rate.receipt] = fixings.receipt
        return rate

    def _find_listing(self, code: str, month: dt.date) -> Fixings | None:
        periods = (period(month, unit) for unit in ("year", "month"))
        listed = (self._found(code, Days(start, min(end, self._yesterday))) for start, end in periods)
        return next((found for found in listed if isinstance(found, Fixings)), None)

    def _fetch(self, code: str, days: Days) -> Fixings | str:
        """Or why there is none."""
        dates = {"date": days.start, **({"end_date": days.end} if days.end > days.start else {})}
        answer = self._app.call("fx_rate", {"lang": "en"}, base=code, quote=self.target, kind=self.kind, **dates)
        if not answer.tool_receipts:
            return answer.answer.partition("\n")[0]
        receipt = answer.tool_receipts[0]
        if answer.stale or receipt["detail"].get("incomplete"):
            return "the source failed, and the rate at hand may be out of date"
        return Fixings(receipt, code)
