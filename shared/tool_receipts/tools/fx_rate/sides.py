"""Which currency is changed into which."""

from itertools import pairwise
from typing import NamedTuple

from tool_receipts.normalize.currencies import currency_of_country
from tool_receipts.reading.question import Hit, Reading, covered
from tool_receipts.tools.fx_rate.money import Money

_LIST_GAPS = frozenset({"", "and", "or", "&", "、", "和", "与", "跟", "及", "以及", "或", "或者", "还有", "同", "同埋", "还是", "plus"})
_TARGET_WORDS = frozenset({"in", "to", "into", "against", "vs", "对"})
_ASKING_WORDS = frozenset({"many", "much"})


class Exchange(NamedTuple):
    """Each source is wanted in each target. Either side may be unsaid."""

    sources: list[Money]
    targets: list[Money]


def is_target(reading: Reading, money: Money) -> bool:
    """Whether the words before it mark the currency to answer in: 多少美元, 换成欧元, "in yen"."""
    if money.amount and money.amount.value != 1:
        return False
    marked = reading.before(money.start, "how_much", "into", "convert") or reading.after(money.end, "priced_in")
    return bool(marked) or reading.word_before(money.start) in _TARGET_WORDS


def exchanges(reading: Reading, moneys: list[Money]) -> list[Exchange]:
    if len(moneys) < 2:
        lone_target = bool(moneys) and not moneys[0].amount and is_target(reading, moneys[0])
        return [Exchange([], moneys) if lone_target else Exchange(moneys, [])]
    requests = _separate_requests(reading, moneys)
    if len(requests) > 1:
        return [_exchange(reading, request) for request in requests]
    return [_exchange(reading, moneys)]


def _gap(reading: Reading, left: Money, right: Money) -> str:
    return reading.folded[left.end : right.start].replace(",", " ").replace(" the ", " ").strip()


def _separate_requests(reading: Reading, moneys: list[Money]) -> list[list[Money]]:
    """ "USD/JPY and EUR/GBP"; 100美元换日元，200欧元换英镑."""
    if len(moneys) < 4 or len(moneys) % 2:
        return [moneys]
    pairs = [moneys[at : at + 2] for at in range(0, len(moneys), 2)]
    linked = all(_gap(reading, a, b) not in _LIST_GAPS - {""} or not (a.end < b.start) for a, b in pairs)
    one_amount = all(not (a.amount and b.amount) for a, b in pairs)
    apart = all(
        reading.clause(left[1]) != reading.clause(right[0]) or reading.after(left[1].end, "and") or reading.before(right[0].start, "and")
        for left, right in pairwise(pairs)
    )
    listed = any(reading.clause(a) != reading.clause(b) and not _gap(reading, a, b) for a, b in pairs)
    return pairs if linked and one_amount and apart and not listed else [moneys]


def _exchange(reading: Reading, moneys: list[Money]) -> Exchange:
    sums = [money for money in moneys if money.amount]
    if len(sums) == len(moneys) == 2 and _is_a_guess(reading, *sums):
        return Exchange(sums[:1], [Money(sums[1].start, sums[1].end, sums[1].name, sums[1].codes, sums[1].usual)])
    if sums:
        own = {money.codes for money in sums}
        others = _distinct([money for money in moneys if not money.amount and (money.codes not in own or len(own) > 1)])
        marked = [money for money in others if is_target(reading, money)]
        asked = reading.clauses(marked)
        return Exchange(sums, [money for money in others if not marked or money in marked or reading.clause(money) >= min(asked)])
    return _rate_between(reading, _distinct(moneys))


def _is_a_guess(reading: Reading, first: Money, second: Money) -> bool:
    """100美元能换700人民币吗 offers an answer, and is not a second sum."""
    return first.codes != second.codes and any(first.end <= hit.start < second.start for hit in reading.all("convert"))


def _distinct(moneys: list[Money]) -> list[Money]:
    """Of a currency named twice, the later mention, which is nearer to the request."""
    last = {money.codes: money for money in moneys}
    return [money for money in moneys if last[money.codes] is money]


def _rate_between(reading: Reading, moneys: list[Money]) -> Exchange:
    if len(moneys) == 1:
        return Exchange(moneys, [])
    cut = next((at for at in range(1, len(moneys)) if not _listed(reading, moneys[at - 1], moneys[at], len(moneys))), None)
    if cut is None:
        one_pair = len(moneys) == 2 and not reading.has("each") and "、" not in reading.folded
        if not one_pair or not (reading.has("between", "compare", "convert") or reading.folded.isascii()):
            return Exchange(moneys, [])
        cut = 1
    first, second = moneys[:cut], moneys[cut:]
    return Exchange(second, first) if _answer_comes_first(reading, first[-1], second[0], first[0]) else Exchange(first, second)


def _listed(reading: Reading, left: Money, right: Money, count: int) -> bool:
    gap = _gap(reading, left, right)
    if not gap:
        return count > 2
    return gap in _LIST_GAPS or gap.removeprefix("汇率") in _LIST_GAPS - {""}


def _answer_comes_first(reading: Reading, left: Money, right: Money, first: Money) -> bool:
    """ "How many yen to the dollar", "yen per dollar", 用欧元标价，英镑是多少."""
    if reading.before(right.start, "how_much"):
        return False
    asked = reading.before(first.start, "how_much") or reading.after(left.end, "priced_in")
    priced = reading.word_before(first.start) == "in" or reading.folded.endswith("in terms of ", 0, first.start)
    per = reading.before(right.start, "per")
    return bool(asked or (per and reading.said(per).lower() != "to the") or (priced and reading.word_before(right.start) not in _TARGET_WORDS and _gap(reading, left, right) != "/"))


def origins_in(reading: Reading, moneys: list[Money]) -> list[Money]:
    """The currencies of the countries and cities that the question names."""
    taken = covered(moneys)
    hits: list[Hit] = [hit for hit in reading.all("origin") if hit.start not in taken and _is_a_country(reading, hit)]
    found = [Money(hit.start, hit.end, reading.said(hit), (hit.value,)) for hit in hits]
    if reading.unlisted or reading.has("market_origin"):
        taken |= covered(hits)
        for place in reading.places:
            code = None if place.weak or place.start in taken else currency_of_country(place.country)
            found += [Money(place.start, place.end, reading.said(place), (code,))] if code else []
    return sorted(found, key=lambda money: money.start)


def _is_a_country(reading: Reading, hit: Hit) -> bool:
    if reading.said(hit) != "us":
        return True
    return reading.word_before(hit.start) in ("in", "between", "and", "to", "") or reading.word_after(hit.end) == "and"
