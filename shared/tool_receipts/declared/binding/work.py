"""A conversion or a sum on a tool's money value, from the question's words to the plan's calls."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.declared.binding.calls import MESSAGES
from tool_receipts.declared.binding.later_calls import later_calls
from tool_receipts.declared.binding.leftovers import Leftover
from tool_receipts.declared.binding.names import Names
from tool_receipts.declared.binding.placing import Placed
from tool_receipts.declared.binding.steps import Steps, may_have_steps, steps_in
from tool_receipts.declared.placeholders import with_params
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.reading.question import Extent, Reading, Span, covered
from tool_receipts.schemas.plan import Call, clarify

_ANY_CURRENCY = "CHF"
"""Stands for a param's while the steps are tried out."""


class Work(NamedTuple):
    steps: Steps
    field: str | None
    """The value that they start from. None when it could be any of several."""
    said: str


def scopes(tool: DeclaredTool, reading: Reading, region: Sequence[Span], mentions: Placed) -> list[Sequence[Span]]:
    """Where steps may stand. They may run on past the tool's own part: "…, how much is that in USD?"."""
    if not (tool.money and may_have_steps(reading, covered(chain(*mentions.values())))):
        return []
    to_the_end = [Extent(region[0].start, len(reading.text))]
    return [region] if to_the_end == region else [to_the_end, region]


def work_in(
    tool: DeclaredTool,
    reading: Reading,
    asker: Asker,
    scope: Sequence[Span],
    mentions: Sequence[Span],
    left: Sequence[Leftover],
    earlier: Work | None,
) -> Work | None:
    """None unless it accounts for all that is `left` of the scope."""
    field, naming = _field(tool, reading)
    field = field or (earlier.field if earlier else None)
    left = [it for it in left if not covered(naming).issuperset(range(it.start, it.end))]
    # A name in brackets only says which value is meant.
    if brackets := [(it.start - 1, it.end + 1) for it in naming if reading.folded[it.start - 1] == "("]:
        reading = reading.without(brackets)
    if not (steps := steps_in(tool, reading, scope, mentions, left)):
        return None
    steps = steps.following(earlier.steps) if earlier else steps
    code = tool.money[field or next(iter(tool.money))]
    later = later_calls(tool.project, steps, code if code.isalpha() else _ANY_CURRENCY, asker, "")
    return None if later is None else Work(steps, field, reading.text)


def _field(tool: DeclaredTool, reading: Reading) -> tuple[str | None, list[Extent]]:
    """The only one, or the last that the question names, with each place where it names one."""
    if len(tool.money) == 1:
        return next(iter(tool.money)), []
    found = list(Names({name: name for name in tool.money}).found(reading.folded))
    return found[-1][2][0] if found else None, [Extent(start, end) for start, end, _ in found]


def with_work(tool: DeclaredTool, work: Work, calls: list[Call], asker: Asker) -> tuple[list[Call], list[str]]:
    """Each call, named for those that take its value. Also their assumptions."""
    if any("problem" in call for call in calls):
        return calls, []
    first, later = [], []
    notes: list[str] = []
    for number, call in enumerate(calls, 1):
        units = [tool.money[work.field]] if work.field else tool.money.values()
        codes = [with_params(unit, call["params"]) for unit in units]
        tried = [later_calls(tool.project, work.steps, code, asker, work.said) for code in codes]
        if all(it and not it.calls for it in tried):
            first.append(call)
        elif not (work.field and (then := tried[0])):
            return [_which_amount(tool, work, call, asker)], []
        else:
            name = work.field if len(calls) == 1 else f"{work.field}_{number}"
            first.append(call | {"name": name, "focus": [work.field]})
            later += [each | {"takes": {"amount": name}} for each in then.calls]
            notes += then.assumptions
    return first + later, notes


def _which_amount(tool: DeclaredTool, work: Work, call: Call, asker: Asker) -> Call:
    question = asker.phrase(MESSAGES.which_amount, choices=MESSAGES.separator.spoken(asker.lang).join(tool.money))
    said = work.said.rstrip("?？。. ")
    replies = [asker.phrase(MESSAGES.with_amount, question=said, field=field) for field in tool.money]
    return clarify(tool.name, call["params"], ["amount"], question, replies)
