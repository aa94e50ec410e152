"""Gives each amount the sign of its side: debit or credit, money in or out."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any

from tool_receipts.errors import RequestError
from tool_receipts.normalize.saved_tables import heading_key
from tool_receipts_local.ledgers.cells import Cells, codes_named, unmarked
from tool_receipts_local.ledgers.columns import OPPOSITES, SIDES, Columns, is_headed, side_headed, side_named
from tool_receipts_local.ledgers.files import Row
from tool_receipts_local.ledgers.labels import Certainty, labels_in, may_hold_a_label
from tool_receipts_local.ledgers.rates import LineError

Signs = Counter[tuple[str, int]]
"""How many amounts of each side are written with each sign."""

_ROWS_SAMPLED = 200
_NOT_ZERO = re.compile("[1-9１-９]").search
_NEGATIVE = re.compile("[-−–－(（]").search
_CONVENTIONS = {
    "debit": "Debits are positive and credits negative",
    "in": "Money in is positive and money out negative",
}
_CHOICE = "give --signed to take the amounts as written, or --unsigned to sign each by its side"


def _sign(cell: Any) -> int:
    text = str(cell)
    return 0 if not _NOT_ZERO(text) else -1 if _NEGATIVE(text) else 1


def _is_for_sides(heading: str) -> bool:
    return is_headed(heading, "direction") or is_headed(heading, "way")


def _positive(side: str) -> str:
    return side if SIDES[side] > 0 else OPPOSITES[side]


class Sides:
    def __init__(self, columns: Columns, cells: Cells, direction: str | None, *, signed: bool | None) -> None:
        """`direction` and `signed` are what the user said, if anything."""
        self._columns, self._cells, self._signed = columns, cells, signed
        self.convention = ""
        """What a reader of the totals must know about their signs."""
        self._pair = {at: side_headed(columns.headings[at]) for at in columns.pair or ()}
        self._is_split = len(columns.amounts) > 1
        found = [] if self._is_split or signed else self._find_directions(direction)
        self._direction = next(iter(found), None)
        self._applied: tuple[str, ...] = ()
        if self._direction is not None or self._pair:
            self._settle(is_chosen=bool(direction) or len(found) > 1)
        self.is_plain = not (self._applied or self._is_split)
        """Whether an amount with no mark is just what its cell says."""

    def _find_directions(self, named: str | None) -> list[int]:
        """The amount's, and after it any that is the balance's."""
        headings = self._columns.headings
        if named:
            found = [at for at, heading in enumerate(headings) if heading_key(heading) == heading_key(named)]
            if not found:
                raise RequestError(f"no column is headed {named!r}")
            return found[:1]
        top = list(islice(self._cells.rows(), _ROWS_SAMPLED))
        found = [at for at in range(len(headings)) if self._holds_sides(at, [row[at] for row in top])]
        found = [at for at in found if _is_for_sides(headings[at])] or found
        own = [at for at in found if not self._is_beside_a_balance(at)]
        if len(own) > 1:
            rivals = " and ".join(repr(headings[at]) for at in own)
            raise RequestError(f"{rivals} could each give the amounts' side: choose one with --direction")
        return own if own or self._pair else found

    def _holds_sides(self, at: int, cells: Row) -> bool:
        heading, columns = self._columns.headings[at], self._columns
        if at in (columns.date, columns.amount, columns.currency) or re.search("余额|balance", heading_key(heading)):
            return False
        if is_headed(heading, "direction"):
            return any(str(cell).strip() for cell in cells)
        sides = [side_named(cell) for cell in cells if type(cell) is str and cell.strip() and not _NOT_ZERO(cell)]
        is_apt = is_headed(heading, "way") or is_headed(heading, "kind")
        return any(sides) if is_apt else sides.count("") * 2 < len(sides)

    def _is_beside_a_balance(self, at: int) -> bool:
        return any(is_headed(heading, "balance") for heading in self._columns.headings[max(at - 1, 0) : at + 2])

    def _entries(self) -> Iterator[Row]:
        rows = self._cells.rows()
        while batch := list(islice(rows, _ROWS_SAMPLED)):
            if may_hold_a_label(batch):
                batch = [row for row in batch if all(it.certainty < Certainty.SURE for it in labels_in(row).values())]
            yield from batch

    def _side(self, row: Row) -> str:
        if self._direction is not None:
            return side_named(row[self._direction])
        filled = [side for at, side in self._pair.items() if _sign(row[at])]
        return filled[0] if len(filled) == 1 else ""

    def _settle(self, *, is_chosen: bool) -> None:
        """Decides whether the sides give the signs, or refuses."""
        headings, at = self._columns.headings, self._direction
        source = " and ".join(repr(headings[place]) for place in (self._pair if at is None else [at]))
        if self._is_split:
            signs = Counter((side, _sign(row[place])) for row in self._entries() for place, side in self._pair.items())
        else:
            signs = Counter((self._side(row), _sign(row[self._columns.amount])) for row in self._entries())
        sides = list(dict.fromkeys(side for (side, sign), _ in signs.most_common() if side and sign))
        is_meant = is_chosen or self._is_split or (at is not None and _is_for_sides(headings[at]))
        if is_meant and at is not None and not any(side for side, _ in signs):
            raise RequestError(
                f"nothing under {source} is read as a side, such as Dr or 贷: give --signed to ignore it"
            )
        if len(sides) < (1 if is_meant else 2):
            return
        plus = _positive(sides[0])
        is_signed = self._signed
        if is_signed is None and at is not None and not is_chosen:
            is_signed = self._is_of_something_else(at, signs, sides, source)
        if is_signed is None:
            is_signed = self._are_signed(signs, plus, source)
        if is_signed:
            self.convention = f"The amounts keep the signs they are written with, whatever is under {source}."
        else:
            self._applied = plus, OPPOSITES[plus]
            self.convention = f"{_CONVENTIONS[plus]}, by {source}."

    def _is_of_something_else(self, at: int, signs: Signs, sides: list[str], source: str) -> bool | None:
        """Debit and Credit may be the balance's side, or the kind of card."""
        heading = self._columns.headings[at]
        has_negatives = any(sign < 0 for _, sign in signs)
        if self._is_beside_a_balance(at) and _positive(sides[0]) == "debit":
            if has_negatives or len(sides) == 1:
                return True
            raise RequestError(f"{source} could be the side of the amount or of the balance: {_CHOICE}")
        if not (_is_for_sides(heading) or is_headed(heading, "kind") or has_negatives):
            raise RequestError(f"{source} may or may not be the amounts' side: {_CHOICE}")
        return None

    def _are_signed(self, signs: Signs, plus: str, source: str) -> bool:
        """A negative amount is either signed for its side already, or a reversal within that side."""
        minus = OPPOSITES[plus]
        # Chinese books reverse an entry by a negative one on the same side, 红字.
        reverses = plus == "debit" and not source.isascii()
        if not (signs[minus, -1] or signs[plus, -1]):
            return False
        is_opposed = any(not (signs[plus, sign] or signs[minus, -sign]) for sign in (1, -1))
        if is_opposed and not (reverses and self._is_split):
            return True
        is_rare = signs[minus, -1] < max(signs[minus, 1], 1) and signs[plus, -1] < max(signs[plus, 1], 1) + reverses
        if is_rare or not (signs[minus, 1] or signs[minus, -1]):
            return False
        raise RequestError(f"a negative amount could be signed already, or reverse its side by {source}: {_CHOICE}")

    def amount(self, row: Row) -> tuple[Decimal, str]:
        """Signed, with any currency that its cell names."""
        if not self._is_split:
            return self._on_side(row, self._columns.amount, self._side(row) if self._applied else "")
        parts = [self._on_side(row, at, side) for at, side in self._pair.items() if str(row[at]).strip()]
        if not parts:
            raise LineError("it has no amount")
        if len(parts) == 1:
            return parts[0]
        names = {name for value, name in parts if value and name}
        if len(names) > 1:
            raise LineError(f"its currency is given as {' and as '.join(sorted(names))}")
        return parts[0][0] + parts[1][0], next(iter(names), parts[0][1] or parts[1][1])

    def _on_side(self, row: Row, at: int, side: str) -> tuple[Decimal, str]:
        try:
            value, named = self._cells.amount(row[at])
        except LineError:
            cell, mark = unmarked(row[at])
            if not mark:
                raise
            value, named = self._cells.amount(cell)
            if self._signed and value < 0:
                return value, named
            return self._marked(value, mark, side, named or self._currency(row)), named
        if not (self._applied and value):
            return value, named
        if side not in self._applied:
            raise LineError(f"it does not say which side it is on, {' or '.join(self._applied)}")
        return (value if side == self._applied[0] else -value), named

    def _currency(self, row: Row) -> str:
        return self._cells.unit.currency if self._columns.currency is None else str(row[self._columns.currency])

    @cached_property
    def _marks(self) -> Signs:
        cells = (unmarked(row[self._columns.amount]) for row in self._entries())
        return Counter((side_named(mark), _sign(cell)) for cell, mark in cells)

    def _marked(self, value: Decimal, mark: str, side: str, currency: str) -> Decimal:
        """Of 200.00 CR. Amounts without a mark must be debits for that to be the other side from them."""
        marked = side_named(mark)
        if value < 0 or (side and (side != marked or not self._applied)):
            raise LineError(f"its amount has both {mark!r} and another sign or side")
        if not side and self._signed is not False:
            marks = self._marks
            if marks["", -1] > marks["", 1] or (marks["", 1] and not marks["credit", 1]):
                raise LineError(f"beside {mark!r}, amounts with no mark could be credits: give --unsigned if debits")
            if (
                mark in ("Cr", "cr")
                and not marks["debit", 1]
                and (not currency or "INR" in codes_named(currency.strip()))
            ):
                raise LineError(f"{mark!r} could be a credit or crores: give --unsigned if a credit")
        self.convention = self.convention or f"{_CONVENTIONS['debit']}, by the marks DR and CR."
        return value if marked == "debit" else -value
