"""Turns the steps on top of a conversion into calls, with a formula that says where each amount is converted."""

from collections.abc import Callable

from tool_receipts.asker import Asker
from tool_receipts.builtin.fx_rate.binding.money import MESSAGES, Money
from tool_receipts.builtin.fx_rate.binding.revaluing import Revaluing
from tool_receipts.builtin.fx_rate.binding.sides import Exchange
from tool_receipts.builtin.fx_rate.binding.stated_rates import StatedRate, directed
from tool_receipts.builtin.fx_rate.binding.steps import Steps
from tool_receipts.calculations.algebra import PERCENT
from tool_receipts.normalize.currencies import home_currency
from tool_receipts.reading.sums.cited import CitedSum
from tool_receipts.reading.sums.nodes import Node, conversion, formula_of, step
from tool_receipts.reading.sums.reader import Sum
from tool_receipts.reading.sums.remarks import assumptions, question_back
from tool_receipts.schemas.formula import Formula
from tool_receipts.schemas.plan import Call, clarify

_CONVERTED = "converted"

RateCall = Callable[[Money, Money | None], Call]


def with_later_steps(later: CitedSum, call: Call) -> list[Call]:
    formula = formula_of(dict([next(iter(later.sum.results.items()))]))
    working: Call = {"tool": "fx_rate", "params": {}, "formula": formula, "computed": True}
    return [call | {"name": _CONVERTED}, working | {"takes": {"amount": _CONVERTED}}]


def with_steps(
    steps: Steps, exchange: Exchange, rate_call: RateCall | None, asker: Asker, notes: list[str]
) -> list[Call]:
    """A call for the rate of each currency, the first with the formula. A stated rate needs no receipt."""
    if rate_call is None or exchange.sources != steps.exchange.sources or len(exchange.targets) > 1:
        return [clarify("fx_rate", {}, ["amount"], asker.phrase(MESSAGES.what_amount))]
    target = next(iter(exchange.targets), None)
    sources = {str(steps.moneys.index(money)): _narrowed(money, exchange) for money in exchange.sources}
    result = next(iter(steps.sum.results.values()), None)
    if result and not result.op and not steps.rate and (money := sources.get(result.unit or "")) and money.amount:
        return [rate_call(money.counting(money.amount._replace(value=result.number)), target)]
    calls = {unit: rate_call(money.counting(None), target) for unit, money in sources.items()}
    quotes = {call["params"]["quote"] for call in calls.values() if "quote" in call["params"]}
    # An amount that is in the target already needs no rate.
    foreign = [call for call in calls.values() if call["params"].get("base") not in quotes]
    if not foreign:
        return list(calls.values())[:1]
    if unready := [call for call in foreign if "problem" in call and not (steps.rate and len(call["params"]) > 1)]:
        return unready[:1]
    first = foreign[0]
    if steps.sum.doubt:
        return [question_back("fx_rate", first["params"], steps.sum, asker)]
    codes = {unit: call["params"]["base"] for unit, call in calls.items()}
    pair = {side: first["params"][side] for side in ("base", "quote")}
    rate = directed(steps.rate, pair["base"], pair["quote"], steps.moneys) if steps.rate else None
    if steps.rate and (rate is None or len(set(codes.values()) - quotes) > 1):
        return [clarify("fx_rate", pair, ["formula"], asker.phrase(MESSAGES.which_way, **pair))]
    if steps.since and rate:
        return [_revaluation(steps.since, rate, first, asker)]
    converter, results = _Converter(codes, pair["quote"], rate), steps.sum.results
    # Each share of a split in a ratio is wanted, as is the margin of a yes or a no. Otherwise only the first result is.
    names = [name for name in results if name.startswith(("portion", "verdict", "short"))] or [*results][:1]
    formula = formula_of({name: converter.in_target(results[name]) for name in names}, target.scale if target else "")
    notes += assumptions(steps.sum, asker)
    if rate:
        return [{"tool": "fx_rate", "params": pair, "formula": formula, "computed": True}]
    rates = [_with_amount(call, formula) for call in {call["params"]["base"]: call for call in foreign}.values()]
    return [rates[0] | {"formula": formula}, *rates[1:]]


def _revaluation(since: Revaluing, rate_then: Node, call: Call, asker: Asker) -> Call:
    """It is foreign money that gains or loses, and two stated rates must be the same way round."""
    base, quote = call["params"]["base"], call["params"]["quote"]
    pair, amount = {"base": base, "quote": quote}, since.amount._replace(unit=base)
    rate_now = directed(StatedRate(since.rate_now), base, quote, []) if since.rate_now else None
    if base == home_currency(asker) or (since.rate_now and (rate_now is None or rate_now.unit != rate_then.unit)):
        return question_back("fx_rate", pair, Sum({}, doubt="unsure_steps"), asker)
    now = conversion(amount, quote, rate_now) if rate_now else conversion(amount, quote)
    formula = formula_of({"revalued": step("subtract", now, conversion(amount, quote, rate_then))})
    if rate_now:
        return {"tool": "fx_rate", "params": pair, "formula": formula, "computed": True}
    return call | {"formula": formula}


def _with_amount(call: Call, formula: Formula) -> Call:
    """A call names its amount as any other does, if it converts one of the question's as it stands."""
    converted = [each["of"][0] for each in formula["steps"] if each["op"] == "convert"]
    amounts = [it["value"] for it in converted if it.get("unit") == call["params"]["base"] and "value" in it]
    return call | {"amount": amounts[0]} if len(amounts) == 1 else call


def _narrowed(money: Money, exchange: Exchange) -> Money:
    """The $ of "850 EUR in USD, out of my $1,500" is the dollar that the question names."""
    others = [other for other in exchange.sources if not set(other.codes) & set(money.codes)]
    named = [*exchange.sources, *(exchange.targets if others else ())]
    return next((other for other in named if len(other.codes) == 1 and other.codes[0] in money.codes), money)


class _Converter:
    """Converts as late as it can, so that a rounded amount is never multiplied."""

    def __init__(self, codes: dict[str, str], target: str, rate: Node | None) -> None:
        self._codes, self._target, self._rate = codes, target, (rate,) if rate else ()
        self._done: dict[int, tuple[Node, str | None]] = {}

    def in_target(self, node: Node) -> Node:
        return self._converted(*self._placed(node))

    def _converted(self, node: Node, code: str | None) -> Node:
        return node if code in (None, self._target) else conversion(node, self._target, *self._rate)

    def _placed(self, node: Node) -> tuple[Node, str | None]:
        """The node with its currencies' codes, and the currency that it comes out in."""
        if not node.op:
            code = self._codes.get(node.unit or "")
            return (node._replace(unit=code) if code else node), code
        if id(node) not in self._done:
            self._done[id(node)] = self._joined(node, [self._placed(operand) for operand in node.of])
        return self._done[id(node)]

    def _joined(self, node: Node, operands: list[tuple[Node, str | None]]) -> tuple[Node, str | None]:
        codes = [code for _, code in operands if code]
        if len(set(codes)) <= 1:
            return node._replace(of=tuple(operand for operand, _ in operands)), next(iter(codes), None)
        held, converted = codes[0], []
        for operand, code in operands:
            held = code or held
            is_bare = code is None and not operand.op and operand.unit != PERCENT
            converted.append(self._converted(operand._replace(unit=held) if is_bare else operand, held))
        return node._replace(of=tuple(converted)), self._target
