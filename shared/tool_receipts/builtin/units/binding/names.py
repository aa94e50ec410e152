"""Finds the units that a text names, and the amounts that go with them."""

import re
from decimal import Decimal
from functools import cache
from itertools import product
from pathlib import Path

from tool_receipts.builtin.units.table import unit
from tool_receipts.normalize.unit_names import UNIT_NAMES, in_region
from tool_receipts.reading.lexicon import Lexicon
from tool_receipts.reading.question import Extent, Reading
from tool_receipts.reading.sums.figures import NUMBERS
from tool_receipts.reading.sums.joining import At, Joined, Rule, joined
from tool_receipts.reading.sums.nodes import figure, step
from tool_receipts.reading.sums.terms import COMMON_WORDS, Marked, Term, digits_of, numbered, scan

_WORDS = Path(__file__).with_name("words.txt")
# Spellings that only their place in the text makes units: the 两 of 六两, and the marks of 5'11".
_IN_PLACE = re.compile(
    r"(?:(?<=[\d一二三四五六七八九十百半几少成为市台港])|(?<=[斤换合]两)|(?<=^两))(?P<liang>两)(?![十百千万斤米克吨磅里英公个升])"
    r"|(?<=\d)(?P<inch> ?(?:\"|''|″))|(?<=\d)(?P<foot> ?['′])(?!s)(?!\d{3})"
    r"|(?P<ambiguous>万[一二三四五六七八九两\d]千[米克])"
)
_NAMED_IN_PLACE = {"liang": "liang liang_tw liang_hk", "inch": "in", "foot": "ft"}
_HALF = Decimal("0.5")
SUBUNITS = {
    "ft": "in", "m": "cm", "st": "lb", "lb": "oz", "jin": "liang", "jin_tw": "liang_tw", "jin_hk": "liang_hk",
    "chi": "cun", "h": "min", "min": "s",
}  # fmt: skip


@cache
def _lexicon() -> Lexicon:
    return Lexicon([COMMON_WORDS, UNIT_NAMES, _WORDS])


def terms_of(reading: Reading) -> list[Term]:
    marked: list[Marked] = [
        (Extent(*found.span()), {"unit": _NAMED_IN_PLACE[name]} if name in _NAMED_IN_PLACE else {"hazard": ""})
        for found in _IN_PLACE.finditer(reading.folded)
        if (name := found.lastgroup or "")
    ]
    terms = scan(reading, _lexicon(), marked)
    for term in terms:
        if term.has("bytes") and re.fullmatch("[KMGT]b|[kKmMGT]bps|[kmg]bps", reading.said(term)):
            term.tags["unit"] = term.tags["bytes"]
    return numbered(joined(terms, _RULES))


def codes(term: Term) -> list[str]:
    """All that a name may mean, the usual meaning first."""
    return term.tags["unit"].split()


def _named(count: int, found: list[str]) -> Joined:
    real = [code for code in found if unit(code)]
    return (count, {"unit": " ".join(real)}, None) if real else None


def _inches(at: At) -> Joined:
    """The first "in" of "6 in in cm" is inches, but not the one of "5 ft 6 in cm"."""
    is_counted, following = at(-1).has("number", "fraction", "power"), at(1)
    if at(0).text != "in" or at(-1).has("unit") or not (is_counted or following.text in ("in", "to")):
        return None
    is_a_link = following.has("unit", "power", "region") and (at(-2).has("unit") or not at(-1).has("number"))
    return None if is_a_link else _named(1, ["in"])


def _raised(at: At) -> Joined:
    """平方英尺, "cubic feet", "metres squared", m2."""
    first, second = at(0), at(1)
    if first.has("power") and second.has("unit"):
        return _named(2, [code + first.tags["power"] for code in codes(second)])
    is_attached = second.text in ("2", "3") and first.text.isascii() and first.end == second.start
    power = second.text if is_attached and first.text.isalpha() else second.tags.get("power_after")
    is_a_part = is_attached and at(-1).has("number") and at(2).has("unit")  # 5ft2in
    return _named(2, [code + power for code in codes(first)]) if power and first.has("unit") and not is_a_part else None


def _scale(at: At) -> Joined:
    """华氏多少度 asks for degrees of that scale."""
    if at(0).has("degree") and at(-1).has("ask") and at(-2).has("scale"):
        at(-2).tags, scale = {"plain": ""}, at(-2).tags["scale"]
        return _named(1, [scale])
    return None


def _regional(at: At) -> Joined:
    """As in "US gallons", 台斤, "troy ounces"."""
    if not (at(0).has("region") and at(1).has("unit")):
        return None
    kept = in_region(codes(at(1)), at(0).tags["region"])
    return 2, {"unit": " ".join(kept), "region": at(0).tags["region"]}, None


def _per_time(at: At) -> Joined:
    """As in "km per hour", "m/s", 米每秒, and 每秒多少MB or 时速60英里, where the time comes first."""
    if at(0).has("unit") and at(1).has("per", "article") and at(2).has("unit", "time"):
        times = [at(2).tags["time"]] if at(2).has("time") else codes(at(2))
        return _named(3, [f"{amount}/{time}" for amount, time in product(codes(at(0)), times)])
    if at(0).has("unit") and at(1).has("pace") and not at(2).has("number", "ask"):
        return _named(2, [f"{amount}/{at(1).tags['pace']}" for amount in codes(at(0))])
    if at(0).has("unit"):
        paces = [at(-back) for back in range(1, 5) if at(-back).has("pace", "pause", "unit")]
        if paces and paces[0].has("pace"):
            return _named(1, [f"{amount}/{paces[0].tags['pace']}" for amount in codes(at(0))])
    return None


def _written_fraction(at: At) -> Joined:
    above, below = at(0).node, at(2).node
    return (3, {"part": ""}, step("divide", above, below)) if above and below and at(1).text == "/" else None


def _amount(at: At) -> Joined:
    """A number and its unit, as in "5 km", "1 1/2 cups", "a mile", 半斤 and 华氏70度."""
    first, length, following = at(0), 1, at(1).node
    value = figure(_HALF) if first.text == "半" else figure(1) if first.has("article") else first.node
    if first.has("scale") and at(1).has("number") and following:
        return 2 + at(2).has("degree"), {"amount": "", "unit": first.tags["scale"]}, following
    if value is None or first.has("amount"):
        return None
    if first.has("number") and at(1).has("part") and following:
        value, length = step("add", value, following), 2
    while at(length).has("of", "article", "classifier") or (at(length).has("degree") and at(length + 1).has("unit")):
        length += 1
    if at(length).text == "半" and at(length - 1).text == "个" and value.number is not None:
        value, length = figure(value.number + _HALF), length + 1  # 两个半小时
    if not at(length).has("unit") or at(length).has("amount") or (at(length).has("weak") and first.has("article")):
        return None
    tags = {"amount": ""} | {tag: at(length).tags[tag] for tag in ("unit", "region", "weak") if at(length).has(tag)}
    if at(length + 1).text == "半" and value.number is not None:
        return length + 2, tags, figure(value.number + _HALF)  # 一斤半
    return length + 1, tags, value


def _subunit(at: At) -> Joined:
    """The last part of "5 ft 11", 一米八 and 三斤六 has no unit of its own. The 分 of 四亩二分 is a tenth."""
    before, term, number = at(-1), at(0), at(0).number
    if number is None and len(digits := digits_of(term)) == 2:
        number = digits[0] * 10 + digits[1]  # 一米七五
    is_next = before.has("amount") and term.tags.keys() == {"number"} and term.start - before.end <= 1
    if not is_next or number is None or at(1).has("classifier"):
        return None
    if at(1).text == "分" and codes(before) == ["mu"]:
        return 2, {"amount": "", "unit": "fen"}, figure(number)
    smaller = [SUBUNITS[code] for code in codes(before) if code in SUBUNITS]
    if smaller == ["cm"] and len(term.text) == 1:
        if before.text.isascii():
            return None  # "2 metres 5" may be 2.05 or 2.5.
        number *= 10
    return (1, {"amount": "", "unit": " ".join(smaller)}, figure(number)) if smaller and number < 100 else None


def _area(at: At) -> Joined:
    """As in "12 ft by 14 ft" and 3乘4米."""
    first, second = at(0), at(2)
    if not (at(1).has("by") and second.has("amount") and first.node and second.node) or at(3).has("by"):
        return None
    squares = [f"{code}2" for code in codes(second) if unit(f"{code}2")]
    if not squares or (first.has("amount") and codes(first) != codes(second)):
        return None
    return 3, {"amount": "", "unit": " ".join(squares)}, step("multiply", first.node, second.node)


def _several(at: At) -> Joined:
    """As in "8 boxes of 35 lb each" and "3 x 2.5 kg"."""
    length = 1 if at(1).has("by") else 2
    is_joined = at(length).has("by") or (at(length).text in ("of", "at") and at(1).text.endswith("s"))
    count, each = at(0).node, at(length + 1)
    if not (is_joined and count and each.has("amount") and each.node) or at(1).has("unit") or at(-1).has("by"):
        return None
    size = length + 2 + (at(length + 2).text == "each")
    return size, each.tags | {"several": ""}, step("multiply", each.node, count)


_RULES = (
    Rule(_inches, "link"),
    Rule(_raised, "power unit"),
    Rule(_scale, "degree"),
    Rule(_regional, "region"),
    Rule(_per_time, "unit", needs="per article pace"),
    *NUMBERS,
    Rule(_written_fraction, "number"),
    Rule(_amount, "number part article half scale"),
    Rule(_subunit, "number"),
    Rule(_area, "amount number", needs="by"),
    Rule(_several, "number"),
)
