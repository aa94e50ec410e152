"""The names of units of measure, which questions and attested texts share."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tool_receipts.normalize.text import DATA
from tool_receipts.normalize.wordlists import read_word_list

UNIT_NAMES = DATA / "unit_names.txt"
_RAISED = {"2": "area", "3": "volume"}


class UnitName(NamedTuple):
    name: str
    kind: str
    codes: list[str]


def in_region(meanings: list[str], region: str) -> list[str]:
    """A code ends in its region where it has one: gal_uk. A region that has none of its own rules the others out."""
    own = [code for code in meanings if code.partition("/")[0].endswith(f"_{region}")]
    return own or [code for code in meanings if "_" not in code] or meanings


def unit_names() -> Iterator[UnitName]:
    """Those that are no ordinary word, alone and after a power or a region: "square feet", 台斤."""
    alone: list[UnitName] = []
    before: list[tuple[str, str, str]] = []
    kind = ""
    for tag, value, phrases in read_word_list(UNIT_NAMES):
        if tag == "kind":
            kind = value
        elif tag in ("power", "region"):
            before += [(tag, value, phrase) for phrase in phrases]
        elif "weak" not in tag:
            alone += [UnitName(phrase, kind, value.split()) for phrase in phrases]
    yield from alone
    for (tag, value, word), (name, kind, codes) in product(before, alone):
        if tag == "power" and kind == "length":
            yield UnitName(f"{word} {name}", _RAISED[value], [code + value for code in codes])
        elif tag == "region" and len(codes) > 1:
            yield UnitName(f"{word} {name}", kind, in_region(codes, value))
