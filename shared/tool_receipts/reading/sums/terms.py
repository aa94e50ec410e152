"""Cuts a question into terms: numbers, the words of a private vocabulary, and pauses."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby, pairwise
from operator import attrgetter
from pathlib import Path

from tool_receipts.normalize.numbers import Number, find_numbers
from tool_receipts.normalize.numerals import chinese_value, digits_value
from tool_receipts.reading.lexicon import Lexicon, Piece
from tool_receipts.reading.question import Extent, Reading, Span, covered
from tool_receipts.reading.sums.nodes import Node, figure

WORDS = Path(__file__).with_name("words")
COMMON_WORDS = WORDS / "common.txt"

UNLISTED = "unlisted"
"""The value of `plain` for a word that is idle to the router, but that this vocabulary does not vouch for."""

_BLANK = "\0"
_NO_WORDS = frozenset("()[]{}" + _BLANK)
_A_PLAIN_FIGURE = re.compile(r"(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d+)?")
_A_RAISED_DIGIT = re.compile(r"(?<![^\W\d_²³])[²³]")
_RAISED = {"²": "2", "³": "3"}
# Where the number reader would run two figures together: 56500，13%, 200元八折 and 80万20年.
_SEAM = re.compile(r"，(?!000)|,(?<=\d{4},)(?=\d)|,(?=\d\d?(?:\.\d+)?[%％])")
_COUNT = r"[\d.一二两三四五六七八九十]+"
_NEXT_FIGURE = re.compile(
    rf"[元块](?={_COUNT}+[^毛角分,;?!。 的是加减乘除打和换兑等合算来])|万(?={_COUNT}(?:[年期天折成%]|个月))"
)
_NEEDLESS_SPACE = re.compile(r"(?<=[^\x00-\x7f]) | (?=[^\x00-\x7f]|[%,?])|(?<=\$) ")
_NOT_SHORTENED = r"(?<!\b(?:in|ex)cl)(?<!\binc)(?<!\b(?:ex|vs|no|sq|fl|cu))"
_MARKS = re.compile(
    r"(?=[-.()\[\]{}])"  # Rules out most positions at once.
    rf"(?:(?P<dash>-)|(?P<pause>(?:(?<=[a-z][a-z])|(?<=[\d%)])){_NOT_SHORTENED}\.(?= ))"
    r"|(?P<open>[(\[{])|(?P<close>[)\]}]))"
)

Marked = tuple[Span, Mapping[str, str]]
"""A stretch that the caller has read already, with its tags."""


@dataclass(slots=True, eq=False)
class Term:
    start: int
    end: int
    text: str
    tags: dict[str, str] = field(default_factory=dict)
    """Each with its value. An unknown word has none."""
    node: Node | None = None
    """What a figure is worth. None for a word, and for a number that could not be read."""
    clause: int = 0

    def has(self, *tags: str) -> bool:
        for tag in tags:  # noqa: SIM110 - It runs hundreds of times a question, and `any` takes four times as long.
            if tag in self.tags:
                return True
        return False

    @property
    def number(self) -> Decimal | None:
        return self.node.number if self.node else None


NOTHING = Term(0, 0, "", {"pause": ""})
"""What lies beyond either end of a question."""


def term_at(terms: list[Term], index: int) -> Term:
    return terms[index] if 0 <= index < len(terms) else NOTHING


def scan(reading: Reading, lexicon: Lexicon, marked: Iterable[Marked] = ()) -> list[Term]:
    folded = reading.folded
    given = [Term(span.start, span.end, folded[span.start : span.end], dict(tags)) for span, tags in marked]
    given += _raised(reading)
    taken = covered(given)
    marks = [Term(*mark.span(), mark[0], {mark.lastgroup or "": ""}) for mark in _MARKS.finditer(folded)]
    words, listed = _words(reading, lexicon, taken, marks)
    numbers = _numbers(reading, given + listed)
    inside = covered(numbers)
    terms = numbers + given + [word for word in words if word.start not in inside]
    if marks:
        inside.update(taken, *(range(word.start + 1, word.end - 1) for word in words))
        terms += [mark for mark in marks if mark.start not in inside]
    terms.sort(key=attrgetter("start"))
    return _without_hyphens(terms, folded) if "-" in folded else terms


def _words(reading: Reading, lexicon: Lexicon, taken: set[int], marks: list[Term]) -> tuple[list[Term], list[Term]]:
    """All the words, and those of them that can be no part of a number."""
    folded, edges, tokens = reading.folded, reading.edges, lexicon.respelt(reading.tokens)
    starts = edges[::2]
    if taken:
        tokens = [_BLANK if start in taken else token for start, token in zip(starts, tokens, strict=False)]
    words, listed = [], []
    for first, end, senses in _by_sentence(lexicon, tokens, starts, marks):
        start, stop, token = starts[first], edges[2 * end - 1], tokens[first]
        if token in _NO_WORDS:
            continue
        if senses:
            tags = dict(senses)
            tags.pop("story", None)  # It is listed only to keep its characters together, and stays unknown.
        elif senses == () or not token.isalnum():
            tags = {"plain": ""}
        else:
            tags = {"plain": UNLISTED} if token.isalpha() and first in reading.once(_idle_tokens) else {}
        words.append(Term(start, stop, folded[start:stop], tags))
        if senses and "loose" not in tags:
            listed.append(words[-1])
    return words, listed


def _idle_tokens(reading: Reading) -> set[int]:
    return {at for first, end, senses in reading.pieces if senses == () for at in range(first, end)}


def _by_sentence(lexicon: Lexicon, tokens: list[str], starts: Sequence[int], marks: list[Term]) -> list[Piece]:
    """No phrase runs over a full stop, as "all in" would in "tip and all. In euros?"."""
    stops = [bisect_left(starts, mark.start) for mark in marks if mark.has("pause")]
    if not stops:
        return lexicon.split(tokens)
    return [
        (offset + first, offset + end, senses)
        for offset, stop in pairwise([0, *stops, len(tokens)])
        for first, end, senses in lexicon.split(tokens[offset:stop])
    ]


def _raised(reading: Reading) -> list[Term]:
    """Folding makes 102 of 10²."""
    return [Term(*it.span(), it[0], {"exponent": _RAISED[it[0]]}) for it in _A_RAISED_DIGIT.finditer(reading.text)]


def _without_hyphens(terms: list[Term], folded: str) -> list[Term]:
    """A dash before a figure may be a minus. Any other joins words, as in "30-year", or is a pause."""
    kept = []
    for at, term in enumerate(terms):
        if term.has("dash") and not term_at(terms, at + 1).has("number", "open", "currency", "dash", "function"):
            if folded[term.start - 1 : term.end + 1] != " - ":
                continue
            term.tags = {"pause": ""}
        kept.append(term)
    return kept


def _numbers(reading: Reading, words: list[Term]) -> list[Term]:
    """Plain figures are the reading's own. Any other number is read again, as the sum's words part it."""
    folded, numbers = reading.folded, reading.numbers
    is_plain = all(_A_PLAIN_FIGURE.fullmatch(reading.text, start, end) for start, end, _ in numbers)
    hidden = covered(words)
    if not (is_plain and hidden.isdisjoint(covered(numbers))):
        numbers = _read_again(reading, hidden)
    return [
        Term(start, end, folded[start:end], {"number": ""}, None if value is None else figure(value))
        for start, end, value in numbers
    ]


def _read_again(reading: Reading, hidden: set[int]) -> list[Number]:
    """Listed words are hidden first, so that the 千 of 千克 and the m of "5 m" count nothing."""
    characters = list(reading.folded)
    for at in (*hidden, *(seam.start() for seam in _SEAM.finditer(reading.text))):
        characters[at] = _BLANK
    text = "".join(characters)
    cuts = [0, *(cut.end() for cut in _NEXT_FIGURE.finditer(reading.folded)), len(text)]
    return [
        Number(offset + start, offset + end, value)
        for offset, stop in pairwise(cuts)
        for found in find_numbers(text[offset:stop])
        for start, end, value in _apart(found, text[offset:stop])
    ]


def _apart(number: Number, text: str) -> list[Number]:
    """Reads what is no single number: the list "88,92,79" or "120 135 150", and the 八五 of 八五折."""
    said = text[number.start : number.end]
    is_spaced = " " in said and re.fullmatch(r"\d{1,3}( [1-9]\d\d)+(\.\d+)?", said)
    if is_spaced or (number.value is None and "," in said):
        pieces = re.finditer(r"[^, ]+", said)
        return [Number(number.start + it.start(), number.start + it.end(), digits_value(it[0])) for it in pieces]
    return [number]


def digits_of(term: Term) -> list[Decimal]:
    """The two digits of 八五折 and 三七开, which are not one number."""
    digits = [chinese_value(character) for character in term.text]
    return [digit for digit in digits if digit is not None and digit < 10] if len(digits) == 2 else []


def numbered(terms: list[Term]) -> list[Term]:
    """Gives each term its clause. A pause ends the clause that it is in."""
    clause = 0
    for term in terms:
        term.clause = clause
        clause += "pause" in term.tags
    return terms


def labels_of(terms: Sequence[Term]) -> list[str]:
    """The unknown words of the clause that asks, but for those that the story has brought in."""
    asking = max(
        (term.clause for term in terms if term.has("ask", "command")), default=terms[-1].clause if terms else 0
    )
    told = {term.text for term in terms if term.clause != asking}
    runs = groupby(terms, lambda term: term.clause == asking and not term.tags and term.text not in told)
    return [quoted(run) for is_a_label, run in runs if is_a_label]


def quoted(terms: Iterable[Term]) -> str:
    return _NEEDLESS_SPACE.sub("", " ".join(term.text for term in terms)).replace(" s ", "'s ")


def clauses_of(terms: list[Term]) -> list[Extent]:
    clauses = [list(clause) for _, clause in groupby(terms, key=lambda term: term.clause)]
    return [Extent(clause[0].start, clause[-1].end) for clause in clauses]
