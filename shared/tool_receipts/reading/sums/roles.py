"""Gives each word of a story to the figure that it speaks of: whose fee, which discount, a price for what."""

from collections import defaultdict

from tool_receipts.reading.sums.problem import Problem, is_glue, tagged
from tool_receipts.reading.sums.terms import Term

_LEADING = (
    "operator",
    "verb",
    "up",
    "down",
    "spent",
    "have",
    "need",
    "after",
    "share",
    "split",
    "at",
    "final",
    "covering",
)
_NAMING = ("charge", "off", "net", "gross", "on_top")
_APART = ("and", "on", "at", "then", "operator", "up", "down", "after", "with", "total")
_BEFORE_ASKING = ("per", "spent", "split", "result", "repay", "price", "share", "cost", "receive")


class Roles:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._words: defaultdict[Term, list[Term]] = defaultdict(list)
        self.free: list[Term] = []
        """The words that speak of no figure beside them."""
        for word in problem.words("per", *_NAMING, *_LEADING):
            if not word.has("number", "part"):
                owner = self._owner(word)
                (self._words[owner] if owner else self.free).append(word)
        if len(problem.parts) == 1:
            self._give_to_the_only(problem.parts[0])

    def of(self, figure: Term, *tags: str) -> list[Term]:
        return tagged(self._words[figure], *tags)

    def charge(self, figure: Term) -> str | None:
        """Whether it is a tax, a tip, a fee or an extra."""
        return next((word.tags["charge"] for word in self.of(figure, "charge")), None)

    def is_a_discount(self, figure: Term) -> bool:
        return figure.tags.get("part") == "price" or figure.has("above") or bool(self.of(figure, "off"))

    def give(self, word: Term, figure: Term) -> None:
        self.free.remove(word)
        self._words[figure].append(word)

    def is_wanted(self, word: Term) -> bool:
        """It is the subject of the question: 每人多少, "what is the tip"."""
        side = self.problem.side(word, -1 if word.text.isascii() else 1)
        passed = ("result", "of", "auxiliary") if word.text.isascii() else _BEFORE_ASKING
        nearest = [term for term in side if not is_glue(term) and not term.has(*passed)][:1]
        is_of_the_next = self._touches(word, 1) and not self.problem.neighbour(word, 1).has("per")
        return bool(tagged(nearest, "ask")) and not (word.text.isascii() and is_of_the_next)

    def _give_to_the_only(self, part: Term) -> None:
        """A word apart from every figure speaks of the only one that it can: "the tip on 80 at 15%"."""
        for word in tagged(self.free, "charge", "off", "up", "down", "on_top"):
            is_another = self.is_a_discount(part) or self.charge(part) not in (None, word.tags.get("charge"))
            if not (word.has("charge") and is_another) and not self.is_a_debit(word, part):
                self.give(word, part)

    def is_a_debit(self, word: Term, part: Term) -> bool:
        """After 另收1%手续费, 扣了多少 asks what left the account, and takes nothing off."""
        return word.has("down") and word in self.problem.asked and bool(self.charge(part) and self.of(part, "up"))

    def _beside(self, word: Term, direction: int, *barriers: str) -> Term | None:
        is_barred = tagged(self.problem.side(word, direction), "ask", *barriers)
        return None if is_barred else self.problem.figure_beside(word, direction)

    def _touches(self, word: Term, direction: int) -> bool:
        is_clear = all(is_glue(term) or term.has("per", "colon") for term in self.problem.side(word, direction))
        return is_clear and self.problem.figure_beside(word, direction) is not None

    def _owner(self, word: Term) -> Term | None:
        if word.has("per"):
            return self._priced(word)
        if word.has(*_NAMING):
            return self._named(word)
        before, after = self._beside(word, -1, "and", "then"), self._beside(word, 1)
        is_trailing = word.has("trailing") or (word.has("share") and before in self.problem.parts)
        # The "raise" of "a 6% raise" is a noun.
        is_a_noun = word.has("up", "down") and not word.has("operator", "verb") and not self._touches(word, 1)
        is_trailing |= is_a_noun and word.text.isascii() and before in self.problem.parts
        if is_trailing and before and self._touches(word, -1):
            return before
        return after or (None if self.is_wanted(word) or word.has("at", "after") else before)

    def _priced(self, word: Term) -> Term | None:
        """The amount that is for each of something."""
        before = self._beside(word, -1) if self._touches(word, -1) and not word.has("leading") else None
        prices = [it for it in (before, self._beside(word, 1, "and", "total", "on")) if it and it.has("number")]
        if self.is_wanted(word):
            return None
        return next((price for price in prices if self._may_be_a_price(word, price)), None)

    def _may_be_a_price(self, word: Term, figure: Term) -> bool:
        """A count is one only as in 每箱24瓶 and "8 hours a day", where what it is for comes up again."""
        others = [term for term in self.problem.terms if term is not word]
        is_counted = any(word.tags["per"] in map(term.tags.get, ("count", "per", "noun")) for term in others)
        if not word.tags["per"] and word.start > figure.start and len(self.problem.values("count")) > 1:
            return word not in self.problem.asked or self.problem.has("ask")  # "38 people, 3 slices each."
        return not figure.has("count") or (is_counted and figure.tags["count"] != word.tags["per"])

    def _qualified(self, word: Term, before: Term | None, after: Term | None) -> Term | None:
        """The figure that is said to be with or without tax. In "original price if 45 is…", none is."""
        is_of_a_charge = self.problem.neighbour(word, -1).has("charge") and word.has("gross") and after is None
        touched = before if self._touches(word, -1) or is_of_a_charge else None  # "20% VAT included"
        if after is None or tagged(self.problem.side(word, 1), "if"):
            return touched
        # "It's 249 before 8% tax" tells of the amount, but "what is 249 before 8% tax" asks to undo the tax.
        asking = {term.clause for term in self.problem.words("ask")}
        is_told = word.has("net") and asking and word.clause not in asking
        return touched if touched and word.text.isascii() and (is_told or not after.has("part")) else after

    def _named(self, word: Term) -> Term | None:
        """A fee or a tax is a percentage beside it rather than the amount that it is charged on."""
        before, after = self._beside(word, -1, *_APART), self._beside(word, 1, "on", "and", "then")
        if word.has("net", "gross"):
            return None if self.is_wanted(word) else self._qualified(word, before, after)
        if before and before.has("part") and not (word.has("charge") and self.charge(before) and after):
            return before
        if after and after.has("part"):
            return after
        if self.is_wanted(word) and not (before and self._touches(word, -1) and self.of(before, "up", "down")):
            return None
        is_taken = before is None or before in self.problem.numbers[:1] or self.charge(before)
        return after if after and (is_taken or (self._touches(word, 1) and not self._touches(word, -1))) else before
