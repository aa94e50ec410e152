"""What a question wants done with its result: rounded, or held against a figure for a yes or a no."""

from collections.abc import Callable

from tool_receipts.reading.sums.nodes import Node, Results, figure, step
from tool_receipts.reading.sums.problem import is_glue, tagged, worth
from tool_receipts.reading.sums.terms import Term, term_at

Verdict = Callable[[Node], Results]

_CLOSING = ("whether", "pause", "divisible", "on", "at", "of", "label", "rate_word", "era")


def without_rounding(terms: list[Term]) -> tuple[list[Term], Node | None]:
    """Takes out 保留两位小数 and "to the nearest whole number", and gives the number of places."""
    for word in tagged(terms, "rounding"):
        count = term_at(terms, terms.index(word) - 1)
        if word.tags["rounding"]:
            return [term for term in terms if term is not word], figure(int(word.tags["rounding"]))
        if count.has("single") or count.number is not None:
            return [term for term in terms if term not in (word, count)], count.node or figure(1)
    return terms, None


def is_for_yes_or_no(terms: list[Term]) -> bool:
    """Only a question with no unknown word gets one: "is the fee more than 5% of 200" is the documents'."""
    is_asked = tagged(terms, "whether") or term_at(terms, 0).has("is", "auxiliary")
    return bool(is_asked) and all(term.tags for term in terms) and not tagged(terms, "ask")


def without_verdict(terms: list[Term]) -> tuple[list[Term], Verdict | None]:
    """Takes out the figure that is offered: "is 17 × 3 more than 50", 三乘七等于二十一吗."""
    if not is_for_yes_or_no(terms) or len(figures := tagged(terms, "number", "part")) < 2:
        return terms, None
    offered, at = figures[-1], terms.index(figures[-1])
    if not all(is_glue(term) or term.has(*_CLOSING) for term in terms[at + 1 :]):
        return terms, None
    if tagged(terms, "divisible") and len(figures) == 2:
        operator = Term(offered.start, offered.start, "", {"operator": "remainder"})
        return [figures[0], operator, offered], lambda result: {"divisible": result}
    relations = tagged(terms[terms.index(figures[-2]) : at], "relation")[-1:]
    if not relations and not (terms[0].has("is") and terms[at - 1] is figures[-2]):
        return terms, None
    relation = relations[0].tags["relation"] if relations else "is_equal"
    rest = [term for term in terms[:at] if term not in relations]
    return rest, lambda result: {"verdict": step(relation, result, worth(offered))}
