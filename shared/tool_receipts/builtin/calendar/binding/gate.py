"""Rules out, in a few microseconds, nearly every question that is not for the calendar."""

from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Reading

_ENOUGH = frozenset({
    "workday", "workdays", "weekday", "weekdays", "fortnight", "holiday", "holidays", "lunar", "gregorian", "zodiac",
    "festival", "solar", "iso", "leap",
})  # fmt: skip
_UNITS = frozenset({"day", "days", "nights", "week", "weeks", "wk", "month", "months", "year", "years"})
_SUMS = frozenset({
    "after", "before", "from", "ago", "later", "plus", "minus", "+", "add", "subtract", "prior", "until", "till",
    "til", "since", "left", "between", "out", "working", "business", "work", "bank", "banking", "number", "within",
    "valid", "away",
})  # fmt: skip
_ASKS = frozenset({
    "when", "whens", "date", "dates", "day", "deadline", "long", "old", "days", "work", "working", "closed", "off",
    "banks", "target", "offices", "expiry", "due", "animal", "eta", "latest", "sleeps", "nights", "weeks", "months",
    "years", "mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays", "weekends",
})  # fmt: skip
_NAMED_DAYS = frozenset({
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "weekend", "today", "tomorrow", "new",
})  # fmt: skip
_OF_A_NAMED_DAY = lazy_pattern(r"day (?:of|in|after|before) |new year|\bon an? ")
_WHAT_IS = ("what is", "what's", "whats", "what s")
_HEADS = frozenset({"net", "+", "week", "year", "calendar"})
_OF_WORKING_DAYS = lazy_pattern(r"工作|营业|假|business|work|bank|holiday|net ?\d|t ?\+")
_TERMS = lazy_pattern(
    r"\b(?:net ?|t ?\+ ?)\d|\b(?:what|which|calendar) week\b|\bweek (?:no|nr|num|#)|\bday of (?:the )?year"
    r"|\byear of the |(?:chinese|western|normal|regular|standard|ordinary|usual|english|international) calendar"
)
_ENOUGH_HAN = lazy_pattern(
    "工[作做].|营业日|[农阴公阳新旧国][历厉力]|闰|节气|生肖|属[什啥相]|初几|第(?:几|多少)个?[周天星]|周[数次]|假期|节假日"
    "|[鼠牛虎兔龙蛇马羊猴鸡狗猪]年|属[鼠牛虎兔龙蛇马羊猴鸡狗猪]|红日"
    r"|net ?\d|t\+\d"
)
_ASKS_HAN = lazy_pattern(
    "几[号月天日周个年岁晚时]|多少[天号个周年岁日]|多[久长]|哪一?[天日周几]|哪一?个月|时[候侯]|啥时|何时|边日|日[期其子]|[周期拜]几"
    "|天数|倒计时|[上补]班|放假|调休|休息|假日|银行|到期|截止|是[周星礼]|[号日]吗|还是|是不是|多大|[么啥][节年]"
    "|过期了|还有效"
)
_LENGTH_HAN = lazy_pattern(
    r"[\d一二两三四五六七八九十百半](?<!哪一)个?半?(?:自然日|[天周]|星期|礼拜|(?<=[个半])月|(?<!\d{4})年)"
)
_SUM_HAN = lazy_pattern("[前后加减推+早晚]")


def may_be_for_the_calendar(reading: Reading) -> bool:
    """Some words are enough. Others need a date or a length of time beside them."""
    folded, tokens = reading.folded, reading.tokens
    if folded.isascii():
        is_a_sum = not (_UNITS.isdisjoint(tokens) or _SUMS.isdisjoint(tokens))
        has_a_term = not _HEADS.isdisjoint(tokens) and _TERMS.search(folded)
        is_enough = bool(is_a_sum or has_a_term) or not _ENOUGH.isdisjoint(tokens)
        asks = not _ASKS.isdisjoint(tokens) or (not _NAMED_DAYS.isdisjoint(tokens) and _asks_of_a_name(reading))
    else:
        asks = bool(_ASKS_HAN.search(folded))
        is_a_sum = bool((asks or _SUM_HAN.search(folded)) and _LENGTH_HAN.search(folded))
        is_enough = is_a_sum or bool(_ENOUGH_HAN.search(folded))
    if not (is_enough or asks) or _is_anothers(reading):
        return False
    return is_enough or (("what_day" in reading.hits or not _is_of_a_rate(reading)) and bool(reading.dates))


def _is_of_a_rate(reading: Reading) -> bool:
    return "fx" in reading.hits or len(reading.all("currency", "currency_weak")) > 1


def _asks_of_a_name(reading: Reading) -> bool:
    """With no word for a date: "is 4 July a Saturday?", "first Monday of May", "what's next Friday?"."""
    folded, dates = reading.folded, reading.dates
    if any(folded[: date.start].rstrip().endswith(_WHAT_IS) for date in dates) or _OF_A_NAMED_DAY.search(folded):
        return True
    return sum(not date.part_only for date in dates) > 1 and bool(reading.asking)


def _is_anothers(reading: Reading) -> bool:
    """A market's days are the trading calendar's. One clause about money needs the calendar only for working days."""
    is_a_citys = (
        reading.has("stocks", "stocks_weak", "trade")
        and "market_origin" in reading.hits
        and not reading.has("bank_day")
    )
    if is_a_citys or reading.has("market", "market_main"):
        return True
    if reading.pauses:
        return False
    # But 小雪是哪天, Grain Rain, and the 日出 of 15日出生.
    is_of_the_weather = (
        "what_day" not in reading.hits
        and "grain" not in reading.tokens
        and any(not reading.folded[hit.start - 1].isdigit() for hit in reading.all("weather"))
    )
    is_of_plain_days = _is_of_a_rate(reading) and not _OF_WORKING_DAYS.search(reading.folded)
    return is_of_the_weather or is_of_plain_days or "session" in reading.hits
