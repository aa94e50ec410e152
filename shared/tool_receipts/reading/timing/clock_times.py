"""Times of day, to the minute: 下午两点半, "7.45pm", "quarter past nine", 14:00."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tool_receipts.normalize.numbers import read_number
from tool_receipts.normalize.patterns import lazy_pattern

_HALVES = {
    "early": "凌晨|清晨|早上|早晨|上午|朝早|早|a\\.? ?m\\b\\.?|in the morning",
    "noon": "中午|正午",
    "afternoon": "下午|午后|下昼|傍晚|p\\.? ?m\\b\\.?|in the afternoon|in the evening",
    "night": "晚上|晚间|夜里|夜间|夜晚|深夜|半夜|午夜|晚|at night",
}
_HALF_OF_PART = {"morning": "early", "evening": "night"}
_MINUTES = {"半": 30, "一刻": 15, "三刻": 45, "half": 30, "quarter": 15}
_HAN = "[零一二两三四五六七八九十]{1,3}"
_WORD = "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_ANY_HALF = "|".join(_HALVES.values())
# Each form after a sign that it cannot do without, which is far quicker to search for.
_FORMS = (
    # 今晚 and 明早 are left to the date, which then lends its half of the day.
    (
        "[点时]",
        rf"(?:(?<![今明昨])(?P<half>{_ANY_HALF}) ?)?(?<![\d.:第])(?P<hour>\d{{1,2}}|{_HAN}) ?(?:点钟?|时(?![间区差候]))"
        rf"(?:整|(?P<minute>半|[一三]刻|\d\d?(?![\d月号日个天])|{_HAN}(?![月号日个天起下]))分?)?",
    ),
    (
        "half |quarter |five |ten |twenty ",
        r"\b(?:at )?(?:a )?(?P<minute>half|quarter|five|ten|twenty) (?:(?P<way>past|to) |(?<=half ))"
        rf"(?P<hour>\d\d?|{_WORD})\b(?: ?(?P<half>{_ANY_HALF}))?",
    ),
    (
        r"m\b|ning|noon|night",
        rf"(?:\bat )?(?<![\da-z.:/])(?P<hour>\d\d?|{_WORD})(?:[:. ]?(?P<minute>\d\d|thirty|fifteen|forty[ -]five))?"
        rf"(?: o'? ?clock)? ?(?P<half>(?=[a-z])(?:{_ANY_HALF}))",
    ),
    (
        r"[:h]\d\d",
        rf"(?:(?<![今明昨])(?P<half>{_ANY_HALF}) ?|\bat )?(?<![\d.:+])"
        r"(?P<hour>\d\d?)[:h](?P<minute>\d\d)(?::00)?(?![\d:m])",
    ),
    (
        r"\d\d\d\d",
        r"(?:\bat )?(?<![\d.:/-])(?P<hour>\d\d)(?P<minute>[0-5]\d)(?: ?hrs\b|z\b|(?<=0\d{3})(?![\d./-]))",
    ),
    ("clock", rf"(?:\bat )?\b(?P<hour>\d\d?|{_WORD}) o'? ?clock"),
    (
        "noon|mid|午|半夜",
        r"(?:\bat )?\b(?:12 ?)?(?P<name>noon|midday|midnight)\b|(?P<han_name>中午|正午|午夜|半夜)",
    ),
    (
        r"at \d",
        r"\bat (?P<hour>\d\d?)(?:\.(?P<minute>\d\d))?(?= [a-z]+(?: [a-z]+)? time\b| tonight| this | tomorrow)",
    ),
)
_PATTERNS = [(lazy_pattern(f"(?a){sign}"), lazy_pattern(f"(?a){form}")) for sign, form in _FORMS]
_OPENS_A_RANGE = lazy_pattern(r"(?<![\d:./-])(\d\d?)(?:[-–~]| to )$")
_FIRST_PLAIN_HOUR = 7
"""Without am or pm, an earlier hour is as likely to be the afternoon's."""


class ClockTime(NamedTuple):
    hour: int
    minute: int
    half: str | None
    """A key of `_HALVES`, or "exact" for a 24-hour time."""

    def minutes(self, part: str | None = None) -> int | None:
        """From the start of its day, which the night can outlast. None if morning and afternoon are both likely."""
        hour, half = self.hour, self.half or _HALF_OF_PART.get(part or "", part)
        if hour > 12 or half == "exact":
            pass
        elif half == "early":
            hour %= 12
        elif half == "afternoon" or (half == "noon" and hour < 6):
            hour = hour % 12 + 12
        elif half == "night":
            hour = hour + 12 if hour > 4 else hour + 24
        elif 0 < hour < _FIRST_PLAIN_HOUR:
            return None
        return hour * 60 + self.minute

    @property
    def exists(self) -> bool:
        return self.minute < 60 and (self.hour, self.minute) <= (24, 0)


def find_clock_times(folded: str) -> Iterator[tuple[int, int, ClockTime]]:
    taken: set[int] = set()
    for sign, pattern in _PATTERNS:
        for match in pattern.finditer(folded) if sign.search(folded) else ():
            if taken.isdisjoint(range(*match.span())) and (time := _time(match)):
                taken.update(range(*match.span()))
                yield *match.span(), time
                opening = _OPENS_A_RANGE.search(folded, 0, match.start())
                if opening and opening.start() not in taken and (first := _opening_hour(int(opening[1]), time)):
                    yield *opening.span(), first


def _opening_hour(hour: int, closing: ClockTime) -> ClockTime | None:
    """The 2 of "2-4pm", and the 9 of "9 to 5pm"."""
    if not 0 < hour <= 12 or closing.half not in ("early", "afternoon"):
        return None
    return ClockTime(hour, 0, closing.half if hour % 12 < closing.hour % 12 else "early")


def _time(match: re.Match[str]) -> ClockTime | None:
    fields = match.groupdict()
    if name := fields.get("name") or fields.get("han_name"):
        return ClockTime(24 if name in ("midnight", "午夜", "半夜") else 12, 0, "exact")
    if match[0] == "一点":  # "A little".
        return None
    hour, minute = _number(fields["hour"]), _number(fields.get("minute") or "0")
    if hour is None or minute is None:
        return None
    half = next((key for key, words in _HALVES.items() if re.fullmatch(words, fields.get("half") or "")), None)
    if fields.get("way") == "to":
        minute = -minute
    return ClockTime(hour, minute, half or ("exact" if fields["hour"].startswith("0") else None))


def _number(text: str) -> int | None:
    if text in _MINUTES or text.isdigit():
        return _MINUTES.get(text) or int(text)
    value = read_number(text.removeprefix("零") or "0")
    return None if value is None else int(value)
