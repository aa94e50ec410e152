"""Which of a tool's values are money, as its `unit` says: "CNY", "元/晚", or a currency param as "{currency}"."""

from tool_receipts.calculations.money_units import currency_in
from tool_receipts.declared.placeholders import PLACEHOLDER
from tool_receipts.declared.schema import Definition
from tool_receipts.normalize.currencies import currency


def money_fields(definition: Definition) -> dict[str, str]:
    """Each with its currency's code, or the placeholder that stands for it. A value with no fields is `value`."""
    units = definition.unit or {}
    if isinstance(units, str):
        units = dict.fromkeys(definition.value if isinstance(definition.value, dict) else ["value"], units)
    codes = {field: currency_in(unit) for field, unit in units.items()}
    return {field: code for field, code in codes.items() if currency(code) or _is_a_params(code, definition)}


def _is_a_params(code: str, definition: Definition) -> bool:
    found = PLACEHOLDER.fullmatch(code)
    name, _, part = (found["name"] or "" if found else "").partition(".")
    param = definition.params.get(name)
    return param is not None and not param.optional and "currency" in (part, param.type)
