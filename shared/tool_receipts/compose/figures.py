"""How numbers, dates and durations are spelled. `verifying.figures` reads these spellings back."""

import datetime as dt
from decimal import Decimal
from functools import lru_cache

from tool_receipts.calculations.quantity import rounded, to_decimal
from tool_receipts.language import Words

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = tuple(
    Words(f"周{zh}", en)
    for zh, en in zip(
        "一二三四五六日", ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"), strict=True
    )
)
DURATION_UNITS = ((86_400, "天", "d"), (3_600, "小时", "h"), (60, "分钟", "min"), (1, "秒", "s"))


def number(value: object, places: int | None, *, signed: bool = False, magnitude: bool = False) -> str:
    exact: Decimal = to_decimal(value)
    if places is not None:
        exact = rounded(exact, places)
    if magnitude or not exact:
        exact = exact.copy_abs()
    return f"{exact:+,f}" if signed and exact else f"{exact:,f}"


def date(day: dt.date, *, chinese: bool, year: bool) -> str:
    if chinese:
        return f"{day.year}年{day.month}月{day.day}日" if year else f"{day.month}月{day.day}日"
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}" if year else f"{day.day} {MONTHS[day.month - 1]}"


def month(iso: str, *, chinese: bool) -> str:
    return f"{iso[:4]}年{int(iso[5:7])}月" if chinese else f"{MONTHS[int(iso[5:7]) - 1]} {iso[:4]}"


def time_of_day(iso: str) -> str:
    return iso.rpartition("T")[2][:5]


def moment(iso: str) -> str:
    return iso[:19].replace("T", " ")


@lru_cache(maxsize=256)
def duration(seconds: int) -> Words:
    """Its two largest units, rounded down."""
    parts: list[tuple[int, str, str]] = []
    for size, zh, en in DURATION_UNITS:
        count, seconds = divmod(seconds, size)
        if count or parts:
            parts.append((count, zh, en))
    shown = [part for part in parts[:2] if part[0]] or [(0, "秒", "s")]
    return Words("".join(f"{n}{zh}" for n, zh, _ in shown), " ".join(f"{n} {en}" for n, _, en in shown))
