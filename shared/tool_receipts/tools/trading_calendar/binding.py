"""How a question binds to the trading calendar."""

import datetime as dt
from pathlib import Path
from typing import NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.normalize.dates import Days, Prefer, read_days
from tool_receipts.normalize.markets import MAIN_MARKETS, MARKET_WORDS, OTHER
from tool_receipts.normalize.places import country_of_zone
from tool_receipts.reading.binder import Binding, Notice, clarify, unsupported
from tool_receipts.reading.question import Hit, Reading, covered
from tool_receipts.reading.when import When, asked_dates, carried_over, date_notes, paired, plausible_dates, shared_day, unread_date, whens
from tool_receipts.schemas.plan import Call
from tool_receipts.tools.trading_calendar.calls import Focus, calendar_call
from tool_receipts.tools.trading_calendar.markets import MARKETS
from tool_receipts.tools.trading_calendar.steps import Step, step_count, step_in

WORD_LISTS = (MARKET_WORDS, Path(__file__).with_name("words.txt"))
CUES = frozenset({"market", "market_main", "market_weak", "stocks", "stocks_weak", "session", "t_plus", "market_origin", "trade"})

_TOOL = "trading_calendar"
_NAMES = ("market", "market_main", "market_weak")
_ASKS = ("session", "session_weak", "t_plus")
_STEP_FOCUS: tuple[tuple[str, Focus], ...] = (("settle", "settlement"), ("clock", "hours"))
_HOLIDAYS = ("春节假期", "国庆假期", "五一假期", "元旦假期", "清明假期", "端午假期", "中秋假期")
_COUNTRIES = {market: country for country, market in MAIN_MARKETS.items()}
_DAY = dt.timedelta(1)


class Market(NamedTuple):
    start: int
    end: int
    code: str
    name: str
    inferred: bool
    """A country or a nickname stood for its main exchange."""


class Frame(NamedTuple):
    markets: list[Market]
    whens: list[When]
    step: Step | None
    wants: frozenset[str]
    """The tags that shape the question."""


_WANTS = frozenset(
    {"closed", "closures", "hours", "half_day", "underway", "remaining", "how_many", "how_much", "clock", "what_day"}
    | {"past", "future", "forward", "trading_day", "settle", "why"}
)


def notice(reading: Reading) -> Notice | None:
    asks = reading.all(*_ASKS)
    if not asks:
        return None
    named, stocks = reading.has(*_NAMES), reading.has("stocks")
    strong = named or stocks or reading.has("session")
    if not (strong or reading.has("stocks_weak", "t_plus")):
        # "Is Tokyo open today?" and 明天能交易吗 leave room for nothing but a market.
        if not reading.asking or (reading.leftovers and not (reading.has("trade") and reading.has("market_origin"))):
            return None
        strong = reading.has("market_origin") and not reading.leftovers and (reading.has("trade") or reading.has("underway"))
    cues = reading.all(*_NAMES, "stocks", "stocks_weak", "session", "t_plus") or asks
    if len(reading.pauses) > 0 and reading.clauses(cues).isdisjoint(reading.clauses(asks)):
        cues = sorted(cues + asks)
    bound = (named or stocks) and (reading.has("when", "now") or any(not date.weak for date in reading.dates)) and not reading.has("elsewhere")
    return Notice(cues, "a market and a word for its trading days", strong and not reading.has("elsewhere"), bound)


def _markets(reading: Reading, cues: list[Hit]) -> list[Market]:
    names = reading.all(*_NAMES)
    if reading.has("market_weak") and (reading.has("market_origin") or any(not place.weak for place in reading.places)):
        names = [hit for hit in names if hit.tag != "market_weak"]  # 证交所 is Taiwan's unless another place has it.
    names = reading.asked(names, cues) or names
    if any(hit.value == OTHER for hit in names):
        # "The Bombay Stock Exchange (BSE)" is not Beijing's.
        names = [hit for hit in names if reading.folded[hit.start : hit.end] != "bse"]
    elif len(names) > 1:
        # 美股纳斯达克 is one market.
        exact = [hit for hit in names if hit.tag == "market"]
        names = [hit for hit in names if hit.tag == "market" or not any(0 <= other.start - hit.end <= (reading.folded[hit.end:other.start] in ("的", " ")) for other in exact)]
    found = [Market(hit.start, hit.end, hit.value, reading.said(hit), hit.tag != "market") for hit in names]
    origins = [hit for hit in reading.all("market_origin") if reading.text[hit.start : hit.end] != "us" or not found]
    if found:
        origins = [hit for hit in origins if _names_a_market(reading, hit)]
    else:
        origins = [hit for hit in origins if _names_a_market(reading, hit)] or reading.asked(origins, cues) or origins[-1:]
        origins = [hit for hit in origins if not reading.before(hit.start, "starting_point") or reading.has("there")]
    found += [Market(hit.start, hit.end, hit.value, reading.said(hit), True) for hit in origins]
    if not found and (reading.unlisted or reading.has("origin")):
        found = _markets_of_places(reading, cues)
    if any(market.name.lower() == "bse" for market in found) and any(p.country == "IN" for p in reading.places):
        return [market._replace(code=OTHER) for market in found]
    return list({market.code: market for market in sorted(found)}.values())


def _names_a_market(reading: Reading, origin: Hit) -> bool:
    """日本股市, "the UK market", and the Tokyo of "Tokyo and Hong Kong markets"; not the 香港 of 香港港股."""
    end = origin.end + reading.folded.startswith("的", origin.end) + 2 * reading.folded.startswith("'s", origin.end)
    joined = reading.after(end, "and") or reading.before(origin.start, "and")
    return bool(joined or reading.after(end, "stocks", "stocks_weak"))


def _markets_of_places(reading: Reading, cues: list[Hit]) -> list[Market]:
    places = [place for place in reading.asked(reading.places, cues) if not place.weak]
    places = [place for place in places if not reading.before(place.start, "starting_point")]
    return [
        Market(place.start, place.end, MAIN_MARKETS.get(place.country or "", OTHER), reading.said(place), True)
        for place in places
        if not reading.after(place.start, "by_clock")
    ]


def frame(reading: Reading, asker: Asker) -> Frame:
    cues = reading.all(*_ASKS)
    markets = _markets(reading, cues)
    step = step_in(reading)
    dates = plausible_dates(reading, covered(markets) | (step.taken if step else set()))
    asked = whens(reading, asked_dates(reading, dates, [*cues, *markets]) or dates[-1:])
    if reading.whole:
        asked = asked or ([] if step else shared_day(reading.whole, cues))
        markets = markets or _markets(reading.whole, cues)
    if len(asked) > 1:
        asked = [when for when in asked if when.part != "now"] or asked
    wants = _WANTS.intersection(reading.hits)
    return Frame(markets, asked, step, wants)


def follow(earlier: Frame, reading: Reading, asker: Asker) -> Frame | None:
    later = frame(reading, asker)
    asks = reading.has(*_ASKS, "clock") or later.step
    step = later.step if asks else earlier.step
    if not asks and step and (counts := [n for n in reading.numbers if n.start not in covered(later.whens)]):
        step = step._replace(n=step_count(counts[0].value))
    elif not (asks or later.markets or later.whens or reading.has("further")):
        return None
    if reading.has("further") and earlier.step and earlier.step.n:
        return earlier._replace(step=earlier.step._replace(n=earlier.step.n + 1))
    if asks and later.markets and earlier.markets and not reading.has("follow", "and") and not reading.uncorrected:
        return later
    if not asks and step and step.direction and reading.has("backward", "forward") and not later.whens:
        step = step._replace(direction="previous" if reading.has("backward") else "next")
    keeps_days = not (later.step and not later.step.edge) or reading.has("follow", "reopen", "that_day")
    return Frame(
        later.markets or earlier.markets,
        carried_over(earlier.whens if keeps_days else [], later.whens),
        step,
        later.wants if asks else earlier.wants - ({"underway"} if later.whens else set()),
    )


def bind(frame: Frame, asker: Asker) -> Binding:
    markets, notes = frame.markets, []
    if not markets and asker.lang != "en":
        markets = [Market(0, 0, "SSE", "", False)]
        notes.append(asker.words("未指明市场，按 A 股（上交所）回答。", "No market was named, so I used SSE."))
    if not markets:
        return Binding([_which_market(asker)])
    notes += [
        asker.words(f"“{market.name}”按{MARKETS[market.code].name.zh}的日历回答。", f"“{market.name}” is read as the {MARKETS[market.code].name.en}.")
        for market in markets
        if market.inferred and market.code != OTHER
    ]
    return Binding([_call(market, when, frame, asker, notes) for market, when in paired(markets, frame.whens)], notes)


def _which_market(asker: Asker) -> Call:
    own = MAIN_MARKETS.get(country_of_zone(asker.timezone) or "", "NYSE")
    candidates = list(dict.fromkeys([own, "NYSE", "LSE", "HKEX", "SSE", "TSE"]))
    return clarify(_TOOL, {}, ["market"], asker.words("请问是哪个市场？", "Which stock exchange do you mean?"), candidates)


def _days(when: When, market: str, frame: Frame, today: dt.date) -> Days | None:
    if frame.step and when.mention.base:
        when = when._replace(mention=when.mention.base)
    if frame.step and when.text[0] in "节節假" and not when.mention.festival:
        return _holiday_at_hand(today)
    prefer: Prefer = "past" if "past" in frame.wants else "future" if "future" in frame.wants else "nearest"
    return when.resolve(today, prefer, _COUNTRIES.get(market, "US" if market == "NASDAQ" else "CN"))


def _holiday_at_hand(today: dt.date) -> Days | None:
    """The holiday that a bare 节后 or 节前 means: one under way, just over or about to start."""
    for name in _HOLIDAYS:
        days = read_days(name, today, "nearest")
        if days and days.start - 14 * _DAY <= today <= days.end + 3 * _DAY:
            return Days(today, today) if days.start <= today <= days.end else Days(days.start, days.start)
    return None


def _call(market: Market, when: When | None, frame: Frame, asker: Asker, notes: list[str]) -> Call:
    if market.code == OTHER:
        covers = ", ".join(MARKETS)
        message = asker.words(
            f"我没有“{market.name}”的交易日历。目前支持：{covers}。",
            f"I have no trading calendar for “{market.name}”. I cover {covers}; BSE here is Beijing's exchange.",
        )
        return unsupported(_TOOL, {}, ["market"], message)
    days = _days(when, market.code, frame, asker.today) if when else None
    if when and not days:
        return unread_date(_TOOL, {"market": market.code}, when, asker)
    notes += date_notes(when, days, asker)
    if frame.step:
        return _step_call(market.code, frame.step, days or Days(asker.today, asker.today), frame, asker)
    return _days_call(market.code, when, days, frame.wants, asker)


def _step_call(market: str, step: Step, days: Days, frame: Frame, asker: Asker) -> Call:
    if step.n is None:
        message = asker.words("请问是几个交易日？", "How many trading days do you mean?")
        return clarify(_TOOL, {"market": market, "ask": step.direction}, ["n"], message)
    if step.edge:
        date = days.start - _DAY if step.direction == "next" else days.end + _DAY
    else:
        date = days.end if step.direction == "next" else days.start
    return calendar_call(asker, market, date=date, ask=step.direction, n=step.n, focus=[focus for tag, focus in _STEP_FOCUS if tag in frame.wants])


def _days_call(market: str, when: When | None, days: Days | None, wants: frozenset[str], asker: Asker) -> Call:
    today = asker.today
    counting = not wants.isdisjoint(("how_many", "how_much", "remaining"))
    listing = "closures" in wants or ("closed" in wants and (counting or "what_day" in wants))
    seeks_next = when is None and "forward" in wants and not wants.isdisjoint(("closed", "closures"))
    listing = listing or seeks_next
    asks_hours = not wants.isdisjoint(("hours", "clock"))
    if when is None and (listing or counting or ("half_day" in wants and "what_day" in wants)) and "clock" not in wants:
        start = today if wants & {"remaining", "forward", "what_day"} else today.replace(month=1, day=1)
        days = Days(start, today + 365 * _DAY if "forward" in wants else today.replace(month=12, day=31))
    elif _asks_about_now(when, days, wants, today):
        return calendar_call(asker, market, ask="open_now", focus=["is_closed"] if "closed" in wants else [])
    start, end = days or (today, today)
    if "remaining" in wants and start <= today <= end:
        start = today
    flags: dict[Focus, bool] = {
        "hours": asks_hours or ("what_day" in wants and start == end and not listing),
        "count": counting and not listing and end > start,
        "closures": (listing and end > start and not seeks_next) or "why" in wants,
        "next_closure": seeks_next,
        "half_day": "half_day" in wants,
        "is_closed": "closed" in wants and not listing and "why" not in wants,
        "festival": bool(when and when.mention.festival) and (listing or counting or "what_day" in wants),
    }
    return calendar_call(asker, market, date=start, end_date=end, focus=[focus for focus, on in flags.items() if on])


def _asks_about_now(when: When | None, days: Days | None, wants: frozenset[str], today: dt.date) -> bool:
    if when is None:
        return wants.isdisjoint(("hours", "clock", "half_day", "trading_day", "what_day")) or "underway" in wants
    if when.part == "now":
        return "trading_day" not in wants
    return "underway" in wants and days == (today, today) and "clock" not in wants and "past" not in wants
