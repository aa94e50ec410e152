"""The currency that a receipt's unit states. Old answers are checked with it, so it reads no table."""

from tool_receipts.normalize.patterns import lazy_pattern

_NAMED = {
    **dict.fromkeys(("元", "人民币", "RMB"), "CNY"),
    **dict.fromkeys(("美元", "US$"), "USD"),
    **dict.fromkeys(("欧元", "€"), "EUR"),
    **dict.fromkeys(("港元", "港币", "HK$"), "HKD"),
    "日元": "JPY",
    "英镑": "GBP",
    "£": "GBP",
}
_FOR_EACH = lazy_pattern(r"(?: ?/ ?| per | an? |每)[^A-Z]+$")


def currency_in(unit: str) -> str:
    """CNY for "元" and "CNY/night". Any other unit comes back without its "per", and a rate's "USD/CNY" whole."""
    name = _FOR_EACH.sub("", unit)
    return _NAMED.get(name, name)
