"""Rules out, in a few microseconds, nearly every question that is not for the clock."""

from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Reading

_ENOUGH = frozenset(
    {"timezone", "timezones", "zone", "zones", "clock", "clocks", "utc", "gmt", "dst", "daylight", "zulu"}
)
_WORDS = frozenset(
    {"time", "tiem", "tme", "date", "weekday", "hour", "hours", "late", "early", "ahead", "behind", "offset"}
)
_WHAT_DAY = lazy_pattern(r"(?:wh?at|which|s the|current) day|\bday (?:of|and|or|is|in|there)\b")
_HOW_LONG = lazy_pattern("how (?:long|close)|多久|时候")
"""Of clocks only beside a time of day, or the present."""
_HOURS = frozenset({"am", "pm", "a", "p", ":", "noon", "midday", "midnight", "点", "h", "half", "quarter"})
_ZONE = lazy_pattern(r"\b(?:[a-z]{1,2}[sd]t|[cemp]t|[a-z]{2}t(?<=[ecgkz]t)|eastern|central|mountain|pacific|coast)\b")
_TIME_OF_DAY = lazy_pattern(
    r"\d[:h]\d\d|\b(?:half|quarter) |\b[ap]\.? ?m\b(?<!\bi am)|\d[ap]m\b|\bnoon\b|\bmid(?:day|night)\b"
    r"|[\d零一二两三四五六七八九十几少多么啥个] ?点"
)
_ENOUGH_HAN = lazy_pattern("几[点店]|时[差区]|报.?时|令时")
_HAN = lazy_pattern(
    "年月日|快还是慢|[少多]点|时[间刻]|时候[了啦]|小时|(?<![闹点])钟|几[号月时]|哪一?天|多少号|日[期其子]|[周期拜]几"
    "|[点:].*[是=换转合应→]"
)
_GUESS = lazy_pattern(
    "is it (?:.*(?:already|yet)|still|tomorrow|[a-z]*day|night|morning|past|after)"
    "|[还经]是|已经|白天|半夜|[过到].*点|是[周星礼\\d]"
)
_SHORT_LENGTH = lazy_pattern(r"\b(?:hours?|hrs?|minutes|mins)\b|小时|分钟")
_FEW_WORDS = 1
"""That no list has. A Chinese word is often two."""


def may_be_for_the_clock(reading: Reading) -> bool:
    """Some words are enough. Others need a place or the present beside them, or next to nothing else."""
    folded, tokens, is_english = reading.folded, reading.tokens, reading.folded.isascii()
    if not _ENOUGH.isdisjoint(tokens) or (not is_english and _ENOUGH_HAN.search(folded)):
        return not _is_anothers(reading)
    has_a_word = not _WORDS.isdisjoint(tokens) or (not is_english and _HAN.search(folded))
    has_an_hour = not _HOURS.isdisjoint(tokens) and _TIME_OF_DAY.search(folded)
    has_a_word = has_a_word or ("day" in tokens and _WHAT_DAY.search(folded))
    has_a_word = has_a_word or ((has_an_hour or "now" in reading.hits) and _HOW_LONG.search(folded))
    has_a_word = has_a_word or (("now" in reading.hits or "is it " in folded) and _GUESS.search(folded))
    if not (has_a_word or has_an_hour) or _is_anothers(reading):
        return False
    if has_a_word and (has_an_hour or "now" in reading.hits or len(reading.unlisted) <= _FEW_WORDS + (not is_english)):
        return True
    if ("what time" in folded or "什么时" in folded) and _SHORT_LENGTH.search(folded):
        return True
    return bool(_ZONE.search(folded) or any(not place.weak for place in reading.places))


def _is_anothers(reading: Reading) -> bool:
    """A market's hours are the trading calendar's, and one clause about the weather or a rate asks nothing else."""
    if reading.has("market", "market_main"):
        return True
    return (reading.has("weather", "session", "fx") or len(reading.all("currency")) > 1) and not reading.pauses
