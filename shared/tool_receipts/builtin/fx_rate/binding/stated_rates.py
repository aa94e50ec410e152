"""A rate that the asker states, and which way round it is meant."""

import datetime as dt
from decimal import Decimal
from typing import NamedTuple

from tool_receipts.builtin.fx_rate.binding.money import Money
from tool_receipts.builtin.fx_rate.coverage import market_direction
from tool_receipts.normalize.currencies import currency
from tool_receipts.reading.sums.nodes import Node, figure
from tool_receipts.reading.sums.problem import is_glue, tagged
from tool_receipts.reading.sums.terms import Term, term_at

_LINKING = ("of", "to", "up", "down", "is", "article")
_FOR_EACH = ("to the", "/")
_SMALL_UNIT = Decimal("0.07")
_FURTHEST = Decimal("1.6")
"""How many times larger or smaller than the last published rate a stated one can be."""


class StatedRate(NamedTuple):
    value: Decimal
    names: tuple[int, ...] = ()
    """For "1 USD = 7.1 CNY", the places of its two currencies among the question's."""


def without_rate(terms: list[Term]) -> tuple[list[Term], StatedRate | None]:
    """Takes out 按7.35算, 一比十, "152 yen to the dollar" and "1 USD = 7.1 CNY", with the words that introduce it."""
    for at, term in enumerate(terms):
        if found := _rate_at(terms, at):
            rate, end = found
            rest = terms[:at] + terms[end:]
            others = [each for each in rest if each.clause != term.clause]
            # "We locked in 1.085 for EUR/USD" names no target, if another clause does.
            needed = ("number", "part", "ask") if tagged(others, "alone") else ("number", "part", "ask", "currency")
            if all(each in others for each in tagged(rest, *needed)):
                return others, rate
            start = at
            while term_at(terms, start - 1).has("at", "rate_lead", "rate_word", *_LINKING):
                start -= 1
            return terms[:start] + terms[end:], rate
    return terms, None


def _rate_at(terms: list[Term], at: int) -> tuple[StatedRate, int] | None:
    """With the index after its end."""
    term, following, other = (term_at(terms, at + offset) for offset in range(3))
    if term.number is None or not term.has("number") or term.has("count"):
        return None
    is_an_equation = term.number == 1 and following.has("proportion", "equals", "to", "rate_link")
    if is_an_equation and other.number and not other.has("count", "part"):
        return StatedRate(other.number, _two_currencies(term, other)), at + 3
    is_for_each = term.has("money") and (following.has("per", "article") or following.text in _FOR_EACH)
    if is_for_each and other.has("alone") and term.node and term.node.unit:
        return StatedRate(term.number, (int(other.tags["currency"]), int(term.node.unit))), at + 3
    before = [each for each in terms[:at] if each.clause == term.clause and not (is_glue(each) or each.has(*_LINKING))]
    lead = term_at(before, len(before) - 1)
    is_at = lead.has("at") and not tagged(before[-2:], "count")  # "250 units at 37.80" gives a price.
    is_named = is_at or lead.has("rate_word", "rate_lead") or following.has("rate_word")
    if is_at and term.has("money") and (units := _two_currencies(term_at(before, len(before) - 2), term)):
        return StatedRate(term.number, units), at + 1  # "2,000 EUR at 1.05 USD"
    is_in_yuan = lead.has("rate_lead") and following.has("command", "rate_word") and "块" in term.text  # 按七块二算
    is_a_rate = is_named and (is_in_yuan or not term.has("money")) and not following.has("per", "proportion")
    return (StatedRate(term.number), at + 1) if is_a_rate else None


def _two_currencies(*amounts: Term) -> tuple[int, ...]:
    units = [it.node.unit for it in amounts if it.node and it.node.unit and it.node.unit.isdecimal()]
    return tuple(map(int, units)) if len(units) == 2 else ()


def directed(stated: StatedRate, base: str, quote: str, moneys: list[Money]) -> Node | None:
    """The rate with its label. Unless the asker says which way round it is, the last published rate shows that."""
    if stated.value <= 0:
        return None
    if stated.names:
        first, second = (moneys[at].codes for at in stated.names)
        ways = [f"{one}/{other}" for one, other in ((base, quote), (quote, base)) if one in first and other in second]
        return figure(stated.value, ways[0]) if len(ways) == 1 else None
    published = _last_published(base, quote)
    if published is None:
        # A dinar of a thousand fils is worth more than a major currency. Any other is quoted by the major's unit.
        is_plain = stated.value > 1 and all((it := currency(code)) and it.minor_unit < 3 for code in (base, quote))
        return figure(stated.value, "/".join(market_direction(base, quote))) if is_plain else None
    usual = {f"{base}/{quote}": published, f"{quote}/{base}": 1 / published}
    # A currency of small units is quoted by the hundred, as the yen is in China.
    usual |= {f"100{label}": rate * 100 for label, rate in usual.items() if rate < _SMALL_UNIT}
    distance, label = min((max(rate / stated.value, stated.value / rate), label) for label, rate in usual.items())
    return figure(stated.value, label) if distance < _FURTHEST else None


def _last_published(base: str, quote: str) -> Decimal | None:
    from tool_receipts.builtin.fx_rate.params import Params
    from tool_receipts.builtin.fx_rate.sources.history import EcbHistory, bundle

    if not {base, quote} <= bundle().current:
        return None
    history, day = EcbHistory(), bundle().last_day
    snapshot = history.open(dt.datetime.combine(day, dt.time.max, dt.UTC))
    return Decimal(str(history.project(snapshot, Params(base=base, quote=quote, date=day)).value))
