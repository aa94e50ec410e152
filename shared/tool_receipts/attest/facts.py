"""The numbers, days and times that evidence gives, each with its JSON Pointer."""

import datetime as dt
import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from tool_receipts.attest.figures import Amount, Time, find_figures
from tool_receipts.attest.vocabulary import MONEY, Unit, scale_and_units
from tool_receipts.compose.evidence import follow
from tool_receipts.normalize.dates import Days
from tool_receipts.normalize.dates.periods import period
from tool_receipts.normalize.text import blanked

_NUMBER = re.compile(r"-?\d{1,40}(?:\.\d{1,40})?")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d.*)?")
_RATE = re.compile(r"(100)?([A-Z]{3})/([A-Z]{3})")
_A_LEAP_YEAR = dt.date(2000, 7, 1)
_CHANGES = ("change", "growth")
_EVIDENCE = ("/tool_receipts/", "/citations/", "/calculations/", "/plan/calls/")


class Fact(NamedTuple):
    size: Decimal
    is_negative: bool
    pointer: str
    units: frozenset[Unit] = frozenset()
    per: tuple[str, ...] = ()
    is_change: bool = False
    subject: str = ""


class _Row(NamedTuple):
    value: Any
    pointer: str
    unit: Any


class Facts:
    def __init__(self, today: dt.date = _A_LEAP_YEAR) -> None:
        self._today = today
        self.todays = {today}
        """The days from which "tomorrow, 6 January" may have been counted."""
        self.periods: dict[Days, str] = {}
        self.times: dict[str, str] = {}
        self.unreadable: dict[str, str] = {}
        """Numbers with no one value, as they are written."""
        self.rows: dict[dt.date, list[_Row]] = {}
        """What an answer's receipts hold of days that it did not speak of. Among so many, any figure finds a twin."""
        self.dimensions: set[str] = set()
        """What its numbers are said to measure."""
        self._numbers: list[Fact] = []
        self._is_sorted = True

    def between(self, low: Decimal, high: Decimal) -> list[Fact]:
        """The numbers of about a size, whatever their sign."""
        if not self._is_sorted:
            self._numbers.sort(key=_size)
            self._is_sorted = True
        return self._numbers[bisect_left(self._numbers, low, key=_size) : bisect_right(self._numbers, high, key=_size)]

    def of_rows(self, day: dt.date) -> "Facts":
        facts = Facts()
        for row in self.rows[day]:
            facts._add_json(*row)
        return facts

    def add_text(self, text: str, pointer: str, *, has_24_hours: bool = False) -> None:
        for figure in find_figures(text):
            if isinstance(figure, Time):
                self.times.update(dict.fromkeys([min(figure.readings)] if has_24_hours else figure.readings, pointer))
            elif not isinstance(figure, Amount):
                if days := figure.resolve(self._today, "nearest"):
                    self._add_days(days, pointer, is_range=figure.when.grain is None)
            elif figure.value is None:
                self.unreadable[text[figure.start : figure.end]] = pointer
            else:
                is_change = figure.move != 0 and figure.value > 0
                value = figure.value * figure.move if is_change else figure.value
                self._add(Fact(abs(value), value < 0, pointer, figure.units, figure.per, is_change, figure.subject))
                if year := as_a_year(text[figure.start : figure.end]):
                    self.periods.setdefault(year, pointer)

    def add_receipt(self, receipt: Mapping[str, Any], pointer: str, *, with_rows_apart: bool = False) -> None:
        value = receipt["value"]
        if with_rows_apart and isinstance(value, dict):
            value = {key: self._less_rows(value[key], f"{pointer}/value/{key}", receipt["unit"]) for key in value}
        self._add_json(value, f"{pointer}/value", receipt["unit"])
        for field in ("params", "as_of", "timestamp"):
            self._add_json(receipt[field], f"{pointer}/{field}", None)

    def add_answer(self, answer: Mapping[str, Any], pointer: str) -> None:
        asked_at = dt.datetime.fromisoformat(answer["request"]["asked_at"])
        # The asker's date, or the place's, may not be UTC's.
        self.todays.update(asked_at.date() + dt.timedelta(days) for days in (-1, 0, 1))
        for at, calculation in enumerate(answer["calculations"]):
            here, is_change = f"{pointer}/calculations/{at}", calculation["op"] in _CHANGES
            self._add_json(calculation["result"], f"{here}/result", calculation.get("unit"), is_change=is_change)
            for name, given in calculation["inputs"].items():
                if "/detail/" not in given["evidence"]:
                    self._add_json(given.get("value"), f"{here}/inputs/{name}/value", given.get("unit"))
        for at, receipt in enumerate(answer["tool_receipts"]):
            self.add_receipt(receipt, f"{pointer}/tool_receipts/{at}", with_rows_apart=True)
        for at, citation in enumerate(answer["citations"]):
            self.add_text(citation["quote"], f"{pointer}/citations/{at}/quote")
            if figure := citation.get("figure"):
                self._add_figure(figure, f"{pointer}/citations/{at}/figure")
        self._today = asked_at.date()
        for claim in answer["claims"]:
            self._add_claimed(answer, claim["evidence"], pointer)
        self.add_text(_own_words(answer), f"{pointer}/answer", has_24_hours=not answer["citations"])
        self._add_units_asked(answer["request"].get("query", ""), f"{pointer}/request/query")

    def _add_units_asked(self, query: str, pointer: str) -> None:
        """A sum's working has the bare 10 of "for 10 years"."""
        for figure in find_figures(query):
            if isinstance(figure, Amount) and figure.value and figure.units:
                same = self.between(figure.value, figure.value)
                if same and not any(fact.units for fact in same):
                    self._add(Fact(figure.value, False, pointer, figure.units))

    def _add_claimed(self, answer: Mapping[str, Any], claimed: str, pointer: str) -> None:
        """With all its digits, a value of a row that the answer did speak of."""
        if claimed.startswith("/tool_receipts/") and "/value/" in claimed:
            unit = follow(answer, claimed.partition("/value/")[0])["unit"]
            self._add_json(follow(answer, claimed), pointer + claimed, unit, claimed.rpartition("/")[2])

    def _less_rows(self, value: Any, pointer: str, unit: Any) -> Any:
        """A row is an object with a date of its own."""
        if isinstance(value, list):
            return [self._less_rows(row, f"{pointer}/{at}", unit) for at, row in enumerate(value)]
        if not (isinstance(value, dict) and (day := _day_of(value.get("date")))):
            return value
        self.rows.setdefault(day, []).append(_Row(value, pointer, unit))
        return None

    def _add_figure(self, figure: Mapping[str, Any], pointer: str) -> None:
        whole = Decimal(figure["value"]) * int(figure.get("multiplier", 1))
        self._add_number(
            whole,
            f"{pointer}/value",
            figure.get("currency") or (None if "multiplier" in figure else figure.get("unit")),
        )
        for field in ("first_day", "last_day"):
            self._add_json(figure.get(field), f"{pointer}/{field}", None)

    def _add_json(self, value: Any, pointer: str, unit: Any, field: str = "", *, is_change: bool = False) -> None:
        """`unit` is one for all, or one for each field's name."""
        if isinstance(value, dict):
            for key, inner in value.items():
                self._add_json(inner, f"{pointer}/{key.replace('~', '~0').replace('/', '~1')}", unit, key)
        elif isinstance(value, list):
            for at, inner in enumerate(value):
                self._add_json(inner, f"{pointer}/{at}", unit, field)
        elif day := _day_of(value):
            self._add_days(Days(day, day), pointer, is_range=False)
            if clock := value[11:16]:
                self.times.setdefault(clock, pointer)
        elif isinstance(value, str) and not _NUMBER.fullmatch(value):
            self.add_text(value, pointer, has_24_hours=True)
        elif value is not None and not isinstance(value, bool):
            named = unit.get(field) if isinstance(unit, dict) else unit
            self._add_number(Decimal(str(value)), pointer, named, is_change=is_change)

    def _add_days(self, days: Days, pointer: str, *, is_range: bool) -> None:
        for each in (days, *(Days(day, day) for day in days if is_range)):
            self.periods.setdefault(each, pointer)

    def _add_number(self, value: Decimal, pointer: str, unit: str | None, *, is_change: bool = False) -> None:
        if rate := _RATE.fullmatch(unit or ""):
            self._add(Fact(abs(value), value < 0, pointer, frozenset({(MONEY, rate[3])}), (rate[2],), is_change))
            self._add(Fact(Decimal(rate[1] or 1), False, pointer, frozenset({(MONEY, rate[2])})))
        else:
            power, units = scale_and_units(unit)
            self._add(Fact(abs(value).scaleb(power), value < 0, pointer, units, (), is_change))

    def _add(self, fact: Fact) -> None:
        self._numbers.append(fact)
        self.dimensions.update(dimension for dimension, _ in fact.units)
        self._is_sorted = False


def as_a_year(said: str) -> Days | None:
    return period(dt.date(int(said), 1, 1), "year") if re.fullmatch("(19|20|21)[0-9]{2}", said) else None


def _day_of(value: Any) -> dt.date | None:
    try:
        return dt.date.fromisoformat(value[:10]) if isinstance(value, str) and _MOMENT.fullmatch(value) else None
    except ValueError:
        return None


def _size(fact: Fact) -> Decimal:
    return fact.size


def _own_words(answer: Mapping[str, Any]) -> str:
    """Its text, less what it only says back: words that it did not take into account are evidence of nothing."""
    said_back = (claim for claim in answer["claims"] if not claim["evidence"].startswith(_EVIDENCE))
    return blanked(answer["answer"], ((claim["start"], claim["end"]) for claim in said_back), "\0")
