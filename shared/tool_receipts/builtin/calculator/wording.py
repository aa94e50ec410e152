"""Works out a call's formula, and says the result with its working."""

from tool_receipts.calculations.algebra import PERCENT
from tool_receipts.calculations.quantity import CalculationError
from tool_receipts.compose.evidence import Evidence
from tool_receipts.compose.sheet import Sheet
from tool_receipts.compose.working import Working, no_single_figure, refusal
from tool_receipts.schemas.formula import Formula
from tool_receipts.tools.sources import RefusalError


def compute(sheet: Sheet, call: Evidence) -> None:
    try:
        Working(sheet, call["formula"], _cited_amount(sheet, call) if "takes" in call.value else None).say()
    except CalculationError as error:
        raise RefusalError("unsupported", refusal(error)) from None


def _cited_amount(sheet: Sheet, call: Evidence) -> Evidence:
    if taken := sheet.taken(call, "amount"):
        return taken
    if len(sheet.cited_amounts) != 1:
        raise RefusalError("clarify", no_single_figure())
    cited = sheet.cited_amounts[0]
    figure = cited.figure.value
    if "multiplier" in figure and "currency" in figure and not figure.get("currency_assumed"):
        return cited.in_whole_units(sheet, figure["currency"])
    if "multiplier" in figure and _adds_a_figure(call.value["formula"]):
        return cited.in_whole_units(sheet, figure.get("currency"))
    # The result is then in the unit that the figure is printed in.
    return cited.amount.measured_in(figure.get("unit"))


def _adds_a_figure(formula: Formula) -> bool:
    """The asker's 500万 is in whole units, whatever scale the document prints."""
    steps = [step for step in formula["steps"] if step["op"] not in ("multiply", "divide")]
    return any("value" in operand and operand.get("unit") != PERCENT for step in steps for operand in step["of"])
