"""Builds a receipt's value and detail from legs."""

import datetime as dt
from collections.abc import Sequence
from decimal import Context, Decimal
from itertools import groupby
from typing import Any, NamedTuple

from tool_receipts.builtin.fx_rate.coverage import Basis
from tool_receipts.builtin.fx_rate.params import Params
from tool_receipts.builtin.fx_rate.sources.rows import Leg
from tool_receipts.calculations.money import exchange, read_label
from tool_receipts.calculations.quantity import significant
from tool_receipts.tools.sources import Projection

_ALL_THAT_JSON_KEEPS = Context(prec=15)


class Fixing(NamedTuple):
    """A pair's rate on a day."""

    legs: Sequence[Leg]
    exact: Decimal
    derived: bool

    @classmethod
    def of(cls, legs: Sequence[Leg], params: Params) -> "Fixing":
        exact, _ = exchange(Decimal(1), params.base, [(leg.label, leg.rate) for leg in legs])
        return cls(legs, exact, derived=not legs[0].label.endswith(params.pair))

    @property
    def day(self) -> dt.date:
        """A cross is as old as its older leg."""
        return min(self.legs[0].day, self.legs[-1].day)

    @property
    def rate(self) -> float:
        return _json(significant(self.exact) if self.derived else self.exact)

    def entry(self) -> dict[str, Any]:
        return {"date": self.day.isoformat(), "rate": self.rate}


def day_reading(fixing: Fixing, params: Params, basis: Basis, as_of: str, **flags: bool) -> Projection:
    detail = _detail(fixing, params, basis, flags) | {"legs": [_leg(leg) for leg in fixing.legs]}
    return Projection(fixing.rate, params.pair, as_of, detail)


def period_reading(
    fixings: Sequence[Fixing], previous: Fixing | None, params: Params, basis: Basis, as_of: str, **flags: bool
) -> Projection:
    """`previous` is the last fixing before the period. It is shown when the period has too few to compare."""
    value: dict[str, Any]
    detail = _detail(fixings[0], params, basis, flags)
    if params.is_long:
        months = [_month(list(month)) for _, month in groupby(fixings, lambda fixing: fixing.day.replace(day=1))]
        value = {"months": months, "first": fixings[0].entry(), "last": fixings[-1].entry()}
    else:
        value = {"days": [fixing.entry() for fixing in fixings]}
        by_leg = zip(*(fixing.legs for fixing in fixings), strict=True)
        detail["legs"] = [{"unit": legs[0].label, "rates": [_json(leg.rate) for leg in legs]} for legs in by_leg]
    if previous and len(fixings) == 1:
        value["previous"] = previous.entry()
    return Projection(value, params.pair, as_of, detail)


def _json(number: Decimal) -> float:
    return int(number) if number == int(number) else float(number)


def _detail(fixing: Fixing, params: Params, basis: Basis, flags: dict[str, bool]) -> dict[str, Any]:
    detail: dict[str, Any] = {"basis": basis, "derived": fixing.derived}
    _, priced, _ = read_label(fixing.legs[0].label)
    if len(fixing.legs) > 1:
        detail["via"] = priced
    elif priced != params.base:
        detail["inverted"] = True
    return detail | {name: True for name, is_set in flags.items() if is_set}


def _leg(leg: Leg) -> dict[str, Any]:
    shown = {"unit": leg.label, "rate": _json(leg.rate), "date": leg.day.isoformat()}
    return shown | {"contributors": list(leg.contributors)} if leg.contributors else shown


def _month(fixings: Sequence[Fixing]) -> dict[str, Any]:
    total = sum((fixing.exact for fixing in fixings), Decimal())
    high, low = (pick(fixings, key=lambda fixing: fixing.exact) for pick in (max, min))
    return {
        "month": f"{fixings[0].day:%Y-%m}",
        "count": len(fixings),
        "sum": _json(_ALL_THAT_JSON_KEEPS.plus(total)),
        "average": _json(significant(total / len(fixings))),
        "high": high.rate,
        "high_date": high.day.isoformat(),
        "low": low.rate,
        "low_date": low.day.isoformat(),
    }
