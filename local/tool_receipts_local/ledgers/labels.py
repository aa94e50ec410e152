"""Reads the words by which a row says that it is a total or a balance."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tool_receipts.normalize.text import fold
from tool_receipts.normalize.wordlists import read_word_list
from tool_receipts_local.ledgers.cells import codes_named
from tool_receipts_local.ledgers.files import Row

KINDS = ("balance", "subtotal", "total", "remainder")
_NO_WORDS = re.compile(r"[\W\d_]+")
_APART = re.compile(r"\s*(?:[-–—:(\[]|for\b|\d)")
_LONGEST = 100


class Certainty(IntEnum):
    POSSIBLE = 1
    """It could as well begin an entry: Total Energies."""
    LIKELY = 2
    SURE = 3


class Label(NamedTuple):
    certainty: Certainty
    text: str
    kind: str
    rest: str = ""
    """Its other words, which may name an account."""


@cache
def phrases() -> dict[str, list[str]]:
    return {section.tag: section.phrases for section in read_word_list(Path(__file__).with_name("labels.txt"))}


@cache
def _pattern(*tags: str) -> re.Pattern[str]:
    """A group for each tag. Chinese may be spaced out, as in 合  计."""

    def spelt(phrase: str) -> str:
        if not phrase.isascii():
            return r"\s*".join(phrase)
        return "(?<![a-z])" + r"[\s.-]*".join(phrase.replace("sub", "sub ").split()) + "(?![a-z])"

    choices = {tag: "|".join(map(spelt, sorted(phrases()[tag], key=len, reverse=True))) for tag in tags}
    return re.compile("|".join(f"(?P<{tag}>{choice})" for tag, choice in choices.items()))


def words_of(text: str) -> str:
    """Without digits, periods and the like, so that "6100 Travel" is the account of "Total for Travel, June"."""
    return _NO_WORDS.sub(" ", _pattern("period", "filler").sub(" ", fold(text))).strip()


def _run_together(cells: Row) -> str:
    try:
        text = "|".join(cells)
    except TypeError:
        text = "|".join([cell for cell in cells if type(cell) is str])
    return text.lower().replace(" ", "").replace("\u3000", "").replace("\xa0", "")


@cache
def _stems() -> re.Pattern[str]:
    return re.compile("|".join(phrases()["stem"]))


def may_hold_a_label(rows: Iterable[Row]) -> bool:
    """Over many rows, a search for each stem is faster than one for them all."""
    return any(map(_run_together(list(chain.from_iterable(rows))).__contains__, phrases()["stem"]))


def labels_in(row: Row) -> dict[int, Label]:
    """By column."""
    if not _stems().search(_run_together(row)):
        return {}
    return {at: label for at, cell in enumerate(row) if type(cell) is str and (label := _label(cell))}


@lru_cache(maxsize=1 << 12)
def _label(cell: str) -> Label | None:
    if len(cell) > _LONGEST or not _stems().search(_run_together([cell])):
        return None
    text, folded = cell.strip(), fold(cell)
    if not (found := _pattern(*KINDS).search(folded)):
        return None
    kind, others = str(found.lastgroup), _pattern(*KINDS).sub(" ", folded)
    rest = words_of(others)
    if not rest or codes_named(rest):
        is_bare = not (rest or _pattern("period", "filler").search(others) or re.search(r"[$€£¥]|\d[-/.]\d", others))
        # Total is also a supplier.
        is_a_name = is_bare and (kind == "remainder" or (kind == "total" and found[0].isascii()))
        return Label(Certainty.LIKELY if is_a_name else Certainty.SURE, text, kind)
    before, after = folded[: found.start()], folded[found.end() :]
    leads, ends = (not (words := words_of(side)) or bool(codes_named(words)) for side in (before, after))
    # Chinese puts an account before the label, so 合计三人餐费 is an entry.
    is_apart = leads and bool(_APART.match(after))
    if kind == "remainder" or not (ends or is_apart or (leads and found[0].isascii())):
        return Label(Certainty.POSSIBLE, text, kind, rest) if is_apart else None
    if kind == "total":
        return Label(Certainty.POSSIBLE, text, kind, rest)
    return Label(Certainty.SURE if is_apart or kind == "subtotal" else Certainty.LIKELY, text, kind, rest)
