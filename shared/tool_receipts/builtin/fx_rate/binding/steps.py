"""Reads the steps on top of a conversion: fees, tax, quantities, splitting, totals and a stated rate."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from tool_receipts.builtin.fx_rate.binding.money import Money
from tool_receipts.builtin.fx_rate.binding.names import moneys_in
from tool_receipts.builtin.fx_rate.binding.revaluing import Revaluing, revaluing
from tool_receipts.builtin.fx_rate.binding.sides import Exchange, is_target
from tool_receipts.builtin.fx_rate.binding.stated_rates import StatedRate, without_rate
from tool_receipts.reading.question import Extent, Hit, Reading, covered
from tool_receipts.reading.sums.cited import CitedSum, read_cited_sum
from tool_receipts.reading.sums.nodes import Node, figure, leaves
from tool_receipts.reading.sums.problem import OPERATIVE, tagged
from tool_receipts.reading.sums.reader import Sum, read_sum
from tool_receipts.reading.sums.revisions import with_figures_of
from tool_receipts.reading.sums.scanning import terms_of
from tool_receipts.reading.sums.terms import Marked, Term

_OF_THE_RATE = ("fx", "rate", "fx_ecb", "fx_kind", "central_parity", "period_end", "period_start")
_NOT_MONEY = frozenset({"change", "share", "tenths", "multiple", "margin", "markup", "yearly_change"})
_OF_THE_DAY = frozenset({"label", "era", "month", "year", "before_year", "days", "doubtful"})
_DONE = re.compile("^(?:was|bought|paid|got|(?:ex)?changed|converted)$|[了时]")
_SUMS_UP = frozenset({"add", "subtract", "distance", "mean", "median", "is_more", "is_less", "is_at_least"})


class Steps(NamedTuple):
    sum: Sum
    """The unit of each amount in it is its place among `moneys`."""
    moneys: list[Money]
    exchange: Exchange
    rate: StatedRate | None
    words: list[Term]
    """What the steps say, which leaves the amounts, the currencies and the day to be read as ever."""
    used: list[Term]
    terms: Sequence[Term] = ()
    since: Revaluing | None = None
    """The rate is then an earlier one, and what the amount has gained is wanted."""


def read_steps(reading: Reading) -> Steps | None:
    """None when there is nothing to do but convert, or when any part of the sum is in doubt."""
    moneys = reading.once(moneys_in)
    said = terms_of(reading, _marked(reading, moneys))
    terms, rate = without_rate(said)
    is_past = bool(rate) and _is_of_the_past(said, terms)
    since = revaluing(reading, terms) if is_past else None
    found, units = Sum({"revalued": since.amount}) if since else read_sum(terms, converts=True), _units(terms)
    if (found is None and _is_worked_on(terms)) or (found and _has_several_days(terms)):
        found = Sum({}, doubt="unsure_steps")
    # The rate of "I bought 1,000 USD at 6.9, what is it worth now?" is not the one to convert at.
    if (_agreed_rates(reading) and not rate) or (is_past and not since and "now" in reading.hits):
        return None
    if found is None or not units or not all(map(str.isdecimal, units)) or _has_a_stray_amount(terms, found):
        return None
    sources = [moneys[int(unit)] for unit in units]
    of_the_rate = [moneys[at] for at in rate.names] if rate else []
    targets = _targets(reading, [moneys[int(term.tags["currency"])] for term in tagged(terms, "alone")], sources)
    targets = targets or [money for money in of_the_rate if money.codes != sources[0].codes][-1:]
    if "verdict" in found.results:
        targets = targets or sources[-1:]
    if len(targets) > 1 or not (found.doubt or _is_a_sum_of_money(found, rate or tagged(terms, "count", "part"))):
        return None
    words = [
        term
        for term in tagged(said, "number", "part", "per", "than", "comparative", *OPERATIVE)
        if not term.has("money", "ask")
    ]
    used = [term for term in said if term.tags.keys() - _OF_THE_DAY and not term.has("rate_word", "remark")]
    used += tagged(said, "era") if tagged(said, "days") else []  # Beside the rate's own day, 这周 is the story's.
    used += [term for term in said if rate and term not in terms] + _describing(reading, said)
    if since:
        words = used = [term for term in said if not term.has("money", "currency", "rate_word")]
    targets = [money.counting(None) if money.amount else money for money in targets]
    return Steps(found, moneys, Exchange(sources, targets), rate, words, used, terms, since)


def read_further(earlier: Steps | None, exchange: Exchange, reading: Reading) -> Steps | None:
    """A follow-up with another figure for the last sum, or more steps on the last amount: 那5晚呢, "split by 4"."""
    if earlier and earlier.since:
        return None
    moneys = earlier.moneys if earlier else exchange.sources
    said = reading.once(moneys_in)
    terms = terms_of(reading, _marked(reading, said, len(moneys)))
    if earlier and not said and (changed := with_figures_of(earlier.terms, terms)):
        found = read_sum(changed, converts=True)
        return found and earlier._replace(sum=found, used=terms, terms=changed)
    base = next(iter(earlier.sum.results.values()), None) if earlier else _amount_of(exchange.sources)
    if base is None or tagged(terms, "alone", "label") or not all(term.tags for term in terms):
        return None
    found = read_sum(terms, base, converts=True)
    if found is None:
        return None
    if any(set(_bare_terms(node)) - set(_bare_terms(base)) for node in found.results.values()):
        if tagged(terms, "total", "left"):
            return None  # 加上运费一共139呢 gives a new amount.
        found = Sum({}, doubt="which_currency")  # After a conversion, a bare amount could be in either.
    sides = Exchange([*exchange.sources, *said], exchange.targets)
    return Steps(found, [*moneys, *said], sides, earlier.rate if earlier else None, [], terms)


def _amount_of(sources: list[Money]) -> Node | None:
    amount = sources[0].amount if len(sources) == 1 else None
    return figure(amount.value, "0") if amount and amount.value else None


def _is_worked_on(terms: list[Term]) -> bool:
    """A percentage beside an amount, a price with a count, and a total are sums even where they cannot be read."""
    priced = {term.clause for term in tagged(terms, "money")}
    beside = [term for term in terms if term.clause in priced]
    is_a_price = any(not term.has("single") for term in tagged(beside, "per")) and tagged(beside, "count")
    bare = [term for term in terms if term.tags.keys() == {"number"}]
    counted = {term.clause for term in tagged(terms, "number")}
    # 每平米5万元，合每平方英尺多少美元 changes the unit too.
    units = {term.tags["per"] for term in tagged(terms, "per") if term.text.startswith("每")}
    wants_a_total = any(word.clause not in counted for word in tagged(terms, "total"))
    return bool(is_a_price or len(units) > 1 or tagged(beside, "part") or (bare and wants_a_total))


def _is_of_the_past(said: list[Term], rest: list[Term]) -> bool:
    """Whether the rate, which is all that `rest` lacks, is told with something that was done."""
    told = {term.clause for term in tagged(said, "number") if term not in rest}
    return any(_DONE.search(word.text) for word in said if word.clause in told)


def _has_several_days(terms: list[Term]) -> bool:
    """A sum is converted at one day's rates, so amounts that each have their day are not added."""
    priced = {term.clause for term in tagged(terms, "money")}
    days = {term.text for term in tagged(terms, "label") if term.clause in priced and not term.has("year")}
    return len(days) > 1 and len(tagged(terms, "money")) > 1


def read_later_steps(reading: Reading) -> CitedSum | None:
    """Those on a document's figure, which is converted first."""
    return read_cited_sum(reading, _marked(reading, reading.once(moneys_in)))


def _describing(reading: Reading, terms: list[Term]) -> list[Term]:
    """The unknown words that say what a figure is for, or stand inside the rate's name. Others are left unread."""
    decisive = covered(reading.all("decisive"))
    told: set[str] = set()
    for _, group in groupby(terms, key=lambda term: term.clause):
        clause = list(group)
        for last in tagged(clause, "number", "part")[-1:]:
            requests = tagged(clause[clause.index(last) :], "ask", "alone", "rate_word", "label")
            told.update(term.text for term in clause if not requests or term.start < requests[0].start)
        threes = zip(clause, clause[1:], clause[2:], strict=False)
        told.update(term.text for before, term, after in threes if before.has("rate_word") and after.has("rate_word"))
    return [term for term in terms if not term.tags and term.text in told and term.start not in decisive]


def _marked(reading: Reading, moneys: list[Money], first: int = 0) -> list[Marked]:
    marked: list[Marked] = []
    for at, money in enumerate(moneys, first):
        name = {"currency": str(at)}
        if money.amount is None:
            marked.append((money, name | {"alone": ""}))
            continue
        before, after = Extent(money.start, money.amount.start), Extent(money.amount.end, money.end)
        if before.start < before.end:
            marked.append((before, name | {"leading": ""}))
        if after.start < after.end or before.start >= before.end:
            marked.append((Extent(after.start, max(after)), name))
    words = reading.all(*_OF_THE_RATE) + _agreed_rates(reading)
    averages = [hit for hit in reading.all("fx_focus") if hit.value == "average"]
    words += [hit for hit in averages if reading.after(hit.end, *_OF_THE_RATE)]
    return marked + [(word, {"rate_word": ""}) for word in {word[:2]: word for word in words}.values()]


def _agreed_rates(reading: Reading) -> list[Hit]:
    """约定汇率 and "the contract rate" are a document's, unless the question goes on to give them."""
    return [hit for hit in reading.all("source") if hit.value == "fx_rate"]


def _units(terms: list[Term]) -> list[str]:
    return [leaf.unit for term in tagged(terms, "money") if term.node for leaf in leaves(term.node) if leaf.unit]


def _targets(reading: Reading, moneys: list[Money], sources: list[Money]) -> list[Money]:
    named = list({money.codes: money for money in moneys if not money.amount}.values())
    if len(named) > 1:
        named = [money for money in named if money.usual != "CNY"]  # 合人民币多少元
    if len(named) > 1:
        named = [money for money in named if is_target(reading, money)] or named
    if len(named) > 1:
        named = [money for money in named if all(money.codes != source.codes for source in sources)]
    return named


def _is_a_sum_of_money(found: Sum, other_figures: object) -> bool:
    """With no step, the other figures only describe the amount, or give the rate."""
    name, node = next(iter(found.results.items()))
    # No rate makes two amounts exactly equal, so "is $100 720 yuan" gets the conversion itself.
    return name not in _NOT_MONEY and node.op != "is_equal" and bool(node.op or other_figures)


def _has_a_stray_amount(terms: list[Term], found: Sum) -> bool:
    """An amount with no currency is in the one before it, unless another has been named since."""
    bare = {id(each) for node in found.results.values() for each in _bare_terms(node)}
    for at, term in enumerate(terms):
        if term.node and id(term.node) in bare:
            named = [other for other in terms[:at] if other.has("currency", "money")]
            if len(tagged(named, "money")) != len(named) or (len(set(_units(terms))) > 1 and not named):
                return True
    return False


def _bare_terms(node: Node) -> list[Node]:
    inner = [each for operand in node.of for each in _bare_terms(operand)]
    return inner + [operand for operand in node.of if node.op in _SUMS_UP and not operand.op and not operand.unit]
