"""The other tools' calls that take a declared tool's money value.

They are asked the question with an amount in the value's place. That amount is then taken out of their calls, so that
all they can do with a figure of the asker's, they can do with a receipt's.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.declared.binding.steps import Steps
from tool_receipts.declared.project import Project
from tool_receipts.normalize.currencies import read_currency
from tool_receipts.reading.question import Reading, covered
from tool_receipts.reading.sums.scanning import all_terms
from tool_receipts.reading.sums.terms import labels_of
from tool_receipts.schemas.formula import Formula, Operand
from tool_receipts.schemas.plan import Call
from tool_receipts.understanding.conversation import Conversation
from tool_receipts.understanding.turns import Turn

_STAND_INS = ("79190317.37", "3.17")
"""Steps that differ between them depend on the amount, as 满300减50 does, and cannot be planned without it."""


class Later(NamedTuple):
    calls: Sequence[Call] = ()
    assumptions: Sequence[str] = ()


def later_calls(project: Project, steps: Steps, code: str, asker: Asker, said: str) -> Later | None:
    """None unless they read every word. `code` is the value's currency, and `said` the question."""
    others = [name for name in steps.targets if code not in (read_currency(name) or ("CNY",))]
    is_worded = bool(steps.before or steps.after)
    if not (is_worded or steps.times or others):
        return Later()
    is_english = (steps.before + steps.after).isascii()
    count = steps.times and (" times " if is_english else "乘以") + steps.times
    targets = (" in " if is_english else "折合") + " and ".join(others) if others else ""
    found = []
    for amount in _STAND_INS[: 1 + is_worded]:
        text = f"{steps.before} {amount} {code}{count}{steps.after}{targets}"
        turn = Conversation(project.other_tools, asker, ()).turn(text.strip())
        if not _is_wholly_read(turn):
            return None
        binding = turn.requests[0].binding
        later = Later([_taking(call, amount, said) for call in binding.calls], binding.assumptions)
        if not _work_on(amount, binding.calls, turn.reading) or amount in repr(later):
            return None
        found.append(later)
    return found[0] if found[0] == found[-1] else None


def _is_wholly_read(turn: Turn) -> bool:
    """Beside a figure of the asker's, a word may only say what it is for. Here it would name another value."""
    if len(turn.requests) != 1 or turn.unread:
        return False
    binding, currencies = turn.requests[0].binding, turn.reading.all("currency", "currency_weak")
    is_ready = all("problem" not in call for call in binding.calls) and not binding.needs_document
    used, has_a_formula = covered(binding.used), any("formula" in call for call in binding.calls)
    if has_a_formula and labels_of(all_terms(turn.reading, [(it, {"currency": it.value}) for it in currencies])):
        return False
    return is_ready and not binding.background and all(word.start in used for word in turn.reading.leftovers)


def _taking(call: Call, amount: str, said: str) -> Call:
    taking = call.copy()
    if call.get("amount") == amount:
        del taking["amount"]
    if "expression" in call["params"]:
        taking["params"] = call["params"] | {"expression": said}
    if formula := call.get("formula"):
        steps = [step | {"of": [_cited(it, amount) for it in step["of"]]} for step in formula["steps"]]
        taking["formula"] = Formula(steps=steps, results=formula["results"])
    return taking


def _cited(operand: Operand, amount: str) -> Operand:
    return {} if operand.get("value") == amount else operand


def _work_on(amount: str, calls: Sequence[Call], reading: Reading) -> bool:
    """A formula is the first call's, and the others only fetch its rates."""
    if formula := calls[0].get("formula"):
        return any(operand.get("value") == amount for step in formula["steps"] for operand in step["of"])
    # A bare conversion has no use for another figure, and no reason to be without a second currency.
    dated = covered(reading.dates)
    has_figures = any(reading.said(it) not in (amount, "万", "亿") for it in reading.numbers if it.start not in dated)
    is_asked = len(reading.all("currency", "currency_weak")) > 1
    return is_asked and not has_figures and all(call.get("amount") == amount for call in calls)
