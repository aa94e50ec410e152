"""A question's terms, seen as a problem to solve: its figures, the words around each, and what it asks for."""

from collections.abc import Container, Iterable
from decimal import Decimal
from itertools import filterfalse
from operator import attrgetter

from tool_receipts.reading.question import lazy
from tool_receipts.reading.sums.nodes import Node, figure
from tool_receipts.reading.sums.terms import NOTHING, Term, quoted

OPERATIVE = frozenset({
    "operator", "function", "suffix", "exponent", "verb", "fold", "up", "down", "off", "charge", "split", "average",
    "median", "what_percent", "what_multiple", "left", "short", "difference", "net", "gross", "interest", "compound",
    "repay", "yearly_change", "present", "effective", "ratio", "margin", "hazard", "dash", "degree_end", "respectively",
    "proportion", "extreme", "rounding", "halves", "doubtful", "late", "enough",
    "what_tenths", "power_end", "root_of", "points", "which",
})  # fmt: skip
"""A word with one of these tags changes a sum, so a reading that has no use for it is wrong."""

HEADS = ("total", "result", "spent", "charge", "net", "gross", "left", "cost", "price", "receive")
"""A word with one of these tags can name what a sum comes to."""

_GLUE = frozenset({"plain", "if", "the", "is", "article", "open", "close"})


class UnsureError(Exception):
    """The reading does not account for the question. With a message's name, the asker can settle the doubt."""

    def __init__(self, question: str = "", words: str = "") -> None:
        self.question, self.words = question, words

    @classmethod
    def over(cls, unread: Iterable[Term]) -> "UnsureError":
        """The sum would hold, but for these words."""
        return cls("unaccounted", quoted(sorted(unread, key=attrgetter("start"))))


def need(condition: object) -> None:
    if not condition:
        raise UnsureError


def worth(term: Term) -> Node:
    if term.node is None:
        raise UnsureError
    return term.node


def tagged(terms: Iterable[Term], *tags: str) -> list[Term]:
    if len(tags) == 1:
        (tag,) = tags
        return [term for term in terms if tag in term.tags]
    wanted = set(tags)
    return [term for term in terms if not wanted.isdisjoint(term.tags)]


def is_glue(term: Term) -> bool:
    return not _GLUE.isdisjoint(term.tags) and "and" not in term.tags


def multiples(problem: "Problem") -> list[Node]:
    """The 2 of "doubled" and the 4 of 翻两番."""
    named = (name.partition(" ") for name in problem.values("function"))
    return [figure(Decimal(count)) for op, _, count in named if op == "multiply"]


class Problem:
    def __init__(self, terms: list[Term], base: Node | None = None, *, converts: bool = False) -> None:
        self.terms, self.base, self.converts = terms, base, converts
        self.figures = tagged(terms, "number", "part")
        self.numbers, self.parts = tagged(self.figures, "number"), tagged(self.figures, "part")
        self.notes: list[str] = []
        """The names of the messages that say what was assumed."""
        self._tags = {tag for term in terms for tag in term.tags}

    def has(self, *tags: str) -> bool:
        return not self._tags.isdisjoint(tags)

    def values(self, tag: str) -> list[str]:
        return [term.tags[tag] for term in tagged(self.terms, tag)] if tag in self._tags else []

    def asks(self, *tags: str) -> bool:
        return self.has(*tags) and bool(tagged(self.asked, *tags))

    def words(self, *tags: str) -> list[Term]:
        return tagged(self.terms, *tags) if self.has(*tags) else []

    def reads_only(self, *tags: str, besides: Container[Term] = ()) -> None:
        """Refuses a question with an operative word whose meaning is none of these."""
        unread = (self._tags & OPERATIVE).difference(tags)
        need(all(term.has(*tags) or term in besides for term in self.words(*unread)))

    def two_values(self) -> tuple[Term, Term]:
        """Refuses any other figure, and money beside a count."""
        need(len(self.numbers) == 2 and not self.parts)
        need(not (tagged(self.numbers, "money") and tagged(self.numbers, "count")))
        return self.numbers[0], self.numbers[1]

    def names_the_rate(self, word: Term) -> bool:
        """As the last words of "what do I pay at 11% annual interest" do."""
        is_after_it = self.figure_beside(word, -1) in self.parts and not tagged(self.side(word, -1), "ask")
        return is_after_it and word.text.isascii()

    def is_interest_earned(self, amount: Term) -> bool:
        """As in 利息是3000 and "450 interest"."""
        beside = (self.neighbour(amount, side) for side in (-1, 1))
        return any(word.tags.get("interest") == "sum" and word not in self.asked for word in beside)

    def side(self, term: Term, direction: int) -> list[Term]:
        """The words from a term outwards, as far as the next figure or the end of its clause."""
        words = self._outwards(term, direction)
        for at, word in enumerate(words):
            if word in self.figures:
                return words[:at]
        return words

    def around(self, term: Term) -> list[Term]:
        return self.side(term, -1) + self.side(term, 1)

    def figure_beside(self, term: Term, direction: int) -> Term | None:
        return next(filter(self.figures.__contains__, self._outwards(term, direction)), None)

    def neighbour(self, term: Term, direction: int) -> Term:
        """The nearest term in its clause that means something."""
        return next(filterfalse(is_glue, self._outwards(term, direction)), NOTHING)

    def between(self, first: Term, second: Term) -> list[Term]:
        start, end = sorted(map(self.terms.index, (first, second)))
        return self.terms[start + 1 : end]

    def _outwards(self, term: Term, direction: int) -> list[Term]:
        clause = self._clauses.get(term.clause, [])
        if term not in clause:
            return clause[::-1] if direction < 0 and term is not NOTHING else []  # A pause ends its clause.
        at = clause.index(term)
        return clause[at + 1 :] if direction > 0 else clause[:at][::-1]

    @lazy
    def _clauses(self) -> dict[int, list[Term]]:
        clauses: dict[int, list[Term]] = {}
        for term in self.terms:
            if "pause" not in term.tags:
                clauses.setdefault(term.clause, []).append(term)
        return clauses

    def _opens_the_last_clause(self) -> list[Term]:
        """As in "…. Value after 3 years?" and "…. Interest for 62 days?"."""
        words = self.side(self.figures[-1], -1)
        return [word for word in words if word.has("result") or (word.text == "interest" and word is words[-1])]

    @lazy
    def asked(self) -> list[Term]:
        """The words that name what is wanted: the "each" of "how much each", the 不含税 of 不含税是多少."""
        asked: list[Term] = []
        for word in self.words("ask"):
            around = [*reversed(self.side(word, -1)), word, *self.side(word, 1)]
            if word.text.isascii() and self.figure_beside(word, 1):
                around += self.side(tagged(self._outwards(word, 1), "number", "part")[-1], 1)
            elif word.text.isascii() and self.figure_beside(word, -1):
                around = around[around.index(word) :]
            asked += [term for term in around if term not in asked]
        if asked or not self.figures:
            return asked
        # With no word that asks, a heading or a closing phrase does: "Average: …", "…, total please".
        counted = {term.clause for term in self.figures}
        apart = [term for term in self.terms if term.clause not in counted and not term.has("pause")]
        tail = [term for term in self.side(self.figures[-1], 1) if term.tags or not tagged(apart, *HEADS)]
        if len(counted) > 1 and (closing := self._opens_the_last_clause()):
            return apart + closing + tail
        return apart + tail + (self.side(self.figures[0], -1) if not apart else [])
