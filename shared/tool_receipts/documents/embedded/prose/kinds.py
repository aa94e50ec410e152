"""Whether a sentence has the kind of thing that a question asks for, and the question's own phrasing."""

import re

from tool_receipts.documents.embedded.prose.weights import Features
from tool_receipts.documents.terms import is_han, words
from tool_receipts.normalize.numerals import SCALE_WORDS, SMALL_WORDS
from tool_receipts.normalize.text import fold

_DATE = re.compile(
    r"\d+ ?[年月日号天点]|世纪|[周每期][一二三四五六日周天]"
    r"|\b\d+(?:s|th)?\b|\bcentury|day\b|\b(?:after|before|during|until)\b"
)
_IN_WORDS = "|".join([*SMALL_WORDS, *(word for word in SCALE_WORDS if len(word) > 4), "once|twice|half|free"])
_NUMBER = re.compile(rf"\d+|[两二三四五六七八九十百千万半]|一[个天年次周]|\b(?:{_IN_WORDS})")
_CAUSE = re.compile(r"因|由于|为了|所以|\b(?:because|due to|since|in order|so that|result)")
_EXPECTED = [
    (re.compile(r"什么时[候间]|何时|哪一?[年天]|^when\b|\b(?:what|which) (?:year|date|century)"), _DATE),
    (re.compile(r"多少|几|多[久长大高远]|\bhow (?:many|much|long|old|far)\b|\bpercent"), _NUMBER),
    (re.compile(r"为什么|为何|原因|^why\b"), _CAUSE),
]
"""What a question asks for, and what a sentence that gives it holds."""
_MUST_HOLD = (
    (re.compile("[是为有]多少"), re.compile(r"[\d一两二三四五六七八九十百千万半零]")),
    (
        re.compile(r"^(?!why).*\b(?:what|the|as an?) (?:percentage|proportion) of\b"),
        re.compile(r"%|per ?cent|\b(?:half|third|quarter|fifth|tenth|all|most|majority)s?\b"),
    ),
)
"""A question that asks for a number or a share, and what a quotation cannot do without."""


def lacks_the_figure(question: str, quotation: str) -> bool:
    return any(asks.search(fold(question)) and not holds.search(fold(quotation)) for asks, holds in _MUST_HOLD)


class Asked:
    def __init__(self, question: str) -> None:
        self._folded = fold(question)
        self._kind = next((kind for asks, kind in _EXPECTED if asks.search(self._folded)), None)
        terms = words(self._folded)
        self._length = 3 if any(map(is_han, terms)) else 2
        self._phrases = self._phrases_in(terms)

    def _phrases_in(self, terms: list[str]) -> set[tuple[str, ...]]:
        return set(zip(*(terms[at:] for at in range(self._length)), strict=False))

    def features(self, text: str) -> Features:
        """`phrasing` is the share of the question's pairs of words, or runs of three characters, that the text has."""
        folded = fold(text)
        return {
            "phrasing": len(self._phrases & self._phrases_in(words(folded))) / (len(self._phrases) + 1),
            "lacking_kind": self._kind is not None and all(each in self._folded for each in self._kind.findall(folded)),
        }
