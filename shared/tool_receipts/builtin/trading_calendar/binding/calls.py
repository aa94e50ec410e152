"""Turns a frame into calls, noting each default that it uses."""

import datetime as dt

from tool_receipts.asker import Asker
from tool_receipts.builtin.trading_calendar.binding.frames import Frame
from tool_receipts.builtin.trading_calendar.binding.names import NamedMarket
from tool_receipts.builtin.trading_calendar.binding.steps import Step
from tool_receipts.builtin.trading_calendar.binding.together import taken_together
from tool_receipts.builtin.trading_calendar.calls import Focus, calendar_call
from tool_receipts.builtin.trading_calendar.market_names import MAIN_MARKETS, OTHER
from tool_receipts.builtin.trading_calendar.markets import MARKETS, MESSAGES, listed
from tool_receipts.normalize.dates import Days, Prefer, read_days
from tool_receipts.normalize.dates.periods import period
from tool_receipts.normalize.places import country_of_zone
from tool_receipts.reading.when import When, date_notes, paired, unread_date
from tool_receipts.schemas.plan import Call, clarify, unsupported
from tool_receipts.tools.binder import Binding

_TOOL = "trading_calendar"
_HOLIDAYS = ("春节假期", "国庆假期", "五一假期", "元旦假期", "清明假期", "端午假期", "中秋假期")
_STEP_FOCUS: tuple[tuple[str, Focus], ...] = (("settle", "settlement"), ("clock", "hours"))
_DAY = dt.timedelta(1)
_A_SEASON = 90 * _DAY


def bind(frame: Frame, asker: Asker) -> Binding:
    markets, notes = frame.markets, []
    if not markets and asker.lang != "en":
        markets = [NamedMarket(0, 0, "SSE", "", inferred=False)]
        notes.append(asker.phrase(MESSAGES.default_market))
    calls = []
    for market, when in paired(markets, frame.whens):
        if market is None or market.code == OTHER:
            calls.append(_no_calendar(market.name, asker) if market else _which_market(asker))
            continue
        if market.inferred:
            notes.append(asker.phrase(MESSAGES.read_as, said=market.name, market=MARKETS[market.code].name))
        days = _days(when, market.code, frame, asker) if when else None
        notes += date_notes(when, days, asker)
        steps = [step for owner, step in paired(markets, frame.steps) if owner is market]
        calls += [_call(market.code, when, days, step, frame.wants, asker) for step in steps]
    return Binding(taken_together(calls, frame.wants, asker), notes, used=frame.used)


def _which_market(asker: Asker) -> Call:
    own = MAIN_MARKETS.get(country_of_zone(asker.timezone) or "", "NYSE")
    candidates = list(dict.fromkeys([own, "NYSE", "LSE", "HKEX", "SSE", "TSE"]))
    message = asker.phrase(MESSAGES.which_market, markets=", ".join(candidates))
    return clarify(_TOOL, {}, ["market"], message, candidates)


def _no_calendar(name: str, asker: Asker) -> Call:
    return unsupported(_TOOL, {}, ["market"], asker.phrase(MESSAGES.no_calendar, said=name, markets=listed()))


def _days(when: When, market: str, frame: Frame, asker: Asker) -> Days | None:
    today, countries = asker.today, (MARKETS[market].country, country_of_zone(asker.timezone))
    if frame.steps and when.mention.base:
        when = when._replace(mention=when.mention.base)
    if frame.steps and when.text[0] in "节節假" and not when.mention.festival:
        return _holiday_at_hand(today)
    prefer: Prefer = "past" if "past" in frame.wants else "future" if "future" in frame.wants else "nearest"
    days = when.resolve(today, prefer, *countries)
    # Nobody seeks a common day after last spring's festival without a past tense.
    is_planning = days and frame.steps and "together" in frame.wants and days.end < today - _A_SEASON
    if prefer == "nearest" and days and (is_planning or days.is_long_past(today)):
        return when.resolve(today, "future", *countries)
    return days


def _holiday_at_hand(today: dt.date) -> Days | None:
    """The holiday that a bare 节后 or 节前 means: one under way, just over or about to start."""
    for name in _HOLIDAYS:
        days = read_days(name, today, "nearest")
        if days and days.start - 14 * _DAY <= today <= days.end + 3 * _DAY:
            return Days(today, today) if days.start <= today <= days.end else Days(days.start, days.start)
    return None


def _call(
    market: str, when: When | None, days: Days | None, step: Step | None, wants: frozenset[str], asker: Asker
) -> Call:
    today = asker.today
    if when and not days:
        return unread_date(_TOOL, {"market": market}, when, asker)
    if step and step.per:
        return _edges_call(market, step, days or period(today, "year"), wants, asker)
    if step and step.edge and days and days.end == MARKETS[market].last_day and step.n == 1 and "last" in wants:
        return _edges_call(market, step, Days(days.end, days.end), wants, asker)  # No later day is known to count from.
    if step:
        return _step_call(market, step, days or Days(today, today), wants, asker)
    if "countdown" in wants and days in (None, (today, today)):
        return calendar_call(asker, market, ask="open_now", focus=["hours"])
    days = days or _implied_year(wants, today)
    if _asks_about_now(when, days, wants, today):
        return calendar_call(asker, market, ask="open_now", focus=["is_closed"] if "closed" in wants else [])
    start, end = days or (today, today)
    if "remaining" in wants and start <= today <= end:
        start = today
    return calendar_call(asker, market, date=start, end_date=end, focus=_focus(when, wants, several=end > start))


def _edges_call(market: str, step: Step, days: Days, wants: frozenset[str], asker: Asker) -> Call:
    """The first or the last trading day of each month or quarter."""
    if step.n != 1:
        return unsupported(_TOOL, {"market": market}, ["n"], asker.phrase(MESSAGES.only_edges))
    unit = step.per or "month"
    focus: list[Focus] = ["last" if "last" in wants else "first", "quarterly" if unit == "quarter" else "monthly"]
    start, end = period(days.start, unit).start, period(days.end, unit).end
    return calendar_call(asker, market, date=start, end_date=end, focus=focus)


def _step_call(market: str, step: Step, days: Days, wants: frozenset[str], asker: Asker) -> Call:
    if step.n is None:
        return clarify(_TOOL, {"market": market, "ask": step.direction}, ["n"], asker.phrase(MESSAGES.how_many))
    if step.edge and dt.date.min < days.start <= days.end < dt.date.max:
        days = Days(days.end + _DAY, days.start - _DAY)  # Counting starts just outside the period.
    date = days.end if step.direction == "next" else days.start
    focus = [focus for tag, focus in _STEP_FOCUS if tag in wants]
    return calendar_call(asker, market, date=date, ask=step.direction, n=step.n, focus=focus)


def _counts(wants: frozenset[str]) -> bool:
    return not wants.isdisjoint(("how_many", "how_much", "remaining"))


def _lists_closures(wants: frozenset[str]) -> bool:
    return "closures" in wants or ("closed" in wants and (_counts(wants) or "what_day" in wants))


def _seeks_the_next_closure(wants: frozenset[str]) -> bool:
    return "forward" in wants and not wants.isdisjoint(("closed", "closures"))


def _implied_year(wants: frozenset[str], today: dt.date) -> Days | None:
    """A list or a count with no period is of this year, or of what is left of it."""
    if "clock" in wants:
        return None
    if _seeks_the_next_closure(wants):
        return Days(today, today + 365 * _DAY)
    if not (_counts(wants) or _lists_closures(wants) or wants >= {"half_day", "what_day"}):
        return None
    if not wants.isdisjoint(("backward", "last")) and not _counts(wants) and "past" in wants:
        return Days(today - 365 * _DAY, today)  # 上次休市是哪天
    ahead = not wants.isdisjoint(("remaining", "forward", "what_day"))
    return Days(today if ahead else today.replace(month=1, day=1), today.replace(month=12, day=31))


def _asks_about_now(when: When | None, days: Days | None, wants: frozenset[str], today: dt.date) -> bool:
    if when is None:
        undated = wants.isdisjoint(("hours", "clock", "half_day", "trading_day", "what_day")) or "underway" in wants
        return undated and days is None
    if when.part == "now":
        return "trading_day" not in wants
    return "underway" in wants and days == (today, today) and wants.isdisjoint(("clock", "past"))


def _focus(when: When | None, wants: frozenset[str], *, several: bool) -> list[Focus]:
    if not wants:
        return []
    seeks_next = when is None and _seeks_the_next_closure(wants)
    listing, counting = seeks_next or _lists_closures(wants), _counts(wants)
    flags: dict[Focus, bool] = {
        "hours": not wants.isdisjoint(("hours", "clock")) or ("what_day" in wants and not several and not listing),
        "count": counting and several and not listing,
        "closures": (listing and several and not seeks_next) or "why" in wants,
        "next_closure": seeks_next,
        "half_day": "half_day" in wants,
        "is_closed": "closed" in wants and not listing and "why" not in wants,
        "festival": bool(when and when.mention.festival) and (listing or counting or "what_day" in wants),
    }
    return [focus for focus, wanted in flags.items() if wanted]
