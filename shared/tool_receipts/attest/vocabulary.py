"""What the words next to a figure say of it: its unit, its direction, how exact it claims to be."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tool_receipts.normalize.currencies import currency, read_currency
from tool_receipts.normalize.money_units import read_unit
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.unit_names import unit_names
from tool_receipts.normalize.wordlists import read_word_list

MONEY = "money"
_TOKEN = re.compile(r"[a-z]+|\S")
_IN_NO_CURRENCY = re.compile(r"[\d,;:。]")
_LONGEST_PHRASE = 7
_WINDOW = 40
_YUAN = dict.fromkeys(("元", "块", "块钱", "圆"), ("CNY", "元"))
_COUNTED_IN_YUAN = ("TWD", "HKD", "MOP")
_CODES_THAT_ARE_WORDS = frozenset({"all", "try", "top", "cup", "pen", "mad", "gel", "bob", "sos", "rub", "cop", "mop"})

Unit = tuple[str, str]
"""A dimension and a name. A word may stand for several: $, "degrees", "pounds"."""


class Found(NamedTuple):
    edge: int
    """The phrase's end that is further from the figure."""
    values: tuple[str, ...]


@cache
def _phrases() -> dict[str, dict[str, tuple[str, ...]]]:
    tagged = {"unit": {_key(name): (kind, *codes) for name, kind, codes in unit_names()}}
    for tag, value, phrases in read_word_list(Path(__file__).with_name("words.txt")):
        tagged.setdefault(tag, {}).update(dict.fromkeys(map(_key, phrases), tuple(value.split())))
    return tagged


def _key(folded: str) -> str:
    return " ".join(_TOKEN.findall(folded))


@cache
def pattern_of(tag: str) -> re.Pattern[str]:
    phrases = "|".join(key if key.isascii() else key.replace(" ", "") for key in _phrases()[tag])
    return re.compile(f"(?<![a-z])(?:{phrases})(?![a-z])")


@cache
def last_words(*tags: str) -> frozenset[str]:
    return frozenset(key.rpartition(" ")[2] for tag in tags for key in _phrases()[tag])


def _units_named(name: str | None) -> frozenset[Unit]:
    """From a receipt's or a calculation's unit. Nothing, if it is not one that a text could get wrong."""
    if name and currency(name):
        return frozenset({(MONEY, name), (MONEY, "元" if name in _COUNTED_IN_YUAN else name)})
    return _measures(_phrases()["unit"].get(_key(fold(name or "")), ()))


def scale_and_units(unit: str | None) -> tuple[int, frozenset[Unit]]:
    """A document's unit, or a heading's, may hold a power of ten: 万元."""
    if (named := _units_named(unit)) or not unit:
        return 0, named
    stated = read_unit(unit)
    if stated.currency:
        return stated.power or 0, _units_named(stated.as_fields().get("currency"))
    return stated.power or 0, _by_code().get(unit, frozenset())


@cache
def _by_code() -> dict[str, frozenset[Unit]]:
    """A calculation gives its unit as a code: degC, gal_uk."""
    return {unit[1]: frozenset({unit}) for values in _phrases()["unit"].values() for unit in _measures(values)}


def _measures(values: tuple[str, ...]) -> frozenset[Unit]:
    return frozenset((values[0], name) for name in values[1:])


class Text:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        # Folding would make a thousands separator of 5，300.
        self.folded = "\n".join(map(fold, typed.replace("，", ";").split("\n")))
        # Each figure of a sentence asks about every word before it.
        self._stretches = cache(self._find_stretches)

    def _find_stretches(self, at: int, direction: int) -> list[tuple[int, int, str]]:
        """Those that begin at an offset, or with direction -1 end at it, longest first, each with its key."""
        if direction > 0:
            tokens = list(_TOKEN.finditer(self.folded, at, at + _WINDOW))[:_LONGEST_PHRASE]
            words = [token[0] for token in tokens]
            stretches = [(at, token.end(), " ".join(words[: n + 1])) for n, token in enumerate(tokens)][::-1]
        else:
            tokens = list(_TOKEN.finditer(self.folded, max(0, at - _WINDOW), at))[-_LONGEST_PHRASE:]
            words = [token[0] for token in tokens]
            stretches = [(token.start(), at, " ".join(words[n:])) for n, token in enumerate(tokens)]
        return [(start, end, key) for start, end, key in stretches if "\n" not in self.folded[start:end]]

    def word(self, tag: str, at: int, direction: int) -> Found | None:
        """The listed phrase that follows an offset, or with direction -1 comes before it."""
        listed = _phrases()[tag]
        for start, end, key in self._stretches(at, direction):
            if key in listed:
                return Found(end if direction > 0 else start, listed[key])
        return None

    def money(self, at: int, direction: int) -> Found | None:
        for start, end, key in self._stretches(at, direction):
            if _IN_NO_CURRENCY.search(key):
                continue
            name = self.typed[start:end].strip()
            is_a_name = name[0] not in ".-'" and name[-1] not in ".-'" and name not in _CODES_THAT_ARE_WORDS
            if is_a_name and (codes := _YUAN.get(fold(name)) or read_currency(name)):
                return Found(end if direction > 0 else start, codes)
        return None

    def units_after(self, at: int) -> tuple[int, frozenset[Unit]]:
        """Where the longest name of a currency or a measure ends, and all that it may mean."""
        money, measure = self.money(at, 1), self.word("unit", at + self.folded.startswith("-", at), 1)
        if money and fold(self.typed[at : money.edge]).strip() in _YUAN:
            money = self.money(money.edge, 1) or money  # 100元人民币
        end = max((found.edge for found in (money, measure) if found), default=at)
        units = _measures(measure.values) if measure and measure.edge == end else frozenset()
        return end, units | {(MONEY, code) for code in (money.values if money and money.edge == end else ())}
