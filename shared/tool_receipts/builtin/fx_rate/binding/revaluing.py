"""What an amount has gained since a rate that the asker states: 汇率6.9的时候换了1万美元，现在赚了多少."""

from decimal import Decimal
from typing import NamedTuple

from tool_receipts.builtin.fx_rate.binding.events import GAIN
from tool_receipts.reading.question import Extent, Reading, covered
from tool_receipts.reading.sums.nodes import Node
from tool_receipts.reading.sums.problem import OPERATIVE, tagged
from tool_receipts.reading.sums.terms import Term, term_at


class Revaluing(NamedTuple):
    amount: Node
    rate_now: Decimal | None
    """None for the latest published."""


def revaluing(reading: Reading, terms: list[Term]) -> Revaluing | None:
    """`terms` are without the earlier rate. They may have the amount, today's rate and the question, and no step."""
    spans = covered(Extent(*word.span()) for word in GAIN.finditer(reading.folded))
    gains = [term for term in terms if term.start in spans]
    if {word.clause for word in gains}.isdisjoint(word.clause for word in tagged(terms, "ask")):
        return None
    rest = [term for term in terms if term not in gains and not _leads_to_the_rate(term, terms)]
    amounts = tagged(rest, "money")
    others = [term for term in tagged(rest, "number", "part") if term not in amounts]
    if len(amounts) != 1 or not amounts[0].node or tagged(rest, "label", "remark", *OPERATIVE):
        return None
    now = {term.clause for term in rest if term.tags.get("era") == "0"}
    if not others:
        return Revaluing(amounts[0].node, None)
    is_todays = len(others) == 1 and others[0].tags.keys() == {"number"} and others[0].clause in now
    return Revaluing(amounts[0].node, others[0].number) if is_todays and others[0].number else None


def _leads_to_the_rate(word: Term, terms: list[Term]) -> bool:
    """The 涨 of 现在涨到7.2."""
    return word.has("up", "down") and term_at(terms, terms.index(word) + 1).has("to")
