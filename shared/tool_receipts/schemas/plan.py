"""What would be done, with no tool called."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

Route = Literal["tool", "text", "table", "mixed"]
PlanStatus = Literal["ready", "clarify", "unsupported"]


class Problem(TypedDict):
    """Why something cannot run as it was asked."""

    status: Literal["clarify", "unsupported"]
    message: str
    """A whole sentence in the asker's language."""
    candidates: NotRequired[list[str]]
    """Replies to choose from. Each works as the next `query`, with this question in `history`."""
    tentative: NotRequired[bool]
    """The call runs all the same, since the tool may settle the doubt or have something to offer instead."""


class Call(TypedDict):
    tool: str
    params: dict[str, Any]
    amount: NotRequired[str]
    """A decimal, in the currency `base`. Amounts are calculations, not params."""
    focus: NotRequired[list[str]]
    """What the asker wants from the value ("rain", "average"). It shapes the words, never the receipt."""
    missing: NotRequired[list[str]]
    problem: NotRequired[Problem]


class Plan(TypedDict):
    route: Route
    status: PlanStatus
    decided_by: Literal["rules", "classifier", "llm"]
    why: str
    calls: list[Call]
    assumptions: NotRequired[list[str]]
    """Each default or convention that was used, as a sentence in the asker's language."""
    problem: NotRequired[Problem]
    """A problem that belongs to no call, such as live data that no tool has."""
    question: NotRequired[str]
    """What to ask the documents, when that is not the whole query as it stands."""


def status_of(calls: list[Call]) -> PlanStatus:
    """A plan is ready when any of its calls can run; the answer then reports the others."""
    statuses = {call["problem"]["status"] if "problem" in call else "ready" for call in calls}
    if "ready" in statuses:
        return "ready"
    return "clarify" if "clarify" in statuses else "unsupported"
