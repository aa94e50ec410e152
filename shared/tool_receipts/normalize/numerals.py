"""The value of a numeral whose span is known: digits with separators, Chinese numerals, English number words."""

import re
from collections.abc import Sequence
from decimal import Decimal

# Decimal arithmetic keeps 28 digits, and nobody types an amount longer than that.
LONGEST_NUMERAL = 40

_PLAIN = str.maketrans("〇○零一二两三四五六七八九壹贰叁肆伍陆柒捌玖拾佰仟", "0001223456789123456789十百千")
_UNITS = (("亿", 10**8), ("万", 10**4), ("千", 1000), ("百", 100), ("十", 10))
_CONTRACTIONS = (("廿", "二十"), ("卅", "三十"))
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,3}(?:,\d{4})*,0000")

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL_WORDS = {
    **{word: value for value, word in enumerate(_BELOW_TWENTY.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
    "fourty": 40,
    "ninty": 90,
}
SCALE_WORDS = {
    "dozen": 12,
    "hundred": 100,
    **dict.fromkeys(("thousand", "grand", "k"), 10**3),
    "w": 10**4,
    **dict.fromkeys(("lakh", "lakhs", "lac", "lacs"), 10**5),
    **dict.fromkeys(("million", "millions", "mil", "mio", "mln", "mn", "mm", "m"), 10**6),
    **dict.fromkeys(("crore", "crores", "cr"), 10**7),
    **dict.fromkeys(("billion", "billions", "bln", "bn", "b"), 10**9),
    **dict.fromkeys(("trillion", "tn"), 10**12),
}
_FRACTIONS = {"half": Decimal("0.5"), "quarter": Decimal("0.25")}


def digits_value(text: str) -> Decimal | None:
    """1,234.50, 1.234,56, 1'000, 10 000, 1,00,000 or 12,5."""
    if len(text) > LONGEST_NUMERAL:
        return None
    if text.isdecimal():
        return Decimal(text)
    whole, fraction = _split_fraction(text)
    whole = whole.replace(".", ",").replace("'", ",").replace(" ", ",")
    if (fraction and not fraction.isdecimal()) or not (whole.isdecimal() or not whole or _GROUPED.fullmatch(whole)):
        return None
    return Decimal(f"0{whole.replace(',', '')}.{fraction}")


def _split_fraction(text: str) -> tuple[str, str]:
    at = max(text.rfind("."), text.rfind(","))
    whole, mark, fraction = text[:at], text[at], text[at + 1 :]
    if at < 0 or mark in whole:
        return text, ""
    if whole.isdecimal() and int(whole):
        # A lone comma groups unless one or two digits follow; a lone point groups only in 50.000.
        groups = len(fraction) > 2 if mark == "," else fraction == "000" and len(whole) <= 3
        if groups:
            return text, ""
    return whole, fraction


def chinese_value(text: str) -> Decimal | None:
    """一万五, 3.5万, 壹佰零八, 一点五亿, 二〇二五 or 廿三; None for 三四百 and anything else that is not one number."""
    if not text or len(text) > LONGEST_NUMERAL:
        return None
    for contraction, full in _CONTRACTIONS:
        text = text.replace(contraction, full)
    return _sum_of_units(text)


def tenths_value(text: str) -> Decimal | None:
    """In per cent, the figure of 六成, 八折, 七五折, 85折 or 8.5折."""
    number = chinese_value(text) or chinese_value(text.translate(_PLAIN))
    if number is None or not 0 < number < 100:
        return None
    return number * 10 if number < 10 else number


def _sum_of_units(text: str) -> Decimal | None:
    whole, point, fraction = text.partition("点")
    if point and (digits := fraction.translate(_PLAIN)).isdecimal():
        value = _sum_of_units(whole)
        return None if value is None else value + Decimal(f"0.{digits}")
    plain = text.translate(_PLAIN)
    for unit, size in _UNITS:
        if (at := plain.rfind(unit)) >= 0:
            count = _sum_of_units(text[:at]) if at else Decimal(1)
            rest = _remainder(text[at + 1 :], size)
            if (
                count is None
                or rest is None
                or rest >= size
                or (size < 10**4 and count >= 10 and not text[0].isascii())
            ):
                return None
            return _without_idle_zeros(count * size + rest)
    if text == "半":
        return _FRACTIONS["half"]
    # Two digits side by side are a rough range (三四), where more are spelt out one by one (二零二五).
    if not text or (len(text) == 2 and not text.isascii() and "0" not in plain):
        return None
    return digits_value(plain)


def _without_idle_zeros(value: Decimal) -> Decimal:
    """3.5万 is 35000, not 35000.0."""
    return value.to_integral_value() if value == value.to_integral_value() else value.normalize()


def _remainder(text: str, size: int) -> Decimal | None:
    if not text:
        return Decimal(0)
    if text == "半":
        return Decimal(size // 2)
    value = _sum_of_units(text.lstrip("零〇") or text)
    # One last digit counts in the next unit down: 一万五 is 15,000, and 一万零五 is 10,005.
    return value * (size // 10) if value is not None and len(text) == 1 and value < 10 else value


def english_value(words: Sequence[str]) -> Decimal | None:
    """The words of "two and a half million", "1.5 bn" or "three point one four"; None for "two fifty"."""
    words = [word for word in words if word not in ("a", "an", "and", "of")]
    if not words or len(words) > LONGEST_NUMERAL // 2:
        return None
    size = max(SCALE_WORDS.get(word, 0) for word in words)
    if not size:
        return _unscaled(words)
    at = [SCALE_WORDS.get(word) for word in words].index(size)
    before, after = words[:at], words[at + 1 :]
    count = english_value(before) if before else Decimal(1)
    rest = english_value(after) if after else Decimal(0)
    if count is None or rest is None or rest >= size:
        return None
    return _without_idle_zeros((count + rest) * size if after == ["half"] else count * size + rest)


def _unscaled(words: list[str]) -> Decimal | None:
    if words[-1] == "quarters":
        count = _unscaled(words[:-1]) if len(words) == 2 else None
        return count and count * _FRACTIONS["quarter"]
    if words[-1] in _FRACTIONS:
        whole = _unscaled(words[:-1]) if len(words) > 1 else Decimal(0)
        return None if whole is None else whole + _FRACTIONS[words[-1]]
    if "point" in words:
        at = words.index("point")
        whole = _unscaled(words[:at]) if at else Decimal(0)
        digits = "".join(str(SMALL_WORDS.get(word, word)) for word in words[at + 1 :])
        return whole + Decimal(f"0.{digits}") if whole is not None and digits.isdecimal() else None
    match [SMALL_WORDS.get(word) for word in words]:
        case [None]:
            return digits_value(words[0])
        case [int(value)]:
            return Decimal(value)
        case [int(tens), int(ones)] if tens >= 20 and 0 < ones < 10:
            return Decimal(tens + ones)
    return None
