"""Builds larger meanings from smaller ones. The rules of every language share these."""

from collections.abc import Callable
from datetime import date

from tool_receipts.normalize.dates.meaning import UNREAD, Prefer, Setting, When, occurrence, resolve
from tool_receipts.normalize.dates.periods import Days, Duration, Unit, add, add_days, length_of, one_day, period

_BREADTH = {"day": 0, "week": 1, "month": 2, "quarter": 3, "half": 4, "year": 5, None: 6}


def narrower(unit: Unit | None, other: Unit | None) -> bool:
    """None, standing for no limit, is the widest."""
    return _BREADTH[unit] < _BREADTH[other]


def weakly(when: When) -> When:
    return when._replace(weak=True)


def names_a_date(when: When) -> bool:
    """True of 明天, 10月1日 and 春节, and not of what was itself reached by counting."""
    return when.offset is not None or bool(when.stated or when.festival or when.cycle)


def from_today(locate: Callable[[date], Days], grain: Unit | None = None) -> When:
    return When(lambda setting: locate(setting.today), grain)


def stepped(unit: Unit, steps: int) -> When:
    """Tomorrow, last week, 下下个月."""
    return When(lambda setting: period(setting.today, unit, steps), unit, offset=length_of(unit).times(steps))


def recurring(cycle: Unit, grain: Unit | None, locate: Callable[[date], Days], *, stays: bool = False) -> When:
    return When(lambda setting: locate(setting.anchor), grain, cycle, stays=stays, inferred=True)


def every(unit: Unit) -> When:
    """Whichever week, month or year is meant: the 月 of 月底."""
    return recurring(unit, unit, lambda anchor: period(anchor, unit), stays=True)


def numbered_year(year: int) -> When:
    """A two-digit year lies in the eighty years behind or the twenty ahead."""

    def locate(setting: Setting) -> Days:
        latest = setting.today.year + 20
        return period(date(year if year >= 100 else latest - (latest - year) % 100, 1, 1), "year")

    return When(locate, "year")


def in_year(unit: Unit, number: int) -> When:
    """The n-th month, quarter or half."""
    month = (number - 1) * length_of(unit).months + 1
    return recurring("year", unit, lambda anchor: period(date(anchor.year, month, 1), unit), stays=unit == "half")


def in_month(day: int) -> When:
    return recurring("month", "day", lambda anchor: one_day(anchor.replace(day=day)))


def in_week(first: int, last: int) -> When:
    def locate(anchor: date) -> Days:
        return Days(add_days(anchor, first - anchor.weekday()), add_days(anchor, last - anchor.weekday()))

    return recurring("week", "day" if first == last else None, locate, stays=first != last)


def within(outer: When, inner: When) -> When | None:
    """Says in which week, month or year a recurring phrase is meant; None if `outer` is not that unit."""
    if inner.cycle is None or inner.cycle != outer.grain:
        return None
    return inner._replace(
        locate=lambda setting: inner.locate(setting.at(outer.locate(setting).start)),
        cycle=outer.cycle,
        stated=(*outer.stated, inner.cycle, *inner.stated),
        stays=outer.stays,
        festival=inner.festival or outer.festival,
        weak=False,
        inferred=outer.inferred,
    )


def derived(base: When, change: Callable[[Days], Days], grain: Unit | None = None) -> When:
    """Days worked out from another phrase's. It recurs as that does, so "the day after Christmas" can be today."""
    if base.cycle == "week" or base.weekdays != (None, None):
        base = pinned(base)
    return When(
        lambda setting: change(base.locate(setting)),
        grain,
        base.cycle,
        stays=base.stays,
        festival=base.festival,
        inferred=base.inferred,
    )


def pinned(when: When, prefer: Prefer | None = None) -> When:
    """One occurrence of a phrase, chosen before anything is built on it."""
    return when._replace(
        locate=lambda setting: resolve(when, setting.preferring(prefer or setting.prefer)),
        cycle=None,
        weekdays=(None, None),
    )


def shifted(base: When, duration: Duration) -> When:
    """One day, counted forward from the end of a phrase's days or back from their start."""
    if duration.rough:
        return UNREAD
    forward = duration.months > 0 or duration.days > 0
    moved = derived(base, lambda days: one_day(add(days.end if forward else days.start, duration)), "day")
    return moved._replace(festival=None)


def span(first: When, last: When) -> When:
    """From one phrase to another. The end that says less takes the rest from the other."""
    last_leads = narrower(first.cycle, last.cycle)
    lead = last if last_leads else first

    def locate(setting: Setting) -> Days:
        if last_leads:
            closing = last.locate(setting)
            days = Days(occurrence(first, setting, closing.end, -1).start, closing.end)
        else:
            opening = first.locate(setting)
            days = Days(opening.start, _closing(last, setting, opening.start).end)
        if days.end < days.start:
            raise ValueError("the range runs backwards")
        return days

    return When(
        locate,
        None,
        lead.cycle,
        weekdays=(first.weekdays[0], last.weekdays[1]),
        part=first.part if first.part == last.part else None,
        weak=first.weak and last.weak and first.cycle != "month",
        inferred=lead.inferred,
    )


def _closing(last: When, setting: Setting, start: date) -> Days:
    days = occurrence(last, setting, start, 1)
    # "2月20日到30日" names a day that does not exist, not one in March.
    if last.cycle and days.start >= add(start, length_of(last.cycle)):
        raise ValueError("the range has no such end")
    return days
