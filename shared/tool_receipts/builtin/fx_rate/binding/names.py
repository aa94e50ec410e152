"""Finds the currencies that a question names."""

from tool_receipts.builtin.fx_rate.binding.amounts import attach_amounts, attach_scales
from tool_receipts.builtin.fx_rate.binding.money import BY_START, Money, with_listed_amounts
from tool_receipts.normalize.currencies import USUAL, codes_of, currency_of_country, read_currency
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Hit, Reading, covered

_NAMES = ("currency", "currency_weak", "currency_word", "unit", "pair", "pair_weak")
_PREFIX = lazy_pattern(r"(?<![A-Za-z'])([A-Za-z]{1,3}) ?$")
_BARE_AMOUNT = lazy_pattern(r" ?[\d,.]+k? (?:to|in|into) ")
_COUNTRY_AFTER = lazy_pattern(r" ?([A-Z]{2})\b")
_AFTERTHOUGHT = lazy_pattern(r"\b(?:that is|that's|i meant?|to be clear|btw|by the way|it'?s|they'?re)\b|[是系]")
_SCALES = frozenset({*"千万亿", "thousand", "thousands", "million", "millions", "billion", "billions"})
_YUAN = "*CNY TWD HKD MOP"
_AFTER_AN_ORIGIN = ("", "的", "'s ", "-")
_BEFORE_AN_ADJECTIVE = frozenset({"in", "to", "into", "many"})
_AFTER_AN_ADJECTIVE = frozenset({"", "?", ",", "!", "in", "to", "into", "is", "please", "pls", "today", "now", "then"})
_IN_A_PAIR = frozenset({"to", "/", "in", "into", "vs", "兑"})


def moneys_in(reading: Reading) -> list[Money]:
    found: list[Money] = []
    for hit in reading.all(*_NAMES):
        found += _pair(reading, hit) if hit.tag[0] == "p" else _named(reading, hit)
    if "origin" in reading.hits:
        found = sorted(found + _adjectives(reading, covered(found)), key=BY_START)
    if "$" in reading.folded or "¥" in reading.folded:
        found = _with_prefixes(reading, found)
    if not _SCALES.isdisjoint(reading.tokens):
        attach_scales(reading, found)
    if found and reading.numbers:
        attach_amounts(reading, found)
        found = _narrowed(reading, _joined(reading, found))
        if len(reading.numbers) > 1:
            found = with_listed_amounts(reading, found)
    if any(money.doubt for money in found):
        named = [money for money in found if money.doubt != "unit" or money.amount]
        found = [money for index, money in enumerate(named) if _is_money(reading, named, index)]
    return found


def _pair(reading: Reading, hit: Hit) -> list[Money]:
    """EURUSD, and a dealer's nickname such as "cable" or 美日 when a price is asked."""
    name = reading.said(hit)
    if hit.tag == "pair":
        codes = [reading.folded[start : start + 3].upper() for start in (hit.start, hit.start + 3)]
    elif reading.word_after(hit.end) in ("股", "两", "市"):
        return []  # 美加股市 names two countries.
    elif reading.has("fx", "rate") or (
        reading.has("ask", "now", "when") and reading.clause(hit) not in reading.unexplained
    ):
        codes = hit.value.split()
    else:
        return []
    middle = (hit.start + hit.end) // 2
    return [Money(hit.start, middle, name, (codes[0],)), Money(middle, hit.end, name, (codes[1],))]


def _named(reading: Reading, hit: Hit) -> list[Money]:
    start, end, tag, value = hit
    value = value or (_YUAN if reading.after(start, "yuan") else "")
    codes = codes_of(value)
    if "origin" in reading.hits:
        # 日本的货币, "Swedish crowns".
        ends = (start - len(gap) for gap in _AFTER_AN_ORIGIN if reading.folded.endswith(gap, 0, start))
        origin = next(filter(None, (reading.before(at, "origin") for at in ends)), None)
        if origin and (tag == "unit" or origin.value in codes):
            return [Money(origin.start, end, reading.text[origin.start : end], (origin.value,))]
    if not codes:
        return []
    name = reading.text[start:end]
    doubt = "" if tag == "currency" else "currency_weak" if tag == "currency_word" and name.isupper() else tag
    return [Money(start, end, name, codes, codes[0] if value[0] == USUAL else None, None, doubt)]


def _with_prefixes(reading: Reading, moneys: list[Money]) -> list[Money]:
    """Letters before a shared symbol say whose it is: "CA $50", "NT $900", "JP¥300". So do those of "$CAD 50"."""
    found: list[Money] = []
    for money in moneys:
        is_shared = money.name[-1] in "$¥＄￥" and len(money.codes) > 1
        prefix = _PREFIX.search(reading.text, max(0, money.start - len("MXN ")), money.start) if is_shared else None
        if prefix and (code := _prefixed(prefix[1], money, reading)):
            found = [other for other in found if other.end <= prefix.start()]
            found.append(Money(prefix.start(), money.end, reading.text[prefix.start() : money.end], (code,)))
        elif found and found[-1].name == "$" and found[-1].end == money.start and len(money.codes) == 1:
            symbol = found.pop()
            found.append(Money(symbol.start, money.end, symbol.name + money.name, money.codes))
        else:
            found.append(money)
    return found


def _prefixed(letters: str, symbol: Money, reading: Reading) -> str | None:
    """Not the words of "a $50 bill" and "can $50 buy"."""
    if letters.lower() in ("a", "can") and (letters.islower() or not _BARE_AMOUNT.match(reading.folded, symbol.end)):
        return None
    if len(letters) == 1 and letters.islower():
        return None
    named = {*read_currency(letters), *(code for code in symbol.codes if code[:2] == letters.upper())}
    codes = read_currency(letters + symbol.name) or tuple(named.intersection(symbol.codes))
    return codes[0] if len(codes) == 1 else None


def _adjectives(reading: Reading, taken: set[int]) -> list[Money]:
    """The currencies of "how much in Canadian" and "200 Australian to euros"."""
    found = []
    for hit in reading.all("origin"):
        name, before = reading.said(hit), reading.word_before(hit.start)
        if hit.start in taken or not name.isascii() or name == "us":
            continue
        if reading.word_after(hit.end) in _AFTER_AN_ADJECTIVE and (
            before.isdecimal() or (before in _BEFORE_AN_ADJECTIVE and hit.start not in reading.once(_in_places))
        ):
            found.append(Money(hit.start, hit.end, name, (hit.value,)))
    return found


def _in_places(reading: Reading) -> set[int]:
    return covered(reading.places)


def _joined(reading: Reading, moneys: list[Money]) -> list[Money]:
    """One sum named twice is one: "$100 CAD", 三千蚊港纸, 人民币100元."""
    joined = moneys[:1]
    for money in moneys[1:]:
        last = joined[-1]
        touching = reading.folded[last.end : money.start] in ("", " ", "的", " (", "(")
        is_glossed = reading.folded[last.end : money.start].endswith("(") and len(last.codes) > 1
        if touching and (last.amount or is_glossed) and not money.amount and (meant := _same_sum(last, money)):
            joined[-1] = Money(last.start, money.end, meant.name, meant.codes, meant.usual, last.amount)
        else:
            joined.append(money)
    return joined


def _narrowed(reading: Reading, moneys: list[Money]) -> list[Money]:
    """What follows may say which currency a shared name was: "$200 AU", 500块换日元，我说的是港币."""
    if not moneys or not moneys[0].amount or len(moneys[0].codes) < 2:
        return moneys
    first, last = moneys[0], moneys[-1]
    country = _COUNTRY_AFTER.match(reading.text, first.end)
    if country and (codes := tuple(code for code in first.codes if code[:2] == country[1])):
        rest = [money for money in moneys[1:] if money.start >= country.end()]
        return [Money(first.start, country.end(), first.name, codes, None, first.amount), *rest]
    if len(moneys) != 3 or last.amount or not set(last.codes) < set(first.codes):
        return moneys
    clause = reading.clause(last)
    is_apart = clause > reading.clause(moneys[1]) and clause not in reading.worded_as_questions
    if is_apart and _AFTERTHOUGHT.search(reading.folded, *reading.clause_span(clause)):
        return [Money(first.start, first.end, last.name, last.codes, None, first.amount), *moneys[1:]]
    return moneys


def _same_sum(first: Money, second: Money) -> Money | None:
    """Whichever of the two names says more. Pesos are written with $ too."""
    if second.doubt == "unit":
        return first
    if first.doubt == "unit" or set(second.codes) <= set(first.codes) or (first.name == "$" and "MXN" in second.codes):
        return second
    return first if set(first.codes) <= set(second.codes) else None


def _is_money(reading: Reading, moneys: list[Money], index: int) -> bool:
    """Whether a name that is also an ordinary word has the company of a currency's."""
    money = moneys[index]
    if money.doubt == "currency_word":
        return _is_in_a_pair(reading, moneys, index) or (bool(money.amount) and len(moneys) > 1)
    if money.amount:
        # Not the 一块 of 美金多少钱一块.
        return not (money.doubt == "unit" and money.amount.value == 1 and reading.before(money.start, "how_much"))
    if not money.doubt:
        return True
    if len(money.name) == 1:
        # 欧, 刀, 镑: with no amount, only as what is asked for.
        return bool(reading.before(money.start, "how_much", "convert") or reading.after(money.end, "fx", "convert"))
    is_a_figures = "figure" in reading.hits and reading.word_before(money.start) in _BEFORE_AN_ADJECTIVE
    return len(moneys) > 1 or reading.has("fx", "rate") or is_a_figures or not reading.leftovers


def _is_in_a_pair(reading: Reading, moneys: list[Money], index: int) -> bool:
    """The "try" of "usd to try" and "try/eur", but not of "some euros to try it"."""
    money, folded = moneys[index], reading.folded
    if index + 1 < len(moneys) and (link := folded[money.end : moneys[index + 1].start].strip()) in _IN_A_PAIR:
        return money.name != "all" or link == "/" or not reading.word_before(money.start)  # "It all in euros."
    if index == 0 or (gap := folded[moneys[index - 1].end : money.start].strip()) not in _IN_A_PAIR | {""}:
        return False
    ends_there = not reading.word_after(money.end).isalpha()
    return (ends_there and bool(gap)) or (money.name != "all" and not reading.leftovers)


def origins_in(reading: Reading, moneys: list[Money]) -> list[Money]:
    """The currencies of the countries and cities that the question names."""
    if not reading.unlisted and not reading.has("origin", "market_origin"):
        return []
    taken = covered(moneys)
    hits = [hit for hit in reading.all("origin") if hit.start not in taken and _is_a_country(reading, hit)]
    found = [Money(hit.start, hit.end, reading.said(hit), (hit.value,)) for hit in hits]
    taken |= covered(hits)
    for place in reading.places:
        if not place.weak and place.start not in taken and (code := currency_of_country(place.country)):
            found.append(Money(place.start, place.end, reading.said(place), (code,)))
    return sorted(found, key=BY_START)


def _is_a_country(reading: Reading, hit: Hit) -> bool:
    if reading.said(hit) != "us":
        return True
    return reading.word_before(hit.start) in ("in", "between", "and", "to", "") or reading.word_after(hit.end) == "and"
