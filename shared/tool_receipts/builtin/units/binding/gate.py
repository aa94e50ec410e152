"""A glance at whether a question could convert units, so that no other question pays for the grammar."""

from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Reading

_ONE_IS_ENOUGH = frozenset({
    *"斤磅吨亩吋呎哩坪顷氏盎仑焦匙瓦兆帕℃℉㎡㎏㎞㎝",
    "inch", "inches", "ft", "yard", "yards", "yd", "mile", "miles", "mph", "kph", "kmh", "knot", "knots", "km", "kms",
    "cm", "mm", "metre", "metres", "meter", "meters", "kilometre", "kilometres", "kilometer", "kilometers",
    "centimetre", "centimetres", "centimeter", "centimeters", "millimetres", "millimeters", "kg", "kgs", "kilo",
    "kilos", "kilogram", "kilograms", "gram", "grams", "mg", "lb", "lbs", "oz", "ounce", "ounces", "tonne", "tonnes",
    "jin", "catty", "catties", "acre", "acres", "hectare", "hectares", "sqft", "sqm", "sq", "cubic", "litre", "litres",
    "liter", "liters", "ml", "millilitres", "milliliters", "gallon", "gallons", "gal", "pint", "pints", "quart",
    "quarts", "tbsp", "tsp", "tablespoon", "tablespoons", "teaspoon", "teaspoons", "celsius", "centigrade",
    "fahrenheit", "kelvin", "byte", "bytes", "kb", "mb", "gb", "tb", "kib", "mib", "gib", "tib", "mbps", "gbps",
    "kilobytes", "megabyte", "megabytes", "megabits", "gigabyte", "gigabytes", "terabyte", "terabytes", "joule",
    "joules", "kilojoules", "megajoules", "kj", "kcal", "calories", "kwh", "btu", "kw", "kilowatts", "hp", "horsepower",
    "psi", "kpa", "seconds",
})  # fmt: skip
_TWO_ARE_ENOUGH = frozenset({
    *"米克升里尺寸丈码两钱卡秒钟时杯勺节桶方°\"mglcfkt",
    "mi", "li", "mu", "ha", "cc", "foot", "feet", "pound", "pounds", "stone", "ton", "tons", "cup", "cups", "barrel",
    "barrels", "bit", "bits", "bar", "atm", "watts", "minute", "minutes", "hour", "hours", "day", "days", "week",
    "weeks",
})  # fmt: skip
_SIGNS = _ONE_IS_ENOUGH | _TWO_ARE_ENOUGH
_A_CHINESE_NAME = lazy_pattern(
    r"[\d一二两三四五六七八九十百千万半俩仨½¼¾几少成为合到转换和与跟] ?"
    r"[个平立方公英美制市台港国海毫厘千分微纳华摄开金衡液体小大茶汤加焦]{0,4}"
    f"[{''.join(sign for sign in sorted(_SIGNS) if not sign.isascii())}]|[华摄]氏"
)
"""Most of these characters are more often part of another word. A unit is counted, asked for or changed into."""


def may_name_units(reading: Reading) -> bool:
    if _SIGNS.isdisjoint(reading.tokens):
        return False
    signs = [token for token in reading.tokens if token in _SIGNS]
    if len(signs) < 2 and signs[0] not in _ONE_IS_ENOUGH:
        return False
    return any(map(str.isascii, signs)) or _A_CHINESE_NAME.search(reading.folded) is not None
