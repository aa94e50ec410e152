"""Makes one call of a value for each param, or asks for the first that is missing."""

from collections.abc import Mapping
from typing import Any

from tool_receipts.asker import Asker
from tool_receipts.declared.binding.slots import MOST_OFFERED, Slot, Value
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.language import Words
from tool_receipts.messages import Messages
from tool_receipts.schemas.plan import Call, clarify, unsupported

MESSAGES = Messages(__file__)
_NAMED_KINDS = ("date", "period", "place", "currency")


def make_call(tool: DeclaredTool, given: Mapping[str, Value], asker: Asker) -> Call:
    """A default fills only what was not said at all."""
    params: dict[str, Any] = {}
    missing: dict[str, Value] = {}
    for name, slot in tool.slots.items():
        value = given.get(name) or (Value("") if slot.param.default is None else slot.read(slot.param.default, asker))
        if value.value is not None:
            params[name] = value.value
        elif value.said or not slot.param.optional:
            missing[name] = value
    if own := [name for name, param in tool.definition.params.items() if param.origin]:
        if not asker.user:
            return unsupported(tool.name, params, own, asker.phrase(MESSAGES.no_user))
        params |= dict.fromkeys(own, asker.user)
    if not missing:
        return {"tool": tool.name, "params": params}
    name, value = next(iter(missing.items()))
    candidates = value.candidates or tool.slots[name].offers(asker)
    candidates = candidates if len(candidates) <= MOST_OFFERED else ()
    question = _question(tool.slots[name], MESSAGES.separator.spoken(asker.lang).join(candidates))
    if value.said and not value.candidates:
        question = MESSAGES.no_such.filled(said=value.said, name=label(tool.slots[name]), question=question)
    return clarify(tool.name, params, list(missing), asker.phrase(question), candidates)


def label(slot: Slot) -> Words:
    """What the asker hears a param called. In Chinese, its heading or its kind serves better than an English name."""
    param = slot.param
    is_the_only = [other.param.type for other in slot.tool.slots.values()].count(param.type) == 1
    kind = MESSAGES[param.type] if is_the_only and param.type in _NAMED_KINDS else Words("", slot.name)
    chinese = next((name for name in (slot.name, param.column or "", kind.zh) if not name.isascii()), f" {slot.name}")
    return Words(chinese, slot.name if len(slot.name) > 1 else kind.en)


def _question(slot: Slot, choices: str) -> Words:
    usual = (MESSAGES.which_of if choices else MESSAGES.which).filled(name=label(slot), choices=choices)
    return usual._replace(**slot.param.ask)
