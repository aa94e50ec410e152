"""Units of money and per cent, as a header, a label or a line above a table states them."""

import re
from decimal import Decimal
from functools import reduce
from typing import Any, NamedTuple

from tool_receipts.normalize.text import fold

_SCALES = {
    "万亿": 12,
    "千亿": 11,
    "百亿": 10,
    "十亿": 9,
    "亿": 8,
    "千万": 7,
    "百万": 6,
    "佰万": 6,
    "十万": 5,
    "万": 4,
    "千": 3,
    "仟": 3,
    "000": 3,
    "thousand": 3,
    "k": 3,
    "lakh": 5,
    "crore": 7,
    "trillion": 12,
    "million": 6,
    "mn": 6,
    "mm": 6,
    "m": 6,
    "billion": 9,
    "bn": 9,
    "b": 9,
}
_CHINESE_NAMES = {
    "人民币": "CNY",
    "美元": "USD",
    "美金": "USD",
    "港币": "HKD",
    "港元": "HKD",
    "欧元": "EUR",
    "英镑": "GBP",
    "日元": "JPY",
    "日圆": "JPY",
    "新台币": "TWD",
    "台币": "TWD",
    "韩元": "KRW",
    "澳元": "AUD",
    "加元": "CAD",
    "新加坡元": "SGD",
    "澳门元": "MOP",
    "瑞士法郎": "CHF",
    "卢布": "RUB",
    "泰铢": "THB",
}
_CODES = "cny usd hkd eur gbp jpy twd krw aud cad sgd chf inr nzd sek nok dkk zar brl mxn myr thb"
_LATIN_NAMES = {
    **{code: code.upper() for code in _CODES.split()},
    "rmb": "CNY",
    "renminbi": "CNY",
    "yuan": "CNY",
    "us$": "USD",
    "u.s. dollar": "USD",
    "us dollar": "USD",
    "hk$": "HKD",
    "hong kong dollar": "HKD",
    "nt$": "TWD",
    "a$": "AUD",
    "australian dollar": "AUD",
    "c$": "CAD",
    "canadian dollar": "CAD",
    "s$": "SGD",
    "singapore dollar": "SGD",
    "€": "EUR",
    "euro": "EUR",
    "£": "GBP",
    "pounds sterling": "GBP",
    "yen": "JPY",
    "₹": "INR",
    "rupee": "INR",
    "₩": "KRW",
}
SHARED_SIGNS = {"元": "CNY", "¥": "CNY", "$": "USD", "dollar": "USD"}
"""Signs that several currencies use, each with its usual meaning."""


def _any_of(names: list[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_HAN_SCALE = _any_of([name for name in _SCALES if not name.isascii()])
_HAN_NAME = _any_of([*_CHINESE_NAMES])
_LATIN_NAME = _any_of([*_LATIN_NAMES, "dollar", "$", "¥"])
_LONG_SCALE = "thousand|million|billion|trillion|lakh|crore"
UNIT = re.compile(
    rf"(?:(?P<name>{_HAN_NAME}) ?)?(?P<scale>{_HAN_SCALE})? ?"
    rf"(?P<after>元人民币|{_HAN_NAME}|(?<![单多纪])元(?![器件素旦]))"
    rf"|(?:^|(?<=[(:]))(?P<bare>{_HAN_SCALE})(?=\)|$)"
    rf"|(?<![a-z])(?P<sign>{_LATIN_NAME})s?(?: ?(?:in )?'?(?P<short>000|{_LONG_SCALE}|mn|mm|bn|[mkb])s?)?(?![a-z])"
    rf"|(?:(?<![a-z])|(?<=in))(?P<long>{_LONG_SCALE}|(?<![0-9,.])000)s?(?![a-z0-9])"
    r"|(?P<percent>%)"
)
"""Matches folded text."""


class Unit(NamedTuple):
    words: str = ""
    """As it is said after a number."""
    power: int | None = None
    """Of ten. None when no unit of money is stated."""
    currency: str = ""
    """An ISO code, or one of SHARED_SIGNS."""

    def as_fields(self) -> dict[str, Any]:
        """As the channel's contract gives a figure's unit."""
        return {
            "unit": self.words or None,
            "multiplier": None if self.power is None else str(10**self.power),
            "currency": SHARED_SIGNS.get(self.currency, self.currency) or None,
            "currency_assumed": self.currency in SHARED_SIGNS or None,
        }

    def within(self, outer: "Unit") -> "Unit":
        """Completed by what a wider statement says: a cell's $ by its table's "in millions"."""
        if not self.words and not self.currency:
            return outer
        if self.power is None and self.words:
            return self
        is_vague = not self.currency or (self.currency in SHARED_SIGNS and len(outer.currency) == 3)
        currency = outer.currency if is_vague else self.currency
        scaled = self if self.power is not None or outer.power is None else outer
        return Unit(scaled.words, scaled.power, currency)


PERCENT = Unit("%")


def read_unit(text: str) -> Unit:
    """The first scale and the most exact currency in a text. Money wins over per cent."""
    matches = list(UNIT.finditer(fold(text)))
    units = [_unit_of(match, text) for match in matches if not match["percent"]]
    # "USD loans, RMB million" is in the currency that stands with the scale.
    units.sort(key=lambda unit: not (unit.power and unit.currency))
    return reduce(Unit.within, units, Unit()) if units or not matches else PERCENT


def _unit_of(match: re.Match[str], text: str) -> Unit:
    if after := match["after"]:
        currency = _CHINESE_NAMES.get(match["name"] or after.removeprefix("元"), "元")
        if after == "人民币" and not match["scale"]:
            return Unit(currency=currency)
        start = match.start("scale" if match["scale"] else "after")
        return Unit(text[start : match.end()].replace(" ", ""), _SCALES.get(match["scale"], 0), currency)
    if match["bare"]:
        return Unit(text[match.start() : match.end()], _SCALES[match["bare"]])
    currency = _LATIN_NAMES.get(match["sign"], match["sign"] or "")
    power = _SCALES.get(match["short"] or match["long"])
    words = next((word for word in _LONG_SCALE.split("|") if _SCALES[word] == power), "")
    return Unit(words, power, currency)


def multiplier_fits(multiplier: str | None, words: str | None) -> bool:
    """Words that name no scale which is known here cannot be checked."""
    power = read_unit(words or "").power
    return multiplier is None or power is None or Decimal(multiplier) == 10**power


class Amount(NamedTuple):
    start: int
    printed: str
    unit: Unit


_DIGITS = r"(?<![0-9.])(?<![0-9],)(?:(?<![0-9a-z-])-)?[0-9]{1,20}(?:,[0-9]{3}){0,6}(?:\.[0-9]{1,10})?"
_AMOUNT = re.compile(
    rf"(?:(?:{_HAN_NAME}) ?)?(?P<han>{_DIGITS}) ?(?:{_HAN_SCALE})?(?:元人民币|{_HAN_NAME}|元)"
    rf"|(?<![a-z])(?:{_LATIN_NAME}) ?(?P<signed>{_DIGITS})(?: ?(?P<scale>{_LONG_SCALE}|mn|bn|[mkb])(?![a-z]))?"
    rf"|(?P<named>{_DIGITS}) (?:(?:{_LONG_SCALE}) )?(?:{_LATIN_NAME})s?(?![a-z])"
)


def find_amounts(text: str) -> list[Amount]:
    """Amounts of money in prose: 12.5亿元, US$3.2 million."""
    amounts = []
    for match in _AMOUNT.finditer(fold(text.replace("，", ";"))):
        first, last = match.span("han" if match["han"] else "signed" if match["signed"] else "named")
        unit = read_unit(text[match.start() : first].rstrip() + text[last : match.end()])
        amounts.append(Amount(match.start(), text[first:last], unit._replace(power=unit.power or 0)))
    return amounts
