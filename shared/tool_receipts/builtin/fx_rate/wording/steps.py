"""Words a sum that has conversions among its steps."""

from collections.abc import Sequence

from tool_receipts.builtin.fx_rate.rates import convert
from tool_receipts.builtin.fx_rate.wording.phrases import MESSAGES, Conversion, crossing, describe_rate
from tool_receipts.calculations.quantity import CalculationError
from tool_receipts.compose.evidence import Evidence
from tool_receipts.compose.sheet import Sheet
from tool_receipts.compose.working import Working, no_single_figure, refusal
from tool_receipts.tools.sources import RefusalError
from tool_receipts.tools.tool import Result


class _Exchanging(Working):
    def __init__(self, sheet: Sheet, call: Evidence, receipts: Sequence[Evidence]) -> None:
        super().__init__(sheet, call["formula"], sheet.taken(call, "amount"))
        self._receipts = receipts
        self.conversions: dict[Evidence, Conversion] = {}

    def convert(self, amount: Evidence, target: str) -> Evidence:
        """Raises LookupError if the rate could not be had."""
        pairs = {frozenset(map(it.value["params"].get, ("base", "quote"))): it for it in self._receipts}
        receipt = pairs[frozenset((amount.unit, target))]
        self.conversions[receipt] = Conversion(amount, convert(self.sheet, amount, receipt))
        return self.conversions[receipt].got


def say_steps(sheet: Sheet, results: Sequence[Result]) -> None:
    """With a rate missing there is no result, and only the other rates are given."""
    receipts = [result.receipt for result in results]
    working = _Exchanging(sheet, results[0].call, receipts)
    try:
        working.say()
    except CalculationError as error:
        sheet.incomplete = True
        sheet.tell(refusal(error))
    except LookupError:
        sheet.incomplete = True
    for receipt in receipts:
        rate = describe_rate(sheet, receipt, working.conversions.get(receipt))
        sheet.tell(MESSAGES.rate_used, rate=rate, how=crossing(sheet, receipt))


def say_computed(sheet: Sheet, call: Evidence) -> None:
    """A sum at the asker's own rate, or on a document's figure that an earlier call has converted."""
    converted = sheet.taken(call, "amount")
    if converted and len(sheet.cited_amounts) > 1:
        raise RefusalError("clarify", no_single_figure())
    try:
        Working(sheet, call["formula"], converted).say()
    except CalculationError as error:
        raise RefusalError("unsupported", refusal(error)) from None
    for step in [step for step in call["formula"]["steps"] if step.value["op"] == "convert"][-1:]:
        _say_stated_rate(sheet, step["of"][1])


def _say_stated_rate(sheet: Sheet, rate: Evidence) -> None:
    base, quote = rate.value["unit"].split("/")
    count = sheet.quote(rate["unit"], base[:-3]) if base[:-3] else sheet.one(rate["unit"])
    sheet.tell(MESSAGES.stated_rate, equation=f"{count} {base[-3:]} = {sheet.number(rate['value'])} {quote}")
