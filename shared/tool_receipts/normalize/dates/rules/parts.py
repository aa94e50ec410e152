"""Parts of a period: its ends, thirds, halves and quarters, its n-th week or weekday, and what is left of it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, cast

from tool_receipts.normalize.dates.chart import alias, rule
from tool_receipts.normalize.dates.combine import (
    derived,
    every,
    in_year,
    names_a_date,
    narrower,
    pinned,
    stepped,
    weakly,
)
from tool_receipts.normalize.dates.meaning import UNREAD, Setting, When
from tool_receipts.normalize.dates.periods import (
    FRIDAY,
    Days,
    Duration,
    Unit,
    add_days,
    ending,
    inside,
    long_weekend,
    nth_period,
    nth_weekday,
    one_day,
    period,
    starting,
)
from tool_receipts.normalize.dates.rules.stretches import beside

# Early, middle and late, as the first and last day; 0 is the end.
_STAGES = {"week": ((1, 3), (2, 4), (4, 0)), "month": ((1, 10), (11, 20), (21, 0))}


class Slice(NamedTuple):
    """A part that is still waiting for its period: "the first Friday", 最后三天."""

    cut: Callable[[Days], Days]
    grain: Unit | None


def _is_period(when: When) -> bool:
    return when.grain not in ("day", None)


def _cut(whole: When, cut: Callable[[Days], Days], grain: Unit | None = None) -> When:
    """Unlike a date counted from another, a part recurs with its period even when that is a week."""
    return When(
        lambda setting: cut(whole.locate(setting)), grain, whole.cycle, stays=whole.stays, inferred=whole.inferred
    )


def _between(first: int, last: int) -> Callable[[Days], Days]:
    return lambda days: Days(add_days(days.start, first - 1), add_days(days.start, last - 1) if last else days.end)


@rule("date", "di? Num ji", "quarter_mark Figure", "Figure quarter_mark")
def quarter(number: int) -> When | None:
    """二季度, Q2. Q5 is read, so that it can be refused."""
    return in_year("quarter", number) if 1 <= number <= 4 else weakly(UNREAD) if number < 10 else None


@rule("date", "qian Num ji")
def first_quarters(count: int) -> When | None:
    """前三季度."""
    return _cut(every("year"), lambda days: starting(days.start, Duration(months=3 * count))) if 1 < count < 4 else None


@rule("date", "Half_year", "half_mark Figure")
def half_year(number: int) -> When | None:
    """上半年, H1."""
    return in_year("half", number) if number in (1, 2) else None


@rule("date", "the? Ord Period", "di Num Period", rank=2)
def numbered_period(number: int, unit: Unit) -> When | None:
    """the second quarter, 第23周. 第三周 may be a month's or a year's."""
    if unit == "week":
        return numbered_week(number) if number > 5 else UNREAD
    return quarter(number) if unit == "quarter" else None


@rule("date", "week_word Figure")
def numbered_week(number: int) -> When:
    """week 23."""
    return _cut(every("year"), lambda days: nth_period(days, "week", number), "week")._replace(weak=True)


@rule("date", "Portion")
def portion(bounds: str) -> When:
    """上旬, 下半月."""
    unit, first, last = bounds.split()
    return _cut(every(cast(Unit, unit)), _between(int(first), int(last)))


@rule("date", "the? Rank half of? Date")
def half_of(rank: int, whole: When) -> When | None:
    """the first half of March, the second half of 2025."""
    if rank not in (1, 2, -1) or whole.grain not in ("year", "month", "week"):
        return None
    if whole.grain == "year":
        return _cut(whole, lambda days: nth_period(days, "half", rank), "half")
    middle = 15 if whole.grain == "month" else 3
    return _cut(whole, _between(1, middle) if rank == 1 else _between(middle + 1, 0))


@rule("date", "Date de? Edge")
def edge_after(whole: When, last: int) -> When | None:
    """上月末, 2025年初: one day. A week ends on its Friday, as people use it."""
    if not _is_period(whole):
        return None
    if last and whole.grain == "week":
        return _cut(whole, lambda days: days, "day")._replace(locate=partial(_end_of_week, whole))
    return _cut(whole, lambda days: one_day(days[last]), "day")


def _end_of_week(week: When, setting: Setting) -> Days:
    days = week.locate(setting)
    friday = add_days(days.start, FRIDAY)
    if friday < setting.today <= days.end and setting.prefer != "past":
        raise ValueError("at a weekend it may be the Friday just gone, the weekend itself or the coming Friday")
    return one_day(friday)


@rule("date", "the? Edge of? Date")
def edge_before(last: int, whole: When) -> When | None:
    """the end of March."""
    return edge_after(whole, last)


@rule("date", "Period dash? Edge")
def edge_of_any(unit: Unit, last: int) -> When | None:
    """月底, year-end."""
    return edge_after(every(unit), last)


@rule("date", "the? Edge of Period")
def edge_of_any_before(last: int, unit: Unit) -> When | None:
    return edge_after(every(unit), last)


@rule("date", "the? Stage dash? Date")
def stage(which: int, whole: When) -> When | None:
    """early next week, mid-March, late 2025."""
    if whole.grain == "year":
        return _cut(whole, lambda days: starting(period(days.start, "month", 4 * which).start, Duration(months=4)))
    return _cut(whole, _between(*_STAGES[whole.grain][which])) if whole.grain in _STAGES else None


@rule("date", "Date middle")
def middle_of(whole: When) -> When | None:
    """10月中."""
    return stage(1, whole) if whole.grain == "month" else None


@rule("date", "Period middle")
def middle_of_any(unit: Unit) -> When | None:
    """月中, 年中."""
    middle = stage(1, every(unit))
    return middle and middle._replace(weak=True)


alias("rank", "Ord", "di Num ge?")
rule("rank", "final")(lambda: -1)
rule("rank", "first ge?", rank=0)(lambda: 1)
rule("rank", "from_last Num ge?", "Ord to? final")(lambda number: -number)


@rule("rank", "final Num ge")
def the_last_one(number: int) -> int | None:
    """最后一个."""
    return -1 if number == 1 else None


@rule("slice", "the? Rank Day_number")
def nth_weekday_slice(rank: int, weekday: int) -> Slice | None:
    return Slice(lambda days: one_day(nth_weekday(days, weekday, rank)), "day") if rank else None


@rule("slice", "the? Rank Week_part")
def nth_weekend_slice(rank: int, bounds: str) -> Slice | None:
    first, last = map(int, bounds.split())
    length = Duration(days=last - first + 1)
    return Slice(lambda days: starting(nth_weekday(days, first, rank), length), None) if rank else None


@rule("slice", "the? Rank Unit|Period")
def nth_period_slice(rank: int, unit: Unit) -> Slice | None:
    return Slice(lambda days: nth_period(days, unit, rank), unit) if rank else None


@rule("slice", "the? first|qian Duration", rank=2)
def opening_slice(length: Duration) -> Slice:
    """the first 10 days, 前两周."""
    return Slice(lambda days: Days(days.start, inside(days, starting(days.start, length).end)), _grain_of(length))


@rule("slice", "the? final|hou Duration", rank=2)
def closing_slice(length: Duration) -> Slice:
    """最后三天."""
    return Slice(lambda days: Days(inside(days, ending(days.end, length).start), days.end), _grain_of(length))


def _grain_of(length: Duration) -> Unit | None:
    return "day" if length == Duration(days=1) else None


@rule("slice", "final Num Period")
def last_week_slice(number: int, unit: Unit) -> Slice | None:
    """最后一周 is a calendar week, as "the last week" is."""
    return nth_period_slice(-1, unit) if number == 1 else None


@rule("date", "Date de? Slice", rank=4)
def slice_after(whole: When, part: Slice) -> When | None:
    """十月的第一个星期一, 去年的前10天."""
    if not _is_period(whole) or (part.grain and not narrower(part.grain, whole.grain)):
        return None
    return _cut(whole, part.cut, part.grain)


@rule("date", "over? Slice of Date", rank=0)
def slice_before(part: Slice, whole: When) -> When | None:
    """the third Wednesday of next month, the last week of July."""
    return slice_after(whole, part)


@rule("date", "the? Ord Day_number", rank=2)
def nth_weekday_of_this_month(rank: int, weekday: int) -> When | None:
    """the second Sunday."""
    part = nth_weekday_slice(rank, weekday)
    return _cut(stepped("month", 0), part.cut, "day")._replace(inferred=True) if part and rank <= 5 else None


@rule("date", "Date Toward de? Duration nei?", rank=5)
def stretch_beside_date(base: When, way: int, length: Duration) -> When | None:
    """春节前三天: the days that lead up to it."""
    if not names_a_date(base):
        return None
    return derived(base, lambda days: beside(days, way, length), _grain_of(length))._replace(festival=None)


@rule("date", "the? Period of|starting Date", "the? Period of Nth", rank=-1)
def period_holding(unit: Unit, when: When) -> When | None:
    """the week of 16 September, the week beginning February 4, the month of May."""
    if when.grain == unit:
        return when._replace(weak=False)
    return derived(when, lambda days: period(days.start, unit), unit) if narrower(when.grain, unit) else None


@rule("date", "Date de? that Period", rank=2)
def period_holding_in_chinese(when: When, unit: Unit) -> When | None:
    """国庆那周."""
    return period_holding(unit, when)


@rule("date", "the? Period Year")
def the_year(unit: Unit, year: When) -> When | None:
    """the year 2020."""
    return period_holding(unit, year) if unit == "year" else None


@rule("date", "week_of Date", "Feast_day week_word", rank=0)
def week_holding(when: When) -> When | None:
    """w/c 4 February, Christmas week."""
    return period_holding("week", when)


@rule("date", "the? Week_part of Date", rank=3)
def weekend_holding(bounds: str, when: When) -> When | None:
    """the weekend of Halloween, the weekend of the 12th."""
    return derived(when, long_weekend) if when.grain == "day" and bounds == "5 6" else None


def _clipped(whole: When, *, keep_future: bool) -> When | None:
    if whole.grain == "day":
        return whole._replace(weak=False) if whole.offset == Duration() else None
    whole = pinned(whole, "future" if keep_future else "past")

    def locate(setting: Setting) -> Days:
        days = whole.locate(setting)
        if keep_future:
            return Days(inside(days, max(days.start, setting.today)), days.end)
        return Days(days.start, inside(days, min(days.end, setting.today)))

    return When(locate, None)


@rule("date", "the? rest plural? of? Date", "later_in Date", "Date de? remaining", "Date remaining de rest_noun")
def rest_of(whole: When) -> When | None:
    """the rest of the week, later this month, 今年剩下的日子: today is included."""
    return _clipped(whole, keep_future=True)


@rule("date", "the? rest of? Period", "Period nei")
def rest_of_present(unit: Unit) -> When | None:
    """rest of week, 年内."""
    return rest_of(stepped(unit, 0))


@rule("date", "Date remaining|coming de? few Unit")
def rest_in_a_few_days(whole: When, _: Unit) -> When | None:
    """本周剩下的几天."""
    return rest_of(whole)


@rule("date", "Date so_far", "so_far|earlier Date")
def so_far(whole: When) -> When | None:
    """this year so far, earlier this week."""
    return _clipped(whole, keep_future=False)


@rule("date", "To_date", "the? Period dash? so_far")
def to_date(unit: Unit) -> When | None:
    """YTD, month to date."""
    return so_far(stepped(unit, 0))


@rule("phrase", "on? weekly of|over? Date", "every weekday of|over? Date", "Date de? every weekday", rank=0)
@rule("phrase", "Date de week_part", rank=0)
def scattered_days(whole: When) -> When | None:
    """Mondays in September, 十月的周末: no single span of days, so it is asked about."""
    return UNREAD if _is_period(whole) and whole.grain != "week" else None
