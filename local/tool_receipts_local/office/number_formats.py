"""A cell's number as its format shows it: scaled, rounded, and with the unit or currency that the format adds."""

import datetime as dt
import operator
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import lru_cache
from typing import NamedTuple

from tool_receipts.compose.figures import MONTHS

GENERAL = "General"
SAMPLE_POWER = 12
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    14: "yyyy-mm-dd",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    22: "yyyy-mm-dd h:mm",
    30: "yyyy-mm-dd",
    31: "yyyy年m月d日",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss",
    **dict.fromkeys((18, 20, 32, 34, 55), "h:mm"),
    **dict.fromkeys((19, 21, 33, 35, 56), "h:mm:ss"),
    **dict.fromkeys((27, 36, 50, 52, 57), "yyyy年m月"),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), "m月d日"),
    # The currency sign of 5 to 8, 42 and 44 is that of the machine, unless the file spells the format out.
    **dict.fromkeys((5, 6, 37, 38, 41, 42), "#,##0;(#,##0)"),
    **dict.fromkeys((7, 8, 39, 40, 43, 44), "#,##0.00;(#,##0.00)"),
}
"""The formats that a file names by number alone."""

_TOKEN = re.compile(
    r'"[^"]*"?|[\\!_*].|\[[^]]*\]|general|g/通用格式|am/pm|a/p|上午/下午|e[-+]|y+|m+|d+|h+|s+|a{3,4}|.', re.IGNORECASE
)
_CONDITION = re.compile(r"\[([<>=]{1,2}) ?(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_COUNTRIES = {
    locale: prefix
    for prefix, locales in {
        "JP": ("411", "JA-JP"),
        "A": ("C09", "EN-AU"),
        "C": ("1009", "C0C", "EN-CA", "FR-CA"),
        "NZ": ("1409", "EN-NZ"),
        "S": ("1004", "4809", "ZH-SG", "EN-SG"),
        "HK": ("C04", "3C09", "ZH-HK", "EN-HK"),
        "NT": ("404", "ZH-TW"),
        "MX": ("80A", "ES-MX"),
    }.items()
    for locale in locales
}
"""A format says whose $ or ¥ it means, and the bare sign would be taken for the usual one."""
_DIGITS = ("0", "#", "?")
_FIELD = re.compile(r"\[?([ymdhs])\1*\]?")
_LAST_SERIAL = 2_957_000


class _Section(NamedTuple):
    tokens: list[str]
    condition: tuple[str, float] | None
    fields: str
    """Of a date or time: y, m, d, h, n (minutes) and s. Empty for a number."""


def _section(tokens: list[str]) -> _Section:
    condition = next(((match[1], float(match[2])) for token in tokens if (match := _CONDITION.fullmatch(token))), None)
    fields = "".join(match[1] for token in tokens if (match := _FIELD.fullmatch(token.lower())))
    # In 0.0m the letter is a unit.
    is_number = any(token in _DIGITS for token in tokens) and fields[-2:] != "ms"
    return _Section(tokens, condition, "" if is_number else re.sub("(?<=h)m|m(?=s)", "n", fields))


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[_Section]:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(code or GENERAL):
        if token == ";":
            groups.append([])
        else:
            groups[-1].append(GENERAL if token.lower() in ("general", "g/通用格式") else token)
    return [_section(tokens) for tokens in groups]


def _section_for(number: float, code: str) -> tuple[_Section, bool]:
    """And whether that section is for negative numbers alone, and so has its own way to show the sign."""
    sections = [section for section in _sections(code)[:3] if "@" not in section.tokens] or _sections(GENERAL)
    if any(section.condition for section in sections):
        for section in sections:
            if not section.condition or _COMPARISONS[section.condition[0]](number, section.condition[1]):
                return section, number < 0
        return _sections(GENERAL)[0], False
    at = 1 if number < 0 else 2 if number == 0 else 0
    return (sections[at], at == 1) if at < len(sections) else (sections[0], False)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        sign, _, locale = token[2:-1].partition("-")
        return _COUNTRIES.get(locale.upper().lstrip("0"), "") * (sign in ("$", "¥", "￥")) + sign
    if token[0] in "[_*":
        return ""
    return token.strip('"') if token[0] == '"' else token.removeprefix("\\").removeprefix("!")


def _in_full(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _with_digits(size: Decimal, tokens: list[str]) -> str:
    slots = [at for at, token in enumerate(tokens) if token in _DIGITS]
    point = tokens.index(".") if "." in tokens else len(tokens)
    wholes, decimals = [at for at in slots if at < point], [at for at in slots if at > point]
    commas = [at for at, token in enumerate(tokens) if token == "," and at > slots[0]]
    # A comma between digits groups them. One after them divides by a thousand.
    dividing = [at for at in commas if not wholes or at > wholes[-1]]
    with localcontext(prec=400, rounding=ROUND_HALF_UP):
        whole, _, fraction = f"{size.scaleb(2 * tokens.count('%') - 3 * len(dividing)):.{len(decimals)}f}".partition(
            "."
        )
    fraction = fraction.rstrip("0").ljust(sum(tokens[at] == "0" for at in decimals), "0")
    whole = whole.zfill(sum(tokens[at] == "0" for at in wholes))
    shown = ["" if token in (*_DIGITS, ",", ".") else _literal(token) for token in tokens]
    for at, digit in zip(decimals, fraction, strict=False):
        shown[at] = digit
    if fraction:
        shown[point] = "."
    if whole == "0" and not fraction and all(tokens[at] == "?" for at in slots):
        return "".join(shown)
    if len(commas) > len(dividing):
        whole = f"{int(whole):,}"
    else:
        # Text may stand between the digits, as in 0\.0, for tens of thousands.
        for at in reversed(wholes[1:]):
            whole, shown[at] = whole[:-1], whole[-1:]
    first = wholes[0] if wholes else point
    shown[first] = whole + shown[first]
    return "".join(shown)


def _number(number: float, section: _Section, *, has_own_sign: bool) -> str:
    size, tokens = abs(Decimal(f"{number:.15g}")), section.tokens
    is_fraction = re.search(r"[0#?]/[\d#?]", "".join(token for token in tokens if len(token) == 1))
    if is_fraction or any(token.lower() in ("e+", "e-") for token in tokens):
        text = _in_full(size)
    elif any(token in _DIGITS for token in tokens):
        text = _with_digits(size, tokens)
    else:
        text = "".join(_in_full(size) if token == GENERAL else _literal(token) for token in tokens)
    text = text.strip().lstrip("△▲▼")
    # A sign that is shown only by red, or by a triangle, is written as a minus.
    lacks_sign = number < 0 and re.search("[1-9]", text) and not (has_own_sign and re.search("[-−(（]", text))
    return f"-{text}" if lacks_sign else text


def _day(moment: dt.datetime, section: _Section) -> str:
    """With the fields that the format shows, in an order and with a year that cannot be misread."""
    fields = [field for field in "ymd" if field in section.fields]
    values = {"y": str(moment.year), "m": str(moment.month), "d": str(moment.day)}
    if re.search("[年月]", "".join(section.tokens)):
        return "".join(values[field] + "年月日"["ymd".index(field)] for field in fields)
    if any(token.lower().startswith("mmm") for token in section.tokens) or (fields and "y" not in fields):
        values["m"] = MONTHS[moment.month - 1]
        return " ".join(values[field] for field in reversed(fields))
    prefix = "FY" * ("FY" in "".join(map(_literal, section.tokens)))
    return prefix + "-".join(values[field].zfill(2) for field in fields)


def _time(days: float, section: _Section) -> str:
    seconds = round(days * 86_400)
    hours = seconds // 3600 if any(token.lower().startswith("[h") for token in section.tokens) else seconds // 3600 % 24
    values = {"h": hours, "n": seconds // 60 % 60, "s": seconds % 60}
    return ":".join(f"{value:02}" for field, value in values.items() if field in section.fields)


def epoch(*, is_1904: bool) -> dt.datetime:
    return dt.datetime.fromisoformat("1904-01-01" if is_1904 else "1899-12-30")


def shown(number: float, code: str, day_zero: dt.datetime) -> tuple[Decimal | dt.datetime, str]:
    """The cell's whole value, which its format may make a date, and the text that a person sees."""
    section, has_own_sign = _section_for(number, code)
    value = Decimal(f"{number:.15g}")
    if not section.fields:
        return value, _number(number, section, has_own_sign=has_own_sign)
    if not 0 <= number < _LAST_SERIAL:
        return value, _in_full(value)
    moment = day_zero + dt.timedelta(seconds=round(number * 86_400))
    return moment, f"{_day(moment, section)} {_time(number, section)}".strip()


def sample(number: float, code: str) -> str:
    """Ten to the power SAMPLE_POWER, in the part of the format that shows this number: "€1,000,000.0M"."""
    return _sample(tuple(_section_for(number or 1, code)[0].tokens))


@lru_cache(maxsize=1024)
def _sample(tokens: tuple[str, ...]) -> str:
    return _number(10.0**SAMPLE_POWER, _section(list(tokens)), has_own_sign=False)


@lru_cache(maxsize=1024)
def unsaid_power(code: str) -> int:
    """The power of ten that a format divides by without a word for it: 3 for #,##0, and 4 for 0\\.0,."""
    size = re.fullmatch(r"[^\w]*(?:[A-Z]{3} ?)?([\d,.]+)\W*", sample(10**SAMPLE_POWER, code))
    digits = size[1].replace(",", "").partition(".")[0] if size and "%" not in code else ""
    return SAMPLE_POWER + 1 - len(digits) if digits else 0


def shown_text(text: str, code: str) -> str:
    """A fourth section, or one with @, is for text. ;;; hides it."""
    sections = _sections(code)
    if len(sections) < 4 and "@" not in sections[-1].tokens:
        return text
    return "".join(text if token in ("@", GENERAL) else _literal(token) for token in sections[-1].tokens)
