"""Sorts what a question says beside its figures: some of it is no part of the sum, and some may undo it."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from tool_receipts.reading.sums.events import SUBJECTS, event_in, is_unknown
from tool_receipts.reading.sums.problem import OPERATIVE, tagged
from tool_receipts.reading.sums.terms import Term, term_at

_BEARING = OPERATIVE - {"hazard"} | {
    "per", "total", "simple", "loan", "deposit", "receive", "income", "rounding", "currency", "result",
}  # fmt: skip
_OF_THE_SUM = ("number", "part", "ask", "command", "currency", "rate_word", "days", "whether")


def without_asides(terms: list[Term]) -> list[Term]:
    """Leaves out small talk and a question of another kind. A remark that may change the sum is tagged `remark`."""
    counted = _clauses(terms, "number", "part")
    strange = {term.clause for term in terms if not term.tags or "hazard" in term.tags}
    if not strange:
        return terms
    asking = _clauses(terms, "ask", "command")
    openers = [term for before, term in pairwise(terms) if before.has("pause")]
    asking = asking or _clauses([terms[0], *openers], "auxiliary") | _clauses(terms, "whether")
    is_asked = asking & counted or asking - strange
    other_questions = asking & strange - _clauses(terms, "initial", "interest") if is_asked else set()
    asides = (strange - _clauses(terms, *_BEARING) - asking | other_questions) - counted
    remark = next((said for said in _later_statements(terms, asking) if _may_change_it(said, terms)), [])
    for word in remark:
        word.tags = {"remark": ""}
    return [term for term in terms if term.clause not in asides or term in remark]


def _clauses(terms: list[Term], *tags: str) -> set[int]:
    return {term.clause for term in tagged(terms, *tags)}


def _later_statements(terms: list[Term], asking: set[int]) -> Iterator[list[Term]]:
    """Those after the first figure that have no figure, and ask nothing."""
    first = next((at for at, term in enumerate(terms) if term.has("number", "part")), len(terms))
    for clause, words in groupby(terms[first:], key=lambda term: term.clause):
        statements: list[list[Term]] = [[]]
        for word in words:
            is_a_joint = word.has("contrast") or (word.text == "and" and _opens_a_statement(terms, word))
            if is_a_joint and tagged(statements[-1], *_OF_THE_SUM):
                statements.append([])
            statements[-1] += [] if word.has("pause") else [word]
        is_a_question = clause in asking or (not asking and clause == terms[-1].clause)
        yield from (said for said in statements if said and not (is_a_question or tagged(said, *_OF_THE_SUM)))


def _opens_a_statement(terms: list[Term], link: Term) -> bool:
    after = term_at(terms, terms.index(link) + 1)
    return after.text in SUBJECTS or after.has("the", "then", "hazard") or is_unknown(after) or bool(event_in([after]))


def _may_change_it(said: list[Term], terms: list[Term]) -> bool:
    """It contradicts the story, or tells what became of something in it: "but one moved out", 鞋子后来退了."""
    if all(word.tags and not word.has("hazard") for word in said):
        return False
    is_before_the_question = any(term.start > said[-1].start for term in tagged(terms, "ask", "total", "left"))
    others = _names([term for term in terms if term.clause in _clauses(terms, "number", "part") and term not in said])
    speaks_of_it = not others.isdisjoint(_names(said)) or tagged(said, "up", "down", "off", "charge", "single")
    happens = event_in(said) or tagged(said, "hazard", "up", "down")
    return bool(tagged(said, "contrast", "alike") or (speaks_of_it and happens) or is_before_the_question)


def _names(words: list[Term]) -> set[str]:
    """English words that may name a thing, and any two Chinese characters that may."""
    names = {word.text.removesuffix("s") for word in words if word.text.isascii() and word.tags.keys() <= {"noun"}}
    names.update(word.text for word in tagged(words, "share", "bill", "interest"))
    pairs = (pair for pair in pairwise(words) if not (pair[0].tags and pair[1].tags) and not tagged(pair, "pause"))
    return names | {first.text + second.text for first, second in pairs if not second.text.isascii()}
