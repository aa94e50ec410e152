"""Tries each kind of sum on a question, and keeps the first that accounts for all of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tool_receipts.reading.sums import averages, changes, growth, interest, proportions, rates
from tool_receipts.reading.sums.expressions import expression_at
from tool_receipts.reading.sums.nodes import Node, Results, step
from tool_receipts.reading.sums.problem import HEADS, OPERATIVE, Problem, UnsureError, need, tagged
from tool_receipts.reading.sums.stories import story
from tool_receipts.reading.sums.terms import Term, term_at
from tool_receipts.reading.sums.verdicts import without_rounding, without_verdict
from tool_receipts.reading.sums.wanted import new_words

MOST_FIGURES = 26
"""As many as one calculation can take."""

Kind = Callable[[Problem], Results]

_KINDS: dict[Kind, tuple[str, ...]] = {
    interest.simple_rate: ("interest",),
    growth.yearly_change: ("yearly_change", "per"),
    growth.steady_change: ("up", "down", "yearly_change"),
    interest.interest: (*interest.SIGNS, "loan", "deposit", "how_long", "at"),
    averages.average: ("average", "median", "weight"),
    proportions.margin: ("margin",),
    proportions.split_in_ratio: ("ratio", "split"),
    changes.change_of_a_rate: ("from",),
    changes.change_by: ("what_percent",),
    changes.change: ("what_percent", "change", "up", "down"),
    proportions.share: ("what_percent", "what_multiple", "what_tenths"),
    proportions.whole_from_part: ("part",),
    story: ("number",),
    rates.in_proportion: ("ask",),
    rates.how_many_fit: ("per", "ordered"),
    changes.which_is_more: ("which",),
}
"""In the order in which they are tried, each with the tags of which a question must have one."""
_HEADINGS = (
    "ask", "command", "how_long", "average", "median", "what_percent", "yearly_change", "present", "effective",
    "margin", "ratio", "split", "compound", "enough",
)  # fmt: skip
_WANTED = ("total", "per", "result", "change", "interest", "repay", "net", "gross", "left", "charge")
_OF_THE_STORY = ("part", "verb", "gathering", "count", "function", "of", "the")
_YEARS = re.compile(r"(?:19|20)\d\d[-/](?:19|20)\d\d")
_A_CODE = re.compile(r"\d+(?:[-/]\d+)+")


class Sum(NamedTuple):
    results: Results
    notes: Sequence[str] = ()
    """The names of the messages that say what was assumed."""
    scale: str = ""
    """The power of ten that the result is wanted in: 多少万."""
    doubt: str = ""
    """The name of the message that asks what must be settled first. There are no results then."""
    unread: str = ""
    """The words that the doubt is about."""


def read_sum(terms: list[Term], base: Node | None = None, *, converts: bool = False) -> Sum | None:
    """`base` is an amount from elsewhere that the steps start from. `converts` when the result will be converted."""
    remark = tagged(terms, "remark")
    terms, places = without_rounding([term for term in terms if term not in remark])
    terms, verdict = without_verdict(terms)
    said = Problem(terms, base, converts=converts)
    figures = said.figures
    if not figures or len(figures) > MOST_FIGURES or not all(term.node for term in figures):
        return None
    # Questions that each bring their own figures are not one sum.
    if len(asks := said.words("ask")) > 1 and len({it.clause for it in asks} & {it.clause for it in figures}) > 1:
        return None
    for read, problem in _attempts(said, is_wanted=bool(verdict) or converts):
        problem.notes.clear()
        try:
            results = read(problem)
            if remark and any(node.op for node in results.values()):
                raise UnsureError.over(remark)
        except UnsureError as doubt:
            if doubt.question:
                return Sum({}, doubt=doubt.question, unread=doubt.words)
            continue
        name, first = next(iter(results.items()))
        if places:
            results[name] = step("round_to", first, places)
        is_only_a_length = any(first is term.node for term in tagged(figures, "count"))  # "Three weeks and two days."
        if converts or (results[name].op and not is_only_a_length):
            judged = verdict(first) if verdict else {}
            notes = list(dict.fromkeys(problem.notes + _how_it_was_read(said)))
            scale = "" if verdict else "".join(said.values("scale")[:1])
            return Sum(judged if "divisible" in judged else judged | results, notes, scale)
    return None


def _how_it_was_read(said: Problem) -> list[str]:
    """In a school book, 6除3 is 3 ÷ 6."""
    notes = ["with_the_asker"] * said.has("with_the_asker")
    return notes + ["divided_by" for word in said.words("operator") if word.text == "除"]


def _attempts(said: Problem, *, is_wanted: bool) -> Iterator[tuple[Kind, Problem]]:
    if not said.base:
        yield _written_out, said
    told = said
    if said.has("operator"):
        told = Problem(_with_runs_worked_out(said.terms), said.base, converts=said.converts)
    if said.base:
        yield story, told
    elif is_wanted or _is_a_request(told):
        yield from ((kind, told) for kind, signs in _KINDS.items() if told.has(*signs))


def _is_a_request(problem: Problem) -> bool:
    """A statement with figures in it, or a question for a yes or a no, is not a sum to do."""
    if not problem.has("ask", "command", "enough") and (
        problem.has("whether") or problem.terms[0].has("is", "auxiliary")
    ):
        return False
    return problem.has(*_HEADINGS) or problem.asks(*_WANTED) or all(term.tags for term in problem.terms)


def _written_out(problem: Problem) -> Results:
    """One expression that holds every figure, with nothing around it that could make it a name or another question."""
    terms = problem.terms
    starts = range(terms.index(problem.figures[0]) + 1)
    found = next(((start, *it) for start in starts if (it := expression_at(terms, start))), None)
    if found is None:
        raise UnsureError
    start, node, end = found
    inside, outside = terms[start:end], terms[:start] + terms[end:]
    if node.op == "divide" and tagged(outside, "what_percent") and not problem.parts:
        node, outside = step("percent_of", *node.of), [term for term in outside if not term.has("what_percent")]
    if node.op == "divide" and tagged(outside, "left") and not problem.parts:
        node, outside = step("remainder", *node.of), [term for term in outside if not term.has("left")]
    outside = [term for term in outside if not (node.op == "power" and term.text == "raise")]
    need(not tagged(outside, "number", "part", *(OPERATIVE - {"verb"})))
    need(all(term.has("single") for term in tagged(outside, "per")))
    around = [term for term in outside if term.clause in (inside[0].clause, inside[-1].clause) or term in problem.asked]
    # What comes before "what is" or 算一下 is only the way in, and a closing "for…" only the reason.
    opening = max((term.start for term in tagged(terms[:start], "ask", "command")), default=0)
    reason = min((term.start for term in terms[end : end + 1] if term.text == "for"), default=terms[-1].end)
    around = [term for term in around if opening <= term.start < reason]
    is_unmistakable = tagged(inside, "operator") and len(problem.figures) > 2 and not tagged(inside, "count")
    need(problem.converts or is_unmistakable or all(term.tags and not term.has("noun") for term in around))
    # "I paid 20% of 1,000. How much do I owe?"
    need(problem.converts or not tagged(inside, "part") or not new_words(problem, *HEADS, "per", "revising"))
    if tagged(inside, "up", "down", "dash"):
        # The dash of "3 nights - 450" is a pause, and that of "100-200 USD" a range.
        nouns = {term.tags.get("count") for term in problem.numbers}
        is_a_range = tagged(inside, "dash") and inside[0].end == inside[1].start and tagged(inside[2:], "money")
        need(len(nouns) <= 1 and not is_a_range)
    if _A_CODE.fullmatch("".join(term.text for term in inside)) and inside[0].end == inside[1].start:
        # 24/7, 2018-2019 and 138-0013 are sums only to someone who says so.
        need(
            problem.has("ask", "equals", "command", "what_percent")
            and not _YEARS.fullmatch("".join(it.text for it in inside))
        )
    return {"result": node}


def _with_runs_worked_out(terms: list[Term]) -> list[Term]:
    """Makes one figure of arithmetic inside a story: the "3 x 150" of "3 x 150 plus 10% tax"."""
    bare = [Term(term.start, term.end, term.text) if term.has(*_OF_THE_STORY) else term for term in terms]
    made, at = [], 0
    while at < len(terms):
        first = terms[at]
        may_start = first.has("number", "open") and not term_at(terms, at - 1).has("operator", "up", "down")
        node, end = (expression_at(bare, at) if may_start else None) or (None, at)
        if tagged(terms[at:end], "operator") and not term_at(terms, end).has("per", "charge", "off"):
            tags = {"number": ""} | ({"money": ""} if tagged(terms[at:end], "money") else {})
            made.append(Term(first.start, terms[end - 1].end, first.text, tags, node, first.clause))
            at = end
        else:
            made.append(first)
            at += 1
    return made
