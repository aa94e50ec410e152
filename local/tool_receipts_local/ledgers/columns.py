"""Finds a ledger's header, and in it the date, the amount and the currency."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import accumulate, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from tool_receipts.errors import RequestError
from tool_receipts.normalize.saved_tables import heading_key
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.wordlists import read_word_list
from tool_receipts_local.ledgers.files import Row

ROLES = ("date", "amount", "currency")
_ROWS_ABOVE = 50
_NOTE = re.compile(r"[(\[].*|[*:.]+$")
_MINOR_UNIT = re.compile(r"(?<![a-z])(?:cents|pence|minor.units?)|[(:/美欧]\s*分\s*\)?$")
_AMOUNT_WORDS = "amount|amt|original|foreign|transaction|金额|发生额?|本期|交易|原币|外币|本位币|本币"
SIDES = {"debit": 1, "credit": -1, "in": 1, "out": -1}
OPPOSITES = {"debit": "credit", "credit": "debit", "in": "out", "out": "in"}


class Columns(NamedTuple):
    above: int
    """How many rows come before the header."""
    header: Row
    date: int
    amount: int
    currency: int | None
    """Without one, each amount or its heading must name its currency."""
    headings: list[str]
    """The header's cells, each with any subheading."""
    pair: tuple[int, int] | None
    """Columns of debits and of credits, or of money in and out. `amount` is the first, or a column of its own."""

    @property
    def amounts(self) -> tuple[int, ...]:
        return self.pair if self.pair and self.amount in self.pair else (self.amount,)


@cache
def _names() -> dict[str, list[str]]:
    sections = read_word_list(Path(__file__).with_name("headings.txt"))
    return {section.tag: list(map(heading_key, section.phrases)) for section in sections}


def is_headed(heading: Any, tag: str) -> bool:
    return not _spellings(heading).isdisjoint(_names()[tag]) or heading_key(str(heading)) in _names()[tag]


@lru_cache(maxsize=1024)
def side_named(cell: Any) -> str:
    """One of SIDES, or nothing."""
    spellings = _spellings(cell)
    sides = [side for side in SIDES if not spellings.isdisjoint(_names()[side])]
    return sides[0] if len(sides) == 1 else ""


@lru_cache(maxsize=1024)
def is_void(status: Any) -> bool:
    return _says(status, "void")


def side_headed(heading: Any) -> str:
    """A column headed Receipt holds their numbers."""
    key = heading_key(str(heading))
    return "" if key == "receipt" else side_named(re.sub(_AMOUNT_WORDS, "", key))


def find_columns(rows: Iterable[Row], named: Mapping[str, str | None]) -> Columns:
    """`named` has the headings that the user gave, by role."""
    top = list(islice(rows, _ROWS_ABOVE))
    if not any(map(any, top)):
        raise RequestError("the ledger is empty")
    headers = list(map(_with_subheadings, top, [*top[1:], []]))
    found = [{role: _matches(row, role, named[role]) for role in ROLES} for row in headers]
    above = max(range(len(top)), key=lambda at: (sum(map(bool, found[at].values())), any(top[at])))
    header = headers[above]
    places = _paired(header, found[above]) | {"date": _plainest(header, found[above]["date"], "date")}
    headings = ", ".join(filter(None, header))[:300]
    for role in ROLES:
        if len(places[role]) > 1:
            rivals = " and ".join(repr(header[at]) for at in places[role])
            raise RequestError(f"{rivals} could each be the {role}: choose one with --{role}")
        if not places[role] and (role != "currency" or named[role]):
            fault = f"headed {named[role]!r}" if named[role] else f"the {role}: name it with --{role}"
            raise RequestError(f"no column is {fault}. The headings are: {headings}")
    amount, pairs = places["amount"][0], _pairs(header)
    if _MINOR_UNIT.search(fold(header[amount])):
        raise RequestError(f"the amounts under {header[amount]!r} must be in whole units, such as dollars or 元")
    pair = next((pair for pair in pairs if amount in pair), next(iter(pairs), None))
    amount = pair[0] if pair and amount in pair else amount
    padded = top[above] + [""] * (len(header) - len(top[above]))
    return Columns(above, padded, places["date"][0], amount, next(iter(places["currency"]), None), header, pair)


def _with_subheadings(row: Row, below: Row) -> list[str]:
    """借方, merged over 原币 and 本币, gives 借方 原币 and 借方 本币."""
    upper, lower = ([str(cell) for cell in each] for each in (row, below))
    is_split = any(under.strip() and side_headed(over) for over, under in zip(upper, lower, strict=False))
    if not is_split or re.search(r"\d", "".join(lower)):
        return upper
    both = list(zip_longest(upper, lower, fillvalue=""))
    merged: Iterable[str] = accumulate((over for over, _ in both), lambda left, over: over or left)
    return [f"{wide} {under}".strip() if under else over for wide, (over, under) in zip(merged, both, strict=True)]


def _pairs(header: Row) -> list[tuple[int, int]]:
    """Each column of a positive side, with the one of the opposite side that is of the same sum."""
    sides = {at: side for at, heading in enumerate(header) if (side := side_headed(heading))}
    sums = {at: (_says(header[at], "as_spent"), _says(header[at], "already_converted")) for at in sides}
    pairs = []
    for plus in [at for at in sides if SIDES[sides[at]] > 0]:
        twins = [at for at in sides if sides[at] == OPPOSITES[sides[plus]] and sums[at] == sums[plus]]
        if twins:
            pairs.append((plus, twins[0]))
            del sides[twins[0]]
    return pairs


def _spellings(heading: Any) -> set[str]:
    """Of 金额（万元）, and of "Date / 日期"."""
    return set(_NOTE.sub("", heading_key(str(heading))).split("/"))


def _says(heading: Any, tag: str) -> bool:
    key = heading_key(str(heading))
    return any(words in key for words in _names()[tag])


def _matches(row: Row, role: str, named: str | None) -> list[int]:
    if named:
        return [at for at, cell in enumerate(row) if heading_key(str(cell)) == heading_key(named)]
    found = [at for at, cell in enumerate(row) if is_headed(cell, role) and not _says(cell, "already_converted")]
    if role != "amount":
        return found
    pairs = [pair for pair in _pairs(row) if not _says(row[pair[0]], "already_converted")]
    # Beside columns of the sums as spent, a plain Amount is a rival. Otherwise they only give its side.
    rivals = [plus for plus, _ in pairs if not found or _says(row[plus], "as_spent")]
    return sorted({*found, *rivals} - {minus for _, minus in pairs})


def _plainest(header: Row, places: list[int], role: str) -> list[int]:
    return [at for at in places if not _spellings(header[at]).isdisjoint(_names()[role][:2])] or places


def _paired(header: Row, places: Mapping[str, list[int]]) -> dict[str, list[int]]:
    """The amount and the currency of one and the same sum. Where that is unclear, a role keeps several columns."""
    roles = ("amount", "currency")
    spent = {role: [at for at in places[role] if _says(header[at], "as_spent")] for role in roles}
    plain = {role: _plainest(header, [at for at in places[role] if at not in spent[role]], role) for role in roles}
    if all(plain.values()) and (spent["currency"] or not spent["amount"]):
        return plain
    return spent if all(spent.values()) else {role: sorted(plain[role] + spent[role]) for role in roles}
