"""Settles the words whose sense depends on their company."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from tool_receipts.reading.sums.nodes import figure
from tool_receipts.reading.sums.periods import IN_A_YEAR
from tool_receipts.reading.sums.problem import is_glue, tagged
from tool_receipts.reading.sums.terms import Term, digits_of, term_at

Tags = dict[str, str]
Sense = Callable[[list[Term], int], Tags]
"""The tags that the term at an index has in this company, or none if it keeps its own."""

_SCALES = {"万": "10000", "亿": "100000000", "万亿": "1000000000000"}
_SPLINTERS = frozenset({"up", "down", "off", "difference", "share", "split", "hazard", "loan", "deposit", "command"})
_ACTED_ON = (
    "number", "part", "currency", "ask", "charge", "off", "to", "per", "open", "function", "dash", "from", "is",
    "interest", "afterwards",
)  # fmt: skip


def with_ratios(terms: list[Term]) -> Iterator[Term]:
    """Writes out 三七开, and tells the colon of 2:5 from a pause."""
    for at, term in enumerate(terms):
        before, after = term_at(terms, at - 1), term_at(terms, at + 1)
        if term.has("number") and after.text in ("开", "分", "分成") and sum(digits := digits_of(term)) == 10:
            yield Term(term.start, term.start + 1, term.text[0], {"number": ""}, figure(digits[0]))
            yield Term(term.start + 1, term.start + 1, "", {"colon": "", "ratio": ""})
            yield Term(term.start + 1, term.end, term.text[1], {"number": ""}, figure(digits[1]))
            after.tags = {"split": ""}
            continue
        if term.has("colon") and before.has("number") and after.has("number") and term.end == after.start:
            term.tags = {"colon": "", "proportion": ""} | ({"than": ""} if term.has("than") else {})
        elif term.text == "分" and (term_at(terms, at - 2).has("colon") or _is_a_count(terms, at + 1)):
            term.tags = {"split": ""}  # The 分 of 按2:3分 and 15万分36期 is no mark out of a hundred.
        yield term


def _is_a_count(terms: list[Term], at: int) -> bool:
    noun = term_at(terms, at + 1)
    return term_at(terms, at).has("number") and noun.has("noun") and noun.text != "分"


def as_meant(terms: list[Term]) -> list[Term]:
    if splinters := [term for term in terms if len(term.text) == 1 and not _SPLINTERS.isdisjoint(term.tags)]:
        _without_splinters(terms, splinters)
    for at, term in enumerate(terms):
        if term.tags and (term.text in _OF_A_WORD or not _TWO_FACED.isdisjoint(term.tags)):
            senses = [_OF_A_WORD.get(term.text), *(sense for tag, sense in _OF_A_TAG.items() if tag in term.tags)]
            term.tags = next(filter(None, (sense(terms, at) for sense in senses if sense)), term.tags)
    return terms


def _without_splinters(terms: list[Term], splinters: list[Term]) -> None:
    """One character is a step's word only beside what it acts on. The 差 of 出差 and the 送 of 送客户 are not."""
    meant = [term for term in terms if not is_glue(term)]
    for at, term in enumerate(meant):
        if term in splinters and term.text.isalpha() and not term.text.isascii():
            before, after = term_at(meant, at - 1), term_at(meant, at + 1)
            is_a_negation = term.text in "不没未" and after.tags and not after.has("pause")
            if not (is_a_negation or after.has(*_ACTED_ON) or before.has("number", "part", "per", "of", "then")):
                term.tags = _idle_if(term.has("command", "rate_lead"))


def _idle_if(condition: object) -> Tags:
    return {"plain": ""} if condition else {}


def _which_span(terms: list[Term], at: int) -> Tags:
    """The first words of "last four months" and 满5年."""
    after = term_at(terms, at + 1)
    return _idle_if(after.tags.get("count") in IN_A_YEAR or (after.has("count") and terms[at].text.isascii()))


def _leaving(terms: list[Term], at: int) -> Tags:
    """As in "leave 7,500 for five years" and "what leaves my account"."""
    after = term_at(terms, at + 1)
    return _idle_if(after.has("number") if terms[at].text == "leave" else after.text == "my")


def _stated_rate(terms: list[Term], at: int) -> Tags:
    """The 率 of 次品率2.5%."""
    return _idle_if(term_at(terms, at + 1).has("part") and not terms[at].has("ask", "change", "percent"))


def _opening_word(terms: list[Term], at: int) -> Tags:
    return _idle_if(at == 0)


def _name_of_a_total(terms: list[Term], at: int) -> Tags:
    """With nothing to count, "the monthly total" is only the total."""
    is_a_name = terms[at].has("per") and term_at(terms, at + 1).has("total")
    return _idle_if(is_a_name and not tagged(terms, "count", "single"))


def _scale_wanted(terms: list[Term], at: int) -> Tags:
    return {"plain": "", "scale": _SCALES[terms[at].text]} if term_at(terms, at - 1).has("ask") else {}


def _net(terms: list[Term], at: int) -> Tags:
    """It is before a tax on a price, but after any other deduction."""
    is_received = tagged(terms, "income") or all(it.tags.get("charge") != "tax" for it in terms)
    return {"receive": "", "result": ""} if is_received else {}


def _gross_pay(terms: list[Term], at: int) -> Tags:
    """With no tax to work out, pay "before tax" is only the pay."""
    return _idle_if(tagged(terms, "income") and not tagged(terms, "charge", "final", "down"))


def _worth_now(terms: list[Term], at: int) -> Tags:
    """现在值34万 tells a value, and asks for none."""
    return {"era": "0"} if term_at(terms, at + 1).has("number") else {}


def _comparative(terms: list[Term], at: int) -> Tags:
    """The 多 of 比240多15% is a step, and the 便宜 of 比…便宜多少 no discount."""
    way, after = terms[at].tags["comparative"], term_at(terms, at + 1)
    if after.has("ask") and tagged(terms[:at], "than"):
        return {"comparative": way}
    is_a_step = after.has("part") and term_at(terms, at - 1).has("number") and term_at(terms, at - 2).has("than")
    is_a_step |= after.has("number") and term_at(terms, at - 1).has("era") and term_at(terms, at - 2).has("than")
    return {way: ""} if is_a_step else {}


def _shared_out(terms: list[Term], at: int) -> Tags:
    return {"split": ""} if term_at(terms, at + 1).has("ask") else {}


def _each_period(terms: list[Term], at: int) -> Tags:
    """The 各 of 连续两年各涨一成."""
    period = term_at(terms, at - 1).tags.get("count")
    return {"per": period} if period and period in IN_A_YEAR else {}


def _earnings(terms: list[Term], at: int) -> Tags:
    """What money makes at a rate of interest is that interest."""
    is_made = term_at(terms, at + 1).has("ask", "pause")
    return {"interest": "sum"} if is_made and tagged(terms, "interest", "compound") else {}


def _flat_charge(terms: list[Term], at: int) -> Tags:
    """With no time to run for, "plus 8% interest" is added once."""
    if tagged(terms, "per", "count", "compound", "what_percent", "how_long"):
        return {}
    days = [day for term in tagged(terms, "days") for day in term.tags["days"].split()]
    is_added = any(first.has("up") and second.has("part") for first, second in pairwise(terms))
    return {"charge": "extra"} if is_added and len(days) < 2 else {}


def _tax_on_an_invoice(terms: list[Term], at: int) -> Tags:
    """开6%的票."""
    is_rated = tagged(terms[max(0, at - 2) : at], "part")
    return {"charge": "tax"} if is_rated else {}


def _stated_average(terms: list[Term], at: int) -> Tags:
    """An average that is told, as in 三门课平均85分，总分多少, is a figure for each."""
    term = terms[at]
    if term.tags.keys() != {"average"} or not tagged(terms, "ask"):
        return {}
    rest = [other for other in terms[at:] if other.clause == term.clause]
    is_told = not any(other.clause == term.clause for other in tagged(terms, "ask", "command"))
    amounts = [other for other in tagged(rest, "number") if rest[rest.index(other) - 1].text != "of"]
    if not (is_told and amounts) or any(other.has("of") for other in rest[:2]):
        return {}
    return {"plain": ""} if tagged(rest[:2], "per") else {"per": "", "leading": ""}


def _rest_of_a_price(terms: list[Term], at: int) -> Tags:
    """After a down payment, the loan or the balance is what is left."""
    is_asked = any(other.clause == terms[at].clause for other in tagged(terms, "ask"))
    is_asked &= not tagged(terms, "interest", "compound")
    return {"left": ""} if is_asked and tagged(terms, "share") and len(tagged(terms, "number", "part")) == 2 else {}


def _discounting(terms: list[Term], at: int) -> Tags:
    """As in "discount 120,000 back three years at 6%"."""
    is_a_verb = at == 0 and term_at(terms, 1).has("number")
    return {"present": ""} if is_a_verb and any(term.tags.get("count") == "year" for term in terms) else {}


_OF_A_WORD: dict[str, Sense] = {
    "leave": _leaving, "leaves": _leaving, "right": _opening_word, "net": _net, "before tax": _gross_pay,
    "税前": _gross_pay, "现在值": _worth_now, "分": _shared_out, "各": _each_period, "赚": _earnings, "earn": _earnings,
    "discount": _discounting, "balance": _rest_of_a_price, **dict.fromkeys(_SCALES, _scale_wanted),
}  # fmt: skip
_OF_A_TAG: dict[str, Sense] = {
    "spanning": _which_span, "what_percent": _stated_rate, "adjective": _name_of_a_total, "comparative": _comparative,
    "late": _flat_charge, "interest": _flat_charge, "invoice": _tax_on_an_invoice, "average": _stated_average,
    "loan": _rest_of_a_price,
}  # fmt: skip
_TWO_FACED = frozenset(_OF_A_TAG)
