"""What several markets' receipts say between them."""

import datetime as dt
from collections.abc import Sequence

from tool_receipts.builtin.trading_calendar.wording.period import say_unknown_part
from tool_receipts.builtin.trading_calendar.wording.report import Telling
from tool_receipts.calculations.quantity import CalculationError
from tool_receipts.compose.evidence import Evidence

_MOST_CLOSURES_NAMED = 8
_MOST_DAYS_LISTED = 10


def say_whether_all_trade(tellings: Sequence[Telling]) -> None:
    """The yes or no, which each market's own line then bears out."""
    first = tellings[0]
    trading = [telling.value.value["is_trading_day"] for telling in tellings]
    if "is_closed" in first.focus:
        first.say(first.phrase("all_closed_no" if any(trading) else "all_closed_yes"))
    else:
        first.say(first.phrase("all_open_yes" if all(trading) else "all_open_no" if any(trading) else "none_open"))


def say_the_gap(one: Telling, other: Telling) -> None:
    """How many more trading days the first has than the second, which each market's own count then bears out."""
    counts = [one.sheet.calculate("count", telling.value["days"].column("is_trading_day")) for telling in (other, one)]
    gap = one.sheet.calculate("change", *counts)
    message = "as_many" if gap.value == "0" else "fewer" if gap.value.startswith("-") else "more"
    one.say(one.phrase(message, other=other.name, n=one.sheet.magnitude(gap)))


def say_common_days(tellings: Sequence[Telling], asked: Evidence) -> None:
    """How many days they share, or the one that was counted to."""
    first, is_step = tellings[0], "ask" in asked.value
    markets = first.phrase("and_market").join(telling.name for telling in tellings)
    lists = [telling.value["days"] for telling in tellings]
    bounds = _say_step(first, markets, lists, asked) if is_step else _say_count(first, markets, lists)
    for telling in tellings:
        if bounds:
            _say_closures(telling, *sorted(bounds))
        if not (telling.value.value["complete"] or (is_step and bounds)):
            say_unknown_part(telling, telling.value["days"])


def _say_count(telling: Telling, markets: str, lists: list[Evidence]) -> tuple[str, str]:
    start = max((days[0]["date"] for days in lists), key=lambda day: day.value)
    end = min((days[-1]["date"] for days in lists), key=lambda day: day.value)
    total = telling.sheet.number(telling.sheet.calculate("count_common_days", *lists))
    span = telling.span(start, end, weekday=False)
    telling.say(telling.dated("common_total", end, "is", span=span, markets=markets, n=total))
    closed = {day.value["date"] for days in lists for day in days if not day.value["is_trading_day"]}
    known = (day["date"] for day in lists[0] if start.value <= day.value["date"] <= end.value)
    common = [date for date in known if date.value not in closed]
    if 0 < len(common) <= _MOST_DAYS_LISTED:
        days = telling.sheet.join(telling.sheet.date(date, year=False) for date in common)
        telling.say(telling.phrase("common_listed", days=days))
    return start.value, end.value


def _say_step(telling: Telling, markets: str, lists: list[Evidence], step: Evidence) -> tuple[str, str] | None:
    sheet, n, way = telling.sheet, step["n"], step.value["ask"]
    try:
        day = sheet.calculate(f"{way}_common_day", n, *lists)
    except CalculationError:
        sheet.incomplete = True
        telling.say(telling.phrase("no_common_day", markets=markets))
        return None
    message = f"common_{way}_first" if n.value == 1 else f"common_{way}"
    said = {"start": telling.date(step["date"]), "day": telling.date(day), "n": sheet.number(n)}
    telling.say(telling.dated(message, day, "falls", markets=markets, **said))
    return step.value["date"], day.value


def _say_closures(telling: Telling, first: str, last: str) -> None:
    closed = [
        day
        for day in telling.value["days"]
        if "name" in day.value
        and first <= day.value["date"] <= last
        and dt.date.fromisoformat(day.value["date"]).weekday() < 5
    ]
    if len(closed) > _MOST_CLOSURES_NAMED:
        listed = telling.holidays(closed)
    else:
        listed = telling.sheet.join(
            telling.phrase("named_day", day=telling.sheet.date(day["date"], year=False), name=telling.holidays([day]))
            for day in closed
        )
    if closed:
        telling.say(telling.phrase("market_closures", closures=listed))
