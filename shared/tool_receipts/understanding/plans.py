"""Puts a turn's requests together as a plan."""

from collections.abc import Callable, Sequence

from tool_receipts.asker import Asker
from tool_receipts.messages import Messages
from tool_receipts.schemas.plan import TOO_MANY_CALLS, Call, Plan, Problem, status_of
from tool_receipts.schemas.request import MAX_CALLS
from tool_receipts.understanding.conversation import Conversation
from tool_receipts.understanding.other_routes import document_part, document_route, is_within, live_data_elsewhere
from tool_receipts.understanding.reader import Reader
from tool_receipts.understanding.small_talk import introduction
from tool_receipts.understanding.turns import Turn, Unread

MESSAGES = Messages(__file__)

Consult = Callable[[Conversation, Turn], Turn | None]
"""A second opinion on a doubtful turn. None leaves it as it was."""


def understand(
    reader: Reader,
    query: str,
    history: Sequence[str],
    asker: Asker,
    consult: Consult | None = None,
    *,
    has_documents: bool = True,
) -> Plan:
    """`has_documents` is false where a question that no tool takes is passed on as it came, and needs no `history`."""
    conversation = Conversation(reader, asker, history)
    turn = conversation.turn(query)
    if consult and any(verdict.doubtful or turn.unread for verdict in turn.verdicts):
        turn = consult(conversation, turn) or turn
    plan = _with_tools(turn, asker) if turn.requests else _without_tools(reader, turn, asker)
    reaches_documents = plan["route"] != "tool" and (has_documents or plan["calls"])
    if reaches_documents and (shown := conversation.history_for_documents()) != list(history):
        plan["history"] = shown
    return plan


def _without_tools(reader: Reader, turn: Turn, asker: Asker) -> Plan:
    reading = turn.reading
    plan: Plan = {
        "route": document_route(reading),
        "status": "ready",
        "decided_by": turn.verdicts[0].decided_by if turn.verdicts else "rules",
        "why": "a tool's words, but no wish for a live value" if turn.verdicts else "no tool's words",
        "calls": [],
    }
    if reader.is_for_documents(reading):
        return plan | {"why": "like a question that is kept for the documents"}
    if problem := introduction(reading, reader.tools, asker):
        return plan | {"status": problem["status"], "why": "small talk", "problem": problem}
    if reading.has("elsewhere", "elsewhere_priced", "now", "when") and (problem := live_data_elsewhere(reading, asker)):
        return _refusal(problem, "live data that no tool has")
    return plan


def _refusal(problem: Problem, why: str) -> Plan:
    return {
        "route": "tool",
        "status": problem["status"],
        "decided_by": "rules",
        "why": why,
        "calls": [],
        "problem": problem,
    }


def _withheld(call: Call, unread: list[Unread], asker: Asker) -> Call:
    """No yes, no or figure is given where what is unread could make it the wrong one."""
    doubts = [left for left in unread if left.tool == call["tool"] and left.effect in ("reverses", "replaces")]
    problem = call.get("problem")
    if not doubts or (problem and problem["status"] == "unsupported" and "tentative" not in problem):
        return call
    if other := next((left for left in doubts if left.effect == "replaces"), None):
        message = asker.phrase(MESSAGES.no_data_on, text=other.text)
        return call | {"problem": {"status": "unsupported", "message": message}}
    if problem and "tentative" not in problem:
        return call
    message = asker.phrase(MESSAGES.could_reverse, text=doubts[0].text)
    return call | {"problem": {"status": "clarify", "message": message}}


def _with_tools(turn: Turn, asker: Asker) -> Plan:
    calls: list[Call] = []
    notes: list[str] = []
    needs_document, decided_by, whys = False, turn.requests[0].decided_by, []
    for request in turn.requests:
        whys.append(request.why)
        decided_by = request.decided_by if decided_by == "rules" else decided_by
        binding = request.binding
        for call in binding.calls:
            if len(calls) <= MAX_CALLS and call not in calls:
                calls.append(call)
        notes += binding.assumptions
        if binding.background:
            words = asker.phrase(MESSAGES.between_examples).join(f"“{each}”" for each in binding.background)
            notes.append(asker.phrase(MESSAGES.background, words=words))
        needs_document |= binding.needs_document
    if len(calls) > MAX_CALLS:
        message = asker.phrase(MESSAGES.too_many_calls, most=MAX_CALLS)
        return _refusal({"status": "unsupported", "message": message}, TOO_MANY_CALLS)
    stated = next((request.binding.question for request in turn.requests if request.binding.question), None)
    question = stated or (turn.subject if needs_document else document_part(turn))
    # A second question that goes to the documents is theirs to account for.
    passed_on = "" if needs_document else question or ""
    unread = [left for left in turn.unread if not (passed_on and is_within(left.text, passed_on))]
    if unread:
        calls = [_withheld(call, unread, asker) for call in calls]
    status = status_of(calls)
    plan: Plan = {
        "route": "mixed" if (needs_document or question) and status == "ready" else "tool",
        "status": status,
        "decided_by": decided_by,
        "why": "; ".join(whys),
        "calls": calls,
    }
    if unread:
        plan["unread"] = list(dict.fromkeys(left.text for left in unread))
    if notes:
        plan["assumptions"] = list(dict.fromkeys(notes))
    if question and (stated or question != turn.reading.text) and plan["route"] == "mixed":
        plan["question"] = question
    return plan
