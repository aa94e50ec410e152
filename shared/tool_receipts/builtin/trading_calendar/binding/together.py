"""A question about several markets at once: are both open, how many days do they share, which is the next."""

import datetime as dt

from tool_receipts.asker import Asker
from tool_receipts.builtin.trading_calendar.calls import MAX_DAYS, calendar_call
from tool_receipts.builtin.trading_calendar.markets import MESSAGES
from tool_receipts.schemas.plan import Call, unsupported

_LONGEST_GAP = 30
"""More days than any set of markets has gone without a common one."""


def taken_together(calls: list[Call], wants: frozenset[str], asker: Asker) -> list[Call]:
    """Marks calls that differ only in their market. Each market still has a receipt of its own."""
    if len(calls) < 2 or any("problem" in call for call in calls):
        return calls
    questions = [call["params"] | {"market": None} for call in calls]
    params, focus = questions[0], set(calls[0].get("focus", ()))
    if any(question != params for question in questions) or params.get("ask") == "open_now":
        return calls
    if "ask" not in params and "end_date" not in params:
        is_one_question = focus <= {"is_closed"} and ("together" in wants or "apart" not in wants)
        return _marked(calls, "together") if is_one_question else calls
    if ("together" in wants and "next_closure" in focus) or wants >= {"but", "closed", "how_much"}:
        return [unsupported("trading_calendar", {}, [], asker.phrase(MESSAGES.no_common_closure))]
    if "compare" in wants and focus == {"count"}:
        return _marked(calls, "gap")
    if focus == {"closures"} and wants >= {"together", "which_days"} and "closed" not in wants:
        return [{**call, "focus": ["common_days"]} for call in calls]  # On which days are both open?
    if "together" not in wants or not focus <= {"count", "settlement"}:
        return calls
    return _marked([_searching(call, asker) for call in calls] if "ask" in params else calls, "common_days")


def _marked(calls: list[Call], mark: str) -> list[Call]:
    return [{**call, "focus": [*call.get("focus", ()), mark]} for call in calls]


def _searching(step: Call, asker: Asker) -> Call:
    """A market's own next day may not be the others', so each lists the days among which theirs must lie."""
    params = step["params"]
    origin, way = dt.date.fromisoformat(params["date"]), 1 if params["ask"] == "next" else -1
    reach = min(_LONGEST_GAP + 2 * params["n"], MAX_DAYS)
    first, last = sorted(origin + dt.timedelta(way * days) for days in (1, reach))
    days = calendar_call(asker, params["market"], date=first, end_date=last)
    return {**step, "lookup": days["params"]}
