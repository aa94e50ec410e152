"""What a question about trading days says, and what a follow-up changes in it."""

import datetime as dt
from typing import NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.builtin.trading_calendar.binding.cues import AN_HOUR, ASKS, NAMES
from tool_receipts.builtin.trading_calendar.binding.names import NamedMarket, markets_in
from tool_receipts.builtin.trading_calendar.binding.steps import Step, step_count, steps_in
from tool_receipts.builtin.trading_calendar.markets import MARKETS
from tool_receipts.normalize.dates import DateMention
from tool_receipts.normalize.dates.combine import within
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Extent, Hit, Reading, Span, covered
from tool_receipts.reading.unknown_days import unknown_day
from tool_receipts.reading.when import When, asked_dates, carried_over, plausible_dates, shared_day, whens
from tool_receipts.zones import time_zone

_WANTS = frozenset({
    "closed", "closures", "hours", "half_day", "underway", "remaining", "how_many", "how_much", "clock", "what_day",
    "past", "future", "forward", "backward", "last", "trading_day", "settle", "why", "together", "apart",
    "compare", "but", "which_days",
})  # fmt: skip
_COUNTDOWN = lazy_pattern(r"how (?:much )?long(?:er)? (?:until|till?|before)\b|(?:还[有要剩]?|再过)多久(?![放休])")
_SHARED_WITH = lazy_pattern(r"[和跟与同].*(?:共同|重叠|重合)|\b(?:common|shared?|overlap\w*) with\b")
_HALF_A_WORKING_DAY = dt.timedelta(hours=5)


class Frame(NamedTuple):
    markets: list[NamedMarket]
    whens: list[When]
    steps: list[Step]
    wants: frozenset[str]
    """The tags that shape the question."""
    used: list[Span]


def frame(reading: Reading, asker: Asker) -> Frame:
    cues = reading.all(*ASKS)
    markets = markets_in(reading, cues)
    steps = steps_in(reading)
    asked: list[When] = []
    years: list[DateMention] = []
    if reading.dates:
        taken = covered([*markets, *reading.all("trading_day")]).union(*[step.taken for step in steps])
        dates = plausible_dates(reading, taken)
        if dated := _in_the_year_said_first(reading, dates):
            years, dates = dates[:1], [dated]
        if steps:
            dates = [date for date in dates if date.relation] or dates  # The 最近 of 10月1日以后最近的 is no date.
        asked = whens(reading, asked_dates(reading, dates, [*cues, *markets]) or dates[-1:])
    if whole := reading.whole:
        asked = asked or ([] if steps else shared_day(whole, cues))
        markets = markets or markets_in(whole, cues)
    asked = asked or unknown_day(reading, cues)
    if len(asked) > 1:
        asked = [when for when in asked if when.part != "now"] or asked
    wants = _WANTS.intersection(reading.hits)
    if "compare" in wants and (len(markets) != 2 or wants.isdisjoint(("how_many", "how_much"))):
        wants -= {"compare"}
    if "hours" in wants and reading.pauses and not reading.has_in(_requests(reading, markets), "hours"):
        wants -= {"hours"}  # "Building the close calendar: list NYSE holidays."
    if not steps and _asks_of_an_hour(reading, markets, asked, asker):
        wants = (wants | {"hours"}) - {"closed", "underway"}
    counts_down = "clock" in wants and not steps and _COUNTDOWN.search(reading.folded)
    spans: list[Span] = [*markets, *asked, *years]
    if "past" in wants and not reading.has_in(reading.clauses([*cues, *spans]), "past"):
        wants -= {"past"}  # "My broker was unclear."
    own = [span for span in spans if reading.said(span).strip()]
    own += _clocks_shown(reading, markets, asker)
    used = [*own, *_used_words(reading, steps, markets, wants)]
    return Frame(markets, asked, steps, wants | {"countdown"} if counts_down else wants, used)


def _in_the_year_said_first(reading: Reading, dates: list[DateMention]) -> DateMention | None:
    """A market's name may part a year from its month or day: 2025年上交所10月."""
    if len(dates) != 2 or dates[0].when.grain != "year" or reading.has("remaining", "compare", "apart", "except"):
        return None
    year, date = dates
    is_a_story = reading.clause(year) != reading.clause(date) and reading.clause(year) in reading.unexplained
    is_listed = reading.after(year.end, "and") or reading.before(date.start, "and")
    # "In 2025, how many came after 1 October?" counts to the end of that year.
    is_an_end = reading.has("how_many") and (date.relation or date.when.grain == "day") and not date.festival
    when = None if is_a_story or is_listed or is_an_end else within(year.when, date.when)
    return date._replace(when=when._replace(base=when.base and within(year.when, when.base))) if when else None


def _asks_of_an_hour(reading: Reading, markets: list[NamedMarket], asked: list[When], asker: Asker) -> bool:
    """That it is a trading day does not answer "is it open at 5pm?", so the hours are given with no yes or no."""
    if reading.has("how_many", "half_day"):
        return False
    clauses = reading.clauses([*asked, *reading.all(*ASKS)[-1:]])
    if any(AN_HOUR.search(reading.folded, *reading.clause_span(clause)) for clause in clauses):
        return True
    parts = {when.part for when in asked} - {None, "now"}
    if not parts:
        return False
    zones = [MARKETS[market.code].timezone for market in markets if market.code in MARKETS] or [asker.timezone]
    offsets = [asker.now.astimezone(time_zone(zone)).utcoffset() or dt.timedelta() for zone in (asker.timezone, *zones)]
    # 今晚美股开吗 names the part of the asker's day in which that market trades.
    is_far_behind = all(offsets[0] - offset >= _HALF_A_WORKING_DAY for offset in offsets[1:])
    return not parts <= ({"evening", "night"} if is_far_behind else {"morning", "afternoon"})


def _used_words(reading: Reading, steps: list[Step], markets: list[NamedMarket], wants: frozenset[str]) -> list[Span]:
    tags = [*ASKS, *wants, "stocks", "stocks_weak", "exchange", "trade", "first", "reopen", "inclusive"]
    tags += ["further", "exclusive"] if steps else ["both_ends"]
    if not steps and reading.pauses and not reading.has_in(reading.asking, "forward", "backward"):
        tags = [tag for tag in tags if tag not in ("forward", "backward")]  # 日子往后顺延了一天
    codes = {market.code for market in markets}
    names = [hit for hit in reading.all(*NAMES, "market_origin") if hit.value in codes]
    counts = [Extent(offset, offset + 1) for step in steps for offset in step.taken]
    decisive = covered(hit for hit in reading.all("decisive") if hit.value == "trading_calendar")
    pluses = [Extent(name.end + 1, name.end + 2) for name in names[:-1] if reading.folded.startswith(" +", name.end)]
    return [*names, *pluses, *counts, *(hit for hit in reading.all(*tags) if hit.start not in decisive)]


def _clocks_shown(reading: Reading, markets: list[NamedMarket], asker: Asker) -> list[Hit]:
    """The clocks asked for that the answer has anyway: the market's own and the asker's."""
    asked = reading.all("by_clock")
    if not asked:
        return []
    zones = [asker.timezone, *(MARKETS[market.code].timezone for market in markets if market.code in MARKETS)]
    shown = {asker.now.astimezone(time_zone(zone)).utcoffset() for zone in zones}
    return [hit for hit in asked if not hit.value or asker.now.astimezone(time_zone(hit.value)).utcoffset() in shown]


def _requests(reading: Reading, markets: list[NamedMarket]) -> set[int]:
    """The clauses that are not background."""
    plain = set(range(len(reading.pauses) + 1)) - reading.unexplained.keys()
    return plain | reading.asking | reading.clauses([*markets, *reading.all("session")])


def follow(earlier: Frame, reading: Reading, asker: Asker) -> Frame | None:
    if "further" in reading.hits and earlier.steps and (last := earlier.steps[-1]).n:
        return earlier._replace(steps=[last._replace(n=last.n + 1)], used=[*reading.all("further")])
    later = frame(reading, asker)
    if len(later.markets) == 1 and earlier.markets and _SHARED_WITH.search(reading.folded):
        markets = [*earlier.markets, *later.markets]
        days, wants = carried_over(earlier.whens, later.whens), earlier.wants | {"together"}
        return Frame(markets, days, earlier.steps, wants, later.used)
    markets = later.markets or earlier.markets
    if not (later.steps or reading.has(*ASKS, "clock")):
        # The same question, of another market, day or count.
        steps = [_recounted(step, later, reading) for step in earlier.steps]
        if not (later.markets or later.whens or steps != earlier.steps):
            return None
        recounts = reading.numbers if steps != earlier.steps else []
        wants = earlier.wants - {"underway"} if later.whens else earlier.wants
        if "hours" in later.wants and not steps:  # 下午4点呢
            wants = (wants | {"hours"}) - {"closed", "underway"}
        return Frame(markets, carried_over(earlier.whens, later.whens), steps, wants, [*later.used, *recounts])
    if later.markets and earlier.markets and not reading.leans:
        return later
    goes_on = reading.has("follow", "reopen", "that_day") or (earlier.steps and reading.leans)
    counts_from_today = later.steps and not later.steps[0].edge and not goes_on
    return later._replace(markets=markets, whens=carried_over([] if counts_from_today else earlier.whens, later.whens))


def _recounted(step: Step, later: Frame, reading: Reading) -> Step:
    """As in "make it 5" and 往前呢."""
    dated = covered(later.whens)
    if counts := [number for number in reading.numbers if number.start not in dated]:
        step = step._replace(n=step_count(counts[0].value))
    if reading.has("backward", "forward") and not later.whens:
        step = step._replace(direction="previous" if "backward" in reading.hits else "next")
    return step
